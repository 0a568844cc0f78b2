// A small project to run `check` on.

#ifndef OBJCLAYOUT_TEST_CLI_CHECK_PROJECT_H
#define OBJCLAYOUT_TEST_CLI_CHECK_PROJECT_H

#include "test/support/Workspace.h"
#include <gmock/gmock.h>

namespace objclayout::test {

/// The source of a class with these ivars or properties.
inline std::string classSource(const std::string &Name,
                               const std::string &Members,
                               const std::string &Superclass = "NSObject") {
  const bool HasProperties = llvm::StringRef(Members).contains("@property");
  return "#import <UIKit/UIKit.h>\n@interface " + Name + " : " + Superclass +
         (HasProperties ? "\n" + Members : " {\n" + Members + "\n}") +
         "\n@end\n@implementation " + Name + "\n@end\n";
}

/// Whether a run has the exit status, and prints the text on either stream.
MATCHER_P2(Exits, Status, Text, "") { // NOLINT: matchers are named so.
  return arg.Status == Status &&
         llvm::StringRef(arg.Out + arg.Err).contains(Text);
}

class ProjectTest : public testing::Test {
protected:
  Result check(std::vector<std::string> Arguments = {}) const {
    Arguments.insert(Arguments.begin(), "check");
    return Work.run(Arguments);
  }
  Result checkIn(const std::string &Folder,
                 const std::string &Arguments = "") const {
    return Work.exec(
        {"sh", "-c",
         "cd " + Folder + " && \"$0\" check --no-cache " + Arguments,
         programPath()});
  }
  void record(std::vector<std::string> Arguments = {}) const {
    Arguments.emplace_back("--update-baseline");
    ASSERT_THAT(check(Arguments), Exits(0, "Wrote"));
  }
  void move(const std::string &From, const std::string &To) const {
    Work.write(To, Work.read(From));
    Work.exec({"rm", From});
  }

  Workspace Work;
};

} // namespace objclayout::test

#endif

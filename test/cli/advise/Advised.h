// A repository in which `advise` is run.

#ifndef OBJCLAYOUT_TEST_CLI_ADVISE_ADVISED_H
#define OBJCLAYOUT_TEST_CLI_ADVISE_ADVISED_H

#include "test/support/Workspace.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

namespace objclayout::test {

inline const std::string Foundation = "#import <Foundation/Foundation.h>\n";

class Advised : public testing::Test {
protected:
  void SetUp() override { Space.write(".git/HEAD", ""); }

  llvm::json::Array advice(std::vector<std::string> Arguments = {}) const {
    Arguments.insert(Arguments.begin(), "advise");
    const Result Run = Space.report(Arguments);
    EXPECT_EQ(Run.Status, 0) << Run;
    return *Run.json().getArray("advice");
  }

  /// Each piece as "Card 64>48 reorder:_dirty".
  std::vector<std::string>
  summary(std::vector<std::string> Arguments = {}) const {
    std::vector<std::string> Lines;
    for (const llvm::json::Value &Each : advice(std::move(Arguments))) {
      const llvm::json::Object &Piece = *Each.getAsObject();
      std::string &Line = Lines.emplace_back(
          llvm::formatv("{0} {1}>{2}", *Piece.getString("class"),
                        *Piece.get("from"), *Piece.get("to")));
      for (const llvm::json::Value &Step : *Piece.getArray("steps"))
        Line +=
            llvm::formatv(" {0}:{1}", *Step.getAsObject()->getString("kind"),
                          *Step.getAsObject()->getString("ivar"));
    }
    return Lines;
  }

  Workspace Space;
};

} // namespace objclayout::test

#endif

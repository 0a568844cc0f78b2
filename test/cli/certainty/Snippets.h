// One source file, analysed with no build system.

#ifndef OBJCLAYOUT_TEST_CLI_CERTAINTY_SNIPPETS_H
#define OBJCLAYOUT_TEST_CLI_CERTAINTY_SNIPPETS_H

#include "test/support/Workspace.h"

namespace objclayout::test {

inline Result analyse(const std::string &Code, const std::string &File = "a.m",
                      std::vector<std::string> Arguments = {}) {
  const Workspace Space;
  Space.write(File, "#import <Foundation/Foundation.h>\n" + Code + "\n");
  Arguments.insert(Arguments.begin(), File);
  return Space.report(Arguments);
}

/// A class A with these members in its @interface and its @implementation.
inline std::string classA(const std::string &Interface,
                          const std::string &Implementation = "") {
  return "@interface A : NSObject " + Interface +
         "\n@end\n@implementation A\n" + Implementation + "\n@end\n";
}

inline const std::string Vendor = "#import <Vendor/Vendor.h>\n";

} // namespace objclayout::test

#endif

// An xcrun, and simulator runtimes whose frameworks are real Mach-O files.

#ifndef OBJCLAYOUT_TEST_CLI_SYSTEM_MOCKXCODE_H
#define OBJCLAYOUT_TEST_CLI_SYSTEM_MOCKXCODE_H

#include "test/support/AppleBinaries.h"
#include "gmock/gmock.h"

namespace objclayout::test {

/// Defines a class that adds \p Bytes of ivars which its header does not show.
std::string hiding(const std::string &Name, const std::string &Super,
                   unsigned Bytes);

class MockXcode : public testing::Test {
protected:
  void SetUp() override;

  /// Adds an iOS runtime with one device, "UDID-VERSION". UIKit re-exports
  /// UIKitCore, in which UIResponder is 16 bytes, UIView \p ViewSize, and
  /// UITableViewCell 600 more. \p MoreSource goes into UIKitCore too.
  void installRuntime(const std::string &Version, unsigned ViewSize,
                      const std::string &MoreSource = "");
  /// \p Folder is "Frameworks" or "PrivateFrameworks". Returns its path.
  std::string addFramework(const std::string &Version,
                           const std::string &Folder, const std::string &Name,
                           const std::string &Source, Words LinkerFlags = {});
  static std::string frameworkPath(const std::string &Version,
                                   const std::string &Folder,
                                   const std::string &Name);

  /// Runs objc-layout with this xcrun in its PATH.
  Result run(Words Arguments) const;
  Result report(Words Arguments) const;
  /// The arguments of each call of xcrun since the last time, a line each.
  std::string takeCalls() const;

  Workspace Space;
  llvm::json::Array Runtimes;
  llvm::json::Object Devices;
};

} // namespace objclayout::test

#endif

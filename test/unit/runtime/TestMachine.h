// Machines for the tests of the runtime model.

#ifndef OBJCLAYOUT_TEST_UNIT_RUNTIME_TESTMACHINE_H
#define OBJCLAYOUT_TEST_UNIT_RUNTIME_TESTMACHINE_H

#include "runtime/Machine.h"

namespace objclayout::test {

constexpr const char *Ios = "arm64-apple-ios15.0";
constexpr const char *Watch = "arm64_32-apple-watchos8.0";
constexpr const char *IntelMac = "x86_64-apple-macos12.0";
constexpr const char *ArmMac = "arm64-apple-macos12.0";
constexpr const char *Linux = "x86_64-pc-linux-gnu";

inline llvm::Expected<Machine> tryMachine(llvm::StringRef Name,
                                          const MachineChoice &Choice = {}) {
  const llvm::Triple Triple(Name);
  return chooseMachine(
      Triple, Triple.isOSDarwin() ? RuntimeFamily::Apple : RuntimeFamily::Gcc,
      Choice);
}

inline Machine machine(llvm::StringRef Name, const MachineChoice &Choice = {}) {
  return llvm::cantFail(tryMachine(Name, Choice));
}

} // namespace objclayout::test

#endif

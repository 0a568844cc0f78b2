// `verify`: compiles the sources as some binaries were, and compares the two.

#ifndef OBJCLAYOUT_COMMANDS_VERIFY_H
#define OBJCLAYOUT_COMMANDS_VERIFY_H

#include "analyzer/Analyzer.h"
#include "verify/Verification.h"

namespace objclayout {

struct VerifyResult {
  Verification Comparison;
  /// Those of the sources and of the binaries.
  std::vector<Problem> Problems;
};

llvm::Expected<VerifyResult>
verifyAgainst(Analyzer &Inputs, llvm::ArrayRef<std::string> BinaryPaths);

} // namespace objclayout

#endif

// Finds headers as Clang would with one setup, for the scans of raw text.

#ifndef OBJCLAYOUT_FRONTEND_HOST_HEADERFINDER_H
#define OBJCLAYOUT_FRONTEND_HOST_HEADERFINDER_H

#include "frontend/recover/HeaderIndex.h"
#include "frontend/share/Modules.h"
#include "clang/Frontend/CompilerInstance.h"

namespace objclayout {

class HeaderFinder {
public:
  /// Null if Clang cannot start with the setup, which a parse will report.
  static std::unique_ptr<HeaderFinder> create(const CompileSetup &Setup,
                                              const HeaderIndex &Index,
                                              clang::FileManager &Files);

  const clang::CompilerInvocation &flags() { return Clang.getInvocation(); }
  Modules &modules() { return *Maps; }

  /// The name in \p Spelling, which starts at its quote or '<'.
  static llvm::StringRef nameIn(llvm::StringRef Spelling);
  /// Every header that such a name may stand for in \p From.
  llvm::SmallVector<clang::FileEntryRef, 1>
  find(llvm::StringRef Spelling, clang::OptionalFileEntryRef From);

private:
  HeaderFinder(std::unique_ptr<clang::CompilerInvocation> Flags,
               const HeaderIndex &Index)
      : Index(Index), Clang(std::move(Flags)) {}

  const HeaderIndex &Index;
  clang::CompilerInstance Clang;
  std::optional<Modules> Maps;
};

/// Null for a pipe or a device: reading it could hang, and perhaps no #if lets
/// the parser come to it.
std::unique_ptr<llvm::MemoryBuffer> readToScan(clang::FileManager &Files,
                                               clang::FileEntryRef File);

} // namespace objclayout

#endif

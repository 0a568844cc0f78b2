// One Clang that reads file after file. Where a file's own text begins, its
// controller says whether to finish the file or to skip the rest of it, and may
// fork to do both. Worker.h draws the processes.

#ifndef OBJCLAYOUT_FRONTEND_HOST_SHAREDCOMPILER_H
#define OBJCLAYOUT_FRONTEND_HOST_SHAREDCOMPILER_H

#include "files/TrackedFileSystem.h"
#include "frontend/host/FileResult.h"
#include "frontend/host/NameScan.h"
#include "frontend/share/Rejection.h"

namespace objclayout {

/// A file or, if there is none, a directive that imports an SDK header.
struct CompilerInput {
  const CompileSetup *Setup;
  llvm::StringRef File;
  std::string Directive;
};

struct CompilerState {
  /// False if the last input left something that would outlast it.
  bool CanServeMore = true;
  /// All earlier segments have been parsed.
  SegmentId NextSegment = 0;
  /// How many tokens have been parsed.
  uint64_t Tokens = 0;
};

class CompilerController {
public:
  virtual CompilerInput nextInput(const CompilerState &State) = 0;
  /// The file's imports have been read. Returns whether this process is to
  /// finish the file, which it then does by calling one of the last three.
  virtual bool takeFile() = 0;
  /// An SDK header is about to be parsed, after so many tokens in all.
  virtual void onNewSdkHeader(llvm::StringRef Directive, uint64_t Tokens) = 0;
  /// Adds the names that the files may use, or returns false if they are to
  /// have the whole SDK.
  virtual bool selectFrom(SdkSelection &Selected) = 0;
  /// A file uses a name that was not selected. Nothing more can be parsed.
  [[noreturn]] virtual void onNameLeftOut(llvm::StringRef Name) = 0;

  // The first two may also come instead of takeFile().
  virtual void onRejected(const Rejection &Why) = 0;
  virtual void onFailed(const std::string &Reason) = 0;
  virtual void onFinished(FileResult Result) = 0;

protected:
  ~CompilerController() = default;
};

/// Starts Clang for the files whose setups have the sharingKey of \p First.
/// Returns after a file that leaves something open, or if Clang cannot start.
/// Frees nothing, since the process is about to end.
llvm::Error runSharedCompiler(const Project &Sources, const CompileSetup &First,
                              CompilerMode Mode, const ParseOptions &Options,
                              TrackedFileSystem &Disk,
                              CompilerController &Controller);

} // namespace objclayout

#endif

// One Clang, set up once and then paused between inputs. Whoever directs it may
// fork at a pause, so that many files start from the same parsed headers.

#ifndef OBJCLAYOUT_FRONTEND_HOST_COMPILER_H
#define OBJCLAYOUT_FRONTEND_HOST_COMPILER_H

#include "frontend/host/Parse.h"
#include "frontend/recover/Recovery.h"
#include "frontend/share/ImportPlan.h"

namespace objclayout {

struct FileResult {
  UnitFacts Facts;
  std::vector<Problem> Errors;
  Retry Again = Retry::No;
};

class PausedCompiler {
public:
  virtual ImportGraph scan(llvm::ArrayRef<llvm::StringRef> Files) = 0;
  /// Parses the import once resumed, and pauses again.
  virtual void share(unsigned Number, const Import &Header) = 0;
  /// Whether the import just parsed can serve any file.
  virtual bool sharedIsClean() const = 0;
  /// Parses the file once resumed, and finishes.
  virtual void finishWith(llvm::StringRef File) = 0;

protected:
  ~PausedCompiler() = default;
};

class Director {
public:
  /// Must call share() or finishWith() before it returns.
  virtual void onPause(PausedCompiler &Clang) = 0;
  /// The file would not parse the same without this shared import.
  [[noreturn]] virtual void onRejected(unsigned Import) = 0;
  [[noreturn]] virtual void onFinished(FileResult Result) = 0;

protected:
  ~Director() = default;
};

struct CompilerMode {
  bool ParsesBodies = false;
  bool WithoutArc = false;

  auto operator<=>(const CompilerMode &) const = default;
};

/// Returns only if the compiler cannot be set up. Nothing is freed: the
/// director ends the process.
llvm::Error runCompiler(const Project &Sources, const CompileSetup &Setup,
                        CompilerMode Mode, const ParseOptions &Options,
                        llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
                        Director &Boss);

} // namespace objclayout

#endif

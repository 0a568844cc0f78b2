#include "frontend/host/InProcess.h"
#include "frontend/host/ClassScan.h"
#include "frontend/host/CompilerFiles.h"
#include "frontend/host/Invocation.h"
#include "frontend/host/RecoveringAction.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace objclayout {

llvm::Expected<FileResult>
parseInProcess(const Project &Sources, const CompileJob &Job, CompilerMode Mode,
               const ParseOptions &Options, TrackedFileSystem &Disk) {
  const CompileSetup &Setup = Sources.Setups[Job.Setup];
  std::optional<FileResult> Result;
  if (isWorthScanning(Setup, Mode, Options))
    scanForClasses(Sources, &Job, Disk, [&](size_t, FileResult Scanned) {
      Result = std::move(Scanned);
    });
  if (Result)
    return std::move(*Result);

  const HeaderIndex Index = indexFor(Sources, Setup);
  auto Files = createCompilerFiles(&Disk, Sources, Setup, Index);
  if (!Files)
    return Files.takeError();
  auto Manager =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), *Files);

  tooling::ToolInvocation Tool(
      driverArguments(Setup, Mode.WithoutArc, Job.File),
      std::make_unique<RecoveringAction>(
          ActionOptions{Setup, Mode, Index, Disk, Options},
          [&](FileResult Parsed) { Result = std::move(Parsed); }),
      Manager.get());
  TextDiagnosticBuffer Messages;
  Tool.setDiagnosticConsumer(&Messages);
  Tool.run();
  if (Messages.err_begin() != Messages.err_end())
    return llvm::createStringError("Clang cannot start: " +
                                   Messages.err_begin()->second);
  if (!Result)
    return llvm::createStringError("Clang cannot start");
  Result->Unit.WhyNotShared = "sharing is off";
  return std::move(*Result);
}

} // namespace objclayout

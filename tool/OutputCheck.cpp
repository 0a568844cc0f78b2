#include "Commands.h"
#include "support/FileKinds.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

Error checkOutput(const Options &Given, StringRef Path) {
  SmallString<256> Real;
  uint64_t Size = 0;
  if (Path.empty() || Path == "-" || sys::fs::real_path(Path, Real) ||
      !sys::fs::is_regular_file(Real) || sys::fs::file_size(Real, Size) ||
      !Size)
    return Error::success();
  const AnalysisRequest &Request = Given.Request;
  const std::vector Files = {Given.Settings.File, Given.HeapFile,
                             Given.Check.BaselineFile};
  const bool IsInput =
      any_of(
          concat<const std::string>(
              Request.Sources.Inputs, Request.Sources.Databases,
              Request.LinkedBinaries, Request.SuperclassSizeFiles,
              Given.Binaries, Files),
          [&](StringRef Input) { return sys::fs::equivalent(Input, Real); }) ||
      (Given.Run == Command::Diff && is_contained(Given.Operands, Path));
  const StringRef Name = sys::path::filename(Real);
  bool IsSource =
      fileKind(Real) != FileKind::Other || fileKind(Path) != FileKind::Other ||
      Name.starts_with(".objc-layout") ||
      (Name == "compile_commands.json" && Given.Run != Command::Database);
  if (Given.Run == Command::Snapshot)
    IsSource &= !StringRef(expectedToOptional(readText(Real)).value_or(""))
                     .contains("for objc-layout, which wrote this file");
  if (!IsInput && !IsSource && !(Given.WasRead && Given.WasRead(Real)))
    return Error::success();
  return errorAt({Path.str()}, "the output would replace this file of the "
                               "project; name another, or remove it first");
}

} // namespace objclayout

#include "Commands.h"
#include "Reporter.h"
#include "check/Lint.h"
#include "fix/Fixer.h"
#include "report/Escape.h"
#include "support/FileKinds.h"
#include "support/Files.h"
#include "support/Path.h"
#include "support/Plural.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

/// The one that was named, else the one beside the config or here.
static std::string baselinePath(const Options &Given) {
  if (!Given.BaselineFile.empty())
    return Given.BaselineFile;
  const StringRef Config = Given.Settings.File;
  return absolutePath(".objc-layout-baseline.json",
                      Config.empty() ? StringRef(Given.Shorten.Base)
                                     : sys::path::parent_path(Config));
}

/// Nothing if there is none to compare with or to update.
static Expected<std::optional<Baseline>> loadBaseline(const Options &Given) {
  const std::string Path = baselinePath(Given);
  uint64_t Size = 0;
  const bool IsMissing =
      sys::fs::file_size(Path, Size) == std::errc::no_such_file_or_directory;
  if (Given.UpdateBaseline && !Size)
    return Baseline{Path};
  if (IsMissing && Given.BaselineFile.empty())
    return std::nullopt;
  if (IsMissing)
    return errorAt({Path}, "there is no such baseline; create it with "
                           "--update-baseline");
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  return parseBaseline(*Text, Path);
}

/// Whether the run lists every class that the project has.
static bool listsEverything(const Options &Given) {
  const ProjectRequest &Request = Given.Request.Sources;
  return !Request.Databases.empty() && Request.Inputs.empty() &&
         !Given.Request.Selection.Names && !Given.ExcludesPaths;
}

static Error saveBaseline(const Options &Given, const Baseline &Old,
                          const Program &Linked, ArrayRef<Finding> Findings) {
  const Baseline New =
      updateBaseline(Old, Linked, Findings, listsEverything(Given));
  if (Error Failure =
          writeFile(New.File, [&](raw_ostream &OS) { writeBaseline(OS, New); }))
    return Failure;
  errs() << "Wrote " << printable(Given.Shorten(New.File)) << ": "
         << counted(Linked.Listed.size(), "class") << " recorded, "
         << counted(Findings.size(), "finding") << " accepted.\n";
  return Error::success();
}

static void printAsides(const LintResult &Linted) {
  if (Linted.Accepted)
    errs() << "The baseline accepts " << counted(Linted.Accepted, "finding")
           << ".\n";
  if (Linted.HarmlessHoles)
    errs() << "Left alone: " << counted(Linted.HarmlessHoles, "class")
           << " with holes, where rearranging frees nothing.\n";
}

Expected<Outcome> runCheck(const Options &Given, Analyzer &Inputs) {
  Expected<Reporter> Output = Reporter::create(Given);
  if (!Output)
    return Output.takeError();
  Expected<std::optional<Baseline>> Old = loadBaseline(Given);
  if (!Old)
    return Old.takeError();
  if (*Old)
    (*Old)->WorkingDirectory = Given.Shorten.Base;
  Expected<Analysis> Result = Inputs.analyze();
  if (!Result)
    return Result.takeError();
  Program &Linked = Result->Linked;

  Savings Saved(Linked, editScope(Given.Request, Result->Sources));
  const Baseline *Compared = *Old && !Given.UpdateBaseline ? &**Old : nullptr;
  LintResult Linted = lint(Linked, Given.Settings, Compared, Saved);
  // No build fails for an edit that `fix` would not make.
  std::vector<const ClassLayout *> Padded;
  for (const Finding &Next : Linted.Findings)
    if (Next.Kind == Rule::AvoidablePadding && Given.FailOn &&
        Next.Level >= *Given.FailOn && !Given.UpdateBaseline)
      Padded.push_back(Next.Class);
  if (!Padded.empty()) {
    if (Error Failure = proveSavings(Inputs, *Result, Padded, Saved))
      return Failure;
    Linted = lint(Linked, Given.Settings, Compared, Saved);
  }
  append_range(Linked.Problems, Linted.Problems);
  if (!Given.Request.Sources.Databases.empty() ||
      none_of(Given.Request.Sources.Inputs, isObjCSource))
    append_range(Linked.Problems, unusedBudgets(Given.Settings, Linked));
  Outcome Status = printProblems(Given, Linked.Problems);

  if (Given.UpdateBaseline && Status == Outcome::Trouble) {
    printProblems(Given, {{Severity::Error,
                           {(*Old)->File},
                           "not updated, since an input could not be read"}});
  } else if (Given.UpdateBaseline) {
    if (Error Failure = saveBaseline(Given, **Old, Linked, Linted.Findings))
      return Failure;
    Linted.Findings.clear();
  }

  std::vector<Finding> Findings =
      mergeBuilds(std::move(Linted.Findings), Linked, Given.Shorten);
  for (Finding &Next : Findings) {
    if (Next.Kind == Rule::AvoidablePadding && Next.Fix.empty())
      Next.Level = Severity::Note;
    else if (Given.FailOn && Next.Level >= *Given.FailOn)
      Status = std::max(Status, Outcome::Findings);
  }
  if (Error Failure = Output->write(Linked, Saved, Findings))
    return Failure;
  if (Given.OutputFormat == Format::Text)
    printAsides(Linted);
  return Status;
}

} // namespace objclayout

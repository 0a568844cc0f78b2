#include "commands/Check.h"
#include "advise/Advisor.h"
#include "check/Check.h"
#include "config/SettingsFiles.h"
#include "fix/Fixer.h"
#include "support/FileKinds.h"
#include "support/Files.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {
namespace {

class Checker {
public:
  Checker(Analyzer &Inputs, const Config &Settings, const CheckRequest &Request,
          CheckResult &Result)
      : Inputs(Inputs), Asked(Inputs.request()), Settings(Settings),
        Request(Request), Result(Result) {}

  Error run();

private:
  const Program &program() const {
    return Result.Analysed.Linked.withoutSystemSizes();
  }
  bool fails(const Finding &What) const { return What.fails(Request.FailOn); }
  void addError(const Place &Where, const Twine &Message) {
    Result.Problems.push_back({Severity::Error, Where, Message.str()});
  }

  std::string baselinePath() const;
  Error loadBaseline();
  void chooseScope();
  void requireClasses();
  void requireSettingsRead();
  Error judge();
  Error update();

  Analyzer &Inputs;
  const AnalysisRequest &Asked;
  const Config &Settings;
  const CheckRequest &Request;
  CheckResult &Result;
  CheckScope Scope;
  bool HasBaseline = false;
};

} // namespace

/// The one that was named, else the one beside the config, else the nearest. If
/// there is none, where a new one goes.
std::string Checker::baselinePath() const {
  constexpr SettingsKind Kind = SettingsKind::Baseline;
  if (!Request.BaselineFile.empty())
    return Request.BaselineFile;
  const StringRef Here = Asked.Sources.WorkingDirectory;
  const StringRef Home =
      Settings.File.empty() ? Here : sys::path::parent_path(Settings.File);
  std::vector<std::string> Named = Asked.Sources.Databases;
  append_range(Named, Asked.Sources.Inputs);
  std::string Path = settingsIn(Kind, Home);
  if (Path.empty())
    Path = findSettings(Kind, Here, Named);
  return Path.empty() ? absolutePath(usualName(Kind), Home) : Path;
}

Error Checker::loadBaseline() {
  const std::string Path = baselinePath();
  const ErrorOr<vfs::Status> Status = recorded::files().status(Path);
  const bool IsAbsent =
      Status.getError() == std::errc::no_such_file_or_directory &&
      !recorded::isLink(Path);
  HasBaseline =
      Request.UpdatesBaseline ? Status && Status->getSize() : !IsAbsent;
  if (HasBaseline) {
    Expected<std::string> Text = readText(Path, recorded::files());
    if (!Text)
      return Text.takeError();
    if (Error Failure = parseBaseline(*Text, Path).moveInto(Result.Old))
      return Failure;
  } else if (!Request.UpdatesBaseline && !Request.BaselineFile.empty()) {
    return errorAt({Path}, "there is no such baseline; create it with "
                           "--update-baseline");
  }
  Result.Old.File = Path;
  Result.Old.WorkingDirectory = Asked.Sources.WorkingDirectory;
  return Error::success();
}

void Checker::chooseScope() {
  const ProjectRequest &Sources = Asked.Sources;
  const Project &Loaded = Result.Analysed.Sources;
  Scope.IncludesName = [&Selection = Asked.Selection](StringRef Name) {
    return Selection.includesName(Name);
  };
  Scope.Excluded = Asked.Selection.ExcludedPaths;
  Scope.AlwaysExcluded.add(Settings.Exclude,
                           sys::path::parent_path(Settings.File));
  Scope.IncludesVendored = Request.IncludesVendored;
  Scope.IncludesTests = Sources.IncludesTests;
  Scope.IsWholeDatabase = !Sources.Databases.empty() && Sources.Inputs.empty();
  Scope.OwnPaths = {Sources.WorkingDirectory};

  StringRef Common; // The folder of all that is reported.
  for (const LinkInput &Input : program().Inputs) {
    const std::string &File = Input.Unit->File;
    if (Input.Use == LinkInput::Role::Superclasses ||
        !Scope.Files.insert(File).second || Input.Unit->IsBinary)
      continue;
    Common = Common.empty() ? sys::path::parent_path(File)
                            : commonFolder(Common, File);
  }
  // A database, a project and facts files each stand for a whole folder.
  bool NamesProject = Sources.Inputs.empty();
  for (const std::string &Input : Sources.Inputs) {
    const std::optional<std::string> Real = recorded::realPath(Input);
    if (!Real)
      continue;
    Scope.OwnPaths.push_back(*Real);
    if (recorded::isFolder(*Real) && !Input.ends_with(".xcodeproj") &&
        !Input.ends_with(".xcworkspace"))
      Scope.Folders.push_back(*Real);
    else
      NamesProject |= !isCode(Input) || fileKind(Input) == FileKind::Manifest;
  }
  const StringRef Root = Loaded.Root.empty() ? Common : StringRef(Loaded.Root);
  if (NamesProject && !Root.empty()) {
    Scope.Folders.push_back(Root.str());
    if (!isWithin(Root, Sources.WorkingDirectory) || !Loaded.Root.empty())
      Scope.OwnPaths.push_back(Root.str());
  }
  // A scheme or a target is only a part of its folder.
  if (Sources.choosesTargets())
    Scope.Folders.clear();
}

void Checker::requireClasses() {
  const std::deque<ClassLayout> &All = program().Layouts;
  if (Result.Analysed.LacksShards)
    addError({}, "check needs the facts files of all shards, from one run");
  // A config's patterns are for the whole project, and this may be a part.
  if (const Globs *Names = Asked.Selection.Names.get();
      Names && !is_contained(map_range(Settings.Defaults,
                                       std::mem_fn(&OptionDefault::Name)),
                             "class"))
    for (const std::string &Pattern : Names->unmatched(map_to_vector(
             All, [](auto &Class) { return StringRef(Class.Facts->Name); })))
      if (none_of(Result.Taken.Missing, [&](const MissingClass &Class) {
            return Class.Facts.Name == Pattern;
          }))
        addError({}, "no class matches --class '" + Pattern + "'");
  if (!Result.Taken.Classes.empty() || !Result.Problems.empty())
    return;
  const StringRef Reason =
      !Result.Taken.Vendored.empty()
          ? "all are vendored; --vendored checks them"
      : any_of(All,
               [&](const ClassLayout &Class) {
                 return Scope.Excluded.matches(Class.Facts->Where.File);
               })
          ? "the patterns of --exclude and of the config leave them all out"
      : Asked.Selection.Names ? "--class leaves them all out"
                              : "the inputs implement none";
  addError({}, "there is no class to check: " + Reason);
}

void Checker::requireSettingsRead() {
  SetVector<StringRef> Folders;
  Folders.insert(Asked.Sources.WorkingDirectory);
  for (const ClassLayout *Class : Result.Taken.Classes)
    Folders.insert(sys::path::parent_path(Class->Unit->File));
  if (!Settings.WasNamed)
    append_range(Result.Problems,
                 unreadSettings(SettingsKind::Config, Settings.File,
                                Folders.getArrayRef()));
  if (Request.BaselineFile.empty())
    append_range(Result.Problems,
                 unreadSettings(SettingsKind::Baseline,
                                HasBaseline ? Result.Old.File : "",
                                Folders.getArrayRef()));
}

Error Checker::judge() {
  Savings &Saved = *Result.Saved;
  Advisor Advised(Saved, Request.Heap);
  std::vector<Finding> Findings =
      applyRules(program(), Result.Taken, Settings, Advised);
  // No build fails for an edit that `fix` would not make.
  std::vector<const ClassLayout *> Padded;
  for (const Finding &What : Findings)
    if (What.Kind == Rule::AvoidablePadding && fails(What))
      Padded.push_back(What.Class);
  if (!Padded.empty()) {
    if (Error Failure = proveSavings(Inputs, Result.Analysed, Padded, Saved))
      return Failure;
    Findings = applyRules(program(), Result.Taken, Settings, Advised);
  }
  Result.Findings = mergeBuilds(std::move(Findings), Result.Analysed.Linked,
                                {Asked.Sources.WorkingDirectory});
  Result.HasFailed =
      any_of(Result.Findings, [&](auto &What) { return fails(What); });
  return Error::success();
}

Error Checker::update() {
  Advisor Advised(*Result.Saved, Request.Heap);
  const std::vector<Finding> Findings =
      findingsToAccept(program(), Result.Taken, Settings, Advised);
  const Baseline New =
      updateBaseline(Result.Old, Result.Taken, Findings, Scope);
  if (Error Failure =
          writeFile(New.File, [&](raw_ostream &OS) { writeBaseline(OS, New); }))
    return Failure;
  DenseSet<StringRef> Names;
  for (const ClassLayout *Class : Result.Taken.Classes)
    Names.insert(Class->Facts->Name);
  Result.Covered.Recorded = Names.size();
  Result.Covered.BaselineFile = New.File;
  Result.Covered.Accepted =
      mergeBuilds(Findings, Result.Analysed.Linked).size();
  return Error::success();
}

Error Checker::run() {
  if (Error Failure = loadBaseline())
    return Failure;
  if (Error Failure = Inputs.analyze().moveInto(Result.Analysed))
    return Failure;
  Program &Linked = Result.Analysed.Linked;
  EditScope Editable = editScope(Asked, Result.Analysed.Sources);
  if (Editable.IsOtherCheckout)
    addError({}, "the compile database leads to another checkout's sources; "
                 "move it here with --path-map OLD=NEW");
  Result.Saved.emplace(Linked, std::move(Editable));
  chooseScope();
  // Which builds share a row must not depend on system sizes either.
  std::vector<const ClassLayout *> Listed = program().Listed;
  erase_if(Listed, [&](const ClassLayout *Class) {
    return !Scope.IncludesName(Class->Facts->Name) ||
           Scope.Excluded.matches(Class->Facts->Where.File);
  });
  Result.Taken = takeInventory(program(), Listed, Result.Old, Settings, Scope);
  const Inventory &Taken = Result.Taken;
  Result.Covered =
      coverageOf(program(), Taken, HasBaseline ? &Result.Old : nullptr);

  requireClasses();
  requireSettingsRead();
  append_range(Result.Problems, misspeltRules(Taken));
  if (!Scope.Folders.empty())
    append_range(Result.Problems, unusedBudgets(Taken));
  if (!Request.UpdatesBaseline && HasBaseline)
    append_range(Result.Problems, baselineMisfits(Result.Old, Taken));
  const bool IsIncomplete =
      hasError(Linked.Problems) || hasError(Result.Problems);
  if (Request.UpdatesBaseline && IsIncomplete)
    addError({Result.Old.File},
             "not updated, since an input could not be read or checked");
  mergeProblems(Linked.Problems, Result.Problems);
  return Request.UpdatesBaseline && !IsIncomplete ? update() : judge();
}

Expected<std::unique_ptr<CheckResult>>
check(Analyzer &Inputs, const Config &Settings, const CheckRequest &Request) {
  auto Result = std::make_unique<CheckResult>();
  if (Error Failure = Checker(Inputs, Settings, Request, *Result).run())
    return Failure;
  return Result;
}

} // namespace objclayout

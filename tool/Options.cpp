#include "Options.h"
#include "CommandLine.h"
#include "check/Finding.h"
#include "support/Path.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace objclayout {
namespace {

/// Turns settings into values, and remembers the first that is malformed.
class Settings {
public:
  explicit Settings(const CommandLine &Line) : Line(Line) {}

  bool has(StringRef Name) const { return Line.Settings.contains(Name); }
  std::vector<std::string> list(StringRef Name) const {
    return Line.Settings.lookup(Name).Values;
  }
  std::string text(StringRef Name, StringRef Default = "") const {
    return list(Name).empty() ? Default.str() : list(Name).back();
  }

  /// Also takes "a,b".
  std::vector<std::string> words(StringRef Name) const {
    std::vector<std::string> Words;
    for (const std::string &Value : list(Name))
      for (StringRef Word : split(Value, ','))
        Words.push_back(Word.trim().str());
    return Words;
  }

  uint64_t number(StringRef Name, uint64_t Default, uint64_t Least,
                  uint64_t Most) {
    uint64_t Value = Default;
    if (has(Name) &&
        (!to_integer(text(Name), Value, 10) || Value < Least || Value > Most))
      reject(Name,
             "a whole number from " + Twine(Least) + " to " + Twine(Most));
    return Value;
  }

  /// The first choice is the default.
  template <class T>
  T choice(StringRef Name, ArrayRef<std::pair<StringRef, T>> Choices) {
    for (const auto &[Word, Value] : Choices)
      if (!has(Name) || Word == text(Name))
        return Value;
    reject(Name, "one of " + join(make_first_range(Choices), ", "));
    return Choices.front().second;
  }

  void reject(StringRef Name, const Twine &Wanted) {
    Place Where = Line.Settings.lookup(Name).Where;
    if (Complaint.empty())
      Complaint = ((Where.File.empty() ? "--" : placeText(Where) + ": ") +
                   Name + " must be " + Wanted + ", not '" + text(Name) + "'")
                      .str();
  }

  std::string Complaint;

private:
  const CommandLine &Line;
};

std::string environment(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

std::string defaultCacheDir(StringRef WorkingDirectory) {
  if (std::string Folder = environment("OBJC_LAYOUT_CACHE_DIR");
      !Folder.empty())
    return absolutePath(Folder, WorkingDirectory);
  SmallString<128> Folder;
  return sys::path::cache_directory(Folder) ? (Folder + "/objc-layout").str()
                                            : "";
}

ProjectRequest readSources(Settings &Given, const CommandLine &Line,
                           ArrayRef<std::string> Inputs) {
  ProjectRequest Sources{.WorkingDirectory = Line.WorkingDirectory,
                         .Databases = Given.list("database"),
                         .ExtraFlags = Line.CompilerFlags,
                         .Archs = Given.words("arch"),
                         .Targets = Given.words("target"),
                         .Sdk = Given.text("sdk"),
                         .DeveloperDir = environment("DEVELOPER_DIR")};
  for (const std::string &Input : Inputs)
    Sources.Inputs.push_back(absolutePath(Input, Line.WorkingDirectory));
  Place Where = Line.Settings.lookup("path-map").Where;
  for (const std::string &Mapping : Given.list("path-map")) {
    auto [From, To] = StringRef(Mapping).split('=');
    if (From.empty() || To.empty())
      Given.reject("path-map", "OLD=NEW");
    Sources.PathMap.push_back(
        {From.str(),
         absolutePath(To, Where.File.empty()
                              ? StringRef(Line.WorkingDirectory)
                              : sys::path::parent_path(Where.File))});
  }
  return Sources;
}

Shard readShard(Settings &Given) {
  std::string Text = Given.text("shard", "1/1");
  auto [Index, Count] = StringRef(Text).split('/');
  Shard Part;
  if (!to_integer(Index, Part.Index, 10) ||
      !to_integer(Count, Part.Count, 10) || !Part.Index ||
      Part.Index > Part.Count)
    Given.reject("shard", "I/N with I from 1 to N");
  else if (Given.has("shard") && !Given.has("emit-facts"))
    Given.Complaint =
        "--shard needs --emit-facts: a part alone would lack its superclasses";
  return Part;
}

void readRequest(Settings &Given, AnalysisRequest &Request) {
  Request.LinkedBinaries = Given.list("link");
  Request.SuperclassSizeFiles = Given.list("superclass-sizes");
  Request.Choice = {Given.text("os-version"), Given.text("runtime"),
                    Given.text("allocator"),
                    Given.number("extra-bytes", 0, 0, UINT32_MAX)};
  // 0 means all cores, as it does to make and ninja.
  Request.Parsing.Workers =
      hardware_concurrency(Given.number("jobs", 0, 0, 512))
          .compute_thread_count();
  Request.Parsing.TimeoutSeconds =
      Given.number("timeout", Request.Parsing.TimeoutSeconds, 1, 86400);
  Request.Parsing.ShareImports = !Given.has("no-share");
  if (!Given.has("no-cache"))
    Request.CacheDir = Given.text(
        "cache-dir", defaultCacheDir(Request.Sources.WorkingDirectory));
  Request.Part = readShard(Given);
}

void readOutput(Settings &Given, Options &Result) {
  using enum Format;
  Result.OutputFormat = Given.choice<Format>("format", {{"text", Text},
                                                        {"json", Json},
                                                        {"csv", Csv},
                                                        {"markdown", Markdown},
                                                        {"html", Html},
                                                        {"sarif", Sarif},
                                                        {"github", GitHub},
                                                        {"xcode", Xcode}});
  Result.Output = Given.text("output", "-");
  bool IsTerminal = Result.Output == "-" &&
                    sys::Process::StandardOutHasColors() &&
                    environment("NO_COLOR").empty();
  Result.Color = Given.choice<bool>(
      "color", {{"auto", IsTerminal}, {"always", true}, {"never", false}});
  Result.SortKey = Given.text("sort");
  Result.HeapFile = Given.text("heap");
  Result.FactsFile = Given.text("emit-facts");
  Result.BaselineFile = Given.text("baseline");
  Result.UpdateBaseline = Given.has("update-baseline");
  Result.FailOn = Given.choice<std::optional<Severity>>(
      "fail-on", {{"warning", Severity::Warning},
                  {"error", Severity::Error},
                  {"note", Severity::Note},
                  {"never", std::nullopt}});
  Result.Stats = Given.has("stats");
  Result.Write = Given.has("write");
  Result.Binaries = Given.list("binary");
}

Expected<Config> readConfig(StringRef Path, StringRef Folder) {
  std::vector<StringRef> Keys;
  for (const OptionSpec &Spec : allOptions())
    if (Spec.Traits & OptionSpec::Configurable)
      Keys.push_back(Spec.Name);
  return loadConfig(Path, Folder, Keys,
                    map_to_vector(allRules(), [](const RuleInfo &Rule) {
                      return Rule.Name;
                    }));
}

[[noreturn]] void printAndExit(const CommandLine &Line) {
  if (Line.Settings.contains("help"))
    printHelp(outs(), Line.Named);
  else
    outs() << "objc-layout " OBJCLAYOUT_VERSION " (Clang " LLVM_VERSION_STRING
              ")\n";
  std::exit(0);
}

} // namespace

bool Options::excludes(StringRef Path) const {
  return Excluded.matchesPath(Path, Shorten.Base) ||
         ConfigExcluded.matchesPath(Path,
                                    sys::path::parent_path(Settings.File));
}

Expected<Options> parseOptions(int Argc, const char *const *Argv,
                               StringRef WorkingDirectory) {
  Expected<CommandLine> Line =
      readCommandLine(ArrayRef(Argv, Argc), WorkingDirectory);
  if (!Line)
    return Line.takeError();
  Settings Given(*Line);
  if (Given.has("help") || Given.has("version"))
    printAndExit(*Line);

  Options Result;
  Result.Run = Line->command();
  Result.Shorten = {WorkingDirectory.str()};
  if (Error Failure = readConfig(Given.text("config"), WorkingDirectory)
                          .moveInto(Result.Settings))
    return Failure;
  if (Error Failure = Line->addDefaults(Result.Settings))
    return Failure;

  ArrayRef<std::string> Words = Line->Words;
  size_t Operands = Result.Run == Command::Explain ? 1
                    : Result.Run == Command::Diff  ? 2
                                                   : 0;
  if (Words.size() < Operands ||
      (Result.Run == Command::Diff && Words.size() > Operands))
    return createStringError("usage: objc-layout " + Line->Named->Name + " " +
                             Line->Named->Operands);
  for (const std::string &Word : Words.take_front(Operands))
    Result.Operands.push_back(Result.Run == Command::Diff
                                  ? absolutePath(Word, WorkingDirectory)
                                  : Word);

  Result.Request.Sources =
      readSources(Given, *Line, Words.drop_front(Operands));
  readRequest(Given, Result.Request);
  readOutput(Given, Result);
  if (!Given.Complaint.empty())
    return createStringError(Given.Complaint);
  if (Error Failure = joinErrors(
          Globs::create(Given.list("class")).moveInto(Result.Classes),
          joinErrors(
              Globs::create(Given.list("exclude")).moveInto(Result.Excluded),
              Globs::create(Result.Settings.Exclude)
                  .moveInto(Result.ConfigExcluded))))
    return Failure;
  return Result;
}

} // namespace objclayout

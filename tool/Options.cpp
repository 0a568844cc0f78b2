#include "Options.h"
#include "CommandLine.h"
#include "Commands.h"
#include "config/SettingsFiles.h"
#include "support/Path.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <sys/ioctl.h>
#include <unistd.h>

using namespace llvm;

namespace objclayout {
namespace {

/// Turns settings into values, and remembers the first that is malformed.
class Settings {
public:
  explicit Settings(const CommandLine &Line) : Line(Line) {}

  bool has(OptionName Name) const { return Line.Settings.contains(Name); }
  std::vector<std::string> list(OptionName Name) const {
    return has(Name) ? Line.Settings.at(Name).Values
                     : std::vector<std::string>();
  }
  /// Empty unless the config file set it.
  Place where(OptionName Name) const {
    return has(Name) ? Line.Settings.at(Name).Where : Place();
  }
  std::string text(OptionName Name, StringRef Default = "") const {
    return list(Name).empty() ? Default.str() : list(Name).back();
  }

  /// Also takes "a,b".
  std::vector<std::string> words(OptionName Name) const {
    std::vector<std::string> Words;
    for (const std::string &Value : list(Name))
      for (StringRef Word : split(Value, ','))
        Words.push_back(Word.trim().str());
    return Words;
  }

  uint64_t number(OptionName Name, uint64_t Default, uint64_t Least,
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
  T choice(OptionName Name, ArrayRef<std::pair<StringRef, T>> Choices) {
    return choice(Name, text(Name, Choices.front().first), Choices);
  }
  template <class T>
  T choice(OptionName Name, StringRef Chosen,
           ArrayRef<std::pair<StringRef, T>> Choices) {
    for (const auto &[Word, Value] : Choices)
      if (Word == Chosen)
        return Value;
    reject(Name, "one of " + join(make_first_range(Choices), ", "));
    return Choices.front().second;
  }

  void reject(OptionName Name, const Twine &Wanted) {
    Place Where = where(Name);
    if (Complaint.empty())
      Complaint = ((Where.File.empty() ? "--" : placeText(Where) + ": ") +
                   optionTable().getOptionName(Name) + " must be " + Wanted +
                   ", not '" + text(Name) + "'")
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
                         .Databases = Given.list(OPT_database),
                         .ExtraFlags = Line.CompilerFlags,
                         .Archs = Given.words(OPT_arch),
                         .Targets = Given.words(OPT_target),
                         .Sdk = Given.text(OPT_sdk),
                         .DeveloperDir = environment("DEVELOPER_DIR"),
                         .Configuration = Given.text(OPT_configuration),
                         .Scheme = Given.text(OPT_scheme),
                         .BuildTargets = Given.list(OPT_xcode_target),
                         .IncludesTests = Given.has(OPT_tests),
                         .GuessesFlags = Given.has(OPT_guess_flags)};
  for (const std::string &Input : Inputs)
    Sources.Inputs.push_back(absolutePath(Input, Line.WorkingDirectory));
  Place Where = Given.where(OPT_path_map);
  for (const std::string &Mapping : Given.list(OPT_path_map)) {
    auto [From, To] = StringRef(Mapping).split('=');
    if (From.empty() || To.empty())
      Given.reject(OPT_path_map, "OLD=NEW");
    Sources.PathMap.push_back(
        {From.str(),
         absolutePath(To, Where.File.empty()
                              ? StringRef(Line.WorkingDirectory)
                              : sys::path::parent_path(Where.File))});
  }
  return Sources;
}

Shard readShard(Settings &Given) {
  std::string Text = Given.text(OPT_shard, "1/1");
  auto [Index, Count] = StringRef(Text).split('/');
  Shard Part;
  if (!to_integer(Index, Part.Index, 10) ||
      !to_integer(Count, Part.Count, 10) || !Part.Index ||
      Part.Index > Part.Count)
    Given.reject(OPT_shard, "I/N with I from 1 to N");
  else if (Given.has(OPT_shard) && !Given.has(OPT_emit_facts))
    Given.Complaint =
        "--shard needs --emit-facts: a part alone would lack its superclasses";
  return Part;
}

void readRequest(Settings &Given, AnalysisRequest &Request) {
  Request.LinkedBinaries = Given.list(OPT_link);
  Request.SuperclassSizeFiles = Given.list(OPT_superclass_sizes);
  Request.SystemSizes = Given.choice<SystemSizeSource>(
      OPT_system_sizes, {{"auto", SystemSizeSource::Auto},
                         {"table", SystemSizeSource::Table},
                         {"none", SystemSizeSource::None}});
  Request.Choice = {Given.text(OPT_os_version), Given.text(OPT_runtime),
                    Given.text(OPT_allocator),
                    Given.number(OPT_extra_bytes, 0, 0, UINT32_MAX)};
  // 0 means all cores, as it does to make and ninja.
  Request.Parsing.Workers =
      hardware_concurrency(Given.number(OPT_jobs, 0, 0, 512))
          .compute_thread_count();
  Request.Parsing.TimeoutSeconds =
      Given.number(OPT_timeout, Request.Parsing.TimeoutSeconds, 1, 86400);
  Request.Parsing.ShareImports = !Given.has(OPT_no_share);
  Request.Parsing.InProcess = Given.has(OPT_in_process);
  if (!Given.has(OPT_no_cache))
    Request.CacheDir = Given.text(
        OPT_cache_dir, defaultCacheDir(Request.Sources.WorkingDirectory));
  Request.Part = readShard(Given);
}

Format readFormat(Settings &Given, const CommandSpec &Command) {
  using enum Format;
  std::vector<std::pair<StringRef, Format>> Choices = {
      {"text", Text},         {"json", Json},  {"csv", Csv},
      {"markdown", Markdown}, {"html", Html},  {"sarif", Sarif},
      {"github", GitHub},     {"xcode", Xcode}};
  const std::string Chosen = Given.text(OPT_format);
  const bool Exists = is_contained(make_first_range(Choices), Chosen);
  erase_if(Choices, [&](const auto &Choice) {
    return !is_contained(Command.Formats, Choice.second);
  });
  if (Exists && !is_contained(make_first_range(Choices), Chosen))
    Given.reject(OPT_format, "one of " + join(make_first_range(Choices), ", ") +
                                 " for '" + Command.Name +
                                 "' ('check' has them all)");
  return Given.choice<Format>(OPT_format, Choices);
}

/// Of the terminal, unless $COLUMNS says otherwise; 0 for a file or a pipe.
unsigned outputWidth() {
  winsize Window{};
  unsigned Columns = 0;
  if (to_integer(environment("COLUMNS"), Columns, 10))
    return Columns;
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &Window) ? 0 : Window.ws_col;
}

std::vector<Section> readSections(Settings &Given) {
  using enum Section;
  std::vector<Section> Chosen;
  for (const std::string &Word : Given.words(OPT_section))
    Chosen.push_back(Given.choice<Section>(OPT_section, Word,
                                           {{"advice", Advice},
                                            {"map", Map},
                                            {"slide", Slide},
                                            {"sizes", Sizes},
                                            {"packing", Packing},
                                            {"path", Path},
                                            {"isa", Isa},
                                            {"struct", Struct}}));
  return Chosen;
}

void readOutput(Settings &Given, Options &Result) {
  Result.Output = Given.text(OPT_output, "-");
  bool IsTerminal = Result.Output == "-" &&
                    sys::Process::StandardOutHasColors() &&
                    environment("NO_COLOR").empty();
  Result.Color = Given.choice<bool>(
      OPT_color, {{"auto", IsTerminal}, {"always", true}, {"never", false}});

  Result.Width = Result.Output == "-" ? outputWidth() : 0;
  Result.Detail = Given.has(OPT_verbose) ? Verbosity::Verbose
                  : Given.has(OPT_quiet) ? Verbosity::Quiet
                                         : Verbosity::Normal;
  Result.Check.IncludesVendored = Given.has(OPT_vendored);
  Result.SortKey = Given.text(OPT_sort);
  Result.Sections = readSections(Given);
  Result.HeapFile = Given.text(OPT_heap);
  Result.FactsFile = Given.text(OPT_emit_facts);
  Result.Check.BaselineFile = Given.text(OPT_baseline);
  Result.Check.UpdatesBaseline = Given.has(OPT_update_baseline);
  Result.Check.FailOn = Given.choice<std::optional<Severity>>(
      OPT_fail_on, {{"warning", Severity::Warning},
                    {"error", Severity::Error},
                    {"note", Severity::Note},
                    {"never", std::nullopt}});
  Result.TraceFile = Given.text(OPT_time_trace);
  if (Given.has(OPT_stats))
    Result.Request.OnParsed = printStats;
  if (sys::Process::StandardErrHasColors() && Result.Detail != Verbosity::Quiet)
    Result.Request.Parsing.OnProgress = printProgress;
  Result.Write = Given.has(OPT_write);
  Result.RunSnapshot = Given.has(OPT_run);
  Result.Binaries = Given.list(OPT_binary);
}

Expected<Config> readConfig(const Settings &Given, const CommandLine &Line) {
  std::vector<StringRef> Keys;
  for (const opt::Option &Option : allOptions())
    if (Option.hasFlag(Configurable))
      Keys.push_back(Option.getName());
  if (Given.has(OPT_config))
    return loadConfig(Given.text(OPT_config), Keys);
  std::vector<std::string> Inputs = Given.list(OPT_database);
  for (const std::string &Word : Line.Words)
    Inputs.push_back(absolutePath(Word, Line.WorkingDirectory));
  return loadConfig(
      findSettings(SettingsKind::Config, Line.WorkingDirectory, Inputs), Keys);
}

[[noreturn]] void printAndExit(const CommandLine &Line) {
  if (Line.Settings.contains(OPT_help))
    printHelp(outs(), Line.Named);
  else
    outs() << "objc-layout " OBJCLAYOUT_VERSION " (Clang " LLVM_VERSION_STRING
              ")\n";
  std::exit(0);
}

} // namespace

Expected<Options> parseOptions(int Argc, const char *const *Argv,
                               StringRef WorkingDirectory) {
  Expected<CommandLine> Line =
      readCommandLine(ArrayRef(Argv, Argc).drop_front(), WorkingDirectory);
  if (!Line)
    return Line.takeError();
  Settings Given(*Line);
  if (Given.has(OPT_help) || Given.has(OPT_version))
    printAndExit(*Line);

  Options Result;
  Result.Invocation = WorkingDirectory;
  for (StringRef Argument : ArrayRef(Argv, Argc).drop_front())
    (Result.Invocation += '\0') += Argument;
  Result.Run = Line->command().Run;
  Result.Shorten = {WorkingDirectory.str()};
  if (Error Failure = readConfig(Given, *Line).moveInto(Result.Settings))
    return Failure;
  Result.Settings.WasNamed = Given.has(OPT_config);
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
  if (!Result.Settings.Flags.empty()) {
    Result.Request.Sources.ConfigFlags = Result.Settings.Flags;
    Result.Request.Sources.ConfigFolder =
        sys::path::parent_path(Result.Settings.File);
  }
  readRequest(Given, Result.Request);
  Result.OutputFormat = readFormat(Given, Line->command());
  readOutput(Given, Result);
  if (!Given.Complaint.empty())
    return createStringError(Given.Complaint);
  ClassSelection &Selection = Result.Request.Selection;
  Selection.ExcludedPaths.add(Result.Settings.Exclude,
                              sys::path::parent_path(Result.Settings.File));
  Selection.ExcludedPaths.add(Given.list(OPT_exclude), WorkingDirectory);
  if (Given.has(OPT_classes)) {
    Expected<Globs> Names = Globs::create(Given.list(OPT_classes));
    if (!Names)
      return Names.takeError();
    Selection.Names = std::make_shared<Globs>(std::move(*Names));
  }
  return Result;
}

} // namespace objclayout

// Times objc-layout beside Clang in the same run, and prints the tables in
// docs/accuracy-and-speed.md.
//
//   benchmark [--older PROGRAM] [--only-folders] [FOLDER...]
//
// Each FOLDER is a real project, which is copied and never changed. PROGRAM is
// an older objc-layout to compare the time for each file with.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Threading.h"
#include <chrono>
#include <filesystem>

using namespace llvm;
using namespace objclayout::test;

namespace {

const std::string Cores = utostr(hardware_concurrency().compute_thread_count());

bool IsRealProject = false;
/// The most memory, in KiB, that any one process of a timed run has had.
uint64_t PeakMemory = 0;

/// The median wall time in seconds. \p Prepare runs before each run, untimed.
double timeOf(
    const Words &Command, unsigned Runs,
    const std::function<void()> &Prepare = [] {}) {
  std::vector<StringRef> Arguments(Command.begin(), Command.end());
  std::vector<double> Times;
  while (Times.size() < Runs) {
    Prepare();
    auto Start = std::chrono::steady_clock::now();
    std::optional<sys::ProcessStatistics> Usage;
    int Status = sys::ExecuteAndWait(Command[0], Arguments, std::nullopt,
                                     {StringRef(), StringRef(), StringRef()}, 0,
                                     0, nullptr, nullptr, &Usage);
    PeakMemory = std::max(PeakMemory, Usage ? Usage->PeakMemory : 0);
    Times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
            .count());
    // A real project may have findings. A refusal would be timed as fast work.
    if (Status < 0 || Status > (IsRealProject ? 1 : 0))
      reportFatalUsageError(Twine("exit status ") + Twine(Status) + " from " +
                            join(Command, " "));
  }
  sort(Times);
  return Times[Times.size() / 2];
}

/// A shared machine's speed drifts, so the two are timed in turn. Of three such
/// pairs this is the one with the median ratio.
std::pair<double, double> medianPair(function_ref<double()> First,
                                     function_ref<double()> Second) {
  std::array<std::pair<double, double>, 3> Pairs;
  for (auto &Each : Pairs)
    Each = {First(), Second()};
  std::ranges::sort(Pairs, {},
                    [](const auto &Each) { return Each.first / Each.second; });
  return Pairs[1];
}

/// Runs Clang once for each of \p Files, as a build would. Times every tenth.
double timeClang(const Workspace &Space, const Words &Flags,
                 const Words &Files) {
  Words Sample;
  for (size_t Index = 0; Index < Files.size(); Index += 10)
    Sample.push_back(Files[Index]);
  Space.write("files.txt", join(Sample, "\n"));
  return timeOf(Words{"/bin/sh", "-c",
                      R"(cd "$0" && exec xargs -n1 "$@" <files.txt)",
                      Space.root(), "-P" + Cores, llvmTool("clang"),
                      "-fsyntax-only"} +
                    Flags,
                1) *
         Files.size() / Sample.size();
}

double timeEmptyClang(const Workspace &Space) {
  return timeOf(
      {llvmTool("clang"), "-fsyntax-only", Space.write("Empty.m", "")}, 41);
}

Words tool(const Workspace &Space, const Words &Arguments,
           const std::string &Jobs = Cores) {
  return Words{programPath(), "--format=json", "-j" + Jobs, "--cache-dir",
               Space.path("cache")} +
         Arguments;
}

double timeCold(const Workspace &Space, const Words &Arguments, unsigned Runs,
                const std::string &Jobs = Cores) {
  return timeOf(tool(Space, Arguments, Jobs), Runs,
                [&] { Space.exec({"rm", "-rf", "cache"}); });
}

void printRow(StringRef Work, double Ours, StringRef Rival, double Theirs,
              StringRef Goal) {
  outs() << formatv("| {0} | {1:f0} ms | {2}: {3:f0} ms | {4:f2} | {5} |\n",
                    Work, Ours * 1e3, Rival, Theirs * 1e3, Theirs / Ours, Goal);
  outs().flush();
}

void heavyHeaders() {
  Workspace Space;
  auto [Sources, Flags] = writeDesktopApp(Space, /*Seed=*/1, /*Files=*/500);
  double Plain = timeClang(Space, Flags, Sources);
  Space.write("Prefix.h", "#import <AppKit/AppKit.h>\n");
  Space.exec(Words{llvmTool("clang"), "-xobjective-c-header", "Prefix.h", "-o",
                   "Prefix.pch"} +
             Flags);
  double WithPch =
      timeClang(Space, Flags + Words{"-include-pch", "Prefix.pch"}, Sources);

  Words Input = {"-p", Space.root()};
  double Serial = timeCold(Space, Input, 3, "1"),
         Cold = timeCold(Space, Input, 5);
  printRow("500 AppKit files, empty cache", Cold, "Clang", Plain, "25");
  printRow("The same", Cold, "Clang with a PCH", WithPch, "4");
  printRow("The same, -j" + Cores, Cold, "-j1", Serial, "1.8 on two cores");
  printRow("Nothing changed", timeOf(tool(Space, Input), 21), "Clang", Plain,
           "500");
  auto Edit = [&] { Space.write("Part7.m", Space.read("Part7.m") + "\n"); };
  printRow("One .m changed", timeOf(tool(Space, Input), 9, Edit), "Clang",
           Plain, "100");

  // As the targets of a workspace do, each set has its own macro and folder.
  json::Array Commands;
  for (const auto [Index, Source] : enumerate(Sources)) {
    const std::string Set = utostr(Index % 20);
    Space.write("target" + Set + "/Own.h", "");
    Commands.push_back(json::Object{
        {"directory", Space.root()},
        {"file", Source},
        {"arguments", Words{"clang", "-DTARGET_" + Set, "-Itarget" + Set} +
                          Flags + Words{"-c", Source}}});
  }
  const std::string Database =
      Space.write("twenty/compile_commands.json",
                  formatv("{0}", json::Value(std::move(Commands))).str());
  const auto [Twenty, One] =
      medianPair([&] { return timeCold(Space, {"-p", Database}, 1, "1"); },
                 [&] { return timeCold(Space, Input, 1, "1"); });
  printRow("Twenty sets of macros and search paths, -j1", Twenty, "one set",
           One, "0.67");
}

void oneSmallFile() {
  Workspace Space;
  double Empty = timeEmptyClang(Space);
  std::string File =
      Space.write("Small.m", "#import <UIKit/UIKit.h>\n@interface Small : "
                             "UIView\n@property CGRect area;\n"
                             "@end\n@implementation Small\n@end\n");
  printRow("One small UIKit file, empty cache", timeCold(Space, {File}, 41),
           "Clang on an empty file", Empty, "0.5");
}

void scaling() {
  Workspace Small, Large;
  writeRandomClasses(Small, /*Seed=*/1, 5'000, 500);
  writeRandomClasses(Large, /*Seed=*/1, 50'000, 5'000);
  const double Tenth = timeCold(Small, {"-p", Small.root()}, 5);
  PeakMemory = 0;
  const double Whole = timeCold(Large, {"-p", Large.root()}, 3);
  printRow(formatv("50,000 classes in 5,000 files, empty cache (largest "
                   "process: {0} MiB)",
                   PeakMemory / 1024)
               .str(),
           Whole, "ten times a tenth of that", 10 * Tenth, "0.91");
  Words Input = {"-p", Large.root()};
  // What a command adds to a cold run is what it adds to a cached one, where
  // there is less noise.
  double Cached = timeOf(tool(Large, Input), 3);
  printRow("The same, nothing changed", Cached, "empty cache", Whole, "");
  auto KeepOnlyFacts = [&] {
    Large.exec({"sh", "-c", "rm -f cache/llvmcache-entry-*"});
  };
  for (const Words &Command : {Words{"--format=html"},
                               {"check", "--fail-on=never"},
                               {"check", "--fail-on=never", "--format=sarif"}})
    printRow("Empty cache, `" + join(Command, " ") + "`",
             Whole + timeOf(tool(Large, Command + Input), 3, KeepOnlyFacts) -
                 Cached,
             "a JSON report", Whole, "0.91");
}

/// A copy of a real project, and what each kind of run on it costs.
class RealProject {
public:
  explicit RealProject(const std::string &Folder) {
    Space.exec({"cp", "-R", Folder, Root});
    // Paths in a database would lead back to the original.
    Input = {"--sdk=builtin", "--path-map", Folder + "=" + Root, Root};
    outs() << "| " << std::filesystem::path(Folder).filename().string();
  }

  void printRow(const std::string &Older) {
    const unsigned Files = count(tool(Space, Input), "of ([0-9]+) files");
    const auto [Cold, Goal] =
        medianPair([&] { return timeCold(Space, Input, 1, "1"); },
                   [&] { return allowance(Files); });
    outs() << formatv(" | {0} | {1:f2} s | {2:f2} s | {3:f1} ms", Files, Cold,
                      Goal, Cold / Files * 1e3);
    if (!Older.empty()) {
      const auto [Ours, Theirs] =
          medianPair([&] { return timeCold(Space, Input, 1, "1") / Files; },
                     [&] { return timeOfEachFile(Older); });
      outs() << formatv(", {0:f1} times less", Theirs / Ours);
    }
    outs() << formatv(" | {0:f0} ms", timeOf(tool(Space, Input), 5) * 1e3);
    printParsedAfterChanges();
    Space.exec({"rm", "-rf", "cache"});
    const Words Fix = {programPath(), "fix", "-j1", "--cache-dir",
                       Space.path("cache")};
    outs() << formatv(" | {0:f1} |\n", timeOf(Fix + Input, 1) / Cold);
    outs().flush();
  }

private:
  /// A third of Clang's starts, and one parse of libc++ if there is C++. Only
  /// --no-share leaves none of that out, and only a file with a class is
  /// parsed.
  double allowance(unsigned Files) const {
    const std::string Cxx =
        Space.write("Cxx.mm", "#include <string>\n#include <vector>\n"
                              "@interface Root @end\n");
    return timeEmptyClang(Space) * Files / 3 +
           (middleFile(".mm").empty()
                ? 0
                : timeOf(tool(Space, {"--no-cache", "--no-share", Cxx}), 1));
  }

  double timeOfEachFile(const std::string &Program) const {
    const auto Start = std::chrono::steady_clock::now();
    const unsigned Parsed =
        count(Words{Program, "--format=json", "--no-cache", "-j1"} + Input);
    const std::chrono::duration<double> Time =
        std::chrono::steady_clock::now() - Start;
    return Time.count() / Parsed;
  }

  /// A number from what --stats prints.
  unsigned count(const Words &Command,
                 StringRef Pattern = "parsed ([0-9]+) of") const {
    const Result Run = Space.exec(Command + Words{"--stats"});
    SmallVector<StringRef> Parts;
    unsigned Number = 0;
    if (!Regex(Pattern).match(Run.Err, &Parts) || !to_integer(Parts[1], Number))
      reportFatalUsageError(Twine("no statistics from ") + join(Command, " ") +
                            ": " + Run.Err);
    return Number;
  }

  /// The middle one by path, so that no choice is made to suit the program.
  std::filesystem::path middleFile(StringRef Extension) const {
    std::vector<std::filesystem::path> Paths;
    for (const auto &Entry :
         std::filesystem::recursive_directory_iterator(Root))
      if (Entry.is_regular_file() &&
          Entry.path().extension() == Extension.str())
        Paths.push_back(Entry.path());
    sort(Paths);
    return Paths.empty() ? "" : Paths[Paths.size() / 2];
  }

  void printParsedAfterChanges() {
    // The timed runs had another working directory, which guessed flags name.
    count(tool(Space, Input));
    const std::filesystem::path Header = middleFile(".h");
    const std::string Name = Header.lexically_relative(Space.root()).string();
    Space.write(Name, Space.read(Name) + "\n");
    outs() << " | " << count(tool(Space, Input));
    Space.write(Name + ".new.h", "");
    outs() << ", " << count(tool(Space, Input));
    Space.write(Name + ".new.m", "");
    outs() << ", " << count(tool(Space, Input));

    const std::string Moved = Space.path("elsewhere");
    Space.exec({"mv", Root, Moved});
    Input[2].replace(Input[2].size() - Root.size(), Root.size(), Moved);
    Input[3] = Moved;
    outs() << " | " << count(tool(Space, Input));
  }

  Workspace Space;
  const std::string Root = Space.path("project");
  Words Input;
};

} // namespace

int main(int Argc, char **Argv) {
  ArrayRef<char *> Rest(Argv + 1, Argc - 1);
  std::string Older;
  if (Rest.size() > 1 && StringRef(Rest.front()) == "--older") {
    Older = std::filesystem::absolute(Rest[1]).string();
    Rest = Rest.drop_front(2);
  }
  if (!Rest.empty() && StringRef(Rest.front()) == "--only-folders") {
    Rest = Rest.drop_front();
  } else {
    outs() << "| Work | objc-layout | Against | Ratio | Goal "
              "|\n|---|---|---|---|---|\n";
    heavyHeaders();
    oneSmallFile();
    scaling();
  }
  if (Rest.empty())
    return 0;
  IsRealProject = true;
  outs()
      << "\n| Project | Files | Empty cache, -j1 | Goal | Each file | Nothing "
         "changed | Parsed after an edited header, a new header, a new source "
         "| Parsed at another path | `fix`, in cold reports "
         "|\n|---|---|---|---|---|---|---|---|---|\n";
  for (const char *Folder : Rest)
    RealProject(std::filesystem::canonical(Folder).string()).printRow(Older);
}

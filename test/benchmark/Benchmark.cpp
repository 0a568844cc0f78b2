// Times objc-layout beside Clang, at the same -j and in the same run, and
// prints the table in docs/accuracy-and-speed.md.
//
//   benchmark [FOLDER...]   each FOLDER holds a real project's compile database

#include "support/Path.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"
#include <chrono>
#include <filesystem>

using namespace llvm;
using namespace objclayout::test;

namespace {

using Words = std::vector<std::string>;

const std::string Cores = utostr(hardware_concurrency().compute_thread_count());

Words operator+(Words Left, const Words &Right) {
  append_range(Left, Right);
  return Left;
}

/// The median wall time in seconds. \p Prepare runs before each run, untimed.
double timeOf(
    const Words &Command, unsigned Runs,
    const std::function<void()> &Prepare = [] {}) {
  std::vector<StringRef> Arguments(Command.begin(), Command.end());
  std::vector<double> Times;
  while (Times.size() < Runs) {
    Prepare();
    auto Start = std::chrono::steady_clock::now();
    int Status = sys::ExecuteAndWait(Command[0], Arguments, std::nullopt,
                                     {StringRef(), StringRef(), std::nullopt});
    Times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
            .count());
    if (Status != 0)
      reportFatalUsageError(Twine("exit status ") + Twine(Status) + " from " +
                            join(Command, " "));
  }
  sort(Times);
  return Times[Times.size() / 2];
}

/// Runs Clang once for each of \p Files, as a build would.
double timeClang(const Workspace &Space, const Words &Flags,
                 const Words &Files) {
  Space.write("files.txt", join(Files, "\n"));
  return timeOf(
      Words{"/bin/sh", "-c", R"(cd "$0" && exec xargs -n1 "$@" <files.txt)",
            Space.root(), "-P" + Cores, llvmTool("clang"), "-fsyntax-only"} +
          Flags,
      1);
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
}

void oneSmallFile() {
  Workspace Space;
  double Empty = timeOf(
      {llvmTool("clang"), "-fsyntax-only", Space.write("Empty.m", "")}, 41);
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
  double Tenth = timeCold(Small, {"-p", Small.root()}, 5),
         Whole = timeCold(Large, {"-p", Large.root()}, 3);
  printRow("50,000 classes in 5,000 files, empty cache", Whole,
           "ten times a tenth of that", 10 * Tenth, "0.91");
  Words Input = {"-p", Large.root()};
  // What a command adds to a cold run is what it adds to a cached one, where
  // there is less noise.
  double Cached = timeOf(tool(Large, Input), 3);
  printRow("The same, nothing changed", Cached, "empty cache", Whole, "");
  for (const Words &Command : {Words{"--format=html"},
                               {"check", "--fail-on=never"},
                               {"check", "--fail-on=never", "--format=sarif"}})
    printRow("Empty cache, `" + join(Command, " ") + "`",
             Whole + timeOf(tool(Large, Command + Input), 3) - Cached,
             "a JSON report", Whole, "0.91");
}

void realProject(const std::string &Folder) {
  Workspace Space;
  Space.write("Empty.m", "");
  std::string Database = Space.read(Folder + "/compile_commands.json");
  double Starts = timeClang(
      Space, {}, Words(StringRef(Database).count("\"file\""), "Empty.m"));
  std::string Name =
      "`" + StringRef(Folder).rtrim('/').rsplit('/').second.str() + "`";
  printRow(Name + ", built-in SDK, empty cache",
           timeCold(Space, {"--sdk=builtin", "-p", Folder}, 5),
           "Clang on an empty file for each entry", Starts, "2");
}

} // namespace

int main(int Argc, char **Argv) {
  outs() << "| Work | objc-layout | Against | Ratio | Goal "
            "|\n|---|---|---|---|---|\n";
  heavyHeaders();
  oneSmallFile();
  for (const char *Folder : ArrayRef(Argv + 1, Argc - 1))
    realProject(std::filesystem::absolute(Folder).string());
  scaling();
}

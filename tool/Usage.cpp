#include "Usage.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace objclayout {

ArrayRef<CommandSpec> allCommands() {
  using enum Command;
  static const CommandSpec Commands[] = {
      {Report, "report", "INPUT...", "One row per class (the default command)"},
      {Explain, "explain", "CLASS INPUT...",
       "One class or struct: byte map, sizes, +alloc path"},
      {Check, "check", "INPUT...",
       "Lint: padding, budgets, growth since a baseline"},
      {Fix, "fix", "INPUT...", "Rearrange ivars so that classes allocate less"},
      {Diff, "diff", "OLD.json NEW.json",
       "What changed between two JSON reports"},
      {Verify, "verify", "--binary FILE INPUT...",
       "Compare the sources with what was built"},
      {Snapshot, "snapshot", "[INPUT...]",
       "Print a file that measures UIKit's classes in your app"},
  };
  return Commands;
}

static constexpr unsigned only(Command Run) {
  return 1U << static_cast<unsigned>(Run);
}

ArrayRef<OptionSpec> allOptions() {
  using enum Command;
  using enum OptionSpec::Trait;
  constexpr unsigned All = ~0U, Analysing = ~only(Diff),
                     Listing = only(Report) | only(Check);
  // clang-format off
  static const OptionSpec Options[] = {
      {"database", "p", "PATH", Analysing, IsPath | Repeats | Configurable, "A compile database, its folder, or a folder of fragments"},
      {"path-map", "", "OLD=NEW", Analysing, Repeats | Configurable, "Move a database that was made in another checkout"},
      {"arch", "", "ARCH", Analysing, Repeats | Configurable, "arm64, arm64e, x86_64 or arm64_32; may be repeated"},
      {"target", "", "TRIPLE", Analysing, Repeats | Configurable, "For example arm64-apple-macos14; may be repeated"},
      {"sdk", "", "PATH", Analysing, Configurable, "An SDK, or 'builtin' (default: the build's, Xcode's, built-in)"},
      {"os-version", "", "V", Analysing, Configurable, "The OS the app runs on (default: the newest known)"},
      {"runtime", "", "NAME", Analysing, Configurable, "objc4-781 to objc4-951.1"},
      {"allocator", "", "NAME", Analysing, Configurable, "xzone, nano-on-xzone, magazine or glibc"},
      {"extra-bytes", "", "N", Analysing, Configurable, "The argument of instanceSize(extraBytes)"},
      {"superclass-sizes", "", "FILE", Analysing, IsPath | Repeats | Configurable, "Measured sizes of classes outside the sources"},
      {"link", "", "BINARY", Analysing, IsPath | Repeats | Configurable, "Take superclasses from a Mach-O file"},
      {"class", "", "GLOB", Analysing, Repeats | Configurable, "Only classes with such a name"},
      {"exclude", "", "GLOB", Analysing, Repeats, "Leave out classes in such paths"},
      {"format", "", "FORMAT", All & ~only(Fix) & ~only(Snapshot), Configurable, "text, json, csv, markdown, html; check: sarif, github, xcode"},
      {"output", "o", "FILE", All, 0, "Write the result to a file"},
      {"sort", "", "KEY", Listing, Configurable, "The order: name, size, waste, file, ..."},
      {"heap", "", "FILE", Listing, IsPath | Configurable, "Weigh by live instances, from the output of heap(1)"},
      {"color", "", "WHEN", All, Configurable, "auto, always or never"},
      {"config", "", "FILE", All, IsPath, "Default: the nearest .objc-layout.yml"},
      {"baseline", "", "FILE", only(Check), IsPath | Configurable, "Fail on growth since this baseline"},
      {"update-baseline", "", "", only(Check), 0, "Accept today's sizes and findings"},
      {"fail-on", "", "LEVEL", only(Check), Configurable, "note, warning (default), error or never"},
      {"write", "", "", only(Fix), 0, "Apply the edits instead of printing a diff"},
      {"binary", "", "FILE", only(Verify), IsPath | Repeats | Configurable, "The Mach-O file to compare with"},
      {"jobs", "j", "N", Analysing, Configurable, "Files to parse at once (default: all cores)"},
      {"timeout", "", "SECONDS", Analysing, Configurable, "Give up on a file after this long (default: 60)"},
      {"cache-dir", "", "DIR", Analysing, IsPath | Configurable, "Default: $OBJC_LAYOUT_CACHE_DIR, or the user's cache folder"},
      {"no-cache", "", "", Analysing, Configurable, "Neither read nor write the cache"},
      {"no-share", "", "", Analysing, Configurable, "Parse each file's imports anew"},
      {"stats", "", "", Analysing, Configurable, "Say how many files were parsed, and how many cached"},
      {"shard", "", "I/N", Analysing, 0, "Parse only part I of N; needs --emit-facts"},
      {"emit-facts", "", "FILE", Analysing, IsPath, "Save what was parsed, as INPUT for any command"},
      {"help", "h", "", All, 0, "Show this help"},
      {"version", "", "", All, 0, "Show the version"},
  };
  // clang-format on
  return Options;
}

constexpr StringLiteral Epilogue = R"(
INPUT is -p PATH, source files, folders of sources, facts files or Mach-O
binaries. With none, the nearest compile database is used, else this folder.

Examples:
  objc-layout Sources/                   a folder, with no build system
  objc-layout -p build --sort size       a compile database, largest first
  objc-layout Card.m -- -DDEBUG=1        one file, with compiler flags
  objc-layout explain Card Sources/      why Card has the size it has
  objc-layout check --update-baseline    adopt the lint in an old code base
  objc-layout fix --write -p build       shrink what can be shrunk

Exit status: 0 done; 1 findings or mismatches; 2 bad usage or unreadable input.
)";

void printHelp(raw_ostream &Out, const CommandSpec *Only) {
  if (Only) {
    Out << Only->Help << ".\n\nUsage: objc-layout " << Only->Name
        << " [OPTIONS] " << Only->Operands << "\n";
  } else {
    Out << "What +alloc costs, for every Objective-C class.\n\n"
           "Usage: objc-layout [COMMAND] [OPTIONS] INPUT... [-- COMPILER "
           "FLAGS]\n\nCommands:\n";
    for (const CommandSpec &Spec : allCommands())
      Out << "  " << left_justify((Spec.Name + " " + Spec.Operands).str(), 31)
          << Spec.Help << "\n";
  }
  Out << "\nOptions:\n";
  for (const OptionSpec &Spec : allOptions()) {
    if (Only && !Spec.appliesTo(Only->Run))
      continue;
    std::string Short =
        Spec.Letter.empty() ? "" : ("-" + Spec.Letter + ", ").str();
    Out << "  "
        << left_justify((Short + "--" + Spec.Name + " " + Spec.Value).str(), 25)
        << Spec.Help << "\n";
  }
  Out << Epilogue;
}

} // namespace objclayout

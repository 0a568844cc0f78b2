#include "Usage.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace objclayout {

ArrayRef<CommandSpec> allCommands() {
  using enum Command;
  using enum Format;
  // clang-format off
  static const CommandSpec Commands[] = {
      {Report, "report", "INPUT...", "One row per class (the default command)",
       {Text, Json, Csv, Markdown, Html}},
      {Explain, "explain", "CLASS INPUT...", "One class or struct: byte map, sizes, +alloc path",
       {Text, Json}},
      {Advise, "advise", "INPUT...", "Which classes to shrink, by how much, and how",
       {Text, Json, Markdown, Html}},
      {Check, "check", "INPUT...", "Lint: padding, budgets, growth since a baseline",
       {Text, Json, Csv, Markdown, Html, Sarif, GitHub, Xcode}},
      {Fix, "fix", "INPUT...", "Rearrange ivars so that classes allocate less",
       {Text}},
      {Diff, "diff", "OLD.json NEW.json", "What changed between two JSON reports",
       {Text, Json, Markdown}},
      {Verify, "verify", "--binary FILE INPUT...", "Compare the sources with what was built",
       {Text, Json}},
      {Snapshot, "snapshot", "[INPUT...]", "Print a file that measures UIKit's classes in your app",
       {Text}},
      {Database, "database", "[INPUT...]", "Print the derived commands as a compile_commands.json",
       {Json}},
  };
  // clang-format on
  return Commands;
}

namespace {

using namespace opt;

constexpr unsigned bitOf(Command Run) {
  return DefaultVis << (1 + to_underlying(Run));
}

enum : unsigned {
  ForReport = bitOf(Command::Report),
  ForExplain = bitOf(Command::Explain),
  ForAdvise = bitOf(Command::Advise),
  ForCheck = bitOf(Command::Check),
  ForFix = bitOf(Command::Fix),
  ForDiff = bitOf(Command::Diff),
  ForVerify = bitOf(Command::Verify),
  ForSnapshot = bitOf(Command::Snapshot),
  ForDatabase = bitOf(Command::Database),
};

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info InfoTable[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#include <map>
#undef OPTION
};

struct OptionTable : GenericOptTable {
  OptionTable()
      : GenericOptTable(OptionStrTable, OptionPrefixesTable, InfoTable) {}
};

} // namespace

bool CommandSpec::takes(const Option &Option) const {
  return Option.hasVisibilityFlag(bitOf(Run));
}

const OptTable &optionTable() {
  static const OptionTable Table;
  return Table;
}

static auto everySpelling() {
  return map_range(seq_inclusive(1U, optionTable().getNumOptions()),
                   [](unsigned Name) { return optionTable().getOption(Name); });
}

std::vector<Option> allOptions() {
  std::vector<Option> Options;
  copy_if(everySpelling(), std::back_inserter(Options), [](const Option &Each) {
    return Each.getGroup().isValid() && !Each.getAlias().isValid();
  });
  return Options;
}

/// "-o, --output FILE"
static std::string synopsisOf(const Option &Shown) {
  std::string Letter;
  for (const Option &Other : everySpelling())
    if (Other.getName().size() == 1 && Other.matches(Shown.getID()))
      Letter = (Other.getPrefixedName() + ", ").str();
  return (Letter + Shown.getPrefixedName() + " " + Shown.getMetaVar()).str();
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
  std::map<unsigned, std::vector<Option>> ByHeading;
  for (const Option &Each : allOptions())
    if (!Only || Only->takes(Each))
      ByHeading[Each.getGroup().getID()].push_back(Each);
  for (const auto &[Heading, Options] : ByHeading) {
    Out << "\n" << optionTable().getOptionHelpText(Heading) << ":\n";
    for (const Option &Each : Options)
      Out << "  " << left_justify(synopsisOf(Each), 25) << Each.getHelpText()
          << "\n";
  }
  Out << Epilogue;
}

} // namespace objclayout

// Hides a header, or drops a -D, from programs whose layouts turn on them in
// every way we know. A class that is still exact must keep its layout, and one
// whose layout changed must name what was taken away or be unknown.
// OBJC_LAYOUT_MUTATIONS sets how many mutations are tried, and OBJC_LAYOUT_SEED
// the first seed.

#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <iostream>
#include <map>

using namespace llvm;
using namespace objclayout::test;

namespace {

// In all these texts '$' stands for the program's prefix, so that many programs
// can share a run.

/// It compiles with or without any of the Changes.
const char *const Declarations = R"(#import <Foundation/Foundation.h>
typedef float $Real;
#define $SLOTS 2
#define $ITEM(name)
@protocol $Named;
@interface $Base : NSObject { char _tag; }
@end
@interface $Heavy : NSObject { long _load[3]; }
@end
@interface $Card : $Base
@property(readonly) int rank;
@end
)";

const char *const Definitions = R"(
#ifndef $WIDTH
#define $WIDTH 3
#endif
struct $First { char tag; };
struct $Wire { char tag; long value; } $TIGHT;
#ifdef __cplusplus
namespace $app { struct Frame { Size size; }; }
#endif
@interface $Deck : $Base
@property id name, title;
$ITEM(more)
@end
@implementation $Card {
  $Real _reals[$SLOTS];
#if $EXTRA
  id _extra;
#endif
}
#ifdef $COMPUTED
- (int)rank { return 0; }
#endif
@end
@implementation $Deck {
  struct $Wire _wire;
  char _line[$WIDTH];
#ifdef __cplusplus
  $app::Frame _frame;
#endif
}
@end
@interface $Plain : NSObject { int _count; }
@end
@implementation $Plain
@end
)";

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts are wrapped.
const std::array Changes = {
    // Extending
    "@interface $Card () { id _cache; }\n@end",
    "@interface $Base ()\n@property id name;\n@end",
    "@protocol $Named\n@property id title;\n@end\n@interface $Base () "
    "<$Named>\n@end",
    "#define $EXTEND(C) @interface C () { long _count; } @end\n$EXTEND($Card)",
    // Packing
    "#pragma pack(2)",
    "_Pragma(\"pack(1)\")",
    "#define $TIGHT __attribute__((packed))",
    // Renaming
    "#define $Real double",
    "#define $Base $Heavy",
    "#ifdef __cplusplus\nnamespace $app { struct Size { double a, b, c; }; "
    "}\n#endif",
    // Redefining
    "#undef $SLOTS\n#define $SLOTS 9",
    "#undef $ITEM\n#define $ITEM(name) @property long name;",
    "#define $WIDTH 40",
    "#define $EXTRA 1",
    "#define $COMPUTED",
};

const std::array DirectFlags = {"$WIDTH=24", "$EXTRA=1", "$COMPUTED",
                                "$TIGHT=__attribute__((packed))"};
const std::array HeaderNames = {
    "$Card+Private", "$Deck+More", "_$Card", "$CardImpl",
    "$Config",       "$Colors",    "$x"};

struct Program {
  std::string Prefix;
  std::vector<std::string> Sources, Headers;
  /// What follows each -D, and each -U.
  std::vector<std::string> Flags, Undefined;
};

class ProgramWriter {
public:
  ProgramWriter(const Workspace &Space, Dice &Roll, unsigned Number)
      : Space(Space), Roll(Roll), Made{"P" + utostr(Number) + "_"} {}

  Program write() {
    std::string Text = "#import \"$Types.h\"\n";
    addHeader("$Types.h", Declarations);
    std::array Order = Changes;
    Roll.shuffle(Order);
    for (const char *Change : ArrayRef(Order).take_front(1 + Roll.below(2)))
      Text += carry(Change);
    for (const StringRef Flag : DirectFlags)
      if (Roll.chance(Made.Flags.empty() ? 40 : 10))
        Made.Flags.push_back(named(Flag));
      else
        Made.Undefined.push_back(named(Flag.split('=').first));
    addSource(Roll.chance(25) ? "$Card.mm" : "$Card.m", Text + Definitions);
    addSource(
        "$Base.m",
        "#import \"$Types.h\"\n@implementation $Base { int _hidden; }\n@end\n"
        "@implementation $Heavy\n@end\n");
    return Made;
  }

private:
  std::string named(StringRef Text) const {
    return join(split(Text, '$'), Made.Prefix);
  }
  void addHeader(const std::string &Name, StringRef Text) {
    Space.write(Made.Headers.emplace_back(named("$/" + Name)), named(Text));
  }
  void addSource(const std::string &Name, StringRef Text) {
    Space.write(Made.Sources.emplace_back(named("$/" + Name)), named(Text));
  }

  /// \p Change behind any number of headers and #ifs.
  std::string carry(const std::string &Change) {
    const std::string Text =
        Roll.chance(50) ? inHeader(Change) : underIf(Change);
    return Roll.chance(35) ? carry(Text) : Text;
  }

  std::string inHeader(const std::string &Change) {
    const std::string Name =
        Roll.pick(HeaderNames) + utostr(Made.Headers.size()) + ".h";
    addHeader(Name, Change + "\n");
    const std::string Spelling =
        Roll.chance(50) ? "<$/" + Name + ">" : "\"" + Name + "\"";
    return "#import " + Spelling + "\n";
  }

  std::string underIf(const std::string &Change) {
    const std::string Flag = "$F" + utostr(Made.Flags.size());
    Made.Flags.push_back(named(Flag + "=2"));
    const std::array Openings = {"#ifdef {0}",
                                 "#ifndef {0}",
                                 "#if {0} > 1",
                                 "#if !{0}",
                                 "#if 0\n#elif {0}",
                                 "#if defined({0}) && defined(__OBJC__)\n#else",
                                 "#if {0}\n#define {0}_ON 1\n#else\n#define "
                                 "{0}_ON 0\n#endif\n#if {0}_ON"};
    return formatv(Roll.pick(Openings), Flag).str() + "\n" + Change +
           "\n#endif\n";
  }

  const Workspace &Space;
  Dice &Roll;
  Program Made;
};

// NOLINTEND(bugprone-suspicious-missing-comma)

struct Outcome {
  std::string Certainty, Cause, Layout, Subjects;
};

std::map<std::string, Outcome> outcomesOf(const Result &Run) {
  std::map<std::string, Outcome> ByName;
  const json::Object Report = Run.json();
  for (const json::Value &Entry : *Report.getArray("classes")) {
    const json::Object &Class = *Entry.getAsObject();
    Outcome &Next = ByName[Class.getString("name")->str()];
    Next.Certainty = *Class.getString("certainty");
    Next.Cause = Class.getString("cause").value_or("");
    Next.Layout = formatv("{0}", *Class.get("unalignedInstanceSize"));
    for (const json::Value &Ivar : *Class.getArray("ivars"))
      Next.Layout += formatv(" {0}", *Ivar.getAsObject()->get("offset"));
    for (const json::Value &Guess : *Class.getArray("assumptions"))
      Next.Subjects += *Guess.getAsObject()->getString("subject");
  }
  return ByName;
}

/// Analyses the programs with their flags, as a folder or through a database.
Result analyse(const Workspace &Space, ArrayRef<Program> Programs,
               bool AsFolder) {
  std::vector<std::string> Flags = {"-target", "arm64-apple-ios15.0",
                                    "-fobjc-arc", "-I."},
                           Sources;
  for (const Program &Each : Programs) {
    append_range(Sources, Each.Sources);
    for (const std::string &Flag : Each.Flags)
      Flags.push_back("-D" + Flag);
    for (const std::string &Macro : Each.Undefined)
      Flags.push_back("-U" + Macro);
  }
  if (!AsFolder) {
    writeDatabase(Space, Sources, Flags);
    return Space.report({"--no-cache", "-p", "."});
  }
  std::filesystem::remove(Space.path("compile_commands.json"));
  Flags.insert(Flags.begin(), {"--no-cache", ".", "--"});
  return Space.report(Flags);
}

/// Takes one header or flag away, and returns its name.
std::string mutate(const Workspace &Space, Dice &Roll, Program &Victim,
                   bool MayDropFlag) {
  if (MayDropFlag && !Victim.Flags.empty() && Roll.chance(70)) {
    Roll.shuffle(Victim.Flags);
    const std::string Flag = Victim.Flags.back();
    Victim.Flags.pop_back();
    return StringRef(Flag).split('=').first.str();
  }
  // The first header declares the classes, so hiding it says little.
  const bool HidesFirst = Victim.Headers.size() == 1 || Roll.chance(5);
  const std::string Header =
      Roll.pick(ArrayRef(Victim.Headers).drop_front(!HidesFirst));
  std::filesystem::remove(Space.path(Header));
  return StringRef(Header).split('/').second.str();
}

TEST(Mutations, NeverLeaveAWrongExactSize) {
  constexpr unsigned ProgramsPerRun = 25;
  const unsigned Total = numberInEnvironment("OBJC_LAYOUT_MUTATIONS", 100);
  unsigned StillExact = 0, ChangedEstimates = 0;
  const unsigned First = numberInEnvironment("OBJC_LAYOUT_SEED", 0);
  for (unsigned Seed = First; (Seed - First) * ProgramsPerRun < Total; ++Seed) {
    Dice Roll(Seed);
    const Workspace Space;
    std::vector<Program> Programs;
    Programs.reserve(ProgramsPerRun);
    for (unsigned Number = 0; Number < ProgramsPerRun; ++Number)
      Programs.push_back(ProgramWriter(Space, Roll, Number).write());
    const auto Truth = outcomesOf(analyse(Space, Programs, /*AsFolder=*/false));

    const bool AsFolder = Seed % 4 != 0;
    std::map<std::string, std::string> Taken;
    for (Program &Each : Programs)
      Taken[Each.Prefix] = mutate(Space, Roll, Each, AsFolder);
    auto Now = outcomesOf(analyse(Space, Programs, AsFolder));

    ASSERT_EQ(Truth.size(), 5 * ProgramsPerRun) << "seed " << Seed;
    for (const auto &[Name, True] : Truth) {
      const std::string &Gone = Taken[Name.substr(0, Name.find('_') + 1)];
      SCOPED_TRACE(
          formatv("seed {0}, {1} without {2}", Seed, Name, Gone).str());
      const Outcome &Got = Now[Name];
      ASSERT_EQ(True.Certainty, "exact") << True.Cause;
      ASSERT_NE(Got.Certainty, "");
      StillExact += Got.Certainty == "exact";
      if (Got.Certainty == "unknown" || Got.Layout == True.Layout)
        continue;
      ++ChangedEstimates;
      EXPECT_NE(Got.Certainty, "exact");
      EXPECT_NE(Got.Subjects.find(Gone), std::string::npos) << Got.Subjects;
    }
  }
  // Calling no class exact would pass the above, and so would idle mutations.
  EXPECT_GT(StillExact, Total);
  EXPECT_GT(ChangedEstimates, Total / 2);
  std::cout << StillExact << " classes stayed exact; " << ChangedEstimates
            << " changed\n";
}

} // namespace

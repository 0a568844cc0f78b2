// Random modules of every style of map, whose headers test each other's macros.
// Clang's code generator, which builds the modules, says what each size is.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace objclayout::test;

namespace {

/// Header N defines the macro MN and the struct SN. Headers 0 to 2 are module
/// K0, and so on; the last two are in no module. The macro of the sources comes
/// after those.
class RandomModules {
public:
  RandomModules(const Workspace &Space, unsigned Seed)
      : Space(Space), Roll(Seed) {}

  Words write() {
    for (const unsigned Header : seq(Headers))
      writeHeader(Header);
    for (const unsigned Module : seq(Modular / PerModule))
      writeMap(Module);
    Words Sources;
    for (const unsigned Index : seq(6U))
      Sources.push_back(writeSource(Index));
    return Sources;
  }

private:
  static constexpr unsigned PerModule = 3, Modular = 9, Headers = 11;

  static std::string pathOf(unsigned Header) {
    return Header < Modular
               ? formatv("K{0}/H{1}.h", Header / PerModule, Header).str()
               : formatv("H{0}.h", Header).str();
  }

  std::string importOf(unsigned Header) {
    return (Roll.chance(80) ? "#import <" : "#include <") + pathOf(Header) +
           ">\n";
  }

  /// Each macro that is defined adds another bit to the size.
  std::string fieldsThatTestMacros() {
    std::string Text = "char c;\n";
    for (const unsigned Macro : seq(Headers + 1))
      if (Roll.chance(40))
        Text += formatv("#ifdef M{0}\nchar m{0}[{1}];\n#endif\n", Macro,
                        2U << Macro);
    return Text;
  }

  void writeHeader(unsigned Header) {
    std::string Text = formatv("#ifndef G{0}\n#define G{0}\n", Header);
    if (Header < Modular) {
      for (const unsigned Other : seq(Headers))
        if (Other < Header ? Roll.chance(25)
                           : Other >= Modular && Roll.chance(10))
          Text += importOf(Other);
      Text +=
          formatv("struct S{0} {{\n{1}};\n", Header, fieldsThatTestMacros());
    }
    // Two copies of a struct that differ would not compile, so a header in no
    // module has only its macro turn on another.
    const bool IsConditional = Header >= Modular && Roll.chance(30);
    Text += formatv("#if {0}\n#define M{1} 1\n#endif\n#endif\n",
                    IsConditional ? "M" + utostr(Roll.below(Headers + 1)) : "1",
                    Header);
    Space.write("in/" + pathOf(Header), Text);
  }

  void writeMap(unsigned Module) {
    auto Members = to_vector(seq(Module * PerModule, (Module + 1) * PerModule));
    Roll.shuffle(Members);
    const char *Exports = Roll.chance(75) ? "export *" : "";
    std::string Umbrella, Listed, Parts;
    for (const unsigned Header : Members) {
      Umbrella += importOf(Header);
      Listed += formatv("header \"H{0}.h\"\n", Header);
      Parts += formatv("{0} module H{1} {{ header \"H{1}.h\" {2} }\n",
                       Roll.chance(30) ? "explicit" : "", Header, Exports);
    }
    const std::string Folder = formatv("in/K{0}/", Module),
                      Inferred = formatv("module * {{ {0} }", Exports);
    const Words Styles = {"umbrella header \"All.h\"",
                          "umbrella header \"All.h\" " + Inferred,
                          "umbrella \".\"",
                          "umbrella \".\" " + Inferred,
                          Listed,
                          Parts};
    const std::string Style = Roll.pick(Styles);
    if (StringRef(Style).contains("All.h"))
      Space.write(Folder + "All.h", Umbrella);
    Space.write(
        Folder + "module.modulemap",
        formatv("module K{0} {{\n{1}\n{2}\n}\n", Module, Style, Exports).str());
  }

  std::string writeSource(unsigned Index) {
    std::string Text, Ivars;
    if (Roll.chance(30))
      Text += formatv("#define M{0} 1\n", Headers);
    if (Roll.chance(20))
      Text += formatv("@import K{0};\n", Roll.below(Modular / PerModule));
    for (const unsigned Ivar : seq(1 + Roll.below(3))) {
      const unsigned Header = Roll.below(Headers);
      Text += importOf(Header);
      if (Header < Modular)
        Ivars += formatv("struct S{0} s{1};\n", Header, Ivar);
    }
    Text += formatv("{0}@interface C{1} : NSObject {{\n{2}{3}}\n@end\n"
                    "@implementation C{1} @end\n",
                    RootClass, Index, Ivars, fieldsThatTestMacros());
    const std::string Name = formatv("C{0}.m", Index);
    Space.write(Name, Text);
    return Name;
  }

  const Workspace &Space;
  Dice Roll;
};

TEST(RandomModules, HaveTheSizesOfAModularBuild) {
  const unsigned Seeds = numberInEnvironment("OBJCLAYOUT_SHARING_SEEDS", 12),
                 First = numberInEnvironment("OBJC_LAYOUT_SEED", 0);
  unsigned Classes = 0, Exact = 0;
  for (unsigned Seed = First; Seed < First + Seeds; ++Seed) {
    SCOPED_TRACE("seed " + utostr(Seed));
    const Workspace Space;
    const Words Sources = RandomModules(Space, Seed).write();
    Words Flags = {"-fmodules", "-fmodules-cache-path=modules", "-Iin", "-w"};
    const Result Built = Space.report(compile(Space, Ios, Sources, Flags));
    append_values(Flags, "-target", Ios.Triple);
    writeDatabase(Space, Sources, Flags);
    const Result Shared = Space.report({"--no-cache", "-j1", "-p", "."});
    for (const char *Option : {"--no-share", "--in-process"})
      EXPECT_EQ(Space.report({"--no-cache", Option, "-p", "."}).Out, Shared.Out)
          << Option;
    for (const StringRef Source : Sources) {
      const StringRef Name = Source.drop_back(2);
      const std::string Size = Shared.size(Name);
      ++Classes;
      if (Size.starts_with("~"))
        continue;
      ++Exact;
      EXPECT_EQ(Size, Built.size(Name)) << Name.str();
    }
    if (HasFailure()) {
      Space.exec({"cp", "-R", ".",
                  formatv("{0}/modules-seed-{1}", testing::TempDir(), Seed)});
      return;
    }
  }
  EXPECT_GT(Exact, Classes * 3 / 4) << "the test would prove little";
}

} // namespace

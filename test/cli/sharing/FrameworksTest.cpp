// Parsing only a part of the built-in frameworks must never change a result.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;
using testing::Not;

namespace {

constexpr const char *Unforeseen = "not foreseen";

/// Reports on A.m, and holds that to the whole SDK.
Result analyse(const Workspace &Space, const std::string &Text,
               const Words &Flags = {}) {
  Space.write("A.m", Text);
  const Words Arguments =
      Words{"--no-cache", "--stats", "A.m", "--", "-fobjc-arc"} + Flags;
  const Result Trimmed = Space.report(Arguments);
  EXPECT_EQ(Trimmed.Out, Space.report(Words{"--no-share"} + Arguments).Out)
      << Text;
  return Trimmed;
}

std::string classWith(const std::string &Ivars) {
  return "\n@interface A : NSObject { " + Ivars +
         " } @end\n@implementation A @end\n";
}

std::string foreseenSize(const std::string &Text, const Words &Flags = {},
                         const Workspace &Space = {}) {
  const Result Run = analyse(Space, Text, Flags);
  EXPECT_THAT(Run.Err, Not(HasSubstr(Unforeseen))) << Text;
  return Run.size("A");
}

TEST(Frameworks, PropertyOfAnAncestorThatIsNotNamed) {
  const Result Run = analyse({}, "#import <UIKit/UIKit.h>\n"
                                 "@interface A : UIButton\n"
                                 "@property NSInteger tag, count;\n@end\n"
                                 "@implementation A @end\n");
  EXPECT_THAT(Run.Out, HasSubstr("_count"));
  EXPECT_THAT(Run.Out, Not(HasSubstr("_tag")));
}

TEST(Frameworks, ConstantOfAnEnumerationThatIsNotNamed) {
  EXPECT_EQ(foreseenSize("#import <Foundation/Foundation.h>" +
                         classWith("char a[NSOrderedDescending + 2];")),
            "11");
}

TEST(Frameworks, ClassOfALiteral) {
  EXPECT_EQ(foreseenSize("#import <Foundation/Foundation.h>" +
                         classWith("__typeof(@\"\") a;")),
            "16");
}

TEST(Frameworks, NameInAnImportedModule) {
  const Workspace Space;
  Space.write("Kit/module.modulemap",
              R"(module Kit { header "Box.h" header "Pad.h" export * })");
  Space.write("Kit/Box.h", "@import UIKit;\ntypedef CGRect Box;\n");
  Space.write("Kit/Pad.h", "@import UIKit;\ntypedef UIOffset Pad;\n");
  for (const std::string Import : {"@import Kit;", "#import <Box.h>"})
    EXPECT_EQ(foreseenSize(Import + classWith("Box a;"), {"-fmodules", "-IKit"},
                           Space),
              "40");
}

TEST(Frameworks, PastedNameIsNotForeseenButFound) {
  const Result Run =
      analyse({}, "#import <UIKit/UIKit.h>\n#define KIT(name) UI##name" +
                      classWith("KIT(FloatRange) a;"));
  EXPECT_EQ(Run.size("A"), "24");
  EXPECT_THAT(Run.Err, HasSubstr(Unforeseen));
}

TEST(Frameworks, NameInABodyThatIsEvaluated) {
  EXPECT_EQ(analyse({},
                    "#import <UIKit/UIKit.h>\n#define KIT(name) UI##name\n"
                    "constexpr int size() { return sizeof(KIT(FloatRange)); }" +
                        classWith("char a[size()];"),
                    {"-x", "objective-c++"})
                .size("A"),
            "24");
}

TEST(Frameworks, FrameworkThatIsNotForeseenFindsWhatItNeeds) {
  EXPECT_EQ(analyse({}, "#import <Foundation/Foundation.h>\n"
                        "#define KIT <UIKit/UIKit.h>\n#import KIT" +
                            classWith("UIEdgeInsets a;"))
                .size("A"),
            "40");
}

TEST(Frameworks, PackedStructOfTheSdkCastsNoDoubtOnOthers) {
  EXPECT_EQ(foreseenSize("#import <objc/NSObject.h>\n"
                         "#if __has_include(<CoreMedia/CMTime.h>)\n"
                         "#import <CoreMedia/CMTime.h>\n#endif\n"
                         "CMTime now(void);\nstruct S { char c; int i; };" +
                         classWith("struct S a;")),
            "16");
}

/// The words of a table that start as the names of its framework do.
Words namesIn(const std::string &Framework, const std::string &Prefix) {
  const auto Table = llvm::MemoryBuffer::getFile(
      projectPath("lib/sdk/contents/frameworks/" + Framework + ".table"));
  const llvm::Regex Name("^" + Prefix + "[A-Za-z]+$");
  llvm::SmallVector<llvm::StringRef> All;
  llvm::SplitString((*Table)->getBuffer(), All, " \n:;,<>");
  Words Names;
  for (const llvm::StringRef Word : All)
    if (Name.match(Word))
      Names.push_back(Word.str());
  return Names;
}

// Each name is tried in each role, so that the errors are compared too.
TEST(Frameworks, RandomNamesMeanWhatTheyDoInTheWholeSdk) {
  const std::array<std::array<std::string, 3>, 4> Frameworks = {
      {{"UIKit", "UI", "arm64-apple-ios15"},
       {"AppKit", "NS", "arm64-apple-macos13"},
       {"AVFoundation", "AV", "arm64-apple-tvos15"},
       {"Foundation", "NS", "arm64_32-apple-watchos9"}}};
  const unsigned Seeds = numberInEnvironment("OBJCLAYOUT_SHARING_SEEDS", 8),
                 First = numberInEnvironment("OBJC_LAYOUT_SEED", 0);
  for (unsigned Seed = First; Seed < First + Seeds; ++Seed) {
    Dice Random(Seed);
    const auto &[Framework, Prefix, Target] = Frameworks[Seed % 4];
    const Words Names = namesIn(Framework, Prefix);
    std::string Text = llvm::formatv("#import <{0}/{0}.h>\n", Framework);
    for (unsigned Count = 0; Count < 6; ++Count)
      Text += llvm::formatv(
          "@interface Sub{0} : {1}\n@property id delegate, name, title;\n@end\n"
          "@interface Holder{0} : NSObject {{ {1} a; } @end\n"
          "@interface Adopter{0} : NSObject <{1}> {{ char a[{2} + 1]; } @end\n"
          "@implementation Sub{0} @end\n@implementation Holder{0} @end\n"
          "@implementation Adopter{0} @end\n",
          Count, Random.pick(Names),
          Random.chance(50) ? "1" : Random.pick(Names));
    EXPECT_EQ(foreseenSize(Text + classWith("int a;"),
                           {"-target", Target, "-x",
                            Seed % 8 < 4 ? "objective-c" : "objective-c++"}),
              Seed % 4 == 3 ? "8" : "12")
        << "seed " << Seed;
  }
}

} // namespace

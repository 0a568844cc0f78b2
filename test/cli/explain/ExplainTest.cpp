#include "test/support/Workspace.h"
#include "gmock/gmock.h"

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

namespace objclayout::test {
namespace {

class Explain : public testing::Test {
protected:
  std::string explain(std::vector<std::string> Arguments) const {
    Arguments.insert(Arguments.begin(), {"explain", "--sdk", "builtin"});
    const Result Run = Folder.run(Arguments);
    EXPECT_EQ(Run.Status, 0) << Run;
    return Run.Out;
  }

  std::string inReport(const std::string &Case,
                       const std::string &Class) const {
    Folder.copyCase("reports/" + Case);
    return explain({Class, "."});
  }

  void source(const std::string &Name, const std::string &Text) const {
    Folder.write(Name, "#import <UIKit/UIKit.h>\n" + Text + "\n");
  }

  Workspace Folder;
};

TEST_F(Explain, NamesTheApiBehindEachSize) {
  EXPECT_THAT(
      inReport("01-three-sizes", "Colour"),
      AllOf(ContainsRegex("unalignedInstanceSize +20 "),
            ContainsRegex("alignedInstanceSize +24 +class_getInstanceSize"),
            ContainsRegex("callocSize +32 +malloc_size"),
            HasSubstr("Room left: 12 bytes. With more than that it would be "
                      "allocated 48")));
  EXPECT_THAT(explain({"Marker", "."}), HasSubstr("no waste"));
}

TEST_F(Explain, CountsHolesAndSaysWhatPackingFrees) {
  EXPECT_THAT(inReport("02-bools-between-pointers", "Card"),
              AllOf(HasSubstr("3 holes, 21 bytes"),
                    HasSubstr("_title needs 8-byte alignment"),
                    HasSubstr("to 35 bytes"), HasSubstr("from 64 to 48"),
                    ContainsRegex("narrow the enum .CardStyle.*is in 1 file")));
}

TEST_F(Explain, SaysWhenPackingFreesNothing) {
  EXPECT_THAT(inReport("03-saving-that-frees-nothing", "Span"),
              AllOf(HasSubstr("class_getInstanceSize 48 to 40"),
                    HasSubstr("frees nothing")));
}

TEST_F(Explain, ShowsTheFileOfEachIvarBlock) {
  EXPECT_THAT(
      inReport("05-ivars-in-private-header", "Player"),
      AllOf(ContainsRegex("_playing .*@interface, Player.h:4"),
            ContainsRegex("_looping .*class extension, Player.Looping.h:5"),
            ContainsRegex("_muted .*@implementation, input.m:5"),
            HasSubstr("from 48 to 32")));
}

TEST_F(Explain, AdvisesNothingForSynthesizedIvars) {
  EXPECT_THAT(inReport("12-synthesized-order", "Profile"),
              AllOf(HasSubstr("Clang sorts their ivars by size"),
                    Not(HasSubstr("  move ")), Not(HasSubstr("  declare "))));
}

TEST_F(Explain, TellsAVectorsHoleFromMisalignment) {
  EXPECT_THAT(
      inReport("09-over-aligned", "Mixer"),
      AllOf(ContainsRegex(" 8 +8 .*hole.*16-byte alignment, as a vector"),
            Not(HasSubstr("warning"))));
  EXPECT_THAT(explain({"Ring", "."}),
              HasSubstr("warning: _line needs 64-byte alignment"));
}

TEST_F(Explain, ShowsTheSlideOrTheLowerBound) {
  EXPECT_THAT(
      inReport("13-hidden-superclass-ivars", "DiskStore"),
      AllOf(HasSubstr("17 as compiled + 24 of slide"),
            HasSubstr("slide = 25 - 8, rounded up to a multiple of 8")));
  EXPECT_THAT(explain({"DiskStore", "input.m"}),
              AllOf(HasSubstr("lower-bound"), HasSubstr("≥17"),
                    ContainsRegex("\\? .*ivars of Store")));
}

TEST_F(Explain, LabelsAGapThatOnlyTheSlideMakes) {
  Folder.write("Base.h", "@interface Base : NSObject\n@end\n");
  source("Base.m",
         "#import \"Base.h\"\n@implementation Base { int _a; }\n@end");
  source("Sub.m",
         "#import \"Base.h\"\n@interface Sub : Base { int _a; double _b; }\n"
         "@end\n@implementation Sub\n@end");
  EXPECT_THAT(explain({"Sub", "."}),
              AllOf(ContainsRegex("12 +4 .*slide gap.*alignment of _b"),
                    ContainsRegex("int Base__a; +/. 8"),
                    ContainsRegex("int _a; +/. 16")));
}

TEST_F(Explain, OpensNestedStructsAndExplainsThemByName) {
  source("A.m",
         "struct Inner { char tag; double value; };\n"
         "typedef struct { char on; struct Inner inner; short n; } Outer;\n"
         "@interface A : NSObject { Outer _outer; }\n@end\n"
         "@implementation A\n@end");
  EXPECT_THAT(explain({"A", "A.m"}),
              ContainsRegex("17 +7 .*hole.*value needs 8-byte alignment"));
  EXPECT_THAT(explain({"Outer", "A.m"}),
              AllOf(HasSubstr("Outer is a struct of 32 bytes"),
                    HasSubstr("it would be 24 bytes")));
}

TEST_F(Explain, NamesTheCategoryThatDivertsAlloc) {
  Folder.write("A.h",
               "@interface A : NSObject\n@end\n@interface B : A\n@end\n");
  source("A.m",
         "#import \"A.h\"\n@implementation A\n@end\n@implementation B\n@end");
  EXPECT_THAT(explain({"B", "."}),
              AllOf(HasSubstr("objc_alloc_init"), HasSubstr("objc_opt_new"),
                    Not(HasSubstr("allocWithZone:"))));
  source("Pool.m", "#import \"A.h\"\n@implementation A (Pool)\n"
                   "+ (id)allocWithZone:(NSZone *)zone { return nil; }\n@end");
  EXPECT_THAT(explain({"B", "."}),
              ContainsRegex("A.Pool. allocWithZone:.*Pool.m:3"));
}

TEST_F(Explain, KnowsNSObjectWithoutAnyInput) {
  EXPECT_THAT(explain({"NSObject"}),
              AllOf(HasSubstr("exact: each instance takes 16 bytes"),
                    ContainsRegex("3-54 +52 +shiftcls_and_sig")));
  EXPECT_THAT(
      explain({"NSObject", "--arch", "arm64_32"}),
      AllOf(ContainsRegex("alignedInstanceSize +4 "), HasSubstr("indexcls")));
}

TEST_F(Explain, SaysWhatIsKnownOfTheSdk) {
  EXPECT_THAT(explain({"CGRect"}), HasSubstr("struct of 32 bytes"));
  source("A.m", "@interface A : UIView\n@end\n@implementation A\n@end");
  EXPECT_THAT(explain({"UILabel", "A.m"}),
              AllOf(HasSubstr("UILabel : UIView : UIResponder : NSObject"),
                    HasSubstr("estimate: each")));
  Folder.write("sizes.tsv", "UIView\t400\n");
  EXPECT_THAT(explain({"UIView", "A.m", "--superclass-sizes", "sizes.tsv"}),
              HasSubstr("exact: each instance takes 448 bytes"));
}

TEST_F(Explain, ShowsEachDefinitionAndArchitecture) {
  for (const char *File : {"One.m", "Two.m"})
    source(File, "@interface A : NSObject\n@end\n@implementation A\n@end");
  const llvm::json::Value Lesson = llvm::cantFail(
      llvm::json::parse(explain({"A", ".", "--arch", "arm64", "--arch",
                                 "arm64_32", "--format", "json"})));
  EXPECT_EQ(Lesson.getAsObject()->getArray("classes")->size(), 4U);
}

TEST_F(Explain, JsonHasEveryKeyOfTheReport) {
  Folder.copyCase("reports/13-hidden-superclass-ivars");
  auto FirstClass = [](const std::string &Json) {
    llvm::json::Value Root = llvm::cantFail(llvm::json::parse(Json));
    return *Root.getAsObject()->getArray("classes")->front().getAsObject();
  };
  const auto Reported = FirstClass(Folder.run({".", "--format", "json"}).Out);
  auto Explained = FirstClass(explain({"DiskStore", ".", "--format", "json"}));
  for (const auto &[Key, Value] : Reported)
    EXPECT_TRUE(Explained[Key] == Value) << Key.str();
}

TEST_F(Explain, TellsAWrittenZeroWidthBitFieldFromClangs) {
  // On arm64_32 either one aligns what follows to 4, but only Clang's goes away
  // when the block no longer ends in a bit-field.
  for (const std::string Last : {"", "char : 0;"}) {
    source("A.m", "@interface A : NSObject { char _a; int _b; char _c : 1; " +
                      Last + " }\n@end\n@implementation A { char _d; }\n@end");
    EXPECT_THAT(explain({"A", "A.m", "--arch", "arm64_32"}),
                HasSubstr(Last.empty() ? "left by the compiler before _d"
                                       : "skipped by an unnamed bit-field"));
  }
}

TEST_F(Explain, GivesNoFigureForAnUnknownClass) {
  source("A.m",
         "@interface A : NSObject { Vec3 _v; }\n@end\n@implementation A\n@end");
  EXPECT_THAT(Folder.run({"explain", "A", "A.m"}).Out,
              AllOf(HasSubstr("unknown"), HasSubstr("Vec3"),
                    Not(HasSubstr("instanceSize"))));
}

TEST_F(Explain, SuggestsTheNearestName) {
  Folder.copyCase("reports/01-three-sizes");
  const Result Run = Folder.run({"explain", "Color", "."});
  EXPECT_EQ(Run.Status, 2);
  EXPECT_EQ(Run.Out, "");
  EXPECT_THAT(Run.Err, AllOf(HasSubstr("did you mean 'Colour'?"),
                             Not(HasSubstr("Probe"))));
}

} // namespace
} // namespace objclayout::test

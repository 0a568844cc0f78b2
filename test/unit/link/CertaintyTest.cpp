#include "Units.h"
#include <random>

using namespace llvm;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

TEST_F(LinkTest, SlidesPastIvarsOfAnotherUnit) {
  add("Sub.m", {compiled("Sub", "Base", {4, 8})});
  add("Base.m", {compiled("Base", "NSObject", {4})});
  EXPECT_EQ(sizes(), "Base=12 Sub=32");
  EXPECT_EQ(get("Sub").Slide, 8U);
  EXPECT_EQ(get("Sub").OwnBytes, 12U);
  EXPECT_EQ(get("Sub").HoleBytes, 8U);
  EXPECT_THAT(get("Base").Subclasses, testing::ElementsAre(&get("Sub")));
}

TEST_F(LinkTest, HiddenSuperclassGivesLowerBoundsUntilMeasured) {
  add("A.m", {compiled("A", "UIView", {4}), compiled("B", "A", {1})});
  EXPECT_EQ(sizes(), "A>=12 B>=13");
  EXPECT_EQ(get("B").HiddenSuperclass, "UIView");
  EXPECT_THAT(get("B").Why->Cure, HasSubstr("--superclass-sizes"));
  Options.Measured = {{"UIView", 401}};
  EXPECT_EQ(sizes(), "A=408 B=409");
}

TEST_F(LinkTest, SourcesWinOverBinariesAndThoseOverMeasurements) {
  add("Sub.m", {compiled("Sub", "Base", {1})});
  Options.Measured = {{"Base", 100}};
  EXPECT_EQ(sizes(), "Sub=101");
  add("Lib", {compiled("Base", "NSObject", {8, 8})}, Role::Superclasses)
      .IsBinary = true;
  EXPECT_EQ(sizes(), "Sub=25");
  add("Base.m", {compiled("Base", "NSObject", {2})}, Role::Superclasses);
  EXPECT_EQ(sizes(), "Sub=11");
}

TEST_F(LinkTest, MeasurementsMustSuitTheArchitecture) {
  add("A.m", {compiled("A", "UIView")});
  Options.Measured = {{"UIView", 400, {"/p/sizes", 2}, "x86_64"}};
  EXPECT_THAT(linkError(), HasSubstr("measured on x86_64"));
  add("A.m", {compiled("A", "UIView")}).Triple = "x86_64-apple-macos12.0";
  EXPECT_EQ(sizes(), "A>=8 A=400");
}

TEST_F(LinkTest, ImpossibleMeasurementsAreNotUsed) {
  add("A.m", {compiled("A", "Vendor", {1}, 24)});
  Options.Measured = {{"Vendor", 16, {"/p/sizes", 2}}};
  EXPECT_EQ(sizes(), "A>=25");
  ASSERT_EQ(Linked.Problems.size(), 1U);
  EXPECT_THAT(Linked.Problems[0].Message, HasSubstr("its header shows 24"));
  Options.Measured.push_back({"Vendor", 32, {"/p/sizes", 5}});
  EXPECT_THAT(linkError(), HasSubstr("is 32 bytes here, but 16"));
}

TEST_F(LinkTest, UnknownSuperclassPassesOnItsReason) {
  add("A.m", {compiled("A", "NSObject")}).Classes[0].Doubt = {
      "unknown type 'Vec3'", {"/p/A.h", 4}};
  add("B.m", {compiled("B", "A"), compiled("C", "B")});
  EXPECT_EQ(sizes(), "A=? B=? C=?");
  EXPECT_EQ(get("B").Why->Reason,
            "superclass A is unknown: unknown type 'Vec3'");
  EXPECT_EQ(get("C").Why->Reason, "superclass B descends from A, which is "
                                  "unknown: unknown type 'Vec3'");
  EXPECT_EQ(get("C").Why->Where.Line, 4U);
}

TEST_F(LinkTest, ClassThatMayGrowBoundsItsSubclasses) {
  add("A.m", {compiled("A", "NSObject", {8}), compiled("B", "A", {1})})
      .Classes[0]
      .MayGrow = {"a Swift class"};
  EXPECT_EQ(sizes(), "A>=16 B>=17");
}

TEST_F(LinkTest, DeclaredClassIsListedOnlyIfNamedAndNotImplemented) {
  add("A.h", {declaredOnly(compiled("A", "NSObject", {8}))}, Role::Named);
  add("B.m", {declaredOnly(compiled("Quiet", "NSObject")), compiled("B", "A")});
  EXPECT_EQ(sizes(), "A>=16 B>=8");
  add("A.m", {compiled("A", "NSObject", {8, 8})}, Role::Superclasses);
  EXPECT_EQ(sizes(), "A=24 B=24");
}

TEST_F(LinkTest, DeclaredClassIsNotSlidFurtherThanItMightLie) {
  add("Base.m", {compiled("Base", "NSObject", {4})});
  add("Sub.h", {declaredOnly(compiled("Sub", "Base", {4, 8}))}, Role::Named);
  EXPECT_EQ(sizes(), "Base=12 Sub>=24");
}

TEST_F(LinkTest, CyclesAreProblems) {
  add("A.m", {compiled("A", "B"), compiled("Self", "Self")});
  add("B.m", {compiled("B", "A"), compiled("C", "B")});
  EXPECT_EQ(sizes(), "A=? B=? C=? Self=?");
  ASSERT_EQ(Linked.Problems.size(), 3U);
  EXPECT_EQ(Linked.Problems[0].Message, "A inherits from itself through B");
}

TEST_F(LinkTest, SizesBeyond32BitsAreProblems) {
  add("A.m", {compiled("A", "NSObject", {1ULL << 30, 1ULL << 30})});
  add("B.m", {compiled("B", "A", {1ULL << 30}), compiled("C", "Vast")});
  Options.Measured = {{"Vast", UINT64_MAX}};
  EXPECT_EQ(sizes(), "A=3221225472 B=? C=?");
  ASSERT_EQ(Linked.Problems.size(), 2U);
  EXPECT_THAT(Linked.Problems[0].Message, HasSubstr("32-bit"));
}

TEST_F(LinkTest, GccRuntimeSeesAllAndSlidesNothing) {
  UnitFacts &Unit = add(
      "A.m", {compiled("A", "NSView", {1}, 96), compiled("B", "A", {1}, 97)});
  Unit.Triple = "x86_64-pc-linux-gnu";
  Unit.Family = RuntimeFamily::Gcc;
  Unit.Classes[0].InstanceSize = Unit.Classes[1].InstanceSize = 104;
  EXPECT_EQ(sizes(), "A=104 B=104");
  EXPECT_EQ(get("B").InheritedSize, 97U);
  EXPECT_EQ(get("B").CanAllocNonpointer, false);
}

TEST_F(LinkTest, Libobjc2PlacesPlainIvarsAgain) {
  UnitFacts &Unit = add("A.m", {compiled("Base", "NSObject", {4}),
                                compiled("Sub", "Base", {4, 8}),
                                compiled("Vector", "Base", {16})});
  Unit.Triple = "x86_64-pc-linux-gnu";
  Unit.Family = RuntimeFamily::Libobjc2;
  EXPECT_EQ(sizes(), "Base=12 Sub=24 Vector=?");
  EXPECT_EQ(get("Base").Size, (Sizes{12, 12, 20, 24}));
}

TEST_F(LinkTest, LinksAVeryDeepChain) {
  constexpr unsigned Depth = 30000;
  std::vector<ClassFacts> Classes;
  for (unsigned I = Depth; I; --I)
    Classes.push_back(
        compiled("C" + std::to_string(I), "C" + std::to_string(I - 1), {1}));
  add("Deep.m", std::move(Classes));
  link();
  EXPECT_EQ(get("C30000").Size.Unaligned, 8 + Depth);
  EXPECT_EQ(get("C30000").Why, get("C1").Why);
}

TEST_F(LinkTest, NoBoundExceedsTheTruthWhateverIsLeftOut) {
  std::mt19937 Random(11);
  for (unsigned I = 0; I != 300; ++I) {
    std::vector<uint64_t> Ivars(Random() % 5);
    for (uint64_t &Size : Ivars)
      Size = 1 << Random() % 5;
    const std::string Name = "C" + std::to_string(I);
    const std::string Super =
        I % 9 ? "C" + std::to_string(Random() % I) : "NSObject";
    add(Name + ".m", {compiled(Name, Super, Ivars)});
  }
  const std::string All = sizes();
  std::map<std::string, Sizes> Truth;
  for (const ClassLayout *Class : Linked.Listed)
    Truth[Class->Facts->Name] = Class->Size;
  std::ranges::shuffle(Inputs, Random);
  EXPECT_EQ(sizes(), All);

  Inputs.resize(220);
  link();
  unsigned Bounds = 0;
  for (const ClassLayout *Class : Linked.Listed) {
    const Sizes &True = Truth.at(Class->Facts->Name);
    if (Class->Level == Certainty::Exact) {
      EXPECT_EQ(Class->Size, True);
    }
    EXPECT_LE(Class->Size.Unaligned, True.Unaligned);
    EXPECT_EQ(Class->InheritedSize + Class->OwnBytes + Class->HoleBytes,
              Class->Size.Unaligned);
    Bounds += Class->Level == Certainty::LowerBound;
  }
  EXPECT_GT(Bounds, 30U);
}

} // namespace
} // namespace objclayout::test

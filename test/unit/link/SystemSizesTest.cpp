#include "link/SystemSizes.h"
#include "Units.h"
#include <random>

using namespace llvm;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

class SystemSizes : public LinkTest {
protected:
  /// Makes UIView the one system class, within -8 and +16 of \p Size.
  void offer(uint64_t Size, Certainty Level) {
    SystemClass View{
        {"UIView", Size, {}, "arm64"}, Level, "ios 18.2", Size - 8, Size + 16};
    View.Platform = "ios-simulator";
    Options.FindSystemClass = [=](const Machine &, StringRef Name) {
      return Name == View.Name ? std::optional(View) : std::nullopt;
    };
  }
};

TEST_F(SystemSizes, AnEstimateNamesItsReleaseInEverySubclass) {
  add("A.m", {compiled("A", "UIView", {4}), compiled("B", "A", {1}),
              compiled("C", "Vendor", {1})});
  offer(408, Certainty::Estimate);
  EXPECT_EQ(sizes(), "A~412 B~413 C>=9");
  const ClassLayout &Leaf = get("B");
  EXPECT_EQ(Leaf.Level, Certainty::Estimate);
  EXPECT_EQ(Leaf.judgedLevel(), Certainty::LowerBound);
  ASSERT_EQ(Leaf.Assumptions.size(), 1U);
  EXPECT_EQ(Leaf.Assumptions[0]->Size, 408U);
  EXPECT_THAT(Leaf.Why->Reason,
              HasSubstr("UIView is 408 bytes, as on ios 18.2"));
  EXPECT_EQ(sizeRangeOf(Leaf)->Least.Unaligned, 405U);
  EXPECT_EQ(sizeRangeOf(Leaf)->Most.Unaligned, 429U);
}

TEST_F(SystemSizes, ABoundStaysABound) {
  add("A.m", {compiled("A", "UIView", {8})});
  offer(531, Certainty::LowerBound);
  EXPECT_EQ(sizes(), "A>=544");
  EXPECT_EQ(get("A").HiddenSuperclass, "UIView");
  EXPECT_TRUE(get("A").assumes(Assumption::Form::SystemSize));
  EXPECT_FALSE(sizeRangeOf(get("A")));
}

TEST_F(SystemSizes, OneFoundOnThisMacIsExactButNotJudged) {
  add("A.m", {compiled("A", "UIView", {4}), compiled("B", "UIView", {4})});
  offer(408, Certainty::Exact);
  EXPECT_EQ(sizes(), "A=412 B=412");
  EXPECT_EQ(get("A").Level, Certainty::Exact);
  EXPECT_TRUE(get("A").Assumptions.empty());
  EXPECT_EQ(get("A").judgedLevel(), Certainty::LowerBound);
  ASSERT_EQ(Linked.Problems.size(), 1U);
  EXPECT_THAT(Linked.Problems[0].Message, HasSubstr("taken to hold for ios"));
}

TEST_F(SystemSizes, YieldToASuppliedSizeAndToTheHeader) {
  add("A.m", {compiled("A", "UIView", {4}, /*Visible=*/64)});
  offer(40, Certainty::Estimate);
  EXPECT_EQ(sizes(), "A>=68");
  EXPECT_TRUE(Linked.Problems.empty());
  offer(408, Certainty::Exact);
  Options.Measured = {{"UIView", 100}};
  EXPECT_EQ(sizes(), "A=104");
  EXPECT_EQ(get("A").judgedLevel(), Certainty::Exact);
}

TEST_F(SystemSizes, RangesHoldTheTruthAndTheTwinsIgnoreThem) {
  std::mt19937 Random(14);
  std::vector<std::string> Names = {"UIView", "NSObject"};
  for (int I = 0; I != 200; ++I) {
    std::vector<uint64_t> Ivars(Random() % 4);
    for (uint64_t &Size : Ivars)
      Size = 1 << Random() % 5;
    const std::string Name = "C" + std::to_string(I);
    // Those at even places descend from UIView, and the others do not.
    const std::string Super = Names[Random() % (I / 2 + 1) * 2 + I % 2];
    add(Name + ".m", {compiled(Name, Super, Ivars)});
    Names.push_back(Name);
  }
  link();
  const Program Plain = std::move(Linked);
  offer(400, Certainty::Estimate);
  link();
  const Program Estimated = std::move(Linked);
  for (auto [Class, Expected] : zip_equal(Estimated.Listed, Plain.Listed)) {
    EXPECT_EQ(Class->withoutSystemSizes().Facts, Expected->Facts);
    EXPECT_EQ(Class->withoutSystemSizes().Size, Expected->Size);
    EXPECT_EQ(Class->withoutSystemSizes().Level, Expected->Level);
  }

  unsigned Ranges = 0;
  for (uint64_t Truth = 392; Truth <= 416; ++Truth) {
    Options.Measured = {{"UIView", Truth}};
    link();
    for (auto [Class, Real] : zip_equal(Estimated.Listed, Linked.Listed))
      if (const std::optional<SizeRange> Range = sizeRangeOf(*Class)) {
        EXPECT_LE(Range->Least.Calloc, Real->Size.Calloc);
        EXPECT_GE(Range->Most.Calloc, Real->Size.Calloc);
        EXPECT_LE(Range->Least.Unaligned, Real->Size.Unaligned);
        EXPECT_GE(Range->Most.Unaligned, Real->Size.Unaligned);
        ++Ranges;
      }
  }
  EXPECT_EQ(Ranges, 100U * 25);
}

} // namespace
} // namespace objclayout::test

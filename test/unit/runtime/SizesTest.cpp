#include "runtime/Sizes.h"
#include "TestMachine.h"
#include "runtime/SizeClasses.h"
#include "support/Files.h"
#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"
#include <map>
#include <random>

using namespace llvm;

namespace objclayout::test {
namespace {

TEST(Sizes, MatchWorkedAndMeasuredExamples) {
  const struct {
    const char *Triple;
    MachineChoice Choice;
    Sizes Expected;
  } Cases[] = {
      {Ios, {}, {8, 8, 16, 16}},
      {Ios, {}, {20, 24, 32, 32}},
      {Ios, {.ExtraBytes = 9}, {20, 24, 48, 48}},
      {Ios, {}, {129, 136, 144, 160}},
      {Ios, {.OsVersion = "18.0"}, {129, 136, 144, 144}},
      {Ios, {}, {4072, 4072, 4080, 4096}},
      {Ios, {}, {4084, 4088, 4088, 4096}},
      {Ios, {.Runtime = "objc4-838"}, {4084, 4088, 4096, 4096}},
      {Ios, {.Runtime = "objc4-838"}, {8180, 8184, 8184, 8192}},
      {Watch, {}, {4, 4, 16, 16}},
      {Watch, {}, {18, 20, 20, 32}},
      {Watch, {}, {497, 500, 500, 512}},
      {Linux, {}, {8, 8, 24, 24}},
      {Linux, {.ExtraBytes = 1}, {8, 8, 25, 40}},
      {Linux, {}, {1008, 1008, 1024, 1032}},
  };
  for (const auto &[Triple, Choice, Expected] : Cases)
    EXPECT_EQ(sizesFor(machine(Triple, Choice), Expected.Unaligned), Expected)
        << Triple << " " << Expected.Unaligned;
}

/// objc4's own bit arithmetic, where the model has a limit.
uint64_t maskedInstanceSize(uint64_t Size, uint64_t Extra, uint16_t Mask) {
  const uint64_t Aligned = alignTo(Size, 8);
  const uint16_t Cached = (Aligned + 8) & Mask;
  if (Size <= Cached)
    return alignTo(Cached + Extra - 8, 16);
  return std::max<uint64_t>(16, Aligned + Extra);
}

TEST(Sizes, FastPathEndsWhereTheCachedBitsOverflow) {
  for (const auto &[Runtime, Mask] :
       {std::pair("objc4-841.13", 0x1ff8), {"objc4-866.9", 0x0ff8}})
    for (const uint64_t Extra : {0, 3}) {
      const Machine Target =
          machine(Ios, {.Runtime = Runtime, .ExtraBytes = Extra});
      for (uint64_t Size = 1; Size < 70000; ++Size)
        ASSERT_EQ(sizesFor(Target, Size).Instance,
                  maskedInstanceSize(Size, Extra, Mask))
            << Runtime << " " << Size;
    }
}

TEST(SizeClasses, MatchTheTableForEveryRequest) {
  const std::map<StringRef, StringRef> Triples = {
      {"ios-device-64", Ios},
      {"apple-64", Ios},
      {"macos-or-simulator-x86_64", IntelMac},
      {"macos-or-simulator-arm64", ArmMac},
      {"watchos-arm64_32", Watch},
      {"linux-64", Linux}};
  const std::string Text = cantFail(
      readText(projectPath("test/cases/measurements/malloc-size-classes.tsv")));
  unsigned Checked = 0;
  for (const StringRef Line : split(StringRef(Text).trim(), '\n')) {
    const SmallVector<StringRef> Row(split(Line, '\t'));
    if (!Triples.contains(Row[1]))
      continue;
    const Machine Target =
        machine(Triples.at(Row[1]), {.Allocator = Row[0].str()});
    const uint64_t Value = std::stoull(Row[5].str());
    const uint64_t Last = std::min(std::stoull(Row[3].str()), 140000ULL);
    for (uint64_t Request = std::stoull(Row[2].str()); Request <= Last;
         ++Request) {
      const uint64_t Expected = Row[4] == "fixed" ? Value
                                : Row[4] == "round_up"
                                    ? alignTo(Request, Value)
                                    : alignTo(Request + 8, Value) - 8;
      ASSERT_EQ(sizeClassFor(Target, Request).Size, Expected)
          << Line.str() << " at " << Request;
    }
    ++Checked;
  }
  EXPECT_GT(Checked, 90U);
}

TEST(Sizes, SlideKeepsAlignmentAndNeverGoesBack) {
  EXPECT_EQ(slideFor(8, 8, 12), 8U);
  EXPECT_EQ(slideFor(8, 1, 25), 17U);
  EXPECT_EQ(slideFor(16, 16, 17), 16U);
  EXPECT_EQ(slideFor(16, 8, 16), 0U);
  EXPECT_EQ(slideFor(24, 8, 12), 0U);
}

void forRandomClasses(function_ref<void(const Machine &, uint64_t)> Check) {
  std::mt19937 Random(7);
  for (const char *Triple : {Ios, Watch, IntelMac, Linux})
    for (const char *Allocator : {"", "magazine", "glibc"})
      for (const uint64_t Extra : {0, 1, 9}) {
        const Machine Target =
            machine(Triple, {.Allocator = Allocator, .ExtraBytes = Extra});
        const uint64_t Grain = Target.Family == RuntimeFamily::Gcc ? 8 : 1;
        for (int I = 0; I != 100; ++I) {
          const uint64_t Size = I % 2 ? 8 + Random() % 1200 : 4060 + I / 2;
          SCOPED_TRACE(Triple + (" " + Twine(Size) + "+" + Twine(Extra)).str());
          Check(Target, alignTo(Size, Grain));
        }
      }
}

TEST(Sizes, RoomLeftFillsTheBlock) {
  forRandomClasses([](const Machine &Target, uint64_t Size) {
    const uint64_t Full = Size + roomLeft(Target, Size);
    const uint64_t Step = Target.Family == RuntimeFamily::Gcc ? 8 : 1;
    EXPECT_EQ(sizesFor(Target, Full).Calloc, sizesFor(Target, Size).Calloc);
    EXPECT_GT(sizesFor(Target, Full + Step).Calloc,
              sizesFor(Target, Size).Calloc);
  });
}

TEST(Sizes, LowerBoundsHoldForEveryLargerClass) {
  forRandomClasses([](const Machine &Target, uint64_t Size) {
    const Sizes Least = leastSizesFrom(Target, Size);
    for (uint64_t More = 0; More != 40; ++More) {
      const Sizes True = sizesFor(Target, Size + More);
      ASSERT_LE(Least.Instance, True.Instance);
      ASSERT_LE(Least.Calloc, True.Calloc);
    }
  });
}

} // namespace
} // namespace objclayout::test

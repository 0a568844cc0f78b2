#include "verify/Verification.h"
#include "gtest/gtest.h"

using namespace objclayout;

/// A subclass of Base with one double.
static ClassFacts startingAt(uint64_t Start) {
  ClassFacts Class{.Name = "Derived", .Superclass = "Base"};
  Class.InstanceStart = Start;
  Class.InstanceSize = Start + 8;
  Class.Ivars = {
      {{.Name = "_x", .OffsetInBits = Start * 8, .Size = 8, .Alignment = 8}}};
  return Class;
}

TEST(Verification, ForgivesOnlyTheSlideThatALinkerWouldMake) {
  ClassFacts Base{.InstanceSize = 12};
  EXPECT_TRUE(compareClass(startingAt(8), startingAt(8), &Base).empty());
  EXPECT_TRUE(compareClass(startingAt(8), startingAt(16), &Base).empty());
  EXPECT_EQ(compareClass(startingAt(8), startingAt(24), &Base).size(), 3u);
  EXPECT_EQ(compareClass(startingAt(8), startingAt(16), nullptr).size(), 3u);
}

TEST(Verification, NamesEachDifference) {
  ClassFacts Binary = startingAt(8);
  Binary.Superclass = "Other";
  Binary.Ivars[0].Alignment = 4;
  EXPECT_EQ(compareClass(startingAt(8), Binary, nullptr),
            std::vector<Difference>({{"superclass", "Base", "Other"},
                                     {"alignment of ivar '_x'", "8", "4"}}));
}

#include "link/Renames.h"
#include <deque>
#include <gtest/gtest.h>

using namespace llvm;
using namespace objclayout;

namespace {

bool arePaired(const RenameCandidate &Old, const RenameCandidate &New) {
  return !pairRenamed(Old, New).empty();
}

TEST(Renames, NeedMoreThanASuperclassInCommon) {
  const RenameCandidate Old{
      "VLCItem", "NSObject", "Item.m", {"_a", "_b", "_c", "_d"}, {"Clip"}};
  EXPECT_TRUE(arePaired(Old, {"Row", "NSObject", "Row.m", {"_a", "_b"}}));
  EXPECT_TRUE(arePaired(Old, {"Row", "NSObject", "Item.m"}));
  EXPECT_TRUE(arePaired(Old, {"Item", "NSObject", "Row.m"}));
  EXPECT_TRUE(arePaired(Old, {"Row", "NSObject", "Row.m", {}, {"Clip"}}));
  EXPECT_TRUE(arePaired(Old, {"Row", "Model", "Row.m", {"_a", "_b", "_c"}}));
  EXPECT_FALSE(arePaired(Old, {"Row", "NSObject", "Row.m", {"_a", "_x"}}));
  EXPECT_FALSE(arePaired(Old, {"Row", "UIView", "Item.m"}));
}

TEST(Renames, FollowANewPrefixOnAWholeProject) {
  constexpr size_t Count = 2000;
  std::deque<std::string> Names;
  std::vector<RenameCandidate> Removed, Added;
  for (size_t I = 0; I < Count; ++I) {
    Removed.push_back({Names.emplace_back("ABItem" + std::to_string(I)),
                       "NSObject",
                       "",
                       {"_delegate"}});
    Added.push_back(
        {Names.emplace_back("XYItem" + std::to_string(Count - 1 - I)),
         "NSObject",
         "",
         {"_delegate"}});
  }
  const std::vector<Rename> Pairs = pairRenamed(Removed, Added);
  ASSERT_EQ(Pairs.size(), Count);
  for (const Rename &Pair : Pairs)
    EXPECT_EQ(Pair.Old + Pair.New, Count - 1);
}

} // namespace

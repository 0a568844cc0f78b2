#include "pack/Plan.h"
#include "test/support/HandMadeClasses.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;
using testing::ElementsAre;

namespace {

std::optional<Saving> pack(const ClassLayout &Class) {
  auto MovesOf = [](const ClassLayout &Build, MoveScope Scope) {
    return uncheckedMoves(*Build.Facts, Scope);
  };
  std::optional<Plan> Best = planPacking(&Class, MovesOf);
  if (!Best)
    Best = planPacking(&Class, MovesOf, {.CountsEveryByte = true});
  return Best ? std::optional(Best->Results[0]) : std::nullopt;
}

std::optional<Saving> pack(const ClassFacts &Facts) {
  return pack(*linkByHand({Facts}).Listed[0]);
}

auto says(const char *Text) {
  return testing::Field(&Saving::Step::Text, Text);
}

TEST(Packing, MovesAsLittleAsTheSizeClassNeeds) {
  const auto Best = pack(handMadeClass("Card", "bobebo"));
  ASSERT_TRUE(Best);
  EXPECT_EQ(Best->Size.Calloc, 48u);
  EXPECT_EQ(Best->Steps.size(), 1u);
  EXPECT_EQ(Best->TightestSize, 35u);
}

TEST(Packing, ReportsASmallerClassThatFreesNothing) {
  const auto Best = pack(handMadeClass("Span", "bdddb"));
  ASSERT_TRUE(Best);
  EXPECT_EQ(Best->Size.Unaligned, 34u);
  EXPECT_EQ(Best->Size.Calloc, 48u);
  EXPECT_THAT(Best->Steps, ElementsAre(says("move '_0' after '_3'")));
}

TEST(Packing, DeclaresASynthesizedIvarToFillAHole) {
  const auto Best = pack(handMadeClass("Mixer", "|v|d"));
  ASSERT_TRUE(Best);
  EXPECT_EQ(Best->Size.Calloc, 32u);
  EXPECT_THAT(
      Best->Steps,
      ElementsAre(says("declare 'd _1' in the @implementation, before '_0'")));
  EXPECT_FALSE(Best->Facts.Ivars[0].IsSynthesized);
}

TEST(Packing, KeepsTheOrderOfDestruction) {
  EXPECT_FALSE(pack(handMadeClass("Chain", "cococ")));
  EXPECT_TRUE(pack(handMadeClass("Free", "sosos")));
}

TEST(Packing, OffersNothingForOffsetsThatItCannotReproduce) {
  ClassFacts Facts = handMadeClass("Odd", "bdbdb");
  Facts.Ivars[2].OffsetInBits += 8;
  EXPECT_FALSE(pack(Facts));
}

TEST(Packing, LeavesMacroMadeIvarsTogether) {
  ClassFacts Facts = handMadeClass("Made", "bdbdb");
  for (IvarFacts &Ivar : Facts.Ivars)
    Ivar.FromMacro = true;
  EXPECT_FALSE(pack(Facts));
}

TEST(Packing, KeepsIsaFirstAndAFlexibleArrayLast) {
  ClassFacts Facts = handMadeClass("Root", "dvbdbi", "", 0);
  Facts.Ivars.back().Kind = FieldFacts::Form::Array;
  Facts.Ivars.back().Size = 0;
  layOutByHand(Facts);
  const auto Best = pack(Facts);
  ASSERT_TRUE(Best);
  EXPECT_EQ(Best->Facts.Ivars.front().Name, "_0");
  EXPECT_EQ(Best->Facts.Ivars.back().Name, "_5");
}

TEST(Packing, WantsSixteenBytesUnderAHiddenSuperclass) {
  const Program Linked =
      linkByHand({handMadeClass("Few", "bdbd", "UIView"),
                  handMadeClass("Many", "bdbdbd", "UIView")});
  EXPECT_FALSE(mayFreeBytes(*Linked.Listed[0]));
  EXPECT_EQ(
      bytesFreed(*Linked.Listed[1], pack(*Linked.Listed[1])->Size.Unaligned),
      16u);
}

TEST(Packing, LeavesLargeClassesWithinAWordOfPerfect) {
  std::mt19937 Random(1);
  for (size_t Count : {12, 40, 300, 10000}) {
    std::string Types;
    uint64_t Perfect = 8;
    for (size_t I = 0; I < Count; ++I) {
      Types += "bsidot"[Random() % 6];
      Perfect += ivarOfType(Types.back()).Size;
    }
    const auto Best = pack(handMadeClass("Large", Types));
    ASSERT_TRUE(Best);
    EXPECT_LT(Best->TightestSize, Perfect + 8) << Count;
    ClassFacts Again = Best->Facts;
    layOutByHand(Again);
    EXPECT_EQ(Again, Best->Facts);
  }
}

TEST(Packing, MovesOnlySmallIvarsInALargeClassWithManyZones) {
  std::string Types;
  for (unsigned Zone = 0; Zone < 9; ++Zone)
    Types += "boooooooo";
  const Program Linked = linkByHand({handMadeClass("Large", Types)});
  const auto Best = planPacking(Linked.Listed[0], [](auto &Class, MoveScope) {
    AllowedMoves Allowed = uncheckedMoves(*Class.Facts, MoveScope::Block);
    Allowed.Zones.assign(9, 0);
    for (auto [Index, Ivar] : enumerate(Allowed.Ivars)) {
      Ivar.Zone = Index / 9;
      for (unsigned Zone = 0; Zone < 9; ++Zone)
        Ivar.allow(Zone);
    }
    return Allowed;
  });
  ASSERT_TRUE(Best);
  EXPECT_EQ(Best->Results[0].Size.Calloc, 640u);
  EXPECT_EQ(Best->Moves.size(), 2u);
}

TEST(Packing, AnIvarStaysAfterOneThatItNames) {
  const Program Linked = linkByHand({handMadeClass("Meter", "idbdb")});
  const auto Best = planPacking(Linked.Listed[0], [](auto &Class, MoveScope) {
    AllowedMoves Allowed = uncheckedMoves(*Class.Facts, MoveScope::Block);
    Allowed.Ivars[1].Follows = Allowed.Ivars[2].Follows = {0};
    return Allowed;
  });
  ASSERT_TRUE(Best);
  EXPECT_EQ(Best->Results[0].Size.Calloc, 32u);
  EXPECT_EQ(Best->Results[0].Facts.Ivars[0].Name, "_0");
}

TEST(Packing, FindsTheBestOrderAfterIvarsAreRemovedOrNarrowed) {
  using enum AssumedChange::Form;
  const Program Linked = linkByHand({handMadeClass("Card", "bedd|d|e")});
  const ClassLayout &Class = *Linked.Listed[0];
  auto After = [&](ArrayRef<AssumedChange> Changes) {
    const Saving Best =
        *packChanged(Class, uncheckedMoves(*Class.Facts, MoveScope::File),
                     {Changes}, ThoroughSteps);
    return std::pair(Best.Size.Calloc, Best.Steps.size());
  };
  EXPECT_EQ(Class.Size.Calloc, 64u);
  EXPECT_THAT(After({{2, Remove}}), testing::Pair(48, 0));
  EXPECT_THAT(After({{1, Narrow, 1}}), testing::Pair(48, 0));
  EXPECT_THAT(After({{5, Narrow, 1}}), testing::Pair(48, 1));
  EXPECT_THAT(After({{0, Remove},
                     {1, Remove},
                     {2, Remove},
                     {3, Remove},
                     {4, Remove},
                     {5, Remove}}),
              testing::Pair(16, 0));
}

} // namespace

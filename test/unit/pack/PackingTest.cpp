#include "pack/Packing.h"
#include "pack/Advice.h"
#include "pack/Plan.h"
#include "test/support/HandMadeClasses.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

std::optional<Packing> pack(const ClassFacts &Facts) {
  return bestPacking(*linkByHand({Facts}).Listed[0]);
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
  EXPECT_THAT(Best->Steps, ElementsAre("move '_0' after '_3'"));
}

TEST(Packing, DeclaresASynthesizedIvarToFillAHole) {
  const auto Best = pack(handMadeClass("Mixer", "|v|d"));
  ASSERT_TRUE(Best);
  EXPECT_EQ(Best->Size.Calloc, 32u);
  EXPECT_THAT(
      Best->Steps,
      ElementsAre("declare 'd _1' in the @implementation, before '_0'"));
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
  EXPECT_EQ(bytesFreed(*Linked.Listed[1],
                       bestPacking(*Linked.Listed[1])->Size.Unaligned),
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

TEST(Advice, NamesOnlyChangesThatCrossASizeClass) {
  ClassFacts Flags = handMadeClass("Flags", "||bbbbbbbbbbd");
  Program Linked = linkByHand({handMadeClass("Enums", "eed"), Flags});
  EXPECT_TRUE(adviceFor(*Linked.Listed[0], 32).empty());
  EXPECT_TRUE(adviceFor(*Linked.Listed[1], 32).empty());

  Flags = handMadeClass("Flags", "||bbbbbbbbbbdd");
  Linked = linkByHand({handMadeClass("Enums", "eedd"), Flags});
  EXPECT_EQ(adviceFor(*Linked.Listed[0], 40).at(0).Bytes, 16u);
  EXPECT_THAT(adviceFor(*Linked.Listed[1], 40).at(0).Message,
              HasSubstr("folding 10 BOOLs into bit-fields would save 16"));

  for (IvarFacts &Ivar : Flags.Ivars)
    Ivar.IsAtomic = true;
  EXPECT_TRUE(adviceFor(*linkByHand({Flags}).Listed[0], 40).empty());
}

} // namespace

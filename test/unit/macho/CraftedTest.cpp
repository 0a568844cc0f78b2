#include "test/unit/macho/CraftedImage.h"
#include "test/unit/macho/Reading.h"
#include <random>

using namespace objclayout;
using namespace objclayout::test;
using testing::HasSubstr;

static ClassFacts cardIn(const CraftedImage &Image) {
  Workspace Space;
  return classOf(Image.write(Space), "Card");
}

static void expectCard(const CraftedImage &Image) {
  SCOPED_TRACE("format " + std::to_string(Image.ChainFormat));
  ClassFacts Card = cardIn(Image);
  EXPECT_EQ(Card.Superclass, "UIView");
  EXPECT_EQ(Card.InstanceStart, 16u);
  EXPECT_EQ(Card.InstanceSize, 22u);
  EXPECT_TRUE(Card.Overrides.Alloc);
  ASSERT_EQ(Card.Ivars.size(), 2u);
  EXPECT_EQ(Card.Ivars[1].Name, "_suit");
  EXPECT_EQ(Card.Ivars[1].offset(), 20u);
  EXPECT_EQ(Card.Ivars[1].Size, 2u);
  EXPECT_EQ(Card.Ivars[1].Alignment, 2u);
}

TEST(Chains, EveryPointerFormat) {
  for (unsigned Format : {1, 2, 3, 6, 9, 12})
    expectCard({.ChainFormat = Format});
}

TEST(Chains, SignedPointers) {
  for (unsigned Format : {1, 9, 12})
    expectCard({.ChainFormat = Format, .SignsPointers = true});
}

TEST(Chains, ImportsWithAddends) {
  expectCard({.ImportFormat = 2});
  expectCard({.ImportFormat = 3});
}

TEST(Chains, ThreadedBinds) {
  expectCard({.ChainFormat = 1, .IsThreaded = true});
  expectCard({.ChainFormat = 1, .SignsPointers = true, .IsThreaded = true});
}

TEST(Chains, NameTheirArchitecture) {
  Workspace Space;
  EXPECT_EQ(onlyUnitOf(CraftedImage{.ChainFormat = 1}.write(Space)).Triple,
            "arm64e-apple-ios");
  EXPECT_EQ(onlyUnitOf(CraftedImage{.ChainFormat = 3}.write(Space)).Triple,
            "arm64_32-apple-watchos");
}

TEST(Chains, AKernelFormatIsRefused) {
  Workspace Space;
  EXPECT_THAT(errorOf(CraftedImage{.ChainFormat = 8}.write(Space)),
              HasSubstr("chained pointer format 8 is not supported"));
}

TEST(Swift, FixedLayoutIsFinal) {
  ClassFacts Card =
      cardIn({.IsSwift = true, .SuperclassSymbol = "_$s4Feed4ItemCN"});
  EXPECT_EQ(Card.Superclass, "_TtC4Feed4Item");
  EXPECT_EQ(Card.InstanceSize, 22u);
  EXPECT_FALSE(Card.Doubt || Card.MayGrow);
}

TEST(Swift, LayoutAtLaunchIsFlagged) {
  const uint32_t HasInitializer = 1 << 6;
  EXPECT_TRUE(cardIn({.IsSwift = true, .RoFlags = HasInitializer}).Doubt);
  ClassFacts Growing =
      cardIn({.IsSwift = true, .RoFlags = HasInitializer, .SuitOffset = 0});
  EXPECT_TRUE(Growing.MayGrow && !Growing.Doubt);
  EXPECT_EQ(Growing.Ivars.size(), 1u);
}

TEST(BadImage, Encrypted) {
  Workspace Space;
  EXPECT_THAT(errorOf(CraftedImage{.IsEncrypted = true}.write(Space)),
              HasSubstr("image: it is encrypted"));
}

TEST(BadImage, AnIvarOutsideTheInstanceCostsTheClass) {
  Workspace Space;
  UnitFacts Unit = onlyUnitOf(CraftedImage{.SuitOffset = 900}.write(Space));
  ASSERT_EQ(Unit.Classes.size(), 1u);
  EXPECT_TRUE(Unit.Classes[0].Doubt);
  ASSERT_EQ(Unit.Problems.size(), 1u);
  EXPECT_THAT(Unit.Problems[0].Message, HasSubstr("'_suit' lies outside"));
}

TEST(BadImage, EveryTruncationIsNamed) {
  Workspace Space;
  std::string Bytes = Space.read(CraftedImage().write(Space));
  for (size_t Size = 1; Size < Bytes.size(); Size += 7)
    ASSERT_THAT(
        toString(
            readBinaryContents({{Bytes.data(), Size}, "/cut"}).takeError()),
        HasSubstr("truncated"))
        << Size;
}

TEST(BadImage, WhatSurvivesRandomDamageIsConsistent) {
  Workspace Space;
  std::mt19937 Random(7); // NOLINT(bugprone-random-generator-seed)
  size_t Survivors = 0;
  for (unsigned Format : {2, 3}) {
    std::string Whole =
        Space.read(CraftedImage{.ChainFormat = Format}.write(Space));
    for (int Round = 0; Round < 3000; ++Round) {
      std::string Bytes = Whole;
      // Headers, records and fixups each begin a page.
      Bytes[(Random() % 3 * 0x1000 + Random() % 512) % Bytes.size()] = Random();
      auto Units = llvm::expectedToOptional(readBinaryContents({Bytes, "/x"}));
      for (const UnitFacts &Unit : Units.value_or(std::vector<UnitFacts>()))
        for (const ClassFacts &Class : Unit.Classes)
          for (const IvarFacts &Ivar : Class.Ivars) {
            ++Survivors;
            ASSERT_GE(Ivar.offset(), Class.InstanceStart);
            ASSERT_LE(Ivar.endInBits(), Class.InstanceSize * 8);
          }
    }
  }
  EXPECT_GT(Survivors, 0u);
}

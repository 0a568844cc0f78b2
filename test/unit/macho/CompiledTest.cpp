#include "test/support/AppleBinaries.h"
#include "test/unit/macho/Reading.h"
#include <filesystem>

using namespace objclayout;
using namespace objclayout::test;
using testing::HasSubstr;

namespace {

class Compiled : public testing::Test {
protected:
  Compiled() {
    Space.write("card.m", RootClass + R"(
      @interface Card : NSObject { char _face; } @end
      @implementation Card
      + (id)allocWithZone:(void *)zone { return 0; }
      @end
      @interface Joker : Card {
        id _strong; __weak id _weak; __unsafe_unretained id _loose;
        unsigned _a : 3, _b : 7;
        char _wide __attribute__((aligned(32)));
      } @end
      @implementation Joker @end
      @interface UIView : NSObject @end
      @implementation UIView (Pool) + (id)alloc { return 0; } @end
      @implementation UIView (Plain) + (void)other {} @end)");
  }

  std::string object(const std::string &Triple, const Words &Flags = {}) {
    return Space.path(compile(Space, {.Triple = Triple}, {"card.m"}, Flags)[0]);
  }

  /// Keeps the object under a name of its own.
  std::string keep(const std::string &Name, const std::string &Triple,
                   const Words &Flags = {}) {
    return Space.write(Name, Space.read(object(Triple, Flags)));
  }

  void expectWhole(const std::string &Path) {
    UnitFacts Unit = onlyUnitOf(Path);
    EXPECT_TRUE(Unit.Problems.empty());
    ASSERT_EQ(Unit.Classes.size(), 2u);
    EXPECT_EQ(Unit.Classes[0].Superclass, "NSObject");
    EXPECT_TRUE(Unit.Classes[0].Overrides.AllocWithZone);
    EXPECT_EQ(Unit.Classes[1].Superclass, "Card");
    EXPECT_EQ(Unit.Classes[1].Ivars.size(), 6u);
    EXPECT_FALSE(Unit.Classes[1].Overrides.any());
    EXPECT_EQ(Unit.Categories,
              std::vector({CategoryFacts{"UIView", "Pool", {Path}, {true}}}));
  }

  Workspace Space;
};

TEST_F(Compiled, ObjectsOfEveryTarget) {
  for (const char *Triple :
       {"arm64-apple-ios15.0", "arm64e-apple-ios15.0", "armv7-apple-ios9.0",
        "arm64-apple-ios15.0-simulator", "x86_64-apple-ios10.0-simulator",
        "i386-apple-ios9.0-simulator", "arm64-apple-ios15.0-macabi",
        "x86_64-apple-macos10.12", "arm64_32-apple-watchos8.0",
        "arm64-apple-tvos15.0", "arm64-apple-xros1.0"}) {
    SCOPED_TRACE(Triple);
    std::string Path = object(Triple);
    expectWhole(Path);
    EXPECT_EQ(onlyUnitOf(Path).Triple, Triple);
  }
}

TEST_F(Compiled, AnObjectWithoutCodeHasANameAtAddressZero) {
  Space.write("card.m", RootClass + "@interface Bare : NSObject @end\n"
                                    "@implementation Bare @end");
  for (const char *Triple :
       {"arm64-apple-ios", "x86_64-apple-macos12", "armv7-apple-ios"})
    EXPECT_EQ(classOf(object(Triple), "Bare").Superclass, "NSObject") << Triple;
}

TEST_F(Compiled, EveryWayOfLinking) {
  Words Objects = {object(Ios.Triple)};
  for (const char *Fixups : {"-fixup_chains", "-no_fixup_chains"})
    for (const char *Flag :
         {"-objc_relative_method_lists", "-no_objc_relative_method_lists",
          "-flat_namespace"}) {
      SCOPED_TRACE(std::string(Fixups) + " " + Flag);
      linkDylib(Space, Ios, Objects, "card.dylib", {Fixups, Flag});
      expectWhole(Space.path("card.dylib"));
    }
}

TEST_F(Compiled, AnExecutable) {
  Space.write("main.c", "int main(void) { return 0; }");
  Words Objects = compile(Space, Ios, {"card.m", "main.c"});
  linkDylib(Space, Ios, Objects, "Game", {"-execute", "-fixup_chains"});
  expectWhole(Space.path("Game"));
}

TEST_F(Compiled, InfersWhatTheRecordsLeaveOut) {
  ClassFacts Joker = classOf(object(Ios.Triple), "Joker");
  ASSERT_EQ(Joker.Ivars.size(), 6u);
  EXPECT_EQ(Joker.InstanceStart, 16u);
  EXPECT_EQ(Joker.VisibleSuperclassSize, 9u);
  EXPECT_EQ(Joker.Ivars[0].Ownership, IvarFacts::Lifetime::Strong);
  EXPECT_EQ(Joker.Ivars[1].Ownership, IvarFacts::Lifetime::Weak);
  EXPECT_FALSE(Joker.Ivars[2].IsDestructed);
  EXPECT_EQ(Joker.Ivars[4].OffsetInBits, 40u * 8 + 3);
  EXPECT_EQ(Joker.Ivars[5].PlacedAlignment, 32u);
}

TEST_F(Compiled, AUniversalFileSkipsTheFragileSlice) {
  Space.write("old.m", RootClass + "@implementation NSObject @end");
  compile(Space, {.Triple = "i386-apple-macos10.7"}, {"old.m"},
          {"-fno-objc-arc"});
  runTool(Space, "llvm-lipo",
          {"-create", "old.o", object(Mac.Triple), "-output", "both"});
  std::vector<UnitFacts> Units = unitsOf(Space.path("both"));
  ASSERT_EQ(Units.size(), 2u);
  EXPECT_TRUE(Units[0].Classes.empty());
  ASSERT_EQ(Units[0].Problems.size(), 1u);
  EXPECT_EQ(Units[0].Problems[0].Level, Severity::Note);
  EXPECT_THAT(Units[0].Problems[0].Message, HasSubstr("fragile"));
  EXPECT_EQ(Units[1].Classes.size(), 2u);
  EXPECT_EQ(cantFail(readBinary(Space.path("both"), {"x86_64"})).size(), 1u);
}

TEST_F(Compiled, BitcodeIsAProblemThatCostsNoOtherMember) {
  std::string Bitcode = keep("lto.o", Ios.Triple, {"-flto"});
  EXPECT_THAT(errorOf(Bitcode), HasSubstr("bitcode"));
  runTool(Space, "llvm-ar", {"rc", "mixed.a", Bitcode, object(Ios.Triple)});
  UnitFacts Unit = onlyUnitOf(Space.path("mixed.a"));
  EXPECT_EQ(Unit.Classes.size(), 2u);
  ASSERT_EQ(Unit.Problems.size(), 1u);
  EXPECT_THAT(Unit.Problems[0].Message,
              HasSubstr("1 of its members: LLVM bitcode"));
}

TEST_F(Compiled, ATruncatedArchiveIsNamed) {
  runTool(Space, "llvm-ar", {"rc", "cut.a", object(Ios.Triple)});
  std::string Bytes = Space.read("cut.a");
  EXPECT_THAT(errorOf(Space.write("cut.a", Bytes.substr(0, Bytes.size() - 64))),
              HasSubstr("cut.a: truncated"));
}

TEST_F(Compiled, AHugeCommandCountAllocatesNothing) {
  std::string Bytes = Space.read(object(Ios.Triple));
  Bytes.replace(16, 4, "\xFF\xFF\xFF\xFF");
  Bytes[32] = 8; // LC_IDENT
  EXPECT_THAT(errorOf(Space.write("bad.o", Bytes)), HasSubstr("cut off"));
}

TEST_F(Compiled, Bundles) {
  keep("Kit.xcframework/ios-arm64/Kit.framework/Kit", Ios.Triple);
  keep("Kit.xcframework/ios-arm64/dSYMs/Kit.dSYM/Kit", Ios.Triple);
  keep("Kit.xcframework/macos/Kit.framework/Versions/A/Kit", Mac.Triple);
  keep("Kit.xcframework/macos/Kit.framework/Versions/Current/Kit", Mac.Triple);
  keep("Kit.xcframework/macos/Kit.framework/Frameworks/Part.dylib", Mac.Triple);
  std::filesystem::create_symlink(
      "Versions/A/Kit", Space.path("Kit.xcframework/macos/Kit.framework/Kit"));
  EXPECT_EQ(unitsOf(Space.path("Kit.xcframework")).size(), 2u);

  keep("My.Game.app/My.Game", Ios.Triple);
  keep("My.Game.app/Frameworks/Kit.framework/Kit", Ios.Triple);
  Space.write("My.Game.app/PkgInfo", "APPL????");
  EXPECT_TRUE(isBinaryInput(Space.path("My.Game.app")));
  EXPECT_EQ(unitsOf(Space.path("My.Game.app")).size(), 2u);
}

TEST_F(Compiled, WhatIsNoBinary) {
  Space.write("Stub.framework/Stub.tbd", "--- !tapi-tbd\n");
  Space.write("Stub.framework/Headers/Stub.h", "");
  object(Ios.Triple);
  EXPECT_FALSE(isBinaryInput(Space.path("Stub.framework")));
  EXPECT_FALSE(isBinaryInput(Space.path("card.m")));
  EXPECT_FALSE(isBinaryInput(Space.root()));
  EXPECT_THAT(errorOf(Space.path("card.m")), HasSubstr("not a Mach-O file"));
  EXPECT_THAT(errorOf(Space.write("libEmpty.a", "")), HasSubstr("is empty"));
  Space.write("Cut.framework/Cut", "");
  EXPECT_TRUE(isBinaryInput(Space.path("Cut.framework")));
  EXPECT_THAT(errorOf(Space.path("Cut.framework")),
              HasSubstr("Cut: the file is empty"));
}

} // namespace

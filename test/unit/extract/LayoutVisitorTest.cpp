// The visitor by itself, in this process, under LibTooling.

#include "frontend/extract/LayoutAction.h"
#include "clang/Tooling/Tooling.h"
#include "gmock/gmock.h"

using namespace objclayout;

namespace {

UnitFacts visit(const std::string &Code, const std::string &File = "a.m") {
  UnitFacts Unit;
  clang::tooling::runToolOnCodeWithArgs(
      std::make_unique<LayoutAction>(Unit),
      "__attribute__((objc_root_class)) @interface R { Class isa; } @end\n" +
          Code,
      {"-target", "arm64-apple-ios15.0", "-fobjc-arc", "-w"}, File);
  return Unit;
}

/// The class A as "START-SIZE IVAR@OFFSET...".
std::string layoutOf(const std::string &Code, const std::string &File = "a.m") {
  for (const ClassFacts &Class : visit(Code, File).Classes) {
    if (Class.Name != "A")
      continue;
    if (Class.Doubt)
      return "unknown";
    std::string Text = std::to_string(Class.InstanceStart) + "-" +
                       std::to_string(Class.InstanceSize);
    for (const IvarFacts &Ivar : Class.Ivars)
      if (!Ivar.Name.empty())
        Text += " " + Ivar.Name + "@" + std::to_string(Ivar.offset());
    return Text;
  }
  return "absent";
}

// clang-format off
TEST(LayoutVisitor, PlacesIvars) {
  EXPECT_EQ(layoutOf("@interface A : R @end @implementation A @end"), "8-8");
  EXPECT_EQ(layoutOf("@interface A : R { char c; long l; } @end @implementation A @end"), "8-24 c@8 l@16");
  EXPECT_EQ(layoutOf("@interface A : R { int i; } @end @implementation A { char c; } @end"), "8-13 i@8 c@12");
  EXPECT_EQ(layoutOf("@interface A : R @end @interface A () { int i; } @end @implementation A @end"), "8-12 i@8");
  EXPECT_EQ(layoutOf("@interface A : R { int a : 8, b : 8; } @end @implementation A @end"), "8-10 a@8 b@9");
}

TEST(LayoutVisitor, SeesSynthesizedIvarsSortedBySize) {
  EXPECT_EQ(layoutOf("@interface A : R @property id o; @property char c; @end @implementation A @end"), "8-24 _c@8 _o@16");
  EXPECT_EQ(layoutOf("@interface A : R @property id o; @end @implementation A @dynamic o; @end"), "8-8");
}

TEST(LayoutVisitor, LaysAClassOutAtItsEnd) {
  const std::string Interfaces = "@interface B : R @end @interface A : B { int a; } @end ";
  EXPECT_EQ(layoutOf(Interfaces + "@implementation A @end @implementation B { long b; } @end"), "8-12 a@8");
  EXPECT_EQ(layoutOf(Interfaces + "@implementation B { long b; } @end @implementation A @end"), "16-20 a@16");
}

TEST(LayoutVisitor, FindsEveryClassOfTheFile) {
  EXPECT_EQ(layoutOf("extern \"C\" { @interface A : R { int i; } @end @implementation A @end }", "a.mm"), "8-12 i@8");
  EXPECT_EQ(layoutOf("@interface A : R { int i; } @end"), "8-12 i@8");
  EXPECT_EQ(layoutOf("@class A;"), "absent");
}

TEST(LayoutVisitor, TrustsNothingAfterAnError) {
  EXPECT_EQ(layoutOf("@interface A : R { Missing m; } @end @implementation A @end"), "unknown");
}

TEST(LayoutVisitor, KeepsOnlyCategoriesThatChangeAllocation) {
  EXPECT_EQ(visit("@implementation R (C) + (id)alloc { return 0; } @end").Categories.size(), 1U);
  EXPECT_EQ(visit("@implementation R (C) + (id)other { return 0; } @end").Categories.size(), 0U);
}
// clang-format on

} // namespace

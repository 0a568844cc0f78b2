#include "Units.h"

using namespace llvm;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

class TwoBases : public LinkTest {
protected:
  UnitFacts &Small =
      add("a/Base.m", {compiled("Base", "NSObject", {8})}, Role::Superclasses);
  UnitFacts &Large = add("b/Base.m", {compiled("Base", "NSObject", {8, 8})},
                         Role::Superclasses);
  UnitFacts &Sub = add("Sub.m", {compiled("Sub", "Base", {1})});
};

TEST_F(TwoBases, GiveALowerBoundIfNothingTellsThemApart) {
  EXPECT_EQ(sizes(), "Sub>=17");
  EXPECT_THAT(get("Sub").Why->Reason,
              HasSubstr("16 bytes in /p/a/Base.m and 24 bytes in /p/b/Base.m"));
}

TEST_F(TwoBases, AreRankedByUnitHeaderProductAndFlags) {
  Sub.FlagsHash = Large.FlagsHash = 1;
  EXPECT_EQ(sizes(), "Sub=25");
  Sub.Product = Small.Product = "App";
  EXPECT_EQ(sizes(), "Sub=17");
  Small.Classes[0].Interface.File = "/p/a/Base.h";
  EXPECT_EQ(sizes(), "Sub=25");
  Sub.Classes.push_back(compiled("Base", "NSObject", {1}));
  EXPECT_EQ(sizes(), "Base=9 Sub=10");
}

TEST_F(TwoBases, OfOneSizeKeepOnlyTheFlagsTheyShare) {
  Large.Classes[0] = Small.Classes[0];
  Large.Classes[0].HasCxxDtor = true;
  EXPECT_EQ(sizes(), "Sub=17");
  EXPECT_EQ(get("Sub").HasCxxDtor, std::nullopt);
  EXPECT_EQ(get("Sub").HasCxxCtor, false);
}

TEST_F(LinkTest, NeverInheritsFromAnotherClassOfTheSameName) {
  UnitFacts &Base =
      add("Tests.m", {compiled("Base", "NSObject", {8})}, Role::Superclasses);
  UnitFacts &Sub = add("Sub.m", {compiled("Sub", "Base", {1})});
  std::string &Header = Base.Classes[0].Interface.File;
  Header = "/p/Tests.m";
  EXPECT_EQ(sizes(), "Sub>=9");
  Header = "/p/Base.m";
  EXPECT_EQ(sizes(), "Sub>=9");
  Header = "/p/Kit/Base.h";
  EXPECT_EQ(sizes(), "Sub~17");
  Base.Product = Sub.Product = "App";
  EXPECT_EQ(sizes(), "Sub=17");
  Base.Product = "Kit";
  EXPECT_EQ(sizes(), "Sub>=9");
  Sub.Classes[0].SuperclassHeader = "/build/Kit.framework/Headers/Base.h";
  EXPECT_EQ(sizes(), "Sub~17");
  Sub.Ancestors = {{"Base", "UIView"}};
  EXPECT_EQ(sizes(), "Sub>=9");
}

TEST_F(LinkTest, TheNameOfTheCheckoutMakesNoHeaderACopy) {
  UnitFacts &Base =
      add("Base.m", {compiled("Base", "NSObject", {8})}, Role::Superclasses);
  UnitFacts &Sub = add("Sub.m", {compiled("Sub", "Base", {1})});
  Base.Product = "Other";
  Sub.Product = "App";
  for (const std::string Checkout :
       {"/includes-demo", "/include", "/Headers"}) {
    Base.Classes[0].Interface.File = Checkout + "/Other/Base.h";
    Sub.Classes[0].SuperclassHeader = Checkout + "/App/Base.h";
    EXPECT_EQ(sizes(), "Sub>=9") << Checkout;
  }
}

TEST_F(LinkTest, SubclassesInheritEachAssumptionOnce) {
  const Assumption Beta{.Kind = Assumption::Form::GuessedMacro,
                        .Subject = "BETA",
                        .Claim = "'BETA' is undefined"};
  std::vector<ClassFacts> &Classes =
      add("A.m", {compiled("Base", "NSObject", {8}), compiled("Sub", "Base"),
                  compiled("Leaf", "Sub"), compiled("View", "UIView")})
          .Classes;
  Classes[0].Assumptions = Classes[2].Assumptions =
      Classes[3].Assumptions = {Beta};
  EXPECT_EQ(sizes(), "Base~16 Leaf~16 Sub~16 View>=8");
  for (const ClassLayout *Class : Linked.Listed)
    EXPECT_THAT(Class->Assumptions,
                testing::ElementsAre(testing::Pointee(Beta)));
  EXPECT_EQ(get("Sub").Why->Reason, "assumes that 'BETA' is undefined");
  EXPECT_EQ(get("Sub").judgedLevel(), Certainty::Exact);
}

TEST_F(LinkTest, AnImplementationThatAGuessRemovedMayBeTheRealOne) {
  const Assumption Beta{.Kind = Assumption::Form::GuessedMacro,
                        .Subject = "BETA"};
  add("A.m", {compiled("A", "NSObject"), compiled("B", "NSObject")});
  add("Beta.m", {}).Omitted = {
      {.Name = "A", .Guess = Beta}, {.Name = "B"}, {.Name = "C"}};
  EXPECT_EQ(sizes(), "A~8 B=8");
  ASSERT_EQ(Linked.Omitted.size(), 1U);
  EXPECT_EQ(Linked.Omitted[0]->Name, "C");
}

TEST_F(LinkTest, KeepsPlatformsApart) {
  add("Base.m", {compiled("Base", "NSObject", {8})}).Triple =
      "arm64-apple-macos12.0";
  add("Sub.m", {compiled("Sub", "Base")});
  EXPECT_EQ(sizes(), "Base=16 Sub>=8");
}

TEST_F(LinkTest, WarnsOfALibraryWithoutTheRightSlice) {
  add("Sub.m", {compiled("Sub", "Base")});
  UnitFacts &Library =
      add("Lib", {compiled("Base", "NSObject", {8})}, Role::Superclasses);
  Library.IsBinary = true;
  Library.Triple = "x86_64-apple-macos12.0";
  EXPECT_EQ(sizes(), "Sub>=8");
  ASSERT_EQ(Linked.Problems.size(), 1U);
  EXPECT_EQ(Linked.Problems[0].Message,
            "has superclass Base, but not for arm64 ios");
}

TEST_F(LinkTest, ListsEachDistinctResultOnce) {
  add("A.m", {compiled("A", "NSObject", {4})});
  add("A.m", {compiled("A", "NSObject", {4})}).FlagsHash = 1;
  EXPECT_EQ(sizes(), "A=12");
  add("A.m", {compiled("A", "NSObject", {8})}).FlagsHash = 2;
  add("Copy.m", {compiled("A", "NSObject", {4})});
  EXPECT_EQ(sizes(), "A=12 A=16 A=12");
}

TEST_F(LinkTest, FlagsAreInheritedOrUnknown) {
  UnitFacts &Unit =
      add("A.m", {compiled("Plain", "NSObject"), compiled("View", "UIView"),
                  compiled("Leaf", "View"), compiled("Layer", "CAShapeLayer"),
                  compiled("Proxy", "NSProxy"), compiled("Root", "", {8}, 0),
                  compiled("Queue", "OS_object"), compiled("Stray", "Vendor")});
  Unit.Classes[1].HasCxxDtor = true;
  Unit.Ancestors = {{"UIView", "NSObject"},
                    {"CAShapeLayer", "CALayer"},
                    {"CALayer", "NSObject"}};
  link();
  const auto Flags = [&](StringRef Name) -> ClassFlags { return get(Name); };
  EXPECT_EQ(Flags("Plain"), (ClassFlags{false, false, false, true}));
  EXPECT_EQ(Flags("Leaf"), (ClassFlags{{}, true, {}, true}));
  EXPECT_EQ(Flags("Layer"), (ClassFlags{{}, {}, true, true}));
  EXPECT_EQ(Flags("Proxy"), (ClassFlags{false, false, true, true}));
  EXPECT_EQ(Flags("Root"), (ClassFlags{false, false, true, true}));
  EXPECT_EQ(Flags("Queue"), (ClassFlags{{}, {}, {}, false}));
  EXPECT_EQ(Flags("Stray"), ClassFlags());
}

TEST_F(LinkTest, CategoriesOfAnyUnitMakeAllocCustom) {
  add("A.m", {compiled("Plain", "NSObject"), compiled("Button", "UIControl")})
      .Ancestors = {{"UIControl", "UIView"}, {"UIView", "NSObject"}};
  std::vector<CategoryFacts> &Categories =
      add("Hooks.m", {}, Role::Superclasses).Categories;
  Categories = {{"UIView", "Hook", {}, {.Alloc = true}},
                {"Plain", "New", {}, {.Core = true}}};
  link();
  EXPECT_EQ(get("Button").HasCustomAWZ, true);
  EXPECT_EQ(get("Plain").HasCustomAWZ, false);
  Categories = {{"NSObject", "Hook", {}, {.AllocWithZone = true}}};
  link();
  EXPECT_EQ(get("Plain").HasCustomAWZ, true);
}

TEST_F(LinkTest, NSObjectsOwnAllocIsTheDefaultOne) {
  add("NSObject.m", {compiled("NSObject", "", {8, 8}, 0)})
      .Classes[0]
      .Overrides.Alloc = true;
  add("A.m", {compiled("A", "NSObject", {1})});
  EXPECT_EQ(sizes(), "A=17 NSObject=16");
  EXPECT_EQ(get("A").HasCustomAWZ, false);
}

} // namespace
} // namespace objclayout::test

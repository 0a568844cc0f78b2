#include "test/cli/advise/Advised.h"

using namespace llvm;
using namespace testing;

namespace objclayout::test {
namespace {

/// Model has four slots, so losing any one takes it from 48 bytes to 32.
class Unused : public Advised {
protected:
  void writeModel(StringRef Heading, StringRef Property, StringRef Ivar,
                  StringRef Code = "") {
    Space.write("App/Model.h", formatv("{0}@interface Model : {1}\n{2}\n@end\n",
                                       Foundation, Heading, Property)
                                   .str());
    Space.write(
        "App/Model.m",
        formatv("#import \"Model.h\"\n@implementation Model {{\n  id _a, _b, "
                "_c;\n  {0}\n}\n- (void)use {{ _a = _b = _c; }\n{1}\n@end\n",
                Ivar, Code)
            .str());
  }
  void writeIvar(StringRef Code = "") {
    writeModel("NSObject", "", "id _spare;", Code);
  }
  void writeProperty(StringRef Heading = "NSObject", StringRef Code = "") {
    writeModel(Heading, "@property (getter=backup) id spare;", "", Code);
  }

  bool isRemoved() const {
    return is_contained(summary({"--class", "Model"}),
                        "Model 48>32 remove-unused:_spare");
  }
  /// Whether the advice is still given while one more file is there.
  bool isRemovedBeside(StringRef Name, const std::string &Text) const {
    const std::string Path = Space.write(Name, Text);
    const bool Removed = isRemoved();
    std::remove(Path.c_str());
    return Removed;
  }
};

TEST_F(Unused, AnIvarIsNotUsedByCommentsOrNamesakes) {
  writeIvar("// _spare is left over.");
  EXPECT_TRUE(isRemovedBeside(
      "App/Other.m",
      Foundation +
          "@interface Other : NSObject @end\n@implementation Other { id "
          "_spare; }\n- (void)f:(id)spare { _spare = spare; }\n@end\n"));
}

TEST_F(Unused, AnIvarIsUsedByWhateverCouldReachIt) {
  writeIvar();
  ASSERT_TRUE(isRemoved());
  const std::pair<const char *, std::string> Users[] = {
      {"App/Key.m",
       "id f(id x) { return [x valueForKeyPath:@\"model.spare\"]; }"},
      {"App/Selector.m", "SEL f(void) { return @selector(spare); }"},
      {"App/Quote.h",
       "#define KEY(x) @#x\nstatic id f(void) { return KEY(spare); }"},
      {"App/Macro.h", "#define CLEAR _spare = 0"},

      {"App/Use.swift", "model.value(forKey: \"spare\")"},
      {"App/Main.xib", "<outlet property=\"spare\"/>"},
      {"App/Main.storyboard", "<binding keyPath=\"self._spare\"/>"},
      {"Pods/Kit/Kit.m", "const char *key = \"_spare\";"},
      {"App/Category.h",
       "@implementation Model (More)\n- (id)f { return _spare; }\n@end"},
      {"App/Reflect.h",
       "void f(void) { class_copyIvarList([Model class], 0); }"}};
  for (const auto &[Name, Text] : Users)
    EXPECT_FALSE(isRemovedBeside(Name, Text)) << Name;
  for (const char *Code :
       {"#if DEBUG\n- (id)f { return _spare; }\n#endif",
        "- (id)f:(id)key { return [self valueForKey:key]; }",
        "- (void)f:(id)d { [self setValuesForKeysWithDictionary:d]; }"}) {
    writeIvar(Code);
    EXPECT_FALSE(isRemoved()) << Code;
  }
}

TEST_F(Unused, AUseIsFoundAmongMegabytesOfNibs) {
  writeIvar();
  const std::string Filler(1 << 20, '-');
  for (unsigned Index = 0; Index < 8; ++Index)
    Space.write(formatv("App/{0}.xib", Index).str(), Filler);
  const auto IsRemoved = [&] {
    return is_contained(summary({"-j2", "--no-cache", "--class", "Model"}),
                        "Model 48>32 remove-unused:_spare");
  };
  EXPECT_TRUE(IsRemoved());
  Space.write("App/7.xib", Filler + "<outlet property=\"spare\"/>");
  EXPECT_FALSE(IsRemoved());
  // A compiled nib, which is searched in another way.
  Space.write("App/7.xib", std::string(1, '\0') + Filler + "Xspare_");
  EXPECT_FALSE(IsRemoved());
}

TEST_F(Unused, AMacroThatPastesCountsWhereItIsGivenAPiece) {
  Space.write("App/Paste.h", "#define JOIN(a, b) a##b\n// _sp are");
  writeIvar();
  EXPECT_TRUE(isRemoved());
  writeIvar("- (id)f { return JOIN(_sp, are); }");
  EXPECT_FALSE(isRemoved());
}

TEST_F(Unused, APropertyIsUsedByWhateverCouldReachIt) {
  writeProperty("NSObject <NSCopying>", "@synthesize spare = _spare;");
  ASSERT_TRUE(isRemoved());
  const std::pair<const char *, std::string> Users[] = {
      {"App/Dot.h", "id f(id x) { return x.spare; }"},
      {"App/Setter.h", "void f(id x) { [x setSpare:0]; }"},
      {"App/Getter.h", "id f(id x) { return [x backup]; }"},
      {"App/Protocol.h", "@protocol Spared\n@property id spare;\n@end"},
      {"App/Use.swift", "print(model.spare)"},
      {"App/Mapper.h", "id f(id json) { return [Model modelWithJSON:json]; }"},
      {"App/Mapper.h", "id f(id json) { return [json as:[Model class]]; }"},
      {"App.podspec",
       "Pod::Spec.new do |s|\ns.name = 'App'\ns.source_files = 'App/*'\nend"}};
  for (const auto &[Name, Text] : Users)
    EXPECT_FALSE(isRemovedBeside(Name, Text)) << Text;
  // The system may ask for it.
  writeProperty("NSObject <NSFilePresenter>");
  EXPECT_FALSE(isRemoved());
}

TEST_F(Unused, APropertyIsUsedByTheNameThatSwiftGivesIt) {
  const std::pair<const char *, const char *> Names[] = {
      {"URL", "url"},
      {"URLs", "urls"},
      {"HTMLString", "htmlString"},
      {"spare NS_SWIFT_NAME(backup)", "backup"},
      {"spare NS_REFINED_FOR_SWIFT", "__spare"}};
  for (const auto &[Declared, InSwift] : Names) {
    writeModel("NSObject", formatv("@property id {0};", Declared).str(), "");
    Space.write("App/Use.swift", "");
    EXPECT_THAT(summary(), SizeIs(1)) << Declared;
    Space.write("App/Use.swift", formatv("print(model.{0})", InSwift).str());
    EXPECT_THAT(summary(), IsEmpty()) << Declared;
  }
}

TEST_F(Unused, APropertyIsUsedByASetterThatAMacroPastes) {
  Space.write("App/Paste.h", "#define SET(x, Name) [x set##Name:0]");
  writeProperty();
  ASSERT_TRUE(isRemoved());
  EXPECT_FALSE(isRemovedBeside("App/Use.h", "void f(id x) { SET(x, Spare); }"));
}

TEST_F(Unused, AnIvarIsUsedByASourceThatIsIncludedInTheClass) {
  writeIvar("#include \"More.m\"");
  Space.write("App/More.m", "");
  ASSERT_THAT(summary({"App/Model.m"}), SizeIs(1));
  Space.write("App/More.m", "- (id)f { return _spare; }");
  EXPECT_THAT(summary({"App/Model.m"}), IsEmpty());
}

TEST_F(Unused, AHeaderNeedsTheWholeRepositoryInView) {
  writeProperty();
  ASSERT_TRUE(isRemoved());
  Space.exec({"rm", "-r", ".git"});
  EXPECT_FALSE(isRemoved());
}

/// An app beside a framework, in one Xcode project.
class UnusedInApp : public Unused {
protected:
  void SetUp() override {
    Unused::SetUp();
    writeProperty();
    Space.write("Kit/Kit.h", "");
    Space.write("Kit/Kit.m", "");
  }

  /// The phases are lists of the objects below.
  void writeProject(StringRef AppPhases, StringRef KitPhases,
                    StringRef KitType = "framework") {
    Space.write(
        "App.xcodeproj/project.pbxproj",
        formatv(
            R"({{archiveVersion = 1; objectVersion = 56; rootObject = Root; objects = {{
    Root = {{isa = PBXProject; mainGroup = Main; targets = (App, Kit);
      buildConfigurationList = List; };
    List = {{isa = XCConfigurationList; buildConfigurations = (Release); };
    Release = {{isa = XCBuildConfiguration; name = Release; buildSettings =
      {{SDKROOT = iphoneos; APPLY_RULES_IN_COPY_HEADERS = NO; }; };
    App = {{isa = PBXNativeTarget; name = App; buildConfigurationList = List;
      productType = "com.apple.product-type.application"; buildPhases = ({0}); };
    Kit = {{isa = PBXNativeTarget; name = Kit; buildConfigurationList = List;
      productType = "com.apple.product-type.{2}"; buildPhases = ({1}); };
    Main = {{isa = PBXGroup; children = (M, H, KitM, KitH, Folder); };
    M = {{isa = PBXFileReference; path = App/Model.m; };
    H = {{isa = PBXFileReference; path = App/Model.h; };
    KitM = {{isa = PBXFileReference; path = Kit/Kit.m; };
    KitH = {{isa = PBXFileReference; path = Kit/Kit.h; };
    Folder = {{isa = PBXFileReference; path = App; };
    UseM = {{isa = PBXBuildFile; fileRef = M; };
    UseH = {{isa = PBXBuildFile; fileRef = H; };
    UseFolder = {{isa = PBXBuildFile; fileRef = Folder; };
    UseKitM = {{isa = PBXBuildFile; fileRef = KitM; };
    UseKitH = {{isa = PBXBuildFile; fileRef = KitH; settings = {{ATTRIBUTES = (Public); }; };
    CompileModel = {{isa = PBXSourcesBuildPhase; files = (UseM); };
    CompileKit = {{isa = PBXSourcesBuildPhase; files = (UseKitM); };
    ListModel = {{isa = PBXHeadersBuildPhase; files = (UseH); };
    ListKit = {{isa = PBXHeadersBuildPhase; files = (UseKitH); };
    CopyModel = {{isa = PBXCopyFilesBuildPhase; dstSubfolderSpec = 7; files = (UseH); };
    CopyFolder = {{isa = PBXCopyFilesBuildPhase; dstSubfolderSpec = 7; files = (UseFolder); };
    }; })",
            AppPhases, KitPhases, KitType)
            .str());
  }

  /// The framework is not reported, so the run has not configured it.
  bool isRemovedFromApp() const {
    return is_contained(summary({"--xcode-target", "App"}),
                        "Model 48>32 remove-unused:_spare");
  }
};

TEST_F(UnusedInApp, ItsHeadersHaveNoClients) {
  for (const char *Type : {"tool", "framework", "library.static"}) {
    writeProject("CompileModel", "CompileKit, ListKit", Type);
    EXPECT_TRUE(isRemovedFromApp()) << Type;
  }
}

TEST_F(UnusedInApp, AHeaderThatALibraryHasTooOrThatIsCopiedHasClients) {
  for (const char *Phases :
       {"CompileModel", "ListModel", "CopyModel", "CopyFolder"})
    for (const char *Type : {"framework", "library.static"}) {
      writeProject("CompileModel", Phases, Type);
      EXPECT_FALSE(isRemovedFromApp()) << Phases << " in a " << Type;
    }
  writeProject("CompileModel, CopyModel", "CompileKit", "tool");
  EXPECT_FALSE(isRemovedFromApp());
}

TEST_F(UnusedInApp, ClientsReachWhatAPublishedHeaderImports) {
  writeProject("CompileModel", "CompileKit, ListKit");
  Space.write("Kit/Kit.m", "#import \"../App/Model.h\"\n");
  EXPECT_TRUE(isRemovedFromApp());
  Space.write("Kit/Kit.h", "#import \"../App/Model.h\"\n");
  EXPECT_FALSE(isRemovedFromApp());
}

TEST_F(Unused, ClientsReachAHeaderThroughSeveralImports) {
  writeProperty();
  Space.write("App/Model+All.h", "#import \"Model.h\"\n");
  ASSERT_TRUE(isRemoved());
  EXPECT_TRUE(isRemovedBeside("Headers/App-Bridging-Header.h",
                              "#import \"Model.h\"\n"));
  EXPECT_FALSE(isRemovedBeside("include/Kit.h", "#import \"Model+All.h\"\n"));
}

TEST_F(Unused, AProjectThatCannotBeReadMayPublishAnything) {
  writeProperty();
  Space.write("Old.xcodeproj/project.pbxproj", "{");
  EXPECT_THAT(summary({"--guess-flags", "App"}), IsEmpty());
  Space.exec({"rm", "-r", "Old.xcodeproj"});
  EXPECT_THAT(summary({"--guess-flags", "App"}), SizeIs(1));
}

TEST_F(Unused, AnObjectWithADestructorWorksUnnamed) {
  Space.write("Model.mm",
              Foundation + "struct Guard { void *p; ~Guard(); };\n@interface "
                           "Model : NSObject @end\n"
                           "@implementation Model { id _a, _b, _c; Guard "
                           "_spare; }\n- (void)use { _a = _b = _c; }\n@end\n");
  EXPECT_FALSE(isRemoved());
}

} // namespace
} // namespace objclayout::test

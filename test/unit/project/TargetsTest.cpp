#include "Fixture.h"
#include "sdk/BuiltinSdk.h"
#include "llvm/TargetParser/Host.h"

namespace objclayout::test {
namespace {

using Targets = ProjectTest;

TEST_F(Targets, InfersTheTripleFromWhateverTheCommandSays) {
  const std::pair<const char *, const char *> Cases[] = {
      {"clang", "arm64-apple-ios17.0"},
      {"clang --target=aarch64-apple-ios15.0.0", "arm64-apple-ios15.0"},
      {"clang -target x86_64-apple-ios15", "x86_64-apple-ios15.0-simulator"},
      {"clang -target x86_64-apple-ios14.0-macabi",
       "x86_64-apple-ios14.0-macabi"},
      {"clang -target arm64-apple-ios -mios-version-min=12.1",
       "arm64-apple-ios12.1"},
      {"clang -target x86_64-apple-darwin19", "x86_64-apple-macos10.15"},
      {"clang -target arm64-apple-darwin -mtvos-version-min=14",
       "arm64-apple-tvos14.0"},
      {"clang -arch arm64e -miphoneos-version-min=15.0",
       "arm64e-apple-ios15.0"},
      {"clang -mios-simulator-version-min=15.0",
       "arm64-apple-ios15.0-simulator"},
      {"clang -mappletvsimulator-version-min=15.0",
       "arm64-apple-tvos15.0-simulator"},
      {"clang -arch x86_64 -mmacosx-version-min=10.14.4",
       "x86_64-apple-macos10.14.4"},
      {"clang -mtargetos=ios16.0-macabi", "arm64-apple-ios16.0-macabi"},
      {"clang -isysroot /x/WatchOS9.1.sdk", "arm64_32-apple-watchos9.1"},
      {"clang -isysroot /x/iPhoneSimulator16.4.sdk -mios-version-min=13.0",
       "arm64-apple-ios13.0-simulator"},
      {"xcrun --sdk macosx clang", "arm64-apple-macos14.0"},
      {"/X.xctoolchain/usr/bin/cc", "arm64-apple-macos14.0"},
      {"gcc -arch x86_64", "x86_64-apple-macos14.0"},
      {"aarch64-linux-gnu-gcc", "aarch64-unknown-linux-gnu"},
      {"clang -target x86_64-linux-gnu", "x86_64-unknown-linux-gnu"},
  };
  for (auto [Command, Triple] : Cases) {
    loadCommand(Command);
    EXPECT_THAT(triples(), ElementsAre(Triple)) << Command;
    EXPECT_THAT(problems(), IsEmpty()) << Command;
  }
}

TEST_F(Targets, EachArchitectureGetsItsOwnFlags) {
  loadCommand("clang -arch arm64 -arch x86_64 -mmacos-version-min=12 "
              "-Xarch_arm64 -DARM -Xarch_x86_64 -mavx -DBOTH");
  EXPECT_THAT(triples(),
              ElementsAre("arm64-apple-macos12.0", "x86_64-apple-macos12.0"));
  EXPECT_EQ(flags(0), "-DARM -DBOTH");
  EXPECT_EQ(flags(1), "-mavx -DBOTH");
}

TEST_F(Targets, ArchChoosesAmongTheDatabasesOwn) {
  compile("a.m", "clang -target arm64-apple-ios15.0 -DDEVICE");
  compile("a.m", "clang -target x86_64-apple-ios15.0-simulator -DSIMULATOR");
  Request.Archs = {"x86_64"};
  load();
  EXPECT_THAT(triples(), ElementsAre("x86_64-apple-ios15.0-simulator"));
  EXPECT_EQ(flags(), "-DSIMULATOR");
  Request.Archs = {"arm64e"};
  load();
  EXPECT_THAT(triples(), ElementsAre("arm64e-apple-ios15.0"));
  EXPECT_EQ(flags(), "-DDEVICE");
}

TEST_F(Targets, ArchOverridesAndImpliesAPlatform) {
  Request.Archs = {"arm64", "x86_64", "arm64_32"};
  loadCommand("clang -target arm64-apple-ios15.0 -mcpu=apple-a14");
  EXPECT_THAT(triples(), ElementsAre("arm64-apple-ios15.0",
                                     "x86_64-apple-ios15.0-simulator",
                                     "arm64_32-apple-watchos10.0"));
  EXPECT_EQ(flags(1), "");
  EXPECT_THAT(problems(), testing::Contains(HasSubstr("'-mcpu=apple-a14'")));
}

TEST_F(Targets, SaysWhenAnOverrideLosesFlags) {
  Request.Archs = {"x86_64"};
  loadCommand("clang -arch arm64 -Xarch_arm64 -DARM");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("-Xarch_arm64 flags are not")));
}

TEST_F(Targets, TargetKeepsTheDeploymentVersionOfTheSameOS) {
  Request.Targets = {"arm64e-apple-ios", "x86_64-apple-macos11"};
  loadCommand("clang -target arm64-apple-ios13.0");
  EXPECT_THAT(triples(),
              ElementsAre("arm64e-apple-ios13.0", "x86_64-apple-macos11.0"));
}

TEST_F(Targets, RefusesWhatItCannotLayOut) {
  loadCommand("clang -arch i386 -arch x86_64 -mmacos-version-min=10.9");
  EXPECT_THAT(triples(), ElementsAre("x86_64-apple-macos10.9"));
  EXPECT_THAT(problems(),
              ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("fragile"))));
  loadCommand("clang -target x86_64-pc-windows-msvc");
  EXPECT_THAT(problems(),
              ElementsAre(AllOf(HasSubstr("error"), HasSubstr("windows"))));

  Request.Archs = {"arm46"};
  EXPECT_THAT(tryLoad(), HasSubstr("unknown architecture 'arm46'"));
  Request = {.Targets = {"iphone"}};
  EXPECT_THAT(tryLoad(), HasSubstr("--target iphone: not a target"));
}

TEST_F(Targets, ChoosesTheSdkInOrder) {
  const std::string Xcode = "/X.app/Contents/Developer/Platforms/"
                            "iPhoneOS.platform/Developer/SDKs/iPhoneOS.sdk";
  compile("a.m", "clang -isysroot /s/iPhoneOS16.0.sdk "
                 "-I/s/iPhoneOS16.0.sdk/usr/include/libxml2");
  load();
  EXPECT_EQ(arguments(), "-x objective-c -isysroot " + sdk::Sysroot.str() +
                             " -D" + sdk::VersionMacro.str() + "=160000");

  write(Xcode + "/SDKSettings.json");
  Request.DeveloperDir = "/X.app";
  load();
  EXPECT_EQ(setup().Arguments[3], Xcode);
  EXPECT_EQ(flags(), "-I " + Xcode + "/usr/include/libxml2");

  write("/s/iPhoneOS16.0.sdk/SDKSettings.json");
  load();
  EXPECT_EQ(setup().Arguments[3], "/s/iPhoneOS16.0.sdk");

  Request.Targets = {"arm64-apple-macos"};
  load();
  EXPECT_EQ(setup().Arguments[3], sdk::Sysroot.str());

  Request.Targets.clear();
  Request.Sdk = "builtin";
  load();
  EXPECT_EQ(setup().Arguments[3], sdk::Sysroot.str());

  Request.Sdk = "/gone.sdk";
  EXPECT_THAT(tryLoad(), HasSubstr("/gone.sdk: no such folder"));
}

TEST_F(Targets, GnustepKeepsTheHostAndFindsGccsRuntimeHeaders) {
  std::string Host = llvm::sys::getProcessTriple();
  if (!llvm::StringRef(Host).contains("linux"))
    GTEST_SKIP() << "needs Linux";
  std::string Gcc = "/usr/lib/gcc/" + Host;
  write(Gcc + "/9/include/objc/objc.h");
  write(Gcc + "/12/include/objc/objc.h");
  write(Gcc + "/13/include/stddef.h");
  write("a.m");
  Request.ExtraFlags = {"-MMD", "-DGNUSTEP"};
  load();
  EXPECT_THAT(triples(), ElementsAre(Host));
  EXPECT_EQ(arguments(), "-x objective-c -fobjc-runtime=gcc -DGNUSTEP "
                         "-idirafter " +
                             Gcc + "/12/include");
  EXPECT_FALSE(setup().GuessArc);

  Request = {};
  loadCommand("clang -fobjc-runtime=gnustep-2.0");
  EXPECT_EQ(arguments(), "-x objective-c -fobjc-runtime=gnustep-2.0");
  loadCommand("/usr/bin/gcc-12");
  EXPECT_EQ(arguments(), "-x objective-c -fobjc-runtime=gcc");
}

} // namespace
} // namespace objclayout::test

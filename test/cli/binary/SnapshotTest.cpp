#include "test/support/AppleBinaries.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

class Snapshot : public testing::Test {
protected:
  void writeProgram(const Words &Inputs) {
    Words Arguments = {"snapshot", "-o", "snapshot.m"};
    llvm::append_range(Arguments, Inputs);
    Result Run = Space.run(Arguments);
    ASSERT_EQ(Run.Status, 0) << Run;
  }

  /// What the program prints when built with GNUstep and these other files.
  std::string runOnGnustep(const std::string &Compiler,
                           const std::string &Files) {
    Result Run = Space.exec(
        {"sh", "-c",
         Compiler +
             " $(gnustep-config --objc-flags) -O0 -w"
             " -I$(gcc -print-file-name=include) snapshot.m " +
             Files + " -o app $(gnustep-config --base-libs) && ./app"});
    EXPECT_EQ(Run.Status, 0) << Run;
    return Run.Out;
  }

  Workspace Space;
  std::string Clang = llvm::join(clangForGnustep(), " ");
};

#ifndef __APPLE__
TEST_F(Snapshot, MeasuresUnroundedSizesOnGnustep) {
  Space.write("Uses.m", RootClass + R"(
    @interface Odd : NSObject @end @interface Bits : NSObject @end
    @interface Empty : NSObject @end @interface Absent : NSObject @end
    #define SUBCLASS(Of) \
      @interface My##Of : Of { char _c; } @end @implementation My##Of @end
    SUBCLASS(Odd) SUBCLASS(Bits) SUBCLASS(Empty) SUBCLASS(Absent))");
  Space.write("App.m", R"(#import <Foundation/NSObject.h>
    @interface Odd : NSObject { id _a; const char _b[5]; } @end
    @implementation Odd @end
    @interface Empty : Odd @end
    @implementation Empty + (id)alloc { return [super alloc]; } @end
    @interface Bits : NSObject { int _a; unsigned _b : 3, _c : 9; } @end
    @implementation Bits @end
    int main(void) { return puts("the app's own output") < 0; })");
  writeProgram({"Uses.m"});
  std::string Output = runOnGnustep(Clang, "App.m");
  EXPECT_THAT(Output, HasSubstr("the app's own output"));
  EXPECT_THAT(Output, HasSubstr("name=Odd size=21 ctor=0 dtor=0 awz=0"));
  EXPECT_THAT(Output, HasSubstr("name=Empty size=21 ctor=0 dtor=0 awz=1"));
  EXPECT_THAT(Output, HasSubstr("name=Bits size=14 "));
  EXPECT_THAT(Output, HasSubstr("missing name=Absent"));

  // The same sizes, taken as an Apple system's, slide the subclasses.
  const size_t Platform = Output.find("platform=linux");
  ASSERT_NE(Platform, std::string::npos);
  Output.replace(Platform, 14, "platform=macos");
  llvm::StringRef Arch = llvm::StringRef(Output).split("arch=").second;
  Space.write("sizes.txt", Output);
  Result Run =
      Space.report({"--superclass-sizes", "sizes.txt", "--target",
                    Arch.split(' ').first.str() + "-apple-macos12", "Uses.m"});
  EXPECT_EQ(Run.size("MyOdd"), "22");
  EXPECT_EQ(Run.size("MyAbsent"), ">=9");
}

TEST_F(Snapshot, NeedsNoSourcesAndNoAppOnGnustep) {
  writeProgram({});
  for (const std::string &Compiler : {Clang, std::string("gcc -std=gnu11")}) {
    std::string Output = runOnGnustep(Compiler, "");
    EXPECT_THAT(Output, HasSubstr("class name=NSObject size=8 "));
    EXPECT_THAT(Output, HasSubstr("class name=NSOperation size="));
    EXPECT_THAT(Output, HasSubstr(" end lines="));
  }
}
#endif

TEST_F(Snapshot, CompilesForAppleWithAndWithoutArc) {
  Space.copyCase("snapshot");
  for (const char *Header : {"objc/runtime.h", "stdio.h", "stdlib.h",
                             "string.h", "dlfcn.h", "TargetConditionals.h"})
    Space.write(Header, "");
  writeProgram({});
  for (const AppleTarget &Target : {Ios, Mac, Watch})
    for (const char *Flag :
         {"-fobjc-arc", "-fno-objc-arc", "-DLOAD_FRAMEWORKS"})
      runTool(Space, "clang",
              {"-c", "-target", Target.Triple, Flag, "-I.", "-Wall", "-Wextra",
               "-Werror", "snapshot.m"});
}

} // namespace

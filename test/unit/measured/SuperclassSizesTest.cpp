#include "measured/SuperclassSizes.h"
#include "measured/Snapshot.h"
#include "gmock/gmock.h"

using namespace objclayout;
using testing::HasSubstr;

/// "NAME=SIZE " for each class, or the error.
static std::string sizes(const std::string &Text) {
  auto Classes = parseSuperclassSizes(Text, "/sizes");
  if (!Classes)
    return toString(Classes.takeError());
  std::string Shown;
  for (const MeasuredClass &Class : *Classes)
    Shown += Class.Name + "=" + std::to_string(Class.UnalignedSize) + " ";
  return Shown;
}

TEST(SizeList, ReadsWhatPeopleType) {
  for (const char *Text :
       {"UIView\t400\nCALayer\t48\n", "UIView,400.0\r\nCALayer,48",
        "UIView 400\rCALayer 48\r",
        "# iOS 17\n\nUIView = 0400 # x\nCALayer: 0x30",
        "sep=;\n\"Class\";\"Size\"\n\"UIView\";\"400\";\n;;\nCALayer;48;\n"})
    EXPECT_EQ(sizes(Text), "UIView=400 CALayer=48 ") << Text;
}

TEST(SizeList, NamesWhatIsWrong) {
  for (const char *Text :
       {"UIView", "UIView,big", "UIView,-4", "UIView,1,024", "UIView,400.5",
        "UIView,8.000", "400,UIView", "{\"UIView\": 400}"})
    EXPECT_THAT(sizes(Text), HasSubstr("/sizes:1: expected a class name"))
        << Text;
  EXPECT_THAT(sizes("# none\n"), HasSubstr("has no sizes"));
  EXPECT_THAT(sizes("UIView,0"), HasSubstr("too few"));
  EXPECT_THAT(sizes("UIView,4294967296"), HasSubstr("more than the runtime"));
  EXPECT_THAT(
      sizes("UIView,400\n\nUIView,408"),
      HasSubstr("/sizes:3: 'UIView' is given 408 bytes, but 400 on line 1"));
}

static const std::string Mark =
    "2025-01-02 10:00:00.1 Feed[412:77] objc-layout-snapshot: ";
static const std::string Begin =
    Mark + "begin version=1 arch=arm64 platform=ios os=Version 17.4\n";
static const std::string View =
    Mark + "class name=UIView size=401 ctor=0 dtor=1 awz=0 rawisa=0\n";

TEST(Snapshot, IsFoundAmongOtherOutput) {
  auto Classes = llvm::cantFail(parseSuperclassSizes(
      "Launched\n" + Begin + View + "noise, 12\n" + Mark +
          "missing name=MKMapView\n" + Mark + "end lines=2\n",
      "/sizes"));
  ASSERT_EQ(Classes.size(), 1u);
  EXPECT_EQ(Classes[0].UnalignedSize, 401u);
  EXPECT_EQ(Classes[0].Arch, "arm64");
  EXPECT_EQ(Classes[0].Where.Line, 3u);
  EXPECT_EQ(Classes[0].HasCxxCtor, false);
  EXPECT_EQ(Classes[0].HasCxxDtor, true);
  EXPECT_EQ(Classes[0].HasCustomAWZ, false);
  EXPECT_EQ(Classes[0].CanAllocNonpointer, true);
}

TEST(Snapshot, MustBeWhole) {
  std::string End = Mark + "end lines=1\n";
  EXPECT_THAT(sizes(Begin + View), HasSubstr("no 'end' line"));
  EXPECT_THAT(sizes(View + End), HasSubstr("'begin' line is missing"));
  EXPECT_THAT(sizes(Begin + End), HasSubstr("but has 0"));
  EXPECT_THAT(sizes(Mark + "begin version=2"),
              HasSubstr("version '2' is not known"));
}

TEST(Snapshot, TheProgramIsNotItsOutput) {
  std::string Program;
  llvm::raw_string_ostream Out(Program);
  writeSnapshotProgram({"UIView"}, Out);
  EXPECT_THAT(sizes(Program), HasSubstr("is the snapshot program"));
}

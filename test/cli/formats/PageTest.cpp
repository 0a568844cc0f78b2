// Drives the HTML page in headless Chromium.

#include "test/support/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "gmock/gmock.h"

using namespace llvm;

namespace objclayout::test {
namespace {

constexpr StringRef Shapes = R"(
#import <UIKit/UIKit.h>
@interface Shape : NSObject { BOOL _hidden; double _x; BOOL _dirty; double _y; short _rank; } @end
@implementation Shape @end
@interface Circle : Shape { char _pixels[1000000]; } @end
@implementation Circle @end
@interface Badge : UIView { int _count; } @end
@implementation Badge @end
@interface Mesh : NSObject { Vec3 _origin; } @end
@implementation Mesh @end
)";

/// What a user does and sees, for the tests' scripts.
constexpr StringRef Driver = R"(
const seen = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const see = (selector) => seen.push(all(selector).map((each) => each.textContent).join(" "));
const seeNames = () => see("#rows .code");
const click = (text) => all("button").find((each) => each.textContent === text).click();
const press = (key) => all("#list")[0].dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const type = (value) => Object.assign(all("#search")[0], { value }).dispatchEvent(new Event("input"));
)";

class Page : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_TRUE(sys::fs::can_execute(browserPath()))
        << "these tests need Chromium or Google Chrome";
  }

  /// Opens the page that \p Arguments make, runs \p Script in it, and returns
  /// what that saw, joined by '|'.
  std::string browse(const std::vector<std::string> &Arguments,
                     StringRef Script) {
    std::string Html = Dir.run(Arguments).Out;
    std::string Path = Dir.write(
        "page.html", (Html + "<script>" + Driver + Script +
                      "\ndocument.title = `[[${seen.join('|')}]]`;</script>")
                         .str());
    Result Shown = Dir.exec({browserPath(), "--headless", "--no-sandbox",
                             "--disable-gpu", "--disable-background-networking",
                             "--user-data-dir=" + Dir.path("profile"),
                             "--dump-dom", "file://" + Path});
    auto [Seen, Rest] =
        StringRef(Shown.Out).split("<title>[[").second.split("]]</title>");
    EXPECT_FALSE(Rest.empty()) << "the script did not finish\n" << Shown.Err;
    return Seen.str();
  }

  Workspace Dir;
};

TEST_F(Page, SortsSearchesAndFollowsTheKeyboard) {
  Dir.write("Shapes.m", Shapes);
  EXPECT_EQ(browse({"--format", "html", "Shapes.m"}, R"(
    seeNames();
    click("Calloc"); seeNames();
    click("Calloc"); seeNames();
    type("_PIXELS"); seeNames();
    type("lower-bound"); seeNames(); see(".sizes b");
    type("mesh"); see(".sizes b"); see(".map");
    type(""); press("End"); press("ArrowUp"); see("h2 > .code");
    click("Class"); click("Hierarchy"); type("circle"); seeNames();
    type(""); press("Home"); press("ArrowLeft"); seeNames();
  )"),
            "Badge Circle Mesh Shape|Circle Shape Badge Mesh|"
            "Badge Shape Circle Mesh|Circle|Badge|≥12 ≥16 ≥16 ≥16|? ? ? ?||"
            "Circle|NSObject Shape Circle|NSObject UIView Badge");
}

TEST_F(Page, MapsBytesBeforeAndAfterTheFix) {
  Dir.write("Shapes.m", Shapes);
  EXPECT_EQ(
      browse({"check", "--format", "html", "--class", "Shape", "Shapes.m"},
             R"(
    see("#detail .message b"); see("figcaption");
    see("figure:first-child .piece");
    seen.push(all("figure:last-child .hole").length < 2);
  )"),
      "avoidable-padding|Now 48 bytes  Fixed 32 bytes saves 16|"
      "isa _hidden hole _x _dirty hole _y _rank tail padding|true");
}

TEST_F(Page, SaysWhenNoOrderFreesAnything) {
  Dir.copyCase("reports/03-saving-that-frees-nothing");
  EXPECT_EQ(browse({"--format", "html", "--class", "Span", "."},
                   R"(see("figcaption b"); see("#detail .maps + p");)"),
            "Now|Rearranging its ivars frees nothing.");
}

TEST_F(Page, DrawsAHugeClassInFullOnRequest) {
  std::string Source = "#import <Foundation/Foundation.h>\n"
                       "@interface Wide : NSObject {";
  for (int Index = 0; Index < 301; ++Index)
    Source += "long _v" + std::to_string(Index) + ";";
  Dir.write("Wide.m", Source + "} @end\n@implementation Wide @end\n");
  EXPECT_EQ(browse({"--format", "html", "Wide.m"}, R"(
    seen.push(all(".map .ivar").length);
    all("#detail button").pop().click();
    seen.push(all(".map .ivar").length);
  )"),
            "199|301");
}

TEST_F(Page, NamesAndPathsStayText) {
  Dir.write("<!--<script>/<img src=x>.m", R"(
#import <Foundation/Foundation.h>
__attribute__((objc_runtime_name("</script><img src=x>")))
@interface A : NSObject { NSArray<NSString *> *_names; } @end
@implementation A @end
)");
  EXPECT_EQ(browse({"--format", "html", "."}, R"(
    seen.push(all("img").length, all("#rows .code")[0].textContent === "<" + "/script><img src=x>");
    seen.push(all("#detail")[0].textContent.includes("NSArray<NSString *> *"));
  )"),
            "0|true|true");
}

TEST_F(Page, DrawsOnlyWhatIsInSightOfTenThousandClasses) {
  std::string Source = "#import <Foundation/Foundation.h>\n";
  for (int Index = 0; Index < 10000; ++Index)
    Source += formatv(
        "@interface C{0} : {1} {{ int _v{0}; } @end\n"
        "@implementation C{0} @end\n",
        Index, Index % 20 ? "C" + std::to_string(Index - 1) : "NSObject");
  Dir.write("Many.m", Source);
  EXPECT_EQ(browse({"--format", "html", "Many.m"}, R"(
    see("#count"); press("End"); see("h2 > .code");
    seen.push(all("*").length < 2000);
    click("Hierarchy"); see("#count");
    type("_v9981"); seeNames();
  )"),
            "10,000 shown|C9999|true|10,001 shown|NSObject C9980 C9981");
}

} // namespace
} // namespace objclayout::test

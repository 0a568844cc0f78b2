// Uses the HTML page as a reader would, in each browser.

#include "Browser.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"
#include <map>

using namespace llvm;

namespace objclayout::test {
namespace {

constexpr StringRef Shapes = R"(
#import <UIKit/UIKit.h>
@interface Shape : NSObject { BOOL _hidden; double _x; BOOL _dirty; double _y; short _rank; } @end
@implementation Shape @end
@interface Circle : Shape { char _pixels[1000000]; } @end
@implementation Circle @end
@interface Badge : UIView { int _count; Shape *_outline; } @end
@implementation Badge @end
@interface Mesh : NSObject { Vec3 _origin; } @end
@implementation Mesh @end
@interface ASCollectionGalleryLayoutDelegate : NSObject @end
@implementation ASCollectionGalleryLayoutDelegate @end
)";

/// What the tests' expressions can call.
constexpr StringRef Helpers = R"(<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((each) => each.textContent.trim()).join(" ");
/** The texts that are cut off, or that lie beside the window. */
const cut = (selector) => all(selector).filter((each) => each.scrollWidth > each.clientWidth + 1 ||
  each.getBoundingClientRect().left < 0 || each.getBoundingClientRect().right > innerWidth).map((each) => each.textContent);
const isVisible = (id) => getComputedStyle(document.getElementById(id)).visibility === "visible";
/** The texts whose contrast with the colours behind them is below WCAG's 4.5. */
function faint() {
  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) Object.assign(paint, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (box) => (box ? [...behind(box.parentElement), getComputedStyle(box).backgroundColor] : ["white"]);
  return all("header *, main *").filter((box) => [...box.childNodes].some((node) => node.data?.trim())).filter((box) => {
    const ratio = luminance(behind(box)) / luminance([getComputedStyle(box).color]);
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map((box) => box.textContent);
}
</script>)";

const std::string Names = "texts('#rows .name .code')",
                  Title = "texts('h2 > .code, h2.code')", Search = "//input",
                  List = "//*[@id='list']";
const std::string Home = "\uE011", End = "\uE010", Left = "\uE012",
                  Up = "\uE013";

#define EXPECT_SEES(Expression, Text)                                          \
  EXPECT_EQ(web().await(Expression, Text), Text)

class Page : public testing::TestWithParam<Engine> {
protected:
  /// A browser takes seconds to start, so the tests share it.
  static inline std::map<Engine, Browser> Browsers;
  static void TearDownTestSuite() { Browsers.clear(); }
  static Browser &web() {
    return Browsers.try_emplace(GetParam(), GetParam()).first->second;
  }
  void SetUp() override {
    ASSERT_TRUE(web().isRunning());
    Dir.write("Shapes.m", Shapes);
  }

  std::string url() const { return "file://" + Dir.path("page.html"); }
  /// \p Style is put in place of the test for a dark screen.
  void make(std::vector<std::string> Arguments, StringRef Style = "") {
    append_range(Arguments, ArrayRef<std::string>{"--format", "html"});
    const std::string Html = Dir.run(Arguments).Out;
    Dir.write("page.html",
              Style.empty()
                  ? Html + Helpers.str()
                  : join(to_vector(split(Html, "(prefers-color-scheme: dark)")),
                         Style) +
                        Helpers.str());
  }
  void show(const std::vector<std::string> &Arguments) {
    make(Arguments);
    showInWindow(1280);
  }
  /// A frame stands in for the window, since no desktop browser's gets as
  /// narrow as a phone's.
  void showInWindow(unsigned Width, const std::string &Address = "") {
    web().go(
        "file://" +
        Dir.write(
            "window.html",
            "<body style=margin:0><iframe frameborder=0 height=700 width=" +
                utostr(Width) + " src='page.html" + Address + "'></iframe>"));
    web().enterFrame();
  }
  static void resize(unsigned Width) {
    web().leaveFrame();
    web().evaluate("document.querySelector('iframe').width = " + utostr(Width));
    web().enterFrame();
    EXPECT_SEES("innerWidth", utostr(Width));
  }
  static void press(const std::string &Button) {
    web().click("//button[starts-with(., '" + Button + "')]");
  }
  static void open(const std::string &Name) {
    web().click("//*[@id='rows']//*[contains(@class, 'code')][.='" + Name +
                "']");
  }
  static void search(const std::string &Text) {
    web().evaluate("all('#search')[0].value = ''");
    web().type(Search, Text);
  }

  Workspace Dir;
};

TEST_P(Page, SortsAndFollowsTheKeyboard) {
  show({"--class", "[C-S]*"});
  EXPECT_SEES(Names, "Circle Mesh Shape");
  press("Calloc");
  EXPECT_SEES(Names, "Circle Shape Mesh");
  press("Calloc");
  EXPECT_SEES(Names, "Shape Circle Mesh");
  web().type(List, End);
  EXPECT_SEES("texts('.sizes b')", "? ? ? ?");
  web().type(List, Up);
  EXPECT_SEES(Title, "Circle");
}

TEST_P(Page, BackReturnsToTheLastClass) {
  make({});
  web().go(url());
  open("Circle");
  web().click("//h2//a[.='Shape']");
  EXPECT_SEES(Title + " + location.hash", "Shape#Shape");
  web().back();
  EXPECT_SEES(Title + " + location.hash", "Circle#Circle");
}

TEST_P(Page, TheAddressNamesAClassAndItsTarget) {
  make({"--arch", "arm64", "--arch", "arm64_32"});
  web().go(url());
  open("Shape");
  EXPECT_SEES("location.hash", "#Shape/arm64-ios");
  search("mesh");
  web().go(url() + "#Circle/arm64_32");
  EXPECT_SEES(Title + " + texts('#rows [aria-selected=true] .target')",
              "Circlearm64_32 watchos");
  web().go(url() + "#Cirle%");
  EXPECT_SEES("texts('#panel p')", "This class was not found in the report.");
}

TEST_P(Page, SearchPutsTheVeryNameFirstAndSaysWhyOthersMatch) {
  make({});
  web().go(url());
  search("Shape");
  EXPECT_SEES(Title, "Shape");
  EXPECT_SEES("texts('.remark')", "file Shapes.m:12 ivar Shape * _outline "
                                  "superclass Shape file Shapes.m:10");
  press("Hierarchy");
  search("_pixels");
  EXPECT_SEES(Names, "NSObject Shape Circle");
  web().type(List, Home + Left);
  EXPECT_SEES(Names, "NSObject");
  search("circle");
  EXPECT_SEES(Title, "Circle");
}

TEST_P(Page, NamesStayReadableAtAnyWidth) {
  show({"--arch", "arm64", "--arch", "x86_64"});
  EXPECT_SEES("cut('#rows .name')", "");
  web().click("//option[starts-with(., 'x86_64')]");
  EXPECT_SEES("texts('#count')", "5 shown");
  resize(390);
  EXPECT_SEES("isVisible('detail')", "false");
  press("Waste");
  EXPECT_SEES("cut('#list, #rows .row > span')", "");
  EXPECT_SEES(
      "all('#list')[0].clientHeight > 9 * all('#rows .row')[0].clientHeight",
      "true");
  open("Shape");
  EXPECT_SEES("[isVisible('browser'), isVisible('detail')]", "false,true");
  EXPECT_SEES("cut('#detail, td, .piece')", "");
  press("‹");
  EXPECT_SEES("isVisible('browser')", "true");
}

TEST_P(Page, AFindingHasOneFixOnEachArchitecture) {
  std::string Source = "#import <Foundation/Foundation.h>\n@interface Wide : "
                       "NSObject @end\n@implementation Wide {\n";
  for (int Index = 0; Index < 16; ++Index)
    Source += formatv("  BOOL _b{0};\n  double _d{0};\n", Index);
  Dir.write("Wide.m", Source + "}\n@end\n");
  show({"check", "Wide.m", "--arch", "arm64", "--arch", "x86_64"});
  const std::string Text = Dir.run({"check", "Wide.m"}).Out;
  const int More = std::stoi(Text.substr(Text.find("and move ") + 9));
  const std::string Panel =
      "[all('.fix li').length, /more|nothing/.test(texts('p.message, .fix')), "
      "texts('p.message b, figcaption')]";
  const std::string Start = utostr(6 + More) + ",false,avoidable-padding Now ";
  EXPECT_SEES(Panel, Start + "320 bytes Fixed 160 bytes saves 160");
  web().click("//*[@id='panel']//a[starts-with(., 'x86_64')]");
  EXPECT_SEES(Panel, Start + "272 bytes Fixed 160 bytes saves 112");
  EXPECT_SEES("texts('p.message').includes('allocates 272')", "true");
}

TEST_P(Page, HasTheAdviceOfAdvise) {
  Dir.write("Row.m", R"(#import <Foundation/Foundation.h>
typedef NS_ENUM(NSInteger, Mood) { Calm, Cross };
@interface Row : NSObject
@property(nonatomic) Mood mood;
@property(nonatomic) int rank;
@end
@implementation Row
- (long)sum { return _mood + _rank; }
@end
)");
  const json::Object Advised =
      Dir.run({"advise", "Row.m", "--format", "json"}).json();
  const json::Array &Ranked = *Advised.getArray("advice");
  ASSERT_EQ(Ranked.size(), 1U);
  const json::Value &Step = Ranked[0].getAsObject()->getArray("steps")->front();
  const std::string Message = Step.getAsObject()->getString("message")->str();
  show({"Row.m"});
  EXPECT_SEES("all('.advice li')[0].firstChild.data", Message);
  press("Advice (1)");
  EXPECT_SEES("texts('#rows .figure')", "1 32 16 16");
}

TEST_P(Page, MapsNameEveryIvar) {
  make({});
  showInWindow(1280, "#Shape");
  EXPECT_SEES("texts('figure:first-child .keys')",
              "a _hidden a _dirty a _rank");
  EXPECT_SEES("all('figure:last-child .hole').length < 2", "true");
}

TEST_P(Page, ShowsTheSystemsBytesAsOneEstimatedBand) {
  make({});
  showInWindow(1280, "#Badge");
  EXPECT_SEES("texts('#panel p .badge')", "estimate");
  EXPECT_SEES("/^.*UIView.* ~[0-9]+ bytes$/.test(texts('.map .hidden.long'))",
              "true");
  EXPECT_SEES("all('.map .offset').pop().textContent[0]", "~");
  EXPECT_SEES("/allocates [0-9]+/.test(texts('.range'))", "true");
}

TEST_P(Page, TextHasEnoughContrastInLightAndDark) {
  for (StringRef Style : {"not all", "all"}) {
    make({"check"}, Style);
    showInWindow(1280);
    EXPECT_SEES("faint()", "");
    press("Classes");
    for (const char *Name : {"Badge", "Mesh", "Shape"}) {
      open(Name);
      EXPECT_SEES("faint()", "");
    }
  }
}

TEST_P(Page, NamesAndPathsStayText) {
  Dir.write("odd/<!--<script>/<img src=x>.m", R"(
#import <Foundation/Foundation.h>
__attribute__((objc_runtime_name("</script><img src=x>")))
@interface A : NSObject { NSArray<NSString *> *_names; } @end
@implementation A @end
)");
  show({"odd"});
  EXPECT_SEES("all('img').length + " + Names, "0</script><img src=x>");
  EXPECT_SEES("texts('#panel').includes('NSArray<NSString *> *')", "true");
}

TEST_P(Page, DrawsOnlyWhatIsInSightOfALargeReport) {
  std::string Source =
      "#import <Foundation/Foundation.h>\n@interface A : NSObject {";
  for (int Index = 0; Index < 301; ++Index)
    Source += formatv("long _v{0};", Index);
  Source += "} @end\n@implementation A @end\n";
  for (int Index = 1000; Index < 4000; ++Index)
    Source += formatv(
        "@interface C{0} : NSObject @end @implementation C{0} @end\n", Index);
  Dir.write("Many.m", Source);
  show({"Many.m"});
  EXPECT_SEES("all('.map .ivar').length", "199");
  press("Only the first");
  EXPECT_SEES("all('.map .ivar').length", "301");
  web().type(List, End);
  EXPECT_SEES(Title, "C3999");
  EXPECT_SEES("[texts('#count'), all('*').length < 2000]", "3,001 shown,true");
}

INSTANTIATE_TEST_SUITE_P(Chromium, Page, testing::Values(Engine::Chromium));
INSTANTIATE_TEST_SUITE_P(WebKit, Page, testing::Values(Engine::WebKit));

} // namespace
} // namespace objclayout::test

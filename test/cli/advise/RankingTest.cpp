#include "test/cli/advise/Advised.h"

using namespace llvm;
using namespace testing;

namespace objclayout::test {
namespace {

class Ranking : public Advised {
protected:
  /// A class that another order makes \p Flags - 1 words smaller.
  void writeClass(StringRef Name, StringRef Heading, StringRef Methods = "",
                  unsigned Flags = 3) {
    std::string Ivars, Uses;
    for (unsigned Index = 0; Index < Flags; ++Index) {
      Ivars += formatv("  char _c{0};\n  id _o{0};\n", Index);
      Uses += formatv("_c{0} = !_o{0}; ", Index);
    }
    Space.write((Name + ".m").str(),
                formatv("#import <UIKit/UIKit.h>\n@interface {0} : "
                        "{1}\n{2}\n@end\n@implementation {0} {{\n{3}}\n- "
                        "(void)use {{ {4}}\n@end\n",
                        Name, Heading, Methods, Ivars, Uses)
                    .str());
  }

  /// "Post many", in the order of the list.
  std::vector<std::string> ranking(std::vector<std::string> Arguments = {}) {
    std::vector<std::string> Lines;
    for (const json::Value &Each : advice(std::move(Arguments)))
      Lines.push_back(formatv("{0} {1}",
                              *Each.getAsObject()->getString("class"),
                              *Each.getAsObject()->getString("instances")));
    return Lines;
  }
};

TEST_F(Ranking, ManyComeFirstAndOneLastWhateverTheySave) {
  writeClass("AppDelegate", "NSObject <UIApplicationDelegate>", "", 9);
  writeClass("Store", "NSObject", "+ (instancetype)sharedStore;", 5);
  writeClass("Plain", "NSObject", "", 7);
  writeClass("Post", "NSObject", "", 5);
  writeClass("Row", "UITableViewCell");
  Space.write("Feed.h", "NSDictionary<id, Post *> *posts;");
  EXPECT_THAT(ranking(), ElementsAre("Post many", "Row many", "Plain unknown",
                                     "AppDelegate one", "Store one"));
  EXPECT_THAT(Space.run({"advise"}).Out,
              AllOf(HasSubstr("1. Post. Many instances: it is a collection's "
                              "element type (Feed.h:1)"),
                    HasSubstr("as UITableViewCell hides its size"),
                    Not(HasSubstr("AppDelegate")),
                    HasSubstr("2 classes with one instance")));
}

TEST_F(Ranking, PaddingInASingleInstanceDoesNotFailACheck) {
  writeClass("Store", "NSObject", "+ (instancetype)sharedStore;");
  const Result Single = Space.run({"check", "--verbose"});
  EXPECT_EQ(Single.Status, 0) << Single;
  EXPECT_THAT(Single.Out, HasSubstr("note: 'Store' allocates 64 bytes"));
  Space.write("Shop.h", "NSArray<Store *> *stores;");
  EXPECT_EQ(Space.run({"check"}).Status, 1);
}

TEST_F(Ranking, ReadsLoopsAndCollections) {
  writeClass("Post", "NSObject", "+ (instancetype)postWithText:(id)text;");
  const std::pair<const char *, const char *> Cases[] = {
      {"void f() { for (int i = 0; i < 9; i++) { g(); if (i) { [Post new]; } } "
       "}",
       "many"},
      {"void f() { while (g()) add([[Post alloc] init]); }", "many"},
      {"void f() { [a enumerateObjectsUsingBlock:^(id x) { [Post "
       "postWithText:x]; }]; }",
       "many"},
      {"void f() { for (Post *post in all) {} }", "many"},
      {"void f() { for (;;) { g(); } [Post new]; }", "unknown"},
      {"void f() { while (g()) h(); [Post new]; }", "unknown"},
      {"void f() { for (;;) { [Post class]; } }", "unknown"},
      {"Future<Post *> *next;", "unknown"}};
  for (const auto &[Code, Count] : Cases) {
    Space.write("Use.h", Code);
    EXPECT_THAT(ranking(), ElementsAre(std::string("Post ") + Count)) << Code;
  }
  Space.write("AppTests/Use.swift", "var posts: [Post] = []");
  EXPECT_THAT(ranking(), ElementsAre("Post unknown"));
  Space.write("Use.swift", "var posts: [Post] = []");
  EXPECT_THAT(ranking(), ElementsAre("Post many"));
}

TEST_F(Ranking, AHeapListingOverrulesTheSources) {
  writeClass("Store", "NSObject", "+ (instancetype)sharedStore;");
  writeClass("Post", "NSObject", "", 5);
  writeClass("Draft", "NSObject", "", 5);
  Space.write("Feed.h", "NSArray<Post *> *posts; NSArray<Draft *> *drafts;");
  Space.write("heap.txt",
              "   COUNT     BYTES       AVG   CLASS_NAME   TYPE    BINARY\n"
              "   =====     =====       ===   ==========   ====    ======\n"
              "     100      6400      64.0   Store        ObjC    App\n"
              "       1        96      96.0   Post         ObjC    App\n");
  EXPECT_THAT(ranking({"--heap", "heap.txt"}),
              ElementsAre("Store many", "Draft many", "Post one"));
}

} // namespace
} // namespace objclayout::test

// Classes written in random styles. fix compiles each edit and compares names,
// types and visibility, so an edit that it drops here is a fault of the
// rewrite.

#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout::test;
using testing::HasSubstr;
using testing::Not;

namespace {

class Author {
public:
  explicit Author(unsigned Seed) : Random(Seed) {}

  std::string writeFile(unsigned Classes) {
    std::string Text = "#import <Foundation/Foundation.h>\n";
    for (unsigned I = 0; I < Classes; ++I) {
      const std::string Name = "C" + utostr(I);
      const std::string Super =
          I && oneIn(2) ? "C" + utostr(Random() % I) : "NSObject";
      Text += "@interface " + Name;
      Text += " : " + Super + block();
      Text += properties() + "@end\n@interface " + Name + " ()";
      Text += block() + "@end\n@implementation " + Name;
      Text += block() + "@end\n";
    }
    return Text;
  }

  /// Each comment that was written.
  std::vector<std::string> Comments;

private:
  bool oneIn(unsigned Count) { return Random() % Count == 0; }
  std::string pick(ArrayRef<const char *> All) {
    return All[Random() % All.size()];
  }
  std::string name() { return "v" + utostr(++Names); }
  std::string comment() { return Comments.emplace_back("<" + name() + ">"); }

  std::string declaration() {
    if (oneIn(4))
      return pick({"id ", "__weak id ", "NSArray<NSString *> *"}) + name() +
             ";";
    std::string Text =
        pick({"char ", "char ", "short ", "unsigned int ", "double "});
    const bool IsInteger = Text != "double ";
    do {
      const unsigned Form = Random() % 8;
      Text += Form == 0                ? "(*" + name() + ")(int, int)"
              : Form == 1              ? name() + "[3]"
              : Form == 2              ? "*" + name()
              : Form == 3 && IsInteger ? name() + " : 3"
                                       : name();
      Text += oneIn(3) ? ", " : ";";
    } while (Text.back() != ';');
    return Text;
  }

  std::string line() {
    std::string Text = oneIn(8) ? "\n  // " + comment() + "\n" : "";
    if (oneIn(8))
      Text += pick({"@public", "@private", "@protected"}) + pick({" ", "\n"});
    Text += "  " + declaration();
    if (oneIn(5))
      return Text + " // " + comment() + "\n";
    return Text + (oneIn(8) ? " /* " + comment() + " */" : "") +
           (oneIn(5) ? "" : "\n");
  }

  std::string block() {
    if (oneIn(3))
      return pick({"\n", " "});
    std::string Text = pick({" {\n", "\n{\n", " {"});
    for (unsigned Count = Random() % 5; Count; --Count)
      if (oneIn(12))
        Text +=
            "\n#if " + pick({"0", "1"}) + "\n  " + declaration() + "\n#endif\n";
      else
        Text += line();
    return Text + "}\n";
  }

  std::string properties() {
    std::string Text;
    for (unsigned Count = Random() % 3; Count; --Count)
      Text += "@property(nonatomic) " +
              pick({"BOOL ", "short ", "int ", "id "}) + name() + ";\n";
    return Text;
  }

  std::mt19937 Random;
  unsigned Names = 0;
};

TEST(RandomStyles, EveryEditCompilesAndNoCommentIsLost) {
  for (unsigned Seed = 1; Seed <= 3; ++Seed) {
    SCOPED_TRACE(Seed);
    const Workspace Work;
    Author Writer(Seed);
    const std::string Source = Writer.writeFile(150);
    Work.write("main.m", Source);
    Work.run({"fix", "-o", "fix.diff"});
    const Result Run = Work.run({"fix", "--write"});
    EXPECT_GT(StringRef(Run.Out).count('\n'), 30u) << Run;
    EXPECT_THAT(Run.Err, Not(HasSubstr("dropped")));
    const std::string Fixed = Work.read("main.m");
    for (const std::string &Comment : Writer.Comments)
      EXPECT_EQ(StringRef(Fixed).count(Comment), 1u) << Comment;
    EXPECT_EQ(Work.run({"check"}).Status, 0);
    EXPECT_EQ(Work.run({"fix"}).Out, "");
    Work.write("main.m", Source);
    Work.exec({"git", "apply", "fix.diff"});
    EXPECT_TRUE(Work.read("main.m") == Fixed);
  }
}

} // namespace

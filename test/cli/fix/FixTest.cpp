#include "test/support/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout::test;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

namespace {

const std::string Foundation = "#import <Foundation/Foundation.h>\n";
const std::string Padded =
    " {\n  BOOL _a;\n  id _p;\n  BOOL _b;\n  id _q;\n}\n";

std::string classWith(const std::string &Ivars) {
  return Foundation + "@interface A : NSObject" + Ivars +
         "@end\n@implementation A\n@end\n";
}

/// Applies the diff both ways, and compares that with --write.
void expectDiffApplies(StringRef Name, const std::string &Source) {
  const Workspace Work;
  Work.write(Name, Source);
  const Result Diff = Work.run({"fix", "-o", "fix.diff"});
  EXPECT_EQ(Work.read(Name), Source) << Diff;
  Work.run({"fix", "--write"});
  const std::string Fixed = Work.read(Name);
  EXPECT_NE(Fixed, Source);
  for (const std::vector<std::string> &Command :
       {std::vector<std::string>{"git", "apply", "fix.diff"},
        {"patch", "--binary", "-p1", "-i", "fix.diff"}}) {
    Work.write(Name, Source);
    const Result Applied = Work.exec(Command);
    EXPECT_EQ(Work.read(Name), Fixed) << Applied;
  }
}

/// Each folder under test/cases/fix has the files of a project, and for each
/// that must change a NAME.fixed.
class FixCase : public testing::TestWithParam<std::string> {};

TEST_P(FixCase, GivesTheExpectedTextAndThenNothingMore) {
  const Workspace Original, Work;
  for (const Workspace *Copy : {&Original, &Work})
    Copy->copyCase("fix/" + GetParam());
  Work.write(".git/HEAD", "");
  const int Warned = Work.run({"check"}).Status;
  const Result Run = Work.run({"fix", "--write"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Err, Not(HasSubstr("dropped")));
  EXPECT_EQ(Warned, !Run.Out.empty()) << Run;
  std::error_code Failure;
  for (sys::fs::directory_iterator It(Original.root(), Failure), End; It != End;
       It.increment(Failure)) {
    const std::string Name = StringRef(It->path()).rsplit('/').second.str();
    const bool Changes = sys::fs::exists(It->path() + ".fixed");
    EXPECT_EQ(Work.read(Name), Original.read(Changes ? Name + ".fixed" : Name))
        << Name;
  }
  EXPECT_EQ(Work.run({"fix"}).Out, "");
  EXPECT_EQ(Work.run({"check"}).Status, 0);
}

INSTANTIATE_TEST_SUITE_P(Cases, FixCase, testing::ValuesIn(casesIn("fix")),
                         [](const auto &Info) {
                           std::string Name = Info.param;
                           replace(Name, '-', '_');
                           return Name;
                         });

TEST(Fix, TheDiffAppliesWithGitAndPatch) {
  expectDiffApplies("Sources/My Class.m", classWith(Padded));
  expectDiffApplies("Caf\xC3\xA9 \"1\".m",
                    Foundation +
                        "@interface A : NSObject\n@end\n@implementation A "
                        "{ BOOL a; id p; BOOL b; id q; } @end");
  std::string Windows = "\xEF\xBB\xBF";
  for (char Next : classWith(Padded))
    Windows += Next == '\n' ? "\r\n" : std::string(1, Next);
  expectDiffApplies("A.m", Windows);
}

TEST(Fix, KeepsLineEndsTabsModesAndLinks) {
  const Workspace Work;
  auto Source = [](const std::string &Ivars) {
    return "\xEF\xBB\xBF@interface A : NSObject {\r\n" + Ivars +
           "}\r\n@end\r\n@implementation A\r\n@end\r\n";
  };
  const std::string Real = Work.write(
      "real/A.m",
      Source("\tBOOL a; // \xE9\r\n\tid p;\r\n\tid q;\r\n\tBOOL b;\r\n"));
  ASSERT_FALSE(sys::fs::setPermissions(Real, sys::fs::perms(0640)));
  ASSERT_FALSE(sys::fs::create_link(Real, Work.path("Link.m")));
  Work.run({"fix", "--write", "Link.m", "--", "-include",
            "Foundation/Foundation.h"});
  EXPECT_EQ(Work.read("real/A.m"),
            Source("\tid p;\r\n\tid q;\r\n\tBOOL a; // \xE9\r\n\tBOOL b;\r\n"));
  EXPECT_TRUE(sys::fs::is_symlink_file(Work.path("Link.m")));
  EXPECT_EQ(*sys::fs::getPermissions(Real), 0640);
}

TEST(Fix, LeavesExcludedAndSystemHeadersAlone) {
  const Workspace Work;
  Work.write("Kit/A.h",
             Foundation + "@interface A : NSObject" + Padded + "@end\n");
  Work.write("A.m", "#import <A.h>\n@implementation A\n@end\n");
  EXPECT_NE(Work.run({"fix", "--", "-IKit"}).Out, "");
  EXPECT_EQ(Work.run({"fix", "--exclude", "Kit", "--", "-IKit"}).Out, "");
  EXPECT_EQ(Work.run({"check", "--exclude", "Kit", "--", "-IKit"}).Status, 0);
  EXPECT_EQ(Work.run({"fix", "--", "-isystem", "Kit"}).Out, "");
}

// The text of the project cannot show what a macro on the command line does.

TEST(Fix, DropsOnlyTheEditThatBreaksTheBuild) {
  const Workspace Work;
  const std::string Fragile = R"(
@interface B : NSObject {
  char _a;
  double _p LIKE(a);
  char _b LIKE(p);
  double _q LIKE(b);
}
@end
@implementation B
@end
)";
  Work.write("A.m", classWith(Padded) + Fragile);
  auto Run = [&](std::vector<std::string> Arguments) {
    Arguments.insert(Arguments.end(),
                     {"--", "-DLIKE(x)=__attribute__((guarded_by(_##x)))"});
    return Work.run(Arguments);
  };
  const Result Fix = Run({"fix", "--write"});
  EXPECT_EQ(Fix.Out, "A: allocates 32 bytes instead of 48\n") << Fix;
  EXPECT_THAT(Fix.Err, HasSubstr("dropped, since A.m would get the error"));
  EXPECT_THAT(Work.read("A.m"), HasSubstr(Fragile));
  EXPECT_EQ(Run({"check"}).Status, 0);
}

TEST(Fix, DropsAnEditThatOnlyABodyObjectsTo) {
  const Workspace Work;
  Work.copyCase("fix/header-unused");
  Work.write(".git/HEAD", "");
  Work.write("Peek.m", "#import \"Base.h\"\n@implementation Base (Peek)\n"
                       "- (double)peek { return IVAR(scale); }\n@end\n");
  const Result Run = Work.run({"fix", "--", "-DIVAR(x)=_##x"});
  EXPECT_EQ(Run.Out, "");
  EXPECT_THAT(Run.Err, HasSubstr("dropped, since Peek.m would get the error"));
  EXPECT_EQ(Work.run({"check", "--", "-DIVAR(x)=_##x"}).Status, 0);
  EXPECT_EQ(Work.run({"check", "--", "-DIVAR(x)=0"}).Status, 1);
}

TEST(Fix, DropsAnEditToAHeaderIfASubclassCannotBeParsed) {
  const Workspace Work;
  Work.write("A.h", Foundation + "@interface A : NSObject" + Padded + "@end\n");
  Work.write("A.m", "#import \"A.h\"\n@implementation A\n@end\n");
  Work.write(
      "B.m",
      "#import \"A.h\"\n@interface B : A\n@end\n@implementation B\n@end\n"
      "#pragma clang __debug parser_crash\n");
  const Result Run = Work.run({"fix"});
  EXPECT_EQ(Run.Out, "");
  EXPECT_THAT(Run.Err, HasSubstr("B.m could not be compiled to prove it"));
}

TEST(Fix, ErrorsThatWereThereBeforeDoNotStopIt) {
  const Workspace Work;
  Work.write("A.m", classWith(Padded) + "void f(void) { undeclared = 1; }\n");
  EXPECT_THAT(Work.run({"fix"}).Out, HasSubstr("-  BOOL _"));
}

TEST(Fix, ServesEveryArchitecture) {
  const Workspace Work;
  Work.write("A.m",
             classWith(" {\n  int _a;\n  double _x;\n  BOOL _b;\n  id _p;\n"
                       "  BOOL _c;\n  double _y;\n  long _n;\n}\n"));
  const Result Run =
      Work.run({"fix", "--write", "--target", "arm64-apple-ios15", "--target",
                "arm64_32-apple-watchos8"});
  EXPECT_THAT(Run.Out,
              AllOf(HasSubstr("A (arm64): allocates 48 bytes instead of 64"),
                    Not(HasSubstr("dropped"))))
      << Run;
  EXPECT_EQ(Work.run({"check", "--target", "arm64_32-apple-watchos8"}).Status,
            0);
}

TEST(Fix, WorksWithFragileIvars) {
  const Workspace Work;
  Work.write(
      "A.m",
      "@interface A {\n  Class isa;\n  char a;\n  id p;\n  char b;\n  id q;\n  "
      "char c;\n  id r;\n  char d;\n}\n@end\n@implementation A\n@end\n");
  const Result Run =
      Work.run({"fix", "--write", "--", "-target", "x86_64-linux-gnu",
                "-fobjc-runtime=gcc", "-fno-objc-arc"});
  EXPECT_THAT(Run.Out, HasSubstr("A: allocates 56 bytes instead of 88")) << Run;
}

TEST(Fix, FactsFilesGetFindingsButNoEdits) {
  const Workspace Work;
  Work.write("A.m", classWith(Padded));
  Work.run({"A.m", "--emit-facts", "a.facts"});
  EXPECT_EQ(Work.run({"check", "a.facts"}).Out, Work.run({"check", "A.m"}).Out);
  const Workspace Elsewhere;
  EXPECT_EQ(
      Work.run({"check", Elsewhere.write("a.facts", Work.read("a.facts"))})
          .Status,
      1);
  const Result Run = Work.run({"fix", "a.facts"});
  EXPECT_EQ(Run.Out, "");
  EXPECT_THAT(Run.Err, HasSubstr("comes from a binary or a facts file"));
}

} // namespace

// Each short cut of the prover is taken where it holds, and not where the
// compile that it spares would have objected.

#include "test/support/Workspace.h"
#include "llvm/Support/JSON.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout::test;
using testing::HasSubstr;

namespace {

/// A pod, which is reported in Release and also built in Debug.
class ShortCuts : public testing::Test {
protected:
  ShortCuts() {
    Work.write("Kit.podspec", R"(Pod::Spec.new do |s|
  s.name = 'Kit'
  s.platform = :ios, '15.0'
  s.source_files = '*.{h,m}'
  s.compiler_flags = '-DIVAR(x)=_##x'
end
)");
  }

  /// \p Reason is null if the edit is to be made.
  void expectOutcome(const char *Reason) {
    const Result Fix = Work.run(
        {"fix", "--no-cache", "--in-process", "--time-trace", "trace"});
    EXPECT_EQ(Fix.Status, 0) << Fix;
    EXPECT_EQ(Fix.Out.empty(), Reason != nullptr) << Fix;
    EXPECT_THAT(Fix.Err, HasSubstr(Reason ? Reason : "The diff edits"));
  }

  /// How often the last run parsed the file.
  size_t parsesOf(StringRef Name) const {
    const json::Value Trace = cantFail(json::parse(Work.read("trace")));
    return count_if(
        *Trace.getAsObject()->getArray("traceEvents"),
        [&](const json::Value &Value) {
          const json::Object &Event = *Value.getAsObject();
          return Event.getString("name") == "Parse file" &&
                 Event.getObject("args")->getString("detail")->ends_with(Name);
        });
  }

  const Workspace Work;
};

/// The old and the new text as reported, and the new one in both builds.
constexpr size_t LeastParses = 4;

const std::string Card = "#import <objc/NSObject.h>\n"
                         "@interface Card : NSObject\n@end\n";

TEST_F(ShortCuts, BuildsWithTheSameFactsShareAParseOfTheOldText) {
  auto Write = [&](const std::string &InDebug) {
    Work.write("Card.m", Card + "#if DEBUG\n#define THEN " + InDebug + R"(
#else
#define THEN
#endif
@implementation Card {
  char _a THEN;
  double _p;
  double _q;
  char _b, _c;
  double _r;
  char _d, _e;
}
@end
)");
  };
  Write("");
  expectOutcome(nullptr);
  EXPECT_EQ(parsesOf("Card.m"), LeastParses);
  Write("; @private");
  expectOutcome(nullptr);
  EXPECT_EQ(parsesOf("Card.m"), LeastParses + 2);
}

TEST_F(ShortCuts, BuildsThatCompileAlikeAreParsedOnce) {
  Work.write("Card.m", Card + R"(@implementation Card {
  char _a;
  P _p;
  B _b;
  double _q;
}
@end
)");
  auto Write = [&](const std::string &Other) {
    Work.write("Kit.podspec", R"(Pod::Spec.new do |s|
  s.name = 'Kit'
  s.platform = :ios, '15.0'
  s.default_subspec = 'Core'
  s.subspec 'Core' do |core|
    core.source_files = '*.m'
    core.compiler_flags = '-DP=double -DB=char'
  end
  s.subspec 'Other' do |other|
    other.source_files = '*.m'
)" + Other + "\n  end\nend\n");
  };
  Write("other.compiler_flags = '-DB=int -DP=double -DB=char'");
  expectOutcome(nullptr);
  EXPECT_EQ(parsesOf("Card.m"), LeastParses);
  Write("other.compiler_flags = '-DP=double -DB=char -DP=char -DB=double'");
  expectOutcome("would grow");
  Write(R"(other.compiler_flags = '-DP=double -DB=char'
other.prefix_header_contents = "#undef P\n#undef B\n#define P char\n#define B double")");
  expectOutcome("would grow");
}

TEST_F(ShortCuts, ALabelInAMacroCanHideBehindEqualFacts) {
  Work.write("Card.m", Card + R"(#if DEBUG
#define THEN ; @public
#else
#define THEN
#endif
@interface Card () {
  char _a THEN;
  double _p;
}
@end
@implementation Card {
  char _b;
  double _q;
}
@end
)");
  expectOutcome("would change");
}

TEST_F(ShortCuts, BodiesAreCompiledOnlyIfTheyMayNameAnIvarThatPassesThem) {
  // '_scale' moves down, so that '_flag' can come first.
  auto Write = [&](const std::string &Between) {
    Work.write("Card.m", R"(#import <Foundation/Foundation.h>
typedef char Flag;
@interface Base : NSObject { Flag _seen; }
@end
@interface Card : Base
@end
@interface Card () { double _scale; }
@end
@implementation Base
@end
@implementation Card (Between)
- (double)peek {
)" + Between + R"(
  return 0;
}
@end
@implementation Card {
  Flag _flag;
  double _angle;
}
- (double)sum { return _scale + IVAR(angle); }
@end
)");
  };
  Write("");
  expectOutcome(nullptr);
  EXPECT_EQ(parsesOf("Card.m"), LeastParses);
  Write("(void)IVAR(cmd);");
  expectOutcome(nullptr);
  EXPECT_GT(parsesOf("Card.m"), LeastParses);

  // No rule for the repository's text sees these: the macros are elsewhere.
  Work.write("Peek.tbl", "#define PEEK _scale\n");
  Work.write("Peek.h", "#define LOOK(x) IVAR(x)\n#include \"Peek.tbl\"\n");
  for (const std::string Use :
       {"IVAR(scale)", "__CONCAT(_, scale)", "LOOK(scale)", "PEEK"}) {
    SCOPED_TRACE(Use);
    Write("#if DEBUG\n(void)" + Use + ";\n#endif");
    Work.write("Card.m", "#import \"Peek.h\"\n" + Work.read("Card.m"));
    expectOutcome("would get the error");
  }
}

TEST_F(ShortCuts, RelativesAreParsedOnlyIfTheyCouldMatter) {
  Work.write("Base.h", "#import <objc/NSObject.h>\n"
                       "@interface Base : NSObject { char _seen; }\n@end\n");
  auto Write = [&](const std::string &Hidden, const std::string &Ivars) {
    Work.write("Base.m",
               "#import \"Base.h\"\n@implementation Base\n#if DEBUG\n" +
                   Hidden + "\n#endif\n@end\n");
    Work.write("Card.m", "#import \"Base.h\"\n@interface Card : Base\n@end\n"
                         "@implementation Card {\n" +
                             Ivars + "}\n@end\n");
  };
  Write("",
        "char _a;\ndouble _p;\nchar _b;\ndouble _q;\nchar _c;\ndouble _r;\n");
  expectOutcome(nullptr);
  EXPECT_EQ(parsesOf("Base.m"), 1U);

  // Here the class comes to start earlier, and so may slide further.
  const std::string Ivars = "double _p;\ndouble _q;\nchar _a;\n";
  Write("", Ivars);
  expectOutcome(nullptr);
  Write("{ char _hidden[7]; }", Ivars);
  expectOutcome("would grow");
}

} // namespace

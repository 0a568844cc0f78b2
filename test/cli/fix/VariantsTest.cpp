// fix sees one configuration of some of a project's files, but its edits land
// in all. So random classes are fixed as a Release build for iOS, and Clang
// then builds every variant, with a client that fix was not given.
//
// OBJCLAYOUT_FIX_CLASSES=2000 makes a longer run.

#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout::test;
using testing::HasSubstr;
using testing::Not;

namespace {

const char *const Prelude = R"(
typedef _Bool BOOL;
void *memset(void *, int, __SIZE_TYPE__);
__attribute__((objc_root_class)) @interface Root { Class isa; } @end
typedef struct __attribute__((capability("mutex"))) { int word; } Lock;
typedef short Modern __attribute__((availability(ios, introduced=17.0)));
typedef short Retired __attribute__((deprecated));
#define GUARDED_BY(lock) __attribute__((guarded_by(lock)))
#define MODERN __attribute__((availability(ios, introduced=17.0)))
#define PASTED(name) _##name
#if DEBUG
#define BACK weak
#define COUNTER long
#define DEBUG_IVAR(name) short name;
#define DEBUG_PUBLIC @public
#else
#define BACK unsafe_unretained
#define COUNTER short
#define DEBUG_IVAR(name)
#define DEBUG_PUBLIC
#endif
)";

class Author {
public:
  explicit Author(unsigned Seed) : Random(Seed) {}

  void addClass();

  std::string Header = "#import \"Prelude.h\"\n", Source, Client;
  /// Stretches of text that no edit may break up.
  std::vector<std::string> Intact;

private:
  bool oneIn(unsigned Count) { return Random() % Count == 0; }
  std::string pick(ArrayRef<const char *> All) {
    return All[Random() % All.size()];
  }
  std::string stem() { return "v" + utostr(++Names); }
  std::string condition() {
    return pick({"#if DEBUG\n", "#if !DEBUG\n", "#if MAC\n", "#if !MAC\n"});
  }
  std::string plainIvars(bool AreInHeader);
  void addOddIvars();
  void addProperty();

  std::mt19937 Random;
  unsigned Names = 0;
  /// The parts of the class that is being written.
  std::string Properties, Extension, Ivars, Methods, Uses;
};

std::string Author::plainIvars(bool AreInHeader) {
  std::string Text;
  for (unsigned Count = Random() % (AreInHeader ? 3 : 6); Count; --Count) {
    const std::string Stem = stem();
    Text += "  " + pick({"BOOL", "BOOL", "int", "double", "double", "id"});
    Text += " _" + Stem + ";\n";
    if (!AreInHeader || !oneIn(3))
      continue;
    const std::string Use =
        "  (void)" + (oneIn(2) ? "_" + Stem : "PASTED(" + Stem + ")") + ";\n";
    Uses += oneIn(2) ? Use : condition() + Use + "#endif\n";
  }
  return Text;
}

void Author::addOddIvars() {
  const std::string A = "_" + stem(), B = "_" + stem(), C = "_" + stem();
  switch (Random() % 14) {
  case 0:
    Ivars +=
        condition() + "  id " + A + ";\n#else\n  BOOL " + B + ";\n#endif\n";
    return;
  case 1:
    Ivars += "  Lock " + A + ";\n  double " + B + " GUARDED_BY(" + A + ");\n";
    return;
  case 2:
    Ivars += "  Lock " + A + ";\n  double " + C + ";\n" + condition() +
             "  double " + B + " GUARDED_BY(" + A + ");\n#endif\n";
    return;
  case 3:
    Ivars += "  char " + A + ";\n  double " + C +
             ";\n#if DEBUG\n  __typeof__(" + "sizeof(int)) " + B +
             ";\n#endif\n";
    return;
  case 4:
    Ivars += "  DEBUG_IVAR(" + A + ")\n";
    return;
  case 5:
    Ivars += "#if DEBUG\n  enum { K" + A + " = 2 } " + A +
             ";\n#else\n  enum { K" + A + " = 4 } " + A + ";\n#endif\n  char " +
             B + "[K" + A + "];\n";
    return;
  case 6:
    Ivars += Intact.emplace_back("  float " + A + ";\n  float " + B +
                                 ";\n  float " + C + ";\n");
    Methods += "- (void)clear" + A + " {\n" + condition() + "  memset(&" + A +
               ", 0, 3 * sizeof(float));\n#endif\n}\n";
    return;
  case 7:
    Ivars += "\n" +
             Intact.emplace_back("  // About " + A + "\n  BOOL " + A + ";\n") +
             "  double " + B + ";\n\n";
    return;
  case 8:
    Ivars += "#pragma clang diagnostic push\n#pragma clang diagnostic ignored "
             "\"-Wdeprecated-declarations\"\n  Retired " +
             A + ";\n#pragma clang diagnostic pop\n";
    return;
  default:
    return;
  }
}

void Author::addProperty() {
  const std::string Name = stem();
  const std::string Plain = "@property(nonatomic) short " + Name + ";\n";
  switch (Random() % 14) {
  case 0:
    Properties += Plain;
    Ivars += "#if DEBUG\n  short _" + Name + ";\n#endif\n";
    return;
  case 1:
    Properties += Plain;
    Ivars += "  DEBUG_IVAR(_" + Name + ")\n";
    return;
  case 2:
    Properties += Plain;
    Extension += "#if MAC\n@interface CLASS () {\n  short _" + Name +
                 ";\n}\n@end\n#endif\n";
    return;
  case 3:
    Properties += "@property(nonatomic, BACK) id " + Name + ";\n";
    return;
  case 4:
    Properties += "@property(nonatomic) COUNTER " + Name + ";\n";
    return;
  case 5:
    Properties += "@property(nonatomic) Modern " + Name + " MODERN;\n";
    return;
  case 6:
    Properties += "#if MAC\n@property(nonatomic) id " + Name + ";\n#else\n" +
                  Plain + "#endif\n";
    return;
  default:
    Properties += Plain;
  }
}

void Author::addClass() {
  const std::string Name = "C" + stem();
  Properties = Extension = Ivars = Methods = Uses = "";
  const std::string Declared = plainIvars(/*AreInHeader=*/true);
  for (unsigned Round = 0; Round < 2; ++Round) {
    Ivars += plainIvars(/*AreInHeader=*/false);
    addOddIvars();
    if (oneIn(2))
      addProperty();
  }
  if (oneIn(12))
    Ivars += "#if DEBUG && !MAC\n  int _" + stem() + ";\n#endif\n";
  else if (Properties.empty() && oneIn(8))
    Ivars += "#if MAC\n  char _" + stem() + "[];\n#endif\n";
  for (size_t At; (At = Extension.find("CLASS")) != std::string::npos;)
    Extension.replace(At, 5, Name);
  Header += "@interface " + Name + " : Root {\n" + Declared + "}\n" +
            Properties + "@end\n";
  Source += Extension + "@implementation " + Name + " {\n" + Ivars + "}\n" +
            Methods + "@end\n";
  Client += "@implementation " + Name + " (Spy)\n- (void)spy {\n" + Uses +
            "}\n@end\n";
}

void expectEveryVariantBuilds(const Workspace &Work) {
  for (const char *Debug : {"-DDEBUG=0", "-DDEBUG=1"})
    for (const bool IsMac : {false, true}) {
      const Result Build = Work.exec(
          {llvmTool("clang"), "-fsyntax-only", "-fobjc-arc", "-Wall", "-Wextra",
           "-Werror", "-Wno-objc-flexible-array", "-target",
           IsMac ? "arm64-apple-macos13" : "arm64-apple-ios15",
           IsMac ? "-DMAC=1" : "-DMAC=0", Debug, "-IApp", "App/Model.m",
           "Tests/Client.m"});
      EXPECT_EQ(Build.Status, 0) << Debug << " MAC=" << IsMac << "\n" << Build;
    }
}

TEST(Variants, AllThatCompiledStillCompiles) {
  constexpr unsigned PerProject = 100;
  unsigned Classes = 2 * PerProject;
  to_integer(sys::Process::GetEnv("OBJCLAYOUT_FIX_CLASSES").value_or(""),
             Classes);
  size_t Fixed = 0, Declared = 0, LeftHeader = 0;
  for (unsigned Seed = 1; Seed <= Classes / PerProject; ++Seed) {
    SCOPED_TRACE(Seed);
    Author Writer(Seed);
    for (unsigned Count = 0; Count < PerProject; ++Count)
      Writer.addClass();
    const Workspace Work;
    Work.write(".git/HEAD", "");
    Work.write("App/Prelude.h", Prelude);
    Work.write("App/Model.h", Writer.Header);
    Work.write("App/Model.m", "#import \"Model.h\"\n" + Writer.Source);
    Work.write("Tests/Client.m", "#import \"Model.h\"\n" + Writer.Client);
    expectEveryVariantBuilds(Work);
    ASSERT_FALSE(HasFailure()) << "the project as written must build";

    const Result Run =
        Work.run({"fix", "--write", "App", "--target", "arm64-apple-ios15",
                  "--", "-DDEBUG=0", "-DMAC=0"});
    EXPECT_EQ(Run.Status, 0) << Run;
    EXPECT_THAT(Run.Err, Not(HasSubstr("dropped")));
    expectEveryVariantBuilds(Work);
    const std::string Source = Work.read("App/Model.m");
    for (const std::string &Stretch : Writer.Intact)
      EXPECT_TRUE(StringRef(Source).contains(Stretch)) << Stretch;
    Fixed += StringRef(Run.Out).count('\n');
    Declared += StringRef(Source).count("fill padding");
    LeftHeader += StringRef(Writer.Header).count(';') -
                  StringRef(Work.read("App/Model.h")).count(';');
  }
  // Doing nothing would pass too, so each kind of edit must have been made.
  EXPECT_GT(Fixed, Classes / 5);
  EXPECT_GT(Declared, 0u);
  EXPECT_GT(LeftHeader, 0u);
  RecordProperty("fixed", Fixed);
  RecordProperty("declared", Declared);
  RecordProperty("leftHeader", LeftHeader);
}

} // namespace

// The one runtime that runs here judges the report: a program built against
// GNUstep prints its real sizes and offsets.

#include "test/support/Workspace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

using Words = std::vector<std::string>;

class Gnustep : public testing::Test {
protected:
  void SetUp() override {
#ifdef __APPLE__
    GTEST_SKIP() << "GNUstep is tested on Linux";
#endif
    Folder.copyCase("gnustep");
    Flags = wordsFrom({"gnustep-config", "--objc-flags"});
    Flags.push_back("-fobjc-runtime=gcc");
    Flags.push_back("-idirafter" +
                    wordsFrom({"gcc", "-print-file-name=include"}).at(0));
  }

  Words wordsFrom(const Words &Command) const {
    const Result Run = Folder.exec(Command);
    EXPECT_EQ(Run.Status, 0) << Run;
    SmallVector<StringRef> Parts;
    SplitString(Run.Out, Parts);
    return {Parts.begin(), Parts.end()};
  }

  Result analyse(Words Arguments) const {
    append_range(Arguments, Words{"probe.m", "--"});
    append_range(Arguments, Flags);
    return Folder.run(Arguments);
  }

  Workspace Folder;
  Words Flags;
};

/// A class of the report, in the words of the probe.
std::string asProbeLine(const json::Object &Class) {
  std::string Line = formatv("{0} {1} {2}", Class.getString("name"),
                             Class.getInteger("alignedInstanceSize"),
                             Class.getInteger("callocSize"));
  for (const json::Value &Ivar : *Class.getArray("ivars"))
    Line += formatv(" {0}@{1}", Ivar.getAsObject()->getString("name"),
                    Ivar.getAsObject()->getInteger("offset"));
  return Line + "\n";
}

TEST_F(Gnustep, RunningProgramAgreesWithTheReport) {
  Words Build = clangForGnustep();
  append_range(Build, Words{"probe.m", "-o", "probe"});
  append_range(Build, Flags);
  append_range(Build, wordsFrom({"gnustep-config", "--base-libs"}));
  const Result Built = Folder.exec(Build);
  ASSERT_EQ(Built.Status, 0) << Built;

  for (const std::string Extra : {"0", "1", "9"}) {
    const Result Run = analyse({"--format", "json", "--extra-bytes", Extra});
    ASSERT_EQ(Run.Status, 0) << Run;
    const json::Object Report = Run.json();
    ASSERT_EQ(Report.getArray("classes")->size(), 11U);
    Words Probe = {Folder.path("probe"), Extra};
    std::string Predicted;
    for (const json::Value &Value : *Report.getArray("classes")) {
      const json::Object &Class = *Value.getAsObject();
      EXPECT_EQ(Class.getString("certainty"), "exact");
      Probe.push_back(Class.getString("name")->str());
      Predicted += asProbeLine(Class);
    }
    EXPECT_EQ(Folder.exec(Probe).Out, Predicted) << Extra << " extra bytes";
  }
}

TEST_F(Gnustep, ExplainShowsTheHeaderAndGnustepsOwnPath) {
  const Result Run = analyse({"explain", "InPadding"});
  EXPECT_EQ(Run.Status, 0) << Run;
  EXPECT_THAT(Run.Out, testing::ContainsRegex("-16 +16 .* header"));
  EXPECT_THAT(Run.Out, testing::ContainsRegex(" 9 +1 .* _b "));
  EXPECT_THAT(Run.Out, HasSubstr("NSAllocateObject"));
  EXPECT_THAT(Run.Out, HasSubstr("malloc_usable_size"));
  EXPECT_THAT(Run.Out, testing::Not(HasSubstr("callAlloc")));
}

} // namespace
} // namespace objclayout::test

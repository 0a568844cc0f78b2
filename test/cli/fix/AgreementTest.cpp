// Every command must give each class the same saving and the same steps.

#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;
using namespace objclayout::test;

namespace {

/// By class; one that frees nothing is left out.
using Figures = std::map<std::string, uint64_t>;
using Steps = std::map<std::string, std::vector<std::string>>;

std::string randomClass(std::mt19937 &Random, const std::string &Name) {
  std::string Text = "@interface " + Name + " : NSObject\n";
  if (Random() % 2)
    Text += "@property(nonatomic) short level;\n";
  Text += "@end\n@implementation " + Name + " {\n";
  const unsigned ConditionalsIn = 1 + Random() % 6;
  for (unsigned Index = 0, Count = 4 + Random() % 5; Index < Count; ++Index) {
    const std::string Line = (Index % 2      ? "  double _v"
                              : Random() % 2 ? "  BOOL _v"
                                             : "  int _v") +
                             utostr(Index) + ";\n";
    if (Random() % 10 == 0)
      Text += "\n  // Group:\n";
    Text += Random() % ConditionalsIn
                ? Line
                : "#if " + utostr(Random() % 5) + "\n" + Line + "#endif\n";
  }
  Text += "}\n";
  if (Random() % 10 == 0)
    Text += "- (void)wipe { bzero(&_v1, 99); }\n";
  return Text + "@end\n";
}

/// The groups of each line of \p Text that matches.
std::vector<SmallVector<StringRef>> matches(StringRef Pattern, StringRef Text) {
  std::vector<SmallVector<StringRef>> All;
  const Regex Compiled(Pattern);
  for (StringRef Line : split(Text, '\n'))
    if (SmallVector<StringRef> Groups; Compiled.match(Line, &Groups))
      All.push_back(Groups);
  return All;
}

uint64_t number(StringRef Text) { return std::stoull(Text.str()); }

std::vector<std::string> stepsIn(StringRef Text) {
  std::vector<std::string> All;
  for (const auto &Groups : matches("((move|declare) '[^\"]*')", Text))
    All.push_back(Groups[1].str());
  return All;
}

TEST(Agreement, ReportExplainCheckFixAndThePageGiveOneSaving) {
  constexpr unsigned Classes = 40;
  std::mt19937 Random(1);
  std::string Source = "#import <objc/NSObject.h>\n";
  for (unsigned Index = 0; Index < Classes; ++Index)
    Source += randomClass(Random, "C" + utostr(Index));
  const Workspace Work;
  Work.write("main.m", Source);

  Figures ByFix;
  const Result Fix = Work.run({"fix"});
  for (const auto &Groups : matches(
           "^(C[0-9]+): allocates ([0-9]+) bytes instead of ([0-9]+)", Fix.Err))
    ByFix[Groups[1].str()] = number(Groups[3]) - number(Groups[2]);
  EXPECT_GT(ByFix.size(), Classes / 8);
  EXPECT_GT(matches("could be", Fix.Err).size(), Classes / 8) << Fix;

  Figures ByReport;
  const Result Report = Work.run({"--sort", "saving"});
  for (const auto &Groups :
       matches("^(C[0-9]+) .* ([1-9][0-9]*) +(exact|estimate)", Report.Out))
    ByReport[Groups[1].str()] = number(Groups[2]);
  EXPECT_EQ(ByReport, ByFix);

  Figures ByCheck;
  Steps CheckSteps;
  const json::Object Check = Work.run({"check", "--format", "json"}).json();
  for (const json::Value &Value : *Check.getArray("findings")) {
    const json::Object &Finding = *Value.getAsObject();
    const std::string Name = Finding.getString("class")->str();
    ByCheck[Name] = *Finding.getInteger("bytes");
    // Advice on other changes follows the steps of the edit.
    const std::string Notes = formatv("{0:2}", *Finding.get("notes"));
    CheckSteps[Name] = stepsIn(StringRef(Notes).split("makes the edit").first);
  }
  EXPECT_EQ(ByCheck, ByFix);

  Figures ByPage;
  Steps PageSteps;
  const std::string Page = Work.run({"--format", "html"}).Out;
  const StringRef Data =
      StringRef(Page).split("application/json").second.split('>').second;
  const json::Value Shown = cantFail(json::parse(Data.split("</script").first));
  for (const json::Value &Value : *Shown.getAsObject()->getArray("classes")) {
    const json::Object &Class = *Value.getAsObject();
    const std::string Name = Class.getString("name")->str();
    if (const int64_t Bytes = Class.getInteger("saving").value_or(0)) {
      ByPage[Name] = Bytes;
      PageSteps[Name] = stepsIn(formatv("{0:2}", *Class.get("steps")).str());
    }
  }
  EXPECT_EQ(ByPage, ByFix);
  EXPECT_EQ(PageSteps, CheckSteps);

  Figures ByExplain;
  Steps ExplainSteps;
  for (unsigned Index = 0; Index < Classes; ++Index) {
    const std::string Name = "C" + utostr(Index);
    const std::string Text =
        Work.run({"explain", Name, "--section", "packing"}).Out;
    for (const auto &Groups : matches("freeing ([0-9]+) bytes", Text)) {
      ByExplain[Name] = number(Groups[1]);
      ExplainSteps[Name] = stepsIn(Text);
    }
  }
  EXPECT_EQ(ByExplain, ByFix);
  EXPECT_EQ(ExplainSteps, CheckSteps);

  // The steps are what fix does: each ivar is on a line that it adds.
  for (const auto &[Name, All] : CheckSteps) {
    const std::string Diff = Work.run({"fix", "--class", Name}).Out;
    EXPECT_EQ(matches("^[+] ", Diff).size(), All.size()) << Diff;
    for (StringRef Step : All)
      EXPECT_THAT(Diff,
                  testing::ContainsRegex(
                      "\n[+].*" +
                      Step.split('\'').second.split('\'').first.str() + ";"));
  }
}

} // namespace

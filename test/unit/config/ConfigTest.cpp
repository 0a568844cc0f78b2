#include "config/Config.h"
#include "test/support/Workspace.h"
#include <gmock/gmock.h>

using namespace llvm;
using namespace objclayout;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

constexpr StringRef Options[] = {"arch", "os-version"};

Config parse(StringRef Text) {
  Expected<Config> Read = parseConfig(Text, "/c.yml", Options);
  if (Read)
    return std::move(*Read);
  ADD_FAILURE() << toString(Read.takeError());
  return {};
}

TEST(Config, ReadsEveryKey) {
  const Config Read = parse(R"(---
version: 1
os-version: 17.10  # not a number
arch: [arm64, x86_64]
exclude:
  - Pods
  - "*.pb.m"
growth-tolerance: 10%
rules:
  avoidable-padding: off
  size-budget: Warning
budgets: {Card: 64}
)");
  ASSERT_EQ(Read.Defaults.size(), 2u);
  EXPECT_THAT(Read.Defaults[0].Values, ElementsAre("17.10"));
  EXPECT_EQ(Read.Defaults[0].Where.Line, 3u);
  EXPECT_THAT(Read.Defaults[1].Values, ElementsAre("arm64", "x86_64"));
  EXPECT_THAT(Read.Exclude, ElementsAre("Pods", "*.pb.m"));
  EXPECT_EQ(Read.Rules.at(Rule::AvoidablePadding), std::nullopt);
  EXPECT_EQ(Read.Rules.at(Rule::SizeBudget), Severity::Warning);
  EXPECT_EQ(Read.budgetFor("Card")->Bytes, 64u);
  EXPECT_EQ(Read.budgetFor("Cart"), nullptr);
  EXPECT_TRUE(Read.Growth.allows(160, 176));
  EXPECT_FALSE(Read.Growth.allows(144, 160));
}

TEST(Config, TakesCommentsAloneAndEmptySections) {
  EXPECT_TRUE(parse("# nothing yet\n").Budgets.empty());
  EXPECT_TRUE(parse("budgets:\nrules:\nexclude:\narch:\n").Defaults.empty());
}

TEST(Config, TheMostSpecificBudgetWins) {
  const Config Read = parse(R"(budgets:
  "*": 256
  "*Cell": 128
  Feed*: 96
  FeedItem*: 32
  FeedItem: 512
)");
  EXPECT_EQ(Read.budgetFor("Other")->Bytes, 256u);
  EXPECT_EQ(Read.budgetFor("FeedCell")->Bytes, 96u);
  EXPECT_EQ(Read.budgetFor("FeedItemCell")->Bytes, 32u);
  EXPECT_EQ(Read.budgetFor("FeedItem")->Bytes, 512u);
}

TEST(Config, NamesThePlaceAndCauseOfEachFault) {
  const std::pair<std::string, const char *> Faults[] = {
      {"arch: x\nbudgts:\n",
       ":2:1: unknown key 'budgts'; did you mean 'budgets'?"},
      {"os_version: 17", "did you mean 'os-version'"},
      {"size-budget: off", "belongs under 'rules:'"},
      {"rules:\n  size-buget: off",
       ":2:3: unknown rule 'size-buget'; did you mean"},
      {"rules:\n  size-budget: fatal",
       ":2:16: expected off, note, warning or error"},
      {"budgets:\n  A: -1",
       ":2:6: expected a number of bytes for 'A', not '-1'"},
      {"budgets:\n  A:", ":2:3: expected a number of bytes for 'A'"},
      {"budgets:\n  A: 1\n  A: 2", ":3:3: 'A' is already set on line 2"},
      {"budgets:\n  *Cell: 64", ":2:3: expected a name; a pattern that begins"},
      {"budgets:\n  *: 64", "needs quotes"},
      {"budgets:\n  'A[': 64", ":2:3: bad pattern"},
      {"budgets:\n  - A: 64", ":2:3: expected lines such as 'FeedItem: 64'"},

      {"exclude: [Pods", "not valid YAML"},
      {"exclude:\n  - !Keep.m", "needs quotes"},
      {"version: 3", ":1:10: version 3 needs a newer objc-layout"},
      {"growth-tolerance: lots", "such as 16 or 10%"},
      {"arch: a\n---\narch: b", "a second YAML document"},
      {"just words", ":1:1: expected lines such as"},
      {"exclude: " + std::string(20000, '['), "expected a value or a list"},
  };
  for (const auto &[Text, Message] : Faults)
    EXPECT_THAT(toString(parseConfig(Text, "/c.yml", Options).takeError()),
                HasSubstr(Message))
        << Text.substr(0, 80);
}

TEST(Config, LoadsFilesAsUsersSaveThem) {
  const test::Workspace Work;
  auto Load = [&](StringRef Text) {
    return loadConfig(Work.write("c.yml", Text), Options);
  };
  EXPECT_EQ(cantFail(Load("\xEF\xBB\xBF"
                          "budgets:\r\n  A: 64\r\n"))
                .budgetFor("A")
                ->Bytes,
            64u);
  EXPECT_TRUE(cantFail(Load("# Nothing yet.\n")).Budgets.empty());
  EXPECT_THAT(toString(Load("\n").takeError()), HasSubstr("c.yml: is empty"));
  EXPECT_THAT(toString(loadConfig(Work.path("gone.yml"), {}).takeError()),
              HasSubstr("gone.yml: No such file"));
}

} // namespace

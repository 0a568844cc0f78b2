#include "frontend/recover/Condition.h"
#include "test/support/Generators.h"
#include "gtest/gtest.h"
#include <map>

using namespace objclayout;
using namespace clang;

namespace {

/// One character a term: 0 and 1 are certain, a lower-case letter is a guess
/// that is false, and a capital one that is true.
std::string deciding(llvm::StringRef Text) {
  const std::map<char, tok::TokenKind> Operators = {
      {'&', tok::ampamp},  {'|', tok::pipepipe},  {'!', tok::exclaim},
      {'(', tok::l_paren}, {')', tok::r_paren},   {'?', tok::question},
      {':', tok::colon},   {'=', tok::equalequal}};
  std::vector<ConditionTerm> Terms;
  for (const char Letter : Text)
    if (Operators.contains(Letter))
      Terms.push_back({.Kind = Operators.at(Letter)});
    else if (Letter == '0' || Letter == '1')
      Terms.push_back({.Value = Letter == '1'});
    else
      Terms.push_back(
          {.Value = Letter < 'a', .Guesses = {{.Subject = {Letter}}}});
  std::string Subjects;
  for (const Assumption &Guess : decidingGuesses(Terms))
    Subjects += Guess.Subject;
  return Subjects;
}

TEST(Condition, ACertainOperandSettlesItsOperator) {
  EXPECT_EQ(deciding("a&0"), "");
  EXPECT_EQ(deciding("a|!0"), "");
  EXPECT_EQ(deciding("a&1"), "a");
  EXPECT_EQ(deciding("0&a|b"), "b");
  EXPECT_EQ(deciding("(a|1)&(b|C)"), "bC");
  EXPECT_EQ(deciding("!(a&0)|b"), "");
}

TEST(Condition, OtherOperatorsKeepEveryGuess) {
  EXPECT_EQ(deciding("0&1?a:b"), "ab");
  EXPECT_EQ(deciding("!0=a"), "a");
  EXPECT_EQ(deciding("(0)=(a)&b"), "ab");
  EXPECT_EQ(deciding("a)&(b"), "ab");
}

struct Expression {
  std::string Text;
  /// Bit N is its value when the guess 'a' is N.
  unsigned Values = 0;
};

Expression randomExpression(test::Dice &Roll, unsigned Depth) {
  if (!Depth)
    return Roll.pick(
        std::array{Expression{"0", 0}, Expression{"1", 3}, Expression{"a", 2}});
  const Expression A = randomExpression(Roll, Roll.below(Depth)),
                   B = randomExpression(Roll, Depth - 1);
  return Roll.pick(std::array{
      Expression{"!" + B.Text, ~B.Values & 3},
      Expression{"(" + A.Text + "&" + B.Text + ")", A.Values & B.Values},
      Expression{"(" + A.Text + "|" + B.Text + ")", A.Values | B.Values}});
}

TEST(Condition, NeverDropsAGuessThatChangesTheOutcome) {
  test::Dice Roll(1);
  unsigned Decided = 0;
  for (unsigned Round = 0; Round < 500; ++Round) {
    const auto [Text, Values] = randomExpression(Roll, 4);
    if (Values != 1 && Values != 2)
      continue;
    ++Decided;
    EXPECT_NE(deciding(Text), "") << Text;
  }
  EXPECT_GT(Decided, 50U);
}

} // namespace

#include "indexer/Words.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace objclayout::libcxx {

static std::vector<Word> lex(StringRef Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 =
      Language.CPlusPlus20 = Language.LineComment = true;
  Lexer Raw({}, Language, Text.begin(), Text.begin(), Text.end());
  std::vector<Word> Words;
  Token Tok;
  do {
    Raw.LexFromRawLexer(Tok);
    Words.push_back(
        {.Kind = Tok.getKind(),
         .Text = {Raw.getBufferLocation() - Tok.getLength(), Tok.getLength()},
         .StartsLine = Tok.isAtStartOfLine() || Tok.is(tok::eof)});
  } while (Tok.isNot(tok::eof));
  return Words;
}

/// The value of a condition, if the version of C++ alone decides it.
static std::optional<bool> evaluate(ArrayRef<Word> Terms, unsigned Version) {
  for (const StringRef Operator : {"||", "&&"})
    for (const Word *At = Terms.begin(); At < Terms.end(); At = At->next()) {
      if (!At->is(Operator))
        continue;
      const bool Decisive = Operator == "||";
      const auto Left = evaluate({Terms.begin(), At}, Version);
      const auto Right = evaluate({At + 1, Terms.end()}, Version);
      if (Left == Decisive || Right == Decisive)
        return Decisive;
      return Left ? Right : std::nullopt;
    }
  unsigned Number = 0;
  if (Terms.size() == 3 && Terms[0].is("_LIBCPP_STD_VER") &&
      llvm::to_integer(Terms[2].Text, Number))
    return llvm::StringSwitch<std::optional<bool>>(Terms[1].Text)
        .Case("<", Version < Number)
        .Case("<=", Version <= Number)
        .Case(">", Version > Number)
        .Case(">=", Version >= Number)
        .Default(std::nullopt);
  if (Terms.size() == 3 && Terms[0].is("__cplusplus") && Terms[1].is("<") &&
      Terms[2].is("201103L"))
    return false;
  return std::nullopt;
}

static std::optional<bool> conditionOf(ArrayRef<Word> Line, unsigned Version) {
  const Word &Keyword = Line.front();
  if (Keyword.is("else"))
    return true;
  if (Keyword.isOneOf({"ifdef", "ifndef"}))
    return Line[1].is("_LIBCPP_CXX03_LANG")
               ? std::optional(Keyword.is("ifndef"))
               : std::nullopt;
  return evaluate(Line.drop_front(), Version);
}

static bool opens(const Word &Each) { return Each.isOneOf({"(", "[", "{"}); }
static bool closes(const Word &Each) { return Each.isOneOf({")", "]", "}"}); }

/// Of branches that each open or close the same brackets, the first counts.
static void matchBrackets(MutableArrayRef<Word> Words) {
  struct Group {
    size_t OpenAtStart;
    bool IsRepeat;
  };
  SmallVector<Word *> Open;
  SmallVector<Group> Groups = {{0, false}};
  for (Word &Each : Words) {
    if (!Each.isConditional()) {
      if (Groups.back().IsRepeat)
        continue;
      if (opens(Each))
        Open.push_back(&Each);
      else if (closes(Each) && !Open.empty())
        Open.back()->Span = &Each - Open.back(), Open.pop_back();
    } else if (Each.is("if")) {
      Groups.push_back({Open.size(), Groups.back().IsRepeat});
    } else if (Each.is("else")) {
      Groups.back().IsRepeat |= Groups.back().OpenAtStart != Open.size();
    } else {
      Groups.pop_back();
    }
  }
}

namespace {

/// An #if with its branches so far.
struct Conditional {
  bool IsOff = false;
  /// No later branch can be on.
  bool IsSettled = false;
  /// It lies in a branch that is off.
  bool IsUnseen = false;
  bool IsAmongWords = false;
};

} // namespace

HeaderText readHeader(StringRef Text, unsigned Version) {
  std::vector<Word> All = lex(Text);
  HeaderText Header;
  SmallVector<Conditional> Open(1);
  for (auto At = All.begin(); At != All.end();) {
    if (At->Kind != tok::hash || !At->StartsLine) {
      if (!Open.back().IsOff)
        Header.Words.push_back(*At);
      ++At;
      continue;
    }
    const auto End =
        std::find_if(At + 1, All.end(), std::mem_fn(&Word::StartsLine));
    Directive Line{
        {At->Text.begin(), size_t(End[-1].Text.end() - At->Text.begin())},
        {At + 1, End}};
    At = End;
    if (Line.Words.empty())
      continue;
    matchBrackets(Line.Words);

    const StringRef Keyword = Line.Words.front().Text;
    bool IsSeen = !Open.back().IsOff;
    if (Keyword.starts_with("if"))
      Open.push_back({.IsSettled = !IsSeen, .IsUnseen = !IsSeen});
    Conditional &Group = Open.back();
    if (Keyword == "endif") {
      IsSeen = !Group.IsUnseen;
      if (Open.pop_back_val().IsAmongWords)
        Header.Words.push_back({tok::hash, "endif"});
    } else if (Keyword.starts_with("if") || Keyword.starts_with("el")) {
      IsSeen = !Group.IsUnseen;
      const std::optional<bool> Value = conditionOf(Line.Words, Version);
      Group.IsOff = Group.IsSettled || Value == false;
      Group.IsSettled |= Value == true;
      if (!Group.IsOff && (!Value || Group.IsAmongWords))
        Header.Words.push_back(
            {tok::hash,
             std::exchange(Group.IsAmongWords, true) ? "else" : "if"});
    }
    if (IsSeen)
      Header.Directives.push_back(std::move(Line));
  }
  matchBrackets(Header.Words);
  return Header;
}

} // namespace objclayout::libcxx

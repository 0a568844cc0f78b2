#include "indexer/Words.h"
#include "libcxx/Index.h"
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
  if (Terms.size() == 4 && Terms[0].is("defined") &&
      isTakenAsUndefined(Terms[2].Text))
    return false;
  // The built-in headers are system headers without the pragma that this holds.
  if (Terms.size() == 5 && Terms[3].is("_LIBCPP_HAS_NO_PRAGMA_SYSTEM_HEADER"))
    return false;
  return std::nullopt;
}

static std::optional<bool> conditionOf(ArrayRef<Word> Line, unsigned Version) {
  const Word &Keyword = Line.front();
  if (Keyword.is("else"))
    return true;
  if (Keyword.isOneOf({"ifdef", "ifndef"}))
    return isTakenAsUndefined(Line[1].Text)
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
      else if (Word *First = closes(Each) && !Open.empty() ? Open.pop_back_val()
                                                           : nullptr)
        First->Span = &Each - First;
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

/// Follows the #ifs of a header. One that the version of C++ decides leaves no
/// trace but the text of its one branch.
class Branches {
public:
  explicit Branches(HeaderText &Header) : Header(Header) {}

  bool isOff() const { return Open.back().IsOff; }
  void beginGroup() { Open.push_back({.IsSettled = isOff()}); }
  void beginBranch(Directive Line, std::optional<bool> Condition) {
    Group &Current = Open.back();
    Current.Lines.push_back(std::move(Line));
    Current.IsOff = Current.IsSettled || Condition == false;
    Current.IsSettled |= Condition == true;
    if (!Current.IsOff && (!Condition || Current.IsUndecided))
      Header.Words.push_back(
          {tok::hash,
           std::exchange(Current.IsUndecided, true) ? "else" : "if"});
  }
  void endGroup(Directive Line) {
    const Group Ended = Open.pop_back_val();
    if (!Ended.IsUndecided)
      return;
    Header.Words.push_back({tok::hash, "endif"});
    llvm::append_range(Header.Directives, Ended.Lines);
    Header.Directives.push_back(std::move(Line));
  }

private:
  struct Group {
    bool IsOff = false;
    /// No later branch can be on.
    bool IsSettled = false;
    bool IsUndecided = false;
    std::vector<Directive> Lines;
  };

  HeaderText &Header;
  SmallVector<Group> Open = {Group()};
};

} // namespace

HeaderText readHeader(StringRef Text, unsigned Version) {
  const std::vector<Word> All = lex(Text);
  HeaderText Header;
  Branches Ifs(Header);
  for (auto At = All.begin(); At != All.end();) {
    const Word &First = *At++;
    if (First.Kind != tok::hash || !First.StartsLine) {
      if (!Ifs.isOff())
        Header.Words.push_back(First);
      continue;
    }
    const auto End =
        std::find_if(At, All.end(), std::mem_fn(&Word::StartsLine));
    Directive Line{
        {First.Text.begin(), size_t(End[-1].Text.end() - First.Text.begin())},
        {std::exchange(At, End), End}};
    matchBrackets(Line.Words);
    const StringRef Keyword = Line.Words.front().Text;
    if (Keyword.starts_with("if"))
      Ifs.beginGroup();
    if (Keyword.starts_with("if") || Keyword.starts_with("el"))
      Ifs.beginBranch(Line, conditionOf(Line.Words, Version));
    else if (Keyword == "endif")
      Ifs.endGroup(std::move(Line));
    else if (!Ifs.isOff())
      Header.Directives.push_back(std::move(Line));
  }
  matchBrackets(Header.Words);
  return Header;
}

} // namespace objclayout::libcxx

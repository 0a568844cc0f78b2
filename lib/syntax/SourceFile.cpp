#include "syntax/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;

constexpr StringRef Blanks = " \t";

void forEachWord(StringRef Text, function_ref<void(StringRef)> Visit) {
  auto IsPart = [](char C) {
    return clang::isAsciiIdentifierContinue(C, /*AllowDollar=*/true) ||
           !clang::isASCII(C);
  };
  while (!(Text = Text.drop_until(IsPart)).empty()) {
    const StringRef Word = Text.take_while(IsPart);
    Visit(Word);
    Text = Text.drop_front(Word.size());
  }
}

/// The first words of a directive: {"pragma", "clang", "diagnostic", "push"}.
static std::array<StringRef, 4> wordsOf(StringRef Directive) {
  std::array<StringRef, 4> Words;
  size_t Count = 0;
  forEachWord(Directive, [&](StringRef Word) {
    if (Count < Words.size())
      Words[Count++] = Word;
  });
  return Words;
}

static Form classify(StringRef Directive) {
  const auto Words = wordsOf(Directive);
  const StringRef Name = Words[0];
  if (Name.starts_with("if") || Name.starts_with("el") || Name == "endif")
    return Form::Conditional;
  if (Name == "import" || Name.starts_with("include"))
    return Form::Include;
  if (Name == "pragma" && Words[2] == "diagnostic" && Words[1] != "mark")
    return Words[3] == "push"  ? Form::Push
           : Words[3] == "pop" ? Form::Pop
                               : Form::Inert;
  if (Name == "warning" || Name == "error" ||
      (Name == "pragma" && Words[1] == "mark"))
    return Form::Inert;
  return Form::Directive;
}

SourceFile::SourceFile(std::string Path, std::string Text)
    : Path(std::move(Path)), Text(std::move(Text)), LineStarts{0}, Regions(1) {
  const StringRef Bytes = text();
  for (size_t I = 0; I < Bytes.size(); ++I)
    if (Bytes[I] == '\n' ||
        (Bytes[I] == '\r' && Bytes.substr(I + 1, 1) != "\n"))
      LineStarts.push_back(I + 1);
  lex();
  assignRegions();
}

void SourceFile::lex() {
  static const clang::LangOptions Language = [] {
    clang::LangOptions Options;
    Options.ObjC = Options.CPlusPlus = Options.CPlusPlus11 = true;
    Options.CPlusPlus14 = Options.LineComment = Options.DollarIdents = true;
    Options.RawStringLiterals = true;
    return Options;
  }();
  const char *Start = Text.c_str();
  clang::Lexer Lexer({}, Language, Start, Start, Start + Text.size());
  Lexer.SetCommentRetentionState(true);
  bool InDirective = false, StartsLine = false;
  clang::Token Next;
  while (Lexer.LexFromRawLexer(Next), Next.isNot(clang::tok::eof)) {
    const unsigned End = Lexer.getBufferLocation() - Start;
    InDirective &= !Next.isAtStartOfLine();
    if (InDirective) {
      Tokens.back().End = End;
      continue;
    }
    // A directive may follow a comment on its line.
    StartsLine |= Next.isAtStartOfLine();
    InDirective = StartsLine && Next.is(clang::tok::hash);
    StartsLine &= Next.is(clang::tok::comment);
    Tokens.push_back({{End - Next.getLength(), End},
                      InDirective                           ? Form::Directive
                      : Next.is(clang::tok::comment)        ? Form::Comment
                      : Next.is(clang::tok::raw_identifier) ? Form::Word
                                                            : Form::Other});
  }
}

void SourceFile::assignRegions() {
  SmallVector<unsigned, 8> Open = {0};
  bool MayBeGuard = true;
  for (auto [Index, Next] : enumerate(Tokens)) {
    if (Next.isDirective())
      Next.Kind = classify(text(Next));
    if (Next.Kind == Form::Include)
      Includes.push_back(Next.Begin);
    if (Next.Kind == Form::Conditional) {
      const auto Words = wordsOf(text(Next));
      const bool IsElse = Words[0].starts_with("el");
      if (!Words[0].starts_with("if") && Open.size() > 1)
        Regions[Open.pop_back_val()].HasAlternative |= IsElse;
      const auto After =
          wordsOf(Index + 1 < Tokens.size() ? text(Tokens[Index + 1]) : "");
      if (MayBeGuard && Words[0] == "ifndef" && After[0] == "define" &&
          After[1] == Words[1]) {
        Open.push_back(0);
      } else if (Words[0] != "endif") {
        Regions.push_back({Open.back(), IsElse});
        Open.push_back(Regions.size() - 1);
      }
    }
    MayBeGuard &= Next.Kind == Form::Comment;
    Next.Region = Open.back();
  }
}

std::optional<unsigned> SourceFile::tokenAt(const Place &Where) const {
  if (!Where.Line || Where.Line > LineStarts.size())
    return std::nullopt;
  const unsigned Offset = LineStarts[Where.Line - 1] + Where.Column - 1;
  const auto Found = partition_point(
      Tokens, [&](const SourceToken &Next) { return Next.Begin < Offset; });
  if (Found == Tokens.end() || Found->Begin != Offset)
    return std::nullopt;
  return Found - Tokens.begin();
}

unsigned SourceFile::lineOf(unsigned Offset) const {
  return upper_bound(LineStarts, Offset) - LineStarts.begin();
}

Place SourceFile::placeOf(unsigned Offset) const {
  const unsigned Line = lineOf(Offset);
  return {Path, Line, Offset - LineStarts[Line - 1] + 1};
}

std::optional<unsigned> SourceFile::blankBefore(unsigned Offset) const {
  const StringRef Before = text().take_front(Offset).rtrim(Blanks);
  if (Before.empty() || Before.back() == '\n' || Before.back() == '\r')
    return Before.size();
  return std::nullopt;
}

std::optional<unsigned> SourceFile::blankAfter(unsigned Offset) const {
  StringRef After = text().drop_front(Offset).ltrim(Blanks);
  if (After.consume_front("\r\n") || After.consume_front("\n") ||
      After.consume_front("\r"))
    return Text.size() - After.size();
  return std::nullopt;
}

StringRef SourceFile::indentAt(unsigned Offset) const {
  return text()
      .drop_front(LineStarts[lineOf(Offset) - 1])
      .take_while([](char C) { return Blanks.contains(C); });
}

StringRef SourceFile::lineEndAt(unsigned Offset) const {
  const size_t Next = std::min<size_t>(lineOf(Offset), LineStarts.size() - 1);
  const StringRef Before = text().take_front(LineStarts[Next]);
  return Before.ends_with("\r\n") ? "\r\n"
         : Before.ends_with("\r") ? "\r"
                                  : "\n";
}

bool SourceFile::encloses(unsigned Outer, unsigned Inner) const {
  while (Inner > Outer)
    Inner = Regions[Inner].Parent;
  return Inner == Outer;
}

bool SourceFile::hasAlternative(unsigned Region) const {
  while (Region && !Regions[Region].HasAlternative)
    Region = Regions[Region].Parent;
  return Region;
}

bool SourceFile::includesWithin(TextSpan Part) const {
  const auto Next = lower_bound(Includes, Part.Begin);
  return Next != Includes.end() && *Next < Part.End;
}

ArrayRef<unsigned> SourceFile::mentions(StringRef Word) const {
  auto Add = [&](StringRef Next) {
    Words[Next].push_back(Next.data() - Text.data());
  };
  if (Words.empty())
    for (const SourceToken &Next : Tokens)
      if (Next.Kind == Form::Word || Next.Kind == Form::Directive)
        forEachWord(text(Next), Add);
  const auto Found = Words.find(Word);
  return Found == Words.end() ? ArrayRef<unsigned>() : Found->second;
}

bool SourceFile::isInDirective(unsigned Offset) const {
  const auto Found = partition_point(
      Tokens, [&](const SourceToken &Next) { return Next.End <= Offset; });
  return Found != Tokens.end() && Found->isDirective();
}

} // namespace objclayout

#include "syntax/SourceFile.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;

constexpr StringRef Blanks = " \t";

static bool isPartOfWord(char C) {
  return clang::isAsciiIdentifierContinue(C, /*AllowDollar=*/true) ||
         !clang::isASCII(C);
}

bool isWord(StringRef Spelling) {
  return !Spelling.empty() && !clang::isDigit(Spelling[0]) &&
         all_of(Spelling, isPartOfWord);
}

void forEachWord(StringRef Text, function_ref<void(StringRef)> Visit) {
  for (const char *Next = Text.begin();
       (Next = std::find_if(Next, Text.end(), isPartOfWord)) != Text.end();) {
    const char *Begin =
        std::exchange(Next, std::find_if_not(Next, Text.end(), isPartOfWord));
    Visit(StringRef(Begin, Next - Begin));
  }
}

bool occursIn(StringRef Text, StringRef Part,
              function_ref<bool(StringRef, StringRef)> Fits) {
  const std::string_view Whole = Text;
  for (size_t At = Whole.find(Part); At != StringRef::npos;
       At = Whole.find(Part, At + 1))
    if (!Fits || Fits(Text.take_front(At), Text.drop_front(At + Part.size())))
      return true;
  return false;
}

/// Calls \p Visit with each token from \p Offset on, until it returns false.
template <class Visitor>
static void lexFrom(const std::string &Text, unsigned Offset, Visitor Visit) {
  static const clang::LangOptions Language = [] {
    clang::LangOptions Options;
    Options.ObjC = Options.CPlusPlus = Options.CPlusPlus11 = true;
    Options.CPlusPlus14 = Options.LineComment = Options.DollarIdents = true;
    Options.RawStringLiterals = Options.Digraphs = true;
    return Options;
  }();
  const char *Start = Text.c_str();
  clang::Lexer Lexer({}, Language, Start, Start + Offset, Start + Text.size());
  Lexer.SetCommentRetentionState(true);
  clang::Token Next;
  while (Lexer.LexFromRawLexer(Next), Next.isNot(clang::tok::eof)) {
    const unsigned End = Lexer.getBufferLocation() - Start;
    if (!Visit(Next, TextSpan{End - Next.getLength(), End}))
      return;
  }
}

SourceFile::SourceFile(std::string Path, std::string Text)
    : Path(std::move(Path)), Text(std::move(Text)), Branches(1) {
  this->Text.resize(std::min<size_t>(this->Text.size(), UINT32_MAX - 1));
  lex();
  Tokens.shrink_to_fit();
  assignBranches();
  findImports();
}

static Form directiveForm(StringRef Name) {
  return StringSwitch<Form>(Name)
      .Cases({"if", "ifdef", "ifndef"}, Form::If)
      .Cases({"else", "elif", "elifdef", "elifndef"}, Form::Else)
      .Case("endif", Form::EndIf)
      .Cases({"import", "include", "include_next"}, Form::Include)
      .Cases({"define", "undef"}, Form::Define)
      .Case("pragma", Form::Pragma)
      .Default(Form::OtherDirective);
}

void SourceFile::lex() {
  bool InDirective = false, NeedsName = false, StartsLine = false;
  lexFrom(Text, 0, [&](const clang::Token &Next, TextSpan Span) {
    const bool IsComment = Next.is(clang::tok::comment);
    InDirective &= !Next.isAtStartOfLine();
    if (InDirective) {
      Tokens.back().End = Span.End;
      if (!IsComment && std::exchange(NeedsName, false))
        Tokens.back().Kind = directiveForm(text(Span));
      return true;
    }
    // A directive may follow a comment on its line.
    StartsLine |= Next.isAtStartOfLine();
    InDirective = NeedsName = StartsLine && Next.is(clang::tok::hash);
    StartsLine &= IsComment;
    Tokens.push_back({Span, InDirective ? Form::OtherDirective
                            : IsComment ? Form::Comment
                            : Next.is(clang::tok::raw_identifier)
                                ? Form::Word
                                : Form::Other});
    return true;
  });
}

SourceDirective SourceFile::directive(unsigned Index) const {
  SourceDirective Parts;
  if (Index >= Tokens.size() || !Tokens[Index].isDirective())
    return Parts;
  const SourceToken &Whole = Tokens[Index];
  lexFrom(Text, Whole.Begin, [&](const clang::Token &Next, TextSpan Span) {
    if (Span.Begin != Whole.Begin && Next.isNot(clang::tok::comment)) {
      // A token that follows a backslash and a line end includes them.
      StringRef Part = text(Span);
      if (Part.starts_with("\\"))
        Part = Part.ltrim("\\ \t\r\n");
      (Parts.Name.empty() ? Parts.Name : Parts.Arguments.emplace_back()) = Part;
    }
    return Span.End < Whole.End;
  });
  return Parts;
}

std::optional<MacroText> SourceFile::macroAt(unsigned Index) const {
  const SourceDirective Parts = directive(Index);
  if (Parts.Name != "define" || Parts.Arguments.empty())
    return std::nullopt;
  ArrayRef<StringRef> Rest = Parts.Arguments;
  MacroText Macro{placeOf(Tokens[Index].Begin), Rest.consume_front()};
  // A blank before the parenthesis would make it part of the body.
  Macro.TakesArguments = *Macro.Name.end() == '(';
  for (bool InList = Macro.TakesArguments; InList && !Rest.empty();) {
    const StringRef Part = Rest.consume_front();
    InList = Part != ")";
    if (isWord(Part) || Part == "...")
      Macro.Parameters.push_back(Part == "..." ? "__VA_ARGS__" : Part);
  }
  Macro.Body.append(Rest.begin(), Rest.end());
  return Macro;
}

std::vector<std::string> MacroText::pastes() const {
  auto IsPaste = [&](size_t Index) {
    return Index < Body.size() && is_contained({"##", "%:%:"}, Body[Index]);
  };
  auto PatternOf = [&](StringRef Part) {
    // A ')' beside ## closes a __VA_OPT__.
    return is_contained(Parameters, Part) || Part == "__VA_OPT__" || Part == ")"
               ? "*"
               : Part;
  };
  std::vector<std::string> Patterns;
  for (size_t Index = 1; Index + 1 < Body.size(); ++Index) {
    if (!IsPaste(Index))
      continue;
    if (Patterns.empty() || !IsPaste(Index - 2))
      Patterns.emplace_back(PatternOf(Body[Index - 1]));
    Patterns.back() += PatternOf(Body[Index + 1]);
  }
  return Patterns;
}

std::vector<MacroText> SourceFile::macros() const {
  std::vector<MacroText> All;
  for (auto [Index, Next] : enumerate(Tokens))
    if (Next.Kind == Form::Define)
      if (std::optional<MacroText> Macro = macroAt(Index))
        All.push_back(std::move(*Macro));
  return All;
}

/// The X of "#ifndef X", "#if !defined X" or "#if !defined(X)".
static StringRef macroTestedAbsent(SourceDirective Test) {
  if (Test.Name == "ifndef")
    return Test.argument(0);
  erase_if(Test.Arguments,
           [](StringRef Part) { return Part == "(" || Part == ")"; });
  return Test.Name == "if" && Test.Arguments.size() == 3 &&
                 Test.argument(0) == "!" && Test.argument(1) == "defined"
             ? Test.argument(2)
             : "";
}

std::optional<unsigned> SourceFile::findGuard() const {
  auto SkipComments = [&](unsigned Index) {
    while (Index < Tokens.size() && Tokens[Index].Kind == Form::Comment)
      ++Index;
    return Index;
  };
  // Reading these twice does nothing, so they may stand outside the guard.
  unsigned If = SkipComments(0);
  while (is_contained({"import", "pragma"}, directive(If).Name))
    If = SkipComments(If + 1);
  const StringRef Macro = macroTestedAbsent(directive(If));
  const unsigned Define = SkipComments(If + 1);
  const SourceDirective Definition = directive(Define);
  if (Macro.empty() || Definition.Name != "define" ||
      Definition.argument(0) != Macro)
    return std::nullopt;
  unsigned End = If + 1;
  while (End < Tokens.size() && Tokens[End].Kind != Form::Else &&
         Tokens[End].Kind != Form::EndIf)
    End = (Tokens[End].Kind == Form::If ? endOfConditional(End) : End) + 1;
  if (End >= Tokens.size() || Tokens[End].Kind != Form::EndIf ||
      End == SkipComments(Define + 1) || SkipComments(End + 1) != Tokens.size())
    return std::nullopt;
  return If;
}

unsigned SourceFile::endOfConditional(unsigned Index) const {
  for (unsigned Depth = 1; ++Index < Tokens.size();) {
    Depth += Tokens[Index].Kind == Form::If;
    if (Tokens[Index].Kind == Form::EndIf && !--Depth)
      return Index;
  }
  return Tokens.size();
}

void SourceFile::assignBranches() {
  const std::optional<unsigned> Guard = findGuard();
  SmallVector<unsigned, 8> Open = {0};
  for (auto [Index, Next] : enumerate(Tokens)) {
    const bool IsElse = Next.Kind == Form::Else;
    if ((IsElse || Next.Kind == Form::EndIf) && Open.size() > 1)
      Branches[Open.pop_back_val()].HasAlternative |= IsElse;
    if (Guard == Index) {
      Open.push_back(0);
    } else if (IsElse || Next.Kind == Form::If) {
      Branches.push_back({Open.back(), IsElse});
      Open.push_back(Branches.size() - 1);
    }
    Next.Branch = Open.back();
  }
}

void SourceFile::findImports() {
  for (auto [Index, Next] : enumerate(Tokens)) {
    SourceImport Import{.IsConditional = Next.Branch != 0,
                        .Token = unsigned(Index)};
    if (Next.Kind == Form::Include) {
      const SourceDirective Parts = directive(Index);
      if (Parts.Arguments.empty())
        continue;
      const StringRef Rest =
          text().slice(Parts.Arguments.front().data() - Text.data(), Next.End);
      if (Parts.Name != "import")
        Import.Kind = SourceImport::Form::Include;
      Import.IsAngled = Rest.starts_with("<");
      Import.Name =
          Import.IsAngled || Rest.starts_with("\"")
              ? Rest.substr(1).split(Import.IsAngled ? '>' : '"').first
              : Parts.Arguments.front();
    } else if (Next.Kind == Form::Other && text(Next) == "@" &&
               spelling(Index + 1) == "import" && isWord(spelling(Index + 2))) {
      size_t Last = Index + 2;
      while (spelling(Last + 1) == "." && isWord(spelling(Last + 2)))
        Last += 2;
      Import.Kind = SourceImport::Form::Module;
      Import.Name = text({Tokens[Index + 2].Begin, Tokens[Last].End});
    } else {
      continue;
    }
    Imports.push_back(Import);
  }
}

const SourceImport *SourceFile::importAt(unsigned Index) const {
  const auto Next =
      std::ranges::lower_bound(Imports, Index, {}, &SourceImport::Token);
  return Next != Imports.end() && Next->Token == Index ? &*Next : nullptr;
}

bool SourceFile::encloses(unsigned Outer, unsigned Inner) const {
  while (Inner > Outer)
    Inner = Branches[Inner].Parent;
  return Inner == Outer;
}

bool SourceFile::hasAlternative(unsigned Branch) const {
  while (Branch && !Branches[Branch].HasAlternative)
    Branch = Branches[Branch].Parent;
  return Branch;
}

unsigned SourceFile::tokenFrom(unsigned Offset) const {
  return std::ranges::upper_bound(Tokens, Offset, {}, &SourceToken::End) -
         Tokens.begin();
}

std::optional<unsigned> SourceFile::tokenAt(const Place &Where) const {
  if (!Where.Line || Where.Line > lineStarts().size())
    return std::nullopt;
  const unsigned Offset = lineStarts()[Where.Line - 1] + Where.Column - 1;
  const unsigned Index = tokenFrom(Offset);
  if (Index == Tokens.size() || Tokens[Index].Begin != Offset)
    return std::nullopt;
  return Index;
}

unsigned SourceFile::nextCode(unsigned Index) const {
  while (Index < Tokens.size() && !Tokens[Index].isCode())
    ++Index;
  return Index;
}

unsigned SourceFile::skipBrackets(unsigned Open) const {
  const bool IsAngle = spelling(Open) == "<";
  int Depth = 0, Angles = 0;
  do {
    const StringRef Part = spelling(Open++);
    if (Part == "(" || Part == "[" || Part == "{")
      ++Depth;
    else if (Part == ")" || Part == "]" || Part == "}")
      --Depth;
    // Between parentheses '<' may be an operator.
    else if (IsAngle && !Depth)
      Angles += Part == "<" ? 1 : Part == ">" ? -1 : Part == ">>" ? -2 : 0;
  } while ((Depth > 0 || Angles > 0) && Open < Tokens.size());
  return Open;
}

static std::string withoutLineSplices(StringRef Text) {
  std::string Joined;
  for (StringRef Part : split(Text, '\\'))
    Joined += Part.ltrim(" \t\r\n");
  return Joined;
}

/// An order of words that seldom has to read them.
static bool isShorter(StringRef Left, StringRef Right) {
  return Left.size() != Right.size() ? Left.size() < Right.size()
                                     : Left < Right;
}

/// Two arrays take a third of the memory of a map, and every file keeps them.
void SourceFile::findWords() const {
  DenseMap<StringRef, SmallVector<unsigned, 2>> ByWord;
  auto Add = [&](StringRef Part, unsigned Index) {
    if (Part.contains('\\') && Part.find_first_of("\r\n") != StringRef::npos)
      Part = JoinedWords.insert(withoutLineSplices(Part)).first->getKey();
    if (isWord(Part))
      ByWord[Part].push_back(Index);
  };
  for (auto [Index, Next] : enumerate(Tokens)) {
    if (Next.Kind == Form::Word)
      Add(text(Next), Index);
    else if (Next.isDirective())
      for (StringRef Part : directive(Index).Arguments)
        Add(Part, Index);
  }
  Words.reserve(ByWord.size());
  for (const auto &[Word, Indices] : ByWord) {
    Words.push_back({Word, static_cast<unsigned>(Mentions.size()),
                     static_cast<unsigned>(Indices.size())});
    append_range(Mentions, Indices);
  }
  Mentions.shrink_to_fit();
  std::ranges::sort(Words, isShorter, &WordInfo::Text);
}

ArrayRef<unsigned> SourceFile::mentions(StringRef Word) const {
  if (Words.empty())
    findWords();
  const auto Entry =
      std::ranges::lower_bound(Words, Word, isShorter, &WordInfo::Text);
  return Entry == Words.end() || Entry->Text != Word
             ? ArrayRef<unsigned>()
             : ArrayRef(Mentions).slice(Entry->First, Entry->Count);
}

ArrayRef<unsigned> SourceFile::lineStarts() const {
  if (!LineStarts.empty())
    return LineStarts;
  LineStarts.push_back(0);
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '\n' || (Text[I] == '\r' && Text[I + 1] != '\n'))
      LineStarts.push_back(I + 1);
  return LineStarts;
}

unsigned SourceFile::lineOf(unsigned Offset) const {
  const ArrayRef<unsigned> Starts = lineStarts();
  return upper_bound(Starts, Offset) - Starts.begin();
}

Place SourceFile::placeOf(unsigned Offset) const {
  const unsigned Line = lineOf(Offset);
  return {Path, Line, Offset - lineStarts()[Line - 1] + 1};
}

StringRef SourceFile::line(unsigned Number) const {
  if (!Number || Number > lineStarts().size())
    return "";
  return text()
      .drop_front(lineStarts()[Number - 1])
      .take_until(clang::isVerticalWhitespace);
}

std::optional<unsigned> SourceFile::blankBefore(unsigned Offset) const {
  const StringRef Before = text().take_front(Offset).rtrim(Blanks);
  if (Before.empty() || clang::isVerticalWhitespace(Before.back()))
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
      .drop_front(lineStarts()[lineOf(Offset) - 1])
      .take_while([](char C) { return Blanks.contains(C); });
}

StringRef SourceFile::lineEndAt(unsigned Offset) const {
  const ArrayRef<unsigned> Starts = lineStarts();
  const StringRef Before = text().take_front(
      Starts[std::min<size_t>(lineOf(Offset), Starts.size() - 1)]);
  return Before.ends_with("\r\n") ? "\r\n"
         : Before.ends_with("\r") ? "\r"
                                  : "\n";
}

} // namespace objclayout

#include "savings/Statement.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;

static bool opensGroup(StringRef Text) {
  return Text == "(" || Text == "[" || Text == "{";
}

unsigned skipTrailingComments(const SourceFile &File, unsigned &Next) {
  const ArrayRef<SourceToken> Tokens = File.tokens();
  unsigned After = Next, Column = 0;
  for (; After < Tokens.size() && Tokens[After].Kind == Form::Comment;
       ++After) {
    const size_t Breaks =
        File.lineBreaks({Tokens[After - 1].End, Tokens[After].Begin});
    const unsigned Here = File.placeOf(Tokens[After].Begin).Column;
    // A comment goes on in the lines below if they are aligned with it.
    if (Breaks > 1 || (Breaks && Here != Column))
      break;
    Column = Here;
  }
  // With more code on the line, the comments may as well be about that.
  if (File.blankAfter(Tokens[After - 1].End))
    Next = After;
  return Tokens[Next - 1].End;
}

/// The index after NAME or NAME(...).
static unsigned skipCall(const SourceFile &File, unsigned Name) {
  return File.spelling(Name + 1) == "(" ? File.skipBrackets(Name + 1)
                                        : Name + 1;
}

bool isMacroLine(const SourceFile &File, unsigned First) {
  const StringRef Name = File.spelling(First);
  return isWord(Name) && none_of(Name, isLower) && Name != "BOOL" &&
         File.blankAfter(File.tokens()[skipCall(File, First) - 1].End);
}

/// The token at which the declarator of \p Name begins.
static unsigned firstDeclarator(const SourceFile &File, unsigned Index,
                                unsigned Name) {
  while (Index < Name) {
    const StringRef Text = File.spelling(Index);
    const unsigned After =
        opensGroup(Text) || Text == "<" ? File.skipBrackets(Index) : Index + 1;
    if (After > Name || is_contained<StringRef>({"*", "&", "&&", "^"}, Text))
      break;
    Index = After;
  }
  return Index;
}

/// Takes apart the tokens [First, Semicolon), which declare \p Names.
static bool splitDeclarators(const SourceFile &File, unsigned First,
                             unsigned Semicolon, ArrayRef<NamedToken> Names,
                             IvarStatement &Result) {
  const ArrayRef<SourceToken> Tokens = File.tokens();
  if (Result.DefinesType || Names[0].Ivar->Name.empty() ||
      any_of(
          Tokens.slice(First, Semicolon - First),
          [](const SourceToken &Next) { return Next.Kind >= Form::Comment; }))
    return false;
  unsigned Start = firstDeclarator(File, First, Names[0].Token);
  if (Start == First)
    return false;
  Result.Specifiers = {Tokens[First].Begin, Tokens[Start - 1].End};
  for (unsigned Index = Start; Index <= Semicolon;) {
    const StringRef Text = File.spelling(Index);
    if (Text == "," || Index == Semicolon) {
      Result.Declarators.push_back(
          {Tokens[Start].Begin, Tokens[Index - 1].End});
      Start = Index + 1;
    }
    Index = opensGroup(Text) ? File.skipBrackets(Index) : Index + 1;
  }
  return Result.Declarators.size() == Names.size();
}

/// The index after the statement that begins at \p First.
static std::optional<unsigned> findEnd(const SourceFile &File, unsigned First,
                                       ArrayRef<NamedToken> Ivars) {
  const ArrayRef<SourceToken> Tokens = File.tokens();
  // A macro that makes ivars may bring its own semicolon.
  const unsigned AfterCall = skipCall(File, First);
  if (!Ivars.empty() && Ivars[0].Ivar->FromMacro &&
      Ivars[0].Token < AfterCall &&
      (File.spelling(AfterCall) == ";" ||
       File.blankAfter(Tokens[AfterCall - 1].End)))
    return AfterCall + (File.spelling(AfterCall) == ";");
  for (unsigned Index = First; Index < Tokens.size();) {
    const StringRef Text = File.spelling(Index);
    if (Text == ";")
      return Tokens[Index].Branch == Tokens[First].Branch
                 ? std::optional(Index + 1)
                 : std::nullopt;
    if (Tokens[Index].isDirective() || Text == "}" || Text == "@")
      return Index == AfterCall && isMacroLine(File, First)
                 ? std::optional(Index)
                 : std::nullopt;
    Index = opensGroup(Text) ? File.skipBrackets(Index) : Index + 1;
  }
  return std::nullopt;
}

std::optional<IvarStatement> readStatement(const SourceFile &File,
                                           unsigned &Next,
                                           ArrayRef<NamedToken> &Ivars) {
  const unsigned First = Next;
  const std::optional<unsigned> End = findEnd(File, First, Ivars);
  if (!End)
    return std::nullopt;
  const ArrayRef<NamedToken> Names = Ivars.take_while(
      [&](const NamedToken &Name) { return Name.Token < *End; });
  Ivars = Ivars.drop_front(Names.size());

  IvarStatement Result;
  Result.Code = {File.tokens()[First].Begin, File.tokens()[*End - 1].End};
  Next = *End;
  Result.Whole = {Result.Code.Begin, skipTrailingComments(File, Next)};
  Result.DefinesType = File.text(Result.Code).contains('{');
  // "IVARS(x);" declares nothing in this build, but may in another.
  Result.HasMacro =
      isMacroLine(File, First) || (isWord(File.spelling(First)) &&
                                   File.spelling(skipCall(File, First)) == ";");
  for (const NamedToken &Name : Names) {
    Result.Ivars.push_back(Name.Ivar);
    Result.HasMacro |= Name.Ivar->FromMacro;
  }
  Result.IsFixed = Result.HasMacro;
  if (!Result.IsFixed && Names.size() > 1)
    Result.IsFixed = !splitDeclarators(File, First, *End - 1, Names, Result);
  return Result;
}

} // namespace objclayout

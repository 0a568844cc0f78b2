#include "frontend/recover/SkippedText.h"
#include "frontend/internals/LazyMacros.h"
#include "frontend/recover/ParseDefects.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace objclayout {

namespace {

/// What a run of tokens could do, wherever it is expanded.
struct Effects {
  bool Packs = false, OpensClass = false, IsEmpty = true;
};

class Reader {
public:
  Reader(const SourceFile &Text, Preprocessor &PP) : Text(Text), PP(PP) {}
  SkippedText read();

private:
  void readDirective(unsigned Index);
  void readCode(unsigned Index);
  void readWord(unsigned Index);
  void readObjCKeyword(StringRef Keyword, unsigned Next);
  bool implementsFirstArgument(StringRef Name) const;
  void addRenamed(std::vector<StringRef> &Names) const;
  Effects effectsOf(ArrayRef<StringRef> Parts);
  Effects effectsOfMacro(StringRef Name);

  const SourceFile &Text;
  Preprocessor &PP;
  SkippedText Summary;
  llvm::StringMap<Effects> MacroEffects;
  /// The last token of code since the last directive, if any.
  StringRef Previous;
  bool InDeclaration = false;
  int Braces = 0, Parens = 0;
};

bool namesLayoutPragma(StringRef Word) {
  return llvm::is_contained<StringRef>(
      {"pack", "options", "align", "ms_struct"}, Word);
}

} // namespace

Effects Reader::effectsOfMacro(StringRef Name) {
  const MacroInfo *Macro = isWord(Name) ? findMacro(PP, Name) : nullptr;
  if (!Macro)
    return {.IsEmpty = false};
  // The entry also ends the recursion of a macro that names itself.
  if (const auto [Entry, IsNew] = MacroEffects.try_emplace(Name); !IsNew)
    return Entry->second;
  const auto Spellings = llvm::to_vector(llvm::map_range(
      Macro->tokens(), [&](const Token &Tok) { return PP.getSpelling(Tok); }));
  const Effects Result = effectsOf(llvm::to_vector_of<StringRef>(Spellings));
  return MacroEffects[Name] = Result;
}

Effects Reader::effectsOf(ArrayRef<StringRef> Parts) {
  Effects Result;
  for (const auto [Index, Part] : llvm::enumerate(Parts)) {
    const StringRef Next = Index + 1 < Parts.size() ? Parts[Index + 1] : "";
    const Effects Nested = effectsOfMacro(Part);
    // Either _Pragma("pack(1)"), or pack(1) on its way to become that string.
    Result.Packs |=
        Nested.Packs || (Part == "pack" && Next == "(") ||
        (Part.starts_with("\"") && Index > 1 && Parts[Index - 2] == "_Pragma" &&
         namesLayoutPragma(Part.ltrim("\" ").take_while(
             [](char C) { return isAsciiIdentifierContinue(C); })));
    Result.OpensClass |=
        Nested.OpensClass ||
        (Part == "@" && (Next == "interface" || Next == "implementation"));
    Result.IsEmpty &= Nested.IsEmpty;
  }
  Result.IsEmpty |= Parts.size() == 4 && Parts.front() == "_Pragma";
  return Result;
}

/// As in "#define MODEL(Name) @implementation Name @end".
bool Reader::implementsFirstArgument(StringRef Name) const {
  const MacroInfo *Macro = findMacro(PP, Name);
  if (!Macro || Macro->param_empty())
    return false;
  for (ArrayRef<Token> Rest = Macro->tokens(); Rest.size() > 2;
       Rest = Rest.drop_front())
    if (Rest[0].getObjCKeywordID() == tok::objc_implementation &&
        Rest[1].getIdentifierInfo() == Macro->params().front() &&
        Rest[2].isNot(tok::l_paren))
      return true;
  return false;
}

void Reader::readDirective(unsigned Index) {
  const SourceToken &Whole = Text.tokens()[Index];
  const SourceDirective Parts = Text.directive(Index);
  if (Whole.isConditional()) {
    Summary.MayPrefixNext |= std::exchange(InDeclaration, false);
    Previous = "";
  } else if (Whole.Kind == SourceToken::Form::Define &&
             !Parts.Arguments.empty()) {
    const Effects Body = effectsOf(ArrayRef(Parts.Arguments).drop_front());
    Summary.Macros.push_back(Parts.argument(0));
    Summary.MayPack |= Body.Packs;
    Summary.MayChangeAnyClass |=
        Body.OpensClass ||
        llvm::is_contained<StringRef>({"bool", "char", "short", "int", "long",
                                       "float", "double", "assign", "nonatomic",
                                       "readonly", "readwrite"},
                                      Parts.argument(0));
  } else if (Whole.Kind == SourceToken::Form::Pragma) {
    Summary.MayPack |= namesLayoutPragma(Parts.argument(0)) ||
                       llvm::is_contained(Parts.Arguments, "ms_struct");
  } else if (Whole.Kind == SourceToken::Form::Include) {
    Summary.MayAddMembers = true;
  }
}

/// \p Next is the index of the token after "@KEYWORD".
void Reader::readObjCKeyword(StringRef Keyword, unsigned Next) {
  const StringRef Name = Text.spelling(Next);
  const unsigned After = Text.nextCode(Next + 1);
  // A category adds no ivar, and its properties stop no synthesis.
  const bool IsCategory = Text.spelling(After) == "(" &&
                          Text.spelling(Text.nextCode(After + 1)) != ")";
  if (isWord(Name) && !IsCategory) {
    if (Keyword == "interface" || Keyword == "implementation" ||
        (Keyword == "protocol" && Text.spelling(After) != ";"))
      Summary.Names.push_back(Name);
    if (Keyword == "implementation")
      Summary.Implementations.emplace_back(Name, Text.tokens()[Next].Begin);
  }
  if (Keyword == "compatibility_alias")
    Summary.Names.push_back(Name);
  Summary.MayAddMembers |= llvm::is_contained<StringRef>(
      {"property", "synthesize", "dynamic", "end"}, Keyword);
  InDeclaration =
      !llvm::is_contained<StringRef>({"end", "optional", "required"}, Keyword);
}

void Reader::readWord(unsigned Index) {
  const StringRef Word = Text.spelling(Index);
  const unsigned NextIndex = Text.nextCode(Index + 1);
  if (Previous == "@")
    return readObjCKeyword(Word, NextIndex);

  const StringRef Next = Text.spelling(NextIndex);
  const Effects Use = effectsOf({Word, Next, Text.spelling(NextIndex + 1)});
  Summary.MayPack |= Use.Packs;
  Summary.MayChangeAnyClass |=
      effectsOfMacro(Word).OpensClass ||
      (Braces <= 0 && Word == "namespace" &&
       (Previous == "using" || Text.spelling(NextIndex + 1) == "="));
  if (Next == "(" && implementsFirstArgument(Word))
    readObjCKeyword("implementation", Text.nextCode(NextIndex + 1));
  if (effectsOfMacro(Word).IsEmpty)
    return;
  if (!std::exchange(InDeclaration, true) && Braces <= 0)
    Summary.MayAddMembers |= findMacro(PP, Word) || looksLikeMacro(Word);

  // As in "struct NAME", "typedef long NAME;" and "enum { NAME = 2 }".
  const bool FollowsType =
      (isWord(Previous) && Previous != "return") ||
      llvm::is_contained<StringRef>({"*", "&", ">", "}", "{", ",", ")", "::"},
                                    Previous);
  const bool FollowsTag = llvm::is_contained<StringRef>(
      {"struct", "class", "union", "enum"}, Previous);
  if (!Parens && FollowsType &&
      (llvm::is_contained<StringRef>({";", "=", "[", "{", ",", "}"}, Next) ||
       (FollowsTag && (Next == "<" || Next == ":"))))
    Summary.Names.push_back(Word);
}

void Reader::readCode(unsigned Index) {
  const StringRef Part = Text.spelling(Index);
  if (Previous.empty() && Braces <= 0)
    Summary.MayContinueHead |=
        llvm::is_contained<StringRef>({"{", "<", ":", "("}, Part) ||
        findMacro(PP, Part);
  if (Text.tokens()[Index].Kind == SourceToken::Form::Word) {
    readWord(Index);
  } else if (Part == "-" && Braces <= 0) {
    unsigned Name = Text.nextCode(Index + 1);
    if (Text.spelling(Name) == "(")
      Name = Text.nextCode(Text.skipBrackets(Name));
    Summary.Methods.push_back(Text.spelling(Name));
    InDeclaration = true;
  } else {
    Braces += (Part == "{") - (Part == "}");
    Summary.ClosesOuterBlock |= Braces < 0;
    Parens += (Part == "(") - (Part == ")");
    InDeclaration = Part != ";" && Part != "{" && Part != "}";
  }
  Previous = Part;
}

/// After "#define Base Heavy", an extension of Base is one of Heavy.
void Reader::addRenamed(std::vector<StringRef> &Names) const {
  llvm::SetVector<StringRef> All(Names.begin(), Names.end());
  for (size_t Index = 0; Index < All.size(); ++Index)
    if (const MacroInfo *Macro =
            isWord(All[Index]) ? findMacro(PP, All[Index]) : nullptr)
      for (const Token &Tok : Macro->tokens())
        if (Tok.is(tok::identifier))
          All.insert(Tok.getIdentifierInfo()->getName());
  Names.assign(All.begin(), All.end());
}

SkippedText Reader::read() {
  for (const auto [Index, Next] : llvm::enumerate(Text.tokens())) {
    if (Next.isDirective())
      readDirective(Index);
    else if (Next.isCode())
      readCode(Index);
  }
  addRenamed(Summary.Names);
  addRenamed(Summary.Methods);
  return std::move(Summary);
}

SkippedText readSkippedText(const SourceFile &Text, Preprocessor &PP) {
  return Reader(Text, PP).read();
}

} // namespace objclayout

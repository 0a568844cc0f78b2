#include "frontend/recover/IfWatcher.h"
#include "syntax/SourceFile.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

using EventForm = ConditionEvent::Form;

void IfWatcher::FileChanged(SourceLocation Loc, FileChangeReason,
                            SrcMgr::CharacteristicKind, FileID) {
  InSdk = isInSdk(PP, Loc);
}

void IfWatcher::addMacroTest(const Token &Name) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  if (!InSdk)
    Events.push_back({.Kind = EventForm::MacroTest,
                      .Loc = Name.getLocation(),
                      .Name = Macro->getName(),
                      .Value = Macro->hasMacroDefinition()});
}

void IfWatcher::addConditionToken(const Token &Tok) {
  if (InSdk || Tok.isOneOf(tok::eod, tok::eof))
    return;
  const IdentifierInfo *Word =
      Tok.is(tok::identifier) ? Tok.getIdentifierInfo() : nullptr;
  if (Tok.is(tok::numeric_constant)) {
    InBuiltinArguments = false;
    uint64_t Number = 0;
    const bool IsOdd =
        StringRef(PP.getSpelling(Tok)).rtrim("uUlL").getAsInteger(0, Number);
    Events.push_back({.Kind = EventForm::Number,
                      .Loc = Tok.getLocation(),
                      .Value = IsOdd ? std::nullopt : std::optional(Number)});
  } else if (InBuiltinArguments) {
    if (Word)
      Events.push_back(
          {EventForm::Feature, Tok.getLocation(), Word->getName()});
  } else if (!Word) {
    Events.push_back({.Loc = Tok.getLocation(), .Token = Tok.getKind()});
  } else if (!Word->isStr("defined")) {
    addMacroTest(Tok);
  }
}

void IfWatcher::failCondition(SourceLocation Loc) {
  // It is most often a function-like macro that nothing defines.
  const auto Named =
      llvm::find_if(llvm::reverse(Events), [](const ConditionEvent &Event) {
        return Event.Kind == EventForm::MacroTest;
      });
  if (!InSdk)
    Events.push_back({EventForm::Error, Loc,
                      Named == Events.rend() ? "a condition" : Named->Name});
}

void IfWatcher::HasInclude(SourceLocation Loc, StringRef Name, bool,
                           OptionalFileEntryRef File,
                           SrcMgr::CharacteristicKind) {
  if (!InSdk)
    Events.push_back({.Kind = EventForm::HeaderTest,
                      .Loc = Loc,
                      .Name = PP.getIdentifierInfo(Name)->getName(),
                      .File = File});
}

/// A macro's arguments were read before it is expanded. Those that it tests are
/// read again; the others, such as a word to paste, are no macros.
static void dropArguments(std::vector<ConditionEvent> &Events) {
  int Depth = 0;
  while (!Events.empty() && (Depth || Events.back().Token == tok::r_paren)) {
    Depth += (Events.back().Token == tok::r_paren) -
             (Events.back().Token == tok::l_paren);
    Events.pop_back();
    if (!Depth)
      return;
  }
}

void IfWatcher::MacroExpands(const Token &Name,
                             const MacroDefinition &Definition, SourceRange,
                             const MacroArgs *) {
  if (InSdk)
    return;
  const MacroInfo &Macro = *Definition.getMacroInfo();
  const StringRef Spelling = Name.getIdentifierInfo()->getName();
  if (PP.isParsingIfOrElifDirective()) {
    InBuiltinArguments |= Macro.isBuiltinMacro();
    if (Macro.isFunctionLike())
      dropArguments(Events);
    const bool IsOneToken = Macro.isBuiltinMacro() ||
                            (Macro.isObjectLike() && Macro.getNumTokens() == 1);
    Events.push_back(
        {IsOneToken ? EventForm::Expansion : EventForm::LongExpansion,
         Name.getLocation(), Spelling});
  } else if (!Statements.inBody()) {
    const IdentifierInfo *First =
        Macro.tokens_empty() ? nullptr
                             : Macro.tokens().front().getIdentifierInfo();
    Defects.inOrder(
        [this, Spelling, Loc = Name.getLocation(), At = Statements.position(),
         IsBlank =
             !Macro.isBuiltinMacro() &&
             (Macro.tokens_empty() || (First && First->isStr("_Pragma")))] {
          Ifs.useMacro(Spelling, IsBlank, Loc, At);
        });
  }
}

void IfWatcher::MacroDefined(const Token &Name, const MacroDirective *) {
  if (!InSdk)
    Defects.inOrder([this, Macro = Name.getIdentifierInfo()->getName()] {
      Ifs.defineMacro(Macro);
    });
}

void IfWatcher::MacroUndefined(const Token &Name, const MacroDefinition &,
                               const MacroDirective *) {
  if (!InSdk)
    Defects.inOrder([this, Macro = Name.getIdentifierInfo()->getName()] {
      Ifs.undefineMacro(Macro);
    });
}

void IfWatcher::openIf() {
  if (!InSdk)
    Defects.inOrder([this] { Ifs.openIf(); });
}

void IfWatcher::endCondition() {
  InBuiltinArguments = false;
  if (!InSdk)
    Defects.inOrder(
        [this, Condition = std::exchange(Events, {}),
         At = Statements.position()] { Ifs.addCondition(Condition, At); });
}

/// As CARD_H, __Card__ or CARD_INCLUDED are in Card.h.
static bool isNamedLikeGuard(StringRef Macro, StringRef Path) {
  const StringRef Suffix = Macro.rtrim('_').rsplit('_').second;
  return llvm::is_contained({"h", "hh", "hpp", "hxx", "included", "defined"},
                            Suffix.lower()) ||
         Macro.trim('_').equals_insensitive(llvm::sys::path::stem(Path));
}

/// Whether the condition just read at \p Loc opens an include guard, and not a
/// default that the build may have set first. Only the next few lines are read,
/// since lexing each guarded header twice would be slow.
bool IfWatcher::isIncludeGuard(SourceLocation Loc, StringRef Macro) const {
  constexpr unsigned Reach = 400;
  const SourceManager &Sources = PP.getSourceManager();
  if (!Statements.atFileLevel() ||
      !isNamedLikeGuard(Macro, Sources.getFilename(Loc)))
    return false;
  const auto [File, Offset] = Sources.getDecomposedLoc(Loc);
  const SourceFile Text(
      "", ("#" + Sources.getBufferData(File).substr(Offset, Reach)).str());
  const auto After = [&](unsigned Index) {
    do
      ++Index;
    while (Index < Text.tokens().size() &&
           Text.tokens()[Index].Kind == SourceToken::Form::Comment);
    return Index;
  };
  const SourceDirective Definition = Text.directive(After(0));
  const StringRef Next = Text.directive(After(After(0))).Name;
  return Definition.Name == "define" && Definition.argument(0) == Macro &&
         (Definition.Arguments.size() == 1 || Definition.argument(1) == "1") &&
         Next != "endif" && Next != "else";
}

void IfWatcher::If(SourceLocation Loc, SourceRange, ConditionValueKind) {
  // "#if !defined(X)"
  if (Events.size() == 4 && Events[0].Token == tok::exclaim &&
      isIncludeGuard(Loc, Events[2].Name))
    Events.clear();
  openIf();
  endCondition();
}

void IfWatcher::Ifdef(SourceLocation, const Token &Name,
                      const MacroDefinition &) {
  addMacroTest(Name);
  openIf();
  endCondition();
}

void IfWatcher::Ifndef(SourceLocation Loc, const Token &Name,
                       const MacroDefinition &) {
  if (!InSdk && !isIncludeGuard(Loc, Name.getIdentifierInfo()->getName()))
    addMacroTest(Name);
  openIf();
  endCondition();
}

void IfWatcher::Elif(SourceLocation, SourceRange, ConditionValueKind,
                     SourceLocation) {
  endCondition();
}

void IfWatcher::Elifdef(SourceLocation, const Token &Name,
                        const MacroDefinition &) {
  addMacroTest(Name);
  endCondition();
}

void IfWatcher::Elifndef(SourceLocation Loc, const Token &Name,
                         const MacroDefinition &Definition) {
  Elifdef(Loc, Name, Definition);
}

void IfWatcher::Endif(SourceLocation, SourceLocation) {
  if (!InSdk)
    Defects.inOrder([this, At = Statements.position()] { Ifs.closeIf(At); });
}

void IfWatcher::Else(SourceLocation, SourceLocation) { endCondition(); }

void IfWatcher::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  if (!InSdk)
    Defects.inOrder([this, Range, At = Statements.position()] {
      Ifs.addSkipped(Range, At);
    });
}

} // namespace objclayout

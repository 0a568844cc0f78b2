#include "frontend/recover/IfWatcher.h"
#include "syntax/SourceFile.h"

using namespace clang;

namespace objclayout {

using EventForm = ConditionEvent::Form;

void IfWatcher::FileChanged(SourceLocation, FileChangeReason,
                            SrcMgr::CharacteristicKind Kind, FileID) {
  InSystemHeader = SrcMgr::isSystem(Kind);
}

void IfWatcher::addMacroTest(const Token &Name) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  if (!InSystemHeader)
    Events.push_back({.Kind = EventForm::MacroTest,
                      .Loc = Name.getLocation(),
                      .Name = Macro->getName(),
                      .Value = Macro->hasMacroDefinition()});
}

void IfWatcher::addConditionToken(const Token &Tok) {
  if (InSystemHeader || Tok.isOneOf(tok::eod, tok::eof))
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
  if (!InSystemHeader)
    Events.push_back({EventForm::Error, Loc,
                      Named == Events.rend() ? "a condition" : Named->Name});
}

void IfWatcher::HasInclude(SourceLocation Loc, StringRef Name, bool,
                           OptionalFileEntryRef File,
                           SrcMgr::CharacteristicKind) {
  if (!InSystemHeader)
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
    Depth += (Events.back().Token == tok::r_paren) - (Events.back().Token == tok::l_paren);
    Events.pop_back();
    if (!Depth)
      return;
  }
}

void IfWatcher::MacroExpands(const Token &Name,
                             const MacroDefinition &Definition, SourceRange,
                             const MacroArgs *) {
  if (InSystemHeader)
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
  if (!InSystemHeader)
    Defects.inOrder([this, Macro = Name.getIdentifierInfo()->getName()] {
      Ifs.defineMacro(Macro);
    });
}

void IfWatcher::MacroUndefined(const Token &Name, const MacroDefinition &,
                               const MacroDirective *) {
  if (!InSystemHeader)
    Defects.inOrder([this, Macro = Name.getIdentifierInfo()->getName()] {
      Ifs.undefineMacro(Macro);
    });
}

void IfWatcher::openIf() {
  if (!InSystemHeader)
    Defects.inOrder([this] { Ifs.openIf(); });
}

void IfWatcher::endCondition() {
  InBuiltinArguments = false;
  if (!InSystemHeader)
    Defects.inOrder(
        [this, Condition = std::exchange(Events, {}),
         At = Statements.position()] { Ifs.addCondition(Condition, At); });
}

/// Whether the condition just read at \p Loc opens an include guard, and not a
/// default value that the build may have set first. Only the lines around the
/// directive are read, as most of a guarded header is never in doubt.
bool IfWatcher::isIncludeGuard(SourceLocation Loc, StringRef Macro) const {
  constexpr unsigned Reach = 400;
  const auto [File, Offset] = PP.getSourceManager().getDecomposedLoc(Loc);
  const SourceFile After(
      "",
      ("#" + PP.getSourceManager().getBufferData(File).substr(Offset, Reach))
          .str());
  const auto Parts = llvm::to_vector(llvm::make_filter_range(
      llvm::seq<unsigned>(After.tokens().size()), [&](unsigned Index) {
        return After.tokens()[Index].Kind != SourceToken::Form::Comment;
      }));
  if (Parts.size() < 2 || !Statements.atFileLevel())
    return false;
  const SourceDirective Definition = After.directive(Parts[1]);
  if (Definition.Name != "define" || Definition.argument(0) != Macro)
    return false;
  if (Macro.rtrim('_').ends_with_insensitive("_h"))
    return true;
  const SourceToken::Form Next = Parts.size() > 2
                                     ? After.tokens()[Parts[2]].Kind
                                     : SourceToken::Form::Other;
  return Definition.Arguments.size() == 1 && Next != SourceToken::Form::Else &&
         Next != SourceToken::Form::EndIf;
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
  if (!InSystemHeader &&
      !isIncludeGuard(Loc, Name.getIdentifierInfo()->getName()))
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
  if (!InSystemHeader)
    Defects.inOrder([this, At = Statements.position()] { Ifs.closeIf(At); });
}

void IfWatcher::Else(SourceLocation, SourceLocation) { endCondition(); }

void IfWatcher::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  if (!InSystemHeader)
    Defects.inOrder([this, Range, At = Statements.position()] {
      Ifs.addSkipped(Range, At);
    });
}

} // namespace objclayout

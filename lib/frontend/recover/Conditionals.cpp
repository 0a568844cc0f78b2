#include "frontend/recover/Conditionals.h"
#include "frontend/extract/Places.h"
#include "frontend/recover/BranchText.h"
#include "sdk/BuiltinSdk.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace objclayout {

/// Names that only the compiler and the SDK define.
static bool isReserved(StringRef Name) {
  return Name.starts_with("__") ||
         (Name.size() > 1 && Name[0] == '_' && isUppercase(Name[1]));
}

/// Names that only a build for another system defines.
static bool namesOtherSystem(StringRef Name) {
  return llvm::is_contained<StringRef>(
      {"ANDROID", "WIN32", "WIN64", "WINAPI_FAMILY", "EMSCRIPTEN", "linux"},
      Name);
}

void Conditionals::testMacro(const Token &Tok) {
  const IdentifierInfo *Macro = Tok.getIdentifierInfo();
  const SourceManager &Sources = PP.getSourceManager();
  if (Pending ||
      Sources.isInSystemHeader(Sources.getExpansionLoc(Tok.getLocation())))
    return;
  if (const Undecided *Earlier = UncertainMacros.lookup(Macro)) {
    Pending = Earlier->Why;
    return;
  }
  if (Macro->hasMacroDefinition() || namesOtherSystem(Macro->getName()))
    return;

  StringRef Name = Macro->getName();
  const MissingHeader *Header =
      Found.Headers.empty() ? nullptr : &Found.Headers.front();
  // Build settings define these, or at most a header of the project's own.
  if (Name == "DEBUG" || Name == "NDEBUG")
    Header = Found.firstLocalHeader();
  bool MayBeApples = (UsesBuiltinSdk || Header) && sdk::mayDefineMacro(Name);
  if (Header && (MayBeApples || !isReserved(Name)))
    Pending = {"the missing header '" + Header->Name + "' may define '" +
                   Name.str() + "', which an #if tests",
               placeOf(Sources, Tok.getLocation()), Header->cause().Cure};
  else if (MayBeApples)
    Pending = {"an #if tests '" + Name.str() +
                   "', which the built-in SDK lacks",
               placeOf(Sources, Tok.getLocation()), UseRealSdk.str()};
}

void Conditionals::addConditionToken(const Token &Tok) {
  if (InBuiltinArguments)
    InBuiltinArguments =
        !Tok.isOneOf(tok::r_paren, tok::numeric_constant, tok::eod);
  else if (Tok.is(tok::identifier) &&
           !Tok.getIdentifierInfo()->isStr("defined"))
    testMacro(Tok);
}

void Conditionals::failCondition(Cause Why) {
  if (!Pending)
    Pending = std::move(Why);
}

void Conditionals::HasInclude(SourceLocation Loc, StringRef Name, bool,
                              OptionalFileEntryRef File,
                              SrcMgr::CharacteristicKind) {
  if (File || PP.getSourceManager().isInSystemHeader(Loc))
    return;
  // The build had the missing header, and so the rest of its library.
  for (const MissingHeader &Header : Found.Headers)
    if (StringRef(Header.Name).split('/').first == Name.split('/').first)
      return failCondition({"an #if looks for '" + Name.str() + "', and '" +
                                Header.Name + "' is missing",
                            placeOf(PP.getSourceManager(), Loc),
                            Header.cause().Cure});
  if (UsesBuiltinSdk &&
      sdk::mayHaveHeader(PP.getTargetInfo().getTriple(), Name))
    failCondition(
        {"an #if looks for '" + Name.str() + "', which the built-in SDK lacks",
         placeOf(PP.getSourceManager(), Loc), UseRealSdk.str()});
}

void Conditionals::addMissingHeader(MissingHeader Header) {
  // Inside a declaration it could have said anything, as a macro can.
  if (!Shape.atFileLevel())
    addDependent(
        Found.Conditionals.emplace_back(Undecided{Header.cause(), 0, 0}),
        /*IsMacroUse=*/true);
  if (soundsLikePacking(Header.Name))
    Found.doubtPacking(Header.cause());
  Found.Headers.push_back(std::move(Header));
}

void Conditionals::PragmaDirective(SourceLocation Loc, PragmaIntroducerKind) {
  if (Found.Headers.empty() || PP.getSourceManager().isInSystemHeader(Loc))
    return;
  if (StringRef Macro = undefinedPacking(PP, Loc); !Macro.empty())
    Found.doubtPacking({"unknown macro '" + Macro.str() + "' in #pragma pack",
                        placeOf(PP.getSourceManager(), Loc), ""});
}

Dependent *Conditionals::addDependent(const Undecided &On, bool IsMacroUse) {
  if (Shape.inBody())
    return nullptr;
  unsigned First = Shape.size() - Shape.inStatement();
  // A head stays open until the next statement begins.
  bool IsBetween = !Shape.inStatement() || Shape.mayEndHere();
  Dependent Use{&On, IsMacroUse, First, Shape.size() + IsBetween,
                IsBetween ? Shape.currentContainer() : nullptr};
  if (IsBetween && !IsMacroUse && !On.MayExtendHead)
    Use.First = Shape.size();
  if (!IsMacroUse)
    Use.End = ~0U;
  return &Found.Dependents.emplace_back(Use);
}

/// Called once the condition of the branch at \p Loc has been evaluated.
void Conditionals::settleBranch(SourceLocation Loc) {
  std::optional<Cause> Why = std::exchange(Pending, std::nullopt);
  InBuiltinArguments = false;
  if (!Why || Open.empty() || Open.back().Doubt)
    return;
  Frame &Level = Open.back();
  Level.Doubt = &Found.Conditionals.emplace_back();
  Level.Doubt->Why = std::move(*Why);
  Level.Doubt->First = Shape.size();
  BranchDirectives Directives = readBranches(PP, Loc, *Level.Doubt);
  for (const IdentifierInfo *Macro : Directives.Macros)
    UncertainMacros.try_emplace(Macro, Level.Doubt);
  Level.Imports = std::move(Directives.Imports);
  Level.Span = addDependent(*Level.Doubt, /*IsMacroUse=*/false);
}

void Conditionals::If(SourceLocation Loc, SourceRange, ConditionValueKind) {
  Open.emplace_back();
  settleBranch(Loc);
}

void Conditionals::Ifdef(SourceLocation Loc, const Token &Name,
                         const MacroDefinition &) {
  Open.emplace_back();
  testMacro(Name);
  settleBranch(Loc);
}

void Conditionals::Ifndef(SourceLocation Loc, const Token &Name,
                          const MacroDefinition &) {
  Open.emplace_back();
  testMacro(Name);
  if (Pending && isIncludeGuard(PP, Name))
    Pending.reset();
  settleBranch(Loc);
}

void Conditionals::Elif(SourceLocation Loc, SourceRange, ConditionValueKind,
                        SourceLocation) {
  settleBranch(Loc);
}

void Conditionals::Elifdef(SourceLocation Loc, const Token &Name,
                           const MacroDefinition &) {
  testMacro(Name);
  settleBranch(Loc);
}

void Conditionals::Elifndef(SourceLocation Loc, const Token &Name,
                            const MacroDefinition &Definition) {
  Elifdef(Loc, Name, Definition);
}

void Conditionals::Endif(SourceLocation, SourceLocation) {
  if (Open.empty())
    return;
  Frame &Level = Open.back();
  if (Level.Doubt)
    Level.Doubt->End = Shape.size();
  if (Level.Span)
    Level.Span->End = Shape.size();
  // A header that may have been imported is as good as missing.
  llvm::append_range(Found.Headers, Level.Imports);
  Open.pop_back();
}

void Conditionals::InclusionDirective(SourceLocation, const Token &,
                                      StringRef Name, bool, CharSourceRange,
                                      OptionalFileEntryRef, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  for (Frame &Level : Open)
    llvm::erase_if(Level.Imports, [&](const MissingHeader &Import) {
      return Import.Name == Name;
    });
}

void Conditionals::MacroDefined(const Token &Name, const MacroDirective *) {
  if (Found.Conditionals.empty() ||
      PP.getSourceManager().isInSystemHeader(Name.getLocation()))
    return;
  for (const Frame &Level : llvm::reverse(Open))
    if (Level.Doubt)
      UncertainMacros.try_emplace(Name.getIdentifierInfo(), Level.Doubt);
}

void Conditionals::MacroExpands(const Token &Name,
                                const MacroDefinition &Definition, SourceRange,
                                const MacroArgs *) {
  const Undecided *Doubt = UncertainMacros.lookup(Name.getIdentifierInfo());
  if (!PP.isParsingIfOrElifDirective()) {
    if (Doubt)
      addDependent(*Doubt, /*IsMacroUse=*/true);
  } else if (Doubt) {
    failCondition(Doubt->Why);
  } else {
    // The words in __has_feature(...) and its kin are not macros.
    InBuiltinArguments |= Definition.getMacroInfo()->isBuiltinMacro();
  }
}

} // namespace objclayout

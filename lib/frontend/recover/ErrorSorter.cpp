#include "frontend/recover/ErrorSorter.h"
#include "frontend/extract/Places.h"
#include "frontend/internals/Internals.h"
#include "frontend/recover/StandIns.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace objclayout {

/// Errors after which Clang keeps the declaration, with its size unchanged.
static bool isHarmless(unsigned ID) {
  switch (ID) {
  case diag::err_objc_type_args_non_parameterized_class:
  case diag::err_objc_type_args_wrong_arity:
  case diag::err_objc_type_args_and_protocols:
  case diag::err_objc_type_arg_does_not_match_bound:
  case diag::err_objc_type_arg_not_id_compatible:
  case diag::err_objc_type_arg_missing_star:
  case diag::err_unavailable:
  case diag::err_unavailable_message:
  case diag::err_pp_include_in_assume_nonnull:
  case diag::err_pp_double_begin_of_assume_nonnull:
  case diag::err_pp_unmatched_end_of_assume_nonnull:
  case diag::err_pp_eof_in_assume_nonnull:
  case diag::err_nullability_conflicting:
    return true;
  default:
    return false;
  }
}

static bool rejectsArc(unsigned ID, StringRef Message) {
  return ID == diag::err_arc_indirect_no_ownership ||
         ID == diag::err_arc_assign_property_ownership ||
         ID == diag::err_arc_illegal_method_def ||
         (ID == diag::err_pp_hash_error &&
          (Message.contains("ARC") || Message.contains("objc-arc")));
}

/// "card.rank" may call a method that no property declares.
static bool lacksMethod(unsigned ID) {
  return ID == diag::err_arc_may_not_respond ||
         ID == diag::err_arc_method_not_found ||
         ID == diag::err_property_not_found;
}

/// A misspelt directive may have been meant to declare anything.
static bool isUnknownDirective(unsigned ID) {
  return ID == diag::err_unexpected_at || ID == diag::err_objc_unknown_at ||
         ID == diag::err_objc_illegal_interface_qual;
}

static bool isFromPreprocessor(unsigned ID) {
  return ID >= diag::DIAG_START_LEX && ID < diag::DIAG_START_PARSE;
}

ErrorSorter::ErrorSorter(Parser &Reader, const Outline &Statements,
                         ParseDefects &Defects, UncertainIfs &Ifs,
                         IfWatcher &Conditions, const HeaderWatcher &Imports)
    : Reader(Reader), Actions(Reader.getActions()), Statements(Statements),
      Defects(Defects), Ifs(Ifs), Conditions(Conditions), Imports(Imports) {}

bool ErrorSorter::mayHideAnything(unsigned ID, SourceLocation Loc) const {
  if (Loc.isInvalid())
    return true;
  if (!isUnknownDirective(ID))
    return isFromPreprocessor(ID) && !Statements.inStatement();
  // In "id Name = @NAME;" the '@' is part of an expression, not a directive.
  const Outline::Range Around = Statements.statementsAt(Loc);
  return Around.empty() || *Around.rbegin() != Statements.size() - 1 ||
         !Statements[*Around.rbegin()].HasInitializer;
}

void ErrorSorter::addFatal(const Cause &Why, bool IsHashError) {
  Summary.MayHaveLostText |= !IsHashError;
  std::optional<Cause> &First = IsHashError && Ifs.insideAnyIf()
                                    ? Defects.ConditionalError
                                    : Defects.Fatal;
  if (IsHashError && Ifs.insideUncertainIf())
    Ifs.distrustOpen();
  else if (!First)
    First = Why;
}

void ErrorSorter::file(unsigned ID, SourceLocation Loc, Cause Why) {
  Outline::Range Around = Statements.statementsAt(Loc);
  // The end of the input is in no statement, but the last one ran into it.
  if (Around.empty() && Statements.size()) {
    Around = llvm::seq(Statements.size() - 1, Statements.size());
    Why.Where = placeOf(Actions.getSourceManager(),
                        Statements[Statements.size() - 1].Begin);
  }
  for (unsigned Index : Around) {
    if (ID == diag::err_bad_property_decl &&
        Statements[Index].Kind == Statement::Form::Dynamic)
      Defects.HarmlessDynamics.insert(Index);
    else
      Defects.Errors.try_emplace(Index, Why);
  }
}

/// Of two declarations that clash Clang keeps the earlier, which may be one
/// that only the built-in SDK has. So the error counts against that one too.
void ErrorSorter::addNote(const Diagnostic &Note) {
  if (!LastDeclarationError ||
      !llvm::is_contained<unsigned>(
          {diag::note_previous_definition, diag::note_previous_declaration,
           diag::note_previous_use, diag::note_previous_decl,
           diag::note_declared_at},
          Note.getID()))
    return;
  for (const unsigned Index : Statements.statementsAt(Note.getLocation()))
    if (Statements[Index].Kind == Statement::Form::Other)
      Defects.inOrder([this, Index, Why = *LastDeclarationError] {
        Defects.Redeclared.try_emplace(Index, Why);
      });
}

/// A second @interface replaces the superclass of the first, and may so make
/// the class its own ancestor. Clang would then search that chain forever.
void ErrorSorter::repairHierarchy() {
  auto *Class = std::exchange(RepeatsClass, false)
                    ? dyn_cast<ObjCInterfaceDecl>(Actions.CurContext)
                    : nullptr;
  if (!Class)
    return;
  for (const ObjCInterfaceDecl *Ancestor = Class->getSuperClass(); Ancestor;
       Ancestor = Ancestor->getSuperClass())
    if (declaresSameEntity(Ancestor, Class))
      return Class->setSuperClass(nullptr);
}

void ErrorSorter::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                   const Diagnostic &Info) {
  if (Level == DiagnosticsEngine::Note)
    return addNote(Info);
  LastDeclarationError.reset();
  // These come once for each file, however many units import it. Each import
  // then gives err_pp_error_opening_file, which lacks the name and the cause.
  if (Level < DiagnosticsEngine::Error ||
      Info.getID() == diag::err_unsupported_bom ||
      Info.getID() == diag::err_cannot_open_file)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  unsigned ID = Info.getID();
  RepeatsClass |= ID == diag::err_duplicate_class_def;
  if (ID == diag::err_pp_error_opening_file && Imports.lastFile())
    Message = ("cannot read " + Imports.lastFile()->getName() + ": " +
               whyUnreadable(Actions.getSourceManager().getFileManager(),
                             *Imports.lastFile()))
                  .str();
  SourceLocation Loc = Info.getLocation();
  const SourceManager &Sources = Actions.getSourceManager();
  Cause Why{std::string(Message), placeOf(Sources, Loc), ""};
  Defects.inOrder([this, Why, ID] {
    Summary.Errors.push_back({Severity::Error, Why.Where, Why.Reason});
    Summary.HitIncludeLimit |= ID == diag::err_pp_include_too_deep;
    Summary.RejectsArc |= rejectsArc(ID, Why.Reason);
  });
  if (isHarmless(ID))
    return;

  if (ID == diag::err_pp_hash_error)
    Why.Reason = "#error " + Why.Reason;
  // Clang names no culprit in "@property int count FOO_DEPRECATED;".
  else if (const Token &Next = Reader.getCurToken();
           !isFromPreprocessor(ID) && Message.starts_with("expected") &&
           Next.is(tok::identifier) &&
           llvm::all_of(Actions.IdResolver.decls(Next.getIdentifierInfo()),
                        isMistakenMacro) &&
           looksLikeMacro(Next.getIdentifierInfo()->getName()))
    Why.Reason =
        ("unknown macro '" + Next.getIdentifierInfo()->getName() + "'").str();
  const auto *Function =
      dyn_cast_or_null<FunctionDecl>(Actions.getCurFunctionOrMethodDecl());
  bool InBody = isFromPreprocessor(ID)
                    ? Statements.inBody()
                    : Actions.getCurFunctionOrMethodDecl() &&
                          !(Function && Function->isConstexpr());
  if (InBody)
    return;

  if (lacksMethod(ID))
    Defects.inOrder([this] { Summary.LacksMethod = true; });
  const auto *Enum = dyn_cast<EnumDecl>(Actions.CurContext);
  if (Enum && Enum->isFixed() && !isFromPreprocessor(ID)) {
    Defects.BrokenEnums.try_emplace(Enum, Why);
    return;
  }

  if (Actions.getPreprocessor().isParsingIfOrElifDirective()) {
    Conditions.failCondition(Loc);
  } else if (mayHideAnything(ID, Loc)) {
    Defects.inOrder(
        [this, Why, ID] { addFatal(Why, ID == diag::err_pp_hash_error); });
  } else {
    file(ID, Loc, Why);
    if (Actions.CurContext->isFileContext())
      LastDeclarationError = Why;
    if (!Actions.CodeSynthesisContexts.empty())
      file(ID, Actions.CodeSynthesisContexts.front().PointOfInstantiation, Why);
  }
}

} // namespace objclayout

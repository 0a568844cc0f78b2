#include "frontend/share/ImportLog.h"
#include "frontend/internals/Internals.h"
#include "support/Path.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace objclayout {

ImportLog::ImportLog(Sema &Actions, const Recovery &Recover,
                     std::vector<std::string> OrderFree,
                     std::function<void(unsigned)> Reject)
    : Actions(Actions), Recover(Recover), OrderFree(std::move(OrderFree)),
      Reject(std::move(Reject)) {}

void ImportLog::beginShared(unsigned Import) {
  State = Mode::Recording;
  CurrentImport = Import;
  GapsBefore = Recover.state().Defects;
}

bool ImportLog::sharedIsClean() const {
  return Recover.state().Defects == GapsBefore && !isNested() &&
         !Recover.state().MetImplementation && Recover.retry() == Retry::No;
}

void ImportLog::beginFile() {
  State = Visits.empty() ? Mode::Idle : Mode::Checking;
  GapsBefore = Recover.state().Defects;
  Outstanding = Visits.size();
}

/// Whether a header imported here would be read in some context of its own.
bool ImportLog::isNested() const {
  return !Recover.state().AtFileLevel || Actions.AlignPackStack.hasValue() ||
         Actions.MSStructPragmaOn;
}

bool ImportLog::isDeclaredType(const IdentifierInfo *Name) const {
  return Name->getFETokenInfo() &&
         llvm::any_of(Actions.IdResolver.decls(Name),
                      [](const NamedDecl *Found) {
                        return isa<TypedefNameDecl, ObjCInterfaceDecl,
                                   ObjCProtocolDecl, EnumConstantDecl>(Found) &&
                               !Found->isImplicit();
                      });
}

unsigned ImportLog::variableFor(const void *Key, const IdentifierInfo *Name,
                                const void *Value) {
  auto [It, IsNew] = VariableIndex.try_emplace(Key, Variables.size());
  if (IsNew) {
    Variables.push_back({Name, Value, CurrentImport});
    Plain.push_back(Value);
    Mentioned.push_back(Name && isDeclaredType(Name));
  }
  return It->second;
}

void ImportLog::read(const void *Key, const IdentifierInfo *Name,
                     const void *Value, bool MayBeType) {
  if (State == Mode::Checking) {
    if (auto It = VariableIndex.find(Key); It != VariableIndex.end()) {
      unsigned Index = It->second;
      check(Index, Value,
            MayBeType && !Mentioned[Index] && isDeclaredType(Name), inSdk(),
            Variables[Index].Import);
    }
    return;
  }
  unsigned Index = variableFor(Key, Name, Value);
  // "#pragma pop_macro" changes a macro without notice.
  if (Variables[Index].Shared != Value)
    write(Key, Value);
  if (std::exchange(Variables[Index].ReadInStretch, Stretch) != Stretch)
    Events.push_back({MayBeType && isDeclaredType(Name)
                          ? Event::Action::ReadType
                          : Event::Action::Read,
                      Index, Value});
}

void ImportLog::write(const void *Key, const void *Value) {
  auto It = VariableIndex.find(Key);
  if (It == VariableIndex.end())
    return;
  Variable &Target = Variables[It->second];
  if (!inSdk())
    Target.WrittenByProject = true;
  if (State == Mode::Checking) {
    Plain[It->second] = Value;
    return;
  }
  Target.Shared = Value;
  Target.Import = CurrentImport;
  Events.push_back({Event::Action::Write, It->second, Value});
}

void ImportLog::check(unsigned Index, const void *Seen, bool NeedsType,
                      bool BySdk, unsigned Import) {
  bool IsDeclared = !NeedsType || Mentioned[Index];
  Mentioned[Index] = true;
  if (Seen == Plain[Index] && IsDeclared)
    return;
  const Variable &Target = Variables[Index];
  if (BySdk && !Target.WrittenByProject)
    return;
  if (!IsDeclared || !Target.Name || !Seen || !Plain[Index] ||
      !static_cast<const MacroInfo *>(Seen)->isIdenticalTo(
          *static_cast<const MacroInfo *>(Plain[Index]),
          Actions.getPreprocessor(), /*Syntactically=*/true))
    Reject(Import);
}

void ImportLog::replay(unsigned Index) {
  Visit &Header = Visits[Index];
  if (std::exchange(Header.Replayed, true))
    return;
  --Outstanding;
  for (unsigned Next = Header.First; Next < Header.End;) {
    const Event &Step = Events[Next++];
    switch (Step.Kind) {
    case Event::Action::Read:
    case Event::Action::ReadType:
      check(Step.Index, Step.Value, Step.Kind == Event::Action::ReadType,
            Header.IsSdk, Header.Import);
      break;
    case Event::Action::Write:
      Plain[Step.Index] = Step.Value;
      break;
    case Event::Action::MissName:
      if (!Header.IsSdk && Variables[Step.Index].Name->getFETokenInfo())
        Reject(Header.Import);
      break;
    case Event::Action::Enter: {
      const Arrival &Way = Arrivals[Step.Index];
      Visits[Way.Visit].IsImported |= Way.IsImport;
      replay(Way.Visit);
      Next = Visits[Way.Visit].End;
      break;
    }
    case Event::Action::Skip:
      replaySkipped(Arrivals[Step.Index]);
      break;
    }
  }
}

/// A header reached through a link in another folder has other neighbours.
bool ImportLog::importsTheSame(const Visit &Header, FileEntryRef Path) const {
  if (Path.getDir() == Header.Path.getDir())
    return true;
  return llvm::all_of(Header.Quoted, [&](const auto &Import) {
    OptionalFileEntryRef Found = findHeader(
        Actions.getPreprocessor(), Import.first, /*IsAngled=*/false, Path);
    if (!Found || *Found != Import.second)
      return false;
    auto Inner = FirstVisit.find(&Found->getFileEntry());
    return Inner == FirstVisit.end() || Visits[Inner->second].Replayed ||
           Visits[Inner->second].First <= Header.First ||
           importsTheSame(Visits[Inner->second], *Found);
  });
}

/// A plain parse would enter the header here, unless it did so before.
void ImportLog::replaySkipped(const Arrival &Way) {
  Visit &Header = Visits[Way.Visit];
  bool Differs =
      Header.Replayed
          ? !Header.IsSdk && Way.NeedsImport && !Header.IsImported
          : Way.IsNested || Header.IsNested ||
                (!Header.IsSdk && (Recover.state().InUncertainIf ||
                                   !importsTheSame(Header, Way.Path)));
  if (Differs)
    Reject(Header.Import);
  Header.IsImported |= Way.IsImport;
  replay(Way.Visit);
}

void ImportLog::requireAllImported() {
  if (Outstanding)
    Reject(llvm::find_if(Visits, [](const Visit &Header) {
             return !Header.Replayed;
           })->Import);
}

void ImportLog::addToken(const Token &Tok, bool IsForParser) {
  if (State == Mode::Idle || Tok.isAnnotation())
    return;
  // Both a class's layout and the reach of a gap depend on what came before.
  if (Outstanding && (Recover.state().MetImplementation ||
                      Recover.state().Defects != GapsBefore))
    requireAllImported();
  if (const IdentifierInfo *Name =
          Tok.is(tok::raw_identifier) ? nullptr : Tok.getIdentifierInfo())
    read(Name, Name, Actions.getPreprocessor().getMacroInfo(Name),
         IsForParser && !InDeclaredNames);
  if (!IsForParser)
    return;
  // The names in "@class A, B;" and "@interface A" need not be known already.
  if (Previous == tok::at)
    InDeclaredNames = llvm::is_contained(
        {tok::objc_class, tok::objc_protocol, tok::objc_interface},
        Tok.getObjCKeywordID());
  else
    InDeclaredNames &= Tok.is(tok::comma) ||
                       (Tok.is(tok::identifier) && Previous != tok::colon);
  Previous = Tok.getKind();
}

void ImportLog::addUnknownName(const IdentifierInfo *Name) {
  if (State == Mode::Recording)
    Events.push_back(
        {Event::Action::MissName, variableFor(Name, Name, nullptr)});
}

void ImportLog::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                 SrcMgr::CharacteristicKind Kind, FileID,
                                 SourceLocation) {
  ++Stretch;
  if (Reason == LexedFileChangeReason::ExitFile) {
    if (std::optional<unsigned> Index = Files.back().Visit)
      Visits[*Index].End = Events.size();
    Files.pop_back();
    return;
  }
  OptionalFileEntryRef Entry =
      Actions.getSourceManager().getFileEntryRefForID(File);
  auto Holds = [&](StringRef Folder) {
    return isWithin(Entry->getName(), Folder);
  };
  Files.push_back(
      {Entry && SrcMgr::isSystem(Kind) && llvm::any_of(OrderFree, Holds),
       std::nullopt});
  if (State != Mode::Recording || !Entry)
    return;
  unsigned Index = Visits.size();
  Files.back().Visit = Index;
  FirstVisit.try_emplace(&Entry->getFileEntry(), Index);
  Events.push_back(
      {Event::Action::Enter, static_cast<unsigned>(Arrivals.size())});
  Arrivals.push_back({Index, *Entry, isNested(), LastWasImport, false});
  Visits.push_back({static_cast<unsigned>(Events.size()), 0, CurrentImport,
                    *Entry, inSdk(), isNested()});
}

void ImportLog::InclusionDirective(SourceLocation, const Token &Directive,
                                   StringRef Name, bool IsAngled,
                                   CharSourceRange, OptionalFileEntryRef File,
                                   StringRef, StringRef, const Module *, bool,
                                   SrcMgr::CharacteristicKind) {
  LastWasImport = Directive.getIdentifierInfo()->isStr("import");
  if (State != Mode::Recording || IsAngled || !File)
    return;
  // Another callback may have entered text of its own on top of the includer.
  for (const OpenFile &Includer : llvm::reverse(Files))
    if (Includer.Visit)
      return void(Visits[*Includer.Visit].Quoted.emplace_back(Name, *File));
}

void ImportLog::FileSkipped(const FileEntryRef &File, const Token &,
                            SrcMgr::CharacteristicKind) {
  auto It = FirstVisit.find(&File.getFileEntry());
  if (It == FirstVisit.end())
    return;
  ++Stretch;
  Preprocessor &PP = Actions.getPreprocessor();
  HeaderFileInfo &Info = PP.getHeaderSearchInfo().getFileInfo(File);
  const IdentifierInfo *Guard = Info.getControllingMacro(nullptr);
  bool IsOnce = LastWasImport || Info.isPragmaOnce ||
                (Guard && Guard->hasMacroDefinition());
  Arrival Way{It->second, File, isNested(), LastWasImport, !IsOnce};
  if (State != Mode::Recording)
    return replaySkipped(Way);
  Events.push_back(
      {Event::Action::Skip, static_cast<unsigned>(Arrivals.size())});
  Arrivals.push_back(Way);
}

void ImportLog::MacroExpands(const Token &Name,
                             const MacroDefinition &Definition, SourceRange,
                             const MacroArgs *) {
  if (State != Mode::Idle)
    read(Name.getIdentifierInfo(), Name.getIdentifierInfo(),
         Definition.getMacroInfo(), /*MayBeType=*/false);
}

void ImportLog::MacroDefined(const Token &Name,
                             const MacroDirective *Directive) {
  write(Name.getIdentifierInfo(), Directive->getMacroInfo());
}

void ImportLog::MacroUndefined(const Token &Name, const MacroDefinition &,
                               const MacroDirective *) {
  write(Name.getIdentifierInfo(), nullptr);
}

/// The order of a class's extensions is the order of its ivars.
void ImportLog::AddedObjCCategoryToInterface(const ObjCCategoryDecl *Category,
                                             const ObjCInterfaceDecl *Class) {
  if (State == Mode::Idle || !Category->IsClassExtension())
    return;
  auto Earlier = std::next(Class->known_extensions_begin());
  read(Class, nullptr,
       Earlier == Class->known_extensions_end() ? nullptr : *Earlier,
       /*MayBeType=*/false);
  write(Class, Category);
}

} // namespace objclayout

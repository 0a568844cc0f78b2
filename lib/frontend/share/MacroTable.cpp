#include "frontend/share/MacroTable.h"
#include "frontend/share/MacroDefault.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace objclayout {

MacroTable::MacroTable(Preprocessor &PP, Timeline &Time,
                       const Recovery &Recover)
    : LazyMacros(PP), PP(PP), Time(Time), Recover(Recover),
      FirstCounter(PP.getCounterValue()) {
  for (const auto &[Name, State] : PP.macros())
    write(*Name, PP.getMacroInfo(Name));
}

void MacroTable::beginFile() {
  PP.setCounterValue(FirstCounter);
  IncompleteSdk = NoSegment;
}

unsigned MacroTable::indexOf(const IdentifierInfo &Name) {
  auto [It, IsNew] = Indices.try_emplace(&Name, Macros.size());
  if (IsNew) {
    Macros.push_back({&Name});
    HasOnlySdkWrite.push_back(false);
  }
  return It->second;
}

MacroTable::SegmentReads &MacroTable::readsOf(SegmentId Id) {
  if (Id >= BySegment.size())
    BySegment.resize(Id + 1);
  return BySegment[Id];
}

MacroTable::Write MacroTable::valueOf(const Macro &Entry, TextOrigin Origin) {
  Write Last;
  unsigned Latest = 1;
  for (const Write &Each : Entry.Writes)
    if (const unsigned At = Time.positionOfMacros(Each.In, Origin);
        At >= Latest && !Each.IsPassedOver) {
      Last = Each;
      Latest = At;
    }
  return Last;
}

/// The project's text finds the macro undefined. Had the SDK's headers been
/// parsed in this file's order, it might be defined.
void MacroTable::doubtUndefined(const Macro &Entry) {
  if (IncompleteSdk == NoSegment)
    return;
  for (const Write &Each : Entry.Writes)
    if (Each.Value && Time[Each.In].IsSdk && !Time.isVisible(Each.In))
      Time.reject(IncompleteSdk, "may define '" + Entry.Name->getName() +
                                     "' in another order of imports");
}

void MacroTable::settle(const IdentifierInfo &Name) {
  if (Macros[Indices.find(&Name)->second].SettledAt != Time.clock())
    settleFor(Name, Time.origin(Time.current()));
}

void MacroTable::settleFor(const IdentifierInfo &Name, TextOrigin Origin) {
  Macro &Entry = Macros[indexOf(Name)];
  Entry.SettledAt = Time.clock();
  Write Now = valueOf(Entry, Origin);
  if (!Now.Value && !Time[Time.current()].IsSdk)
    doubtUndefined(Entry);
  if (std::exchange(Entry.Current, Now).Value != Now.Value)
    setMacro(Name, Now.Value);
}

bool MacroTable::keepsReads() {
  const Segment &Text = Time[Time.current()];
  return !Time.isCommitted() || (!Text.IsSdk && !Text.FitsOneFile);
}

void MacroTable::addRead(unsigned Index, bool IsSkipped) {
  const SegmentId Reader = Time.current();
  Macro &Entry = Macros[Index];
  Time[Reader].IsEmpty = false;
  // Nearly all that is mentioned never becomes a macro, and checking it for
  // each file would take longer than the rest of the file.
  const bool IsSdk = Time[Reader].IsSdk;
  if (IsSdk ? Entry.IsWrittenByProject || Entry.Current.Value
            : !Entry.Writes.empty())
    return readsOf(Reader).Reads.push_back({Index, Entry.Current, IsSkipped});
  unsigned &First = IsSdk ? Entry.UncheckedInSdk : Entry.UncheckedInProject;
  UncheckedReads.push_back({Reader, First, IsSkipped});
  First = UncheckedReads.size() - 1;
}

void MacroTable::checkFromNowOn(unsigned Index, unsigned &Unchecked) {
  while (Unchecked != NoRead) {
    const auto [In, Next, IsSkipped] = UncheckedReads[Unchecked];
    readsOf(In).Reads.push_back({Index, {}, IsSkipped});
    Unchecked = Next;
  }
}

void MacroTable::read(const IdentifierInfo &Name) {
  if (!keepsReads())
    return;
  const unsigned Index = indexOf(Name);
  if (std::exchange(Macros[Index].LastUsedIn, Time.current()) != Time.current())
    addRead(Index, /*IsSkipped=*/false);
}

void MacroTable::readInSkippedText(const IdentifierInfo &Name) {
  const SegmentId Reader = Time.current();
  const unsigned Index = indexOf(Name);
  Macro &Entry = Macros[Index];
  if (Entry.LastUsedIn != Reader &&
      std::exchange(Entry.LastSkippedIn, Reader) != Reader)
    addRead(Index, /*IsSkipped=*/true);
}

void MacroTable::write(const IdentifierInfo &Name, MacroInfo *Value) {
  const SegmentId Writer = Time.current();
  const unsigned Index = indexOf(Name);
  Macro &Entry = Macros[Index];
  std::erase_if(Entry.Writes, [&](const Write &Old) {
    return Old.In == Writer ||
           (!Time.isVisible(Old.In) && Time[Old.In].FitsOneFile);
  });
  Entry.Current = Entry.Writes.emplace_back(Write{Writer, Value});
  HasOnlySdkWrite[Index] = Entry.Writes.size() == 1 && Time[Writer].IsSdk;
  Entry.SettledAt = Time.clock();
  Entry.LastUsedIn = Writer;
  Time[Writer].IsEmpty = false;
  if (!Time.isPredefined(Writer) || !Time[Writer].IsSdk)
    makeLazy(Name);
  checkFromNowOn(Index, Entry.UncheckedInProject);
  if (Time[Writer].IsSdk)
    return;
  Entry.IsWrittenByProject = true;
  checkFromNowOn(Index, Entry.UncheckedInSdk);
}

bool MacroTable::areSame(const MacroInfo *Left, const MacroInfo *Right) {
  return Left == Right ||
         (Left && Right &&
          Left->isIdenticalTo(*Right, PP, /*Syntactically=*/true));
}

const MacroTable::Macro *MacroTable::findChange(SegmentId Id,
                                                TextOrigin Origin) {
  const bool IsSdk = Time[Id].IsSdk;
  for (const Read &Each : readsOf(Id).Reads) {
    if (HasOnlySdkWrite[Each.Index] && Each.Seen.Value &&
        Time.isVisible(Each.Seen.In))
      continue;
    const Macro &Entry = Macros[Each.Index];
    const Write Now = valueOf(Entry, Origin), &Seen = Each.Seen;
    if (Each.IsSkipped && (!Now.Value || Time[Now.In].IsSdk))
      continue;
    if (!Now.Value && !IsSdk)
      doubtUndefined(Entry);
    if (areSame(Now.Value, Seen.Value))
      continue;
    if (!IsSdk || !Time[Now.In].IsSdk || !Time[Seen.In].IsSdk)
      return &Entry;
    if (!Now.Value)
      IncompleteSdk = Id;
  }
  for (const Default &Each : readsOf(Id).Defaults) {
    const Macro &Entry = Macros[Each.Index];
    if (const Write Now = valueOf(Entry, Origin); !Now.Value)
      doubtUndefined(Entry);
    else if (!areSame(Now.Value, Each.Value))
      return &Entry;
  }
  return nullptr;
}

bool MacroTable::fitsAgain(SegmentId Id, TextOrigin Origin) {
  return fits(Id, Origin) &&
         llvm::all_of(readsOf(Id).Defaults, [&](const Default &Each) {
           return Each.IsDefined ==
                  (valueOf(Macros[Each.Index], Origin).Value != nullptr);
         });
}

/// Returns whether the #if at \p Keyword gives a default, with the value that
/// the macro has if it has any. Its test of the macro is then no read.
bool MacroTable::beginDefault(const Token &Keyword) {
  if (!keepsReads() || Time[Time.current()].IsSdk)
    return false;
  const auto [File, Offset] =
      PP.getSourceManager().getDecomposedLoc(Keyword.getLocation());
  const std::optional<MacroDefault> Found = readMacroDefault(
      PP.getSourceManager().getBufferData(File).substr(Offset));
  if (!Found)
    return false;
  const IdentifierInfo &Name = *PP.getIdentifierInfo(Found->Name);
  const MacroInfo *Value = findMacro(PP, Found->Name);
  const Macro &Entry = Macros[indexOf(Name)];
  if (Entry.LastUsedIn == Time.current())
    return false;
  if (!Value)
    return (Defaulted = &Name);
  if (Time[Entry.Current.In].IsSdk || Value->isFunctionLike() ||
      Value->getNumTokens() != !Found->Value.empty() ||
      (!Value->tokens_empty() &&
       PP.getSpelling(Value->tokens()[0]) != Found->Value))
    return false;
  write(Name, Entry.Current.Value);
  addDefault(Name, /*WasDefined=*/true);
  return true;
}

/// For the write that has just been made.
void MacroTable::addDefault(const IdentifierInfo &Name, bool WasDefined) {
  const SegmentId In = Time.current();
  const unsigned Index = indexOf(Name);
  Write &Last = Macros[Index].Writes.back();
  Last.IsPassedOver = WasDefined;
  std::vector<Default> &All = readsOf(In).Defaults;
  All.push_back({Index, Last.Value, WasDefined, WasDefined});
  // The recovery is told of the #if as it went when it was parsed.
  Time.addEffect([this, In, Number = All.size() - 1, Word = Name.getName()] {
    if (readsOf(In).Defaults[Number].HasDiffered && Recover.mayDoubtMacro(Word))
      Time.reject(In, "sees another value of the macro '" + Word + "'");
  });
}

void MacroTable::applyDefault(Default &Each, SegmentId In, TextOrigin Origin) {
  Macro &Entry = Macros[Each.Index];
  const Write Now = valueOf(Entry, Origin);
  Each.HasDiffered = (Each.HasDiffered && Time.isVisible(In)) ||
                     Each.WasDefined != (Now.Value != nullptr);
  // A segment that the file reads twice counts once, so it keeps its write.
  Each.IsDefined = Now.Value && Now.In != In;
  for (Write &Own : Entry.Writes)
    if (Own.In == In && Own.Value == Each.Value)
      Own.IsPassedOver = Each.IsDefined;
}

bool MacroTable::missesMacro(SegmentId Id, const IdentifierInfo &Name,
                             TextOrigin Origin) {
  return llvm::any_of(readsOf(Id).Reads, [&](const Read &Each) {
    const Macro &Entry = Macros[Each.Index];
    return Entry.Name == &Name && Each.Seen.Value &&
           !valueOf(Entry, Origin).Value;
  });
}

void MacroTable::replay(SegmentId Id, TextOrigin Origin) {
  if (const Macro *Changed = findChange(Id, Origin))
    Time.reject(Id, "sees another value of the macro '" +
                        Changed->Name->getName() + "'");
  for (Default &Each : readsOf(Id).Defaults)
    applyDefault(Each, Id, Origin);
  if (const auto &Counter = readsOf(Id).Counter) {
    if (Counter->first != PP.getCounterValue())
      Time.reject(Id, "sees another value of __COUNTER__");
    PP.setCounterValue(Counter->second);
  }
}

/// Clang tells nobody of push_macro("NAME"), which reads a macro, nor of
/// pop_macro("NAME"), which writes one before the line's end is read.
void MacroTable::addPragmaToken(const Token &Tok) {
  if (Tok.is(tok::string_literal)) {
    const IdentifierInfo &Name =
        *PP.getIdentifierInfo(StringRef(PP.getSpelling(Tok)).trim('"'));
    if (!Macros[indexOf(Name)].Writes.empty())
      settle(Name);
    if (OpenPragma == Pragma::Push)
      read(Name);
    else
      Popped = &Name;
    PushDepth += OpenPragma == Pragma::Push ? 1 : -1;
  } else if (!Tok.isOneOf(tok::l_paren, tok::r_paren)) {
    if (const IdentifierInfo *Name = std::exchange(Popped, nullptr))
      write(*Name, PP.getMacroInfo(Name));
    OpenPragma = Pragma::None;
  }
}

static bool followsHash(const SourceManager &Sources, const Token &Tok) {
  if (Tok.getLocation().isMacroID())
    return false;
  auto [File, Offset] = Sources.getDecomposedLoc(Tok.getLocation());
  return Sources.getBufferData(File).take_front(Offset).rtrim(" \t").ends_with(
      "#");
}

void MacroTable::addToken(const Token &Tok, bool IsForParser) {
  if (OpenPragma != Pragma::None)
    addPragmaToken(Tok);
  if (Tok.is(tok::eod))
    InDefinition = false;
  // What a definition mentions is read when the macro is expanded.
  if (InDefinition || Tok.isAnnotation() || Tok.is(tok::raw_identifier))
    return;
  const IdentifierInfo *Name = Tok.getIdentifierInfo();
  if (!Name)
    return;
  if (!IsForParser) {
    if (tok::PPKeywordKind Directive = Name->getPPKeywordID();
        Directive != tok::pp_not_keyword &&
        followsHash(PP.getSourceManager(), Tok)) {
      InDefinition =
          Directive == tok::pp_define || Directive == tok::pp_undef ||
          ((Directive == tok::pp_if || Directive == tok::pp_ifndef) &&
           beginDefault(Tok));
      return;
    }
    if (Name->isStr("push_macro"))
      OpenPragma = Pragma::Push;
    else if (Name->isStr("pop_macro"))
      OpenPragma = Pragma::Pop;
  }
  read(*Name);
}

void MacroTable::MacroDefined(const Token &Name, const MacroDirective *) {
  write(*Name.getIdentifierInfo(), PP.getMacroInfo(Name.getIdentifierInfo()));
  if (std::exchange(Defaulted, nullptr) == Name.getIdentifierInfo())
    addDefault(*Name.getIdentifierInfo(), /*WasDefined=*/false);
}

void MacroTable::MacroUndefined(const Token &Name, const MacroDefinition &,
                                const MacroDirective *) {
  write(*Name.getIdentifierInfo(), nullptr);
}

void MacroTable::MacroExpands(const Token &Tok,
                              const MacroDefinition &Definition, SourceRange,
                              const MacroArgs *) {
  const IdentifierInfo &Name = *Tok.getIdentifierInfo();
  read(Name);
  if (!Definition.getMacroInfo()->isBuiltinMacro())
    return;
  if (Name.isStr("__COUNTER__")) {
    auto &Counter = readsOf(Time.current()).Counter;
    Counter = {Counter ? Counter->first : PP.getCounterValue(),
               PP.getCounterValue() + 1};
  } else if (Name.isStr("__FILE__")) {
    PathIsNext = true;
  } else if (Name.isStr("__INCLUDE_LEVEL__") || Name.isStr("__BASE_FILE__")) {
    Time[Time.current()].FitsOneFile = PathIsNext = true;
  }
}

} // namespace objclayout

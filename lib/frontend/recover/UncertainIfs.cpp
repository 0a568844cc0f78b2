#include "frontend/recover/UncertainIfs.h"
#include "frontend/extract/Places.h"
#include "frontend/internals/Internals.h"
#include "frontend/recover/HeaderIndex.h"
#include "frontend/recover/SkippedText.h"
#include "sdk/AppleNames.h"
#include "sdk/BuiltinSdk.h"
#include "support/Path.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace objclayout {

void UncertainIfs::mark(Marks &Into, const UncertainIf *If) {
  if (Into.empty() || Into.back() != If)
    Into.push_back(If);
}

/// A copy that lives as long as the preprocessor.
StringRef UncertainIfs::intern(StringRef Name) const {
  return PP.getIdentifierInfo(Name)->getName();
}

SmallVector<const UncertainIf *> UncertainIfs::open() const {
  SmallVector<const UncertainIf *> Open;
  for (const Frame &Level : Frames)
    if (Level.Uncertain)
      Open.push_back(Level.Uncertain);
  return Open;
}

/// Adds the guesses of \p More that \p Guesses lacks.
static void merge(std::vector<Assumption> &Guesses, ArrayRef<Assumption> More) {
  for (const Assumption &Guess : More)
    if (llvm::none_of(Guesses, [&](const Assumption &Earlier) {
          return Earlier.isSameGuess(Guess);
        }))
      Guesses.push_back(Guess);
}

std::vector<Assumption> UncertainIfs::guessesOf(const ConditionEvent &Event) {
  using Form = ConditionEvent::Form;
  GuessRules::Answer Own;
  switch (Event.Kind) {
  case Form::Operator:
  case Form::Number:
    return {};
  case Form::MacroTest:
    Tested.insert(Event.Name);
    Own = Rules.ofDefinition(Event.Name, Event.Value == 1U,
                             Undone.contains(Event.Name), Event.Loc);
    break;
  case Form::Expansion:
  case Form::LongExpansion:
    Tested.insert(Event.Name);
    Own = Rules.ofValue(Event.Name, Event.Loc);
    break;
  case Form::Feature:
    Own = Rules.ofFeature(Event.Name, Event.Loc);
    break;
  case Form::HeaderTest:
    Own = Rules.ofHeaderTest(Event.Name, Event.File, Event.Loc);
    break;
  case Form::Error:
    Own = {Assumption::Form::GuessedMacro, Event.Name.str(),
           placeOf(PP.getSourceManager(), Event.Loc),
           ("the #if on '" + Event.Name + "', which does not compile, is false")
               .str(),
           "define the macro, or fix the error"};
    break;
  }
  std::vector<Assumption> Guesses;
  for (const UncertainIf *Definer : find(ByMacro, Event.Name))
    merge(Guesses, Definer->Guesses);
  if (Own)
    merge(Guesses, *Own);
  return Guesses;
}

void UncertainIfs::addCondition(ArrayRef<ConditionEvent> Events,
                                OutlinePosition At) {
  using Form = ConditionEvent::Form;
  std::vector<ConditionTerm> Terms;
  // Pending waits for the term that a macro or a test expands to.
  std::vector<Assumption> Every, Pending;
  bool FollowsOperators = true, ReadsSdkVersion = false, AtSdkVersion = false;
  uint64_t LargestNumber = 0;
  for (const ConditionEvent &Event : Events) {
    const std::vector<Assumption> Guesses = guessesOf(Event);
    merge(Every, Guesses);
    merge(Pending, Guesses);
    FollowsOperators &=
        Event.Kind != Form::LongExpansion && Event.Kind != Form::Error;
    if (Event.Kind == Form::Number && !AtSdkVersion)
      LargestNumber = std::max(LargestNumber, Event.Value.value_or(0));
    AtSdkVersion = Event.Name == sdk::VersionMacro;
    ReadsSdkVersion |= AtSdkVersion;
    if (Event.Kind <= Form::MacroTest)
      Terms.push_back(
          {Event.Token,
           Event.Value ? std::optional(*Event.Value != 0) : std::nullopt,
           std::exchange(Pending, {})});
  }
  if (FollowsOperators && !Every.empty() && Pending.empty())
    Every = decidingGuesses(Terms);
  if (ReadsSdkVersion)
    if (const GuessRules::Answer Guess =
            Rules.ofSdkVersion(LargestNumber, Events.front().Loc))
      Every.push_back(*Guess);
  if (Frames.empty())
    return;

  Frame &Level = Frames.back();
  Latest = Level.Uncertain;
  if (Every.empty())
    return;
  if (!Latest) {
    Latest = &All.emplace_back(UncertainIf{.First = At.Statements});
    Level = {Latest, At};
  }
  merge(Latest->Guesses, Every);
  if (At.Within == OutlinePosition::Form::Statement)
    mark(ByStatement[At.Statements - 1], Latest);
}

void UncertainIfs::closeIf(OutlinePosition At) {
  if (Frames.empty())
    return;
  const auto [If, Start] = Frames.back();
  Frames.pop_back();
  Latest = If;
  if (!If)
    return;
  If->End = At.Statements;
  if (Start.Within == OutlinePosition::Form::HeadEnd &&
      At.HeadTokens != Start.HeadTokens)
    mark(ByStatement[If->First - 1], If);
}

void UncertainIfs::addStatements(Outline::Range Added) {
  for (const UncertainIf *If : std::exchange(OfNext, {}))
    mark(ByStatement[*Added.begin()], If);
  for (const UncertainIf *If : open())
    for (const unsigned Index : Added)
      mark(ByStatement[Index], If);
}

void UncertainIfs::defineMacro(StringRef Name) {
  for (const UncertainIf *If : open())
    mark(ByMacro[Name], If);
}

void UncertainIfs::undefineMacro(StringRef Name) {
  defineMacro(Name);
  if (!insideUncertainIf()) {
    Undone.insert(Name);
    ByMacro.erase(Name);
  }
}

void UncertainIfs::useMacro(StringRef Name, bool IsBlank, SourceLocation Loc,
                            OutlinePosition At) {
  Tested.insert(Name);
  Marks Ifs(find(ByMacro, Name));
  if (GuessRules::Answer Guess = Rules.ofValue(Name, Loc))
    Ifs.push_back(&All.emplace_back(UncertainIf{{std::move(*Guess)}, 0, 0}));
  const bool IsInside = At.Within == OutlinePosition::Form::Statement;
  for (const UncertainIf *If : Ifs) {
    mark(IsInside ? ByStatement[At.Statements - 1] : OfNext, If);
    // As the name of a method it could make an accessor of it.
    if (At.IsAtMethodName && At.Parent)
      mark(ByStatement[At.Parent->Head], If);
    if (IsInside)
      continue;
    // Between statements it could expand to whole declarations, or a pragma.
    if (At.Parent)
      mark(ByStatement[At.Parent->Head], If);
    // None of Apple's macros leaves a pragma in force.
    if (IsBlank && !llvm::is_contained(Packing, If) &&
        sdk::ownerOfMacro(Name) != sdk::MacroOwner::Sdk)
      Packing.push_back(If);
  }
}

void UncertainIfs::markPosition(const UncertainIf &If, const SkippedText &Text,
                                OutlinePosition At) {
  using Form = OutlinePosition::Form;
  if (At.Within == Form::Statement)
    mark(ByStatement[At.Statements - 1], &If);
  if (At.Parent && Text.ClosesOuterBlock)
    mark(ByStatement[At.Parent->Head], &If);
  if (At.Within == Form::Statement || At.Within == Form::Body)
    return;
  if (Text.MayPrefixNext)
    mark(OfNext, &If);
  if (!At.Parent)
    return;
  if (Text.MayAddMembers ||
      (Text.MayContinueHead && At.Within == Form::HeadEnd))
    mark(ByStatement[At.Parent->Head], &If);
  for (const StringRef Name : Text.Methods)
    mark(ByMethod[{At.Parent, intern(Name)}], &If);
}

void UncertainIfs::markNames(const UncertainIf &If, const SkippedText &Text) {
  // A macro takes the place of whatever else has its name.
  for (const StringRef Name :
       llvm::concat<const StringRef>(Text.Names, Text.Macros))
    mark(ByName[intern(Name)], &If);
  if (Text.MayPack)
    Packing.push_back(&If);
  if (Text.MayChangeAnyClass)
    AnyClass.push_back(&If);
}

void UncertainIfs::addSkipped(SourceRange Range, OutlinePosition At) {
  const SourceManager &Sources = PP.getSourceManager();
  const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  const StringRef Bytes = Sources.getBufferData(File).slice(
      Begin, Sources.getFileOffset(Range.getEnd()));
  UncertainIf *If = Latest;
  if (!If && !Bytes.contains("@implementation"))
    return;

  const SourceFile Source("", Bytes.str());
  SkippedText Text = readSkippedText(Source, PP);
  for (const auto &[Name, Offset] : Text.Implementations)
    Omitted.push_back(
        {Name.str(),
         placeOf(Sources, Sources.getComposedLoc(File, Begin + Offset)),
         "an #if removes its @implementation",
         If ? std::optional(If->Guesses.front()) : std::nullopt});
  if (!If)
    return;
  // What a body declares is not seen outside it.
  if (At.Within == OutlinePosition::Form::Body)
    Text.Names.clear();
  markPosition(*If, Text, At);
  markNames(*If, Text);
  for (const StringRef Macro : Text.Macros)
    mark(ByMacro[intern(Macro)], If);
  for (const SourceImport &Import : Source.imports())
    addSkippedImport(*If, Import, Sources.getFileEntryRefForID(File));
}

void UncertainIfs::addSkippedImport(const UncertainIf &If,
                                    const SourceImport &Import,
                                    OptionalFileEntryRef Includer) {
  const bool IsModule = Import.Kind == SourceImport::Form::Module;
  const bool IsAngled = Import.IsAngled || IsModule;
  const StringRef Module = Import.Name.split('.').first;
  const std::string Name =
      IsModule ? (Module + "/" + Module + ".h").str() : Import.Name.str();
  // Apple's headers know nothing of the project's classes.
  if (sdk::isAppleFramework(StringRef(Name).split('/').first) ||
      Rules.isHarmless(Name, IsAngled) ||
      (IsModule && findHeader(PP.getHeaderSearchInfo(),
                              ("__modules/" + Module + ".h").str(), IsAngled)))
    return;
  Options.OnHeaderLookup(Name);
  OptionalFileEntryRef File =
      findHeader(PP.getHeaderSearchInfo(), Name, IsAngled, Includer);
  if (File && isWithin(File->getName(), HeaderIndex::Folder)) {
    const HeaderIndex::Choice Choice =
        Options.Headers.choose(Name, Includer ? Includer->getName() : "",
                               PP.getFileManager().getVirtualFileSystem());
    File = Choice.IsGuess ? std::nullopt
                          : PP.getFileManager().getOptionalFileRef(Choice.Path);
  }
  const StringRef Sysroot =
      PP.getHeaderSearchInfo().getHeaderSearchOpts().Sysroot;
  if (!File || File->isDeviceFile() || File->isNamedPipe())
    AnyClass.push_back(&If);
  else if (!isWithin(File->getName(), sdk::Root) &&
           (Sysroot.size() <= 1 || !isWithin(File->getName(), Sysroot)) &&
           SeenImports.insert({&If, &File->getFileEntry()}).second)
    UnreadImports.push_back({&If, *File});
}

void UncertainIfs::readSkippedImports() {
  while (!UnreadImports.empty()) {
    const auto [If, File] = UnreadImports.back();
    UnreadImports.pop_back();
    if (PP.alreadyIncluded(File) || llvm::is_contained(AnyClass, If))
      continue;
    const auto Buffer = PP.getFileManager().getBufferForFile(File);
    if (!Buffer) {
      AnyClass.push_back(If);
      continue;
    }
    const SourceFile Source("", (*Buffer)->getBuffer().str());
    const SkippedText Text = readSkippedText(Source, PP);
    markNames(*If, Text);
    // It is too late to follow the uses of its macros one by one.
    if (llvm::any_of(Text.Macros, [&](StringRef Name) {
          return !llvm::is_contained(find(ByMacro, Name), If) &&
                 Tested.contains(Name);
        }))
      AnyClass.push_back(If);
    for (const StringRef Macro : Text.Macros)
      mark(ByMacro[intern(Macro)], If);
    for (const SourceImport &Import : Source.imports())
      addSkippedImport(*If, Import, File);
  }
}

} // namespace objclayout

#include "frontend/share/HeaderReplay.h"
#include "files/Observation.h"
#include "frontend/internals/Internals.h"
#include "project/GeneratedFiles.h"
#include "clang/Lex/HeaderSearch.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

void HeaderReplay::beginFile() {
  if (!PredefinedVisits)
    PredefinedVisits = Read.size();
  Read.resize(*PredefinedVisits);
  ++FileNumber;
  IsAbandoned = HasReplayed = LacksSdkHeader = false;
  Begun.clear();
  Imported.clear();
  Guesses.clear();
  forgetIncludedFiles(PP);
  for (Visit *Header : Read) {
    Header->ReadBy = FileNumber;
    if (Header->File)
      PP.markIncluded(*Header->File);
  }
}

void HeaderReplay::abandonFile() {
  IsAbandoned = true;
  if (Open.size() == 1)
    return;
  beginSegment();
  skipRestOfFile(PP);
}

std::vector<FileEntryRef> HeaderReplay::filesRead() const {
  std::vector<FileEntryRef> Files;
  for (const Visit *Header : Read)
    if (Header->File)
      Files.push_back(*Header->File);
  return Files;
}

void HeaderReplay::addHeaderNames(std::vector<uint32_t> &Hashes) const {
  for (const Visit *Header : Read)
    llvm::append_range(Hashes, Header->HeaderNames);
}

//===----------------------------------------------------------------------===//
// Recording
//===----------------------------------------------------------------------===//

void HeaderReplay::beginSegment() {
  Host.onSegmentEnd();
  const OpenText &Text = Open.back();
  SegmentId Id = Time.addParsed(
      {.File = Text.Id,
       .IsSdk = Text.Record && Text.Record->IsSdk,
       // Nothing else checks that the SDK had all its headers.
       .FitsOneFile = Text.FitsOneFile || IsAbandoned ||
                      (LacksSdkHeader && Text.Record && Text.Record->IsSdk),
       .IsEmbedded = Text.Record && !Text.Record->BeganAtFileLevel},
      offsetInFile(PP), Text.Origin);
  if (!Text.Record)
    return;
  Text.Record->First = std::min(Text.Record->First, Id);
  Text.Record->Steps.emplace_back(Id);
}

HeaderReplay::Lookup HeaderReplay::lookUp(StringRef Name, bool IsAngled,
                                          const Visit &From) {
  HeaderSearch &Headers = PP.getHeaderSearchInfo();
  // A header beside a system header is one too.
  if (From.File && From.IsSystem)
    Headers.MarkFileSystemHeader(*From.File);
  OptionalFileEntryRef Found = findHeader(Headers, Name, IsAngled, From.File);
  return {Name, Found, IsAngled,
          Found && SrcMgr::isSystem(Headers.getFileDirFlavor(*Found))};
}

void HeaderReplay::addLookup(StringRef Name, bool IsAngled,
                             OptionalFileEntryRef Found) {
  Visit &From = *Open.back().Record;
  Lookup Plain = lookUp(Names.save(Name), IsAngled, From);
  if (Plain.Found != Found) {
    Plain.Last = findLastHeader(PP, Name);
    From.NeedsSameSearch |= !From.IsSdk || (Found && !Maps.isInSdk(*Found));
  }
  From.Steps.emplace_back(Plain);
  // No project has a namesake of libc++'s thousand inner headers.
  if (!From.IsSdk || !Name.starts_with("__"))
    From.HeaderNames.push_back(nameHash(Name));
}

void HeaderReplay::addModuleImport(StringRef Name, StringRef Text) {
  Visit &From = *Open.back().Record;
  From.Steps.emplace_back(ModuleImport{Names.save(Name), Names.save(Text)});
  for (StringRef Part : llvm::split(Name, '.'))
    From.HeaderNames.push_back(nameHash((Part + ".h").str()));
  // Only an umbrella header that is found by name is imported as <...>.
  if (!Text.starts_with("#import <"))
    From.HeaderNames.push_back(nameHash(ModuleMapName));
}

void HeaderReplay::HasInclude(SourceLocation, StringRef Name, bool IsAngled,
                              OptionalFileEntryRef File,
                              SrcMgr::CharacteristicKind) {
  addLookup(Name, IsAngled, File);
}

void HeaderReplay::InclusionDirective(SourceLocation Hash, const Token &Keyword,
                                      StringRef Name, bool IsAngled,
                                      CharSourceRange,
                                      OptionalFileEntryRef File, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  const IdentifierInfo &Word = *Keyword.getIdentifierInfo();
  Directive = {Names.save(Name),
               File,
               Word.isStr("import"),
               IsAngled,
               Word.isStr("__include_macros") ? nullptr : currentLexer(PP),
               PP.getSourceManager().getFileOffset(Hash)};
  addLookup(Name, IsAngled, File);
}

HeaderReplay::Inclusion HeaderReplay::inclusionOf(OptionalFileEntryRef File,
                                                  bool IsSystem) const {
  return {.File = File,
          .IsImport = Directive.IsImport,
          .IsSystem = IsSystem,
          .IsEmbedded = !Host.isAtFileLevel(),
          .InLinkageBlock =
              !Open.empty() && Host.linkageDepth() > Open.back().LinkageDepth};
}

void HeaderReplay::FileSkipped(const FileEntryRef &File, const Token &,
                               SrcMgr::CharacteristicKind Kind) {
  takeFromElsewhere(File, /*IsSkipped=*/true, Open.back().Origin);
  Open.back().Record->Steps.emplace_back(
      inclusionOf(File, SrcMgr::isSystem(Kind)));
  beginSegment();
}

TextOrigin HeaderReplay::originOf(const Inclusion &Edge, TextOrigin Outer) {
  const bool IsSdk = Edge.File && Edge.IsSystem && Maps.hasModularSdk() &&
                     Maps.isInSdk(*Edge.File);
  const Module *Owner = Edge.File && Outer.Module > TextOrigin::Sdk
                            ? Maps.moduleOf(*Edge.File)
                            : nullptr;
  return {.Module = IsSdk ? TextOrigin::Sdk : Outer.Module,
          .Submodule = Owner ? Owner : Outer.Submodule,
          .InLinkageBlock = Outer.InLinkageBlock || Edge.InLinkageBlock};
}

void HeaderReplay::enter(FileID Id, bool IsSystem) {
  const SourceManager &Sources = PP.getSourceManager();
  OptionalFileEntryRef File = Sources.getFileEntryRefForID(Id);
  const bool IsMainFile = File && Id == Sources.getMainFileID();
  const bool IsPredefines = Id == PP.getPredefinesFileID();
  const bool IsOutermost =
      IsMainFile || Open.empty() || IsPredefines ||
      (!File &&
       Sources.getBufferOrFake(Id).getBufferIdentifier() == CommandLineName);
  if (File && !IsMainFile && Directive.File == File)
    File = Directive.File;
  const TextOrigin Outer = Open.empty() ? TextOrigin() : Open.back().Origin;
  Inclusion Edge = inclusionOf(File, IsSystem);
  if (File && !IsMainFile && Directive.Text)
    if (const Module *Whole = beginModuleOf(Edge, Outer))
      return readModuleFirst(*Whole, Edge, Id);
  const bool IsModule = !IsOutermost && Open.back().ModuleHeader;
  OpenText Text{.Id = Id,
                .Record = nullptr,
                .Origin = IsOutermost ? TextOrigin{.IsCommandLine = !IsMainFile}
                          : IsModule  ? originOfLatestModule()
                                      : originOf(Edge, Outer),
                .IsMainFile = IsMainFile,
                .FitsOneFile = IsOutermost,
                .PushDepth = Macros.pushDepth(),
                .LinkageDepth = Host.linkageDepth()};

  bool IsSkipped = File && !IsMainFile &&
                   takeFromElsewhere(*File, /*IsSkipped=*/false, Outer);
  if (File && !IsSkipped) {
    Edge.Entered = IsMainFile || Edge.IsEmbedded || isReadAnew(Edge)
                       ? nullptr
                       : findReplayable(Edge, Text.Origin);
    const Visit *Obstacle = Edge.Entered ? nullptr : findObstacle(*File);
    if (Obstacle)
      rejectFor(*Obstacle);
    IsSkipped = Edge.Entered || Obstacle;
  }

  if (IsSkipped) {
    Host.onSegmentEnd();
    if (Edge.Entered)
      replay(*Edge.Entered, File, Text.Origin);
    skipRestOfFile(PP);
  } else {
    // Predefined macros, and text made for the SDK, count as the SDK's.
    const bool InSdk =
        !Open.empty() && Open.back().Record && Open.back().Record->IsSdk;
    const bool IsSdk = File ? IsSystem && Maps.isInSdk(*File)
                            : IsPredefines || (InSdk && !IsOutermost);
    if (IsSdk && File && !InSdk && !Edge.IsEmbedded && !ByFile.contains(*File))
      Host.onNewSdkHeader(Directive.text());
    if (File && !findRead(*File))
      setPathOfFile(PP.getSourceManager(), Id, *File);
    Text.Record = Edge.Entered = &Visits.emplace_back(
        Visit{.File = File,
              .Search = Search,
              .ParsedFor = FileNumber,
              .ReadBy = FileNumber,
              .IsSystem = IsSystem,
              .IsSdk = IsSdk,
              .BeganAtFileLevel = !Edge.IsEmbedded,
              .InLinkageBlock = Text.Origin.InLinkageBlock});
    Text.Record->setOrigin(Text.Origin);
    Read.push_back(Text.Record);
    if (File && !IsSdk)
      Text.Record->HeaderNames.push_back(nameHash(File->getName()));
    if (File && !IsMainFile)
      ByFile[*File].push_back(Text.Record);
  }
  if (IsModule) {
    ByModuleText[Maps.textOf(*Begun.back())] = Text.Record;
    Text.Record->HeaderNames.push_back(nameHash(ModuleMapName));
  } else if (!IsOutermost) {
    Open.back().Record->Steps.emplace_back(Edge);
  }
  Open.push_back(Text);
  beginSegment();
}

void HeaderReplay::exit() {
  Host.onSegmentEnd();
  const OpenText Text = Open.back();
  Open.pop_back();
  if (Visit *Header = Text.Record) {
    llvm::erase_if(Header->Steps, [&](const Step &Each) {
      const auto *Id = std::get_if<SegmentId>(&Each);
      Header->Declares |= Id && Time[*Id].HasTokens;
      return Id && Time[*Id].IsEmpty;
    });
    const bool IsBalanced =
        Host.isAtFileLevel() && Text.PushDepth == Macros.pushDepth();
    Header->IsSelfContained = Header->BeganAtFileLevel && IsBalanced &&
                              !IsAbandoned && !Time.isCommitted();
    if (const OptionalFileEntryRef First = Open.back().ModuleHeader;
        First && !IsBalanced)
      assume(*First, "is in a module that leaves nothing open",
             "close the pragmas and declarations of its module's headers");
    else if (!Text.FitsOneFile && !IsBalanced)
      std::get<Inclusion>(Open.back().Record->Steps.back()).IsEmbedded = true;
    if (Header->File) {
      HeaderFileInfo &Info =
          PP.getHeaderSearchInfo().getFileInfo(*Header->File);
      Header->IsOnce = Info.isPragmaOnce;
      // Clang finds no guard on a visit that the guard has made empty.
      if (const auto *Guard = Info.getControllingMacro(PP.getExternalSource()))
        for (Visit *Each : ByFile.lookup(*Header->File))
          Each->Guard = Guard;
    }
  }
  // A rejected file's further headers would be parsed with the wrong macros.
  IsAbandoned |= Time.rejection() && Open.back().IsMainFile;
  beginSegment();
  if (IsAbandoned && Open.size() > 1)
    skipRestOfFile(PP);
}

void HeaderReplay::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                    SrcMgr::CharacteristicKind Kind, FileID,
                                    SourceLocation) {
  if (Reason == LexedFileChangeReason::EnterFile)
    enter(File, SrcMgr::isSystem(Kind));
  else
    exit();
}

//===----------------------------------------------------------------------===//
// Replaying
//===----------------------------------------------------------------------===//

/// The current file's first visit to the header, if any.
HeaderReplay::Visit *HeaderReplay::findRead(FileEntryRef File) {
  if (auto It = ByFile.find(File); It != ByFile.end())
    for (Visit *Header : It->second)
      if (Header->ReadBy == FileNumber)
        return Header;
  return nullptr;
}

/// A header such as <stddef.h> is meant to give another result at each
/// #include. It declares nothing itself, so it can be read again.
bool HeaderReplay::isReadAnew(const Inclusion &Edge) const {
  auto It = ByFile.find(*Edge.File);
  if (Edge.IsImport || It == ByFile.end())
    return false;
  const Visit &First = *It->second.front();
  return !First.Guard && !First.IsOnce && !First.Declares;
}

/// Headers that import each other are entered a second time, and their guards
/// make that visit empty. In another order it is the first, even in the SDK.
bool HeaderReplay::fits(const Visit &Header, TextOrigin Origin) {
  return !(Header.Guard &&
           Macros.missesMacro(Header.First, *Header.Guard, Origin)) &&
         Macros.fits(Header.First, Origin);
}

HeaderReplay::Visit *HeaderReplay::findReplayable(const Inclusion &Edge,
                                                  TextOrigin Origin) {
  auto It = ByFile.find(*Edge.File);
  if (It == ByFile.end())
    return nullptr;
  for (Visit *Header : It->second) {
    if (Header->IsSelfContained && Header->ParsedFor > 1 &&
        Header->ParsedFor != FileNumber && Header->IsSystem == Edge.IsSystem &&
        (Header->ReadBy != FileNumber || !Header->Declares) &&
        fits(*Header, Origin))
      return Header;
  }
  return nullptr;
}

/// A visit for another file, whose declarations a new parse would repeat.
const HeaderReplay::Visit *HeaderReplay::findObstacle(FileEntryRef File) {
  if (auto It = ByFile.find(File); It != ByFile.end())
    for (const Visit *Header : It->second)
      if (Header->Declares && Header->BeganAtFileLevel &&
          Header->ReadBy != FileNumber)
        return Header;
  return nullptr;
}

void HeaderReplay::rejectFor(const Visit &Obstacle) {
  LacksSdkHeader |= Obstacle.IsSdk;
  if (!Obstacle.IsSelfContained)
    return Time.reject(Obstacle.First,
                       "has an @implementation, or ends inside a declaration",
                       NoSegment, Rejection::Cure::Alone);
  Macros.replay(Obstacle.First, {});
  Time.reject(Obstacle.First, "was parsed in another context");
}

/// Holds the look-ups to the current search paths, and to the folder of \p
/// Path: a header reached through a link has other neighbours.
void HeaderReplay::recheckLookups(Visit &Header, OptionalFileEntryRef Path) {
  if (Header.Search == Search &&
      (!Path || Path->getDir() == Header.File->getDir()))
    return;
  bool IsSame = !Header.NeedsSameSearch || Header.Search == Search;
  Visit Moved{.File = Path, .IsSystem = Header.IsSystem};
  std::vector<Step> Steps = Header.Steps;
  OptionalFileEntryRef LastFound;
  for (Step &Each : Steps) {
    if (auto *Old = std::get_if<Lookup>(&Each)) {
      Lookup New = lookUp(Old->Name, Old->IsAngled, Moved);
      if (New.Found != Old->Found || New.IsSystem != Old->IsSystem ||
          (Old->Last && *Old->Last != findLastHeader(PP, Old->Name)))
        return Time.reject(Header.First, "finds another '" + Old->Name + "'");
      LastFound = Old->Found = New.Found;
    } else if (auto *Edge = std::get_if<Inclusion>(&Each)) {
      if (Edge->File && Edge->File == LastFound)
        Edge->File = LastFound;
    } else if (auto *Import = std::get_if<ModuleImport>(&Each)) {
      IsSame &= Maps.importsOf(Import->Name) == Import->Text;
    }
  }
  if (!IsSame)
    return Time.reject(Header.First, "was parsed with other search paths");
  Header.Steps = std::move(Steps);
  Header.File = Path;
  Header.Search = Search;
}

void HeaderReplay::replay(Visit &Header, OptionalFileEntryRef Path,
                          TextOrigin Origin) {
  HasReplayed |= Header.ReadBy != FileNumber;
  Header.ReadBy = FileNumber;
  Header.setOrigin(Origin);
  Read.push_back(&Header);
  recheckLookups(Header, Path);
  if (Header.Declares && !Header.IsSdk &&
      Header.InLinkageBlock != Origin.InLinkageBlock)
    Time.reject(Header.First,
                "is imported both inside extern \"C\" and outside");
  if (Header.IsOnce)
    PP.getHeaderSearchInfo().MarkFileIncludeOnce(*Path);
  if (Header.Guard)
    PP.getHeaderSearchInfo().SetFileControllingMacro(*Path, Header.Guard);
  for (const Step &Each : Header.Steps) {
    if (const auto *Id = std::get_if<SegmentId>(&Each)) {
      if (Time[*Id].FitsOneFile)
        Time.reject(*Id, "depends on the text around it", NoSegment,
                    Rejection::Cure::Alone);
      if (Time[*Id].UsesPath && Path &&
          Path->getName() != PP.getSourceManager()
                                 .getFileEntryRefForID(Time[*Id].File)
                                 ->getName())
        Time.reject(*Id, "uses __FILE__, and is imported by another path");
      Macros.replay(*Id, Origin);
      Time.addReplayed(*Id, Origin);
    } else if (const auto *Edge = std::get_if<Inclusion>(&Each)) {
      replayInclusion(*Edge, Header, Origin);
    }
  }
}

void HeaderReplay::replayInclusion(const Inclusion &Edge, const Visit &From,
                                   TextOrigin Outer) {
  if (!Edge.File)
    return replay(*Edge.Entered, std::nullopt, originOf(Edge, Outer));
  if (const Module *Whole = beginModuleOf(Edge, Outer);
      Whole && !replayModule(*Whole))
    return Time.reject(From.First,
                       "imports a module that was not parsed for it");
  // Clang would test the guard as the file sees it, and not as the module does.
  if (const Visit *Earlier = findRead(*Edge.File);
      Earlier && Earlier->Guard && !Earlier->IsSdk)
    Macros.settleFor(*Earlier->Guard, Outer);
  const bool Enters = !takeFromElsewhere(
      *Edge.File, !shouldEnterHeader(PP, *Edge.File, Edge.IsImport), Outer);
  if (Edge.IsEmbedded && Enters != (Edge.Entered != nullptr)) {
    LacksSdkHeader |= From.IsSdk;
    return Time.reject(From.First, "imports a header inside a declaration");
  }
  if (!Enters)
    return;

  const TextOrigin Origin = originOf(Edge, Outer);
  Visit *Header = Edge.Entered;
  if (!Header || (Header->Declares && Header->ReadBy == FileNumber) ||
      (!Edge.IsEmbedded && !fits(*Header, Origin))) {
    if (Visit *Other = findReplayable(Edge, Origin))
      Header = Other;
  }
  if (Header && (!Header->Declares || Header->ReadBy != FileNumber))
    return replay(*Header, Edge.File, Origin);
  // An SDK header that declares things has a guard, even if Clang sees none.
  if (const Visit *Earlier = findRead(*Edge.File);
      Earlier && Earlier->IsSdk && From.IsSdk)
    return;
  LacksSdkHeader |= From.IsSdk;
  if (const Visit *Obstacle = findObstacle(*Edge.File))
    rejectFor(*Obstacle);
  else
    Time.reject(From.First,
                "imports '" + llvm::sys::path::filename(Edge.File->getName()) +
                    "', which was not parsed for it");
}

} // namespace objclayout

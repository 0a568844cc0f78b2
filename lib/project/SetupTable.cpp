#include "project/SetupTable.h"
#include "project/Stored.h"
#include "project/flags/Overlay.h"
#include "sdk/BuiltinSdk.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

static void append(CompileSetup &Setup, ArrayRef<std::string> Words) {
  append_range(Setup.Arguments, Words);
}

static void appendSearchPath(CompileSetup &Setup, StringRef Option,
                             const std::string &Path) {
  append(Setup, {Option.str(), Path});
  Setup.SearchPaths.push_back(
      {StringSwitch<SearchPath::Role>(Option)
           .Case("-iquote", SearchPath::Quoted)
           .Case("-I", SearchPath::Angled)
           .Case("-F", SearchPath::Framework)
           .Case("-iframework", SearchPath::SystemFramework)
           .Case("-iprefix", SearchPath::Other)
           .Default(SearchPath::System),
       Path});
}

void SetupTable::remark(Severity Level, const Twine &Message) {
  Result.Problems.push_back({Level, {}, Message.str()});
}

bool SetupTable::isFile(StringRef Path) {
  return isGenerated(Path) ? Generated.has(Path) : Files.isFile(Path);
}

Expected<unsigned> SetupTable::add(const Source &What, const Triple &Own,
                                   const Triple &Target) {
  Recipe Key(What.How, What.IsGuessed,
             join_items('\0', languageName(What.Language), Own.str(),
                        Target.str(), What.PrefixHeader, What.LinkFolder,
                        encode(What.Guessed)));
  if (auto Known = ByRecipe.find(Key); Known != ByRecipe.end())
    return Known->second;
  Draft New{What, Commands.forArch(What.How, Target.getArchName()), Own,
            Target};
  Expected<unsigned> Index = build(New);
  if (Index)
    ByRecipe[Key] = *Index;
  return Index;
}

Expected<unsigned> SetupTable::build(Draft &New) {
  const Command &How = New.How;
  CompileSetup &Setup = New.Setup;
  if (!How.Failure.empty())
    return createStringError(How.Failure);
  if (Error Failure = addOverlays(New))
    return Failure;
  append_range(Result.Problems, How.Remarks);
  StringRef Arch = canonicalArch(New.Target.getArchName());
  if (Arch != canonicalArch(New.Own.getArchName()) &&
      !How.ArchsWithFlags.empty() && !is_contained(How.ArchsWithFlags, Arch))
    remark(Severity::Warning, "the -Xarch_" + How.ArchsWithFlags.front() +
                                  " flags are not used for " + Arch);

  addDefaults(New);
  for (const Flag &One : How.Flags)
    addFlag(New, One);
  if (!New.What.PrefixHeader.empty())
    addInclude(New, "-include", New.What.PrefixHeader);
  if (!New.Target.isOSDarwin())
    addGnuHeaders(New);
  // The folders that were to replace the standard ones are not here.
  if (New.LostSystemPath)
    erase_if(Setup.Arguments, [](StringRef Word) {
      return Word.starts_with("-nostdinc") || Word == "-nostdlibinc";
    });
  copy_if(How.ModuleMaps, std::back_inserter(Setup.ModuleMaps),
          [&](StringRef Path) { return isFile(Path); });
  Setup.Triple = withVersion(New.Target, {How.Target.Sysroot, New.Sdk}).str();
  Setup.Sdk = New.Sdk;
  // Apple's Clang leaves modules off in Objective-C++, and upstream's does not.
  Setup.UsesModules =
      How.UsesModules.value_or(false) &&
      (New.What.Language == SourceLanguage::ObjC ||
       How.UsesCxxModules.value_or(!How.Target.usesAppleClang()));
  if (Setup.UsesModules)
    Setup.ModuleName = How.ModuleName;
  Setup.Guessed = New.What.Guessed;
  if (New.What.IsGuessed) {
    Setup.Guessed.Macros = true;
    Setup.Guessed.PrefixHeader = New.What.PrefixHeader;
    Setup.Guessed.Platform =
        Request.Targets.empty() && !platformOfSdk(Request.Sdk) &&
        New.Target.isOSDarwin() && !namesPlatform(How.Target);
    Setup.Guessed.DeploymentTarget =
        New.Target.isOSDarwin() && !New.Target.getOSMajorVersion();
  }
  Setup.Directory =
      New.NeedsDirectory && Files.isFolder(How.Directory) ? How.Directory : "/";

  auto [Known, IsNew] = ByContents.try_emplace(
      Request.WantsEveryBuild ? essenceOf(Setup) : encode(Setup),
      Result.Setups.size());
  if (IsNew)
    Result.Setups.push_back(std::move(Setup));
  return Known->second;
}

/// The same for setups that compile every file alike. Configurations often
/// differ only in the folder for their products, or in how often they define a
/// macro.
std::string SetupTable::essenceOf(CompileSetup Setup) {
  std::map<std::string, std::string> LastFlagByMacro;
  for (std::string &Word : std::exchange(Setup.Arguments, {})) {
    if (Word.starts_with("-D") || Word.starts_with("-U"))
      LastFlagByMacro[Word.substr(2, Word.find_first_of("=(") - 2)] = Word;
    else
      Setup.Arguments.push_back(std::move(Word));
  }
  append_range(Setup.Arguments, make_second_range(LastFlagByMacro));
  for (std::string &Path :
       concat<std::string>(Setup.Arguments, Setup.ModuleMaps))
    if (isGenerated(Path))
      Path = Generated.fingerprintOf(Path);
  // Arguments has these too.
  Setup.SearchPaths.clear();
  return encode(Setup);
}

/// 160500 for iPhoneOS16.5.sdk; 0 if the path does not tell for this target.
static unsigned sdkVersion(StringRef Sysroot, const Triple &Target) {
  std::optional<Triple> Named = platformOfSdk(Sysroot);
  if (!Named || (Named->getOS() != Target.getOS() &&
                 !(Named->isMacOSX() && Target.isMacOSX())))
    return 0;
  VersionTuple Version = Named->getOSVersion();
  return Version.getMajor() * 10000 + Version.getMinor().value_or(0) * 100;
}

/// What comes before the command's own flags, which can then override it.
void SetupTable::addDefaults(Draft &New) {
  CompileSetup &Setup = New.Setup;
  const TargetFlags &Flags = New.How.Target;
  // Settings that could not be read may have had search paths.
  Setup.IsGuessed = New.What.IsGuessed || !New.What.Guessed.Unread.empty();
  HasUnreadSettings |= !New.What.Guessed.Unread.empty();
  append(Setup, {"-x", languageName(New.What.Language).str()});
  if (New.Target.isOSDarwin()) {
    New.Sdk = Sdks.choose(Flags.Sysroot, New.Own, New.Target);
    append(Setup, {"-isysroot", New.Sdk});
    if (New.Sdk == sdk::Sysroot)
      if (unsigned Version = sdkVersion(Flags.Sysroot, New.Target))
        append(Setup,
               {("-D" + sdk::VersionMacro + "=" + Twine(Version)).str()});
    // XCTest lies beside the SDK, where Xcode would point test targets.
    if (std::string Tools = absolutePath("../../Library/Frameworks", New.Sdk);
        Setup.IsGuessed &&
        StringRef(Tools).ends_with(".platform/Developer/Library/Frameworks") &&
        Files.isFolder(Tools))
      appendSearchPath(Setup, "-iframework", Tools);
    Setup.GuessArc = Setup.IsGuessed && !New.How.ChoosesArc;
    if (Setup.GuessArc)
      append(Setup, {"-fobjc-arc"});
    // What Xcode sets for a new project.
    if (New.What.IsGuessed && New.What.Language == SourceLanguage::ObjCxx)
      append(Setup, {"-std=gnu++20"});
  } else {
    if (!Request.Sdk.empty() && Request.Sdk != "builtin")
      New.Sdk = Request.Sdk;
    else if (!New.Own.isOSDarwin() && Files.isFolder(Flags.Sysroot))
      New.Sdk = Flags.Sysroot;
    if (!New.Sdk.empty())
      append(Setup, {"--sysroot=" + New.Sdk});
    if (Flags.Runtime.empty() && (Flags.usesGcc() || Flags.Compiler.empty()))
      append(Setup, {"-fobjc-runtime=gcc"});
  }
  if (!New.What.LinkFolder.empty())
    appendSearchPath(Setup, "-iquote", New.What.LinkFolder);
}

void SetupTable::addFlag(Draft &New, const Flag &One) {
  StringRef Last = One.Words.back();
  bool Applies = true;
  switch (One.Kind) {
  case Flag::SearchPath:
    return addSearchPath(New, One.Words.front(), Last);
  case Flag::Include:
    return addInclude(New, One.Words.front(), headerBehind(One));
  case Flag::Precompiled:
    return addInclude(New, "-include", headerBehind(One));
  case Flag::Standard:
    // One set of flags may serve both languages.
    if (Last.contains("++") != (New.What.Language == SourceLanguage::ObjCxx))
      return;
    break;
  case Flag::Cpu:
    Applies = New.Target.getArch() == New.Own.getArch() &&
              !namesForeignCpu(Last, New.Target);
    break;
  case Flag::Runtime:
    Applies = New.Target.getOS() == New.Own.getOS();
    break;
  case Flag::Plain:
    break;
  }
  if (Applies)
    return append(New.Setup, One.Words);
  remark(Severity::Note, "the flag '" + join(One.Words, " ") +
                             "' is not used for " + New.Target.str());
}

void SetupTable::addSearchPath(Draft &New, StringRef Option, StringRef Named) {
  std::optional<std::string> Path =
      Sdks.relocate(Named, New.How.Target.Sysroot, New.Sdk);
  if (!Path) {
    New.LostSystemPath = true;
    return;
  }
  if (Named.ends_with(".hmap")) {
    if (!isFile(*Path)) {
      MissingHeaderMaps.insert(*Path);
      New.Setup.IsGuessed = true;
      return;
    }
    New.NeedsDirectory |= !isGenerated(*Path); // Its values may be relative.
  }
  // Each target has build folders of its own, which would keep it from sharing
  // a setup.
  if (isGenerated(*Path)) {
    if (Generated.has(*Path))
      appendSearchPath(New.Setup, Option, *Path);
    return;
  }
  if ((Option == "-F" || Option == "-iframework") && !belongsToXcode(*Path))
    FrameworkFolders.insert(*Path);
  appendSearchPath(New.Setup, Option, *Path);
}

/// Goes past the driver, which would load a precompiled header beside the file.
void SetupTable::addInclude(Draft &New, StringRef Option,
                            const std::string &Name) {
  std::vector<std::string> Words = {"-Xclang", Option.str(), "-Xclang", Name};
  // CMake names both the precompiled header and its source.
  if (std::ranges::search(New.Setup.Arguments, Words).empty())
    append(New.Setup, Words);
}

/// The text to include for a prefix header, which may only exist precompiled.
std::string SetupTable::headerBehind(const Flag &Include) {
  StringRef Named = Include.Words.back();
  bool IsPrecompiled = Include.Kind == Flag::Precompiled;
  std::string Header = (IsPrecompiled ? Named.rsplit('.').first : Named).str();
  if (!Named.starts_with("/") || isFile(Header))
    return Header;
  for (const std::string &Output :
       {Named.str(), Header + ".gch", Header + ".pch"})
    if (auto From = List.PrecompiledFrom.find(Output);
        From != List.PrecompiledFrom.end())
      return From->second;

  // Xcode's stand-in in its cache has the name of the real one.
  std::vector<std::string> Namesakes;
  if (IsPrecompiled || Named.contains("PrecompiledHeaders/"))
    for (StringRef Path : projectTree().Headers)
      if (sys::path::filename(Path) == sys::path::filename(Header))
        Namesakes.push_back(Path.str());
  if (Namesakes.size() != 1) {
    Result.Problems.push_back(
        {Severity::Warning,
         {Header},
         "this prefix header is missing" +
             (Namesakes.empty() ? ""
                                : ", and could be " + listInWords(Namesakes))});
    return Header;
  }
  Result.Problems.push_back({Severity::Note,
                             {Namesakes.front()},
                             "taken for the missing prefix header " + Header});
  return Namesakes.front();
}

Error SetupTable::addOverlays(Draft &New) {
  for (const std::string &Path : New.How.Overlays) {
    if (!Files.isFile(Path)) {
      MissingOverlays.insert(Path);
      continue;
    }
    if (!OverlayTexts.contains(Path)) {
      Expected<std::string> Text = readOverlay(Path, Files);
      if (!Text)
        return Text.takeError();
      OverlayTexts[Path] = std::move(*Text);
    }
    New.Setup.Overlays.emplace_back(OverlayTexts[Path], Path);
    New.NeedsDirectory = true;
  }
  return Error::success();
}

/// GCC keeps objc/objc.h among its own headers, where Clang does not look.
void SetupTable::addGnuHeaders(Draft &New) {
  if (!New.How.Target.LooksGnu && New.What.IsGuessed)
    for (StringRef Folder :
         {"/usr/local/include/GNUstep", "/usr/include/GNUstep"})
      if (std::string Path = New.Sdk + Folder.str(); Files.isFolder(Path))
        appendSearchPath(New.Setup, "-idirafter", Path);

  std::pair<VersionTuple, std::string> Newest;
  for (const FolderEntry &Machine :
       Files.listIfPresent(New.Sdk + "/usr/lib/gcc")) {
    if (Triple(sys::path::filename(Machine.Path)).getArch() !=
        New.Target.getArch())
      continue;
    for (const FolderEntry &Release : Files.listIfPresent(Machine.Path))
      if (VersionTuple Version;
          !Version.tryParse(sys::path::filename(Release.Path)) &&
          Files.isFile(Release.Path + "/include/objc/objc.h"))
        Newest = std::max(Newest, {Version, Release.Path + "/include"});
  }
  if (!Newest.second.empty())
    appendSearchPath(New.Setup, "-idirafter", Newest.second);
}

/// The files around a database's sources, for what its build folder lacks.
const FolderContents &SetupTable::projectTree() {
  if (!ProjectTree)
    ProjectTree = List.Root == "/"
                      ? FolderContents()
                      : walkFolder(List.Root, Files, ProjectEntries);
  return *ProjectTree;
}

void SetupTable::finish() {
  Result.Headers = List.Headers;
  Result.Root = List.Root;
  Result.Links = List.Links;
  Result.PublishedHeaders = List.PublishedHeaders;
  sortUnique(Result.PublishedHeaders);
  Result.Generated = Generated.take();
  if (!MissingHeaderMaps.empty() || HasUnreadSettings)
    append_range(Result.Headers, projectTree().Headers);
  sortUnique(Result.Headers);
  if (!MissingHeaderMaps.empty())
    remark(Severity::Note,
           "header maps are missing, so imports are also looked up among the "
           "project's headers: " +
               listInWords(to_vector(MissingHeaderMaps)));
  if (!MissingOverlays.empty())
    remark(Severity::Note,
           "VFS overlays are missing, so an import may find another header "
           "than in the build: " +
               listInWords(to_vector(MissingOverlays)));

  for (const std::string &Folder : FrameworkFolders)
    for (const FolderEntry &Entry : Files.listIfPresent(Folder))
      if (std::string Binary =
              absolutePath(sys::path::stem(Entry.Path), Entry.Path);
          StringRef(Entry.Path).ends_with(".framework") && Files.isFile(Binary))
        Result.Frameworks.push_back(Files.realPath(Binary));
  sortUnique(Result.Frameworks);
}

} // namespace objclayout::project

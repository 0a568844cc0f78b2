#include "frontend/share/Modules.h"
#include "frontend/internals/Internals.h"
#include "sdk/BuiltinSdk.h"
#include "support/Path.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

/// A fault in some module's map is no fault of the file being parsed.
static auto ignoreDiagnostics(DiagnosticsEngine &Diagnostics) {
  Diagnostics.setSuppressAllDiagnostics(true);
  return llvm::scope_exit(
      [&] { Diagnostics.setSuppressAllDiagnostics(false); });
}

Modules::Modules(Preprocessor &PP, const CompileSetup &Setup)
    : PP(PP), Setup(Setup), SdkFolders{sdk::Root.str()} {
  // Headers that build as modules, and the C library's, may come in any order.
  const std::string &Sysroot =
      PP.getHeaderSearchInfo().getHeaderSearchOpts().Sysroot;
  if (!PP.getTargetInfo().getTriple().isOSDarwin())
    llvm::append_values(SdkFolders, "/usr/include", "/usr/lib/gcc");
  else if (PP.getFileManager().getVirtualFileSystem().exists(
               Sysroot + "/usr/include/module.modulemap"))
    SdkFolders.push_back(Sysroot);
}

bool Modules::isInSdk(FileEntryRef Header) const {
  return llvm::any_of(SdkFolders, [&](StringRef Folder) {
    return isWithin(Header.getName(), Folder);
  });
}

bool Modules::hasModularSdk() const {
  return Setup.UsesModules && PP.getTargetInfo().getTriple().isOSDarwin();
}

void Modules::forgetMaps() {
  ModuleByPath.clear();
  HeaderLists.clear();
  Texts.clear();
  Maps.reset();
}

HeaderSearch &Modules::maps() {
  if (Maps)
    return *Maps;
  MapOptions = PP.getHeaderSearchInfo().getHeaderSearchOpts();
  MapOptions.ImplicitModuleMaps = true;
  Maps.emplace(MapOptions, PP.getSourceManager(), PP.getDiagnostics(),
               PP.getLangOpts(), &PP.getTargetInfo());
  ApplyHeaderSearchOptions(*Maps, MapOptions, PP.getLangOpts(),
                           PP.getTargetInfo().getTriple());
  for (const std::string &Path : Setup.ModuleMaps)
    if (OptionalFileEntryRef Map = PP.getFileManager().getOptionalFileRef(Path))
      Maps->parseAndLoadModuleMapFile(*Map, /*IsSystem=*/false);
  return *Maps;
}

const Module *Modules::findModule(StringRef Name) {
  const auto Quiet = ignoreDiagnostics(PP.getDiagnostics());
  return maps().lookupModule(Name);
}

const Module *Modules::moduleOf(FileEntryRef Header) {
  if (!Setup.UsesModules)
    return nullptr;
  const auto [Entry, IsNew] = ModuleByPath.try_emplace(&Header.getMapEntry());
  if (!IsNew || isInSdk(Header))
    return Entry->second;
  const auto Quiet = ignoreDiagnostics(PP.getDiagnostics());
  // Clang looks for a map in each folder up to the one that it searched.
  DirectoryEntryRef Top = Header.getDir();
  for (const DirectoryLookup &Folder : maps().search_dir_range())
    if (!Folder.isHeaderMap() && isWithin(Header.getName(), Folder.getName()) &&
        Folder.isFramework() == Header.getName().contains(".framework/"))
      Top = Folder.isFramework() ? *Folder.getFrameworkDirRef()
                                 : *Folder.getDirRef();
  maps().hasModuleMap(Header.getName(), Top, /*IsSystem=*/false);
  const Module *Owner = maps().findModuleForHeader(Header).getModule();
  StringRef Name = Owner ? Owner->getTopLevelModuleName() : "";
  Name.consume_back("_Private");
  return Entry->second = Name == Setup.ModuleName ? nullptr : Owner;
}

void Modules::addHeaders(const Module &Mapped, bool WithExplicit,
                         std::vector<FileEntryRef> &Headers) {
  // A top-level module begins with its umbrella, and a submodule ends with it.
  const auto Umbrella = Mapped.getUmbrellaHeaderAsWritten();
  if (Umbrella && !Mapped.Parent)
    Headers.push_back(Umbrella->Entry);
  for (const auto Kind : {Module::HK_Normal, Module::HK_Private})
    for (const Module::Header &Header : Mapped.getHeaders(Kind))
      Headers.push_back(Header.Entry);
  if (Umbrella && Mapped.Parent)
    Headers.push_back(Umbrella->Entry);

  if (const auto Folder = Mapped.getUmbrellaDirAsWritten()) {
    const size_t First = Headers.size();
    FileManager &Files = PP.getFileManager();
    std::error_code Failure;
    for (llvm::vfs::recursive_directory_iterator
             It(Files.getVirtualFileSystem(), Folder->Entry.getName(), Failure),
         End;
         !Failure && It != End; It.increment(Failure))
      if (llvm::is_contained<StringRef>({".h", ".H", ".hh", ".hpp"},
                                        llvm::sys::path::extension(It->path())))
        if (const OptionalFileEntryRef Header =
                Files.getOptionalFileRef(It->path());
            Header && !maps().getModuleMap().isHeaderUnavailableInModule(
                          *Header, &Mapped))
          Headers.push_back(*Header);
    std::ranges::sort(llvm::drop_begin(Headers, First), {},
                      &FileEntryRef::getName);
  }
  for (const Module *Part : Mapped.submodules())
    if ((WithExplicit || !Part->IsExplicit) && Part->isAvailable())
      addHeaders(*Part, WithExplicit, Headers);
}

ArrayRef<FileEntryRef> Modules::headersOf(const Module &Mapped) {
  const auto [Entry, IsNew] = HeaderLists.try_emplace(&Mapped);
  if (IsNew)
    addHeaders(Mapped, /*WithExplicit=*/false, Entry->second);
  return Entry->second;
}

static std::string importsOfFiles(ArrayRef<FileEntryRef> Headers) {
  std::string Text;
  for (const FileEntryRef Header : Headers)
    Text += ("#import \"" + Header.getName() + "\"\n").str();
  return Text;
}

StringRef Modules::textOf(const Module &Mapped) {
  const auto [Entry, IsNew] = Texts.try_emplace(&Mapped);
  if (IsNew) {
    std::vector<FileEntryRef> Headers;
    addHeaders(Mapped, /*WithExplicit=*/true, Headers);
    Entry->second = importsOfFiles(Headers);
  }
  return Entry->second;
}

bool Modules::exports(const Module &Outer, const Module &Inner) {
  auto Names = [&](const Module::UnresolvedExportDecl &Export) {
    if (Export.Id.empty())
      return true;
    for (const Module *Each = &Inner; Each; Each = Each->Parent)
      if (Each->Name == Export.Id.back().first)
        return true;
    return false;
  };
  // Only the "export *" of an inferred submodule is resolved from the start.
  return (Inner.isSubModuleOf(&Outer) && !Inner.IsExplicit) ||
         !Outer.Exports.empty() || llvm::any_of(Outer.UnresolvedExports, Names);
}

std::string Modules::importsOf(StringRef Path) {
  const auto [Name, Parts] = Path.split('.');
  const StringRef Submodule = Parts.split('.').first;
  auto Find = [&](const Twine &Header) {
    return findHeader(PP.getHeaderSearchInfo(), Header.str(),
                      /*IsAngled=*/true);
  };
  auto ImportIfFound = [&](const Twine &Header) {
    return Find(Header) ? ("#import <" + Header + ">\n").str() : "";
  };
  const std::string OfPart =
      Submodule.empty() ? "" : ImportIfFound(Name + "/" + Submodule + ".h");
  if (Find("__modules/" + Name + ".h"))
    return ImportIfFound("__modules/" + Name + ".h") + OfPart;
  // The SDK's modules, and those that have no map yet, are found by name.
  const OptionalFileEntryRef Namesake = Find(Name + "/" + Name + ".h");
  const Module *Mapped =
      Namesake && !moduleOf(*Namesake) ? nullptr : findModule(Name);
  if (!Mapped)
    return ImportIfFound(Name + "/" + Name + ".h") + OfPart;
  // An inferred submodule lists no header.
  const Module *Part = Mapped->findSubmodule(Submodule);
  if (Part && !headersOf(*Part).empty())
    return importsOfFiles(headersOf(*Part));
  return OfPart.empty() ? importsOfFiles(headersOf(*Mapped)) : OfPart;
}

StringRef Modules::takeImport(Token &At) {
  Lexer *Current = currentLexer(PP);
  if (!Current || At.getLocation().isMacroID())
    return "";
  StringRef Buffer = Current->getBuffer();
  StringRef Rest = Buffer.substr(Current->getCurrentBufferOffset());
  if (!Rest.consume_front("import") || Rest.empty() ||
      !isWhitespace(Rest.front()))
    return "";
  StringRef Path = Rest.take_while([](char C) {
    return isAsciiIdentifierContinue(C) || isWhitespace(C) || C == '.';
  });
  if (!Rest.substr(Path.size()).starts_with(";"))
    return "";
  At.setKind(tok::semi);
  Current->seek(Path.end() + 1 - Buffer.begin(), /*IsAtStartOfLine=*/false);
  return Path.trim();
}

void Modules::answerFeatureTest(Token &Tok) {
  if (std::exchange(Previous, Tok.getKind()) != tok::l_paren ||
      !Setup.UsesModules || Tok.isNot(tok::identifier) ||
      !PP.isParsingIfOrElifDirective())
    return;
  // System headers would declare things again for each module, and count on
  // Clang to merge them.
  if (llvm::is_contained<StringRef>(
          {"modules", "objc_modules", "__modules__", "__objc_modules__"},
          Tok.getIdentifierInfo()->getName()) &&
      !PP.getSourceManager().isInSystemHeader(Tok.getLocation()))
    Tok.setIdentifierInfo(
        PP.getIdentifierInfo("attribute_availability")); // Always true.
}

} // namespace objclayout

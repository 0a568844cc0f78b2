#include "frontend/host/Modules.h"
#include "frontend/internals/Internals.h"
#include "support/Path.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/ScopeExit.h"

using namespace clang;

namespace objclayout {

/// A fault in some module's map is no fault of the file being parsed.
static auto ignoreDiagnostics(DiagnosticsEngine &Diagnostics) {
  Diagnostics.setSuppressAllDiagnostics(true);
  return llvm::scope_exit(
      [&] { Diagnostics.setSuppressAllDiagnostics(false); });
}

void Modules::forgetMaps() {
  ModuleByPath.clear();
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

StringRef Modules::moduleOf(FileEntryRef Header) {
  const auto [Entry, IsNew] = ModuleByPath.try_emplace(&Header.getMapEntry());
  if (!IsNew)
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
  return Entry->second = Name == Setup.ModuleName ? "" : Name;
}

static std::string importOfPath(const Twine &Path) {
  return ("#import \"" + Path + "\"\n").str();
}

std::string Modules::importsOf(const Module &Mapped) {
  std::string Text;
  if (auto Umbrella = Mapped.getUmbrellaHeaderAsWritten())
    Text += importOfPath(Umbrella->Entry.getName());
  for (const Module::Header &Header : Mapped.getHeaders(Module::HK_Normal))
    Text += importOfPath(Header.Entry.getName());
  if (auto Umbrella = Mapped.getUmbrellaDirAsWritten()) {
    std::error_code Failure;
    for (llvm::vfs::recursive_directory_iterator
             It(PP.getFileManager().getVirtualFileSystem(),
                Umbrella->Entry.getName(), Failure),
         End;
         !Failure && It != End; It.increment(Failure))
      if (It->path().ends_with(".h"))
        Text += importOfPath(It->path());
  }
  for (const Module *Part : Mapped.submodules())
    if (!Part->IsExplicit && Part->isAvailable())
      Text += importsOf(*Part);
  return Text;
}

std::string Modules::importsOf(StringRef Path) {
  const auto [Name, Parts] = Path.split('.');
  const StringRef Submodule = Parts.split('.').first;
  auto ImportIfFound = [&](const Twine &Header) {
    return findHeader(PP, Header.str(), /*IsAngled=*/true)
               ? ("#import <" + Header + ">\n").str()
               : "";
  };
  std::string Text = ImportIfFound("__modules/" + Name + ".h");
  if (Text.empty())
    Text = ImportIfFound(Name + "/" + Name + ".h");
  if (const Module *Mapped = Text.empty() ? findModule(Name) : nullptr) {
    const Module *Part = Mapped->findSubmodule(Submodule);
    return importsOf(Part ? *Part : *Mapped);
  }
  return Submodule.empty()
             ? Text
             : Text + ImportIfFound(Name + "/" + Submodule + ".h");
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

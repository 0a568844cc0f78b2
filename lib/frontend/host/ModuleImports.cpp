#include "frontend/host/ModuleImports.h"
#include "frontend/internals/Internals.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/HeaderSearch.h"

using namespace clang;

namespace objclayout {

static std::string importOfPath(const Twine &Path) {
  return ("#import \"" + Path + "\"\n").str();
}

OptionalFileEntryRef ModuleImports::find(const Twine &Name) {
  return findHeader(PP, Name.str(), /*IsAngled=*/true);
}

const Module *ModuleImports::findMappedModule(StringRef Name) {
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  SmallVector<OptionalFileEntryRef> Maps = {find(Name + "/module.modulemap")};
  for (const std::string &Path : ModuleMaps)
    Maps.push_back(PP.getFileManager().getOptionalFileRef(Path));
  for (const DirectoryLookup &Folder : Search.search_dir_range())
    if (Folder.isNormalDir() && !Folder.isSystemHeaderDirectory())
      Maps.push_back(PP.getFileManager().getOptionalFileRef(
          (Folder.getName() + "/module.modulemap").str()));
  // A fault in some other module's map is no fault of this file.
  PP.getDiagnostics().setSuppressAllDiagnostics(true);
  for (OptionalFileEntryRef Map : Maps)
    if (Map && !Search.getModuleMap().findModule(Name))
      Search.parseAndLoadModuleMapFile(*Map, /*IsSystem=*/false);
  PP.getDiagnostics().setSuppressAllDiagnostics(false);
  return Search.getModuleMap().findModule(Name);
}

std::string ModuleImports::importsOfMappedModule(const Module &Mapped) {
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
      Text += importsOfMappedModule(*Part);
  return Text;
}

std::string ModuleImports::importsOfModule(StringRef Name,
                                           StringRef Submodule) {
  auto ImportIfFound = [&](const Twine &Header) {
    return find(Header) ? ("#import <" + Header + ">\n").str() : "";
  };
  std::string Text = ImportIfFound("__modules/" + Name + ".h");
  if (Text.empty())
    Text = ImportIfFound(Name + "/" + Name + ".h");
  if (const Module *Mapped = Text.empty() ? findMappedModule(Name) : nullptr) {
    const Module *Part = Mapped->findSubmodule(Submodule);
    return importsOfMappedModule(Part ? *Part : *Mapped);
  }
  return Submodule.empty()
             ? Text
             : Text + ImportIfFound(Name + "/" + Submodule + ".h");
}

void ModuleImports::replaceModuleImport(Token &At) {
  Lexer *Current = currentLexer(PP);
  if (!Current || At.getLocation().isMacroID())
    return;
  StringRef Buffer = Current->getBuffer();
  StringRef Rest = Buffer.substr(Current->getCurrentBufferOffset());
  if (!Rest.consume_front("import") || Rest.empty() ||
      !isWhitespace(Rest.front()))
    return;
  StringRef Path = Rest.take_while([](char C) {
    return isAsciiIdentifierContinue(C) || isWhitespace(C) || C == '.';
  });
  if (!Rest.substr(Path.size()).starts_with(";"))
    return;

  At.setKind(tok::semi);
  Current->seek(Path.end() + 1 - Buffer.begin(), /*IsAtStartOfLine=*/false);
  auto [Name, Parts] = Path.trim().split('.');
  std::string Text = importsOfModule(Name, Parts.split('.').first);
  if (Text.empty())
    Recover.addMissingHeader((Name + "/" + Name + ".h").str(),
                             /*IsAngled=*/true, At.getLocation(),
                             ("module '" + Name + "' not found").str());
  else
    enterText(PP, Text, At.getLocation());
}

} // namespace objclayout

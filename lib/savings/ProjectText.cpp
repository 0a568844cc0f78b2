#include "savings/ProjectText.h"
#include "files/Recording.h"
#include "support/FileKinds.h"
#include "support/Vendored.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

using Use = NameIndex::Use;

ProjectText::Entry &ProjectText::entryFor(StringRef Path) {
  auto [It, IsNew] = Files.try_emplace(Path);
  // Not readText: offsets and edits refer to the bytes as they are.
  if (IsNew)
    It->second.Unlexed = recorded::bytesOf(Path);
  return It->second;
}

const SourceFile *ProjectText::file(StringRef Path) {
  Entry &Known = entryFor(Path);
  if (std::optional<std::string> Text = std::exchange(Known.Unlexed, {}))
    Known.File.emplace(Path.str(), std::move(*Text));
  return Known.File ? &*Known.File : nullptr;
}

std::optional<StringRef> ProjectText::textOf(StringRef Path) {
  const Entry &Known = entryFor(Path);
  if (Known.File)
    return Known.File->text();
  return Known.Unlexed;
}

void ProjectText::setText(StringRef Path, std::string Text) {
  Definitions.clear();
  MacrosByWord.clear();
  ByClass.clear();
  BySuperclass.clear();
  Files.erase(Path);
  Files[Path].File.emplace(Path.str(), std::move(Text));
}

StringRef ProjectText::whyNotEditable(const SourceFile &File) {
  std::optional<std::string> &Refusal = Files[File.path()].Refusal;
  if (!Refusal)
    Refusal = Scope.whyNotEditable(File);
  return *Refusal;
}

const NameIndex &ProjectText::ownNames() {
  if (!OwnNames) {
    // A named path needs a root of its own only if it would be passed over.
    std::vector<std::string> Roots = Scope.Roots;
    copy_if(Scope.Named, std::back_inserter(Roots),
            [&](const std::string &Path) {
              return isVendored(Path + "/file", Scope.Roots);
            });
    OwnNames.emplace(NameIndex::Request{Roots, /*SkipsVendored=*/true,
                                        Scope.CacheDir, Scope.Threads});
  }
  return *OwnNames;
}

const NameIndex &ProjectText::allNames() {
  if (!ownNames().skippedVendored())
    return *OwnNames;
  if (!AllNames)
    AllNames.emplace(NameIndex::Request{Scope.Roots, /*SkipsVendored=*/false,
                                        Scope.CacheDir, Scope.Threads,
                                        &*OwnNames});
  return *AllNames;
}

ArrayRef<StringRef> ProjectText::manifests() {
  if (!Manifests) {
    Manifests = ownNames().files();
    erase_if(*Manifests, [](StringRef Path) {
      return fileKind(Path) != FileKind::Manifest;
    });
  }
  return *Manifests;
}

std::vector<const SourceFile *> ProjectText::filesUsing(StringRef Name,
                                                        Use How) {
  std::vector<const SourceFile *> Using;
  for (StringRef Path : ownNames().filesMentioning(
           Name, How == Use::Anywhere ? Use::InText : How))
    if (isCode(Path) && !Path.ends_with(".swift"))
      if (const SourceFile *File = file(Path))
        Using.push_back(File);
  return Using;
}

std::vector<StringRef> ProjectText::filesImporting(StringRef Path) {
  SetVector<StringRef> Reached;
  Reached.insert(Path);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const StringRef Name = sys::path::filename(Reached[Next]);
    auto IsOfIt = [&](const SourceImport &Import) {
      return sys::path::filename(Import.Name).equals_insensitive(Name);
    };
    // The index has words, and "Card+Private.h" is three.
    for (const SourceFile *File :
         filesUsing(Name.take_front(Name.find_first_of("+-. ")), Use::Anywhere))
      if (any_of(File->imports(), IsOfIt))
        Reached.insert(File->path());
  }
  return {Reached.begin() + 1, Reached.end()};
}

ProjectText::Entry &ProjectText::withContainers(const SourceFile &File) {
  Entry &Text = Files[File.path()];
  if (!Text.Containers)
    for (const ContainerText &Next :
         Text.Containers.emplace(readContainers(File))) {
      Text.ByClass[Next.Class].push_back(&Next);
      if (!Next.Superclass.empty())
        Text.BySuperclass[Next.Superclass].push_back(&Next);
    }
  return Text;
}

ArrayRef<ContainerText> ProjectText::containersIn(const SourceFile &File) {
  return *withContainers(File).Containers;
}

const ContainerText *ProjectText::containerAround(const SourceFile &File,
                                                  unsigned Token) {
  const ArrayRef<ContainerText> All = containersIn(File);
  const auto *After =
      std::ranges::upper_bound(All, Token, {}, &ContainerText::Begin);
  return After != All.begin() && After[-1].contains(Token) ? After - 1
                                                           : nullptr;
}

StringRef writtenName(const ClassFacts &Class, ProjectText &Text) {
  const SourceFile *File = Text.file(Class.Where.File);
  const auto Token = File ? File->tokenAt(Class.Where) : std::nullopt;
  return Token ? File->spelling(*Token) : StringRef(Class.Name);
}

ArrayRef<const ContainerText *> ProjectText::containersUsing(StringRef Name,
                                                             Use How) {
  const bool IsOwn = How == Use::Container;
  auto [It, IsNew] = (IsOwn ? ByClass : BySuperclass).try_emplace(Name);
  if (IsNew)
    for (const SourceFile *File : filesUsing(Name, How)) {
      const Entry &Text = withContainers(*File);
      append_range(It->second,
                   (IsOwn ? Text.ByClass : Text.BySuperclass).lookup(Name));
    }
  return It->second;
}

std::vector<const ContainerText *>
ProjectText::containersOf(const ClassFacts &Class) {
  const StringRef Name = writtenName(Class, *this);
  std::vector<const ContainerText *> All =
      containersUsing(Name, Use::Container);
  // The index lacks the class's own files if they are vendored or far away.
  for (const IvarBlock &Block : Class.Blocks)
    if (none_of(All, [&](const ContainerText *Found) {
          return Found->File->path() == Block.Where.File;
        }))
      if (const SourceFile *File = file(Block.Where.File))
        append_range(All, withContainers(*File).ByClass.lookup(Name));
  return All;
}

std::vector<const ContainerText *>
ProjectText::containersBelow(const ClassFacts &Class) {
  std::vector<const ContainerText *> All;
  SmallSetVector<StringRef, 8> Names;
  Names.insert(writtenName(Class, *this));
  for (size_t Next = 0; Next < Names.size(); ++Next)
    for (const ContainerText *Below :
         containersUsing(Names[Next], Use::Superclass))
      if (Names.insert(Below->Class))
        append_range(All, containersUsing(Below->Class, Use::Container));
  return All;
}

ArrayRef<MacroText> ProjectText::macrosUsing(StringRef Name, Use How) {
  auto [Entry, IsNew] =
      (How == Use::Defined ? Definitions : MacrosByWord).try_emplace(Name);
  if (IsNew)
    for (const SourceFile *File : filesUsing(Name, How))
      for (unsigned Index : File->mentions(Name))
        if (std::optional<MacroText> Macro = File->macroAt(Index))
          if (How == Use::Defined ? Macro->Name == Name
                                  : is_contained(Macro->Body, Name) &&
                                        !is_contained(Macro->Parameters, Name))
            Entry->second.push_back(std::move(*Macro));
  return Entry->second;
}

} // namespace objclayout

#include "project/folders/Platforms.h"
#include "support/FileKinds.h"
#include "syntax/SourceFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

PlatformImports::PlatformImports(const SourceList &List, Disk &Files,
                                 ArrayRef<std::string> OtherFiles) {
  for (StringRef Path : OtherFiles)
    addFile(Path);
  for (StringRef Header : List.Headers)
    HeadersByName[sys::path::filename(Header)].push_back(Header);
  for (const Source &One : List.Sources) {
    if (!One.FollowsChoices)
      continue;
    StringRef File = addFile(One.File);
    if (!One.PrefixHeader.empty())
      addImport(File, One.PrefixHeader);
    // A source's own header tells its platform even if the import is unusual.
    for (StringRef Header :
         HeadersByName.lookup((sys::path::stem(File) + ".h").str()))
      if (sys::path::parent_path(Header) == sys::path::parent_path(File))
        addImport(File, Header);
  }
  while (!Unread.empty()) {
    StringRef Path = Unread.back();
    Unread.pop_back();
    readImports(Path, Files);
  }
  for (FrameworkUse *Use : {&UIKit, &AppKit})
    Use->Dependents = reach(Use->Importers, Importers);
}

/// Returns a copy of \p Path that lives as long as this does.
StringRef PlatformImports::addFile(StringRef Path) {
  auto [Entry, IsNew] = Paths.insert(Path);
  if (IsNew)
    Unread.push_back(Entry->getKey());
  return Entry->getKey();
}

void PlatformImports::addImport(StringRef Importer, StringRef Header) {
  Header = addFile(Header);
  Imported[Importer].push_back(Header);
  Importers[Header].push_back(Importer);
}

void PlatformImports::readImports(StringRef Path, Disk &Files) {
  std::string Text = Files.textOf(Path);
  // Nearly all of a source lies after its last import, and need not be lexed.
  // A header is read to the end of its include guard.
  if (isObjCSource(Path)) {
    const size_t Last =
        std::max(Text.rfind("import") + 1, Text.rfind("include") + 1);
    Text.resize(std::min(Text.find('\n', Last), Text.size()));
  }
  const SourceFile File(Path.str(), std::move(Text));
  for (const SourceImport &One : File.imports()) {
    StringRef Framework = One.Name.take_front(One.Name.find_first_of("/."));
    if (is_contained({"UIKit", "AppKit", "Cocoa"}, Framework)) {
      FrameworkUse &Use = Framework == "UIKit" ? UIKit : AppKit;
      Use.IsMentioned = true;
      if (!One.IsConditional)
        Use.Importers.push_back(Path);
    } else if (auto Namesakes =
                   HeadersByName.find(sys::path::filename(One.Name));
               Namesakes != HeadersByName.end() && !One.IsConditional) {
      addImport(Path, *std::ranges::max_element(
                          Namesakes->second, {}, [&](StringRef Header) {
                            return commonFolder(Path, Header).size();
                          }));
    }
  }
}

PlatformImports::FileSet PlatformImports::reach(ArrayRef<StringRef> Start,
                                                const Edges &Next) {
  FileSet Seen;
  for (SmallVector<StringRef> Pending(Start); !Pending.empty();)
    if (StringRef Path = Pending.pop_back_val(); Seen.insert(Path).second)
      append_range(Pending, Next.lookup(Path));
  return Seen;
}

Triple::OSType PlatformImports::platform() const {
  if (!UIKit.Importers.empty())
    return Triple::IOS;
  if (!AppKit.Importers.empty() || (AppKit.IsMentioned && !UIKit.IsMentioned))
    return Triple::MacOSX;
  return UIKit.IsMentioned ? Triple::IOS : Triple::UnknownOS;
}

Triple::OSType PlatformImports::neededBy(StringRef Path) const {
  if (UIKit.Dependents.contains(Path))
    return Triple::IOS;
  return AppKit.Dependents.contains(Path) ? Triple::MacOSX : Triple::UnknownOS;
}

bool PlatformImports::conflict(StringRef A, StringRef B) const {
  return neededBy(A) && neededBy(B) && neededBy(A) != neededBy(B);
}

namespace {

/// For each folder, by how many the Mac's sources outnumber those of iOS.
class FolderVotes {
public:
  void add(StringRef Path, bool IsForMac) {
    StringRef Folder = sys::path::parent_path(Path);
    Direct[Folder] += IsForMac ? 1 : -1;
    for (; !Folder.empty(); Folder = sys::path::parent_path(Folder))
      Below[Folder] += IsForMac ? 1 : -1;
  }

  /// Goes by the nearest folder that is not tied.
  bool favourMac(StringRef Path) const {
    for (StringRef Folder = sys::path::parent_path(Path); !Folder.empty();
         Folder = sys::path::parent_path(Folder))
      for (const StringMap<int> *Votes : {&Direct, &Below})
        if (int Lead = Votes->lookup(Folder))
          return Lead > 0;
    return false;
  }

private:
  StringMap<int> Direct, Below;
};

} // namespace

void PlatformImports::separateMacSources(SourceList &List) const {
  std::vector<std::string> ForMac, ForIOS;
  FolderVotes Votes;
  for (const Source &One : List.Sources)
    if (Triple::OSType OS = neededBy(One.File); OS && One.IsGuessed) {
      (OS == Triple::MacOSX ? ForMac : ForIOS).push_back(One.File);
      Votes.add(One.File, OS == Triple::MacOSX);
    }
  if (ForMac.empty())
    return;

  auto StemsImportedBy = [&](ArrayRef<std::string> Sources) {
    StringSet<> Stems;
    for (StringRef Path : reach(to_vector_of<StringRef>(Sources), Imported))
      Stems.insert(sys::path::stem(Path));
    return Stems;
  };
  const StringSet<> UsedOnMac = StemsImportedBy(ForMac),
                    UsedOnIOS = StemsImportedBy(ForIOS);
  std::vector<Source> Copies;
  for (Source &One : List.Sources) {
    if (!One.IsGuessed)
      continue;
    if (Triple::OSType OS = neededBy(One.File)) {
      One.IsForMac = OS == Triple::MacOSX;
      continue;
    }
    // It may hold a superclass of whatever imports its header.
    StringRef Stem = sys::path::stem(One.File);
    const bool OnMac = UsedOnMac.contains(Stem),
               OnIOS = UsedOnIOS.contains(Stem);
    One.IsForMac = !OnIOS && (OnMac || Votes.favourMac(One.File));
    if (OnMac && OnIOS)
      Copies.emplace_back(One).IsForMac = true;
  }
  append_range(List.Sources, Copies);
  List.Problems.push_back(
      {Severity::Note,
       {},
       "assuming macOS for what imports AppKit (" + listInWords(ForMac) +
           "), iOS for what imports UIKit, and for the rest "
           "the platform of its neighbours; "
           "--target chooses one platform for all"});
}

} // namespace objclayout::project

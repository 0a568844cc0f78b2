#include "project/folders/Platforms.h"
#include "support/FileKinds.h"
#include "support/Files.h"
#include "syntax/SourceFile.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

PlatformImports::PlatformImports(const SourceList &List, Disk &Files) {
  for (StringRef Header : List.Headers)
    HeadersByName[sys::path::filename(Header)].push_back(Header);
  for (const Source &One : List.Sources) {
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
  // The parser reports a file that cannot be read.
  std::string Text =
      expectedToOptional(readText(Path, Files.files())).value_or("");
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

void PlatformImports::separateMacSources(SourceList &List) const {
  const FileSet NeedUIKit = reach(UIKit.Importers, Importers),
                NeedAppKit = reach(AppKit.Importers, Importers);
  std::vector<std::string> ForMac;
  for (Source &One : List.Sources) {
    One.IsForMac =
        NeedAppKit.contains(One.File) && !NeedUIKit.contains(One.File);
    if (One.IsForMac)
      ForMac.push_back(One.File);
  }
  if (ForMac.empty())
    return;

  // They may hold the superclasses of macOS classes.
  StringSet<> Stems;
  for (StringRef Path : reach(to_vector_of<StringRef>(ForMac), Imported))
    Stems.insert(sys::path::stem(Path));
  std::vector<Source> Shared;
  for (const Source &One : List.Sources)
    if (!One.IsForMac && !NeedUIKit.contains(One.File) &&
        Stems.contains(sys::path::stem(One.File)))
      Shared.emplace_back(One).IsForMac = true;
  append_range(List.Sources, Shared);
  List.Problems.push_back({Severity::Note,
                           {},
                           "assuming macOS for what imports AppKit (" +
                               describePaths(ForMac) +
                               ") and iOS for the rest; "
                               "--target chooses one platform for all"});
}

} // namespace objclayout::project

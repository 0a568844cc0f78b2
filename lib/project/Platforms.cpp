#include "project/Platforms.h"
#include "support/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {
namespace {

struct Import {
  std::string Name; ///< "UIKit/UIKit.h", or a module's name.
  bool IsConditional = false;

  StringRef framework() const {
    return StringRef(Name).take_front(Name.find_first_of("/."));
  }
  bool isUIKit() const { return framework() == "UIKit"; }
  bool isAppKit() const {
    return is_contained({"AppKit", "Cocoa"}, framework());
  }
};

std::vector<Import> importsOf(StringRef Path, Disk &Files) {
  // The parser reports a file that cannot be read.
  const std::string Whole =
      expectedToOptional(readText(Path, Files.files())).value_or("");
  std::vector<Import> Imports;
  unsigned Depth = 0;
  for (StringRef Text = Whole; !Text.empty();) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    Line = Line.ltrim();
    if (!Line.consume_front("#") && !Line.consume_front("@"))
      continue;
    Line = Line.ltrim();
    Depth += Line.starts_with("if");
    Depth -= Depth && Line.starts_with("endif");
    if (!Line.consume_front("import") && !Line.consume_front("include"))
      continue;
    Line = Line.ltrim(" \t<\"");
    Imports.push_back(
        {Line.take_front(Line.find_first_of(">\";")).str(), Depth > 0});
  }
  return Imports;
}

using FileSet = DenseSet<StringRef>;

/// Which of the project's files import which, outside every #if.
class ImportGraph {
public:
  ImportGraph(const SourceList &List, Disk &Files);

  /// The files that import the framework, directly or not.
  FileSet needingUIKit() const { return reach(UIKitUsers, Importers); }
  FileSet needingAppKit() const { return reach(AppKitUsers, Importers); }
  FileSet importedBy(ArrayRef<StringRef> Some) const {
    return reach(Some, Imported);
  }

private:
  using Edges = DenseMap<StringRef, SmallVector<StringRef>>;

  static FileSet reach(ArrayRef<StringRef> Start, const Edges &Next);
  void addFile(StringRef Path, Disk &Files);
  void link(StringRef Importer, StringRef Header) {
    Imported[Importer].push_back(Header);
    Importers[Header].push_back(Importer);
  }

  Edges HeadersByName, Imported, Importers;
  std::vector<StringRef> UIKitUsers, AppKitUsers;
};

ImportGraph::ImportGraph(const SourceList &List, Disk &Files) {
  for (StringRef Header : List.Headers)
    HeadersByName[sys::path::filename(Header)].push_back(Header);
  for (StringRef Path : List.PlatformWitnesses)
    addFile(Path, Files);
  for (const Source &One : List.Sources)
    if (!One.PrefixHeader.empty())
      link(One.File, One.PrefixHeader);
}

void ImportGraph::addFile(StringRef Path, Disk &Files) {
  auto Nearness = [&](StringRef Header) {
    return commonFolder(Path, Header).size();
  };
  for (const Import &One : importsOf(Path, Files)) {
    if (One.IsConditional)
      continue;
    if (One.isUIKit())
      UIKitUsers.push_back(Path);
    else if (One.isAppKit())
      AppKitUsers.push_back(Path);
    else if (auto Named = HeadersByName.find(sys::path::filename(One.Name));
             Named != HeadersByName.end())
      link(Path, *std::ranges::max_element(Named->second, {}, Nearness));
  }
}

FileSet ImportGraph::reach(ArrayRef<StringRef> Start, const Edges &Next) {
  FileSet Seen;
  for (SmallVector<StringRef> Pending(Start); !Pending.empty();)
    if (StringRef Path = Pending.pop_back_val(); Seen.insert(Path).second)
      append_range(Pending, Next.lookup(Path));
  return Seen;
}

} // namespace

Triple::OSType platformOfImports(ArrayRef<std::string> Paths, Disk &Files) {
  bool MayUseUIKit = false, MayUseAppKit = false, UsesAppKit = false;
  for (const std::string &Path : Paths)
    for (const Import &One : importsOf(Path, Files)) {
      if (One.isUIKit() && !One.IsConditional)
        return Triple::IOS;
      MayUseUIKit |= One.isUIKit();
      MayUseAppKit |= One.isAppKit();
      UsesAppKit |= One.isAppKit() && !One.IsConditional;
    }
  if (UsesAppKit || (MayUseAppKit && !MayUseUIKit))
    return Triple::MacOSX;
  return MayUseUIKit ? Triple::IOS : Triple::UnknownOS;
}

void separateMacSources(SourceList &List, Disk &Files) {
  const ImportGraph Graph(List, Files);
  const FileSet UIKit = Graph.needingUIKit(), AppKit = Graph.needingAppKit();
  std::vector<std::string> ForMac;
  for (Source &One : List.Sources) {
    One.IsForMac = AppKit.contains(One.File) && !UIKit.contains(One.File);
    if (One.IsForMac)
      ForMac.push_back(One.File);
  }
  if (ForMac.empty())
    return;

  // They may hold the superclasses of macOS classes.
  StringSet<> Stems;
  for (StringRef Path : Graph.importedBy(to_vector_of<StringRef>(ForMac)))
    Stems.insert(sys::path::stem(Path));
  std::vector<Source> Shared;
  for (const Source &One : List.Sources)
    if (!One.IsForMac && !UIKit.contains(One.File) &&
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

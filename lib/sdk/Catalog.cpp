#include "sdk/Catalog.h"
#include "sdk/Embedded.h"
#include "sdk/Table.h"
#include "support/ApplePlatform.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace objclayout::sdk {

static constexpr StringLiteral FrameworkTables = "tables/frameworks/";
static constexpr StringLiteral LibraryTables = "tables/libraries/";
static constexpr StringLiteral Frameworks = "sdk/System/Library/Frameworks/";
static constexpr StringLiteral Includes = "sdk/usr/include/";
/// Tables expand into one folder, where they find each other without a search
/// of the user's include path. The public names forward to it.
static constexpr StringLiteral Expansions = "sdk/usr/include/__sdk/";

static StringRef nameOf(const EmbeddedFile &Table) {
  return sys::path::stem(Table.name());
}

/// The table of each library header, by lower-case path; null for a folder.
static const StringMap<const EmbeddedFile *> &libraryPaths() {
  static const auto Paths = [] {
    StringMap<const EmbeddedFile *> Paths;
    for (const EmbeddedFile &Table : embeddedFiles(LibraryTables))
      for (StringRef Header : tableHeading(Table.text(), "headers")) {
        std::string Path = Includes.str() + Header.lower();
        Paths[Path] = &Table;
        for (StringRef Folder = sys::path::parent_path(Path);
             Paths.try_emplace(Folder).second && Folder.contains('/');)
          Folder = sys::path::parent_path(Folder);
      }
    return Paths;
  }();
  return Paths;
}

Catalog &Catalog::of(const Triple &Target) {
  static std::map<StringRef, Catalog> Catalogs;
  const ApplePlatform *Apple = findApplePlatform(Target);
  const StringRef Platform = Apple ? Apple->Name : "ios";
  return Catalogs.try_emplace(Platform, Platform).first->second;
}

bool Catalog::isOnPlatform(const EmbeddedFile &Table) const {
  SmallVector<StringRef> Platforms = tableHeading(Table.text(), "platforms");
  return Platforms.empty() || is_contained(Platforms, Platform);
}

const EmbeddedFile *Catalog::findTable(StringRef Folder, StringRef Name) const {
  const EmbeddedFile *Table = findEmbedded((Folder + Name + ".table").str());
  return Table && isOnPlatform(*Table) ? Table : nullptr;
}

const EmbeddedFile *Catalog::findTable(StringRef Name) const {
  const EmbeddedFile *Table = findTable(FrameworkTables, Name);
  return Table ? Table : findTable(LibraryTables, Name);
}

/// For a path in a framework, leaves what follows "NAME.framework/".
const EmbeddedFile *Catalog::consumeFramework(StringRef &Path) const {
  if (!Path.starts_with_insensitive(Frameworks))
    return nullptr;
  auto [Bundle, Rest] = Path.drop_front(Frameworks.size()).split('/');
  Path = Rest;
  return Bundle.consume_back_insensitive(".framework")
             ? findTable(FrameworkTables, Bundle)
             : nullptr;
}

/// The header at \p Path, if it is made from a table in \p Folder.
const TableHeader *Catalog::expansion(StringRef Path, StringRef Folder) {
  if (!Path.consume_front_insensitive(Expansions) ||
      !Path.consume_back_insensitive(".h"))
    return nullptr;
  bool WantsTypes = Path.consume_back_insensitive(".types");
  const EmbeddedFile *Table = findTable(Folder, Path);
  if (!Table)
    return nullptr;
  TableHeaders &Made = Generated[Table->name()].Headers;
  if (Made.Types.Text.empty())
    if (Error Failure = expandTable(nameOf(*Table), Table->text(), Platform,
                                    [&](StringRef Name) {
                                      return findTable(Name) != nullptr;
                                    })
                            .moveInto(Made))
      Made.Types = Made.Classes = {"#error " + toString(std::move(Failure))};
  return WantsTypes ? &Made.Types : &Made.Classes;
}

const TableHeader *Catalog::frameworkHeader(StringRef Path) {
  return expansion(Path, FrameworkTables);
}

std::optional<StringRef> Catalog::forwarder(const EmbeddedFile *Table) {
  if (!Table || !isOnPlatform(*Table))
    return std::nullopt;
  std::string &Text = Generated[Table->name()].Forwarder;
  if (Text.empty())
    Text = ("#include <__sdk/" + nameOf(*Table) + ".h>\n").str();
  return Text;
}

std::optional<StringRef> Catalog::file(StringRef Path) {
  if (const EmbeddedFile *File = findEmbedded(Path))
    return File->text();
  if (!Path.ends_with_insensitive(".h"))
    return std::nullopt;
  for (StringRef Folder : {FrameworkTables, LibraryTables})
    if (const TableHeader *Header = expansion(Path, Folder))
      return Header->Text;
  if (Path.starts_with_insensitive(Includes))
    return forwarder(libraryPaths().lookup(Path.lower()));
  const EmbeddedFile *Table = consumeFramework(Path);
  return forwarder(Path.starts_with_insensitive("Headers/") ? Table : nullptr);
}

bool Catalog::isFolder(StringRef Path) const {
  std::string Prefix = (Path + "/").str();
  if (Path.empty() || Frameworks.starts_with_insensitive(Prefix) ||
      !embeddedFiles(Prefix).empty())
    return true;
  if (Path.starts_with_insensitive(Includes)) {
    auto Entry = libraryPaths().find(Path.lower());
    return Entry != libraryPaths().end() && !Entry->second;
  }
  if (!consumeFramework(Path))
    return false;
  // Headers may lie deeper, as <IOKit/hid/IOHIDLib.h> does.
  return Path.split('/').first.equals_insensitive("Headers")
             ? !Path.contains('.')
             : Path.empty();
}

std::vector<std::string> Catalog::paths() const {
  std::vector<std::string> Paths;
  for (const EmbeddedFile &File : embeddedFiles("")) {
    Paths.push_back(File.name().str());
    if (!File.name().ends_with(".table") || !isOnPlatform(File))
      continue;
    StringRef Name = nameOf(File);
    Paths.push_back((Expansions + Name + ".h").str());
    Paths.push_back((Expansions + Name + ".types.h").str());
    if (File.name().starts_with(FrameworkTables))
      Paths.push_back(
          (Frameworks + Name + ".framework/Headers/" + Name + ".h").str());
    for (StringRef Header : tableHeading(File.text(), "headers"))
      Paths.push_back((Includes + Header).str());
  }
  return Paths;
}

} // namespace objclayout::sdk

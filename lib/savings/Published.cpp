// Whether a header is given to clients, whose code nobody here can search.

#include "savings/ProjectText.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "support/Vendored.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

/// Manifests choose their headers with globs and defaults, so one that builds a
/// library counts for every header beside or below it.
static bool buildsLibrary(StringRef Manifest, ProjectText &Project) {
  if (Manifest.contains(".podspec") || Manifest.ends_with(".modulemap") ||
      Manifest.ends_with("/plugin.xml"))
    return true;
  const SourceFile *File = Project.file(Manifest);
  return !File ||
         any_of(std::array{"product-type.framework", "product-type.library",
                           ".library(", "objc_library", "apple_library",
                           "add_library", "PUBLIC_HEADER", "HEADER_FILES",
                           "_HEADERS", "install_headers", ".framework,",
                           "type: framework"},
                [&](StringRef Sign) { return File->text().contains(Sign); });
}

static std::string findSignOfPublishing(StringRef Header,
                                        ProjectText &Project) {
  const EditScope &Scope = Project.scope();
  if (binary_search(Scope.PublishedHeaders, Header))
    return "the project gives it to its clients";
  if (const StringRef Folder = vendorFolder(Header, Scope.Roots);
      !Folder.empty())
    return "it is in " + Folder.str();
  for (StringRef Root : Scope.Roots)
    for (StringRef Folder : split(relativePath(Header, Root), '/'))
      if (isWithin(Header, Root) &&
          (is_contained({"include", "headers", "public", "publicheaders"},
                        Folder.lower()) ||
           Folder.ends_with(".framework")))
        return "it is in a folder named " + Folder.str();

  const StringRef Name = sys::path::filename(Header);
  const NameIndex &Names = Project.ownNames();
  const std::vector<StringRef> Naming =
      Names.filesMentioning(sys::path::stem(Header));
  for (StringRef Path : Project.manifests()) {
    StringRef Folder = sys::path::parent_path(Path);
    if (Folder.ends_with(".xcodeproj"))
      Folder = sys::path::parent_path(Folder);
    if ((isWithin(Header, Folder) || binary_search(Naming, Path)) &&
        buildsLibrary(Path, Project))
      return Path.str() + " builds a library";
  }
  for (StringRef Path : Naming)
    if (const SourceFile *File = isHeader(Path) ? Project.file(Path) : nullptr)
      for (const SourceImport &Import : File->imports())
        if (Import.IsAngled && sys::path::filename(Import.Name) == Name)
          return Path.str() + " imports it as a library's header";
  return "";
}

StringRef ProjectText::whyPublished(const SourceFile &Header) {
  std::optional<std::string> &Sign = Files[Header.path()].Publication;
  if (!Sign)
    Sign = findSignOfPublishing(Header.path(), *this);
  return *Sign;
}

} // namespace objclayout

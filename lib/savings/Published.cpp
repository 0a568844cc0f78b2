#include "savings/Published.h"
#include "files/Recording.h"
#include "project/xcode/ProjectFile.h"
#include "savings/ProjectText.h"
#include "support/FileKinds.h"
#include "support/Vendored.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

static std::string nameOf(StringRef Path) {
  return sys::path::stem(Path).lower();
}

bool PublishedHeaders::Manifest::publishes(StringRef Header) const {
  // A whole folder of headers may be copied.
  for (StringRef Folder : split(sys::path::parent_path(Header), '/'))
    if (GivenOut.contains(Folder.lower() + "/"))
      return true;
  return GivenOut.contains(nameOf(Header)) ||
         (BuildsLibrary && !OfApps.contains(nameOf(Header)));
}

/// A header belongs to the targets that list it, or compile a source of its
/// name. All targets count, whether or not the run reports them.
PublishedHeaders::Manifest PublishedHeaders::readXcodeProject(StringRef Path) {
  using namespace project;
  Disk Files(recorded::files(), {});
  const std::optional<ProjectFile> File =
      expectedToOptional(readProjectFile(Path, Files));
  if (!File || File->IsNewer || hasError(File->Problems))
    return {.BuildsLibrary = true};
  Manifest Read;
  for (const ProjectTarget &Target : File->Targets) {
    const StringRef Kind = Target.Kind;
    const bool IsLibrary = Kind.contains("framework") ||
                           Kind.contains("library") ||
                           (Kind.empty() && !Target.Sources.empty());
    Read.BuildsLibrary |= IsLibrary;
    for (const PhaseFile &Source : Target.Sources)
      (IsLibrary ? Read.GivenOut : Read.OfApps).insert(nameOf(Source.Path));
    for (const PhaseFile &Header : Target.Headers)
      if (IsLibrary || Header.Visibility != HeaderVisibility::Project)
        Read.GivenOut.insert(nameOf(Header.Path));
    for (const CopyPhase &Phase : Target.Copies)
      for (const PhaseFile &Copied : Phase.Files)
        if (isHeader(Copied.Path))
          Read.GivenOut.insert(nameOf(Copied.Path));
        else if (!sys::path::has_extension(Copied.Path) &&
                 !Copied.Path.starts_with("$(BUILT_PRODUCTS_DIR"))
          Read.GivenOut.insert(nameOf(Copied.Path) + "/");
  }
  return Read;
}

static bool buildsLibrary(StringRef Manifest, ProjectText &Project) {
  if (Manifest.contains(".podspec") || Manifest.ends_with(".modulemap") ||
      Manifest.ends_with("/plugin.xml"))
    return true;
  const std::optional<StringRef> Text = Project.textOf(Manifest);
  return !Text ||
         any_of(std::array{".library(", "objc_library", "apple_library",
                           "add_library", "PUBLIC_HEADER", "HEADER_FILES",
                           "_HEADERS", "install_headers", ".framework,",
                           "type: framework"},
                [&](StringRef Sign) { return Text->contains(Sign); });
}

const PublishedHeaders::Manifest &PublishedHeaders::manifest(StringRef Path) {
  auto [It, IsNew] = Manifests.try_emplace(Path);
  if (IsNew)
    It->second = Path.ends_with(".pbxproj")
                     ? readXcodeProject(sys::path::parent_path(Path))
                     : Manifest{buildsLibrary(Path, Project)};
  return It->second;
}

PublishedHeaders::Signs PublishedHeaders::findSigns(StringRef Header) {
  const EditScope &Scope = Project.scope();
  if (binary_search(Scope.PublishedHeaders, Header))
    return {"the project gives it to its clients"};
  if (const StringRef Folder = vendorFolder(Header, Scope.Roots);
      !Folder.empty())
    return {"it is in " + Folder.str()};
  for (StringRef Root : Scope.Roots)
    for (StringRef Folder : split(relativePath(Header, Root), '/'))
      if (isWithin(Header, Root) &&
          (is_contained({"include", "headers", "public", "publicheaders"},
                        Folder.lower()) ||
           Folder.ends_with(".framework")))
        return {"it is in a folder named " + Folder.str()};

  // The index has words, and "Card+Private.h" is three.
  const StringRef Name = sys::path::filename(Header);
  const std::vector<StringRef> Naming = Project.ownNames().filesMentioning(
      Name.take_front(Name.find_first_of("+-. ")), NameIndex::Use::InText);
  for (StringRef Path : Project.manifests()) {
    StringRef Folder = sys::path::parent_path(Path);
    if (Folder.ends_with(".xcodeproj"))
      Folder = sys::path::parent_path(Folder);
    if ((isWithin(Header, Folder) || binary_search(Naming, Path)) &&
        manifest(Path).publishes(Header))
      return {Path.str() + (manifest(Path).BuildsLibrary ? " builds a library"
                                                         : " copies it")};
  }
  Signs Found;
  for (StringRef Path : Naming)
    if (const SourceFile *File = isHeader(Path) ? Project.file(Path) : nullptr)
      for (const SourceImport &Import : File->imports()) {
        if (!sys::path::filename(Import.Name).equals_insensitive(Name))
          continue;
        if (Import.IsAngled)
          return {Path.str() + " imports it as a library's header"};
        // It is for the target's own Swift, in whichever folder it lies.
        if (!Path.ends_with("-Bridging-Header.h"))
          Found.Importers.push_back(Path);
      }
  return Found;
}

std::string PublishedHeaders::why(StringRef Header) {
  SmallSetVector<StringRef, 8> Reached;
  Reached.insert(Header);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const StringRef Path = Reached[Next];
    std::optional<Signs> &Found = ByHeader[Path];
    if (!Found)
      Found = findSigns(Path);
    if (!Found->Own.empty())
      return Next ? "clients import it through " + Path.str() : Found->Own;
    Reached.insert_range(Found->Importers);
  }
  return "";
}

} // namespace objclayout

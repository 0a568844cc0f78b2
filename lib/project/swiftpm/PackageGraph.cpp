#include "project/swiftpm/PackageGraph.h"
#include "project/targets/BuildFile.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// The manifest that the newest Swift would take: Package.swift, or one such
/// as Package@swift-6.0.swift if that is for a later version.
std::string chooseManifest(StringRef Folder, StringRef PlainText, Disk &Files) {
  std::string Best = (Folder + "/Package.swift").str();
  VersionTuple Newest =
      leadingVersion(PlainText.split("swift-tools-version:").second.ltrim());
  for (const FolderEntry &Entry : Files.listIfPresent(Folder))
    if (StringRef Name = sys::path::filename(Entry.Path);
        Name.consume_front("Package@swift-") && Name.ends_with(".swift") &&
        leadingVersion(Name) > Newest) {
      Newest = leadingVersion(Name);
      Best = Entry.Path;
    }
  return Best;
}

/// Empty if it cannot be told.
std::string folderOf(const SwiftValue &Target, StringRef Package, Disk &Files) {
  if (const SwiftValue &Path = Target["path"]; Path.Kind != SwiftValue::Absent)
    return Path.Kind == SwiftValue::String ? absolutePath(Path.Text, Package)
                                           : "";
  const bool IsTest = Target.Text == "testTarget";
  SmallVector<StringRef> Parents = {"Sources", "Source", "src", "srcs"};
  if (IsTest)
    Parents.insert(Parents.begin(), "Tests");
  // A package with one target may leave out the folder that is named after it.
  for (StringRef Name : {Target["name"].string(), StringRef()})
    for (StringRef Parent : Parents)
      if (std::string Folder =
              absolutePath((Parent + "/" + Name).str(), Package);
          Files.isFolder(Folder) && (!IsTest || !Name.empty()))
        return Folder;
  return absolutePath((Parents[0] + "/" + Target["name"].string()).str(),
                      Package);
}

class PackageBuild final : public BuildDescription {
public:
  explicit PackageBuild(ReaderContext &Context) : Graph(Context) {}
  std::vector<std::string> knownFiles() override { return Graph.knownFiles(); }

  PackageGraph Graph;
};

} // namespace

void PackageGraph::addTargets(SwiftPackage &Package) {
  const SwiftValue &All = Package.Manifest.Package["targets"];
  unsigned UnreadLine = All.UnreadLine;
  for (const SwiftValue &Spec : All.Items) {
    if (is_contained({"plugin", "macro"}, StringRef(Spec.Text)))
      continue;
    std::string Folder = folderOf(Spec, Package.Folder, Context.Files);
    if (Spec.Kind == SwiftValue::Call && !Spec["name"].string().empty() &&
        !Folder.empty())
      Package.Targets.emplace_back(Spec, std::move(Folder), Package, *this);
    else if (!UnreadLine)
      UnreadLine = std::max(Spec.firstUnreadLine(), 1U);
  }
  if (!Package.IsExternal &&
      (UnreadLine || Package.Manifest.Package.Kind != SwiftValue::Call))
    Problems.push_back({Severity::Warning,
                        {Package.ManifestPath, UnreadLine},
                        "computes targets, which are left out since a manifest "
                        "is never run; name their folders to have them read"});
}

Expected<SwiftPackage *> PackageGraph::read(StringRef Named, bool IsExternal) {
  Disk &Files = Context.Files;
  const std::string Folder = Files.realPath(Named);
  for (SwiftPackage &Package : Packages)
    if (Package.Folder == Folder)
      return &Package;
  Expected<std::string> Text = readBuildFile(Folder + "/Package.swift", Files);
  if (!Text)
    return Text.takeError();
  const std::string Path = chooseManifest(Folder, *Text, Files);
  if (!Path.ends_with("/Package.swift"))
    Text = readBuildFile(Path, Files);
  if (!Text)
    return Text.takeError();
  Expected<SwiftManifest> Manifest = parseSwiftManifest(*Text, Path);
  if (!Manifest)
    return Manifest.takeError();
  SwiftPackage &Package = Packages.emplace_back();
  Package.Folder = Folder;
  Package.ManifestPath = Path;
  Package.Manifest = std::move(*Manifest);
  Package.IsExternal = IsExternal;
  addTargets(Package);
  return &Package;
}

Expected<SwiftPackage *> PackageGraph::add(StringRef Folder) {
  size_t Next = Packages.size();
  Expected<SwiftPackage *> Root = read(Folder, /*IsExternal=*/false);
  for (; Next < Packages.size(); ++Next) {
    const SwiftPackage &Client = Packages[Next];
    for (const SwiftValue &One :
         Client.Manifest.Package["dependencies"].Items) {
      StringRef Remote = sys::path::filename(One["url"].string());
      Remote.consume_back(".git");
      const std::string Path =
          Remote.empty() ? absolutePath(One["path"].string(), Client.Folder)
                         : (Folder + "/.build/checkouts/" + Remote).str();
      if (!Context.Files.isFile(Path + "/Package.swift"))
        continue;
      if (Error Failure =
              read(Path, Client.IsExternal || !Remote.empty()).takeError())
        Problems.push_back(toProblem(std::move(Failure)));
    }
  }
  return Root;
}

std::vector<PackageTarget *> PackageGraph::findProduct(StringRef Name) {
  std::vector<PackageTarget *> Members;
  for (SwiftPackage &Package : Packages)
    for (const SwiftValue &Product : Package.Manifest.Package["products"].Items)
      if (Product["name"].string() == Name)
        for (PackageTarget &Target : Package.Targets)
          if (is_contained(map_range(Product["targets"].Items,
                                     std::mem_fn(&SwiftValue::string)),
                           Target.Name))
            Members.push_back(&Target);
  // The list of products may be one that could not be read.
  if (Members.empty())
    copy_if(targets(), std::back_inserter(Members),
            [&](PackageTarget *Target) { return Target->Name == Name; });
  return Members;
}

std::vector<PackageTarget *> PackageGraph::targets() {
  std::vector<PackageTarget *> All;
  for (SwiftPackage &Package : Packages)
    append_range(All, make_pointer_range(Package.Targets));
  return All;
}

std::vector<std::string> PackageGraph::knownFiles() {
  std::vector<std::string> Known;
  for (PackageTarget *Target : targets())
    if (!Target->IsExternal)
      for (const std::string &Path : Target->knownFiles())
        if (isObjCSource(Path) || isHeader(Path))
          Known.push_back(Context.Files.realPath(Path));
  return Known;
}

std::vector<std::string> PackageGraph::manifests() const {
  std::vector<std::string> Paths;
  Paths.reserve(Packages.size());
  for (const SwiftPackage &Package : Packages)
    Paths.push_back(Package.Folder + "/Package.swift");
  return Paths;
}

Expected<std::unique_ptr<BuildDescription>>
readPackages(ArrayRef<std::string> Paths, ReaderContext &Context) {
  auto Build = std::make_unique<PackageBuild>(Context);
  Build->Paths = Paths;
  for (const std::string &Path : Paths) {
    Expected<SwiftPackage *> Package =
        Build->Graph.add(sys::path::parent_path(Path));
    if (!Package)
      return Package.takeError();
    append_range(Build->DefaultTargets,
                 make_pointer_range((*Package)->Targets));
  }
  for (PackageTarget *Target : Build->Graph.targets())
    if (!is_contained(Build->DefaultTargets, Target))
      Build->OtherTargets.push_back(Target);
  Build->Problems = Build->Graph.Problems;
  Build->IncludedPaths = Build->Graph.manifests();
  return Build;
}

} // namespace objclayout::project

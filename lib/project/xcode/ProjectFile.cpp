#include "project/xcode/ProjectFile.h"
#include "project/folders/FolderContents.h"
#include "project/targets/BuildFile.h"
#include "project/xcode/PropertyList.h"
#include "support/Path.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// The objectVersion that Xcode 26 writes.
constexpr unsigned NewestFormat = 100;

/// A folder whose files belong to targets without being listed.
struct SynchronizedFolder {
  const PlistValue *Group;
  std::string Path;
  std::vector<std::string> Files;
};

std::vector<std::string> platformsOf(const PlistValue &Object) {
  std::vector<std::string> Platforms = Object["platformFilters"].strings();
  append_range(Platforms, Object["platformFilter"].strings());
  return Platforms;
}

/// Where a Copy Files phase puts its files. Empty unless that is a place where
/// headers are looked for.
std::string destinationOf(const PlistValue &Phase) {
  StringRef Base =
      StringSwitch<StringRef>(Phase["dstSubfolderSpec"].Text +
                              Phase["dstSubfolder"].Text)
          .Cases({"16", "Product"}, "$(BUILT_PRODUCTS_DIR)/")
          .Cases({"1", "Wrapper"}, "$(BUILT_PRODUCTS_DIR)/$(WRAPPER_NAME)/")
          .Cases({"0", "Absolute"}, "/")
          .Default("");
  return Base.empty() ? "" : Base.str() + Phase["dstPath"].Text;
}

class ProjectReader {
public:
  ProjectReader(StringRef Path, Disk &Files) : Files(Files) {
    Result.Path = Path;
  }
  Expected<ProjectFile> read();

private:
  Place placeOf(const PlistValue &Value) const {
    return {Result.Path + "/project.pbxproj", Value.Line};
  }
  Error checkFormat(const PlistValue &Root);
  const PlistValue *follow(const PlistValue &Reference, Severity IfDangling);
  std::vector<const PlistValue *> followAll(const PlistValue &References);
  std::string pathOf(const PlistValue &Object, StringRef Parent = "") const;
  void readGroup(const PlistValue &Object, StringRef Parent, unsigned Depth);
  void readSynchronizedFolder(const PlistValue &Group, StringRef Path);
  std::optional<ConfigurationList> readConfigurations(const PlistValue &Owner);
  void readTarget(const PlistValue &Object);
  void readPhase(const PlistValue &Phase, ProjectTarget &Target);
  void readDependency(const PlistValue &Object, ProjectTarget &Target);
  void addMembers(const SynchronizedFolder &Folder, const PlistValue &Object,
                  ProjectTarget &Target);

  Disk &Files;
  ProjectFile Result;
  DenseMap<StringRef, const PlistValue *> Objects;
  /// The path of each object in the group tree.
  DenseMap<const PlistValue *, std::string> Paths;
  std::vector<SynchronizedFolder> Folders;
  /// Only the first is reported, since a bad merge can leave hundreds.
  unsigned DanglingReferences = 0;
};

/// Null for an absent reference too, which is no problem.
const PlistValue *ProjectReader::follow(const PlistValue &Reference,
                                        Severity IfDangling) {
  const PlistValue *Object = Objects.lookup(Reference.Text);
  if (!Object && !Reference.Text.empty() &&
      (IfDangling == Severity::Error || !DanglingReferences++))
    Result.Problems.push_back({IfDangling, placeOf(Reference),
                               "refers to the object " + Reference.Text +
                                   ", which the project does not have"});
  return Object;
}

std::vector<const PlistValue *>
ProjectReader::followAll(const PlistValue &References) {
  std::vector<const PlistValue *> All;
  for (const PlistValue &Reference : References.Items)
    if (const PlistValue *Object = follow(Reference, Severity::Warning))
      All.push_back(Object);
  return All;
}

std::string ProjectReader::pathOf(const PlistValue &Object,
                                  StringRef Parent) const {
  if (auto InTree = Paths.find(&Object); InTree != Paths.end())
    return InTree->second;
  const std::string &Path = Object["path"].Text;
  StringRef Tree = Object["sourceTree"].Text;
  if (Path.starts_with("/") || Path.starts_with("$(") ||
      is_contained({"<absolute>", "SOURCE_ROOT"}, Tree))
    return Path;
  if (!Tree.empty() && Tree != "<group>")
    return ("$(" + Tree + ":default=.)/" + Path).str();
  return (Parent + (Parent.empty() || Path.empty() ? "" : "/") + Path).str();
}

void ProjectReader::readGroup(const PlistValue &Object, StringRef Parent,
                              unsigned Depth) {
  const std::string Path = pathOf(Object, Parent);
  if (!Paths.try_emplace(&Object, Path).second)
    return;
  if (Depth > MaxBuildFileNesting)
    return Result.Problems.push_back(
        {Severity::Error, placeOf(Object), "this group " + nestedTooDeeply()});
  StringRef Kind = Object["isa"].Text;
  if (Kind == "PBXFileSystemSynchronizedRootGroup")
    return readSynchronizedFolder(Object, absolutePath(Path, Result.Folder));
  if (Kind == "PBXFileReference") {
    Result.Files.push_back(Path);
    if (Object["lastKnownFileType"].Text == "wrapper" ||
        Object["lastKnownFileType"].Text == "folder")
      Result.Packages.push_back(Path);
  }
  // Xcode itself passes over a child that is gone.
  for (const PlistValue &Reference : Object["children"].Items)
    if (const PlistValue *Child = Objects.lookup(Reference.Text))
      readGroup(*Child, Path, Depth + 1);
}

void ProjectReader::readSynchronizedFolder(const PlistValue &Group,
                                           StringRef Path) {
  SynchronizedFolder Folder{&Group, Files.realPath(Path)};
  FolderContents Contents = walkFolder(Folder.Path, Files, ProjectEntries);
  // These are resources or packages, and the target compiles nothing in them.
  std::vector<std::string> Opaque;
  for (const std::string &Name : Group["explicitFolders"].strings())
    Opaque.push_back(absolutePath(Name, Folder.Path));
  for (StringRef File : Contents.BuildFiles)
    if (File.consume_back("/Package.swift"))
      Result.Packages.push_back(Opaque.emplace_back(File));
  for (const std::string &File : concat<std::string>(
           Contents.Sources, Contents.OtherSources, Contents.Headers))
    if (none_of(Opaque, [&](StringRef Top) { return isWithin(File, Top); }))
      Folder.Files.push_back(File);
  append_range(Result.Files, Folder.Files);
  Folders.push_back(std::move(Folder));
}

std::optional<ConfigurationList>
ProjectReader::readConfigurations(const PlistValue &Owner) {
  const PlistValue &Reference = Owner["buildConfigurationList"];
  const PlistValue *Object = follow(Reference, Severity::Error);
  if (!Object && !Reference.Text.empty())
    return std::nullopt;
  ConfigurationList List;
  if (!Object) { // Before Xcode 2.1, the settings lay in the target itself.
    List.All.push_back({"Release"});
    return List;
  }
  List.Default = (*Object)["defaultConfigurationName"].Text;
  for (const PlistValue &Member : (*Object)["buildConfigurations"].Items) {
    const PlistValue *One = follow(Member, Severity::Error);
    if (!One)
      return std::nullopt;
    XcodeConfiguration &New = List.All.emplace_back();
    New.Name = (*One)["name"].Text;
    // Sorted, "X[sdk=a]" comes after "X" and so lies above it.
    auto Settings =
        to_vector(make_pointer_range((*One)["buildSettings"].Items));
    std::ranges::sort(Settings, {}, [](const PlistValue *Setting) {
      return std::pair(StringRef(Setting->Key), Setting);
    });
    for (const PlistValue *Setting : Settings)
      New.Settings.assign(Setting->Key, join(Setting->strings(), " "));
    for (StringRef Key :
         {"baseConfigurationReference", "baseConfigurationReferenceAnchor"}) {
      if (const PlistValue *File = follow((*One)[Key], Severity::Warning))
        New.ConfigFile = pathOf(*File);
      else
        New.LostConfigFile |= !(*One)[Key].Text.empty();
    }
    const std::string &Inside =
        (*One)["baseConfigurationReferenceRelativePath"].Text;
    if (!Inside.empty() && !New.LostConfigFile)
      New.ConfigFile += (New.ConfigFile.empty() ? "" : "/") + Inside;
  }
  if (List.All.empty())
    List.All.push_back({"Release"});
  return List;
}

void ProjectReader::readPhase(const PlistValue &Phase, ProjectTarget &Target) {
  StringRef Kind = Phase["isa"].Text;
  std::vector<PhaseFile> *Members =
      StringSwitch<std::vector<PhaseFile> *>(Kind)
          .Case("PBXSourcesBuildPhase", &Target.Sources)
          .Case("PBXHeadersBuildPhase", &Target.Headers)
          .Case("PBXFrameworksBuildPhase", &Target.Libraries)
          .Default(nullptr);
  if (Kind == "PBXCopyFilesBuildPhase")
    Members =
        &Target.Copies.emplace_back(CopyPhase{destinationOf(Phase)}).Files;
  if (!Members)
    return;
  for (const PlistValue *Member : followAll(Phase["files"])) {
    const PlistValue *File = follow((*Member)["fileRef"], Severity::Warning);
    if (!File)
      continue;
    const PlistValue &Settings = (*Member)["settings"];
    PhaseFile New{pathOf(*File), (*File)["explicitFileType"].Text,
                  join(Settings["COMPILER_FLAGS"].strings(), " "),
                  platformsOf(*Member)};
    const std::vector<std::string> Attributes =
        Settings["ATTRIBUTES"].strings();
    if (is_contained(Attributes, "Public"))
      New.Visibility = HeaderVisibility::Public;
    else if (is_contained(Attributes, "Private"))
      New.Visibility = HeaderVisibility::Private;
    Members->push_back(std::move(New));
  }
}

void ProjectReader::readDependency(const PlistValue &Object,
                                   ProjectTarget &Target) {
  TargetDependency New{"", Object["target"].Text, platformsOf(Object)};
  if (const PlistValue *Product = Objects.lookup(Object["productRef"].Text))
    return Target.PackageProducts.push_back((*Product)["productName"].Text);
  if (const PlistValue *Proxy = Objects.lookup(Object["targetProxy"].Text);
      Proxy && New.Id.empty()) {
    New.Id = (*Proxy)["remoteGlobalIDString"].Text;
    const PlistValue *Portal = Objects.lookup((*Proxy)["containerPortal"].Text);
    if (Portal && (*Portal)["isa"].Text == "PBXFileReference")
      New.Project = pathOf(*Portal);
  }
  Target.Dependencies.push_back(std::move(New));
}

/// A target that lists the folder has all its files but the exceptions. One
/// that does not list it has only the exceptions.
void ProjectReader::addMembers(const SynchronizedFolder &Folder,
                               const PlistValue &Object,
                               ProjectTarget &Target) {
  const bool ListsFolder = is_contained(
      Object["fileSystemSynchronizedGroups"].strings(), Folder.Group->Key);
  const std::vector<std::string> Phases = Object["buildPhases"].strings();
  StringMap<PhaseFile> Details;
  StringMap<bool> IsMember;
  for (const PlistValue *Set : followAll((*Folder.Group)["exceptions"])) {
    const PlistValue *Phase = Objects.lookup((*Set)["buildPhase"].Text);
    if (Phase ? !is_contained(Phases, Phase->Key)
              : (*Set)["target"].Text != Target.Id)
      continue;
    if (Phase && (*Phase)["isa"].Text != "PBXSourcesBuildPhase") {
      CopyPhase Copy{destinationOf(*Phase)};
      for (const std::string &Name : (*Set)["membershipExceptions"].strings())
        Copy.Files.push_back({Folder.Path + "/" + Name});
      Target.Copies.push_back(std::move(Copy));
      continue;
    }
    for (const std::string &Name : (*Set)["membershipExceptions"].strings())
      IsMember[Name] = Phase || !ListsFolder;
    for (const PlistValue &One :
         (*Set)["additionalCompilerFlagsByRelativePath"].Items)
      Details[One.Key].Flags = One.Text;
    for (const PlistValue &One : (*Set)["platformFiltersByRelativePath"].Items)
      Details[One.Key].Platforms = One.strings();
    for (const std::string &Name : (*Set)["privateHeaders"].strings())
      Details[Name].Visibility = HeaderVisibility::Private;
    for (const std::string &Name : (*Set)["publicHeaders"].strings())
      Details[Name].Visibility = HeaderVisibility::Public;
  }
  if (!ListsFolder && IsMember.empty())
    return;

  const bool HasHeaders = any_of(Phases, [&](StringRef Id) {
    const PlistValue *Phase = Objects.lookup(Id);
    return Phase && (*Phase)["isa"].Text == "PBXHeadersBuildPhase";
  });
  for (const std::string &Path : Folder.Files) {
    StringRef Name = relativePath(Path, Folder.Path);
    if (!IsMember.try_emplace(Name, ListsFolder).first->second)
      continue;
    PhaseFile File = Details.lookup(Name);
    File.Path = Path;
    File.Type = (*Folder.Group)["explicitFileTypes"][Name].Text;
    if (!isHeader(Path))
      Target.Sources.push_back(std::move(File));
    else if (HasHeaders)
      Target.Headers.push_back(std::move(File));
  }
}

void ProjectReader::readTarget(const PlistValue &Object) {
  std::optional<ConfigurationList> Configurations = readConfigurations(Object);
  if (!Configurations)
    return;
  ProjectTarget Target{.Id = Object.Key,
                       .Name = Object["name"].Text,
                       .Configurations = std::move(*Configurations)};
  Target.Kind =
      StringRef(Object["productType"].Text).split("product-type.").second;
  if (const PlistValue *File = Objects.lookup(Object["productReference"].Text))
    Target.ProductFile = sys::path::filename((*File)["path"].Text);
  for (const PlistValue *Phase : followAll(Object["buildPhases"]))
    readPhase(*Phase, Target);
  for (const PlistValue *Dependency : followAll(Object["dependencies"]))
    readDependency(*Dependency, Target);
  for (const PlistValue *Product :
       followAll(Object["packageProductDependencies"]))
    Target.PackageProducts.push_back((*Product)["productName"].Text);
  // Only to report a reference that leads nowhere.
  followAll(Object["fileSystemSynchronizedGroups"]);
  for (const SynchronizedFolder &Folder : Folders)
    addMembers(Folder, Object, Target);
  Result.Targets.push_back(std::move(Target));
}

Error ProjectReader::checkFormat(const PlistValue &Root) {
  if (Root["objects"].Items.empty() || Root["rootObject"].Text.empty())
    return errorAt(placeOf(Root), "not an Xcode project: it has no 'objects' "
                                  "or no 'rootObject'");
  for (auto [Key, Newest] :
       {std::pair("archiveVersion", 1U), {"objectVersion", NewestFormat}}) {
    const PlistValue &Value = Root[Key];
    if (unsigned Version = 0;
        Value.Text.empty() ||
        (to_integer(Value.Text, Version, 10) && Version <= Newest))
      continue;
    Result.IsNewer = true;
    Result.Problems.push_back(
        {Severity::Warning, placeOf(Value),
         (Twine(Key) + " " + Value.Text + " is a newer format than " +
          Twine(Newest) +
          ", the newest that is known; some settings may be "
          "missed")
             .str()});
  }
  return Error::success();
}

Expected<ProjectFile> ProjectReader::read() {
  const std::string Path = placeOf({}).File;
  Expected<std::string> Text = readBuildFile(Path, Files);
  if (!Text)
    return Text.takeError();
  Expected<PlistValue> Root = parsePropertyList(*Text, Path);
  if (!Root)
    return Root.takeError();
  if (Error Failure = checkFormat(*Root))
    return Failure;
  for (const PlistValue &Object : (*Root)["objects"].Items)
    Objects[Object.Key] = &Object;

  const PlistValue *Top = follow((*Root)["rootObject"], Severity::Error);
  std::optional<ConfigurationList> Configurations;
  if (Top) {
    Result.Folder = absolutePath((*Top)["projectDirPath"].Text,
                                 sys::path::parent_path(Result.Path));
    if (const PlistValue *Main = follow((*Top)["mainGroup"], Severity::Error))
      readGroup(*Main, "", 0);
    Configurations = readConfigurations(*Top);
  }
  if (!Configurations)
    return errorAt(Result.Problems.back().Where,
                   Result.Problems.back().Message);
  Result.Configurations = std::move(*Configurations);

  for (const PlistValue *Target : followAll((*Top)["targets"]))
    readTarget(*Target);
  for (const PlistValue &One : (*Top)["projectReferences"].Items)
    if (const PlistValue *File = follow(One["ProjectRef"], Severity::Warning))
      Result.Subprojects.push_back(pathOf(*File));
  for (const PlistValue *Package : followAll((*Top)["packageReferences"]))
    append_range(Result.Packages, (*Package)["relativePath"].strings());
  return std::move(Result);
}

} // namespace

const XcodeConfiguration &ConfigurationList::choose(StringRef Name) const {
  for (StringRef Wanted : {Name, StringRef(Default)})
    for (const XcodeConfiguration &One : All)
      if (One.Name == Wanted)
        return One;
  return All.front();
}

Expected<ProjectFile> readProjectFile(StringRef Path, Disk &Files) {
  return ProjectReader(Path, Files).read();
}

} // namespace objclayout::project

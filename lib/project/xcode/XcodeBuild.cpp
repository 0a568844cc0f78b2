#include "project/xcode/XcodeBuild.h"
#include "project/xcode/Workspace.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "support/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

/// A path of the project's, going by the settings that every target has.
static std::string locate(StringRef Path, const ProjectFile &Project) {
  if (!Path.contains('$'))
    return absolutePath(Path, Project.Folder);
  return TargetSettings({.ProjectPath = Project.Path,
                         .ProjectFolder = Project.Folder,
                         .BuildFolder = GeneratedRoot},
                        nullptr, {&Project.Configurations.choose("").Settings})
      .locate(Path);
}

Error XcodeBuild::addProject(StringRef Named, Role Why) {
  const std::string Path = Context.Files.realPath(Named);
  if (!ProjectsByPath.try_emplace(Path).second)
    return Error::success();
  Expected<ProjectFile> File = readProjectFile(Path, Context.Files);
  if (!File)
    return File.takeError();
  XcodeProject &Project = Projects.emplace_back();
  Project.File = std::move(*File);
  ProjectsByPath[Path] = &Project;
  Project.Why = Why;
  append_range(Problems, Project.File.Problems);
  for (const ProjectTarget &Spec : Project.File.Targets) {
    XcodeTarget &Target = Project.Targets.emplace_back(Spec, Project, *this);
    Target.IsExternal = Why == Role::Neighbour;
    (Why == Role::Named ? DefaultTargets : OtherTargets).push_back(&Target);
    if (!Spec.ProductFile.empty())
      Makers[Spec.ProductFile].push_back(&Target);
  }
  if (Why != Role::Named)
    return Error::success();
  Containers.push_back(Path);
  // CocoaPods always adds Debug and Release to those that the app has.
  if (!Path.ends_with("/Pods.xcodeproj") || Configurations.empty())
    for (const XcodeConfiguration &One : Project.File.Configurations.All)
      if (!is_contained(Configurations, One.Name))
        Configurations.push_back(One.Name);
  return Error::success();
}

/// Adds what a workspace or a project lists, if it is a project or a package.
void XcodeBuild::addMember(StringRef Path, Role Why) {
  Disk &Files = Context.Files;
  auto Report = [&](Error Failure) {
    if (Failure)
      Problems.push_back(toProblem(std::move(Failure)));
  };
  if (!Path.ends_with(".xcodeproj")) {
    if (Files.isFile((Path + "/Package.swift").str()))
      Report(Packages.add(Path).takeError());
  } else if (Files.isFile((Path + "/project.pbxproj").str())) {
    Report(addProject(Path, Why));
  } else if (Why != Role::Neighbour && !isGenerated(Path)) {
    MissingFiles.push_back(Path.str());
  }
}

Error XcodeBuild::addWorkspace(StringRef Path) {
  Expected<std::vector<std::string>> Members =
      readWorkspace(Path, Context.Files);
  if (!Members)
    return Members.takeError();
  Containers.push_back(Path.str());
  moveToFront(*Members, [](StringRef Member) {
    return !Member.ends_with("/Pods.xcodeproj");
  });
  for (const std::string &Member : *Members)
    addMember(Member, Role::Named);
  return Error::success();
}

/// Adds the subprojects and packages of the projects that are new.
void XcodeBuild::addReferences() {
  for (; ProjectsWithReferences < Projects.size(); ++ProjectsWithReferences) {
    const ProjectFile &File = Projects[ProjectsWithReferences].File;
    const Role Why =
        std::max(Projects[ProjectsWithReferences].Why, Role::Subproject);
    for (const std::string &Path :
         concat<const std::string>(File.Subprojects, File.Packages))
      addMember(locate(Path, File), Why);
  }
}

/// A project with pods is built in the workspace beside it, and finds their
/// headers and classes only there.
void XcodeBuild::addNeighbours(StringRef ProjectPath) {
  for (const FolderEntry &Entry :
       Context.Files.listIfPresent(sys::path::parent_path(ProjectPath))) {
    if (!Entry.Path.ends_with(".xcworkspace"))
      continue;
    auto Members = expectedToOptional(readWorkspace(Entry.Path, Context.Files));
    if (Members && is_contained(*Members, ProjectPath))
      for (const std::string &Member : *Members)
        addMember(Member, Role::Neighbour);
  }
}

Expected<std::unique_ptr<BuildDescription>>
XcodeBuild::read(ArrayRef<std::string> Paths, ReaderContext &Context) {
  std::unique_ptr<XcodeBuild> Build(new XcodeBuild(Context));
  Build->Paths = Paths;
  Build->Configurations.clear();
  Build->Folder = Context.Generated.newPath(sys::path::stem(Paths.front()));
  for (StringRef Path : Paths)
    if (Error Failure = Path.ends_with(".xcworkspace")
                            ? Build->addWorkspace(Path)
                            : Build->addProject(Path, Role::Named))
      return Failure;
  Build->addReferences();
  for (StringRef Path : Paths)
    if (Path.ends_with(".xcodeproj"))
      Build->addNeighbours(Path);
  Build->addReferences();

  append_range(Build->Problems, Build->Packages.Problems);
  Build->IncludedPaths = Build->Packages.manifests();
  for (const XcodeProject &Project : Build->Projects)
    if (Project.Why != Role::Neighbour)
      Build->IncludedPaths.push_back(Project.File.Path);
  // A workspace may hold nothing but packages.
  if (Build->Projects.empty()) {
    Build->Configurations = {"Debug", "Release"};
    append_range(Build->DefaultTargets, Build->Packages.targets());
  } else {
    append_range(Build->OtherTargets, Build->Packages.targets());
  }
  return Build;
}

const ConfigFile &XcodeBuild::configFile(const std::string &Path) {
  auto [Entry, IsNew] = ConfigFiles.try_emplace(Path);
  if (IsNew)
    Entry->second = readConfigFile(Path, Context.Files);
  return Entry->second;
}

XcodeTarget *XcodeBuild::findTarget(StringRef ProjectPath, StringRef Id) {
  if (XcodeProject *Project =
          ProjectsByPath.lookup(Context.Files.realPath(ProjectPath)))
    for (XcodeTarget &Target : Project->Targets)
      if (Target.Spec.Id == Id)
        return &Target;
  return nullptr;
}

ArrayRef<XcodeTarget *> XcodeBuild::makersOf(StringRef ProductFile) {
  auto Entry = Makers.find(ProductFile);
  return Entry == Makers.end() ? ArrayRef<XcodeTarget *>()
                               : ArrayRef(Entry->second);
}

std::vector<std::string> XcodeBuild::knownFiles() {
  std::vector<std::string> Known = Packages.knownFiles();
  for (const XcodeProject &Project : Projects)
    for (const std::string &Path : Project.File.Files)
      if (Project.Why != Role::Neighbour &&
          (isObjCSource(Path) || isHeader(Path)))
        Known.push_back(Context.Files.realPath(locate(Path, Project.File)));
  return Known;
}

Expected<BuildScheme> XcodeBuild::scheme(StringRef Name) {
  std::vector<std::string> Known;
  for (const std::string &Container : Containers) {
    for (const std::string &Path : listSchemes(Container, Context.Files)) {
      if (Known.emplace_back(sys::path::stem(Path)) != Name)
        continue;
      Expected<SchemeFile> File = readScheme(Path, Container, Context.Files);
      if (!File)
        return File.takeError();
      auto Resolve = [&](ArrayRef<SchemeFile::Target> References) {
        std::vector<BuildTarget *> Targets;
        for (const SchemeFile::Target &One : References) {
          const size_t Before = Targets.size();
          if (XcodeTarget *Target = findTarget(One.Container, One.Id))
            Targets.push_back(Target);
          else // Tools that write a project give its targets new identifiers.
            copy_if(concat<BuildTarget *>(DefaultTargets, OtherTargets),
                    std::back_inserter(Targets), [&](BuildTarget *Other) {
                      return Other->Name == One.Name &&
                             isWithin(Other->DefinedIn, One.Container);
                    });
          if (Targets.size() == Before)
            Problems.push_back({Severity::Warning,
                                {Path},
                                "names the target " + One.Name + ", which " +
                                    One.Container + " does not have"});
        }
        return Targets;
      };
      return BuildScheme{Resolve(File->Targets), Resolve(File->Tests),
                         File->ArchiveConfiguration};
    }
  }
  // Xcode makes a scheme for each target that has none.
  for (BuildTarget *Target : DefaultTargets)
    if (Known.emplace_back(Target->Name) == Name)
      return BuildScheme{{Target}};
  sortUnique(Known);
  std::string Hint = didYouMean(Name, to_vector_of<StringRef>(Known));
  if (Hint.empty() && !Known.empty())
    Hint = "; it has " + join(Known, ", ");
  return errorAt({Paths.front()}, "has no scheme '" + Name + "'" + Hint);
}

/// That of the scheme named like the project, else the one that most schemes
/// archive with, else the project's default.
std::string XcodeBuild::fallbackConfiguration() {
  std::map<std::string, size_t> Votes;
  for (const std::string &Container : Containers) {
    for (const std::string &Path : listSchemes(Container, Context.Files)) {
      auto File =
          expectedToOptional(readScheme(Path, Container, Context.Files));
      if (!File || !StringRef(Path).contains("/xcshareddata/") ||
          !is_contained(Configurations, File->ArchiveConfiguration))
        continue;
      if (sys::path::stem(Path) == sys::path::stem(Paths.front()))
        return File->ArchiveConfiguration;
      ++Votes[File->ArchiveConfiguration];
    }
  }
  if (!Votes.empty())
    return std::ranges::max_element(Votes, less_second())->first;
  return Projects.front().File.Configurations.choose("").Name;
}

} // namespace objclayout::project

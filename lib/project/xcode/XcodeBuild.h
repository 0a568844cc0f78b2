// Xcode projects and workspaces, with their subprojects and local packages.

#ifndef OBJCLAYOUT_PROJECT_XCODE_XCODEBUILD_H
#define OBJCLAYOUT_PROJECT_XCODE_XCODEBUILD_H

#include "project/swiftpm/PackageGraph.h"
#include "project/xcode/ConfigFile.h"
#include "project/xcode/XcodeTarget.h"

namespace objclayout::project {

class XcodeBuild final : public BuildDescription {
public:
  /// \p Paths are projects and workspaces.
  static llvm::Expected<std::unique_ptr<BuildDescription>>
  read(llvm::ArrayRef<std::string> Paths, ReaderContext &Context);

  std::vector<std::string> knownFiles() override;
  llvm::Expected<BuildScheme> scheme(llvm::StringRef Name) override;
  std::string fallbackConfiguration() override;

  // What its targets share.

  /// Where their products would be built.
  const std::string &folder() const { return Folder; }
  const ConfigFile &configFile(const std::string &Path);
  XcodeTarget *findTarget(llvm::StringRef ProjectPath, llvm::StringRef Id);
  /// The targets whose product has this file name.
  llvm::ArrayRef<XcodeTarget *> makersOf(llvm::StringRef ProductFile);

  ReaderContext &Context;
  PackageGraph Packages;

private:
  using Role = XcodeProject::Role;

  explicit XcodeBuild(ReaderContext &Context)
      : Context(Context), Packages(Context) {}

  llvm::Error addProject(llvm::StringRef Path, Role Why);
  llvm::Error addWorkspace(llvm::StringRef Path);
  void addMember(llvm::StringRef Path, Role Why);
  void addReferences();
  void addNeighbours(llvm::StringRef ProjectPath);

  std::string Folder;
  std::deque<XcodeProject> Projects;
  llvm::StringMap<XcodeProject *> ProjectsByPath;
  size_t ProjectsWithReferences = 0;
  /// The named projects and workspaces, which hold the schemes.
  std::vector<std::string> Containers;
  llvm::StringMap<ConfigFile> ConfigFiles;
  llvm::StringMap<std::vector<XcodeTarget *>> Makers;
};

} // namespace objclayout::project

#endif

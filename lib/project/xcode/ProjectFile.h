// What a project.pbxproj says, with its references followed and no setting yet
// evaluated.
//
// A path here is absolute, or relative to the project's folder, and may name a
// setting: "Sources/Card.m", "$(BUILT_PRODUCTS_DIR)/libKit.a".

#ifndef OBJCLAYOUT_PROJECT_XCODE_PROJECTFILE_H
#define OBJCLAYOUT_PROJECT_XCODE_PROJECTFILE_H

#include "project/Disk.h"
#include "project/xcode/BuildSettings.h"

namespace objclayout::project {

struct XcodeConfiguration {
  std::string Name;
  SettingTable Settings;
  std::string ConfigFile; ///< The path of its xcconfig file, or empty.
  /// It names an xcconfig file by a reference that the project lacks.
  bool LostConfigFile = false;
};

struct ConfigurationList {
  std::vector<XcodeConfiguration> All; ///< Never empty.
  std::string Default;

  /// The one of this name, else the default one, else the first.
  const XcodeConfiguration &choose(llvm::StringRef Name) const;
};

/// Who may import a header: the target itself, or its clients too.
enum class HeaderVisibility { Project, Private, Public };

/// A file as a member of a build phase.
struct PhaseFile {
  std::string Path;
  std::string Type; ///< Such as "sourcecode.cpp.objcpp", if set by hand.
  std::string Flags;
  std::vector<std::string> Platforms; ///< Empty for all.
  HeaderVisibility Visibility = HeaderVisibility::Project;
};

struct CopyPhase {
  std::string Folder;
  std::vector<PhaseFile> Files;
};

struct TargetDependency {
  std::string Project; ///< Empty for the same project.
  std::string Id;
  std::vector<std::string> Platforms;
};

struct ProjectTarget {
  std::string Id, Name;
  std::string Kind;        ///< Such as "framework" or "bundle.unit-test".
  std::string ProductFile; ///< Such as "Kit.framework" or "libKit.a".
  ConfigurationList Configurations;
  std::vector<PhaseFile> Sources, Headers, Libraries;
  std::vector<CopyPhase> Copies;
  std::vector<TargetDependency> Dependencies;
  std::vector<std::string> PackageProducts;
};

struct ProjectFile {
  std::string Path; ///< Of the .xcodeproj.
  std::string Folder;
  ConfigurationList Configurations;
  std::vector<ProjectTarget> Targets;
  /// Every file in the group tree, in its order.
  std::vector<std::string> Files;
  std::vector<std::string> Subprojects;
  /// Folders that may be local Swift packages.
  std::vector<std::string> Packages;
  /// Its format is a later one, which may say things that are not understood.
  bool IsNewer = false;
  std::vector<Problem> Problems;
};

/// \p Path is that of the .xcodeproj.
llvm::Expected<ProjectFile> readProjectFile(llvm::StringRef Path, Disk &Files);

} // namespace objclayout::project

#endif

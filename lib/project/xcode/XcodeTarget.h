// A target of an Xcode project.

#ifndef OBJCLAYOUT_PROJECT_XCODE_XCODETARGET_H
#define OBJCLAYOUT_PROJECT_XCODE_XCODETARGET_H

#include "project/targets/BuildDescription.h"
#include "project/xcode/ProjectFile.h"
#include "project/xcode/TargetSettings.h"
#include <deque>

namespace objclayout::project {

class XcodeBuild;
struct XcodeProject;

class XcodeTarget final : public BuildTarget {
public:
  XcodeTarget(const ProjectTarget &Spec, XcodeProject &Project,
              XcodeBuild &Build);

  std::vector<llvm::Triple>
  platforms(const std::string &Configuration) override;
  std::vector<BuildTarget *> dependencies(const BuildVariant &Variant) override;
  void publishHeaders(const BuildVariant &Variant, SourceList &List) override;
  void addSources(const BuildVariant &Variant, SourceList &List) override;

  TargetSettings &settings(const BuildVariant &Variant) {
    return *configure(Variant.Configuration, &Variant.Target).Settings;
  }
  bool isBuilt(const BuildVariant &Variant) {
    return configure(Variant.Configuration, &Variant.Target).IsBuilt;
  }
  bool isFramework() const { return Spec.Kind.starts_with("framework"); }
  /// The Xcode targets among dependencies(), of which it names only some.
  std::vector<XcodeTarget *> xcodeDependencies(const BuildVariant &Variant);

  const ProjectTarget &Spec;
  XcodeProject &Project;

private:
  struct Configured {
    std::optional<TargetSettings> Settings;
    GuessedSettings Guessed;
    std::vector<Problem> Problems;
    bool IsBuilt = false;
  };

  Configured &configure(const std::string &Configuration,
                        const llvm::Triple *Target);
  std::vector<llvm::Triple> declaredPlatforms(const std::string &Configuration);
  std::vector<std::string> linkedProducts(const BuildVariant &Variant);
  std::string swiftHeaderName(TargetSettings &Settings) const;
  void publishModule(TargetSettings &Settings);

  XcodeBuild &Build;
  llvm::StringMap<Configured> Variants;
  llvm::StringMap<std::vector<llvm::Triple>> Platforms;
};

/// The header maps that all of a project's targets share in one variant.
struct SharedHeaderMaps {
  HeaderMapBuilder Installed;
  /// The flags for them, without modules and with.
  std::vector<std::string> Flags, ModularFlags;
};

struct XcodeProject {
  /// How a project came to be read.
  enum class Role {
    Named,      ///< It was asked for, or its workspace was.
    Subproject, ///< Another project refers to it.
    Neighbour,  ///< It shares a workspace with one that was asked for.
  };

  Role Why = Role::Named;
  ProjectFile File;
  std::deque<XcodeTarget> Targets;
  llvm::StringMap<SharedHeaderMaps> HeaderMaps; ///< By variant.
};

} // namespace objclayout::project

#endif

// What Xcode projects, Swift packages and podspecs have in common: targets that
// depend on each other, and that can be built in several ways.

#ifndef OBJCLAYOUT_PROJECT_TARGETS_BUILDDESCRIPTION_H
#define OBJCLAYOUT_PROJECT_TARGETS_BUILDDESCRIPTION_H

#include "project/Source.h"
#include "project/flags/CommandReader.h"
#include "project/targets/BuildPlatform.h"
#include "project/targets/GeneratedTable.h"

namespace objclayout::project {

/// What every reader works with.
struct ReaderContext {
  const ProjectRequest &Request;
  Disk &Files;
  CommandReader &Commands;
  GeneratedTable &Generated;
};

/// One way of building a target.
struct BuildVariant {
  std::string Configuration;
  /// It has an OS version only if the user gave one.
  llvm::Triple Target;

  std::string key() const { return Configuration + "/" + Target.str(); }
};

class BuildTarget {
public:
  virtual ~BuildTarget() = default;

  /// The platforms that it declares, the default one first.
  virtual std::vector<llvm::Triple>
  platforms(const std::string &Configuration) = 0;
  /// Whether another target can have it built for this platform.
  virtual bool supports(const BuildVariant &Variant);
  virtual std::vector<BuildTarget *>
  dependencies(const BuildVariant &Variant) = 0;
  /// Puts its headers where clients find them. Every target that is built does
  /// this before any adds its sources.
  virtual void publishHeaders(const BuildVariant &Variant,
                              SourceList &List) = 0;
  virtual void addSources(const BuildVariant &Variant, SourceList &List) = 0;

  std::string Name;
  /// The project, manifest or podspec that defines it.
  std::string DefinedIn;
  bool IsTest = false;
  /// A pod that was installed into the project, maybe only for its tests.
  bool IsInstalled = false;
  /// It lies outside what was asked for, and only supplies superclasses.
  bool IsExternal = false;
};

struct BuildScheme {
  std::vector<BuildTarget *> Targets, Tests;
  std::string ArchiveConfiguration;
};

/// The project files of one kind that are read together. It owns its targets.
class BuildDescription {
public:
  virtual ~BuildDescription() = default;

  /// The real paths of the Objective-C files and the headers that it mentions,
  /// whether or not any target builds them.
  virtual std::vector<std::string> knownFiles() = 0;
  /// An error if there is no such scheme.
  virtual llvm::Expected<BuildScheme> scheme(llvm::StringRef Name);
  /// The one to use when none is asked for and none is called Release.
  virtual std::string fallbackConfiguration() { return "Release"; }

  std::vector<std::string> Paths;
  /// The projects and manifests that were read with them.
  std::vector<std::string> IncludedPaths;
  std::vector<std::string> Configurations = {"Debug", "Release"};
  std::vector<BuildTarget *> DefaultTargets;
  /// Those of subprojects and the like, read if they are named or needed.
  std::vector<BuildTarget *> OtherTargets;
  std::vector<Problem> Problems;
  /// Projects and packages that it lists and that are not there.
  std::vector<std::string> MissingFiles;
};

/// \p Platforms, or iOS and macOS if there are none. Of those two, macOS comes
/// first if the imports of \p Paths show that they are for the Mac.
std::vector<llvm::Triple> orderByImports(std::vector<llvm::Triple> Platforms,
                                         llvm::ArrayRef<std::string> Paths,
                                         Disk &Files);

/// \p Name with what an identifier cannot hold replaced.
std::string moduleName(llvm::StringRef Name);

/// Adds \p Path to \p List as a copy of \p Like, if Like.How compiles it as
/// Objective-C.
void addBuiltSource(llvm::StringRef Path, Source Like, Disk &Files,
                    SourceList &List);

} // namespace objclayout::project

#endif

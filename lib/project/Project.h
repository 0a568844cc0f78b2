// What to parse and how: whatever the user has, as a list of jobs.

#ifndef OBJCLAYOUT_PROJECT_PROJECT_H
#define OBJCLAYOUT_PROJECT_PROJECT_H

#include "project/GeneratedFiles.h"
#include "project/PathMapping.h"
#include "support/Problem.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace objclayout {

/// What nobody said about a build. A class whose layout turns on one of these
/// is an estimate.
struct GuessedSettings {
  /// Any macro that no -D or -U among the arguments names may be defined.
  bool Macros = false;
  /// Neither the user, a build system nor the file's imports chose it.
  bool Platform = false;
  /// The version in the triple.
  bool DeploymentTarget = false;
  /// Settings that the build has and that could not be read, each as a phrase:
  /// "Pods/Pods-App.release.xcconfig". They may define any macro, and add
  /// search paths.
  std::vector<std::string> Unread;
  /// The prefix header that was picked by its name and place, or empty.
  std::string PrefixHeader;

  bool operator==(const GuessedSettings &) const = default;
};

struct SearchPath {
  enum Role {
    Quoted,          ///< -iquote
    Angled,          ///< -I
    Framework,       ///< -F
    System,          ///< -isystem and its kin
    SystemFramework, ///< -iframework
    Other
  };
  Role Kind = Other;
  std::string Path; ///< A folder or a header map, which need not exist.

  bool operator==(const SearchPath &) const = default;
};

/// One way of compiling, shared by all the files that are compiled that way.
struct CompileSetup {
  std::string Directory;
  std::string Triple; ///< One architecture: "arm64-apple-ios15.0".
  /// Driver arguments that can bear on layout, with "-x LANGUAGE" and the
  /// -isysroot to use. There is no compiler, input, output, target, warning or
  /// module-enabling flag, and nothing that writes, loads or runs a file.
  std::vector<std::string> Arguments;
  /// What Arguments says of these two, so that nobody parses it again.
  std::string Sdk;
  std::vector<SearchPath> SearchPaths;
  /// The contents of each -ivfsoverlay file, with paths mapped, and its path.
  std::vector<std::pair<std::string, std::string>> Overlays;
  /// The build has -fmodules, and it applies to this language.
  bool UsesModules = false;
  /// The module that is being built, whose own headers are read as text.
  std::string ModuleName;
  /// Module maps that say what an @import means.
  std::vector<std::string> ModuleMaps;
  /// No build system chose the search paths, or its header maps are gone:
  /// resolve imports among Project::Headers.
  bool IsGuessed = false;
  /// Nobody chose ARC or MRC. Arguments has -fobjc-arc; read a file that cannot
  /// be ARC as MRC.
  bool GuessArc = false;
  GuessedSettings Guessed;

  bool operator==(const CompileSetup &) const = default;
};

struct CompileJob {
  std::string File;    ///< Absolute, with symbolic links resolved.
  unsigned Setup = 0;  ///< Index into Project::Setups.
  std::string Product; ///< See UnitFacts::Product.
  /// False if it lies outside what the user asked about, and is parsed only
  /// because it may implement a superclass.
  bool IsReported = true;

  bool operator==(const CompileJob &) const = default;
};

struct Project {
  /// The folder of the project, package or pod. For a database or a bare
  /// folder, the deepest one that holds the inputs and their Xcode project.
  std::string Root;
  std::vector<CompileSetup> Setups;
  /// Sorted by file, then setup, without repeats.
  std::vector<CompileJob> Jobs;
  /// For guessed setups: every header in the project's folders.
  std::vector<std::string> Headers;
  /// The headers that a framework, library, pod or package gives its clients,
  /// by their real paths and sorted. Only a build description tells these, so
  /// for a database or a bare folder there are none.
  std::vector<std::string> PublishedHeaders;
  /// Setups name these. Parse through withGeneratedFiles().
  std::vector<GeneratedFile> Generated;
  /// The binaries of frameworks that the commands point at.
  std::vector<std::string> Frameworks;
  /// The parser applies these to what header maps hold.
  std::vector<PathMapping> PathMap;
  /// From the real path of what a walk reached through a symbolic link, to the
  /// path of that link.
  std::vector<PathMapping> Links;
  std::vector<Problem> Problems;
};

/// Paths are absolute.
struct ProjectRequest {
  /// Where a database or project is looked for if none is named, and where
  /// relative paths in ExtraFlags start.
  std::string WorkingDirectory;
  std::vector<std::string> Databases; ///< -p
  /// Sources, headers, folders, and files that describe a build. Beside a
  /// database, sources that it lacks are compiled like their nearest neighbour.
  std::vector<std::string> Inputs;
  std::vector<std::string> ExtraFlags; ///< After "--".
  /// Flags that go before those, and where their relative paths start.
  std::vector<std::string> ConfigFlags;
  std::string ConfigFolder;
  std::vector<std::string> Archs;
  std::vector<std::string> Targets;
  std::string Sdk; ///< A path, "builtin", or empty for the default.
  std::vector<PathMapping> PathMap;
  /// $DEVELOPER_DIR, or empty for the Xcode that xcode-select chose.
  std::string DeveloperDir;

  // These choose within an Xcode project, a package or a podspec.
  std::string Configuration, Scheme;
  std::vector<std::string> BuildTargets;
  bool IncludesTests = false;
  /// Read folders and files as bare ones, whatever describes their build.
  bool GuessesFlags = false;
  /// Besides what is reported, add jobs for every configuration, target and
  /// platform that the project has, tests included. Those are not IsReported.
  bool WantsEveryBuild = false;
  /// Derive the commands anew, though a compile database lies nearby.
  bool IgnoresDatabases = false;

  bool choosesTargets() const {
    return !Scheme.empty() || !BuildTargets.empty();
  }
  bool choosesBuild() const {
    return choosesTargets() || !Configuration.empty();
  }
};

/// With no database and no input, uses the nearest database or project, else
/// the working directory. The result depends only on the request and on what is
/// read through \p Files, so that it can be cached.
llvm::Expected<Project> loadProject(const ProjectRequest &Request,
                                    llvm::vfs::FileSystem &Files);

} // namespace objclayout

#endif

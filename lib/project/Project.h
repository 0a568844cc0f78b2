// What to parse and how: databases, files and folders as a list of jobs.

#ifndef OBJCLAYOUT_PROJECT_PROJECT_H
#define OBJCLAYOUT_PROJECT_PROJECT_H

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

  bool operator==(const GuessedSettings &) const = default;
};

/// One way of compiling, shared by all the files that are compiled that way.
struct CompileSetup {
  std::string Directory;
  std::string Triple; ///< One architecture: "arm64-apple-ios15.0".
  /// Driver arguments that can bear on layout, with "-x LANGUAGE" and the
  /// -isysroot to use. There is no compiler, input, output, target, warning or
  /// module-enabling flag, and nothing that writes, loads or runs a file.
  std::vector<std::string> Arguments;
  /// The contents of each -ivfsoverlay file, with paths mapped, and its path.
  std::vector<std::pair<std::string, std::string>> Overlays;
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

  bool operator==(const CompileJob &) const = default;
};

/// A prefix to replace in every path that a database leads to.
struct PathMapping {
  std::string From, To;
  bool operator==(const PathMapping &) const = default;
};

struct Project {
  std::vector<CompileSetup> Setups;
  /// Sorted by file, then setup, without repeats.
  std::vector<CompileJob> Jobs;
  /// For guessed setups: every header in the project's folders.
  std::vector<std::string> Headers;
  /// The binaries of frameworks that the commands point at.
  std::vector<std::string> Frameworks;
  /// The parser applies these to what header maps hold.
  std::vector<PathMapping> PathMap;
  std::vector<Problem> Problems;
};

/// Paths are absolute.
struct ProjectRequest {
  /// Where a database or project is looked for if none is named, and where
  /// relative paths in ExtraFlags start.
  std::string WorkingDirectory;
  std::vector<std::string> Databases; ///< -p
  /// Source files, headers and folders. Beside a database, those it lacks are
  /// compiled like their nearest neighbour in it.
  std::vector<std::string> Inputs;
  std::vector<std::string> ExtraFlags; ///< After "--".
  std::vector<std::string> Archs;
  std::vector<std::string> Targets;
  std::string Sdk; ///< A path, "builtin", or empty for the default.
  std::vector<PathMapping> PathMap;
  /// $DEVELOPER_DIR, or empty for the Xcode that xcode-select chose.
  std::string DeveloperDir;
};

/// With no database and no input, uses the nearest database, else the working
/// directory. The result depends only on the request and on what is read
/// through \p Files, so that it can be cached.
llvm::Expected<Project> loadProject(const ProjectRequest &Request,
                                    llvm::vfs::FileSystem &Files);

} // namespace objclayout

#endif

// How the cache stores a project. The structured bindings stop the build when a
// member is added and not stored.

#ifndef OBJCLAYOUT_PROJECT_STORED_H
#define OBJCLAYOUT_PROJECT_STORED_H

#include "project/Project.h"
#include "support/Archive.h"

namespace objclayout {

template <class Archive> void transfer(Archive &A, PathMapping &Mapping) {
  A(Mapping.From, Mapping.To);
}

template <class Archive> void transfer(Archive &A, GeneratedFile &File) {
  auto &[Path, LinkTo, MapEntries, Text, Module, Headers] = File;
  A(Path, LinkTo, MapEntries, Text, Module, Headers);
}

template <class Archive> void transfer(Archive &A, GuessedSettings &Guessed) {
  auto &[Macros, Platform, DeploymentTarget, Unread, PrefixHeader] = Guessed;
  A(Macros, Platform, DeploymentTarget, Unread, PrefixHeader);
}

template <class Archive> void transfer(Archive &A, SearchPath &Entry) {
  A.choice(Entry.Kind, SearchPath::Other);
  A(Entry.Path);
}

template <class Archive> void transfer(Archive &A, CompileSetup &Setup) {
  auto &[Directory, Triple, Arguments, Sdk, SearchPaths, Overlays, UsesModules,
         ModuleName, ModuleMaps, IsGuessed, GuessArc, Guessed] = Setup;
  A(Directory, Triple, Arguments, Sdk, SearchPaths, Overlays, UsesModules,
    ModuleName, ModuleMaps, IsGuessed, GuessArc, Guessed);
}

template <class Archive> void transfer(Archive &A, CompileJob &Job) {
  auto &[File, Setup, Product, IsReported] = Job;
  A(File, Setup, Product, IsReported);
}

template <class Archive> void transfer(Archive &A, Project &Sources) {
  auto &[Root, Setups, Jobs, Headers, PublishedHeaders, Generated, Frameworks,
         PathMap, Links, Problems] = Sources;
  A(Root, Setups, Jobs, Headers, PublishedHeaders, Generated, Frameworks,
    PathMap, Links, Problems);
}

template <class Archive> void transfer(Archive &A, ProjectRequest &Request) {
  auto &[WorkingDirectory, Databases, Inputs, ExtraFlags, ConfigFlags,
         ConfigFolder, Archs, Targets, Sdk, PathMap, DeveloperDir,
         Configuration, Scheme, BuildTargets, IncludesTests, GuessesFlags,
         WantsEveryBuild, IgnoresDatabases] = Request;
  A(WorkingDirectory, Databases, Inputs, ExtraFlags, ConfigFlags, ConfigFolder,
    Archs, Targets, Sdk, PathMap, DeveloperDir, Configuration, Scheme,
    BuildTargets, IncludesTests, GuessesFlags, WantsEveryBuild,
    IgnoresDatabases);
}

} // namespace objclayout

#endif

// Swift packages, with the local packages that they depend on.

#ifndef OBJCLAYOUT_PROJECT_SWIFTPM_PACKAGEGRAPH_H
#define OBJCLAYOUT_PROJECT_SWIFTPM_PACKAGEGRAPH_H

#include "project/swiftpm/SwiftLiterals.h"
#include "project/targets/BuildDescription.h"
#include <deque>

namespace objclayout::project {

class PackageGraph;
struct SwiftPackage;

class PackageTarget final : public BuildTarget {
public:
  PackageTarget(const SwiftValue &Spec, std::string Folder,
                SwiftPackage &Package, PackageGraph &Graph);

  std::vector<llvm::Triple>
  platforms(const std::string &Configuration) override;
  bool supports(const BuildVariant & /*Variant*/) override { return true; }
  std::vector<BuildTarget *> dependencies(const BuildVariant &Variant) override;
  void publishHeaders(const BuildVariant &Variant, SourceList &List) override;
  void addSources(const BuildVariant &Variant, SourceList &List) override;

  std::vector<PackageTarget *> packageDependencies(const BuildVariant &Variant);
  /// Appends the flags with which a client finds its headers and its module.
  void addClientFlags(const BuildVariant &Variant,
                      std::vector<std::string> &Flags);
  /// The files in its folder, less those that the manifest leaves out.
  const std::vector<std::string> &files();
  /// The same, and those that it excludes by name.
  std::vector<std::string> knownFiles();

private:
  std::string publicFolder() const;
  std::vector<std::string> pathsIn(llvm::StringRef Argument) const;
  const std::string &moduleMap();
  void addSettings(llvm::StringRef Argument, bool TakesRawFlags,
                   const BuildVariant &Variant,
                   std::vector<std::string> &Flags);
  const Command &commandFor(SourceLanguage Language,
                            const BuildVariant &Variant,
                            const llvm::Triple &Target);

  const SwiftValue &Spec;
  std::string Folder;
  SwiftPackage &Package;
  PackageGraph &Graph;
  std::optional<std::vector<std::string>> Files;
  std::optional<std::string> ModuleMap;
  std::vector<llvm::Triple> Platforms;
};

struct SwiftPackage {
  std::string Folder, ManifestPath;
  SwiftManifest Manifest;
  std::deque<PackageTarget> Targets;
  /// It is a checkout of a remote package.
  bool IsExternal = false;
};

class PackageGraph {
public:
  explicit PackageGraph(ReaderContext &Context) : Context(Context) {}

  /// Reads the package in \p Folder, and those of its dependencies that are
  /// here: the local ones, and any in .build/checkouts.
  llvm::Expected<SwiftPackage *> add(llvm::StringRef Folder);

  std::vector<PackageTarget *> findProduct(llvm::StringRef Name);
  std::vector<PackageTarget *> targets();
  std::vector<std::string> knownFiles();
  std::vector<std::string> manifests() const;

  ReaderContext &Context;
  std::vector<Problem> Problems;

private:
  llvm::Expected<SwiftPackage *> read(llvm::StringRef Folder, bool IsExternal);
  void addTargets(SwiftPackage &Package);

  std::deque<SwiftPackage> Packages;
};

/// What a client of \p Targets needs to import them and all they depend on.
std::vector<std::string> clientFlags(llvm::ArrayRef<PackageTarget *> Targets,
                                     const BuildVariant &Variant);

/// \p Paths are manifests.
llvm::Expected<std::unique_ptr<BuildDescription>>
readPackages(llvm::ArrayRef<std::string> Paths, ReaderContext &Context);

} // namespace objclayout::project

#endif

// Whether a header is given to clients, whose code nobody here can search.

#ifndef OBJCLAYOUT_SAVINGS_PUBLISHED_H
#define OBJCLAYOUT_SAVINGS_PUBLISHED_H

#include "llvm/ADT/StringSet.h"
#include <optional>
#include <vector>

namespace objclayout {

class ProjectText;

class PublishedHeaders {
public:
  explicit PublishedHeaders(ProjectText &Project) : Project(Project) {}

  /// The first sign that clients can import the header, directly or through
  /// another, as a clause; or empty.
  std::string why(llvm::StringRef Header);

private:
  /// Which headers a manifest gives out, of those in its reach. Files go by
  /// their names in lower case and without extensions.
  struct Manifest {
    /// Manifests choose their headers with globs and defaults, so one that
    /// builds a library counts for every header that is not known to be an
    /// app's.
    bool BuildsLibrary = false;
    llvm::StringSet<> GivenOut, OfApps;

    bool publishes(llvm::StringRef Header) const;
  };
  struct Signs {
    std::string Own;
    /// The headers that import a file of its name; empty if it has a sign of
    /// its own.
    std::vector<llvm::StringRef> Importers;
  };

  static Manifest readXcodeProject(llvm::StringRef Path);
  const Manifest &manifest(llvm::StringRef Path);
  Signs findSigns(llvm::StringRef Header);

  ProjectText &Project;
  llvm::StringMap<Manifest> Manifests;
  llvm::StringMap<std::optional<Signs>> ByHeader;
};

} // namespace objclayout

#endif

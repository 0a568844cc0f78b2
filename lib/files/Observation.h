// One thing learnt from the file system. A result stays valid for as long as
// all the observations behind it hold.

#ifndef OBJCLAYOUT_FILES_OBSERVATION_H
#define OBJCLAYOUT_FILES_OBSERVATION_H

#include "llvm/Support/xxhash.h"
#include <cstdint>
#include <string>

namespace objclayout {

struct Observation {
  enum class Aspect {
    Presence,   ///< Whether it is missing, a file or a folder, and where it
                ///< leads.
    Contents,   ///< The bytes of a file.
    Listing,    ///< The names in a folder.
    IsLink,     ///< The hash is 1 for a symbolic link, and else 0.
    IsWritable, ///< Likewise.
  };

  Aspect Kind = Aspect::Presence;
  std::string Path; ///< For Contents, the real path.
  uint64_t Hash = 0;
  /// For Contents: while the file has this stamp it need not be read again.
  /// 0 if it was so fresh that another edit could leave the stamp unchanged.
  uint64_t Stamp = 0;
  /// For Presence: it was made to find a header, so it matters only to the
  /// units that looked for one with the nameHash of Path.
  bool IsByName = false;

  auto operator<=>(const Observation &) const = default;
};

template <class Archive> void transfer(Archive &A, Observation &Seen) {
  A.choice(Seen.Kind, Observation::Aspect::IsWritable);
  A(Seen.Path, Seen.Hash, Seen.Stamp, Seen.IsByName);
}

/// The same for all paths that end in one name, whatever its letter case.
inline uint32_t nameHash(llvm::StringRef Path) {
  return llvm::xxh3_64bits(Path.substr(Path.rfind('/') + 1).lower());
}

} // namespace objclayout

#endif

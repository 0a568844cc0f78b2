// Decides which headers of the SDK a base or a host parses ahead of its files.
//
// What a process parses is lost when it ends. So one that meets a new header
// ends at once and has its parent parse it, if little is lost by that.
// Otherwise the base takes the header over once a second host has needed it.

#ifndef OBJCLAYOUT_FRONTEND_HOST_PRELOADS_H
#define OBJCLAYOUT_FRONTEND_HOST_PRELOADS_H

#include "frontend/host/Process.h"

namespace objclayout {

/// It lies in shared memory, and starts as zeros with each base.
class Preloads {
public:
  struct Import {
    FixedText Directive;
    /// The last file that met it, with whose flags it is parsed ahead.
    unsigned File;
    bool IsForBase, IsForHost;
  };

  /// The state of a host that meets a header.
  struct Host {
    bool IsAtFirstFile;
    /// Beyond those of the base.
    uint64_t Tokens;
    size_t FilesLeft;
  };

  // Each returns whether the process that has met the header is to end.
  bool addFromHost(llvm::StringRef Directive, unsigned File, const Host &State);
  bool addFromFile(llvm::StringRef Directive, unsigned File);

  /// The next that the base, or else the host, is to parse. Null if none is.
  const Import *take(bool IsBase);
  bool hasAnyForHost() const;

private:
  Import *add(llvm::StringRef Directive, unsigned File);
  llvm::MutableArrayRef<Import> imports() { return {Imports, Count}; }

  Import Imports[256];
  unsigned Count;
  bool HasLibcxx;
  /// What the hosts had parsed that have ended for a header.
  uint64_t LostTokens;
};

} // namespace objclayout

#endif

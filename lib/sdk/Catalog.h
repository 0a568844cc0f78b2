// Which files and folders the built-in SDK has on a platform, and their text.
// Paths are relative to sdk::Root, and letter case does not matter.

#ifndef OBJCLAYOUT_SDK_CATALOG_H
#define OBJCLAYOUT_SDK_CATALOG_H

#include "sdk/Table.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Triple.h"
#include <optional>
#include <string>
#include <vector>

namespace objclayout::sdk {

class EmbeddedFile;

/// Not for use from several threads: files are parsed in separate processes.
class Catalog {
public:
  /// Lives as long as the program, so each table is expanded once.
  static Catalog &of(const llvm::Triple &Target);

  explicit Catalog(llvm::StringRef Platform) : Platform(Platform) {}

  /// The text is followed by a NUL and lives as long as the catalog.
  std::optional<llvm::StringRef> file(llvm::StringRef Path);
  /// Null unless the file is made from the table of a framework.
  const TableHeader *frameworkHeader(llvm::StringRef Path);
  bool isFolder(llvm::StringRef Path) const;
  /// Every file. Of a framework's headers, only the umbrella is listed.
  std::vector<std::string> paths() const;

private:
  const EmbeddedFile *findTable(llvm::StringRef Folder,
                                llvm::StringRef Name) const;
  const EmbeddedFile *findTable(llvm::StringRef Name) const;
  bool isOnPlatform(const EmbeddedFile &Table) const;
  const EmbeddedFile *consumeFramework(llvm::StringRef &Path) const;
  const TableHeader *expansion(llvm::StringRef Path, llvm::StringRef Folder);
  std::optional<llvm::StringRef> forwarder(const EmbeddedFile *Table);

  struct Texts {
    TableHeaders Headers;
    std::string Forwarder;
  };

  llvm::StringRef Platform;
  llvm::StringMap<Texts> Generated;
};

} // namespace objclayout::sdk

#endif

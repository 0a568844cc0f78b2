// The real file system as a Mac would show it, with a record of all that was
// learnt from it. It assumes that nothing changes while it lives.

#ifndef OBJCLAYOUT_FILES_TRACKEDFILESYSTEM_H
#define OBJCLAYOUT_FILES_TRACKEDFILESYSTEM_H

#include "files/Observation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <deque>
#include <map>

namespace objclayout {

/// Texts to read in place of what is on disk, by real path.
using FileTexts = std::map<std::string, std::string>;

class TrackedFileSystem final : public llvm::vfs::FileSystem {
public:
  /// If \p ForgiveCase, a name that differs from just one real name only in
  /// letter case leads to that one.
  explicit TrackedFileSystem(bool ForgiveCase = true);

  /// Call it first. The files, and the folders above them, need not exist.
  void replace(const FileTexts &Texts) { Replacements = &Texts; }

  /// In the order they were made.
  const std::deque<Observation> &observations() const { return Log; }
  /// What \p Old would be if it were made now.
  Observation repeat(const Observation &Old);
  /// If so, \p Seen takes on the file's new stamp, so that the file is read
  /// only once more.
  bool stillHolds(Observation &Seen, bool &HasNewStamp);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Path,
                                          std::error_code &Failure) override;
  std::error_code getRealPath(const llvm::Twine &Path,
                              llvm::SmallVectorImpl<char> &Output) override;
  std::error_code setCurrentWorkingDirectory(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return Directory;
  }

private:
  class OpenFile;

  struct Node {
    std::error_code Failure;
    std::string RealPath;
    llvm::sys::fs::file_type Type = llvm::sys::fs::file_type::file_not_found;
    llvm::sys::fs::UniqueID Identity;
    uint64_t Size = 0;
    uint64_t Stamp = 0;
    bool CaseDiffers = false;

    /// \p Path is the name under which it was looked up.
    uint64_t hash(llvm::StringRef Path) const;
  };

  struct Folder {
    std::error_code Failure;
    std::vector<std::pair<std::string, llvm::sys::fs::file_type>> Entries;
    /// From a name in lower case to the real one; "" if there are several.
    llvm::StringMap<std::string> ByLowerCase;

    uint64_t hash() const;
  };

  static Node examine(std::string Path);
  Node withReplacements(Node OnDisk, const std::string &Path) const;
  const Node &find(const llvm::Twine &Path);
  const Node &findAbsolute(llvm::StringRef Path);
  const Node &child(llvm::StringRef RealParent, llvm::StringRef Name);
  bool ignoresCase(const std::string &Prefix, llvm::StringRef Name);
  const Folder &list(llvm::StringRef RealPath);
  const std::string *replacement(const Node &File) const;
  llvm::vfs::Status describe(const Node &File, const llvm::Twine &Name) const;
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  read(const Node &File, const llvm::Twine &Name);

  bool ForgiveCase;
  std::string Directory;
  const FileTexts *Replacements = nullptr;
  Node Root, Missing;
  llvm::StringMap<Node> Children;
  llvm::StringMap<const Node *> Paths;
  llvm::StringMap<Folder> Folders;
  llvm::StringMap<bool> IgnoresCase;
  std::deque<Observation> Log;
};

} // namespace objclayout

#endif

// Notes all that a command learns from the disk, so that a later run can tell
// whether the command would give the same answer.
//
// The code behind `advise`, `check` and the writers reads files only through
// the functions in `recorded`, and a test holds it to that. There is one
// recording for the process, as there is one disk, so that no read can be left
// out by being handed the wrong object.

#ifndef OBJCLAYOUT_FILES_RECORDING_H
#define OBJCLAYOUT_FILES_RECORDING_H

#include "files/ObservationSet.h"
#include "files/TrackedFileSystem.h"

namespace objclayout {

/// It records for as long as it lives. No file may be written meanwhile and
/// then read again.
class Recording {
public:
  Recording();
  Recording(const Recording &) = delete;
  Recording &operator=(const Recording &) = delete;
  ~Recording();

  /// Null if nothing is being recorded.
  static Recording *current();

  TrackedFileSystem &files() { return Files; }
  /// For what was learnt earlier, or through another TrackedFileSystem.
  void add(const Observation &Seen) { All.add(Seen); }
  /// Each observation once.
  std::vector<Observation> take();

  /// False if something happened that may not happen again, such as a timeout.
  bool IsRepeatable = true;
  /// A hash of the inputs that no observation covers, which the first analysis
  /// sets. Only another analysis can tell whether they have changed.
  std::optional<uint64_t> Unobserved;

private:
  TrackedFileSystem Files{/*ForgiveCase=*/false};
  ObservationSet All;
};

/// The real file system, by way of the current recording if there is one.
namespace recorded {

llvm::vfs::FileSystem &files();

bool exists(const llvm::Twine &Path);
bool isFile(const llvm::Twine &Path);
bool isFolder(const llvm::Twine &Path);
bool isSameFile(const llvm::Twine &A, const llvm::Twine &B);
/// True for a symbolic link that leads nowhere too.
bool isLink(llvm::StringRef Path);
bool isWritable(llvm::StringRef Path);
std::optional<std::string> realPath(const llvm::Twine &Path);

/// Unlike readText(), it leaves the bytes as they are.
std::optional<std::string> bytesOf(const llvm::Twine &Path);
/// Links are not followed. Clears \p IsComplete if the folder cannot be read.
std::vector<llvm::vfs::directory_entry> list(const llvm::Twine &Folder,
                                             bool *IsComplete = nullptr);

} // namespace recorded
} // namespace objclayout

#endif

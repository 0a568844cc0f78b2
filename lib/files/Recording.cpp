#include "files/Recording.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace objclayout {

static Recording *Current = nullptr;

Recording::Recording() {
  assert(!Current && "recordings do not nest");
  Current = this;
}

Recording::~Recording() { Current = nullptr; }

Recording *Recording::current() { return Current; }

std::vector<Observation> Recording::take() {
  for (const Observation &Seen : Files.observations())
    add(Seen);
  return All.take();
}

vfs::FileSystem &recorded::files() {
  static const IntrusiveRefCntPtr<vfs::FileSystem> Real =
      vfs::getRealFileSystem();
  return Current ? Current->files() : *Real;
}

bool recorded::exists(const Twine &Path) { return files().exists(Path); }

bool recorded::isFile(const Twine &Path) {
  const ErrorOr<vfs::Status> Status = files().status(Path);
  return Status && Status->isRegularFile();
}

bool recorded::isFolder(const Twine &Path) {
  const ErrorOr<vfs::Status> Status = files().status(Path);
  return Status && Status->isDirectory();
}

bool recorded::isSameFile(const Twine &A, const Twine &B) {
  const ErrorOr<bool> IsSame = files().equivalent(A, B);
  return IsSame && *IsSame;
}

static bool observe(Observation::Aspect Kind, StringRef Path) {
  const Observation Seen = TrackedFileSystem().repeat({Kind, Path.str()});
  if (Current)
    Current->add(Seen);
  return Seen.Hash;
}

bool recorded::isLink(StringRef Path) {
  return observe(Observation::Aspect::IsLink, Path);
}

bool recorded::isWritable(StringRef Path) {
  return observe(Observation::Aspect::IsWritable, Path);
}

std::optional<std::string> recorded::realPath(const Twine &Path) {
  SmallString<256> Real;
  if (files().getRealPath(Path, Real))
    return std::nullopt;
  return std::string(Real);
}

std::optional<std::string> recorded::bytesOf(const Twine &Path) {
  const auto Buffer = files().getBufferForFile(Path);
  if (!Buffer)
    return std::nullopt;
  return (*Buffer)->getBuffer().str();
}

std::vector<vfs::directory_entry> recorded::list(const Twine &Folder,
                                                 bool *IsComplete) {
  std::vector<vfs::directory_entry> Entries;
  std::error_code Failure;
  for (vfs::directory_iterator It = files().dir_begin(Folder, Failure), End;
       !Failure && It != End; It.increment(Failure))
    Entries.push_back(*It);
  if (Failure && IsComplete)
    *IsComplete = false;
  return Entries;
}

} // namespace objclayout

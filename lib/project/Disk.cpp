#include "project/Disk.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::fs::file_type;

namespace objclayout::project {

file_type Disk::typeOf(StringRef Path) {
  auto [Known, IsNew] = Types.try_emplace(Path, file_type::file_not_found);
  if (IsNew)
    if (ErrorOr<vfs::Status> Status = Files.status(Path))
      Known->second = Status->getType();
  return Known->second;
}

bool Disk::isFile(StringRef Path) {
  return typeOf(Path) == file_type::regular_file;
}

bool Disk::isFolder(StringRef Path) {
  return typeOf(Path) == file_type::directory_file;
}

bool Disk::isFolder(const FolderEntry &Entry) {
  return Entry.Type == file_type::directory_file ||
         (Entry.Type != file_type::regular_file && isFolder(Entry.Path));
}

std::string Disk::realPath(StringRef Path) const {
  SmallString<256> Real;
  return Files.getRealPath(Path, Real) ? Path.str() : std::string(Real);
}

ErrorOr<ArrayRef<FolderEntry>> Disk::list(StringRef Folder) {
  auto [Listing, IsNew] = Listings.try_emplace(Folder);
  auto &[Failure, Entries] = Listing->second;
  if (IsNew) {
    for (vfs::directory_iterator It = Files.dir_begin(Folder, Failure), End;
         !Failure && It != End; It.increment(Failure))
      Entries.push_back({It->path().str(), It->type()});
    std::ranges::sort(Entries, {}, &FolderEntry::Path);
  }
  if (Failure)
    return Failure;
  return ArrayRef(Entries);
}

ArrayRef<FolderEntry> Disk::listIfPresent(StringRef Folder) {
  auto Entries = list(Folder);
  return Entries ? *Entries : ArrayRef<FolderEntry>();
}

std::string Disk::locate(StringRef Path, StringRef Directory) const {
  SmallString<256> Full(Path);
  if (std::optional<std::string> Moved = mapped(Path))
    Full = *Moved;
  sys::path::make_absolute(Directory, Full);
  // After a symbolic link, ".." is not the folder that the spelling suggests.
  if (Full.str().contains("/.."))
    return absolutePath(realPath(Full), "/");
  return absolutePath(Full, "/");
}

StringRef commonFolder(StringRef A, StringRef B) {
  while (A.size() > 1 && !isWithin(B, A))
    A = sys::path::parent_path(A);
  return A;
}

std::string describePaths(ArrayRef<std::string> Paths) {
  std::string Text = Paths.front();
  if (Paths.size() == 2)
    Text += " and " + Paths.back();
  else if (Paths.size() > 2)
    Text += " and " + std::to_string(Paths.size() - 1) + " more";
  return Text;
}

} // namespace objclayout::project

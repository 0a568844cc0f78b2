#include "project/Disk.h"
#include "support/Files.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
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

std::string Disk::textOf(StringRef Path) const {
  return expectedToOptional(readText(Path, Files)).value_or("");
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

std::string listInWords(ArrayRef<std::string> Names, size_t MostParts) {
  if (Names.size() > MostParts)
    return join(Names.take_front(MostParts - 1), ", ") + " and " +
           utostr(Names.size() - MostParts + 1) + " more";
  if (Names.size() < 2)
    return join(Names, "");
  return join(Names.drop_back(), ", ") + " and " + Names.back();
}

} // namespace objclayout::project

#include "macho/Bundles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/BinaryFormat/MachO.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout::macho {

// identify_magic does not know a file that is cut off inside its header, and
// that one too deserves a message about binaries.
bool hasBinaryMagic(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Head = MemoryBuffer::getFileSlice(Path, 8, 0);
  if (!Head)
    return false;
  StringRef Bytes = (*Head)->getBuffer();
  const uint32_t Bitcode = 0x4243C0DE, WrappedBitcode = 0xDEC0170B;
  return Bytes == "!<arch>\n" || Bytes == "!<thin>\n" ||
         is_contained<uint32_t>({MachO::MH_MAGIC, MachO::MH_CIGAM,
                                 MachO::MH_MAGIC_64, MachO::MH_CIGAM_64,
                                 MachO::FAT_MAGIC, MachO::FAT_MAGIC_64, Bitcode,
                                 WrappedBitcode},
                                support::endian::read32be(Bytes.data()));
}

static bool isBundle(StringRef Folder) {
  return is_contained<StringRef>({".framework", ".xcframework", ".app",
                                  ".appex", ".bundle", ".xctest", ".xpc"},
                                 sys::path::extension(Folder));
}

static bool holdsNoCode(StringRef Folder) {
  return is_contained<StringRef>({".dSYM", ".lproj", ".swiftmodule"},
                                 sys::path::extension(Folder)) ||
         is_contained<StringRef>({"Headers", "PrivateHeaders"},
                                 sys::path::filename(Folder));
}

static bool isNamedAfterItsBundle(StringRef Path) {
  StringRef Folder = sys::path::parent_path(Path);
  while (!Folder.empty() && !isBundle(Folder))
    Folder = sys::path::parent_path(Folder);
  return sys::path::stem(Folder) == sys::path::filename(Path);
}

/// Spares an app's thousands of resources from being opened.
static bool isNamedLikeCode(StringRef Path) {
  return is_contained<StringRef>({"", ".dylib", ".a"},
                                 sys::path::extension(Path)) ||
         isNamedAfterItsBundle(Path);
}

/// A framework stands for its own binary, not for its helpers or for the copies
/// that an archiver made of its links.
static std::optional<std::string> frameworkBinary(StringRef Folder) {
  if (sys::path::extension(Folder) != ".framework")
    return std::nullopt;
  for (StringRef Within : {"/", "/Versions/Current/", "/Versions/A/"})
    if (std::string Path = (Folder + Within + sys::path::stem(Folder)).str();
        hasBinaryMagic(Path))
      return Path;
  return std::nullopt;
}

std::vector<std::string> binariesInBundle(StringRef Folder) {
  Folder = Folder.rtrim('/');
  if (!isBundle(Folder))
    return {};
  if (std::optional<std::string> Own = frameworkBinary(Folder))
    return {*Own};
  std::vector<std::string> Binaries, Damaged;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator
           Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       Entry != End && !Failure; Entry.increment(Failure)) {
    const std::string &Path = Entry->path();
    std::optional<std::string> Own = frameworkBinary(Path);
    if (Own || holdsNoCode(Path))
      Entry.no_push();
    if (Own)
      Binaries.push_back(*Own);
    else if (isNamedLikeCode(Path) && hasBinaryMagic(Path))
      Binaries.push_back(Path);
    else if (isNamedAfterItsBundle(Path) && sys::fs::is_regular_file(Path))
      Damaged.push_back(Path);
  }
  if (Binaries.empty())
    Binaries = std::move(Damaged);
  sort(Binaries);
  // A versioned dylib has links under its shorter names.
  std::set<sys::fs::UniqueID> Seen;
  erase_if(Binaries, [&](const std::string &Path) {
    sys::fs::UniqueID Identity;
    return !sys::fs::getUniqueID(Path, Identity) &&
           !Seen.insert(Identity).second;
  });
  return Binaries;
}

} // namespace objclayout::macho

#include "project/GeneratedFiles.h"
#include "support/Listing.h"
#include "support/Path.h"
#include "clang/Lex/HeaderMapTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using sys::fs::file_type;

namespace objclayout {

/// An open hash table with linear probing, as clang/Lex/HeaderMap.cpp reads it.
static std::string encodeHeaderMap(const HeaderMapEntries &Entries) {
  std::vector<clang::HMapBucket> Buckets(NextPowerOf2(2 * Entries.size()));
  std::string Strings(1, '\0'); // Offset 0 marks an empty bucket.
  auto Store = [&](StringRef Text) {
    auto Offset = static_cast<uint32_t>(Strings.size());
    Strings.append(Text).push_back('\0');
    return Offset;
  };
  for (const auto &[Name, Path] : Entries) {
    size_t Slot = 0;
    for (char Letter : Name)
      Slot += static_cast<size_t>(toLower(Letter) * 13);
    while (Buckets[Slot % Buckets.size()].Key != clang::HMAP_EmptyBucketKey)
      ++Slot;
    Buckets[Slot % Buckets.size()] = {Store(Name), Store(Path), Store("")};
  }
  StringRef Table(reinterpret_cast<const char *>(Buckets.data()),
                  Buckets.size() * sizeof(clang::HMapBucket));
  const clang::HMapHeader Header{
      .Magic = clang::HMAP_HeaderMagicNumber,
      .Version = clang::HMAP_HeaderVersion,
      .StringsOffset =
          static_cast<uint32_t>(sizeof(clang::HMapHeader) + Table.size()),
      .NumEntries = static_cast<uint32_t>(Entries.size()),
      .NumBuckets = static_cast<uint32_t>(Buckets.size())};
  return (StringRef(reinterpret_cast<const char *>(&Header), sizeof(Header)) +
          Table + Strings)
      .str();
}

std::string GeneratedFile::contents() const {
  if (Module.empty())
    return MapEntries.empty() ? Text : encodeHeaderMap(MapEntries);
  std::string Map = "module " + Module + " {\n";
  for (const std::string &Header : Headers)
    Map += formatv("  module \"{0}\" {{ header \"{0}\" export * }\n", Header);
  return Map + "  export *\n}\n";
}

namespace {

/// Makes a file only when it is asked for: a workspace has thousands, and each
/// compiler reads a few.
class GeneratedFileSystem : public vfs::ProxyFileSystem {
public:
  GeneratedFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                      ArrayRef<GeneratedFile> Files)
      : ProxyFileSystem(std::move(Disk)), Files(Files) {}

  ErrorOr<vfs::Status> status(const Twine &Name) override {
    std::string Path = Name.str();
    ErrorOr<vfs::Status> Status = route(Path).status(Path);
    return Status ? vfs::Status::copyWithNewName(*Status, Name) : Status;
  }
  bool exists(const Twine &Name) override {
    return static_cast<bool>(status(Name));
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    std::string Path = Name.str();
    // It keeps the name of the link, beside which the header's own imports are
    // looked for.
    return vfs::File::getWithPath(route(Path).openFileForRead(Path), Name);
  }
  std::error_code getRealPath(const Twine &Name,
                              SmallVectorImpl<char> &Output) override {
    std::string Path = Name.str();
    return route(Path).getRealPath(Path, Output);
  }
  vfs::directory_iterator dir_begin(const Twine &Name,
                                    std::error_code &Failure) override {
    std::string Folder = Name.str();
    if (!isWithin(Folder, GeneratedRoot))
      return getUnderlyingFS().dir_begin(Folder, Failure);
    Folder = absolutePath(Folder, "/") + "/";
    std::map<std::string, file_type> Children;
    for (const GeneratedFile &File : from(Folder)) {
      if (!StringRef(File.Path).starts_with_insensitive(Folder))
        break;
      size_t End = File.Path.find('/', Folder.size());
      Children[File.Path.substr(0, End)] = End == std::string::npos
                                               ? file_type::regular_file
                                               : file_type::directory_file;
    }
    Failure = {};
    return iterateOver(std::move(Children));
  }

private:
  /// The files that sort at or after \p Path.
  ArrayRef<GeneratedFile> from(StringRef Path) const {
    return {partition_point(Files,
                            [&](const GeneratedFile &File) {
                              return Path.compare_insensitive(File.Path) > 0;
                            }),
            Files.end()};
  }

  /// The file system that has \p Path, which becomes its name there.
  vfs::FileSystem &route(std::string &Path) {
    if (!isWithin(Path, GeneratedRoot))
      return getUnderlyingFS();
    Path = absolutePath(Path, "/");
    if (ArrayRef Rest = from(Path);
        !Rest.empty() && StringRef(Path).equals_insensitive(Rest[0].Path)) {
      if (!Rest[0].LinkTo.empty()) {
        Path = Rest[0].LinkTo;
        return getUnderlyingFS();
      }
      if (!Made.exists(Path))
        Made.addFile(Path, 0,
                     MemoryBuffer::getMemBufferCopy(Rest[0].contents()));
    } else if (ArrayRef Below = from(Path + "/");
               !Below.empty() &&
               StringRef(Below[0].Path).starts_with_insensitive(Path + "/")) {
      Made.addFile(Path, 0, MemoryBuffer::getMemBuffer(""), {}, {},
                   file_type::directory_file);
    }
    return Made;
  }

  ArrayRef<GeneratedFile> Files;
  vfs::InMemoryFileSystem Made;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
withGeneratedFiles(IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                   ArrayRef<GeneratedFile> Files) {
  if (Files.empty())
    return Disk;
  return makeIntrusiveRefCnt<GeneratedFileSystem>(std::move(Disk), Files);
}

} // namespace objclayout

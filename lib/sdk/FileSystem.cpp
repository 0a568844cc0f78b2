// Shows a Catalog to Clang as a read-only file system.

#include "sdk/BuiltinSdk.h"
#include "sdk/Catalog.h"
#include "support/Listing.h"
#include "support/Path.h"
#include "llvm/Support/Errc.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace llvm;
using sys::fs::file_type;

namespace objclayout::sdk {
namespace {

class OpenFile : public vfs::File {
public:
  OpenFile(vfs::Status Info, StringRef Text)
      : Info(std::move(Info)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Info; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBuffer(Text, Name.str());
  }

private:
  vfs::Status Info;
  StringRef Text;
};

/// \p Path relative to Root, if it lies under it.
std::optional<std::string> belowRoot(StringRef Path) {
  if (!Path.starts_with(Root))
    return std::nullopt;
  std::string Normal = absolutePath(Path, "/");
  if (!isWithin(Normal, Root))
    return std::nullopt;
  return StringRef(Normal).drop_front(Root.size()).trim('/').str();
}

vfs::Status statusOf(StringRef Path, StringRef Key, file_type Type,
                     uint64_t Size) {
  constexpr uint64_t NoRealDevice = ~uint64_t(0x5d4);
  sys::fs::UniqueID Identity(NoRealDevice, xxh3_64bits(Key.lower()));
  return {Path, Identity, {}, 0, 0, Size, Type, sys::fs::all_read};
}

class BuiltinFileSystem : public vfs::FileSystem {
public:
  explicit BuiltinFileSystem(Catalog &Files) : Files(Files) {}

  ErrorOr<vfs::Status> status(const Twine &Name) override {
    std::string Path = Name.str();
    if (std::optional<std::string> Key = belowRoot(Path)) {
      if (std::optional<StringRef> Text = Files.file(*Key))
        return statusOf(Path, *Key, file_type::regular_file, Text->size());
      if (Files.isFolder(*Key))
        return statusOf(Path, *Key, file_type::directory_file, 0);
    }
    return errc::no_such_file_or_directory;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    ErrorOr<vfs::Status> Info = status(Name);
    if (!Info)
      return Info.getError();
    if (Info->isDirectory())
      return errc::is_a_directory;
    return std::make_unique<OpenFile>(*Info,
                                      *Files.file(*belowRoot(Info->getName())));
  }

  vfs::directory_iterator dir_begin(const Twine &Name,
                                    std::error_code &Error) override {
    std::string Folder = Name.str();
    std::optional<std::string> Key = belowRoot(Folder);
    if (!Key || !Files.isFolder(*Key)) {
      Error = errc::no_such_file_or_directory;
      return {};
    }
    Error = {};
    std::string Prefix = Key->empty() ? "" : *Key + "/";
    std::map<std::string, file_type> Children;
    for (const std::string &Path : Files.paths()) {
      StringRef Rest = Path;
      if (Rest.consume_front_insensitive(Prefix))
        Children[absolutePath(Rest.split('/').first, Folder)] =
            Rest.contains('/') ? file_type::directory_file
                               : file_type::regular_file;
    }
    return iterateOver(std::move(Children));
  }

  ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return WorkingDirectory;
  }

  std::error_code setCurrentWorkingDirectory(const Twine &Path) override {
    WorkingDirectory = absolutePath(Path.str(), WorkingDirectory);
    return {};
  }

private:
  Catalog &Files;
  /// Kept only for an overlay, which may ask any layer for it.
  std::string WorkingDirectory = "/";
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> createFileSystem(const Triple &Target) {
  return makeIntrusiveRefCnt<BuiltinFileSystem>(Catalog::of(Target));
}

} // namespace objclayout::sdk

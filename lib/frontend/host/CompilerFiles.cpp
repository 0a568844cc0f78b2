#include "frontend/host/CompilerFiles.h"
#include "sdk/BuiltinSdk.h"
#include "support/Path.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace objclayout {
namespace {

class Router : public vfs::ProxyFileSystem {
public:
  Router(IntrusiveRefCntPtr<vfs::FileSystem> Disk, const Triple &Target,
         ArrayRef<PathMapping> PathMap, const HeaderIndex &Index)
      : ProxyFileSystem(std::move(Disk)),
        Builtin(sdk::createFileSystem(Target)), PathMap(PathMap), Index(Index) {
  }

  ErrorOr<vfs::Status> status(const Twine &Name) override {
    std::string Path = Name.str();
    ErrorOr<vfs::Status> Found = route(Path).status(Path);
    return Found ? vfs::Status::copyWithNewName(*Found, Name) : Found;
  }
  bool exists(const Twine &Name) override {
    return static_cast<bool>(status(Name));
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    std::string Path = Name.str();
    return route(Path).openFileForRead(Path);
  }
  vfs::directory_iterator dir_begin(const Twine &Name,
                                    std::error_code &Failure) override {
    std::string Path = Name.str();
    return route(Path).dir_begin(Path, Failure);
  }
  std::error_code getRealPath(const Twine &Name,
                              SmallVectorImpl<char> &Output) override {
    std::string Path = Name.str();
    return route(Path).getRealPath(Path, Output);
  }

private:
  vfs::FileSystem &route(std::string &Path) {
    if (isWithin(Path, sdk::Root))
      return *Builtin;
    if (isWithin(Path, HeaderIndex::Folder)) {
      addPlaceholder(Path);
      return Placeholders;
    }
    // The database's own paths are mapped already, but not those in header
    // maps.
    if (std::optional<std::string> Moved = mapPath(Path, PathMap);
        Moved && !getUnderlyingFS().exists(Path))
      Path = std::move(*Moved);
    return getUnderlyingFS();
  }

  /// Clang asks for the folder before the file, so any folder exists.
  void addPlaceholder(StringRef Path) {
    if (Path.contains("..") || Placeholders.exists(Path))
      return;
    StringRef Name = relativePath(Path, HeaderIndex::Folder);
    // Clang's own headers probe for the next of their name.
    if (!Index.candidates(Name).empty() &&
        !Builtin->exists(sdk::ResourceDir + "/include/" + Name))
      Placeholders.addFile(Path, 0, MemoryBuffer::getMemBuffer(""));
    else if (!sys::path::has_extension(Path))
      Placeholders.addFile(Path + "/.folder", 0,
                           MemoryBuffer::getMemBuffer(""));
  }

  IntrusiveRefCntPtr<vfs::FileSystem> Builtin;
  vfs::InMemoryFileSystem Placeholders;
  ArrayRef<PathMapping> PathMap;
  const HeaderIndex &Index;
};

} // namespace

HeaderIndex indexFor(const Project &Sources, const CompileSetup &Setup) {
  return HeaderIndex(Setup.IsGuessed ? ArrayRef(Sources.Headers)
                                     : ArrayRef<std::string>());
}

Expected<IntrusiveRefCntPtr<vfs::FileSystem>>
createCompilerFiles(IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                    const Project &Sources, const CompileSetup &Setup,
                    const HeaderIndex &Index) {
  IntrusiveRefCntPtr<vfs::FileSystem> Files = makeIntrusiveRefCnt<Router>(
      withGeneratedFiles(std::move(Disk), Sources.Generated),
      Triple(Setup.Triple), Sources.PathMap, Index);
  if (std::error_code Failure =
          Files->setCurrentWorkingDirectory(Setup.Directory))
    return errorAt({Setup.Directory}, Failure.message());
  for (const auto &[Text, Path] : Setup.Overlays) {
    std::string Fault;
    auto Keep = [](const SMDiagnostic &Message, void *Into) {
      *static_cast<std::string *>(Into) = Message.getMessage();
    };
    Files = vfs::getVFSFromYAML(MemoryBuffer::getMemBuffer(Text), Keep, Path,
                                &Fault, Files);
    if (!Files)
      return errorAt({Path}, "is not a valid overlay: " + Fault);
  }
  return Files;
}

} // namespace objclayout

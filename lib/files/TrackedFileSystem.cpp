#include "files/TrackedFileSystem.h"
#include "support/Listing.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;
using sys::fs::file_type;

namespace objclayout {
namespace {

/// Uses the change time too, which no program can set back. LLVM's file status
/// lacks it.
uint64_t stampOf(const struct stat &Info) {
  constexpr time_t CoarsestClockTick = 2;
  if (std::max(Info.st_mtime, Info.st_ctime) + CoarsestClockTick >
      time(nullptr))
    return 0;
  const int64_t Parts[] = {Info.st_size, Info.st_mtime, Info.st_ctime,
                           static_cast<int64_t>(Info.st_ino)};
  return xxh3_64bits(
      StringRef(reinterpret_cast<const char *>(Parts), sizeof(Parts)));
}

/// The mode is asked too, since root may write anything.
bool isWritable(StringRef Path) {
  const ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(Path);
  return Mode && (*Mode & sys::fs::all_write) && sys::fs::can_write(Path);
}

} // namespace

/// Holds no descriptor: Clang keeps many files open that it never reads.
class TrackedFileSystem::OpenFile : public vfs::File {
public:
  OpenFile(TrackedFileSystem &Owner, const Node &Target, std::string Name)
      : Owner(Owner), Target(Target), Name(std::move(Name)) {}

  ErrorOr<vfs::Status> status() override {
    return Owner.describe(Target, Name);
  }
  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &BufferName, int64_t, bool, bool) override {
    return Owner.read(Target, BufferName);
  }
  std::error_code close() override { return {}; }

private:
  void setPath(const Twine &Path) override { Name = Path.str(); }

  TrackedFileSystem &Owner;
  const Node &Target;
  std::string Name;
};

uint64_t TrackedFileSystem::Node::hash(StringRef Path) const {
  if (Failure)
    return 0;
  // Leaving out what the two begin with gives each copy of a project one hash.
  const size_t Common =
      std::ranges::mismatch(Path, RealPath).in1 - Path.begin();
  return xxh3_64bits(RealPath.substr(Common)) + 16 * (Path.size() - Common) +
         static_cast<uint64_t>(Type);
}

uint64_t TrackedFileSystem::Folder::hash() const {
  std::string Text = Failure.message();
  for (const auto &[Name, Type] : Entries)
    Text.append(Name).append({'/', static_cast<char>(Type)});
  return xxh3_64bits(Text);
}

TrackedFileSystem::TrackedFileSystem(bool ForgiveCase)
    : ForgiveCase(ForgiveCase), Directory("/"), Root(examine("/")) {
  Missing.Failure = std::make_error_code(std::errc::no_such_file_or_directory);
}

TrackedFileSystem::Node TrackedFileSystem::examine(std::string Path) {
  Node Found;
  struct stat Info;
  int Failed = lstat(Path.c_str(), &Info);
  if (!Failed && S_ISLNK(Info.st_mode)) {
    Failed = stat(Path.c_str(), &Info);
    // The link behind a shell's <(...) leads to a pipe, which has no path.
    if (SmallString<256> Real; !Failed && !sys::fs::real_path(Path, Real))
      Path = Real.str();
  }
  if (Failed) {
    Found.Failure = errnoAsErrorCode();
    return Found;
  }
  Found.RealPath = std::move(Path);
  Found.Type = S_ISDIR(Info.st_mode)   ? file_type::directory_file
               : S_ISREG(Info.st_mode) ? file_type::regular_file
                                       : file_type::fifo_file;
  Found.Identity = {static_cast<uint64_t>(Info.st_dev), Info.st_ino};
  Found.Size = Info.st_size;
  Found.Stamp = S_ISREG(Info.st_mode) ? stampOf(Info) : 0;
  return Found;
}

/// \p Prefix ends in a slash, which sorts just before '0'.
static auto pathsUnder(const FileTexts &Texts, const std::string &Prefix) {
  return make_first_range(
      make_range(Texts.lower_bound(Prefix),
                 Texts.lower_bound(Prefix.substr(0, Prefix.size() - 1) + "0")));
}

TrackedFileSystem::Node
TrackedFileSystem::withReplacements(Node OnDisk,
                                    const std::string &Path) const {
  if (!Replacements)
    return OnDisk;
  if (!OnDisk.Failure) {
    // The stamp says nothing about a text in memory.
    if (replacement(OnDisk))
      OnDisk.Stamp = 0;
    return OnDisk;
  }
  const bool IsFile = Replacements->contains(Path);
  if (!IsFile && pathsUnder(*Replacements, Path + "/").empty())
    return OnDisk;
  return {.RealPath = Path,
          .Type = IsFile ? file_type::regular_file : file_type::directory_file,
          .Identity = vfs::getNextVirtualUniqueID()};
}

const TrackedFileSystem::Folder &TrackedFileSystem::list(StringRef RealPath) {
  auto [It, IsNew] = Folders.try_emplace(RealPath);
  Folder &Listed = It->second;
  if (!IsNew)
    return Listed;
  for (sys::fs::directory_iterator
           Entry(RealPath, Listed.Failure, /*follow_symlinks=*/false),
       End;
       !Listed.Failure && Entry != End; Entry.increment(Listed.Failure)) {
    StringRef Name = sys::path::filename(Entry->path());
    Listed.Entries.emplace_back(Name, Entry->type());
    if (auto [Old, IsOnly] = Listed.ByLowerCase.try_emplace(Name.lower(), Name);
        !IsOnly)
      Old->second.clear();
  }
  if (Replacements) {
    const std::string Prefix = RealPath.rtrim('/').str() + "/";
    for (StringRef Path : pathsUnder(*Replacements, Prefix)) {
      auto [Name, Rest] = Path.drop_front(Prefix.size()).split('/');
      if (Listed.ByLowerCase.try_emplace(Name.lower(), Name).second)
        Listed.Entries.emplace_back(Name, Rest.empty()
                                              ? file_type::regular_file
                                              : file_type::directory_file);
      Listed.Failure = {};
    }
  }
  sort(Listed.Entries);
  return Listed;
}

/// Tries one name that the folder has in another case, which is much quicker
/// than listing it. A true answer may be wrong.
bool TrackedFileSystem::ignoresCase(const std::string &Prefix, StringRef Name) {
  const std::string Other = Name == Name.upper() ? Name.lower() : Name.upper();
  if (Other == Name)
    return false;
  auto [Entry, IsNew] = IgnoresCase.try_emplace(Prefix);
  if (IsNew)
    Entry->second = !examine(Prefix + Other).Failure;
  return Entry->second;
}

const TrackedFileSystem::Node &TrackedFileSystem::child(StringRef RealParent,
                                                        StringRef Name) {
  std::string Prefix = RealParent.rtrim('/').str() + "/";
  auto [It, IsNew] = Children.try_emplace(Prefix + Name.str());
  Node &Found = It->second;
  if (!IsNew)
    return Found;

  // Most header look-ups fail; a listing answers those without a system call.
  auto Listed = Folders.find(RealParent);
  bool KnownAbsent = Listed != Folders.end() && !Listed->second.Failure &&
                     isASCII(Name) &&
                     !Listed->second.ByLowerCase.contains(Name.lower());
  Found = KnownAbsent ? Missing : examine(It->first().str());
  const bool IsAbsent = Found.Failure == Missing.Failure;
  // A file must have one name, so it is spelt as the folder has it, even where
  // the disk took this spelling.
  if (!KnownAbsent &&
      (IsAbsent || (!Found.Failure && ignoresCase(Prefix, Name)))) {
    std::string Spelling = list(RealParent).ByLowerCase.lookup(Name.lower());
    if (!Spelling.empty() && Spelling != Name) {
      Found = examine(Prefix + Spelling);
      Found.CaseDiffers = IsAbsent;
    }
  }
  Found = withReplacements(std::move(Found), It->first().str());
  Log.push_back({Observation::Aspect::Presence, It->first().str(),
                 Found.hash(It->first())});
  return Found;
}

const TrackedFileSystem::Node &TrackedFileSystem::findAbsolute(StringRef Path) {
  Path = Path.rtrim('/');
  if (Path.empty())
    return Root;
  if (const Node *Known = Paths.lookup(Path))
    return *Known;

  auto [ParentPath, Name] = Path.rsplit('/');
  const Node *Found = &findAbsolute(ParentPath);
  if (Found->Type != file_type::directory_file)
    Found = Found->Failure ? Found : &Missing;
  else if (Name == "..")
    Found = &findAbsolute(sys::path::parent_path(Found->RealPath));
  else if (Name != ".")
    Found = &child(Found->RealPath, Name);
  if (Found->CaseDiffers && !ForgiveCase)
    Found = &Missing;
  return *(Paths[Path] = Found);
}

const TrackedFileSystem::Node &TrackedFileSystem::find(const Twine &Path) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  if (Absolute.empty() || Absolute.size() > PATH_MAX)
    return Missing;
  if (Absolute.front() != '/')
    sys::path::make_absolute(Directory, Absolute);
  return findAbsolute(Absolute);
}

const std::string *TrackedFileSystem::replacement(const Node &File) const {
  if (!Replacements)
    return nullptr;
  auto It = Replacements->find(File.RealPath);
  return It == Replacements->end() ? nullptr : &It->second;
}

vfs::Status TrackedFileSystem::describe(const Node &File,
                                        const Twine &Name) const {
  const std::string *Text = replacement(File);
  return {
      Name,      File.Identity,    {}, 0, 0, Text ? Text->size() : File.Size,
      File.Type, sys::fs::all_read};
}

ErrorOr<std::unique_ptr<MemoryBuffer>>
TrackedFileSystem::read(const Node &File, const Twine &Name) {
  const std::string *Text = replacement(File);
  // Volatile, so not mapped: the bytes that are hashed stay the bytes in use.
  auto Buffer = Text ? MemoryBuffer::getMemBufferCopy(*Text, Name)
                     : MemoryBuffer::getFile(File.RealPath, /*IsText=*/false,
                                             /*RequiresNullTerminator=*/true,
                                             /*IsVolatile=*/true);
  Log.push_back({Observation::Aspect::Contents, File.RealPath,
                 Buffer ? xxh3_64bits((*Buffer)->getBuffer()) : 0,
                 Buffer ? File.Stamp : 0});
  return Buffer;
}

Observation TrackedFileSystem::repeat(const Observation &Old) {
  if (Old.Kind == Observation::Aspect::Listing)
    return {Old.Kind, Old.Path, list(Old.Path).hash()};
  if (Old.Kind == Observation::Aspect::IsLink)
    return {Old.Kind, Old.Path, sys::fs::is_symlink_file(Old.Path)};
  if (Old.Kind == Observation::Aspect::IsWritable)
    return {Old.Kind, Old.Path, isWritable(Old.Path)};
  Observation New{Old.Kind, Old.Path};
  auto [Parent, Name] = StringRef(Old.Path).rsplit('/');
  const Node &File = child(Parent.empty() ? "/" : Parent, Name);
  if (Old.Kind == Observation::Aspect::Presence) {
    New.Hash = File.hash(Old.Path);
  } else if (Old.Stamp && Old.Stamp == File.Stamp) {
    return Old;
  } else if (File.Type == file_type::regular_file && read(File, Name)) {
    New.Hash = Log.back().Hash;
    New.Stamp = File.Stamp;
  }
  return New;
}

bool TrackedFileSystem::stillHolds(Observation &Seen, bool &HasNewStamp) {
  const Observation Now = repeat(Seen);
  if (Now.Hash != Seen.Hash)
    return false;
  HasNewStamp |= std::exchange(Seen.Stamp, Now.Stamp) != Now.Stamp;
  return true;
}

ErrorOr<vfs::Status> TrackedFileSystem::status(const Twine &Path) {
  const Node &File = find(Path);
  if (File.Failure)
    return File.Failure;
  return describe(File, Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
TrackedFileSystem::openFileForRead(const Twine &Path) {
  const Node &File = find(Path);
  if (File.Failure)
    return File.Failure;
  return std::make_unique<OpenFile>(*this, File, Path.str());
}

vfs::directory_iterator TrackedFileSystem::dir_begin(const Twine &Path,
                                                     std::error_code &Failure) {
  const Node &Found = find(Path);
  Failure = Found.Failure;
  if (Failure)
    return {};
  const Folder &Listed = list(Found.RealPath);
  Log.push_back({Observation::Aspect::Listing, Found.RealPath, Listed.hash()});
  Failure = Listed.Failure;
  std::string Prefix = StringRef(Path.str()).rtrim('/').str() + "/";
  std::map<std::string, file_type> Entries;
  for (const auto &[Name, Type] : Listed.Entries)
    Entries.emplace_hint(Entries.end(), Prefix + Name, Type);
  return iterateOver(std::move(Entries));
}

std::error_code TrackedFileSystem::getRealPath(const Twine &Path,
                                               SmallVectorImpl<char> &Output) {
  const Node &File = find(Path);
  Output.assign(File.RealPath.begin(), File.RealPath.end());
  return File.Failure;
}

std::error_code
TrackedFileSystem::setCurrentWorkingDirectory(const Twine &Path) {
  Directory = absolutePath(Path.str(), Directory);
  return {};
}

} // namespace objclayout

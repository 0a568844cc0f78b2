#include "macho/MachOReader.h"
#include "macho/Bundles.h"
#include "macho/Inference.h"
#include "macho/Metadata.h"
#include "macho/Open.h"
#include "macho/Target.h"
#include "support/Path.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/MachOUniversal.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::object;

namespace objclayout {
namespace {

/// Opens one file down to its images: slices, then archive members.
class FileReader {
public:
  FileReader(StringRef Path, const StringSet<> &Archs)
      : Path(Path), Archs(Archs) {}

  Expected<std::vector<UnitFacts>> read(MemoryBufferRef Contents);

private:
  Error readSlices(MemoryBufferRef Contents);
  Error readSlice(MemoryBufferRef Contents);
  Error readArchive(MemoryBufferRef Contents);
  Error readImage(MemoryBufferRef Contents, bool IsMember);
  UnitFacts &unitFor(const Triple &Target);
  void notePart(const Twine &Part, Error Failure);

  std::string Path;
  const StringSet<> &Archs;
  std::vector<UnitFacts> Units;
  std::vector<Problem> Unreadable;
};

} // namespace

static const char *const BitcodeAdvice =
    "LLVM bitcode has no layout yet; give the linked product, or build without "
    "link-time optimisation";

Expected<std::vector<UnitFacts>> FileReader::read(MemoryBufferRef Contents) {
  bool IsUniversal = identify_magic(Contents.getBuffer()) ==
                     file_magic::macho_universal_binary;
  Error Failure = IsUniversal ? readSlices(Contents) : readSlice(Contents);
  if (Failure)
    Unreadable.push_back(
        {Severity::Error, {Path}, toString(std::move(Failure))});
  // A member written in assembly names no platform, and so gets its own unit.
  auto IsIdle = [](const UnitFacts &Unit) {
    return Unit.Classes.empty() && Unit.Categories.empty() &&
           Unit.Problems.empty() && Triple(Unit.Triple).getOSVersion().empty();
  };
  if (!all_of(Units, IsIdle))
    erase_if(Units, IsIdle);
  if (Units.empty() && !Unreadable.empty())
    return errorAt({Path}, Unreadable.front().Message);
  for (UnitFacts &Unit : Units) {
    macho::inferVisibleSuperclassSizes(Unit);
    append_range(Unit.Problems, Unreadable);
  }
  return std::move(Units);
}

void FileReader::notePart(const Twine &Part, Error Failure) {
  if (Failure)
    Unreadable.push_back({Severity::Error,
                          {Path},
                          (Part + ": " + toString(std::move(Failure))).str()});
}

Error FileReader::readSlices(MemoryBufferRef Contents) {
  auto Universal = MachOUniversalBinary::create(Contents);
  if (!Universal)
    return Universal.takeError();
  auto IsWanted = [&](const auto &Slice) {
    return Archs.contains(Slice.getArchFlagName());
  };
  bool ReadsAll = true;
  for (const auto &Slice : (*Universal)->objects())
    ReadsAll &= !IsWanted(Slice);
  for (const auto &Slice : (*Universal)->objects()) {
    if (!ReadsAll && !IsWanted(Slice))
      continue;
    StringRef Bytes =
        Contents.getBuffer().substr(Slice.getOffset(), Slice.getSize());
    notePart("its " + Slice.getArchFlagName() + " slice",
             readSlice({Bytes, Path}));
  }
  return Error::success();
}

Error FileReader::readSlice(MemoryBufferRef Contents) {
  if (identify_magic(Contents.getBuffer()) == file_magic::archive)
    return readArchive(Contents);
  return readImage(Contents, /*IsMember=*/false);
}

Error FileReader::readArchive(MemoryBufferRef Contents) {
  auto Library = macho::openArchive(Contents);
  if (!Library)
    return Library.takeError();
  size_t BitcodeMembers = 0;
  Error Failure = Error::success();
  for (const Archive::Child &Member : (*Library)->children(Failure)) {
    Expected<MemoryBufferRef> Bytes = Member.getMemoryBufferRef();
    if (!Bytes)
      notePart("a member", Bytes.takeError());
    else if (identify_magic(Bytes->getBuffer()) == file_magic::bitcode)
      ++BitcodeMembers;
    else if (!Bytes->getBufferIdentifier().starts_with("__.SYMDEF"))
      notePart("member '" + Bytes->getBufferIdentifier() + "'",
               readImage(*Bytes, /*IsMember=*/true));
  }
  if (BitcodeMembers)
    notePart(Twine(BitcodeMembers) + " of its members",
             createStringError(BitcodeAdvice));
  return Failure;
}

Error FileReader::readImage(MemoryBufferRef Contents, bool IsMember) {
  if (identify_magic(Contents.getBuffer()) == file_magic::bitcode)
    return createStringError(BitcodeAdvice);
  auto Object = macho::openObject(Contents);
  if (!Object)
    return Object.takeError();
  Expected<Triple> Target = macho::targetOf(**Object);
  if (!Target)
    return Target.takeError();
  Expected<macho::Image> Loaded = macho::Image::load(**Object);
  if (!Loaded)
    return Loaded.takeError();
  UnitFacts &Unit = unitFor(*Target);
  // What a lone object file will be linked with is not known.
  if (IsMember || !(*Object)->isRelocatableObject())
    Unit.Product = Path;
  macho::readMetadata(*Loaded, Unit);
  return Error::success();
}

/// The members of an archive share a unit, whatever OS version each asks for.
UnitFacts &FileReader::unitFor(const Triple &Target) {
  for (UnitFacts &Unit : Units) {
    Triple Other(Unit.Triple);
    if (Other.getArchName() == Target.getArchName() &&
        Other.getOS() == Target.getOS() &&
        Other.getEnvironment() == Target.getEnvironment())
      return Unit;
  }
  return Units.emplace_back(
      UnitFacts{.File = Path, .Triple = Target.str(), .IsBinary = true});
}

Expected<std::vector<UnitFacts>> readBinaryContents(MemoryBufferRef Contents,
                                                    const StringSet<> &Archs) {
  return FileReader(Contents.getBufferIdentifier(), Archs).read(Contents);
}

static Expected<std::vector<UnitFacts>> readFile(const std::string &Path,
                                                 const StringSet<> &Archs) {
  auto Contents = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                        /*RequiresNullTerminator=*/false);
  if (!Contents)
    return errorAt({Path}, Contents.getError().message());
  return readBinaryContents(**Contents, Archs);
}

static Expected<std::vector<UnitFacts>> readBundle(const std::string &Folder,
                                                   const StringSet<> &Archs) {
  std::vector<UnitFacts> Units;
  std::vector<std::string> Failures;
  for (const std::string &File : macho::binariesInBundle(Folder)) {
    if (auto Read = readFile(File, Archs))
      std::move(Read->begin(), Read->end(), std::back_inserter(Units));
    else
      Failures.push_back(toString(Read.takeError()));
  }
  if (Units.empty())
    return Failures.empty() ? errorAt({Folder}, "not a bundle with a binary")
                            : createStringError(Failures.front());
  for (UnitFacts &Unit : Units)
    for (const std::string &Message : Failures)
      Unit.Problems.push_back({Severity::Error, {}, Message});
  return Units;
}

bool isBinaryInput(StringRef Path) {
  if (sys::fs::is_directory(Path))
    return !macho::binariesInBundle(Path).empty();
  return macho::hasBinaryMagic(Path) ||
         is_contained<StringRef>({".o", ".a", ".dylib"},
                                 sys::path::extension(Path));
}

Expected<std::vector<UnitFacts>> readBinary(StringRef Path,
                                            const StringSet<> &Archs) {

  return sys::fs::is_directory(Path) ? readBundle(Path.str(), Archs)
                                     : readFile(Path.str(), Archs);
}

} // namespace objclayout

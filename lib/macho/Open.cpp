#include "macho/Open.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::object;

namespace objclayout::macho {

/// LLVM hands out a member's name and bytes before it checks that they exist.
static Error checkMemberSizes(StringRef Bytes) {
  if (!Bytes.consume_front(ArchiveMagic))
    return createStringError(
        "only ordinary archives are read; give this one's object files");
  while (!Bytes.empty()) {
    const size_t HeaderSize = sizeof(UnixArMemHdrType);
    StringRef Header = Bytes.take_front(HeaderSize);
    uint64_t Size = 0, NameSize = 0;
    if (Header.substr(offsetof(UnixArMemHdrType, Size), 10)
            .consumeInteger(10, Size) ||
        HeaderSize + Size > Bytes.size() ||
        (Header.consume_front("#1/") &&
         (Header.consumeInteger(10, NameSize) || NameSize > Size)))
      return createStringError("truncated or malformed archive");
    Bytes = Bytes.substr(HeaderSize + alignTo(Size, 2));
  }
  return Error::success();
}

Expected<std::unique_ptr<Archive>> openArchive(MemoryBufferRef Contents) {
  if (Error Failure = checkMemberSizes(Contents.getBuffer()))
    return Failure;
  return Archive::create(Contents);
}

/// LLVM reads an LC_IDENT over and over until it has as many commands as the
/// header claims.
static bool claimsTooManyCommands(StringRef Bytes) {
  uint64_t Count = support::endian::read32(
      Bytes.data() + offsetof(MachO::mach_header, ncmds),
      Bytes.front() == '\xFE' ? endianness::big : endianness::little);
  return Count * sizeof(MachO::load_command) > Bytes.size();
}

Expected<std::unique_ptr<MachOObjectFile>>
openObject(MemoryBufferRef Contents) {
  StringRef Bytes = Contents.getBuffer();
  if (Bytes.size() < sizeof(MachO::mach_header_64))
    return createStringError(Bytes.empty() ? "the file is empty"
                                           : "truncated, or not a Mach-O file");
  if (!Bytes.drop_front().starts_with("\xFA\xED\xFE") &&
      !Bytes.starts_with("\xFE\xED\xFA"))
    return createStringError("not a Mach-O file");
  if (claimsTooManyCommands(Bytes))
    return createStringError("truncated: its load commands are cut off");
  return ObjectFile::createMachOObjectFile(Contents);
}

} // namespace objclayout::macho

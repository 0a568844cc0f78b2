// The layouts are those of dyld's <mach-o/fixup-chains.h>. LLVM checks the
// header for us. Its readers of the rest refuse arm64e and 32-bit chains,
// misread 64-bit imports, and trust sizes that the file states.

#include "macho/Fixups.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;
using namespace llvm::MachO;

namespace objclayout::macho {

static uint64_t bits(uint64_t Word, unsigned First, unsigned Count) {
  return (Word >> First) & maskTrailingOnes<uint64_t>(Count);
}

static Error damaged(const Twine &Part) {
  return createStringError("its chained fixups are damaged: " + Part);
}

std::optional<Pointer> decodeChained(uint64_t Stored, unsigned Format,
                                     const Fixups &Linkage) {
  auto Import = [&](unsigned Width) -> std::optional<Pointer> {
    uint64_t Ordinal = bits(Stored, 0, Width);
    if (Ordinal >= Linkage.Imports.size())
      return std::nullopt;
    return Pointer{0, Linkage.Imports[Ordinal]};
  };
  auto Rebase = [&](unsigned Width, bool IsOffset) {
    return Pointer{bits(Stored, 0, Width) + (IsOffset ? Linkage.Base : 0)};
  };
  if (Format == DYLD_CHAINED_PTR_32)
    return bits(Stored, 31, 1) ? Import(20) : Rebase(26, false);
  if (Format == DYLD_CHAINED_PTR_64 || Format == DYLD_CHAINED_PTR_64_OFFSET)
    return bits(Stored, 63, 1) ? Import(24)
                               : Rebase(36, Format != DYLD_CHAINED_PTR_64);
  if (bits(Stored, 62, 1))
    return Import(Format == DYLD_CHAINED_PTR_ARM64E_USERLAND24 ? 24 : 16);
  bool IsSigned = bits(Stored, 63, 1);
  return IsSigned ? Rebase(32, true)
                  : Rebase(43, Format != DYLD_CHAINED_PTR_ARM64E);
}

static Error readImports(const DataExtractor &Data,
                         const dyld_chained_fixups_header &Header,
                         Fixups &Into) {
  if (Header.symbols_format != 0)
    return createStringError("its import names are compressed");
  bool IsWide = Header.imports_format == DYLD_CHAINED_IMPORT_ADDEND64;
  uint64_t Stride = IsWide                                         ? 16
                    : Header.imports_format == DYLD_CHAINED_IMPORT ? 4
                                                                   : 8;
  if (Header.imports_offset + Header.imports_count * Stride > Data.size())
    return damaged("the imports are cut off");
  for (uint64_t I = 0; I < Header.imports_count; ++I) {
    uint64_t Entry = Header.imports_offset + I * Stride;
    uint64_t Name = Header.symbols_offset;
    Name += IsWide ? Data.getU64(&Entry) >> 32 : Data.getU32(&Entry) >> 9;
    Into.Imports.push_back(Data.getCStrRef(&Name));
  }
  return Error::success();
}

/// A 32-bit link spans at most 31 words, so the linker bridges longer gaps
/// through small integers, which it stores as pointers beyond \p MaxPointer.
static void restoreIntegers(const Segment &Chained, uint64_t Offset,
                            uint64_t PageEnd, uint32_t MaxPointer,
                            Fixups &Into) {
  uint32_t Bias = ((64 << 20) + MaxPointer) / 2;
  PageEnd = std::min<uint64_t>(PageEnd, Chained.Bytes.size());
  for (uint64_t Step = 1; Step && Offset + 4 <= PageEnd; Offset += Step) {
    uint32_t Word = support::endian::read32le(Chained.Bytes.data() + Offset);
    if (!bits(Word, 31, 1) && bits(Word, 0, 26) > MaxPointer)
      Into.ChainedIntegers[Chained.Address + Offset] = bits(Word, 0, 26) - Bias;
    Step = bits(Word, 26, 5) * 4;
  }
}

/// Reads a dyld_chained_starts_in_segment.
static Error readStarts(const DataExtractor &Data, uint64_t At,
                        Segment &Chained, Fixups &Into) {
  using Starts = dyld_chained_starts_in_segment;
  const uint64_t Pages = offsetof(Starts, page_start);
  if (!Data.isValidOffsetForDataOfSize(At, Pages))
    return damaged("a segment's table is cut off");
  auto Field = [&](uint64_t Offset, unsigned Size = 2) {
    Offset += At;
    return Data.getUnsigned(&Offset, Size);
  };
  Chained.ChainFormat = Field(offsetof(Starts, pointer_format));
  if (!is_contained<unsigned>({DYLD_CHAINED_PTR_ARM64E, DYLD_CHAINED_PTR_64,
                               DYLD_CHAINED_PTR_32, DYLD_CHAINED_PTR_64_OFFSET,
                               DYLD_CHAINED_PTR_ARM64E_KERNEL,
                               DYLD_CHAINED_PTR_ARM64E_USERLAND,
                               DYLD_CHAINED_PTR_ARM64E_USERLAND24},
                              Chained.ChainFormat))
    return createStringError("chained pointer format " +
                             Twine(Chained.ChainFormat) + " is not supported");
  if (Chained.ChainFormat != DYLD_CHAINED_PTR_32)
    return Error::success();

  uint64_t PageSize = Field(offsetof(Starts, page_size));
  uint64_t PageCount = Field(offsetof(Starts, page_count));
  uint64_t MaxPointer = Field(offsetof(Starts, max_valid_pointer), 4);
  uint64_t StartsLeft = Data.size() / 2;
  for (uint64_t Page = 0; Page < PageCount; ++Page) {
    uint64_t Start = Field(Pages + 2 * Page), Base = Page * PageSize;
    if (Start == DYLD_CHAINED_PTR_START_NONE)
      continue;
    bool HasSeveral = Start & DYLD_CHAINED_PTR_START_MULTI;
    uint64_t Index = HasSeveral ? bits(Start, 0, 15) : Page;
    do {
      if (StartsLeft-- == 0)
        return damaged("a page's list of chains has no end");
      Start = Field(Pages + 2 * Index++);
      restoreIntegers(Chained, Base + bits(Start, 0, 15), Base + PageSize,
                      MaxPointer, Into);
    } while (HasSeveral && !(Start & DYLD_CHAINED_PTR_START_LAST));
  }
  return Error::success();
}

Error readChains(const object::MachOObjectFile &Object, Fixups &Into) {
  auto Header = Object.getChainedFixupsHeader();
  if (!Header || !*Header)
    return Header.takeError();
  linkedit_data_command Command =
      *cantFail(Object.getChainedFixupsLoadCommand());
  DataExtractor Data(Object.getData().substr(Command.dataoff, Command.datasize),
                     /*IsLittleEndian=*/true, /*AddressSize=*/0);
  uint64_t Table = (*Header)->starts_offset, Next = Table;
  uint64_t Count = Data.getU32(&Next);
  if (Count > Into.Segments.size())
    return damaged("they list more segments than the file has");
  for (uint64_t I = 0; I < Count; ++I)
    if (uint64_t Offset = Data.getU32(&Next))
      if (Error Failure =
              readStarts(Data, Table + Offset, Into.Segments[I], Into))
        return Failure;
  return readImports(Data, **Header, Into);
}

} // namespace objclayout::macho

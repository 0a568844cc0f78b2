// One Mach-O image as the runtime would see it in memory, with checked reads.

#ifndef OBJCLAYOUT_MACHO_IMAGE_H
#define OBJCLAYOUT_MACHO_IMAGE_H

#include "macho/Fixups.h"
#include "llvm/ADT/BitVector.h"
#include <array>

namespace objclayout::macho {

constexpr llvm::StringLiteral ClassList = "__objc_classlist";
constexpr llvm::StringLiteral CategoryList = "__objc_catlist";

struct Section {
  std::string Name;
  uint64_t Address = 0, Size = 0;
  llvm::StringRef Bytes; ///< Empty if it is filled with zeros at launch.
  size_t Segment = 0;    ///< Index into Fixups::Segments.
};

/// A read that fails yields zero and leaves a note for takeFailure(), so that a
/// whole record can be read and then checked once.
class Image {
public:
  /// Fails if the file is encrypted or has no contents to read.
  static llvm::Expected<Image>
  load(const llvm::object::MachOObjectFile &Object);

  unsigned pointerSize() const { return PointerSize; }
  /// Whether its classes are for the Objective-C 1 runtime.
  bool hasFragileAbi() const;
  llvm::ArrayRef<Section> sections() const { return Sections; }

  uint32_t integer(uint64_t Address);
  Pointer pointer(uint64_t Address);
  /// Where the pointer at \p Address leads within the image; 0 if it is null.
  uint64_t follow(uint64_t Address);
  /// Where the 32-bit offset at \p Address leads.
  uint64_t followRelative(uint64_t Address);
  llvm::StringRef string(uint64_t Address);

  void fail(const llvm::Twine &Reason);
  bool hasFailed() const { return !Failure.empty(); }
  /// Why the first read since the last call failed; empty if none did.
  std::string takeFailure() { return std::exchange(Failure, {}); }

private:
  explicit Image(const llvm::object::MachOObjectFile &Object);

  template <typename Command, typename GetSection>
  void addSegment(const Command &Loaded, GetSection SectionAt);
  size_t patchBit(uint64_t Address) const {
    return Address / 4 & (MayBePatched.size() - 1);
  }
  const Pointer *patchAt(uint64_t Address) const;
  const Section *locate(uint64_t Address, uint64_t Size);
  uint64_t stored(const Section &Within, uint64_t Address, unsigned Size) const;

  const llvm::object::MachOObjectFile *Object;
  unsigned PointerSize;
  std::vector<Section> Sections; ///< By address; none is empty.
  /// By a few bits of the address, as a class is spread over ten sections.
  std::array<const Section *, 256> LastRead{};
  Fixups Linkage;
  /// Spares most pointers a look into Fixups::Patches, which misses the cache.
  llvm::BitVector MayBePatched{1};
  std::optional<llvm::StringMap<uint64_t>> Symbols;
  /// Bounds the work on a damaged file whose records all share one long list.
  uint64_t BytesLeft;
  std::string Failure;
};

} // namespace objclayout::macho

#endif

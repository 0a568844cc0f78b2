// What a linker or dyld would do to an image's pointers. Nothing is applied:
// a pointer is decoded when it is read, so the cost follows the classes and not
// the size of the file.

#ifndef OBJCLAYOUT_MACHO_FIXUPS_H
#define OBJCLAYOUT_MACHO_FIXUPS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Object/MachO.h"
#include "llvm/Support/Endian.h"
#include <unordered_map>

namespace objclayout::macho {

/// An address in the image, or a symbol that is looked up by name.
struct Pointer {
  uint64_t Address = 0;
  llvm::StringRef Symbol;

  explicit operator bool() const { return Address || !Symbol.empty(); }
};

struct Segment {
  uint64_t Address = 0;
  llvm::StringRef Bytes;
  bool IsWritable = false;
  /// A DYLD_CHAINED_PTR_ value; 0 if its pointers are stored as they are.
  unsigned ChainFormat = 0;
};

struct Fixups {
  std::vector<Segment> Segments;
  /// Where the Mach-O header is loaded.
  uint64_t Base = 0;
  /// By address: the symbol that a pointer is bound to, or what a relocation
  /// adds to the stored value.
  std::unordered_map<uint64_t, Pointer> Patches;
  /// The symbols that chained pointers name by number.
  std::vector<llvm::StringRef> Imports;
  /// By address: the true values of integers that a 32-bit chain runs through.
  std::unordered_map<uint64_t, uint32_t> ChainedIntegers;
};

/// What is added to every address. An object file begins at address 0, and a
/// pointer to its first bytes must not be taken for null.
uint64_t addressShiftOf(const llvm::object::MachOObjectFile &Object);

/// Reads the opcodes of LC_DYLD_INFO.
llvm::Error readBinds(const llvm::object::MachOObjectFile &Object,
                      Fixups &Into);

/// Reads LC_DYLD_CHAINED_FIXUPS.
llvm::Error readChains(const llvm::object::MachOObjectFile &Object,
                       Fixups &Into);

/// None if \p Stored names an import that does not exist.
std::optional<Pointer> decodeChained(uint64_t Stored, unsigned Format,
                                     const Fixups &Linkage);

/// Reads the relocations of an object file's data, or the external ones of an
/// image from before LC_DYLD_INFO.
llvm::Error readRelocations(const llvm::object::MachOObjectFile &Object,
                            Fixups &Into);

/// The addresses of the symbols that the file defines.
llvm::StringMap<uint64_t>
definedSymbols(const llvm::object::MachOObjectFile &Object);

} // namespace objclayout::macho

#endif

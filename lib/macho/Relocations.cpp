#include "macho/Fixups.h"

using namespace llvm;
using namespace llvm::object;

namespace objclayout::macho {

uint64_t addressShiftOf(const MachOObjectFile &Object) {
  return Object.isRelocatableObject() ? 0x10000 : 0;
}

/// The address of a symbol that the file defines, else its name. LLVM's own
/// accessors abort on a bad index and run off the end of an unterminated name.
static std::optional<Pointer> symbolAt(const MachOObjectFile &Object,
                                       uint64_t Index,
                                       StringRef *Name = nullptr) {
  if (Index >= Object.getSymtabLoadCommand().nsyms)
    return std::nullopt;
  DataRefImpl Symbol = Object.getSymbolByIndex(Index)->getRawDataRefImpl();
  MachO::nlist Entry = Object.getSymbolTableEntry(Symbol);
  bool IsDefined =
      (Entry.n_type & (MachO::N_STAB | MachO::N_TYPE)) == MachO::N_SECT;
  StringRef Text;
  if (Name || !IsDefined)
    Text = Object.getStringTableData().substr(Entry.n_strx).split('\0').first;
  if (Name)
    *Name = Text;
  return IsDefined ? Pointer{Object.getNValue(Symbol) + addressShiftOf(Object)}
                   : Pointer{0, Text};
}

StringMap<uint64_t> definedSymbols(const MachOObjectFile &Object) {
  StringMap<uint64_t> Addresses;
  StringRef Name;
  for (uint64_t I = 0; auto Symbol = symbolAt(Object, I, &Name); ++I)
    if (Symbol->Address)
      Addresses[Name] = Symbol->Address;
  return Addresses;
}

static bool isSubtractor(const MachOObjectFile &Object, unsigned Type) {
  switch (Object.getHeader().cputype) {
  case MachO::CPU_TYPE_X86_64:
    return Type == MachO::X86_64_RELOC_SUBTRACTOR;
  case MachO::CPU_TYPE_ARM64:
  case MachO::CPU_TYPE_ARM64_32:
    return Type == MachO::ARM64_RELOC_SUBTRACTOR;
  default:
    return false;
  }
}

static Error addRelocations(const MachOObjectFile &Object, uint64_t Base,
                            iterator_range<relocation_iterator> Relocations,
                            Fixups &Into) {
  for (const RelocationRef &Relocation : Relocations) {
    auto Entry = Object.getRelocation(Relocation.getRawDataRefImpl());
    unsigned Type = Object.getAnyRelocationType(Entry);
    bool IsScattered = Object.isRelocationScattered(Entry);
    // The stored difference of two sections' addresses is already right.
    if (IsScattered && Type != MachO::GENERIC_RELOC_VANILLA)
      continue;
    // Without a symbol, the stored value is an address in the file.
    std::optional<Pointer> Symbol =
        !IsScattered && Object.getPlainRelocationExternal(Entry)
            ? symbolAt(Object, Object.getPlainRelocationSymbolNum(Entry))
            : Pointer{addressShiftOf(Object)};
    if (!Symbol)
      return createStringError("a relocation names a symbol that it lacks");
    int32_t Offset = Object.getAnyRelocationAddress(Entry);
    Pointer &Patch = Into.Patches[Base + Offset];
    if (isSubtractor(Object, Type))
      Patch.Address -= Symbol->Address;
    else
      Patch = {Patch.Address + Symbol->Address, Symbol->Symbol};
  }
  return Error::success();
}

/// What the addresses of a linked image's relocations count from.
static uint64_t relocationBase(const MachOObjectFile &Object,
                               const Fixups &Linkage) {
  if (Object.getHeader().cputype == MachO::CPU_TYPE_X86_64)
    for (const Segment &Each : Linkage.Segments)
      if (Each.IsWritable)
        return Each.Address;
  return Linkage.Segments.empty() ? 0 : Linkage.Segments.front().Address;
}

Error readRelocations(const MachOObjectFile &Object, Fixups &Into) {
  if (!Object.isRelocatableObject())
    return addRelocations(Object, relocationBase(Object, Into),
                          Object.external_relocations(), Into);
  for (const SectionRef &Section : Object.sections()) {
    DataRefImpl Raw = Section.getRawDataRefImpl();
    // Code and debug information have most of the relocations.
    if (Section.isText() || Object.getSectionFinalSegmentName(Raw) == "__DWARF")
      continue;
    if (Error Failure = addRelocations(
            Object, Section.getAddress() + addressShiftOf(Object),
            Section.relocations(), Into))
      return Failure;
  }
  return Error::success();
}

} // namespace objclayout::macho

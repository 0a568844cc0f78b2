#include "macho/Image.h"

using namespace llvm;
using namespace llvm::object;

namespace objclayout::macho {

// Records and names are shared, but nowhere near this often.
static constexpr uint64_t ReadsPerByte = 64;

template <typename Command, typename GetSection>
void Image::addSegment(const Command &Loaded, GetSection SectionAt) {
  StringRef File = Object->getData();
  if (Loaded.fileoff == 0 && Loaded.filesize != 0)
    Linkage.Base = Loaded.vmaddr;
  for (unsigned I = 0; I < Loaded.nsects; ++I) {
    auto Header = SectionAt(I);
    unsigned Type = Header.flags & MachO::SECTION_TYPE;
    bool IsZeros = Type == MachO::S_ZEROFILL || Type == MachO::S_GB_ZEROFILL ||
                   Type == MachO::S_THREAD_LOCAL_ZEROFILL;
    StringRef Bytes = IsZeros ? "" : File.substr(Header.offset, Header.size);
    StringRef Name(Header.sectname, sizeof Header.sectname);
    if (uint64_t Size = IsZeros ? Header.size : Bytes.size())
      Sections.push_back({Name.split('\0').first.str(),
                          Header.addr + addressShiftOf(*Object), Size, Bytes,
                          Linkage.Segments.size()});
  }
  Linkage.Segments.push_back({Loaded.vmaddr,
                              File.substr(Loaded.fileoff, Loaded.filesize),
                              (Loaded.initprot & MachO::VM_PROT_WRITE) != 0});
}

Image::Image(const MachOObjectFile &Object)
    : Object(&Object), PointerSize(Object.getBytesInAddress()),
      BytesLeft(Object.getData().size() * ReadsPerByte) {
  for (const auto &Command : Object.load_commands()) {
    if (Command.C.cmd == MachO::LC_SEGMENT_64)
      addSegment(Object.getSegment64LoadCommand(Command),
                 [&](unsigned I) { return Object.getSection64(Command, I); });
    else if (Command.C.cmd == MachO::LC_SEGMENT)
      addSegment(Object.getSegmentLoadCommand(Command),
                 [&](unsigned I) { return Object.getSection(Command, I); });
  }
  sort(Sections, [](const Section &A, const Section &B) {
    return A.Address < B.Address;
  });
}

static Error checkReadable(const MachOObjectFile &Object) {
  if (Object.getHeader().filetype == MachO::MH_DSYM ||
      Object.getHeader().filetype == MachO::MH_DYLIB_STUB)
    return createStringError("it holds only symbols; give the binary itself");
  if (Object.getHeader().flags & MachO::MH_DYLIB_IN_CACHE)
    return createStringError(
        "it was cut out of a dyld shared cache, where parts of its classes "
        "remain; measure them with 'objc-layout snapshot'");
  for (const auto &Command : Object.load_commands())
    // The two commands begin alike.
    if ((Command.C.cmd == MachO::LC_ENCRYPTION_INFO ||
         Command.C.cmd == MachO::LC_ENCRYPTION_INFO_64) &&
        Object.getEncryptionInfoCommand(Command).cryptid != 0)
      return createStringError("it is encrypted, as App Store downloads are; "
                               "give the binary from your build or archive");
  return Error::success();
}

Expected<Image> Image::load(const MachOObjectFile &Object) {
  if (Error Failure = checkReadable(Object))
    return Failure;
  Image Loaded(Object);
  auto IsList = [](const Section &Each) {
    return Each.Name == ClassList || Each.Name == CategoryList;
  };
  if (Loaded.hasFragileAbi() || none_of(Loaded.Sections, IsList))
    return Loaded;
  for (auto Read : {readRelocations, readBinds, readChains})
    if (Error Failure = Read(Object, Loaded.Linkage))
      return Failure;
  Loaded.MayBePatched.resize(NextPowerOf2(Loaded.Linkage.Patches.size() * 32));
  for (uint64_t Address : make_first_range(Loaded.Linkage.Patches))
    Loaded.MayBePatched.set(Loaded.patchBit(Address));
  return Loaded;
}

bool Image::hasFragileAbi() const {
  return any_of(Sections, [&](const Section &Each) {
    return Each.Name == "__module_info" ||
           (!Object->isLittleEndian() && Each.Name == ClassList);
  });
}

void Image::fail(const Twine &Reason) {
  if (Failure.empty())
    Failure = Reason.str();
}

const Section *Image::locate(uint64_t Address, uint64_t Size) {
  if (Size > BytesLeft) {
    BytesLeft = 0;
    fail("its records overlap");
    return nullptr;
  }
  BytesLeft -= Size;
  auto Holds = [&](const Section &Each) {
    return Size <= Each.Size && Address - Each.Address <= Each.Size - Size;
  };
  const Section *&Last = LastRead[Address / 4096 % LastRead.size()];
  if (Last && Holds(*Last))
    return Last;
  auto After = partition_point(
      Sections, [&](const Section &Each) { return Each.Address <= Address; });
  if (After != Sections.begin() && Holds(*std::prev(After)))
    return Last = &*std::prev(After);
  fail("address 0x" + Twine::utohexstr(Address) + " is outside the file");
  return nullptr;
}

uint64_t Image::stored(const Section &Within, uint64_t Address,
                       unsigned Size) const {
  if (Within.Bytes.empty())
    return 0;
  if (auto Restored = Linkage.ChainedIntegers.find(Address);
      Restored != Linkage.ChainedIntegers.end())
    return Restored->second;
  const char *Bytes = Within.Bytes.data() + (Address - Within.Address);
  return Size == 8 ? support::endian::read64le(Bytes)
                   : support::endian::read32le(Bytes);
}

const Pointer *Image::patchAt(uint64_t Address) const {
  if (!MayBePatched.test(patchBit(Address)))
    return nullptr;
  auto Patch = Linkage.Patches.find(Address);
  return Patch == Linkage.Patches.end() ? nullptr : &Patch->second;
}

uint32_t Image::integer(uint64_t Address) {
  const Section *Within = locate(Address, 4);
  return Within ? stored(*Within, Address, 4) : 0;
}

Pointer Image::pointer(uint64_t Address) {
  const Section *Within = locate(Address, pointerSize());
  if (!Within)
    return {};
  uint64_t Stored = stored(*Within, Address, pointerSize());
  if (const Pointer *Patch = patchAt(Address)) {
    if (!Patch->Symbol.empty())
      return {0, Patch->Symbol};
    // A signed pointer keeps its key in the upper half of the addend.
    return {Patch->Address + static_cast<int32_t>(Stored)};
  }
  unsigned Format = Linkage.Segments[Within->Segment].ChainFormat;
  if (!Stored || !Format)
    return {Stored};
  if (std::optional<Pointer> Decoded = decodeChained(Stored, Format, Linkage))
    return *Decoded;
  fail("a pointer names an import that the file lacks");
  return {};
}

uint64_t Image::follow(uint64_t Address) {
  Pointer Target = pointer(Address);
  if (Target.Symbol.empty())
    return Target.Address;
  // A flat namespace makes an image bind to its own symbols by name.
  if (!Symbols)
    Symbols = definedSymbols(*Object);
  uint64_t Defined = Symbols->lookup(Target.Symbol);
  if (!Defined)
    fail("'" + Target.Symbol.take_front(200) + "' is not in the file");
  return Defined;
}

uint64_t Image::followRelative(uint64_t Address) {
  uint32_t Offset = integer(Address);
  if (const Pointer *Patch = patchAt(Address))
    Offset += Patch->Address;
  return Address + static_cast<int32_t>(Offset);
}

StringRef Image::string(uint64_t Address) {
  const Section *Within = locate(Address, 1);
  if (!Within || Within->Bytes.empty())
    return {};
  StringRef Rest = Within->Bytes.substr(Address - Within->Address);
  StringRef Text = Rest.take_front(Rest.find('\0'));
  return locate(Address, Text.size() + 1) ? Text : StringRef();
}

} // namespace objclayout::macho

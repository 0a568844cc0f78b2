#include "test/unit/macho/CraftedImage.h"
#include "test/support/AppleBinaries.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout::test {
namespace {

// Offsets in the file, and from the image's base.
constexpr uint64_t Base = 0x10000, Strings = 0x800, Data = 0x1000,
                   LinkEdit = 0x2000;
constexpr uint32_t MaxPointer = 0x100000;

void put(std::string &Bytes, uint64_t Value, unsigned Size) {
  for (unsigned I = 0; I < Size; ++I)
    Bytes += static_cast<char>(Value >> (8 * I));
}

/// Appends to the data segment, and chains each fixup to the next.
class Writer {
public:
  explicit Writer(const CraftedImage &Image)
      : Image(Image), Format(Image.ChainFormat), Word(Format == 3 ? 4 : 8) {}

  uint64_t here() const { return Data + Bytes.size(); }

  void rebase(uint64_t Offset) {
    if (Image.SignsPointers)
      fixup(1ULL << 63 | 0xC0DEULL << 32 | Offset);
    else
      fixup(Format <= 3 ? Base + Offset : Offset);
  }
  void bind(uint64_t Ordinal) {
    if (isArm64e())
      fixup(uint64_t(Image.SignsPointers) << 63 | 1ULL << 62 | Ordinal);
    else
      fixup(1ULL << (8 * Word - 1) | Ordinal);
  }
  void string(StringRef Text) {
    rebase(Strings + Names.size());
    Names += Text.str() + '\0';
  }
  /// A 32-bit chain may run through any integer; here it runs through all.
  void integers(ArrayRef<uint32_t> Values) {
    for (uint32_t Value : Values)
      Word == 4 ? fixup(Value + (0x4000000 + MaxPointer) / 2)
                : put(Bytes, Value, 4);
  }
  void nulls(unsigned Count) {
    integers(std::vector<uint32_t>(Count * Word / 4));
  }

  const CraftedImage &Image;
  unsigned Format, Word;
  std::string Bytes, Names;

private:
  bool isArm64e() const { return Format != 2 && Format != 3 && Format != 6; }

  void fixup(uint64_t Value) {
    if (Last) {
      uint64_t Steps = (Bytes.size() - *Last) / (isArm64e() ? 8 : 4);
      std::string Link;
      put(Link, Steps << (Word == 4 ? 26 : 51), Word);
      for (unsigned I = 0; I < Word; ++I)
        Bytes[*Last + I] |= Link[I];
    }
    Last = Bytes.size();
    put(Bytes, Value, Word);
  }

  std::optional<size_t> Last;
};

uint64_t writeRo(Writer &Out, ArrayRef<uint32_t> Integers, uint64_t Methods,
                 uint64_t Ivars) {
  uint64_t Start = Out.here();
  Out.integers(Integers);
  if (Out.Word == 8)
    Out.integers({0});
  Out.nulls(1);
  Out.string("Card");
  Methods ? Out.rebase(Methods) : Out.nulls(1);
  Out.nulls(1);
  Ivars ? Out.rebase(Ivars) : Out.nulls(1);
  Out.nulls(2);
  return Start;
}

/// Returns the size of the records, which the class list follows.
uint64_t writeRecords(Writer &Out) {
  uint64_t SelectorReference = Out.here();
  Out.string("alloc");
  uint64_t Methods = Out.here();
  // Linkers keep relative lists in __TEXT, where no chain runs.
  for (uint64_t Value :
       {uint64_t(0x8000000C), uint64_t(1), SelectorReference - Methods - 8,
        uint64_t(0), uint64_t(0), uint64_t(0)})
    put(Out.Bytes, Value, 4);
  uint64_t Offsets = Out.here();
  Out.integers({16, Out.Image.SuitOffset});
  uint64_t Ivars = Out.here();
  Out.integers({3 * Out.Word + 8, 2});
  for (uint32_t I : {0, 1}) {
    Out.rebase(Offsets + 4ULL * I);
    Out.string(I ? "_suit" : "_rank");
    Out.string(I ? "s" : "i");
    Out.integers({2 - I, 4U >> I});
  }
  uint64_t MetaRo = writeRo(Out, {1, 40, 40}, Methods, 0);
  uint64_t Ro = writeRo(Out, {Out.Image.RoFlags, 16, 22}, 0, Ivars);
  uint64_t Metaclass = Out.here();
  Out.nulls(4);
  Out.rebase(MetaRo);
  uint64_t Class = Out.here();
  Out.rebase(Metaclass);
  Out.bind(1);
  Out.bind(0);
  Out.nulls(1);
  Out.rebase(Ro | (Out.Image.IsSwift ? 2 : 0));
  uint64_t Size = Out.Bytes.size();
  Out.rebase(Class);
  return Size;
}

std::string chainedFixups(const CraftedImage &Image, const Words &Imports) {
  std::string Table, Names;
  for (const std::string &Name : Imports) {
    if (Image.ImportFormat == 3)
      put(Table, uint64_t(Names.size()) << 32, 8);
    else
      put(Table, Names.size() << 9, 4);
    put(Table, 0, 4 * (Image.ImportFormat - 1));
    Names += Name + '\0';
  }
  std::string Bytes;
  for (uint64_t Value : std::initializer_list<uint64_t>{
           0, 32, 80, 80 + Table.size(), Imports.size(), Image.ImportFormat, 0,
           0, /*segments*/ 3, 0, 16, 0, /*size*/ 32,
           Image.ChainFormat << 16 | 0x1000, Data, 0, MaxPointer})
    put(Bytes, Value, 4);
  // One page. A 32-bit one has its start in the overflow list.
  bool HasSeveral = Image.ChainFormat == 3;
  for (unsigned Value : {1, HasSeveral ? 0x8001 : 0, 0x8000, 0, 0, 0})
    put(Bytes, Value, 2);
  return Bytes + Table + Names;
}

std::string threadedBinds(const Words &Imports) {
  std::string Bytes = "\xD0\x02";
  for (const std::string &Name : Imports)
    Bytes += "\x3E\x40" + Name + '\0' + "\x51\x90";
  return Bytes + std::string("\x71\x00\xD1\x00", 4);
}

std::string section(StringRef Segment, StringRef Name, uint64_t Offset,
                    StringRef Bytes) {
  return formatv("{{sectname: {0}, segname: {1}, addr: {2}, size: {3}, "
                 "offset: {4}, align: 0, reloff: 0, nreloc: 0, flags: 0, "
                 "reserved1: 0, reserved2: 0, content: '{5}'}",
                 Name, Segment, Base + Offset, Bytes.size(), Offset,
                 toHex(Bytes));
}

uint64_t commandSize(bool Is64, uint64_t Sections) {
  return Is64 ? 72 + 80 * Sections : 56 + 68 * Sections;
}

std::string segment(bool Is64, StringRef Name, uint64_t Offset, uint64_t Size,
                    const Words &Sections) {
  return formatv(
      "- {{cmd: LC_SEGMENT{0}, cmdsize: {1}, segname: {2}, vmaddr: {3}, "
      "vmsize: 4096, fileoff: {4}, filesize: {5}, maxprot: 3, initprot: 3, "
      "nsects: {6}, flags: 0, Sections: [{7}]}\n",
      Is64 ? "_64" : "", commandSize(Is64, Sections.size()), Name,
      Base + Offset, Offset, Size, Sections.size(), join(Sections, ", "));
}

std::string fixupCommand(bool IsThreaded, size_t Size) {
  if (!IsThreaded)
    return formatv(
        "- {{cmd: LC_DYLD_CHAINED_FIXUPS, cmdsize: 16, dataoff: {0}, "
        "datasize: {1}}\n",
        LinkEdit, Size);
  return formatv("- {{cmd: LC_DYLD_INFO_ONLY, cmdsize: 48, rebase_off: 0, "
                 "rebase_size: 0, bind_off: {0}, bind_size: {1}, "
                 "weak_bind_off: 0, weak_bind_size: 0, lazy_bind_off: 0, "
                 "lazy_bind_size: 0, export_off: 0, export_size: 0}\n",
                 LinkEdit, Size);
}

} // namespace

std::string CraftedImage::write(const Workspace &Space) const {
  Writer Out(*this);
  uint64_t Records = writeRecords(Out);
  Words Imports = {"__objc_empty_cache", SuperclassSymbol};
  std::string Fixups =
      IsThreaded ? threadedBinds(Imports) : chainedFixups(*this, Imports);
  bool Is64 = Out.Word == 8;
  uint64_t CommandsSize = commandSize(Is64, 1) + commandSize(Is64, 2) +
                          commandSize(Is64, 0) + (IsThreaded ? 48 : 16) + 24;
  std::string Yaml = formatv(
      "--- !mach-o\nFileHeader: {{magic: {0}, cputype: {1}, cpusubtype: {2}, "
      "filetype: 8, ncmds: 5, sizeofcmds: {3}, flags: 0{4}}\nLoadCommands:\n",
      Is64 ? 0xFEEDFACF : 0xFEEDFACE, Is64 ? 0x100000C : 0x200000C,
      Is64 ? 0x80000002 : 1, CommandsSize, Is64 ? ", reserved: 0" : "");
  Yaml += segment(Is64, "__TEXT", 0, Data,
                  {section("__TEXT", "__cstring", Strings, Out.Names)});
  Yaml += segment(
      Is64, "__DATA", Data, LinkEdit - Data,
      {section("__DATA", "__objc_const", Data, Out.Bytes.substr(0, Records)),
       section("__DATA", "__objc_classlist", Data + Records,
               Out.Bytes.substr(Records))});
  Yaml += segment(Is64, "__LINKEDIT", LinkEdit, Fixups.size(), {});
  Yaml += fixupCommand(IsThreaded, Fixups.size());
  Yaml += formatv("- {{cmd: LC_ENCRYPTION_INFO_64, cmdsize: 24, cryptoff: 0, "
                  "cryptsize: {0}, cryptid: {1}, pad: 0}\n__LINKEDIT: '{2}'\n",
                  Data, IsEncrypted ? 1 : 0, toHex(Fixups));
  runTool(Space, "yaml2obj", {Space.write("image.yaml", Yaml), "-o", "image"});
  return Space.path("image");
}

} // namespace objclayout::test

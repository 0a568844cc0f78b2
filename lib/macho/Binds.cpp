// LLVM's bindTable is not used: it refuses the threaded binds of early arm64e
// files, and never returns from a damaged repeat count.

#include "macho/Fixups.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;
using namespace llvm::MachO;

namespace objclayout::macho {
namespace {

// From <mach-o/loader.h>.
constexpr uint8_t ThreadedOpcode = 0xD0, ThreadedSetTableSize = 0;

class BindMachine {
public:
  BindMachine(const object::MachOObjectFile &Object, Fixups &Into)
      : Opcodes(Object.getDyldInfoBindOpcodes(), true, 0), Into(Into),
        PointerSize(Object.getBytesInAddress()),
        BindsLeft(Object.getData().size() / PointerSize) {}

  Error run() {
    bool IsValid = true;
    while (IsValid && Next && !IsDone && !Opcodes.eof(Next))
      IsValid = step();
    if (!errorToBool(Next.takeError()) && IsValid)
      return Error::success();
    return createStringError("its bind opcodes are damaged at byte " +
                             Twine(Next.tell()));
  }

private:
  uint64_t number() { return Opcodes.getULEB128(Next); }
  bool step();
  bool bind(uint64_t Count, uint64_t Skip);
  bool thread(uint8_t Subcode);

  DataExtractor Opcodes;
  DataExtractor::Cursor Next{0};
  Fixups &Into;
  uint64_t PointerSize, BindsLeft;
  StringRef Symbol;
  uint64_t SegmentIndex = 0, Offset = 0;
  bool IsThreaded = false, IsDone = false;
};

} // namespace

bool BindMachine::step() {
  uint8_t Byte = Opcodes.getU8(Next), Immediate = Byte & BIND_IMMEDIATE_MASK;
  switch (Byte & BIND_OPCODE_MASK) {
  case BIND_OPCODE_DONE:
    IsDone = true;
    return true;
  case BIND_OPCODE_SET_DYLIB_ORDINAL_IMM:
  case BIND_OPCODE_SET_DYLIB_SPECIAL_IMM:
  case BIND_OPCODE_SET_TYPE_IMM:
    return true;
  case BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB:
    number();
    return true;
  case BIND_OPCODE_SET_ADDEND_SLEB:
    Opcodes.getSLEB128(Next);
    return true;
  case BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM:
    Symbol = Opcodes.getCStrRef(Next);
    return true;
  case BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
    SegmentIndex = Immediate;
    Offset = number();
    return true;
  case BIND_OPCODE_ADD_ADDR_ULEB:
    Offset += number();
    return true;
  case BIND_OPCODE_DO_BIND:
    return bind(1, 0);
  case BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB:
    return bind(1, number());
  case BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED:
    return bind(1, Immediate * PointerSize);
  case BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB: {
    uint64_t Count = number();
    return bind(Count, number());
  }
  case ThreadedOpcode:
    return thread(Immediate);
  default:
    return false;
  }
}

bool BindMachine::bind(uint64_t Count, uint64_t Skip) {
  if (IsThreaded) {
    Into.Imports.push_back(Symbol);
    return true;
  }
  if (SegmentIndex >= Into.Segments.size() || Count > BindsLeft)
    return false;
  BindsLeft -= Count;
  // Two of each class's five binds, in a field that is never read.
  if (Symbol == "__objc_empty_cache") {
    Offset += Count * (PointerSize + Skip);
    return true;
  }
  for (; Count; --Count, Offset += PointerSize + Skip)
    Into.Patches[Into.Segments[SegmentIndex].Address + Offset] = {0, Symbol};
  return true;
}

/// Threaded binds are arm64e chains whose imports are listed by opcodes.
bool BindMachine::thread(uint8_t Subcode) {
  IsThreaded = true;
  if (Subcode == ThreadedSetTableSize)
    number();
  else if (SegmentIndex < Into.Segments.size())
    Into.Segments[SegmentIndex].ChainFormat = DYLD_CHAINED_PTR_ARM64E;
  else
    return false;
  return true;
}

Error readBinds(const object::MachOObjectFile &Object, Fixups &Into) {
  return BindMachine(Object, Into).run();
}

} // namespace objclayout::macho

// Seed it with objects, archives and dylibs: it cannot guess a Mach-O header.

#include "macho/MachOReader.h"

using namespace llvm;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  consumeError(objclayout::readBinaryContents({Bytes, "/input"}).takeError());
  return 0;
}

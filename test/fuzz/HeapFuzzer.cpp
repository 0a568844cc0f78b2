#include "measured/Heap.h"

using namespace llvm;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Text(reinterpret_cast<const char *>(Data), Size);
  consumeError(objclayout::parseHeapListing(Text, "/input").takeError());
  return 0;
}

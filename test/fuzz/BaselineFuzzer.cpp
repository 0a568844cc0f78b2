#include "check/Baseline.h"

using namespace llvm;
using namespace objclayout;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Expected<Baseline> Read = parseBaseline(
      StringRef(reinterpret_cast<const char *>(Data), Size), "baseline");
  if (!Read) {
    consumeError(Read.takeError());
    return 0;
  }
  std::string Text;
  raw_string_ostream OS(Text);
  writeBaseline(OS, *Read);
  cantFail(parseBaseline(Text, "baseline"), "what was written must read back");
  return 0;
}

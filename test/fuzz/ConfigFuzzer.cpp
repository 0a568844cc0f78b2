#include "config/Config.h"

using namespace llvm;
using namespace objclayout;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Text(reinterpret_cast<const char *>(Data), Size);
  Expected<Config> Read = parseConfig(Text, "config", {"arch"});
  if (Read)
    Read->budgetFor("FeedItem");
  else
    consumeError(Read.takeError());
  return 0;
}

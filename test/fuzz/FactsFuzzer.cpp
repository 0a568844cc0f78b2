// Seals the input itself, so that the fuzzer gets past the checksum.

#include "analyzer/FactsFile.h"
#include "support/Archive.h"

using namespace objclayout;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto File = parseFactsFile("objc-layout facts 2\n" + seal({Data, Size}),
                             "/input.facts");
  llvm::consumeError(File ? linkProgram(std::move(File->Units), {}).takeError()
                          : File.takeError());
  return 0;
}

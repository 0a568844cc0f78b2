#include "syntax/SourceFile.h"

using namespace objclayout;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const SourceFile File("/input", std::string(Data, Data + Size));
  for (unsigned Index : File.mentions("a"))
    File.directive(Index);
  for (auto [Index, Next] : llvm::enumerate(File.tokens())) {
    const Place Where = File.placeOf(Next.Begin);
    if (File.tokenAt(Where) != Index || !File.encloses(0, Next.Branch))
      std::abort();
    File.line(Where.Line);
    File.skipBrackets(Index);
    File.endOfConditional(Index);
  }
  return 0;
}

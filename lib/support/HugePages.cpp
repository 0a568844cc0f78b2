#include "support/HugePages.h"
#include <algorithm>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace objclayout {

void expectAllocations([[maybe_unused]] size_t Bytes) {
#ifdef __GLIBC__
  constexpr size_t HugePage = 2 << 20, Most = 256 << 20;
  if (Bytes < 2 * HugePage)
    return;
  Bytes = std::min(Bytes, Most) / HugePage * HugePage;
  // The block must come from the heap proper, and stay in it once it is freed.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 2 * Most);
  if (void *Block = std::aligned_alloc(HugePage, Bytes)) {
    madvise(Block, Bytes, MADV_HUGEPAGE);
    std::free(Block);
  }
#endif
}

} // namespace objclayout

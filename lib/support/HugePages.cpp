#include "support/HugePages.h"
#include <algorithm>
#include <cstdlib>
#include <memory>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace objclayout {

#ifdef __GLIBC__
constexpr size_t HugePage = 2 << 20;
static char *const StartOfHeap = static_cast<char *>(sbrk(0));
#endif

void expectAllocations([[maybe_unused]] size_t Bytes) {
#ifdef __GLIBC__
  constexpr size_t Most = 256 << 20;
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

void rejoinHugePages() {
#ifdef __GLIBC__
  constexpr int Collapse = 25; // MADV_COLLAPSE, which older headers lack.
  void *Start = StartOfHeap;
  size_t Bytes = static_cast<char *>(sbrk(0)) - StartOfHeap;
  if (std::align(HugePage, HugePage, Start, Bytes))
    madvise(Start, Bytes / HugePage * HugePage, Collapse);
#endif
}

} // namespace objclayout

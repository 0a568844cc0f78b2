#include "support/HugePages.h"
#include <algorithm>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace objclayout {

[[maybe_unused]] constexpr size_t HugePage = 2 << 20;
[[maybe_unused]] static char *FirstHugePage = nullptr;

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
    FirstHugePage = static_cast<char *>(Block);
    std::free(Block);
  }
#endif
}

void rejoinHugePages() {
#ifdef __GLIBC__
  constexpr int Collapse = 25; // MADV_COLLAPSE, which older headers lack.
  const char *End = static_cast<char *>(sbrk(0));
  if (FirstHugePage && FirstHugePage < End)
    madvise(FirstHugePage, (End - FirstHugePage) / HugePage * HugePage,
            Collapse);
#endif
}

} // namespace objclayout

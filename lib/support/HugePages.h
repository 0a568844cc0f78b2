// A hint to the system before much memory is allocated in small pieces.

#ifndef OBJCLAYOUT_SUPPORT_HUGEPAGES_H
#define OBJCLAYOUT_SUPPORT_HUGEPAGES_H

#include <cstddef>

namespace objclayout {

/// Asks that about the next \p Bytes of the heap lie on huge pages. Faulting
/// them in 4 KiB at a time is a third of a large run. Only glibc is asked.
void expectAllocations(size_t Bytes);

} // namespace objclayout

#endif

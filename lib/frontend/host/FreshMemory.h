// A forked process pays for each of its parent's pages that it writes to, and
// malloc, by reusing freed blocks, spreads a file's few allocations over
// hundreds of them. So a file's process takes its first objects from new pages.

#ifndef OBJCLAYOUT_FRONTEND_HOST_FRESHMEMORY_H
#define OBJCLAYOUT_FRONTEND_HOST_FRESHMEMORY_H

namespace objclayout {

/// malloc puts off sorting the blocks that were freed until a large request.
/// This makes it do so before forking, not in each child.
void settleHeap();

/// From now on `new` carves up one fresh block, until that is used up.
void useFreshMemory();

} // namespace objclayout

#endif

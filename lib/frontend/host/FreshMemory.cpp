#include "frontend/host/FreshMemory.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/MemAlloc.h"
#include <new>

void objclayout::settleHeap() {
  // glibc sorts at most 10,000 blocks for each request.
  constexpr size_t Requests = 32, Large = 100'000;
  for (size_t Count = 0; Count < Requests; ++Count) {
    void *volatile Memory = llvm::safe_malloc(Large);
    std::free(Memory);
  }
}

// A sanitizer must see each allocation.
#if LLVM_ADDRESS_SANITIZER_BUILD || LLVM_THREAD_SANITIZER_BUILD

void objclayout::useFreshMemory() {}

#else

/// Enough for nearly any file's own code. Nothing in it is ever freed.
constexpr size_t BlockSize = 8 << 20;
alignas(std::max_align_t) static char Block[BlockSize];
static size_t Used = BlockSize;

void objclayout::useFreshMemory() { Used = 0; }

static void *allocate(size_t Size, size_t Alignment) {
  constexpr size_t Usual = alignof(std::max_align_t);
  if (Alignment > Usual) {
    void *Memory =
        std::aligned_alloc(Alignment, llvm::alignTo(Size, Alignment));
    if (!Memory)
      llvm::report_bad_alloc_error("out of memory");
    return Memory;
  }
  if (Size >= BlockSize - Used)
    return llvm::safe_malloc(Size);
  return Block + std::exchange(Used, llvm::alignTo(Used + Size + 1, Usual));
}

static void release(void *Memory) {
  if (reinterpret_cast<uintptr_t>(Memory) -
          reinterpret_cast<uintptr_t>(Block) >=
      BlockSize)
    std::free(Memory);
}

// The array and nothrow forms call these.
void *operator new(size_t Size) { return allocate(Size, 1); }
void *operator new(size_t Size, std::align_val_t Alignment) {
  return allocate(Size, static_cast<size_t>(Alignment));
}
void operator delete(void *Memory) noexcept { release(Memory); }
void operator delete(void *Memory, size_t) noexcept { release(Memory); }
void operator delete(void *Memory, std::align_val_t) noexcept {
  release(Memory);
}
void operator delete(void *Memory, size_t, std::align_val_t) noexcept {
  release(Memory);
}

#endif

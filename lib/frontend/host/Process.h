// The little of POSIX processes that LLVM does not wrap: fork without exec, and
// memory that stays shared across it.

#ifndef OBJCLAYOUT_FRONTEND_HOST_PROCESS_H
#define OBJCLAYOUT_FRONTEND_HOST_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"
#include <optional>
#include <string>
#include <sys/mman.h>
#include <vector>

namespace objclayout {

/// A zero-filled array that child processes write to, and their parents see.
template <class T> class SharedArray : public llvm::MutableArrayRef<T> {
public:
  explicit SharedArray(size_t Count)
      : llvm::MutableArrayRef<T>(map(Count), Count) {}
  SharedArray(const SharedArray &) = delete;
  SharedArray &operator=(const SharedArray &) = delete;
  ~SharedArray() { munmap(this->data(), bytes(this->size())); }

private:
  static size_t bytes(size_t Count) { return (Count + 1) * sizeof(T); }
  static T *map(size_t Count) {
    void *Memory = mmap(nullptr, bytes(Count), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (Memory == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
    return static_cast<T *>(Memory);
  }
};

/// A short text in shared memory, where a string's own pointer would be
/// useless.
struct FixedText {
  char Bytes[256];

  void assign(llvm::StringRef Text) {
    *llvm::copy(Text.take_front(sizeof(Bytes) - 1), Bytes) = '\0';
  }
  llvm::StringRef text() const { return Bytes; }
};

struct Forked {
  bool IsChild = false;
  /// In the parent: why the child did not end well, as "the parser crashed".
  std::optional<std::string> Failure;
};

/// Forks. The parent returns once the child has ended, or overrun its time.
Forked forkAndWait(unsigned TimeoutSeconds);

/// Gives this process so much more time, in place of what it had left.
void limitTime(unsigned Seconds);

/// A group for processes that must not outlive this one, even if it is killed.
/// Its leader waits on a pipe that only this process writes to, and kills the
/// group when that is closed.
class ProcessGroup {
public:
  ProcessGroup();
  ProcessGroup(const ProcessGroup &) = delete;
  ProcessGroup &operator=(const ProcessGroup &) = delete;
  /// Kills what is left of the group.
  ~ProcessGroup();

  /// Returns true in a new member. False in this process, also on failure.
  bool fork();

private:
  int Leader = -1, Lifeline = -1;
  std::vector<int> Members;
};

/// Cuts a new process off from the terminal and the environment, and limits
/// what a runaway parse can take.
void becomeWorker();

/// Ends the process without running its parent's clean-up.
[[noreturn]] void endProcess();

/// Writes all of it, or ends the process if nobody reads any more.
void sendFrame(int Pipe, llvm::StringRef Bytes);
/// Takes the first frame off \p Received, if it is all there.
std::optional<llvm::StringRef> takeFrame(llvm::StringRef &Received);

} // namespace objclayout

#endif

#include "frontend/host/Process.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-identifier-naming)

using namespace llvm;

namespace objclayout {

constexpr int OutOfMemory = 3, ReaderGone = 4;

void endProcess() { _exit(0); }

Forked forkAndWait(unsigned TimeoutSeconds) {
  alarm(0);
  pid_t Child = fork();
  if (Child < 0)
    return {false, "no process could be started: " + sys::StrError()};
  if (Child == 0) {
    alarm(TimeoutSeconds);
    return {true, std::nullopt};
  }
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return {false, "the parser did not finish in " +
                       std::to_string(TimeoutSeconds) + " s (see --timeout)"};
  if (WIFSIGNALED(Status))
    return {false,
            std::string("the parser crashed: ") + strsignal(WTERMSIG(Status))};
  switch (WEXITSTATUS(Status)) {
  case 0:
    return {};
  case ReaderGone:
    _exit(ReaderGone);
  case OutOfMemory:
    return {false, "the parser ran out of memory"};
  default:
    return {false, "the parser stopped on a fatal error"};
  }
}

void limitTime(unsigned Seconds) { alarm(Seconds); }

ProcessGroup::ProcessGroup() {
  int Ends[2];
  if (pipe(Ends))
    return;
  Leader = ::fork();
  if (Leader == 0) {
    close(Ends[1]);
    becomeWorker();
    char Byte;
    if (setpgid(0, 0) == 0 &&
        sys::RetryAfterSignal(-1, read, Ends[0], &Byte, 1) <= 0)
      kill(0, SIGKILL);
    endProcess();
  }
  close(Ends[0]);
  Lifeline = Ends[1];
  // Either process may get to it first.
  if (Leader > 0)
    setpgid(Leader, Leader);
}

bool ProcessGroup::fork() {
  const pid_t Child = Leader > 0 ? ::fork() : -1;
  if (Child < 0)
    return false;
  setpgid(Child, Leader);
  if (Child == 0)
    close(Lifeline);
  else
    Members.push_back(Child);
  return Child == 0;
}

ProcessGroup::~ProcessGroup() {
  if (Leader > 0) {
    kill(-Leader, SIGKILL);
    Members.push_back(Leader);
  }
  close(Lifeline);
  for (const pid_t Member : Members)
    sys::RetryAfterSignal(-1, waitpid, Member, nullptr, 0);
}

void becomeWorker() {
  int Nowhere = open("/dev/null", O_RDWR);
  for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(Nowhere, Stream);
  // Clang's driver reads CPATH, SDKROOT and more; only the database may count.
  static char *NoVariables[] = {nullptr};
  environ = NoVariables;
  for (int Signal :
       {SIGALRM, SIGCHLD, SIGINT, SIGTERM, SIGABRT, SIGILL, SIGTRAP, SIGSEGV})
    signal(Signal, SIG_DFL);
  signal(SIGPIPE, SIG_IGN);

  sys::Process::PreventCoreFiles();
  remove_bad_alloc_error_handler();
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemory); });
  // A sanitizer's shadow memory would count.
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD
  constexpr rlim_t MaxBytes = rlim_t{4} << 30;
  const rlimit Limit = {MaxBytes, MaxBytes};
  setrlimit(RLIMIT_DATA, &Limit);
#endif
}

constexpr size_t HeaderSize = sizeof(uint64_t);

void sendFrame(int Pipe, StringRef Bytes) {
  // A timeout in mid-frame would garble all later frames.
  alarm(0);
  std::string Frame(HeaderSize, '\0');
  support::endian::write64le(Frame.data(), Bytes.size());
  Frame += Bytes;
  for (StringRef Rest = Frame; !Rest.empty();) {
    ssize_t Written =
        sys::RetryAfterSignal(-1, write, Pipe, Rest.data(), Rest.size());
    if (Written < 0)
      _exit(ReaderGone);
    Rest = Rest.drop_front(Written);
  }
}

std::optional<StringRef> takeFrame(StringRef &Received) {
  if (Received.size() < HeaderSize)
    return std::nullopt;
  uint64_t Size = support::endian::read64le(Received.data());
  if (Received.size() - HeaderSize < Size)
    return std::nullopt;
  StringRef Frame = Received.substr(HeaderSize, Size);
  Received = Received.drop_front(HeaderSize + Size);
  return Frame;
}

} // namespace objclayout

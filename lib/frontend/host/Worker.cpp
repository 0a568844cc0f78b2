#include "frontend/host/Worker.h"
#include "frontend/host/ClassScan.h"
#include "frontend/host/NameScan.h"
#include "frontend/host/Preloads.h"
#include "frontend/host/SharedCompiler.h"
#include "support/HugePages.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace objclayout {

FileResult failureOf(StringRef File, const Twine &Reason) {
  FileResult Result;
  Result.Unit.Facts.Problems = {
      {Severity::Error, {File.str()}, ("not analysed: " + Reason).str()}};
  return Result;
}

IntrusiveRefCntPtr<TrackedFileSystem> diskFor(const CompileSetup &Setup,
                                              const ParseOptions &Options) {
  auto Disk = makeIntrusiveRefCnt<TrackedFileSystem>(
      /*ForgiveCase=*/Triple(Setup.Triple).isOSDarwin());
  Disk->replace(Options.Replacements);
  return Disk;
}

namespace {

/// These start as zeros, and all the processes of the worker see each change.
struct FileState {
  bool IsDone;
  /// What its rejections have cost, counting 1 for one that needed no fork.
  unsigned Wasted;
  /// The last base whose headers it rejected, and how many it has.
  unsigned AvoidedBase, AvoidedBases;
  /// How many SDK headers were parsed ahead for it.
  unsigned HeadersAhead;
  /// How often it has been a follower, and how far it got the last time.
  unsigned TriesAsFollower;
  enum class Turn { Waiting, Begun, Rejected } AsFollower;
  FixedText WhyRejected;
  /// Its last rejection would not have happened with only the segments before
  /// this one, in the host that is now running. Otherwise 0.
  SegmentId FitsUpTo;
};

struct Progress {
  /// Counts the scan and the bases from 1.
  unsigned Base;
  /// How many of them have lacked a name of the SDK.
  unsigned NamesLeftOut;
  /// The file being read, if any, and whether others were read before it in the
  /// same host. A crash or a hang is then not known to be its own fault.
  bool HasFile, FollowsOthers;
  unsigned File;
  Preloads Ahead;
  bool IsPreloading;
};

/// Every process of the tree has a copy, which says where in the tree it is.
class ProcessTree final : public CompilerController {
public:
  ProcessTree(const Batch &Work, const Worker &Self)
      : Work(Work), Self(Self), States(Work.Jobs.size()),
        Now(SharedProgress[0]) {}

  void runWorker();

private:
  enum class Role { Base, Host, File };

  static constexpr unsigned MaxWasted = 30, CostOfFork = 5, MaxAvoidedBases = 2,
                            MaxHeadersAhead = 32;
  /// A host grows with each file, and a larger one forks more slowly.
  static constexpr size_t MaxFilesOfHost = 800;
  /// The more files a file process takes, the more of their names clash.
  static constexpr unsigned MaxFollowers = 32, MaxTriesAsFollower = 2;

  CompilerInput nextInput(const CompilerState &State) override;
  bool takeFile() override;
  void onNewSdkHeader(StringRef Directive, uint64_t Tokens) override;
  bool selectFrom(SdkSelection &Selected) override;
  [[noreturn]] void onNameLeftOut(StringRef Name) override;
  void onRejected(const Rejection &Why) override;
  void onFailed(const std::string &Reason) override {
    send(Now.File, failureOf(jobOf(Now.File).File, Reason));
  }
  void onFinished(FileResult Result) override;

  void finishClassless();
  [[noreturn]] void runBase(unsigned First);
  std::optional<CompilerInput> takePreload();
  void putCommonRejectionsFirst();
  void becomeHost();
  bool isWorthGoingOn(const CompilerState &State) const;
  void leaveCheckpoint(const CompilerState &State);
  CompilerInput nextFile();
  CompilerInput nextFollower();
  CompilerInput startOn(unsigned File);
  bool mayFollow(unsigned File) const;
  void onProcessLost(const Forked &Child);
  void send(unsigned File, FileResult Result);

  const CompileJob &jobOf(unsigned File) const {
    return Self.Jobs[Work.Jobs[File]];
  }
  const CompileSetup &setupOf(unsigned File) const {
    return Self.Sources.Setups[jobOf(File).Setup];
  }
  bool isPending(unsigned File) const;
  bool claim(unsigned File);
  /// A struct that is asked for is mentioned in no text.
  bool mayShare() const {
    return Self.Options.ShareImports && Self.Options.StructName.empty();
  }
  /// A full parse can turn on any method that some header declares, which
  /// nothing checks.
  bool needsOwnHost(unsigned File) const {
    return !mayShare() || Work.Mode.ParsesBodies ||
           States[File].Wasted >= MaxWasted;
  }
  SmallVector<unsigned, 0> pendingFiles() const;
  SmallVector<const CompileJob *> jobsOf(ArrayRef<unsigned> Files) const {
    return map_to_vector(Files, [&](unsigned File) { return &jobOf(File); });
  }

  const Batch &Work;
  const Worker &Self;
  SharedArray<FileState> States;
  SharedArray<Progress> SharedProgress{1};
  Progress &Now;

  Role Place = Role::Base;
  IntrusiveRefCntPtr<TrackedFileSystem> Disk;
  /// How much of the disk's log the main process has.
  size_t Sent = 0;
  /// The segments before these are the base's, and the host's.
  SegmentId EndOfBase = 0, EndOfHost = 0;
  /// The files that this host has still to try, the next one last.
  SmallVector<unsigned, 0> Queue;
  /// The files whose imports the host has read, and which the next file process
  /// is to take after its own.
  SmallVector<unsigned, 0> Followers;
  bool IsFollowing = false;
  unsigned Tried = 0;
  /// How many of this host's file processes in a row have finished nothing.
  unsigned FailedForks = 0;
  /// How many tokens the base had parsed when it forked this host.
  uint64_t TokensOfBase = 0;
  /// The same for the host's last checkpoint.
  uint64_t TokensOfCheckpoint = 0;
  /// No other file waits for this base.
  bool IsLastOfBase = false;
};

} // namespace

static bool isFrameworkImport(StringRef Directive) {
  return Directive.contains('/') && any_of(Directive, isUpper);
}

bool ProcessTree::isPending(unsigned File) const {
  const unsigned Owner = Self.Owners[Work.Jobs[File]];
  return !States[File].IsDone && (!Owner || Owner == Self.Number) &&
         States[File].AvoidedBase != Now.Base;
}

bool ProcessTree::claim(unsigned File) {
  unsigned Owner = 0;
  return isPending(File) &&
         (Self.Owners[Work.Jobs[File]].compare_exchange_strong(Owner,
                                                               Self.Number) ||
          Owner == Self.Number);
}

SmallVector<unsigned, 0> ProcessTree::pendingFiles() const {
  SmallVector<unsigned, 0> Files;
  copy_if(seq<unsigned>(States.size()), std::back_inserter(Files),
          [&](unsigned File) { return isPending(File); });
  // Neighbours have the most imports in common, so two workers start far apart.
  if (Self.Number % 2 == 0)
    std::ranges::reverse(Files);
  return Files;
}

void ProcessTree::send(unsigned File, FileResult Result) {
  Message Note{.Job = Work.Jobs[File],
               .FirstSeen = static_cast<unsigned>(Sent),
               .Result = std::move(Result)};
  if (Disk)
    Note.Seen.assign(Disk->observations().begin() + Sent,
                     Disk->observations().end());
  sendFrame(Self.Pipe, encode(Note));
  States[File].IsDone = true;
  Sent += Note.Seen.size();
  Now.HasFile = false;
}

void ProcessTree::onProcessLost(const Forked &Child) {
  if (!Child.Failure || !Now.HasFile)
    return;
  FileState &State = States[Now.File];
  if (std::exchange(Now.IsPreloading, false)) {
    State.HeadersAhead = MaxHeadersAhead;
  } else if (Now.FollowsOthers) {
    State.Wasted = MaxWasted;
    State.WhyRejected.assign(*Child.Failure + " after reading other files");
  } else {
    onFailed(*Child.Failure);
  }
  Now.HasFile = false;
}

//===----------------------------------------------------------------------===//
// The worker and the base
//===----------------------------------------------------------------------===//

/// The scan has a process of its own, so that nothing is lost if it fails.
void ProcessTree::finishClassless() {
  const auto Files = pendingFiles();
  if (Files.empty() || !isWorthScanning(setupOf(0), Work.Mode, Self.Options) ||
      !forkAndWait(Self.Options.TimeoutSeconds).IsChild)
    return;
  Disk = diskFor(setupOf(0), Self.Options);
  scanForClasses(Self.Sources, jobsOf(Files), *Disk,
                 [&](size_t Index, FileResult Result) {
                   if (claim(Files[Index]))
                     send(Files[Index], std::move(Result));
                 });
  endProcess();
}

void ProcessTree::runWorker() {
  ++Now.Base;
  finishClassless();
  while (true) {
    ++Now.Base;
    const auto Files = pendingFiles();
    const auto *First =
        find_if(Files, [&](unsigned File) { return claim(File); });
    if (First == Files.end())
      return;
    Now = {.Base = Now.Base,
           .NamesLeftOut = Now.NamesLeftOut,
           .HasFile = true,
           .File = *First};
    const Forked Base = forkAndWait(Self.Options.TimeoutSeconds);
    if (Base.IsChild)
      runBase(*First);
    onProcessLost(Base);
  }
}

void ProcessTree::runBase(unsigned First) {
  Disk = diskFor(setupOf(First), Self.Options);
  // A fork copies, and an exit drops, one entry for each page of any size.
  constexpr size_t BytesOfSdk = 32 << 20, BytesPerFile = 1 << 20;
  expectAllocations(BytesOfSdk + Work.Jobs.size() * BytesPerFile);
  Error Failure = runSharedCompiler(Self.Sources, setupOf(First), Work.Mode,
                                    Self.Options, *Disk, *this);
  if (Failure && Now.HasFile) {
    const std::string Reason = toString(std::move(Failure));
    // If Clang did not even start, it will not for any file with these flags.
    const unsigned Failed = Now.File;
    for (unsigned File : pendingFiles())
      if ((File == Failed ||
           (!EndOfBase && jobOf(File).Setup == jobOf(Failed).Setup)) &&
          claim(File))
        send(File, failureOf(jobOf(File).File, Reason));
  }
  endProcess();
}

/// After one name that was not foreseen the scan takes in the bodies too, and
/// after a second the files get the whole SDK.
bool ProcessTree::selectFrom(SdkSelection &Selected) {
  const auto Jobs = jobsOf(pendingFiles());
  if (!mayShare() || Work.Mode.ParsesBodies || Now.NamesLeftOut > 1 ||
      Jobs.empty() || (!Selected.Libcxx && !isQuickToScan(Jobs)))
    return false;
  scanNames(Self.Sources, Jobs, Self.Options, /*WithBodies=*/Now.NamesLeftOut,
            Selected);
  return true;
}

void ProcessTree::onNameLeftOut(StringRef Name) {
  ++Now.NamesLeftOut;
  States[Now.File].WhyRejected.assign(
      ("it was not foreseen that it needs '" + Name + "' of the SDK").str());
  for (FileState &State : States)
    State.AvoidedBase = Now.Base;
  endProcess();
}

std::optional<CompilerInput> ProcessTree::takePreload() {
  const Preloads::Import *Next = Now.Ahead.take(Place == Role::Base);
  Now.IsPreloading = Next;
  if (!Next)
    return std::nullopt;
  limitTime(Self.Options.TimeoutSeconds);
  return CompilerInput{.Setup = &setupOf(Next->File),
                       .Directive = Next->Directive.text().str()};
}

CompilerInput ProcessTree::nextInput(const CompilerState &State) {
  if (!State.CanServeMore) {
    if (Now.IsPreloading)
      States[Now.File].HeadersAhead = MaxHeadersAhead;
    else if (Place == Role::Base && Now.HasFile)
      onFailed("the file that -imacros names ends inside a declaration");
    Now.IsPreloading = false;
    endProcess();
  }
  if (Place == Role::File)
    return nextFollower();
  EndOfHost = State.NextSegment;
  while (true) {
    if (Place == Role::Base && pendingFiles().empty())
      endProcess();
    if (std::optional<CompilerInput> Preload = takePreload())
      return *Preload;
    if (Place == Role::Host) {
      if (!isWorthGoingOn(State))
        endProcess();
      leaveCheckpoint(State);
      return nextFile();
    }

    EndOfBase = State.NextSegment;
    TokensOfBase = State.Tokens;
    Queue = pendingFiles();
    if (Queue.empty())
      endProcess();
    putCommonRejectionsFirst();
    Now.File = Queue.front();
    IsLastOfBase = Queue.size() == 1;
    const Forked Host = IsLastOfBase ? Forked{.IsChild = true}
                                     : forkAndWait(Self.Options.TimeoutSeconds);
    if (Host.IsChild)
      becomeHost();
    else
      onProcessLost(Host);
  }
}

//===----------------------------------------------------------------------===//
// A host and its files
//===----------------------------------------------------------------------===//

/// A host parses its headers as its first files have them. Files that were
/// rejected for one reason mostly agree with each other, and one that is
/// rejected again and again may agree with none.
void ProcessTree::putCommonRejectionsFirst() {
  StringMap<int> Counts;
  for (unsigned File : Queue)
    ++Counts[States[File].WhyRejected.text()];
  const int Start = Queue.front();
  std::ranges::sort(Queue, {}, [&](int File) {
    return std::tuple(-Counts[States[File].WhyRejected.text()],
                      MaxWasted - std::min(States[File].Wasted, MaxWasted),
                      std::abs(File - Start));
  });
}

void ProcessTree::becomeHost() {
  Place = Role::Host;
  TokensOfCheckpoint = TokensOfBase;
  for (FileState &State : States)
    State.FitsUpTo = 0;
  if (needsOwnHost(Queue.front()))
    Queue.resize(1);
  else
    erase_if(Queue, [&](unsigned File) { return needsOwnHost(File); });
  Queue.resize(
      divideCeil(Queue.size(), divideCeil(Queue.size(), MaxFilesOfHost)));
  std::ranges::reverse(Queue);
}

/// Once a host has parsed much it forks, and goes on in the child. The parent
/// is a checkpoint: when the child has ended, it takes the files that were
/// rejected only for what came later. Checkpoints cost memory, so each is
/// further from the last.
void ProcessTree::leaveCheckpoint(const CompilerState &State) {
  const uint64_t Distance =
      std::max<uint64_t>(40'000, (TokensOfCheckpoint - TokensOfBase) / 2);
  while (Queue.size() > 1 && State.Tokens - TokensOfCheckpoint > Distance) {
    const Forked Rest = forkAndWait(Self.Options.TimeoutSeconds);
    if (Rest.IsChild) {
      TokensOfCheckpoint = State.Tokens;
      return;
    }
    onProcessLost(Rest);
    Followers.clear();
    Queue = pendingFiles();
    erase_if(Queue, [&](unsigned File) {
      return States[File].FitsUpTo < State.NextSegment || needsOwnHost(File);
    });
    if (Queue.empty())
      endProcess();
    for (const unsigned File : Queue)
      States[File].FitsUpTo = 0;
    putCommonRejectionsFirst();
    std::ranges::reverse(Queue);
  }
}

/// Files that were rejected before may fit only with their neighbours, as those
/// of twenty sample apps that each have an AppDelegate do. So a host gives up
/// on them once the forks that failed in a row have cost as much as a new host.
bool ProcessTree::isWorthGoingOn(const CompilerState &State) const {
  constexpr uint64_t TokensPerFailedFork = 20'000;
  return Queue.empty() || !Followers.empty() || !States[Queue.back()].Wasted ||
         FailedForks < 2 + (State.Tokens - TokensOfBase) / TokensPerFailedFork;
}

CompilerInput ProcessTree::startOn(unsigned File) {
  Now.File = File;
  Now.HasFile = true;
  Now.FollowsOthers = Tried++;
  if (Self.ReportsStarts)
    sendFrame(Self.Pipe,
              encode(Message{.Job = Work.Jobs[File], .IsStart = true}));
  limitTime(Self.Options.TimeoutSeconds);
  return {&setupOf(File), jobOf(File).File};
}

CompilerInput ProcessTree::nextFile() {
  while (!Queue.empty() && !claim(Queue.back()))
    Queue.pop_back();
  // The file that the followers were waiting for may have been rejected.
  const bool LacksLeader = !Followers.empty() &&
                           (Queue.empty() || jobOf(Queue.back()).Setup !=
                                                 jobOf(Followers.back()).Setup);
  if (LacksLeader)
    return startOn(Followers.pop_back_val());
  if (Queue.empty())
    endProcess();
  return startOn(Queue.pop_back_val());
}

CompilerInput ProcessTree::nextFollower() {
  if (Followers.empty())
    endProcess();
  IsFollowing = true;
  States[Followers.back()].AsFollower = FileState::Turn::Begun;
  return startOn(Followers.pop_back_val());
}

/// The first file of a host does not wait, so that each host finishes one. Nor
/// does one that has been rejected, as further headers may do that again. And
/// a change of setup would have to be repeated in the file process.
bool ProcessTree::mayFollow(unsigned File) const {
  return Tried > 1 && Followers.size() < MaxFollowers && !Queue.empty() &&
         jobOf(Queue.back()).Setup == jobOf(File).Setup &&
         !States[File].Wasted &&
         States[File].TriesAsFollower < MaxTriesAsFollower;
}

bool ProcessTree::takeFile() {
  if (IsFollowing || (Queue.empty() && Followers.empty()))
    return true;
  const unsigned File = Now.File;
  if (mayFollow(File)) {
    ++States[File].TriesAsFollower;
    States[File].AsFollower = FileState::Turn::Waiting;
    Followers.push_back(File);
    Now.HasFile = false;
    return false;
  }
  const Forked Child = forkAndWait(Self.Options.TimeoutSeconds);
  if (Child.IsChild) {
    Place = Role::File;
    return true;
  }
  FailedForks = States[File].IsDone ? 0 : FailedForks + 1;
  if (!Child.Failure && States[File].IsDone)
    Sent = Disk->observations().size();
  if (Now.File == File && Now.Ahead.hasAnyForHost())
    Queue.push_back(File);
  onProcessLost(Child);
  for (const unsigned Each : std::exchange(Followers, {}))
    if (States[Each].AsFollower == FileState::Turn::Waiting)
      Followers.push_back(Each);
    else if (States[Each].AsFollower == FileState::Turn::Begun &&
             isPending(Each) && !needsOwnHost(Each))
      Queue.push_back(Each);
  limitTime(Self.Options.TimeoutSeconds);
  return false;
}

void ProcessTree::onNewSdkHeader(StringRef Directive, uint64_t Tokens) {
  FileState &State = States[Now.File];
  // A file that rejects a base mostly does so for the C or C++ library. So a
  // framework, such as <UIKit/UIKit.h>, is parsed ahead for it once more.
  if (!mayShare() || IsLastOfBase || State.HeadersAhead >= MaxHeadersAhead ||
      State.AvoidedBases >= MaxAvoidedBases + isFrameworkImport(Directive))
    return;
  if (Place == Role::File
          ? Now.Ahead.addFromFile(Directive, Now.File)
          : Now.Ahead.addFromHost(Directive, Now.File,
                                  {.IsAtFirstFile = Tried == 1,
                                   .Tokens = Tokens - TokensOfBase,
                                   .FilesLeft = Queue.size()})) {
    ++State.HeadersAhead;
    endProcess();
  }
}

void ProcessTree::onRejected(const Rejection &Why) {
  FileState &State = States[Now.File];
  Now.HasFile = false;
  // Another file's own text may be to blame, and the host has none of that.
  if (IsFollowing && Why.Other >= EndOfHost)
    return;
  State.AsFollower = FileState::Turn::Rejected;
  State.WhyRejected.assign(Why.Reason);
  // If that keeps failing, the cause lies earlier than the rejection says.
  State.FitsUpTo =
      State.Wasted < 2 * CostOfFork ? std::min(Why.Cause, EndOfHost) : 0;
  // Segment 0 has only what Clang predefines.
  if (!Now.FollowsOthers || (Why.Cause && Why.Cause < EndOfBase)) {
    State.AvoidedBase = Now.Base;
    ++State.AvoidedBases;
  } else {
    State.Wasted += Why.Next == Rejection::Cure::Alone ? MaxWasted
                    : Place == Role::File              ? CostOfFork
                                                       : 1;
  }
}

void ProcessTree::onFinished(FileResult Result) {
  std::string &Why = Result.Unit.WhyNotShared =
      States[Now.File].WhyRejected.text();
  if (Why.empty() && !Result.Unit.SharedImports)
    Why = !mayShare() ? "sharing is off"
          : Work.Jobs.size() == 1
              ? "no other file has its target, language and other such flags"
              : "no earlier file imports any of its headers";
  send(Now.File, std::move(Result));
  if (Place != Role::File)
    endProcess();
}

void workOn(const Batch &Work, const Worker &Self) {
  ProcessTree(Work, Self).runWorker();
}

} // namespace objclayout

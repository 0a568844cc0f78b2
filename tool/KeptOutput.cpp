// Keeps what a command printed, with all that it rests on, for the next run of
// the same command line.

#include "Commands.h"
#include "files/Recording.h"
#include "support/CacheEntry.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace objclayout {
namespace {

struct KeptOutput {
  /// See hashOfSurroundings() and Recording::Unobserved.
  uint64_t Surroundings = 0, Unobserved = 0;
  std::vector<Observation> Seen;
  Printout Printed;
  Outcome Status = Outcome::Done;

  template <class Archive> friend void transfer(Archive &A, KeptOutput &Kept) {
    A(Kept.Surroundings, Kept.Unobserved, Kept.Seen, Kept.Printed.Problems,
      Kept.Printed.Output, Kept.Printed.Asides);
    A.choice(Kept.Status, Outcome::Trouble);
  }
};

} // namespace

/// Tells this program from any other build. Empty if it cannot be found.
static std::string programIdentity() {
  static int Anchor;
  const std::string Path = sys::fs::getMainExecutable("", &Anchor);
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status))
    return "";
  const uint64_t Time =
      Status.getLastModificationTime().time_since_epoch().count();
  return encode(Path, std::string(OBJCLAYOUT_VERSION), Status.getSize(), Time,
                Status.getUniqueID().getFile());
}

/// Of what bears on the output besides the command line and the files that the
/// command itself reads.
static uint64_t hashOfSurroundings(const Options &Given,
                                   const std::string &Program) {
  SmallString<256> Home;
  sys::path::home_directory(Home);
  return xxh3_64bits(encode(Program, Given.Settings.File, Given.Settings.Text,
                            hashOf(Given.Request.Sources), std::string(Home),
                            Given.Color, Given.Width));
}

static bool stillHolds(KeptOutput &Kept, Analyzer &Inputs, bool &HasNewStamps) {
  Recording Log;
  if (!all_of(Kept.Seen, [&](Observation &Seen) {
        return Log.files().stillHolds(Seen, HasNewStamps);
      }))
    return false;
  // If this fails, the command will fail too and say why.
  return expectedToOptional(Inputs.analyze()) &&
         Log.Unobserved == Kept.Unobserved;
}

static Expected<Outcome> repeat(const Options &Given, const KeptOutput &Kept) {
  if (Given.Request.OnParsed)
    WithColor::note(errs(), "objc-layout")
        << "no input has changed, so the output is from the cache too\n";
  printProblems(Given, Kept.Printed.Problems);
  if (Error Failure = writeOutput(
          Given, [&](raw_ostream &Out) { Out << Kept.Printed.Output; }))
    return Failure;
  printAsides(Given, Kept.Printed.Asides);
  return Kept.Status;
}

Expected<Outcome> runOrRepeat(Runner Run, Options &Given, Analyzer &Inputs) {
  const std::string Program = programIdentity();
  if (Given.Request.CacheDir.empty() || Program.empty())
    return Run(Given, Inputs);
  const CacheEntry<KeptOutput> Entry(Given.Request.CacheDir,
                                     "output 1 " + Given.Invocation);
  const uint64_t Surroundings = hashOfSurroundings(Given, Program);
  bool HasNewStamps = false;
  if (std::optional<KeptOutput> Kept = Entry.read();
      Kept && Kept->Surroundings == Surroundings &&
      stillHolds(*Kept, Inputs, HasNewStamps)) {
    if (HasNewStamps)
      Entry.write(*Kept);
    return repeat(Given, *Kept);
  }

  Recording Log;
  KeptOutput New{Surroundings};
  Given.Copy = &New.Printed;
  Expected<Outcome> Result = Run(Given, Inputs);
  Given.Copy = nullptr;
  if (Result && Log.IsRepeatable && Log.Unobserved && New.Printed.IsWhole) {
    New.Unobserved = *Log.Unobserved;
    New.Seen = Log.take();
    New.Status = *Result;
    Entry.write(New);
  }
  return Result;
}

} // namespace objclayout

#include "Commands.h"
#include "support/Escape.h"
#include "support/Files.h"

#include "llvm/Support/WithColor.h"
#include <map>

using namespace llvm;

namespace objclayout {

namespace {

/// Passes the output on, and copies it while it is small enough to keep.
class CopyingStream : public raw_ostream {
public:
  CopyingStream(raw_ostream &Into, Printout &Copy) : Into(Into), Copy(Copy) {}
  ~CopyingStream() override { flush(); }

private:
  void write_impl(const char *Bytes, size_t Size) override {
    // More would push the facts of other projects out of the cache.
    constexpr size_t MostBytes = 32 << 20;
    Into.write(Bytes, Size);
    Copy.IsWhole &= Copy.Output.size() + Size <= MostBytes;
    if (Copy.IsWhole)
      Copy.Output.append(Bytes, Size);
  }
  uint64_t current_pos() const override { return Into.tell(); }

  raw_ostream &Into;
  Printout &Copy;
};

} // namespace

void printProgress(size_t Done, size_t All) {
  constexpr StringLiteral ClearLine = "\r\033[K";
  if (Done == All)
    errs() << ClearLine;
  else if (Done * 200 / All != (Done - 1) * 200 / All)
    errs() << (ClearLine + "Parsing " + Twine(Done) + " of " + Twine(All) +
               " files")
                  .str();
}

void printStats(const ParseCounts &Counts) {
  WithColor::note(errs(), "objc-layout")
      << "parsed " << Counts.Parsed << " of " << Counts.Jobs
      << " files, of which " << Counts.Shared
      << " shared imports; the cache had the rest\n";
  if (Counts.WhyNotShared.empty())
    return;
  constexpr size_t MostReasons = 10;
  std::vector<std::pair<std::string, size_t>> Reasons(
      Counts.WhyNotShared.begin(), Counts.WhyNotShared.end());
  sort(Reasons, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  WithColor::note(errs(), "objc-layout")
      << "the commonest reasons why files shared nothing, or were parsed "
         "again:\n";
  for (const auto &[Reason, Count] : ArrayRef(Reasons).take_front(MostReasons))
    errs() << "  " << Count << (Count == 1 ? " file: " : " files: ") << Reason
           << "\n";
}

Outcome printProblems(const Options &Given, ArrayRef<Problem> Problems) {
  if (Given.Copy)
    Given.Copy->Problems = Problems;
  // One missing header may be imported in hundreds of places.
  std::map<StringRef, size_t> Repeats;
  for (const Problem &Trouble : Problems)
    Repeats[Trouble.Message] += Trouble.Level != Severity::Error;

  Outcome Result = Outcome::Done;
  for (const Problem &Trouble : Problems) {
    const bool IsError = Trouble.Level == Severity::Error;
    const size_t Count = IsError || Given.Detail == Verbosity::Verbose
                             ? 1
                             : std::exchange(Repeats[Trouble.Message], 0);
    if (!Count || (!IsError && Given.Detail == Verbosity::Quiet))
      continue;
    std::string Prefix =
        printable(Trouble.Where.File.empty() ? "objc-layout"
                                             : Given.Shorten(Trouble.Where));
    raw_ostream &Out = Trouble.Level == Severity::Error
                           ? WithColor::error(errs(), Prefix)
                       : Trouble.Level == Severity::Warning
                           ? WithColor::warning(errs(), Prefix)
                           : WithColor::note(errs(), Prefix);
    Out << printable(Given.Shorten(Trouble.Message))
        << (Count > 1
                ? " (and " + std::to_string(Count - 1) + " more like it)\n"
                : "\n");
    if (IsError)
      Result = Outcome::Trouble;
  }
  return Result;
}

Error writeOutput(const Options &Given,
                  function_ref<void(raw_ostream &)> Write) {
  if (Error Failure = checkOutput(Given, Given.Output))
    return Failure;
  return writeFile(Given.Output, [&](raw_ostream &Out) {
    Out.enable_colors(Given.Color);
    if (!Given.Copy)
      return Write(Out);
    CopyingStream Both(Out, *Given.Copy);
    Both.enable_colors(Given.Color);
    Write(Both);
  });
}

void printAsides(const Options &Given, StringRef Text) {
  if (Given.Copy)
    Given.Copy->Asides = Text;
  errs() << Text;
}

} // namespace objclayout

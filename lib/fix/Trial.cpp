#include "fix/Trial.h"

using namespace llvm;

namespace objclayout {

std::map<std::string, std::string> textsOf(const Revisions &Files) {
  std::map<std::string, std::string> Texts;
  for (const auto &[Path, File] : Files)
    Texts[Path] = File.text();
  return Texts;
}

bool TrialRunner::survey() {
  if (AllFinished)
    return *AllFinished;
  const ParseResult Parsed = parseJobs(Sources, Sources.Jobs, Parsing);
  for (auto [Job, Unit] : enumerate(Parsed.Units)) {
    std::set<StringRef> Paths = {Sources.Jobs[Job].File};
    for (unsigned Index : Unit.Reads)
      Paths.insert(Parsed.Seen[Index].Path);
    for (StringRef Path : Paths)
      Readers[Path.str()].push_back(Job);
  }
  AllFinished = all_of(Parsed.Units,
                       [](const ParsedUnit &Unit) { return Unit.Finished; });
  return *AllFinished;
}

std::vector<std::string> TrialRunner::filesRead() const {
  const auto Paths = make_first_range(Readers);
  return {Paths.begin(), Paths.end()};
}

ParseResult TrialRunner::compile(ArrayRef<unsigned> Jobs,
                                 std::map<std::string, std::string> Texts,
                                 Depth How) const {
  std::vector<CompileJob> Chosen;
  for (unsigned Job : Jobs)
    Chosen.push_back(Sources.Jobs[Job]);
  ParseOptions Options = Parsing;
  Options.CheckBodies = How == Depth::Bodies;
  Options.Replacements = std::move(Texts);
  return parseJobs(Sources, Chosen, Options);
}

/// What a job's errors were before matters only if it has some now.
void TrialRunner::learnErrors(ArrayRef<unsigned> Jobs,
                              const ParseResult &Edited,
                              const Revisions &Files) {
  std::vector<unsigned> Unknown;
  for (auto [Job, Unit] : zip_equal(Jobs, Edited.Units))
    if (!Unit.Errors.empty() && !OriginalErrors.contains(Job))
      Unknown.push_back(Job);
  if (Unknown.empty())
    return;
  std::map<std::string, std::string> Texts;
  for (const auto &[Path, File] : Files)
    Texts[Path] = File.original();
  ParseResult Parsed = compile(Unknown, std::move(Texts), Depth::Bodies);
  for (auto [Job, Unit] : zip_equal(Unknown, Parsed.Units))
    OriginalErrors[Job] = std::move(Unit.Errors);
}

ArrayRef<Problem> TrialRunner::originalErrors(unsigned Job) const {
  const auto Known = OriginalErrors.find(Job);
  return Known == OriginalErrors.end() ? ArrayRef<Problem>()
                                       : ArrayRef(Known->second);
}

bool TrialRunner::compilesAsBefore(const Revisions &Files) {
  std::set<unsigned> Involved;
  for (const std::string &Path : make_first_range(Files))
    Involved.insert(Readers[Path].begin(), Readers[Path].end());
  const auto Jobs = to_vector(Involved);
  const ParseResult Parsed = compile(Jobs, textsOf(Files), Depth::Bodies);
  learnErrors(Jobs, Parsed, Files);
  return all_of(zip_equal(Jobs, Parsed.Units), [&](const auto &Entry) {
    const auto &[Job, Unit] = Entry;
    return Unit.Finished && newErrors(originalErrors(Job), Unit.Errors).empty();
  });
}

static StringRef lineIn(const std::map<std::string, std::string> &Texts,
                        const Place &Where) {
  const auto Found = Texts.find(Where.File);
  StringRef Rest = Found == Texts.end() ? StringRef() : Found->second;
  for (unsigned Line = 1; Line < Where.Line && !Rest.empty(); ++Line)
    Rest = Rest.split('\n').second;
  return Rest.split('\n').first;
}

Expected<Trial> TrialRunner::run(const Program &Linked, Revisions Files,
                                 ArrayRef<Candidate> Batch, SourceTree &Tree,
                                 Depth How) {
  std::map<std::string, std::vector<const Edit *>> Edits;
  // For each job, the candidates whose edits it reads.
  std::map<unsigned, std::vector<size_t>> Involved;
  for (auto [Index, Next] : enumerate(Batch))
    for (const Edit &Change : Next.Edits) {
      Edits[Change.Begin.File].push_back(&Change);
      for (unsigned Job : Readers[Change.Begin.File])
        if (auto &Known = Involved[Job]; Known.empty() || Known.back() != Index)
          Known.push_back(Index);
    }
  for (auto &[Path, Changes] : Edits)
    Files.try_emplace(Path, Tree.file(Path)->text().str())
        .first->second.apply(std::move(Changes));
  const auto Texts = textsOf(Files);

  const auto Jobs = to_vector(make_first_range(Involved));
  ParseResult Parsed = compile(Jobs, Texts, How);
  learnErrors(Jobs, Parsed, Files);
  Verdict Outcome;
  std::vector<LinkInput> Inputs = Linked.Inputs;
  for (auto [Job, Unit] : zip_equal(Jobs, Parsed.Units)) {
    if (!Unit.Finished)
      Outcome.suspect(Involved[Job], placeText({Sources.Jobs[Job].File}) +
                                         " could not be compiled to prove it");
    judgeErrors(
        newErrors(originalErrors(Job), Unit.Errors), Batch, Involved[Job],
        [&](const Place &Where) { return lineIn(Texts, Where); }, Outcome);
    Inputs[Job].Unit = std::make_shared<UnitFacts>(std::move(Unit.Facts));
  }
  // After an error, the layouts would accuse the innocent as well.
  if (!Outcome.isClean())
    return Trial{{}, {}, std::move(Outcome)};
  Expected<Program> Relinked = linkProgram(std::move(Inputs), Linked.Options);
  if (!Relinked)
    return Relinked.takeError();
  judgeLayouts(Linked, *Relinked, Batch, Outcome);
  return Trial{std::move(Files), std::move(*Relinked), std::move(Outcome)};
}

} // namespace objclayout

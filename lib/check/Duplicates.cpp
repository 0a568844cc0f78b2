// The rule duplicate-class. Only a build says which files form one program. If
// none does, files in one folder are taken to, files in folders that are named
// for different platforms or for tests are taken not to, and the rest get a
// note.

#include "check/Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

static bool namesAnotherProgram(StringRef Folders) {
  constexpr StringRef Words[] = {"iOS",     "macOS", "OSX",      "Mac",
                                 "tvOS",    "Watch", "visionOS", "Test",
                                 "Example", "Demo",  "Sample",   "Extension"};
  return any_of(Words, [&](StringRef Word) {
    return Folders.contains(Word) ||
           any_of(split(Folders, '/'), [&](auto Name) {
             return Name.starts_with_insensitive(Word);
           });
  });
}

/// None if the two are in different programs.
static std::optional<Severity> severityOf(const UnitFacts &A,
                                          const UnitFacts &B) {
  const StringRef First = sys::path::parent_path(A.File),
                  Second = sys::path::parent_path(B.File);
  if (!A.Product.empty() || First == Second)
    return Severity::Warning;
  const size_t Same =
      std::ranges::mismatch(A.File, B.File).in1 - A.File.begin();
  const size_t Shared = StringRef(A.File).take_front(Same).rfind('/');
  if (namesAnotherProgram(First.substr(Shared)) ||
      namesAnotherProgram(Second.substr(Shared)))
    return std::nullopt;
  return Severity::Note;
}

/// \p Namesakes are in the same product as \p Class, and include it.
static std::optional<Finding>
duplicateFinding(const ClassLayout &Class,
                 ArrayRef<const ClassLayout *> Namesakes) {
  // The surest duplicate comes first.
  std::map<std::pair<bool, StringRef>, const ClassLayout *> Others;
  for (const ClassLayout *Other : Namesakes) {
    if (ignores(*Other, Rule::DuplicateClass))
      return std::nullopt;
    if (Other->Unit->File != Class.Unit->File)
      if (std::optional<Severity> Level = severityOf(*Class.Unit, *Other->Unit))
        Others[{Level == Severity::Note, Other->Unit->File}] = Other;
  }
  if (Others.empty())
    return std::nullopt;
  const auto [Key, Other] = *Others.begin();
  const bool IsUnsure = Key.first;
  Finding Result = findingFor(
      Rule::DuplicateClass, Class, 0,
      "'" + Class.Facts->Name + "' is implemented in both " + Class.Unit->File +
          " and " + Other->Unit->File +
          (IsUnsure ? "; if one program has both, which it uses is undefined"
                    : "; which one a program uses is undefined"));
  if (IsUnsure)
    Result.fixLevel(Severity::Note);
  Result.Notes.push_back(
      {Other->Facts->Where, "rename one, or leave one out of the build"});
  if (Others.size() > 1)
    Result.Notes.push_back(
        {{}, utostr(Others.size() + 1) + " files implement it in all"});
  return Result;
}

void checkDuplicates(const Program &Linked,
                     ArrayRef<const ClassLayout *> Classes, FindingList &Into) {
  // A binary among the inputs was most likely built from the sources beside it.
  using Key = std::tuple<StringRef, const Machine *, StringRef, unsigned>;
  DenseMap<Key, SmallVector<const ClassLayout *, 1>> Definitions;
  auto KeyOf = [](const ClassLayout &Class) {
    return Key(Class.Facts->Name, Class.Target, Class.Unit->Product,
               Class.Unit->IsBinary);
  };
  Definitions.reserve(Linked.Layouts.size());
  for (const ClassLayout &Class : Linked.Layouts)
    if (Class.Facts->HasImplementation)
      Definitions[KeyOf(Class)].push_back(&Class);

  for (const ClassLayout *Class : Classes) {
    if (!Class->Facts->HasImplementation || isMissing(*Class))
      continue;
    auto &Namesakes = Definitions[KeyOf(*Class)];
    if (Namesakes.size() < 2)
      continue;
    if (std::optional<Finding> Next = duplicateFinding(*Class, Namesakes)) {
      // The first file to be listed speaks for all, if it is sure.
      if (Next->Level != Severity::Note || Namesakes.size() == 2)
        Namesakes.clear();
      Into.push_back(std::move(*Next));
    }
  }
}

} // namespace objclayout

#include "project/SuperclassSources.h"
#include "project/database/UnitySources.h"
#include "support/FileKinds.h"
#include "syntax/SourceFile.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// Which names may lead to which: a class to its superclass, a macro or an
/// alias to what it stands for, and a file to the classes that it has.
class NameGraph {
public:
  void addFile(StringRef Path, Disk &Files);
  /// The files that implement a class to which \p Paths lead.
  StringSet<> implementersFor(ArrayRef<std::string> Paths);

private:
  /// Calls \p Visit with the words from each \p Keyword to one of \p Ends.
  static void forEachUse(StringRef Text, StringRef Keyword, StringRef Ends,
                         function_ref<void(ArrayRef<StringRef>)> Visit);

  StringMap<std::vector<std::string>> LeadsTo, Implementers;
  StringSet<> Read;
};

void NameGraph::forEachUse(StringRef Text, StringRef Keyword, StringRef Ends,
                           function_ref<void(ArrayRef<StringRef>)> Visit) {
  constexpr size_t MaxLength = 300;
  for (size_t At = 0; (At = Text.find(Keyword, At)) != StringRef::npos;) {
    StringRef Rest = Text.substr(At += Keyword.size(), MaxLength);
    SmallVector<StringRef> Words;
    forEachWord(Rest.take_front(Rest.find_first_of(Ends)),
                [&](StringRef Word) { Words.push_back(Word); });
    if (!Words.empty())
      Visit(Words);
  }
}

void NameGraph::addFile(StringRef Path, Disk &Files) {
  if (!Read.insert(Path).second || !Files.isFile(Path))
    return;
  const std::string Text = Files.textOf(Path);
  auto FirstLeadsToRest = [&](ArrayRef<StringRef> Words) {
    for (StringRef Word : Words.drop_front())
      LeadsTo[Words.front()].emplace_back(Word);
  };
  forEachUse(Text, "@interface", "{(@;", [&](ArrayRef<StringRef> Words) {
    if (Words.size() > 1)
      LeadsTo[Path].emplace_back(Words.front());
    FirstLeadsToRest(Words);
  });
  forEachUse(Text, "@compatibility_alias", ";", FirstLeadsToRest);
  forEachUse(Text, "#define", "\n", FirstLeadsToRest);
  forEachUse(Text, "typedef", "{(;", [&](ArrayRef<StringRef> Words) {
    FirstLeadsToRest({Words.back(), Words.front()});
  });
  forEachUse(Text, "@implementation", "{\n", [&](ArrayRef<StringRef> Words) {
    LeadsTo[Path].emplace_back(Words.front());
    Implementers[Words.front()].emplace_back(Path);
  });
  Implementers[sys::path::stem(Path)].emplace_back(Path);
}

StringSet<> NameGraph::implementersFor(ArrayRef<std::string> Paths) {
  SetVector<StringRef> Names(Paths.begin(), Paths.end());
  StringSet<> Result;
  for (size_t Next = 0; Next < Names.size(); ++Next) {
    Result.insert_range(Implementers[Names[Next]]);
    Names.insert_range(LeadsTo[Names[Next]]);
  }
  return Result;
}

} // namespace

void dropUnneededSources(SourceList &List, const StringSet<> &Mentioned,
                         Disk &Files) {
  // The search ties the cached project to the text of every file, which a
  // small saving is not worth.
  constexpr ptrdiff_t FewestWorthDropping = 20;
  if (count_if(List.Sources, [](const Source &One) {
        return !One.IsReported;
      }) < FewestWorthDropping)
    return;
  NameGraph Graph;
  std::vector<std::string> Reported;
  for (const Source &One : List.Sources) {
    Graph.addFile(One.File, Files);
    Graph.addFile((StringRef(One.File).rsplit('.').first + ".h").str(), Files);
    if (!One.IsReported)
      continue;
    Reported.push_back(One.File);
    for (std::string &Member : includedSources(One, Files))
      Graph.addFile(Reported.emplace_back(std::move(Member)), Files);
  }
  for (StringRef Path : Mentioned.keys())
    if (isHeader(Path))
      Graph.addFile(Path, Files);
  for (StringRef Path : List.PublishedHeaders)
    Graph.addFile(Path, Files);
  const StringSet<> Needed = Graph.implementersFor(Reported);
  erase_if(List.Sources, [&](const Source &One) {
    return !One.IsReported && !Needed.contains(One.File) &&
           includedSources(One, Files).empty();
  });
}

} // namespace objclayout::project

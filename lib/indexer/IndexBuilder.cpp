#include "indexer/IndexBuilder.h"
#include "indexer/Splitter.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <cstdio> //DBG

using namespace llvm;

namespace objclayout::libcxx {
namespace {

struct SplitHeader {
  const HeaderFile &File;
  HeaderText Text;
  std::vector<Piece> Pieces;
};

/// Stands for the owner of text that is never needed.
constexpr unsigned Nobody = ~0U;

class IndexBuilder {
public:
  Index build(ArrayRef<SplitHeader> Headers);

private:
  NameId idOf(StringRef Name);
  void findNames(ArrayRef<SplitHeader> Headers);
  void mention(unsigned Owner, StringRef Name);
  unsigned declare(std::vector<NameId> Needs);
  std::vector<unsigned> addPieces(const SplitHeader &Source);
  void addHeader(const SplitHeader &Source);

  Index Result;
  StringMap<NameId> Ids;
  /// The names that only classes have.
  StringSet<> Classes;
};

} // namespace

static bool isDefinition(const Directive &Line) {
  return Line.Words.front().is("define");
}

NameId IndexBuilder::idOf(StringRef Name) {
  const auto [Entry, IsNew] = Ids.try_emplace(Name, Ids.size());
  if (IsNew)
    Result.Names.emplace_back(Name);
  return Entry->second;
}

/// Only the names that something needs are worth a mention.
void IndexBuilder::findNames(ArrayRef<SplitHeader> Headers) {
  std::vector<StringRef> Aliases;
  for (const SplitHeader &Source : Headers) {
    idOf(Source.File.Name);
    for (const Directive &Line : Source.Text.Directives)
      if (isDefinition(Line) && Line.Words.size() > 2)
        idOf(Line.Words[1].Text);
    for (const Piece &Each : Source.Pieces) {
      for (StringRef Name : Each.Needs)
        idOf(Name);
      if (Each.Kind == Head::Class && !Each.Needs.empty())
        Classes.insert(Each.Name);
      // In "using map = std::map<...>" the class is mentioned all the same.
      else if (Each.Kind == Head::Alias &&
               std::count_if(Each.Begin, Each.End, [&](const Word &Other) {
                 return Other.is(Each.Name);
               }) == 1)
        Aliases.push_back(Each.Name);
    }
  }
  for (StringRef Name : Aliases)
    Classes.erase(Name);
}

void IndexBuilder::mention(unsigned Owner, StringRef Name) {
  Declaration &Entry = Result.Declarations[Owner];
  if (const auto Id = Ids.find(Name); Id != Ids.end() &&
                                      !is_contained(Entry.Needs, Id->second) &&
                                      !is_contained(Entry.Mentions, Id->second))
    Entry.Mentions.push_back(Id->second);
}

unsigned IndexBuilder::declare(std::vector<NameId> Needs) {
  sort(Needs);
  Needs.erase(unique(Needs), Needs.end());
  Result.Declarations.push_back({std::move(Needs)});
  return Result.Declarations.size() - 1;
}

/// Returns the owner of each word.
std::vector<unsigned> IndexBuilder::addPieces(const SplitHeader &Source) {
  const std::vector<Word> &Words = Source.Text.Words;
  std::vector<unsigned> OwnerOfWord(Words.size(), Passage::Surroundings),
      OwnerOfPiece;
  for (const Piece &Each : Source.Pieces) {
    unsigned Owner = Each.Parent ? OwnerOfPiece[*Each.Parent] : 0;
    if (Each.IsNeverNeeded) {
      Owner = Nobody;
    } else if (Owner != Nobody && (!Each.Parent || !Each.Needs.empty())) {
      std::vector<NameId> Needs = Result.Declarations[Owner].Needs;
      Needs.push_back(idOf(Source.File.Name));
      for (StringRef Name : Each.Needs)
        Needs.push_back(idOf(Name));
      for (StringRef Name : Each.Types)
        if (Classes.contains(Name))
          Needs.push_back(idOf(Name));
      Owner = declare(std::move(Needs));
      if (getenv("IDX") && Result.Declarations[Owner].Needs.size() == 1) {
        printf("%s:", Source.File.Name.c_str());
        for (auto *W = Each.Begin; W < Each.End && W < Each.Begin + 28; ++W)
          printf(" %s", W->Text.str().c_str());
        puts("");
      } // DBG
    }
    OwnerOfPiece.push_back(Owner);
    for (const Word *At = Each.Begin; At != Each.End; ++At)
      OwnerOfWord[At - Words.data()] = Owner;
  }
  return OwnerOfWord;
}

void IndexBuilder::addHeader(const SplitHeader &Source) {
  const NameId Name = idOf(Source.File.Name);
  const std::vector<unsigned> Owners = addPieces(Source);
  const unsigned Whole = declare({Name});
  std::vector<std::pair<StringRef, unsigned>> Stretches;
  for (auto [Each, Owner] : zip(Source.Text.Words, Owners)) {
    if (!Each.isConditional() && !Each.Text.empty())
      Stretches.emplace_back(Each.Text, Owner);
    if (Each.isIdentifier() && Owner != Nobody)
      mention(Owner == Passage::Surroundings ? Whole : Owner, Each.Text);
  }

  for (const Directive &Line : Source.Text.Directives) {
    const StringRef Operand =
        Line.Text.drop_front(Line.Words.front().Text.end() - Line.Text.begin())
            .trim();
    // It goes with the pragmas that save and restore those macros.
    Stretches.emplace_back(Line.Text, Operand == "<__undef_macros>"
                                          ? Passage::Surroundings
                                          : Passage::Directives);
    if (Line.Words.front().is("include")) {
      mention(Whole, Operand);
    } else if (isDefinition(Line) && Line.Words.size() > 2) {
      const unsigned Macro = declare({Name, idOf(Line.Words[1].Text)});
      for (const Word &Each : drop_begin(Line.Words, 2))
        mention(Macro, Each.Text);
    }
  }

  std::ranges::sort(Stretches, {},
                    [](const auto &Each) { return Each.first.begin(); });
  const StringRef Text = Source.File.Text;
  std::vector<Passage> Passages;
  unsigned Line = 1, Counted = 0, Previous = Nobody;
  for (const auto &[Stretch, Owner] : Stretches) {
    const unsigned Offset = Stretch.begin() - Text.begin();
    const StringRef Gap = Text.slice(Counted, Offset);
    Line += Gap.count('\n');
    // A '#' in the gap is that of text which this version turns off.
    const bool Continues = std::exchange(Previous, Owner) == Owner &&
                           !Gap.drop_front().contains('#');
    Counted = Offset;
    if (Owner == Nobody)
      continue;
    if (!Continues)
      Passages.push_back({Offset, 0, Line, Owner});
    Passages.back().Length = Offset + Stretch.size() - Passages.back().Offset;
  }
  Result.Headers.push_back({Name, std::move(Passages)});
}

Index IndexBuilder::build(ArrayRef<SplitHeader> Headers) {
  Result.Declarations.resize(Passage::Directives + 1);
  findNames(Headers);
  for (const SplitHeader &Source : Headers)
    addHeader(Source);
  return std::move(Result);
}

Index buildIndex(ArrayRef<HeaderFile> Files, unsigned Version) {
  std::vector<SplitHeader> Headers;
  for (const HeaderFile &File : Files) {
    HeaderText Text = readHeader(File.Text, Version);
    std::vector<Piece> Pieces = split(Text, Version);
    Headers.push_back({File, std::move(Text), std::move(Pieces)});
  }
  return IndexBuilder().build(Headers);
}

} // namespace objclayout::libcxx

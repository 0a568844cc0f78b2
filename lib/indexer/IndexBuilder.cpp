#include "indexer/IndexBuilder.h"
#include "indexer/Splitter.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace objclayout::libcxx {
namespace {

struct SplitHeader {
  const HeaderFile &File;
  HeaderText Text;
  std::vector<Piece> Pieces;
};

/// A word or a directive.
struct Stretch {
  StringRef Text;
  unsigned Owner;
  std::optional<NameId> Placeholder;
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
  unsigned ownerOf(const Piece &Each, NameId Header,
                   std::optional<unsigned> Parent);
  // Whole is the entry that needs only the header.
  void addWords(const SplitHeader &Source, unsigned Whole,
                std::vector<Stretch> &Stretches);
  void addDirective(const Directive &Line, NameId Header, unsigned Whole,
                    std::vector<Stretch> &Stretches);

  Index Result;
  StringMap<NameId> Ids;
  /// The names that only classes have.
  StringSet<> Classes;
};

} // namespace

/// Of a macro that is not empty.
static bool isDefinition(const Directive &Line) {
  return Line.Words.front().is("define") && Line.Words.size() > 2;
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
  for (const SplitHeader &Source : Headers)
    idOf(Source.File.Name);
  for (const SplitHeader &Source : Headers) {
    for (const Directive &Line : Source.Text.Directives)
      if (isDefinition(Line))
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

unsigned IndexBuilder::ownerOf(const Piece &Each, NameId Header,
                               std::optional<unsigned> Parent) {
  if (Each.IsNeverNeeded)
    return Nobody;
  if (Parent && Each.Needs.empty())
    return *Parent;
  std::vector<NameId> Needs = {Header};
  if (Parent)
    Needs = Result.Declarations[*Parent].Needs;
  for (StringRef Name : Each.Needs)
    Needs.push_back(idOf(Name));
  for (StringRef Name : Each.Types)
    if (Classes.contains(Name))
      Needs.push_back(idOf(Name));
  return declare(std::move(Needs));
}

void IndexBuilder::addWords(const SplitHeader &Source, unsigned Whole,
                            std::vector<Stretch> &Stretches) {
  const std::vector<Word> &Words = Source.Text.Words;
  std::vector<unsigned> OwnerOfWord(Words.size(), Passage::Surroundings),
      OwnerOfPiece;
  for (const Piece &Each : Source.Pieces) {
    const unsigned Owner = OwnerOfPiece.emplace_back(
        ownerOf(Each, idOf(Source.File.Name),
                transformOptional(Each.Parent, [&](size_t Class) {
                  return OwnerOfPiece[Class];
                })));
    std::fill_n(&OwnerOfWord[Each.Begin - Words.data()], Each.End - Each.Begin,
                Owner);
    if (Each.Begin == Each.End && Owner != Nobody)
      Stretches.push_back({Each.Begin->Text.take_front(0), Owner});
    // A function with the name of a class is its deduction guide.
    if (Each.Kind == Head::Function && Owner != Nobody && !Each.Name.empty() &&
        !Classes.contains(Each.Name) && any_of(Each.Types, [&](StringRef Name) {
          return Classes.contains(Name);
        }))
      Stretches.push_back({Each.End[-1].Text.take_back(0),
                           declare({idOf(Source.File.Name), idOf(Each.Name)}),
                           idOf(Each.Name)});
  }
  for (const auto [Each, Owner] : zip(Words, OwnerOfWord)) {
    if (!Each.isConditional() && !Each.Text.empty())
      Stretches.push_back({Each.Text, Owner});
    if (Each.isIdentifier() && Owner != Nobody)
      mention(Owner == Passage::Surroundings ? Whole : Owner, Each.Text);
  }
}

void IndexBuilder::addDirective(const Directive &Line, NameId Header,
                                unsigned Whole,
                                std::vector<Stretch> &Stretches) {
  const StringRef Operand =
      Line.Text.drop_front(Line.Words.front().Text.end() - Line.Text.begin())
          .trim();
  // That one goes with the pragmas which save and restore those macros.
  Stretches.push_back({Line.Text, Operand == "<__undef_macros>"
                                      ? Passage::Surroundings
                                      : Passage::Directives});
  if (Line.Words.front().is("include")) {
    mention(Whole, Operand);
  } else if (isDefinition(Line)) {
    const unsigned Macro = declare({Header, idOf(Line.Words[1].Text)});
    for (const Word &Each : drop_begin(Line.Words, 2))
      mention(Macro, Each.Text);
  }
}

/// Joins the neighbours that have one owner.
static std::vector<Passage> passagesOf(std::vector<Stretch> Stretches,
                                       StringRef Text) {
  std::ranges::sort(Stretches, {}, [](const Stretch &Each) {
    return std::pair(Each.Text.begin(), Each.Text.size());
  });
  std::vector<Passage> Passages;
  unsigned Line = 1, End = 0;
  for (const Stretch &Each : Stretches) {
    const unsigned Offset = Each.Text.begin() - Text.begin();
    const StringRef Gap = Text.slice(End, Offset);
    Line += Gap.count('\n');
    End = Offset + Each.Text.size();
    if (Passages.empty() || Passages.back().Owner != Each.Owner ||
        !Gap.trim().empty())
      Passages.push_back({Offset, 0, Line, Each.Owner, Each.Placeholder});
    Passages.back().Length = End - Passages.back().Offset;
    Line += Each.Text.count('\n');
  }
  std::erase_if(Passages,
                [](const Passage &Each) { return Each.Owner == Nobody; });
  return Passages;
}

Index IndexBuilder::build(ArrayRef<SplitHeader> Headers) {
  Result.Declarations.resize(Passage::Directives + 1);
  findNames(Headers);
  for (const SplitHeader &Source : Headers) {
    const NameId Name = idOf(Source.File.Name);
    const unsigned Whole = declare({Name});
    std::vector<Stretch> Stretches;
    addWords(Source, Whole, Stretches);
    for (const Directive &Line : Source.Text.Directives)
      addDirective(Line, Name, Whole, Stretches);
    Result.Headers.push_back(
        passagesOf(std::move(Stretches), Source.File.Text));
  }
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

#include "savings/Rewrite.h"
#include "savings/Splices.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {
namespace {

using Visibility = IvarFacts::Visibility;

/// Where an ivar is written now.
struct Origin {
  const BlockText *Block = nullptr;
  const IvarStatement *Line = nullptr;
  /// Of the statement in its zone, and of the ivar in its statement.
  unsigned LineIndex = 0, Position = 0;
};

/// What arrives at one place, in order.
using Arrivals = SmallVector<const IvarFacts *, 4>;

/// Text without indentation or line ends.
struct Lines {
  struct Line {
    std::string Text;
    bool IsLabel = false;
    /// Where it was written and how far in, if it began a line.
    const BlockText *Block = nullptr;
    StringRef Indent;
  };

  SmallVector<Line, 4> All;
  /// Whether they would be wrong or unreadable on one line.
  bool NeedsBreaks = false;
  /// The statement that these lines, so far, follow directly.
  const IvarStatement *Last = nullptr;
  /// Whether a blank line may be added. Under a heading it would end the group.
  bool MaySeparate = false;
};

class Rewriter {
public:
  explicit Rewriter(const ClassText &Text);
  std::vector<Edit> run(ArrayRef<Move> Moves);

private:
  Splices &splices(const BlockText &Block) {
    return Files.try_emplace(Block.File->path(), *Block.File).first->second;
  }
  bool leavesWhole(const IvarStatement &Line) const {
    return all_of(Line.Ivars, [&](auto *Ivar) { return Moved.contains(Ivar); });
  }
  std::string declare(ArrayRef<const IvarFacts *> Group) const;
  void addDeclaration(ArrayRef<const IvarFacts *> Group, Lines &Out) const;
  Lines linesFor(ArrayRef<const IvarFacts *> Ivars, Visibility Around,
                 bool Restore, Lines Out = {}) const;
  const IvarStatement *statementAbove(const ZoneText &Zone,
                                      const InsertionPoint &Where) const;
  StringRef indentFor(const BlockText &Block) const;
  std::string format(const BlockText &Block, const Lines &Text) const;
  void insertAt(const BlockText &Block, const ZoneText &Zone,
                const InsertionPoint &Where, const Arrivals &Ivars);
  void placeRun(ArrayRef<Move> Run);
  void rewriteStatement(const BlockText &Block, const IvarStatement &Line);

  const ClassText &Text;
  SmallVector<std::pair<const BlockText *, const ZoneText *>> Zones;
  DenseMap<const IvarFacts *, Origin> Origins;
  DenseSet<const IvarFacts *> Moved;
  /// By the ivar they follow, those that land inside "BOOL a, b;".
  DenseMap<const IvarFacts *, Arrivals> Splitting;
  std::map<StringRef, Splices> Files;
};

} // namespace

Rewriter::Rewriter(const ClassText &Text) : Text(Text) {
  for (const BlockText &Block : Text.Blocks)
    for (const ZoneText &Zone : Block.Zones) {
      Zones.push_back({&Block, &Zone});
      for (auto [Index, Line] : enumerate(Zone.Statements))
        for (auto [Position, Ivar] : enumerate(Line.Ivars))
          Origins[Ivar] = {&Block, &Line, unsigned(Index), unsigned(Position)};
    }
}

/// The code that declares some of the ivars of one statement.
std::string Rewriter::declare(ArrayRef<const IvarFacts *> Group) const {
  const Origin &From = Origins.at(Group[0]);
  const SourceFile &File = *From.Block->File;
  if (equal(Group, From.Line->Ivars))
    return File.text(From.Line->Code).str();
  std::string Code = File.text(From.Line->Specifiers).str();
  for (const IvarFacts *Ivar : Group)
    Code.append(Ivar == Group[0] ? " " : ", ")
        .append(File.text(From.Line->Declarators[Origins.at(Ivar).Position]));
  return Code + ";";
}

/// Whether a blank line must part two statements: to keep a paragraph one, or
/// lest the comment of the upper seem to be about the lower too. \p Upper is
/// null if none is directly above, \p Lower if it has no comments.
static bool needsBlankLine(const IvarStatement *Upper,
                           const IvarStatement *Lower) {
  return Upper &&
         (Upper->IsParagraph || (Lower && Lower->IsParagraph) ||
          (Upper->HasPlainComment && !(Lower && Lower->HasPlainComment)));
}

void Rewriter::addDeclaration(ArrayRef<const IvarFacts *> Group,
                              Lines &Out) const {
  const Origin From = Origins.lookup(Group[0]);
  // The comments stay with the statement, or with its first ivar if none stays.
  const bool TakesComments = From.Line &&
                             is_contained(Group, From.Line->Ivars[0]) &&
                             leavesWhole(*From.Line);
  const IvarStatement *Now = TakesComments ? From.Line : nullptr;
  if (Out.MaySeparate && needsBlankLine(Out.Last, Now)) {
    Out.All.emplace_back();
    Out.NeedsBreaks = true;
  }
  static const IvarStatement Bare;
  Out.Last = Now ? Now : &Bare;
  if (!From.Line) {
    Out.NeedsBreaks = true;
    return Out.All.push_back(
        {Group[0]->Declaration + "; // Declared here to fill padding."});
  }
  const SourceFile &File = *From.Block->File;
  const IvarStatement &Line = *From.Line;
  std::string Code = declare(Group);
  if (TakesComments)
    Code = (File.text({Line.Whole.Begin, Line.Code.Begin}) + Code +
            File.text({Line.Code.End, Line.Whole.End}))
               .str();
  Out.NeedsBreaks |= StringRef(Code).contains("//");
  const StringRef Indent = File.indentAt(Line.Whole.Begin);
  for (StringRef Rest = Code; !Rest.empty();) {
    const StringRef First = Rest.take_front(Rest.find_first_of("\r\n"));
    Out.All.push_back(
        {First.str(), /*IsLabel=*/false,
         File.blankBefore(Line.Whole.Begin) ? From.Block : nullptr, Indent});
    Rest = Rest.drop_front(First.size());
    Rest.consume_front("\r");
    Rest.consume_front("\n");
    Rest.consume_front(Indent);
    Out.NeedsBreaks |= !Rest.empty();
  }
}

Lines Rewriter::linesFor(ArrayRef<const IvarFacts *> Ivars, Visibility Around,
                         bool Restore, Lines Out) const {
  Visibility Access = Around;
  auto SwitchTo = [&](Visibility Wanted) {
    if (std::exchange(Access, Wanted) != Wanted)
      Out.All.push_back({labelFor(Wanted).str(), true});
  };
  while (!Ivars.empty()) {
    const IvarStatement *Line = Origins.lookup(Ivars[0]).Line;
    const auto Group = Ivars.take_while([&](const IvarFacts *Ivar) {
      return Line ? Origins.lookup(Ivar).Line == Line : Ivar == Ivars[0];
    });
    SwitchTo(Group[0]->Access);
    addDeclaration(Group, Out);
    Ivars = Ivars.drop_front(Group.size());
  }
  if (Restore)
    SwitchTo(Around);
  return Out;
}

/// That of the block's ivars, else of the class's, else of the code below.
StringRef Rewriter::indentFor(const BlockText &Block) const {
  if (Block.Indent)
    return *Block.Indent;
  for (const BlockText &Other : Text.Blocks)
    if (Other.Indent)
      return *Other.Indent;
  const SourceFile &File = *Block.File;
  const size_t Brace = File.text().find('{', Block.Extent.End);
  const auto Below =
      Brace == StringRef::npos ? std::nullopt : File.blankAfter(Brace + 1);
  return Below && !File.indentAt(*Below).empty() ? File.indentAt(*Below)
                                                 : "    ";
}

/// Each line indented and ended as in \p Block.
std::string Rewriter::format(const BlockText &Block, const Lines &Text) const {
  const StringRef Indent = indentFor(Block);
  const StringRef LineEnd = Block.File->lineEndAt(Block.Extent.Begin);
  std::string Out;
  for (const Lines::Line &Line : Text.All) {
    if (!Line.Text.empty())
      Out += Line.IsLabel           ? Block.LabelIndent.value_or("")
             : Line.Block == &Block ? Line.Indent
                                    : Indent;
    Out.append(Line.Text).append(LineEnd);
  }
  return Out;
}

/// The one that will be on the line above \p Where, if any.
const IvarStatement *
Rewriter::statementAbove(const ZoneText &Zone,
                         const InsertionPoint &Where) const {
  if (!Where.Statements)
    return nullptr;
  const IvarStatement &Above = Zone.Statements[Where.Statements - 1];
  return Above.Whole.End == Where.Offset ? &Above : nullptr;
}

void Rewriter::insertAt(const BlockText &Block, const ZoneText &Zone,
                        const InsertionPoint &Where, const Arrivals &Ivars) {
  const SourceFile &File = *Block.File;
  const bool IsLast =
      &Zone == &Block.Zones.back() && &Where == &Zone.Points.back();
  Lines Added = linesFor(Ivars, Where.Access, /*Restore=*/!IsLast,
                         {.Last = statementAbove(Zone, Where),
                          .MaySeparate = !Zone.Context.Heading});
  const unsigned Below = File.tokenFrom(Where.Offset);
  if (Added.MaySeparate && Block.HasBraces && File.spelling(Below) != "}" &&
      File.lineBreaks({Where.Offset, File.tokens()[Below].Begin}) < 2 &&
      (Added.Last->IsParagraph ||
       (Added.Last->HasPlainComment && File.tokens()[Below].isCode())))
    Added.All.emplace_back();
  const std::string LineEnd = File.lineEndAt(Block.Extent.Begin).str();
  Splices &Out = splices(Block);
  if (!Block.HasBraces)
    Out.insert(Block.Extent.End, " {");
  if (const std::optional<unsigned> NextLine = File.blankAfter(Where.Offset))
    return Out.insert(*NextLine, format(Block, Added) +
                                     (Block.HasBraces ? "" : "}" + LineEnd));
  if (Added.NeedsBreaks)
    Out.insert(Where.Offset, LineEnd + format(Block, Added));
  else
    for (const Lines::Line &Line : Added.All)
      Out.insert(Where.Offset, " " + Line.Text);
  if (!Block.HasBraces)
    Out.insert(Where.Offset, " }");
}

/// Places ivars that lie together between two that stay.
void Rewriter::placeRun(ArrayRef<Move> Run) {
  const auto [Block, Zone] = Zones[Run[0].Zone];
  const Origin After = Origins.lookup(Run.front().After);
  const Origin Before = Origins.lookup(Run.back().Before);
  if (After.Line && After.Line == Before.Line) {
    for (const Move &Step : Run)
      Splitting[Run[0].After].push_back(Step.Ivar);
    return;
  }
  const ArrayRef<InsertionPoint> All = Zone->Points;
  const InsertionPoint *Here =
      partition_point(All, [&](const InsertionPoint &Next) {
        return After.Line && Next.Statements <= After.LineIndex;
      });
  const InsertionPoint *End =
      partition_point(All, [&](const InsertionPoint &Next) {
        return !Before.Line || Next.Statements <= Before.LineIndex;
      });
  // Where there is a choice, a point with the right visibility needs no label.
  std::map<const InsertionPoint *, Arrivals> Chosen;
  for (const Move &Step : Run) {
    const InsertionPoint *Fitting =
        std::find_if(Here, End, [&](const InsertionPoint &Next) {
          return Next.Access == Step.Ivar->Access;
        });
    Here = Fitting == End ? Here : Fitting;
    Chosen[Here].push_back(Step.Ivar);
  }
  for (const auto &[Where, Ivars] : Chosen)
    insertAt(*Block, *Zone, *Where, Ivars);
}

/// Takes out the ivars that leave, and makes room for those that arrive.
void Rewriter::rewriteStatement(const BlockText &Block,
                                const IvarStatement &Line) {
  if (none_of(Line.Ivars, [&](const IvarFacts *Ivar) {
        return Moved.contains(Ivar) || Splitting.contains(Ivar);
      }))
    return;
  if (leavesWhole(Line))
    return splices(Block).remove(Line.Whole);
  Lines Parts;
  Arrivals Staying;
  for (const IvarFacts *Ivar : Line.Ivars) {
    if (!Moved.contains(Ivar))
      Staying.push_back(Ivar);
    if (const auto Found = Splitting.find(Ivar); Found != Splitting.end()) {
      Parts.All.push_back({declare(std::exchange(Staying, {}))});
      Parts.All.append(linesFor(Found->second, Ivar->Access, true).All);
    }
  }
  Parts.All.push_back({declare(Staying)});
  splices(Block).replace(Line.Code, StringRef(format(Block, Parts)).trim());
}

std::vector<Edit> Rewriter::run(ArrayRef<Move> Moves) {
  for (const Move &Step : Moves)
    Moved.insert(Step.Ivar);
  while (!Moves.empty()) {
    size_t Length = 1;
    while (Length < Moves.size() &&
           Moves[Length].After == Moves[Length - 1].Ivar)
      ++Length;
    placeRun(Moves.take_front(Length));
    Moves = Moves.drop_front(Length);
  }
  for (auto [Block, Zone] : Zones)
    for (const IvarStatement &Line : Zone->Statements)
      rewriteStatement(*Block, Line);
  std::vector<Edit> Edits;
  for (Splices &File : make_second_range(Files))
    File.appendEdits(Edits);
  return Edits;
}

std::vector<Edit> rewrite(const ClassText &Text, ArrayRef<Move> Moves) {
  return Rewriter(Text).run(Moves);
}

} // namespace objclayout

#include "report/ClassTable.h"
#include "report/Wording.h"
#include "support/Plural.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace objclayout {

namespace {

/// One class, by target. Null where it is not built.
struct Line : SmallVector<const ReportRow *, 2> {
  /// Whether another line has its name.
  bool IsAmbiguous = false;
};

/// A column of figures that each target has.
struct Figure {
  StringRef Title, Meaning;
  /// None for an empty cell.
  std::optional<uint64_t> (*Of)(const ReportRow &);
  bool GrowsWithSuperclass = true;
};

/// The causes and assumptions that the table's cells refer to by number. One
/// note serves every class with the same cause, and all the missing headers of
/// one library.
class Footnotes {
public:
  size_t numberOf(const Cause &Why) { return add(Why.text(), Why); }
  size_t numberOf(const Assumption &Guess);
  std::vector<std::string> texts(const PathShortener &Shorten) const;

private:
  struct Footnote {
    Cause First;
    DenseSet<StringRef> Subjects;
  };

  size_t add(StringRef Key, const Cause &Why);

  std::vector<Footnote> Notes;
  StringMap<size_t> Numbers;
};

class TableBuilder {
public:
  explicit TableBuilder(const Report &Shown) : Shown(Shown) {}
  ClassTable build();

private:
  void chooseFigures();
  void addColumns();
  void addLine(const Line &Class);
  void addFigures(const ReportRow *Row);
  void addCertainty(const Line &Class);
  std::string certaintyText(const ClassLayout &Class);
  std::string placeOf(const ReportRow &Row) const;

  const Report &Shown;
  SmallVector<Figure> Figures;
  Footnotes Causes;
  ClassTable Result;
};

} // namespace

size_t Footnotes::add(StringRef Key, const Cause &Why) {
  const auto [Entry, IsNew] = Numbers.try_emplace(Key, Notes.size() + 1);
  if (IsNew)
    Notes.push_back({Why});
  return Entry->second;
}

size_t Footnotes::numberOf(const Assumption &Guess) {
  const auto [Library, Header] = StringRef(Guess.Subject).split('/');
  const bool IsInLibrary = Guess.Kind <= Assumption::Form::GuessedHeader &&
                           !Header.empty() && !Library.trim('.').empty();
  const size_t Number =
      add(IsInLibrary ? (Guess.kindName() + Library).str() : Guess.Claim,
          Guess.cause());
  if (IsInLibrary)
    Notes[Number - 1].Subjects.insert(Guess.Subject);
  return Number;
}

std::vector<std::string> Footnotes::texts(const PathShortener &Shorten) const {
  std::vector<std::string> Texts;
  for (const auto &[First, Subjects] : Notes) {
    std::string &Text = Texts.emplace_back(Shorten(First.text()));
    if (Subjects.size() > 1)
      Text += "; the same goes for " +
              counted(Subjects.size() - 1, "more header") + " of " +
              Subjects.begin()->split('/').first.str();
  }
  return Texts;
}

static const ReportRow &anyRow(const Line &Class) {
  return **find_if(Class, [](const ReportRow *Row) { return Row; });
}

/// A line stands where the first of its rows does.
static std::vector<Line> joinTargets(const Report &Shown) {
  const size_t Targets = Shown.Targets.size();
  std::vector<Line> Lines;
  Lines.reserve(Shown.Rows.size());
  DenseMap<std::pair<StringRef, StringRef>, SmallVector<size_t, 1>> ByClass;
  for (const ReportRow &Row : Shown.Rows) {
    size_t Index = Lines.size();
    if (Targets > 1) {
      auto &ClassLines = ByClass[{Row.name(), Row.Class->Facts->Where.File}];
      auto *Free =
          find_if(ClassLines, [&](size_t I) { return !Lines[I][Row.Target]; });
      Index = Free == ClassLines.end() ? ClassLines.emplace_back(Index) : *Free;
    }
    if (Index == Lines.size())
      Lines.emplace_back().resize(Targets);
    Lines[Index][Row.Target] = &Row;
  }
  return Lines;
}

static void markAmbiguous(std::vector<Line> &Lines) {
  DenseMap<CachedHashStringRef, Line *> FirstNamed(Lines.size());
  for (Line &Class : Lines) {
    const CachedHashStringRef Name(anyRow(Class).name());
    if (auto [First, IsNew] = FirstNamed.try_emplace(Name, &Class); !IsNew)
      First->second->IsAmbiguous = Class.IsAmbiguous = true;
  }
}

void TableBuilder::chooseFigures() {
  using Row = const ReportRow &;
  using Bytes = std::optional<uint64_t>;
  if (Shown.Targets.size() == 1)
    Figures.push_back({"Unaligned", "where the last ivar ends",
                       [](Row R) -> Bytes { return R.Class->Size.Unaligned; }});
  Figures.append(
      {{"Aligned", "alignedInstanceSize: what class_getInstanceSize returns",
        [](Row R) -> Bytes { return R.Class->Size.Aligned; }},
       {"Instance", "instanceSize: what the runtime asks calloc for",
        [](Row R) -> Bytes { return R.Class->Size.Instance; }},
       {"Calloc", "what the allocator hands out: malloc_size",
        [](Row R) -> Bytes { return R.Class->Size.Calloc; }},
       {"Own", "the class's own ivars",
        [](Row R) -> Bytes { return R.Class->OwnBytes; }, false},
       {"Waste", "holes among its own ivars, and what is allocated after them",
        [](Row R) -> Bytes { return R.Waste; }}});
  if (Shown.showsSaving())
    Figures.push_back({"Saving", "what the best order of its ivars saves",
                       [](Row R) -> Bytes { return R.Saving; }, false});
  if (Shown.Order == SortKey::NearMiss)
    Figures.push_back({"To lose", "what it must lose to be allocated less",
                       [](Row R) { return R.BytesToSmallerClass; }});
  if (Shown.HasHeap)
    Figures.push_back({"Freeable", "live bytes that a fix would free",
                       [](Row R) -> Bytes { return R.freeableBytes(); },
                       false});
}

void TableBuilder::addColumns() {
  Table &Classes = Result.Classes;
  Classes.addColumn("Class", Table::Content::Code);
  Classes.addColumn("Superclass", Table::Content::Code);
  for (const TargetKey &Target : Shown.Targets)
    for (const Figure &Each : Figures)
      Classes.addColumn(Each.Title, Table::Content::Number,
                        Shown.Targets.size() > 1 ? Target.brief() : "");
  for (const Figure &Each : Figures)
    Result.Legend.emplace_back(Each.Title, Each.Meaning);
  if (Shown.HasHeap) {
    static constexpr std::pair<StringRef, StringRef> HeapColumns[] = {
        {"Instances", "live instances in the heap listing"},
        {"Total", "their total bytes"},
        {"Measured", "the size of each, or ~ their average"}};
    for (const auto &Each : HeapColumns)
      Classes.addColumn(Each.first, Table::Content::Number);
    append_range(Result.Legend, HeapColumns);
  }
  if (Shown.count(Certainty::Estimate))
    Result.Legend.emplace_back("~", "right if the numbered assumptions hold");
  if (Shown.count(Certainty::LowerBound))
    Result.Legend.emplace_back(
        "≥", "at least; a superclass named in parentheses hides its ivars");
  if (Shown.Order == SortKey::File)
    Classes.addColumn("File", Table::Content::Code);
  Classes.addColumn("Certainty", Table::Content::Prose);
}

static Tone toneOf(Certainty Level) {
  return Level == Certainty::Exact     ? Tone::Plain
         : Level == Certainty::Unknown ? Tone::Bad
                                       : Tone::Doubtful;
}

void TableBuilder::addFigures(const ReportRow *Row) {
  for (const Figure &Each : Figures) {
    const std::optional<uint64_t> Bytes = Row ? Each.Of(*Row) : std::nullopt;
    if (!Bytes) {
      Result.Classes.addCell("-");
      continue;
    }
    Certainty Level = Row->Class->Level;
    // No hidden superclass gives waste to a class without ivars.
    bool IsFixed =
        !Each.GrowsWithSuperclass || (!Row->Class->OwnBytes && !*Bytes);
    if (IsFixed && Row->isSized() && Row->Class->Facts->HasImplementation)
      Level = Row->Class->Facts->Assumptions.empty() ? Certainty::Exact
                                                     : Certainty::Estimate;
    Result.Classes.addCell(sizeText(Level, *Bytes), toneOf(Level));
  }
}

std::string TableBuilder::certaintyText(const ClassLayout &Class) {
  constexpr size_t MostNumbers = 4;
  std::string Text = certaintyName(Class.Level).str();
  std::set<size_t> Numbers;
  if (!Class.HiddenSuperclass.empty() && Class.Level == Certainty::LowerBound)
    Text += " (" + Class.HiddenSuperclass + ")";
  else if (!isComplete(Class.Level))
    Numbers.insert(Causes.numberOf(*Class.Why));
  for (const Assumption *Guess : Class.Assumptions)
    Numbers.insert(Causes.numberOf(*Guess));
  for (const auto [Index, Number] : enumerate(Numbers)) {
    if (Index == MostNumbers)
      return Text + " and " + utostr(Numbers.size() - Index) + " more";
    Text += " [" + utostr(Number) + "]";
  }
  return Text;
}

std::string TableBuilder::placeOf(const ReportRow &Row) const {
  return Shown.Shorten(fileAndLine(Row.Class->Facts->Where));
}

void TableBuilder::addCertainty(const Line &Class) {
  SmallVector<std::string, 2> Parts;
  Certainty Worst = Certainty::Exact;
  auto Built = make_filter_range(Class, [](const ReportRow *R) { return R; });
  for (const ReportRow *Row : Built) {
    Parts.push_back(certaintyText(*Row->Class));
    Worst = std::max(Worst, Row->Class->Level);
  }
  if (all_equal(Parts))
    Parts.resize(1);
  else
    for (auto [Part, Row] : zip(Parts, Built))
      Part.insert(0, Shown.Targets[Row->Target].Arch + " ");
  // A listing comes from one of the targets, and does not say which.
  bool Disagrees =
      all_of(Built, [](const ReportRow *Row) { return Row->heapDisagrees(); });
  if (Disagrees)
    Parts.push_back("the heap listing disagrees");
  if (Class.IsAmbiguous && Shown.Order != SortKey::File)
    Parts.push_back("in " + placeOf(anyRow(Class)));
  Result.Classes.addCell(join(Parts, "; "),
                         Disagrees ? Tone::Bad : toneOf(Worst));
}

void TableBuilder::addLine(const Line &Class) {
  Table &Classes = Result.Classes;
  const ReportRow &First = anyRow(Class);
  Classes.addCell(First.name(), Tone::Strong);
  StringRef Superclass = First.Class->Facts->Superclass;
  Classes.addCell(Superclass.empty() ? "-" : Superclass);
  for (const ReportRow *Row : Class)
    addFigures(Row);
  if (Shown.HasHeap) {
    std::optional<uint64_t> Measured = First.measuredSize();
    Classes.addCell(utostr(First.Live.Count));
    Classes.addCell(utostr(First.Live.Bytes));
    Classes.addCell(!Measured              ? "-"
                    : First.Live.BlockSize ? utostr(*Measured)
                                           : "~" + utostr(*Measured));
  }
  if (Shown.Order == SortKey::File)
    Classes.addCell(placeOf(First));
  addCertainty(Class);
}

ClassTable TableBuilder::build() {
  chooseFigures();
  addColumns();
  Result.Classes.reserveRows(Shown.Rows.size());
  std::vector<Line> Lines = joinTargets(Shown);
  markAmbiguous(Lines);
  for (const Line &Class : Lines)
    addLine(Class);
  Result.Causes = Causes.texts(Shown.Shorten);
  return std::move(Result);
}

ClassTable makeClassTable(const Report &Shown) {
  return TableBuilder(Shown).build();
}

} // namespace objclayout

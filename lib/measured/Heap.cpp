#include "measured/Heap.h"
#include "files/Recording.h"
#include "measured/Lines.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace llvm;

namespace objclayout {
namespace {

/// "5200  332800  64.0  FeedItem  ObjC  FeedApp"
struct TableRow {
  HeapRow Figures;
  StringRef Name, Type;
};

} // namespace

/// Far above any real heap, and exact in a double.
static constexpr double Largest = 1e15;

static StringRef takeWord(StringRef &Text) {
  StringRef Word;
  std::tie(Word, Text) = getToken(Text);
  return Word;
}

/// "5200" or "5,200".
static std::optional<uint64_t> parseWhole(StringRef Word) {
  SmallVector<StringRef> Groups;
  Word.split(Groups, ',');
  uint64_t Value = 0;
  if (any_of(drop_begin(Groups), [](StringRef G) { return G.size() != 3; }) ||
      !to_integer(join(Groups, ""), Value, 10) || Value > uint64_t(Largest))
    return std::nullopt;
  return Value;
}

/// "64.0", or "1.25K".
static std::optional<double> parseBytes(StringRef Word) {
  double Unit = Word.consume_back("K")   ? 1 << 10
                : Word.consume_back("M") ? 1 << 20
                : Word.consume_back("G") ? 1 << 30
                                         : 1;
  auto [Whole, Fraction] = Word.split('.');
  std::optional<uint64_t> Value = parseWhole(Whole);
  double Part = 0;
  if (!Value || !all_of(Fraction, isDigit) || !to_float("0." + Fraction, Part))
    return std::nullopt;
  double Bytes = (double(*Value) + Part) * Unit;
  return Bytes <= Largest ? std::optional(Bytes) : std::nullopt;
}

/// A name can hold spaces, and the columns after it can be missing.
static void splitName(StringRef Text, TableRow &Row) {
  Text = Text.ltrim();
  StringRef Rest = Text;
  for (takeWord(Rest); !Rest.empty();) {
    StringRef Before = Text.drop_back(Rest.size()), Word = takeWord(Rest);
    if (is_contained<StringRef>({"ObjC", "Swift", "CFType", "C", "C++"},
                                Word)) {
      Row.Name = Before;
      Row.Type = Word;
      return;
    }
  }
  Row.Name = Text.split("  ").first.split('\t').first;
}

static std::optional<TableRow> parseRow(StringRef Text) {
  std::optional<uint64_t> Count = parseWhole(takeWord(Text));
  StringRef BytesWord = takeWord(Text);
  std::optional<double> Bytes = parseBytes(BytesWord);
  std::optional<double> Average = parseBytes(takeWord(Text));
  if (!Count || !Bytes || !Average)
    return std::nullopt;
  // A total such as "5K" is rounded; the average is then the better figure.
  if (isAlpha(BytesWord.back()))
    Bytes = std::min(double(*Count) * *Average, Largest);
  TableRow Row{{*Count, uint64_t(std::llround(*Bytes))}};
  if (*Count && Row.Figures.Bytes % *Count == 0)
    Row.Figures.BlockSize = Row.Figures.Bytes / *Count;
  splitName(Text, Row);
  return Row;
}

/// A class has several rows with -showSizes or -zones.
static void addRow(TableRow Row, HeapListing &Listing) {
  // Another kind of type may share its name with a class.
  if (Row.Name.empty() ||
      is_contained<StringRef>({"C", "C++", "CFType"}, Row.Type))
    return;
  // Key-value observing moves an object to a subclass that adds no ivars.
  Row.Name.consume_front("NSKVONotifying_");
  Row.Figures.IsSwift = Row.Type == "Swift";
  auto [Entry, IsNew] = Listing.try_emplace(Row.Name, Row.Figures);
  if (IsNew)
    return;
  HeapRow &Sum = Entry->second;
  if (Sum.IsSwift != Row.Figures.IsSwift) {
    Sum = Sum.IsSwift ? Row.Figures : Sum;
    return;
  }
  Sum.Count = SaturatingAdd(Sum.Count, Row.Figures.Count);
  Sum.Bytes = SaturatingAdd(Sum.Bytes, Row.Figures.Bytes);
  if (Sum.BlockSize != Row.Figures.BlockSize)
    Sum.BlockSize.reset();
}

Expected<HeapListing> parseHeapListing(StringRef Text, StringRef Path) {
  if (Text.trim().empty())
    return errorAt({Path.str()}, "is empty; save what 'heap PID' prints");
  HeapListing Overall, ByZone;
  bool InZone = false, InTable = false, HasRows = false;
  for (const Line &Each : nonBlankLines(Text)) {
    if (std::optional<TableRow> Row = parseRow(Each.Text)) {
      addRow(*Row, InZone ? ByZone : Overall);
      HasRows = true;
    } else if (Each.Text.starts_with("Zone ") ||
               Each.Text.starts_with("All zones")) {
      InZone = Each.Text.front() == 'Z';
      InTable = false;
    } else if (Each.Text.starts_with("COUNT")) {
      InTable = true;
    } else if (InTable && isDigit(Each.Text.front())) {
      return errorAt({Path.str(), Each.Number},
                     "expected COUNT, BYTES, AVG and a name, not " +
                         quoteExcerpt(Each.Text));
    }
  }
  if (!HasRows)
    return errorAt({Path.str()},
                   "has no rows of COUNT, BYTES, AVG and CLASS_NAME; save what "
                   "'heap PID' or 'heap FILE.memgraph' prints");
  // The table for all zones repeats what those for each zone say.
  return Overall.empty() ? std::move(ByZone) : std::move(Overall);
}

HeapRow liveInstances(const HeapListing &Listing, const ClassLayout &Class) {
  const HeapRow Row = Listing.lookup(Class.Facts->Name);
  return Row.IsSwift && !Class.Unit->IsBinary ? HeapRow() : Row;
}

Expected<HeapListing> readHeapListing(StringRef Path) {
  Expected<std::string> Text = readText(Path, recorded::files());
  if (!Text)
    return Text.takeError();
  return parseHeapListing(*Text, Path);
}

} // namespace objclayout

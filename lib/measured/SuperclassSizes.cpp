#include "measured/SuperclassSizes.h"
#include "files/Recording.h"
#include "measured/Snapshot.h"
#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;

namespace objclayout {

/// No class name holds a separator or a quote, so they need no pairing up.
static SmallVector<StringRef> cellsOf(StringRef Text) {
  SmallVector<StringRef> Cells;
  SplitString(Text.split('#').first.split("//").first, Cells, " \t,;:=|\"'");
  return Cells;
}

static bool isClassName(StringRef Name) {
  return !isDigit(Name.front()) && all_of(Name, [](char C) {
    return isAlnum(C) || StringRef("_$.").contains(C) || !isASCII(C);
  });
}

/// "Class,Size", or the "sep=;" that a spreadsheet may put above it.
static bool isHeading(ArrayRef<StringRef> Cells) {
  if (Cells.size() == 1)
    return Cells.front() == "sep";
  return none_of(Cells, [](StringRef Cell) { return isDigit(Cell.front()); }) &&
         any_of(Cells.drop_front(), [](StringRef Cell) {
           return Cell.contains_insensitive("size") ||
                  Cell.contains_insensitive("bytes");
         });
}

static std::optional<uint64_t> parseSize(StringRef Cell) {
  uint64_t Size = 0;
  // As a table of floats exports it. "1.000" may mean a thousand.
  Cell.consume_back(".0");
  unsigned Radix = Cell.consume_front_insensitive("0x") ? 16 : 10;
  return to_integer(Cell, Size, Radix) ? std::optional(Size) : std::nullopt;
}

static Expected<std::vector<MeasuredClass>> parseList(ArrayRef<Line> Lines,
                                                      StringRef Path) {
  std::vector<MeasuredClass> Classes;
  for (const Line &Each : Lines) {
    SmallVector<StringRef> Cells = cellsOf(Each.Text);
    if (Cells.empty() || (Classes.empty() && isHeading(Cells)))
      continue;
    Place Where{Path.str(), Each.Number};
    if (Cells.size() != 2 || !isClassName(Cells[0]) || !parseSize(Cells[1]))
      return errorAt(Where, "expected a class name and a whole number of "
                            "bytes, as in 'UIView,400', not " +
                                quoteExcerpt(Each.Text));
    Classes.push_back({Cells[0].str(), *parseSize(Cells[1]), Where});
  }
  return Classes;
}

static Error checkSizes(ArrayRef<MeasuredClass> Classes, StringRef Path) {
  if (Classes.empty())
    return errorAt({Path.str()}, "has no sizes; expected lines such as "
                                 "'UIView,400', or what a snapshot printed");
  std::map<std::array<StringRef, 3>, const MeasuredClass *> Seen;
  for (const MeasuredClass &Class : Classes) {
    std::string Claim = quoteExcerpt(Class.Name) + " is given " +
                        std::to_string(Class.UnalignedSize) + " bytes";
    if (Class.UnalignedSize < 4)
      return errorAt(Class.Where, Claim + ", too few for its isa pointer");
    if (Class.UnalignedSize > UINT32_MAX)
      return errorAt(Class.Where, Claim + ", more than the runtime allows");
    const MeasuredClass &First =
        *Seen.insert({{Class.Name, Class.Arch, Class.Platform}, &Class})
             .first->second;
    if (First.UnalignedSize != Class.UnalignedSize)
      return errorAt(Class.Where, Claim + ", but " +
                                      Twine(First.UnalignedSize) + " on line " +
                                      Twine(First.Where.Line));
  }
  return Error::success();
}

Expected<std::vector<MeasuredClass>> parseSuperclassSizes(StringRef Text,
                                                          StringRef Path) {
  std::vector<Line> Lines = nonBlankLines(Text);
  if (Lines.empty())
    return errorAt({Path.str()},
                   "is empty; expected lines such as 'UIView,400'");
  auto Classes = Text.contains(SnapshotMarker) ? parseSnapshot(Lines, Path)
                                               : parseList(Lines, Path);
  if (Classes)
    if (Error Failure = checkSizes(*Classes, Path))
      return Failure;
  return Classes;
}

Expected<std::vector<MeasuredClass>> readSuperclassSizes(StringRef Path) {
  Expected<std::string> Text = readText(Path, recorded::files());
  if (!Text)
    return Text.takeError();
  return parseSuperclassSizes(*Text, Path);
}

} // namespace objclayout

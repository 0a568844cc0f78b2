#include "system/SizeTable.h"
#include "runtime/Releases.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/LineIterator.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr StringLiteral TableText =
#include "sizes.table.inc"
    ;

/// The most that a guessed order of ivars was off, on the 79 classes of iOS
/// 14.3 whose true order is known.
constexpr uint64_t OrderError = 16;

/// The lines from "[ios] 14.3 15.3.1 ..." to the next such heading.
struct Section {
  StringRef System, Releases;
  /// By class, the rest of its line: "360 ~368 - ...".
  StringMap<StringRef> Rows;
};

struct Figure {
  VersionTuple Release;
  uint64_t Size = 0;
  bool IsOrderGuessed = false;
};

} // namespace

static Section readSection(StringRef System) {
  Section Read{System};
  bool IsInside = false;
  for (line_iterator Line({TableText, ""}, /*SkipBlanks=*/true, '#');
       !Line.is_at_end(); ++Line) {
    auto [First, Rest] = getToken(*Line);
    if (First.starts_with('[')) {
      IsInside = First.trim("[]") == System;
      if (IsInside)
        Read.Releases = Rest;
    } else if (IsInside) {
      Read.Rows[First] = Rest;
    }
  }
  return Read;
}

/// Null for the systems that nobody has published enough of.
static const Section *sectionFor(const Machine &Target) {
  if (Target.Family != RuntimeFamily::Apple || Target.pointerSize() != 8)
    return nullptr;
  if (Target.Triple.isMacOSX()) {
    static const Section Mac = readSection("macos");
    return &Mac;
  }
  // The simulator and Mac Catalyst have the classes of iOS.
  if (Target.Triple.getOS() == Triple::IOS) {
    static const Section Ios = readSection("ios");
    return &Ios;
  }
  return nullptr;
}

/// Oldest first.
static SmallVector<Figure> figuresOf(const Section &Table, StringRef Name) {
  SmallVector<StringRef> Releases, Cells;
  SplitString(Table.Releases, Releases);
  SplitString(Table.Rows.lookup(Name), Cells);
  assert((Cells.empty() || Cells.size() == Releases.size()) &&
         "a row needs a cell for each release");
  SmallVector<Figure> Figures;
  for (auto [Release, Cell] : zip(Releases, Cells)) {
    if (Cell == "-")
      continue;
    Figure &Added = Figures.emplace_back();
    Added.IsOrderGuessed = Cell.consume_front("~");
    [[maybe_unused]] const bool IsMalformed =
        Added.Release.tryParse(Release) || !to_integer(Cell, Added.Size, 10);
    assert(!IsMalformed && "expected a version, and a size below it");
  }
  return Figures;
}

/// \p OsVersion as the table's section numbers it.
static VersionTuple wantedRelease(const Machine &Target,
                                  VersionTuple OsVersion) {
  // Later than any release of the newest system, which all number alike.
  if (OsVersion.empty())
    return VersionTuple(releases().back().Ios.getMajor(), 99);
  if (!Target.Triple.isMacCatalystEnvironment())
    return OsVersion;
  // The machine was chosen with this version, so it has a release.
  return cantFail(findRelease(Target.Triple, OsVersion.getAsString())).Ios;
}

/// One of the same major release if there is any; of two as near, the older.
static const Figure &nearest(ArrayRef<Figure> Figures, VersionTuple Wanted) {
  const auto Scaled = [](VersionTuple Version) {
    return int64_t(Version.getMajor()) * 100 + Version.getMinor().value_or(0);
  };
  return *std::ranges::min_element(Figures, {}, [&](const Figure &Each) {
    return std::pair(Each.Release.getMajor() != Wanted.getMajor(),
                     std::abs(Scaled(Each.Release) - Scaled(Wanted)));
  });
}

/// The most that the class grew or shrank from one release to the next.
static uint64_t largestChange(ArrayRef<Figure> Figures) {
  uint64_t Largest = 0;
  for (auto [Earlier, Later] : zip(Figures, Figures.drop_front()))
    Largest = std::max(Largest, AbsoluteDifference(Earlier.Size, Later.Size));
  return Largest;
}

std::optional<SystemClass>
findInSizeTable(const Machine &Target, VersionTuple OsVersion, StringRef Name) {
  const Section *Table = sectionFor(Target);
  if (!Table)
    return std::nullopt;
  const SmallVector<Figure> Figures = figuresOf(*Table, Name);
  if (Figures.empty())
    return std::nullopt;
  const VersionTuple Wanted = wantedRelease(Target, OsVersion);
  const Figure &Taken = nearest(Figures, Wanted);

  uint64_t Margin = Taken.IsOrderGuessed ? OrderError : 0;
  if (Taken.Release.getMajor() != Wanted.getMajor())
    Margin += largestChange(Figures);
  const uint64_t Isa = Target.pointerSize();
  return SystemClass{{Name.str(), Taken.Size},
                     Target.Triple.isMacOSX() ? Certainty::LowerBound
                                              : Certainty::Estimate,
                     (Table->System + " " + Taken.Release.getAsString()).str(),
                     std::max(Taken.Size, Isa + Margin) - Margin,
                     Taken.Size + Margin};
}

std::vector<std::string> classesInSizeTable(const Machine &Target) {
  std::vector<std::string> Names;
  if (const Section *Table = sectionFor(Target))
    for (StringRef Name : Table->Rows.keys())
      Names.push_back(Name.str());
  sort(Names);
  return Names;
}

} // namespace objclayout

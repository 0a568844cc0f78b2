#include "report/ClassTable.h"
#include "report/Wording.h"
#include "report/Writers.h"
#include "support/Escape.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

/// The columns that a narrow terminal can do without, the least needed first.
static std::vector<StringRef> optionalColumns(SortKey Order) {
  std::vector<StringRef> Titles = {"Unaligned", "Own",   "Superclass",
                                   "Measured",  "Waste", "Instance",
                                   "Aligned"};
  erase(Titles, Order == SortKey::Own     ? "Own"
                : Order == SortKey::Waste ? "Waste"
                                          : "");
  return Titles;
}

static void writeClasses(raw_ostream &OS, const Report &Shown) {
  ClassTable Made = makeClassTable(Shown);
  const std::vector<StringRef> Dropped =
      Made.Classes.fitTo(Shown.Width, optionalColumns(Shown.Order));
  erase_if(Made.Legend, [&](const auto &Entry) {
    return is_contained(Dropped, Entry.first);
  });
  Made.Classes.writeText(OS);
  OS << '\n';
  for (auto [Index, Cause] : enumerate(Made.Causes))
    OS << '[' << Index + 1 << "] " << Escaped{Cause} << '\n';
  if (!Made.Causes.empty())
    OS << '\n';
  for (auto [Title, Meaning] : Made.Legend)
    (OS << Toned{Title, Tone::Aside}).indent(11 - displayWidth(Title))
        << Meaning << '\n';
  if (!Dropped.empty())
    OS << "Left out to fit the window: " << join(Dropped, ", ") << ".\n";
  OS << '\n';
}

void writeText(raw_ostream &OS, const Report &Shown) {
  if (Shown.Findings)
    writeFindingsText(OS, Shown);
  else if (!Shown.Rows.empty())
    writeClasses(OS, Shown);
  if (Shown.Findings && Shown.Detail == Verbosity::Quiet)
    return;
  for (const std::string &Line : summaryLines(Shown))
    OS << Escaped{Line} << '\n';
}

} // namespace objclayout

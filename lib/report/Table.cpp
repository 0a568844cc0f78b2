#include "report/Table.h"
#include "support/Escape.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

static constexpr size_t Gutter = 2;
/// A longer cell pushes its own row out, and leaves the others as they are.
static constexpr size_t WidestColumn = 56;

raw_ostream &operator<<(raw_ostream &OS, const Toned &Value) {
  // In the order of Tone.
  static constexpr raw_ostream::Colors Colors[] = {
      raw_ostream::RESET,  raw_ostream::SAVEDCOLOR, raw_ostream::GREEN,
      raw_ostream::YELLOW, raw_ostream::RED,        raw_ostream::CYAN};
  if (Value.As == Tone::Plain || !OS.colors_enabled())
    return OS << Value.Text;
  OS.changeColor(Colors[static_cast<size_t>(Value.As)]);
  return (OS << Value.Text).resetColor();
}

void Table::addColumn(StringRef Title, Content Holds, StringRef Group) {
  assert(Cells.empty() && "columns come before cells");
  Columns.push_back({Title.str(), printable(Group), Holds, Title.size()});
}

void Table::addCell(StringRef Text, Tone As) {
  size_t Begin = Texts.size();
  raw_string_ostream(Texts) << Escaped{Text};
  StringRef Shown = StringRef(Texts).substr(Begin);
  size_t Width = std::min<size_t>(displayWidth(Shown), UINT16_MAX);
  Column &Under = Columns[Cells.size() % Columns.size()];
  Under.Width = std::max(Under.Width, std::min(Width, WidestColumn));
  Cells.push_back({Begin, static_cast<uint32_t>(Shown.size()),
                   static_cast<uint16_t>(Width), As});
}

size_t Table::totalWidth() const {
  size_t Total = 0;
  for (const Column &Each : Columns)
    Total += Each.IsShown ? Each.Width + Gutter : 0;
  return Total - Gutter;
}

/// What nine in ten of the column's cells fit in.
size_t Table::usualWidth(size_t ColumnIndex) const {
  std::vector<size_t> Widths{0};
  for (size_t I = ColumnIndex; I < Cells.size(); I += Columns.size())
    Widths.push_back(Cells[I].Width);
  const auto Usual = Widths.end() - 1 - Widths.size() / 10;
  std::ranges::nth_element(Widths, Usual);
  return *Usual;
}

std::vector<StringRef> Table::fitTo(size_t Width,
                                    ArrayRef<StringRef> Optional) {
  MaxWidth = Width;
  auto Fits = [&] { return !Width || totalWidth() <= Width; };
  auto Narrow = [](Column &Each, size_t To) {
    Each.Width = std::max(std::min(Each.Width, To), Each.Title.size());
  };
  for (size_t I = Columns.size(); I-- > 0 && !Fits();)
    if (Columns[I].Holds != Content::Number)
      Narrow(Columns[I], usualWidth(I));
  std::vector<StringRef> Dropped;
  for (StringRef Title : Optional) {
    if (Fits() ||
        !is_contained(map_range(Columns, std::mem_fn(&Column::Title)), Title))
      continue;
    Dropped.push_back(Title);
    for (Column &Each : Columns)
      Each.IsShown &= Each.Title != Title;
  }
  for (Column &Each : reverse(Columns))
    if (!Fits() && Each.IsShown && Each.Holds != Content::Number)
      Narrow(Each, Each.Width - std::min(Each.Width, totalWidth() - Width));
  return Dropped;
}

void Table::writeGroups(raw_ostream &OS) const {
  size_t Written = 0, Position = 0;
  StringRef Previous;
  for (const Column &Each : Columns) {
    if (!Each.IsShown)
      continue;
    if (!Each.Group.empty() && Each.Group != Previous) {
      size_t Start = std::max(Position, Written + Gutter);
      OS.indent(Start - Written) << Toned{Each.Group, Tone::Strong};
      Written = Start + displayWidth(Each.Group);
    }
    Previous = Each.Group;
    Position += Each.Width + Gutter;
  }
  if (Written)
    OS << '\n';
}

void Table::writeText(raw_ostream &OS) const {
  // Start is where the next cell's column begins, and Written where the line
  // ends so far. Blanks are held back, so that no line ends in them.
  size_t Index = 0, Start = 0, Written = 0;
  auto Put = [&](Toned Value, size_t Width) {
    const Column &Under = Columns[Index];
    if (Under.IsShown && !Value.Text.empty()) {
      const size_t Spare = Under.Width - std::min(Width, Under.Width);
      size_t Begin = Start + (Under.Holds == Content::Number ? Spare : 0);
      const bool Collides = Written && Begin < Written + Gutter;
      if (MaxWidth && Written && (Collides || Begin + Width > MaxWidth)) {
        OS << '\n';
        Written = 0;
        Begin = std::min(Begin, MaxWidth - std::min(MaxWidth, Width));
      }
      OS.indent(Begin - Written) << Value;
      Written = Begin + Width;
      Start += MaxWidth ? 0 : Width + Spare - Under.Width;
    }
    Start += Under.IsShown ? Under.Width + Gutter : 0;
    if (++Index == Columns.size()) {
      OS << '\n';
      Index = Start = Written = 0;
    }
  };
  writeGroups(OS);
  for (const Column &Each : Columns)
    Put({Each.Title, Tone::Strong}, Each.Title.size());
  for (const Cell &Each : Cells)
    Put({text(Each), Each.As}, Each.Width);
}

void Table::writeMarkdown(raw_ostream &OS) const {
  for (const Column &Each : Columns)
    OS << "| " << Escaped{Each.Group, Syntax::Markdown}
       << (Each.Group.empty() ? "" : " ") << Each.Title << ' ';
  OS << "|\n";
  for (const Column &Each : Columns)
    OS << (Each.Holds == Content::Number ? "|--:" : "|---");
  OS << "|\n";
  for (auto [Index, Each] : enumerate(Cells)) {
    const Column &Under = Columns[Index % Columns.size()];
    OS << "| ";
    if (Under.Holds == Content::Number)
      OS << Escaped{text(Each), Syntax::Markdown};
    else
      OS << (Under.Holds == Content::Code ? markdownCode
                                          : markdownProse)(text(Each));
    OS << (&Under == &Columns.back() ? " |\n" : " ");
  }
}

} // namespace objclayout

#include "report/Table.h"
#include "report/Escape.h"
#include "llvm/ADT/ArrayRef.h"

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
  size_t Width = std::min(displayWidth(Shown), WidestColumn);
  Column &Under = Columns[Cells.size() % Columns.size()];
  Under.Width = std::max(Under.Width, Width);
  Cells.push_back({Begin, static_cast<uint32_t>(Shown.size()),
                   static_cast<uint16_t>(Width), As});
}

void Table::writeGroups(raw_ostream &OS) const {
  size_t Written = 0, Position = 0;
  StringRef Previous;
  for (const Column &Each : Columns) {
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
  size_t Index = 0;
  size_t Blanks = 0; // Held back, so that no line ends in them.
  auto Put = [&](Toned Value, size_t Width) {
    const Column &Under = Columns[Index];
    size_t Spare = Under.Width - Width;
    size_t Before = Under.Holds == Content::Number ? Spare : 0;
    Blanks += Before;
    if (!Value.Text.empty())
      OS.indent(std::exchange(Blanks, 0)) << Value;
    Blanks += Spare - Before + Gutter;
    if (++Index == Columns.size()) {
      OS << '\n';
      Index = Blanks = 0;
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

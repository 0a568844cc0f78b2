// Rows of cells, laid out for a terminal or as Markdown.

#ifndef OBJCLAYOUT_REPORT_TABLE_H
#define OBJCLAYOUT_REPORT_TABLE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace objclayout {

/// How text stands out on a terminal.
enum class Tone { Plain, Strong, Good, Doubtful, Bad, Aside };

/// Use as `OS << Toned{"error", Tone::Bad}`. Does not escape the text.
struct Toned {
  llvm::StringRef Text;
  Tone As = Tone::Plain;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Toned &Value);

class Table {
public:
  enum class Content { Code, Prose, Number };

  /// Neighbours with the same \p Group have it as a heading above them.
  void addColumn(llvm::StringRef Title, Content Holds,
                 llvm::StringRef Group = "");
  void reserveRows(size_t Count) { Cells.reserve(Count * Columns.size()); }
  /// Fills the rows from left to right. \p Text may be anything.
  void addCell(llvm::StringRef Text, Tone As = Tone::Plain);

  /// Narrows the text to \p Width columns, or leaves it as it is for 0.
  /// Unusually long cells then take a line of their own, and if that is not
  /// enough the
  /// \p Optional columns are left out, in their order. Returns those that were.
  std::vector<llvm::StringRef> fitTo(size_t Width,
                                     llvm::ArrayRef<llvm::StringRef> Optional);

  void writeText(llvm::raw_ostream &OS) const;
  void writeMarkdown(llvm::raw_ostream &OS) const;

private:
  struct Column {
    std::string Title, Group;
    Content Holds;
    size_t Width;
    bool IsShown = true;
  };
  struct Cell {
    size_t Begin; ///< In Texts.
    uint32_t Length;
    uint16_t Width;
    Tone As;
  };

  llvm::StringRef text(const Cell &Of) const {
    return llvm::StringRef(Texts).substr(Of.Begin, Of.Length);
  }
  size_t totalWidth() const;
  size_t usualWidth(size_t ColumnIndex) const;
  void writeGroups(llvm::raw_ostream &OS) const;

  size_t MaxWidth = 0;
  std::vector<Column> Columns;
  std::vector<Cell> Cells;
  std::string Texts; ///< Of all cells, made printable.
};

} // namespace objclayout

#endif

#include "report/ChangeWriters.h"
#include "report/Table.h"
#include "report/Wording.h"
#include "support/Escape.h"
#include "support/Plural.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

/// "OLD → NEW", or one of them if they are the same or a side is missing.
template <typename T, typename Describe>
static std::string transition(const Change<T> &Pair, Describe TextOf) {
  std::string Latest(TextOf(Pair.latest()));
  if (!Pair.Old || !Pair.New)
    return Latest;
  std::string Before(TextOf(*Pair.Old));
  return Before == Latest ? Latest : Before + " → " + Latest;
}

static std::string describe(const ClassChange &Class) {
  std::string Text = changeName(Class.Kind).str();
  if (Class.IsInherited)
    Text += " with " + Class.New->Superclass;
  if (Class.isRenamed())
    Text += (Class.Kind == ChangeKind::Renamed ? " from " : ", renamed from ") +
            Class.Old->Name;
  if (Class.IsReordered)
    Text += ", ivars reordered";
  if (Class.HasNewSuperclass)
    Text += ", superclass " + transition(Class, [](const SavedClass &Side) {
              return Side.Superclass.empty() ? "none" : Side.Superclass;
            });
  return Text;
}

static void addClassColumns(Table &Rows, const Changes &Diff) {
  Rows.addColumn("Class", Table::Content::Code);
  if (Diff.Targets.size() > 1)
    Rows.addColumn("Target", Table::Content::Prose);
}

static void addClassCells(Table &Rows, const Changes &Diff,
                          const ClassChange &Class) {
  Rows.addCell(Class.latest().Name, Tone::Strong);
  if (Diff.Targets.size() > 1)
    Rows.addCell(Class.Target->brief());
}

static Table classTable(const Changes &Diff, size_t MostRows) {
  Table Rows;
  addClassColumns(Rows, Diff);
  for (StringRef Title :
       {"Unaligned", "Aligned", "Instance", "Calloc", "Delta"})
    Rows.addColumn(Title, Table::Content::Number);
  Rows.addColumn("Certainty", Table::Content::Prose);
  Rows.addColumn("Change", Table::Content::Prose);
  for (const ClassChange &Class : ArrayRef(Diff.Classes).take_front(MostRows)) {
    addClassCells(Rows, Diff, Class);
    for (uint64_t Sizes::*Figure :
         {&Sizes::Unaligned, &Sizes::Aligned, &Sizes::Instance, &Sizes::Calloc})
      Rows.addCell(transition(Class, [&](const SavedClass &Side) {
        return sizeText(Side.Level, Side.Size.*Figure);
      }));
    int64_t Delta = Class.callocDelta().value_or(0);
    if (Delta)
      Rows.addCell((Delta > 0 ? "+" : "") + itostr(Delta),
                   Delta > 0 ? Tone::Bad : Tone::Good);
    else
      Rows.addCell(Class.callocDelta() ? "0" : "");
    Rows.addCell(transition(Class, [](const SavedClass &Side) {
      return certaintyName(Side.Level);
    }));
    Rows.addCell(describe(Class));
  }
  return Rows;
}

static Table ivarTable(const Changes &Diff, size_t MostRows) {
  Table Rows;
  addClassColumns(Rows, Diff);
  Rows.addColumn("Ivar", Table::Content::Code);
  Rows.addColumn("Change", Table::Content::Prose);
  Rows.addColumn("Size", Table::Content::Number);
  Rows.addColumn("Type", Table::Content::Code);
  for (const ClassChange &Class : Diff.Classes)
    for (const IvarChange &Ivar : ArrayRef(Class.Ivars).take_front(MostRows)) {
      --MostRows;
      addClassCells(Rows, Diff, Class);
      Rows.addCell(Ivar.latest().Name);
      Rows.addCell(changeName(Ivar.Kind));
      Rows.addCell(transition(Ivar, [](const SavedIvar &Side) {
        return Side.BitWidth ? counted(*Side.BitWidth, "bit")
                             : utostr(Side.Size);
      }));
      Rows.addCell(
          transition(Ivar, [](const SavedIvar &Side) { return Side.Type; }));
    }
  return Rows;
}

static size_t ivarCount(const Changes &Diff) {
  size_t Count = 0;
  for (const ClassChange &Class : Diff.Classes)
    Count += Class.Ivars.size();
  return Count;
}

/// "2 classes resized, 1 added"
static std::string headline(const Changes &Diff) {
  std::map<ChangeKind, size_t> Counts;
  for (const ClassChange &Class : Diff.Classes)
    ++Counts[Class.Kind];
  std::string Text;
  for (auto [Kind, Count] : Counts)
    Text += (Text.empty() ? counted(Count, "class") : ", " + utostr(Count)) +
            " " + changeName(Kind).str();
  return Text.empty() ? "No changes" : Text;
}

static std::string footer(const Changes &Diff) {
  std::string Text = counted(Diff.Unchanged, "class") + " unchanged";
  for (auto [Index, Target] : enumerate(Diff.Targets))
    Text += (Index ? "; and " : " on ") + Target->text();
  if (Diff.NotCompared)
    Text += ". " + counted(Diff.NotCompared, "class") +
            " not compared, for want of a size";
  return Text + ".";
}

void writeChangesAsText(raw_ostream &OS, const Changes &Diff, unsigned Width) {
  auto Write = [&](Table Rows) {
    Rows.fitTo(Width, {"Unaligned", "Instance", "Aligned"});
    Rows.writeText(OS);
    OS << '\n';
  };
  if (!Diff.Classes.empty())
    Write(classTable(Diff, SIZE_MAX));
  if (ivarCount(Diff))
    Write(ivarTable(Diff, SIZE_MAX));
  OS << headline(Diff) << ".\n" << Escaped{footer(Diff)} << '\n';
  for (const std::string &Warning : Diff.Warnings)
    OS << "Note that " << Escaped{Warning} << ".\n";
}

void writeChangesAsMarkdown(raw_ostream &OS, const Changes &Diff) {
  // GitHub refuses a comment of more than 65,536 characters.
  constexpr size_t MostRows = 150;
  auto WriteTable = [&](auto MakeTable, size_t Count, StringRef Noun) {
    if (!Count)
      return;
    MakeTable(Diff, MostRows).writeMarkdown(OS);
    OS << '\n';
    if (Count > MostRows)
      OS << "Not shown: " << counted(Count - MostRows, Noun)
         << ". `--format text` and `json` have them all.\n\n";
  };
  OS << "### objc-layout: " << headline(Diff) << "\n\n";
  for (const std::string &Warning : Diff.Warnings)
    OS << "> **Warning:** " << markdownProse(Warning) << ".\n\n";
  WriteTable(classTable, Diff.Classes.size(), "class");
  WriteTable(ivarTable, ivarCount(Diff), "ivar");
  OS << markdownProse(footer(Diff)) << '\n';
}

} // namespace objclayout

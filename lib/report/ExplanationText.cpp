// An explanation as a page to read in a terminal.

#include "report/AdviceWriters.h"
#include "report/ExplanationWriters.h"
#include "report/Table.h"
#include "report/Wording.h"
#include "support/Escape.h"
#include "support/Plural.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {

using Content = Table::Content;

static void writeHeading(raw_ostream &OS, StringRef Title) {
  OS << '\n' << Toned{printable(Title), Tone::Strong} << '\n';
}

static void writeLines(raw_ostream &OS, ArrayRef<std::string> Lines) {
  for (const std::string &Line : Lines)
    OS << "  " << Escaped{Line} << '\n';
}

namespace {

/// A table that is indented, and filled a row at a time.
class Rows {
public:
  Rows(std::initializer_list<std::pair<StringRef, Content>> Columns) {
    Cells.addColumn("", Content::Prose);
    for (const auto &[Title, Holds] : Columns)
      Cells.addColumn(Title, Holds);
  }
  void add(std::initializer_list<StringRef> Row, Tone As = Tone::Plain) {
    Cells.addCell("");
    for (const StringRef Text : Row)
      Cells.addCell(Text, As);
  }
  void write(raw_ostream &OS) const { Cells.writeText(OS); }

private:
  Table Cells;
};

} // namespace

/// A mark for each of the first few bytes.
static std::string picture(const Span &Bytes) {
  constexpr uint64_t Most = 8;
  std::string Marks(std::min(Bytes.Size, Most), Bytes.isWaste() ? '.' : '#');
  return Bytes.Size > Most ? Marks + "+" : Marks;
}

/// \p Mark goes before each figure that rests on the size of a system class.
static void addSpans(Rows &Map, ArrayRef<Span> Spans, size_t Depth,
                     const std::string &Mark) {
  StringRef Owner;
  for (const Span &Each : Spans) {
    const bool IsOpen = Each.Kind == Span::Use::Hidden && !Each.Size;
    const bool IsOwned =
        !Each.Owner.empty() && (Each.Class || (Each.Kind != Span::Use::Isa &&
                                               Each.Kind != Span::Use::Hidden));
    if (IsOwned && std::exchange(Owner, Each.Owner) != Each.Owner)
      Map.add({"", "", "", Owner.str() + ":", "", ""}, Tone::Strong);
    const size_t Level = Depth + IsOwned;
    const std::string Note =
        Each.Note.empty() ? declarationOf(Each) : Each.Note;
    const Tone As = Each.isWaste() || IsOpen ? Tone::Doubtful
                    : Each.IsInherited       ? Tone::Aside
                                             : Tone::Plain;
    // A struct leaves the picture to its members, so that no byte shows twice.
    const bool IsBand = Each.Kind == Span::Use::Hidden;
    Map.add({(IsBand || Each.Offset <= 0 ? "" : Mark) + itostr(Each.Offset),
             IsOpen ? "?" : (IsBand ? Mark : "") + utostr(Each.Size),
             Each.Parts.empty() ? picture(Each) : "",
             std::string(2 * Level, ' ') + Each.Label, Each.Type, Note},
            As);
    addSpans(Map, Each.Parts, Level + 1, Mark);
  }
}

static void writeByteMap(raw_ostream &OS, ArrayRef<Span> Spans, bool IsClass,
                         StringRef Total, const std::string &Mark = "") {
  writeHeading(OS, "Byte map");
  Rows Map({{"Offset", Content::Number},
            {"Size", Content::Number},
            {"", Content::Code},
            {"Holds", Content::Code},
            {"Type", Content::Code},
            {"Why", Content::Prose}});
  addSpans(Map, Spans, 0, Mark);
  Map.add({"", Total, "", IsClass ? "allocated" : "sizeof", "", ""},
          Tone::Strong);
  Map.write(OS);
}

static void writeTitle(raw_ostream &OS, const ClassExplanation &Explained,
                       const PathShortener &Shorten) {
  constexpr size_t MostAncestors = 8;
  const ClassLayout &Class = *Explained.Class;
  OS << Toned{printable(Class.Facts->Name), Tone::Strong};
  for (const StringRef Name :
       ArrayRef(Explained.Ancestors).take_front(MostAncestors))
    OS << " : " << Escaped{Name};
  if (Explained.Ancestors.size() > MostAncestors)
    OS << " and " << Explained.Ancestors.size() - MostAncestors << " more";
  const std::string Where = Shorten(fileAndLine(Class.Facts->Where));
  OS << '\n';
  if (Explained.Owned)
    OS << "outside the inputs" << (Where.empty() ? "" : "; size from ");
  OS << Escaped{Where} << '\n' << TargetKey::of(*Class.Target).text() << "\n\n";

  constexpr Tone Tones[] = {Tone::Good, Tone::Doubtful, Tone::Doubtful,
                            Tone::Bad};
  OS << Toned{certaintyName(Class.Level),
              Tones[static_cast<size_t>(Class.Level)]};
  if (Class.Level == Certainty::Unknown)
    OS << ": no size can be given.\n";
  else
    OS << ": each instance takes " << sizeText(Class.Level, Class.Size.Calloc)
       << " bytes of heap.\n";
  if (!Explained.Summary.empty())
    OS << Escaped{Shorten(Explained.Summary)} << '\n';
  for (const Cause &Why : causesOf(Class)) {
    OS << "cause: " << Escaped{Shorten(Cause{Why.Reason, Why.Where}.text())}
       << '\n';
    if (!Why.Cure.empty())
      OS << "cure: " << Escaped{Shorten(Why.Cure)} << '\n';
  }
  for (const std::string &Warning : Explained.Warnings)
    OS << Toned{"warning", Tone::Bad} << ": " << Escaped{Warning} << '\n';
}

static void writeSection(raw_ostream &OS, StringRef Title,
                         ArrayRef<std::string> Lines) {
  if (Lines.empty())
    return;
  writeHeading(OS, Title);
  writeLines(OS, Lines);
}

static void writeSizes(raw_ostream &OS, const ClassExplanation &Explained) {
  writeHeading(OS, "Sizes");
  Rows Sizes({{"Figure", Content::Code},
              {"Bytes", Content::Number},
              {"Seen as", Content::Code},
              {"Arithmetic", Content::Prose}});
  for (const SizeStep &Step : Explained.SizeSteps)
    Sizes.add({Step.Name, sizeText(Explained.Class->Level, Step.Bytes),
               Step.Api, Step.Arithmetic});
  Sizes.write(OS);
  writeLines(OS, Explained.SizeNotes);
}

static void writePath(raw_ostream &OS, const ClassExplanation &Explained,
                      const PathShortener &Shorten) {
  writeHeading(OS,
               "What [[" + Explained.Class->Facts->Name + " alloc] init] does");
  writeLines(OS, Explained.PathNotes);
  Rows Steps({{"When", Content::Prose},
              {"Step", Content::Code},
              {"", Content::Prose}});
  const auto Add = [&](StringRef When, ArrayRef<AllocStep> Path) {
    for (const AllocStep &Step : Path)
      Steps.add({std::exchange(When, ""), Step.Function, Shorten(Step.Note)},
                Step.IsOverride ? Tone::Doubtful : Tone::Plain);
  };
  Add("compiling", Explained.Path.Entries);
  Add("first call", Explained.Path.FirstCall);
  Add("later calls", Explained.Path.LaterCalls);
  Add("then, always", Explained.Path.Creation);
  Steps.write(OS);
  OS << "  hasCustomAWZ is the runtime's flag for a class that allocates in "
        "its own way.\n";
}

static void writeIsa(raw_ostream &OS, const ClassExplanation &Explained) {
  writeHeading(OS, formatv("isa ({0})", Explained.Isa.Name).str());
  Rows Fields({{"Bits", Content::Number},
               {"Width", Content::Number},
               {"Field", Content::Code},
               {"At first", Content::Number},
               {"Meaning", Content::Prose}});
  for (const IsaField &Field : Explained.Isa.Fields) {
    std::string Bits = utostr(Field.FirstBit), Initial;
    if (Field.Width > 1)
      Bits += "-" + utostr(Field.FirstBit + Field.Width - 1);
    if (Field.Initial)
      Initial =
          (*Field.Initial > 9 ? "0x" : "") + utohexstr(*Field.Initial, true);
    Fields.add({Bits, utostr(Field.Width), Field.Name, Initial, Field.Meaning});
  }
  if (!Explained.Isa.Fields.empty())
    Fields.write(OS);
  writeLines(OS, Explained.IsaNotes);
}

static void writeOptions(raw_ostream &OS, ArrayRef<Advice> Options,
                         const PathShortener &Shorten) {
  if (!Options.empty())
    writeHeading(OS, "Advice");
  for (const Advice &Each : Options) {
    OS << (Each.Depth ? "  or " : "  ") << Toned{Each.gainText(), Tone::Good}
       << '\n';
    writeSteps(OS, Each.Steps, Shorten);
  }
}

static void writeExplanation(raw_ostream &OS, const ClassExplanation &Explained,
                             function_ref<bool(Section)> Wants,
                             const PathShortener &Shorten) {
  const ClassLayout &Class = *Explained.Class;
  writeTitle(OS, Explained, Shorten);
  if (Class.Level == Certainty::Unknown)
    return;
  const bool IsSystemGuessed =
      Class.System && Class.System->Level != Certainty::Exact;
  if (Wants(Section::Advice))
    writeOptions(OS, Explained.Options, Shorten);
  if (Wants(Section::Map))
    writeByteMap(OS, Explained.Bytes, true,
                 sizeText(Class.Level, Class.Size.Calloc),
                 IsSystemGuessed ? "~" : "");
  if (Wants(Section::Slide))
    writeSection(OS, "Slide", Explained.Slide);
  if (Wants(Section::Sizes))
    writeSizes(OS, Explained);
  if (Wants(Section::Packing))
    writeSection(OS, "Packing", map_to_vector(Explained.Packing, Shorten));
  if (Wants(Section::Path))
    writePath(OS, Explained, Shorten);
  if (Wants(Section::Isa))
    writeIsa(OS, Explained);
  if (Wants(Section::Struct)) {
    writeHeading(OS, Class.judgedLevel() == Certainty::Exact
                         ? "In C"
                         : "In C, without what is hidden");
    OS << Explained.CStruct;
  }
}

static void writeExplanation(raw_ostream &OS,
                             const StructExplanation &Explained,
                             function_ref<bool(Section)> Wants) {
  const FieldFacts &Struct = *Explained.Struct;
  OS << Toned{printable(Explained.Name), Tone::Strong} << " is a "
     << (Struct.Kind == FieldFacts::Form::Union ? "union" : "struct") << " of "
     << counted(Struct.Size, "byte") << " on " << Explained.Arch
     << ", aligned to " << Struct.Alignment << ".\n"
     << "It has no isa and no allocation of its own: it lies inside whatever "
        "holds it.\n";
  if (Wants(Section::Map))
    writeByteMap(OS, Explained.Bytes, false, utostr(Struct.Size));
  if (Wants(Section::Packing))
    writeSection(OS, "Packing", Explained.Packing);
  if (Wants(Section::Struct)) {
    writeHeading(OS, "In C");
    OS << Explained.CStruct;
  }
}

void writeText(raw_ostream &OS, const Explanation &Explained,
               ArrayRef<Section> Sections, const PathShortener &Shorten) {
  auto Wants = [&](Section Part) {
    return Sections.empty() || is_contained(Sections, Part);
  };
  const std::string Rule = "\n" + std::string(80, '=') + "\n\n";
  ListSeparator Between(Rule);
  for (const ClassExplanation &Class : Explained.Classes)
    writeExplanation(OS << Between, Class, Wants, Shorten);
  for (const StructExplanation &Struct : Explained.Structs)
    writeExplanation(OS << Between, Struct, Wants);
}

} // namespace objclayout

#include "savings/Splices.h"

using namespace llvm;

namespace objclayout {

void Splices::replace(TextSpan Part, StringRef Text) {
  Change &Here = Changes[Part.Begin];
  Here.End = std::max(Here.End, Part.End);
  Here.Text += Text;
}

TextSpan Splices::withBlanks(TextSpan Part) const {
  const StringRef Text = File->text();
  const std::optional<unsigned> LineStart = File->blankBefore(Part.Begin);
  const std::optional<unsigned> NextLine = File->blankAfter(Part.End);
  if (!LineStart)
    return {unsigned(Text.take_front(Part.Begin).rtrim(" \t").size()),
            Part.End};
  if (!NextLine)
    return {Part.Begin, unsigned(Text.find_first_not_of(" \t", Part.End))};

  // A paragraph that is now empty takes one of its blank lines along.
  TextSpan Lines{*LineStart, *NextLine};
  const auto Inserted = Changes.lower_bound(Lines.Begin);
  if (Inserted != Changes.end() && Inserted->first <= Lines.End)
    return Lines;
  StringRef Above = Text.take_front(Lines.Begin);
  Above.consume_back("\n");
  Above.consume_back("\r");
  const std::optional<unsigned> BlankAbove = File->blankBefore(Above.size());
  const std::optional<unsigned> BlankBelow = File->blankAfter(Lines.End);
  const bool IsFirst =
      Above.substr(Above.find_last_of("\r\n") + 1).contains('{');
  if (BlankBelow && (BlankAbove || IsFirst))
    Lines.End = *BlankBelow;
  else if (BlankAbove && Text.drop_front(Lines.End).ltrim().starts_with("}"))
    Lines.Begin = *BlankAbove;
  return Lines;
}

void Splices::appendEdits(std::vector<Edit> &Edits) {
  SmallVector<TextSpan> Runs;
  for (auto [Begin, End] : Removals) {
    const StringRef Between =
        Runs.empty() ? "-" : File->text({Runs.back().End, Begin});
    const bool IsOnNextLine =
        Between.trim().empty() && Between.count('\n') == 1 &&
        File->blankBefore(Runs.back().Begin) && File->blankAfter(End);
    if (IsOnNextLine || Between.trim(" \t").empty())
      Runs.back().End = End;
    else
      Runs.push_back({Begin, End});
  }
  for (TextSpan &Run : Runs)
    Run = withBlanks(Run);
  for (TextSpan Run : Runs)
    replace(Run, "");

  const size_t First = Edits.size();
  for (const auto &[Begin, Next] : Changes) {
    if (Edits.size() == First ||
        Edits.back().Offset + Edits.back().Length < Begin)
      Edits.push_back({File->placeOf(Begin), {}, Begin});
    Edit &Last = Edits.back();
    Last.Length = std::max<uint64_t>(Last.Length, Next.End - Last.Offset);
    Last.End = File->placeOf(Last.Offset + Last.Length);
    Last.Text += Next.Text;
  }
}

} // namespace objclayout

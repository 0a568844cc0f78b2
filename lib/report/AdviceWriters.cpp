#include "report/AdviceWriters.h"
#include "report/Table.h"
#include "report/Wording.h"
#include "support/Escape.h"
#include "support/Plural.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace objclayout {

namespace {

/// What the text and Markdown list, and the lines that follow the list.
struct Shortlist {
  std::vector<SmallVector<const Advice *, 2>> Classes;
  std::vector<std::string> Closing;
};

} // namespace

static Shortlist shortlistOf(const Report &Shown) {
  MapVector<const ClassLayout *, SmallVector<const Advice *, 2>> ByClass;
  for (const Advice &Each : *Shown.Ranked)
    ByClass[Each.Class].push_back(&Each);

  constexpr size_t MaxClasses = 20;
  const bool ShowsAll = Shown.Detail == Verbosity::Verbose;
  Shortlist List;
  size_t Single = 0, Further = 0;
  for (const auto &[Class, Pieces] : ByClass) {
    if (!ShowsAll && Pieces[0]->Count.Kind == Instances::Count::One)
      ++Single;
    else if (!ShowsAll && List.Classes.size() == MaxClasses)
      ++Further;
    else
      List.Classes.push_back(Pieces);
  }
  if (List.Classes.empty())
    List.Closing.emplace_back("Nothing worth shrinking was found.");
  if (Shown.Detail == Verbosity::Quiet)
    return List;
  SmallVector<std::string> Unlisted;
  if (Further)
    Unlisted.push_back(counted(Further, "more class"));
  if (Single)
    Unlisted.push_back(counted(Single, "class") + " with one instance");
  if (!Unlisted.empty())
    List.Closing.push_back(join(Unlisted, " and ") +
                           " could shrink too; --verbose lists all.");
  if (const size_t Unknown = Shown.count(Certainty::Unknown))
    List.Closing.push_back(
        counted(Unknown, "class") +
        " of unknown size got no advice; 'objc-layout report' says why.");
  if (List.Classes.empty())
    return List;
  List.Closing.emplace_back("These are the objects' own bytes. The strings and "
                            "collections that they hold often take more.");
  if (!Shown.HasHeap)
    List.Closing.emplace_back("The order is a guess from the sources; --heap "
                              "ranks by live instances.");
  return List;
}

/// "64 to 48 bytes", with what else the reader needs to trust the figure.
static std::string gainOf(const Advice &Shown, bool NamesTarget) {
  const ClassLayout &Class = Shown.Class->withoutSystemSizes();
  std::string Text = Shown.gainText();
  if (NamesTarget && Shown.AlsoFor.empty())
    Text += " on " + TargetKey::of(*Class.Target).brief();
  if (!Shown.knowsAllocation())
    Text += ", which may free less or nothing, as " +
            (Class.HiddenSuperclass.empty() ? "a superclass"
                                            : Class.HiddenSuperclass) +
            " hides its size";
  else if (Class.Level == Certainty::Estimate)
    Text += " (an estimate)";
  if (!Shown.Subclasses.empty())
    Text += "; " + counted(Shown.Subclasses.size(), "subclass") +
            " would shrink too";
  return Text;
}

static std::string evidenceOf(const Instances &Count,
                              const PathShortener &Shorten) {
  if (Count.Evidence.empty())
    return "Nothing shows how many instances there are.";
  const std::string Where = Shorten(fileAndLine(Count.Where));
  return (Count.Kind == Instances::Count::One ? "One instance: "
                                              : "Many instances: ") +
         Count.Evidence + (Where.empty() ? "." : " (" + Where + ").");
}

/// A long run of moves would bury the other classes, so it becomes one step.
static std::vector<AdviceStep> listedSteps(const Advice &Shown,
                                           Verbosity Detail) {
  constexpr size_t MaxMoves = 6;
  std::vector<AdviceStep> Steps = Shown.Steps;
  const auto Moves =
      std::ranges::find(Steps, AdviceStep::Form::Reorder, &AdviceStep::Kind);
  const size_t Count = Steps.end() - Moves;
  if (Count > MaxMoves && Detail != Verbosity::Verbose) {
    Steps.back().Where = Shown.Class->Facts->Where;
    Steps.back().Edit =
        "make " + utostr(Count) + " moves, which --verbose lists";
    Steps.erase(Moves, Steps.end() - 1);
  }
  return Steps;
}

void writeSteps(raw_ostream &OS, ArrayRef<AdviceStep> Steps,
                const PathShortener &Shorten) {
  for (const AdviceStep &Step : Steps)
    OS << "    "
       << Toned{printable(Shorten(fileAndLine(Step.Where))) + ":", Tone::Aside}
       << ' ' << Escaped{Shorten(Step.message())} << '\n';
}

void writeAdviceText(raw_ostream &OS, const Report &Shown) {
  const Shortlist List = shortlistOf(Shown);
  for (auto [Index, Pieces] : enumerate(List.Classes)) {
    OS << Index + 1 << ". "
       << Toned{printable(Pieces[0]->Class->Facts->Name), Tone::Strong} << ". "
       << Escaped{evidenceOf(Pieces[0]->Count, Shown.Shorten)} << '\n';
    for (const Advice *Each : Pieces) {
      OS << (Each == Pieces[0] ? "  " : "  or ")
         << Toned{printable(gainOf(*Each, Shown.Targets.size() > 1)),
                  Tone::Good}
         << '\n';
      writeSteps(OS, listedSteps(*Each, Shown.Detail), Shown.Shorten);
    }
    OS << '\n';
  }
  for (const std::string &Line : List.Closing)
    OS << Line << '\n';
}

void writeAdviceMarkdown(raw_ostream &OS, const Report &Shown) {
  const Shortlist List = shortlistOf(Shown);
  for (auto [Index, Pieces] : enumerate(List.Classes)) {
    OS << Index + 1 << ". " << markdownCode(Pieces[0]->Class->Facts->Name)
       << ". " << markdownProse(evidenceOf(Pieces[0]->Count, Shown.Shorten))
       << '\n';
    for (const Advice *Each : Pieces) {
      OS << (Each == Pieces[0] ? "    - " : "    - or ")
         << markdownProse(gainOf(*Each, Shown.Targets.size() > 1)) << '\n';
      for (const AdviceStep &Step : listedSteps(*Each, Shown.Detail))
        OS << "        - "
           << markdownCode(Shown.Shorten(fileAndLine(Step.Where))) << ": "
           << markdownProse(Shown.Shorten(Step.message())) << '\n';
    }
  }
  for (const std::string &Line : List.Closing)
    OS << '\n' << markdownProse(Line) << '\n';
}

static void writeShrinkage(JsonStream &Json, const Shrinkage &Shown) {
  Json.attribute("class", text(Shown.Class->Facts->Name));
  Json.attribute("from", Shown.From);
  Json.attribute("to", Shown.To);
  Json.attribute("bytes", Shown.bytes());
  Json.attribute("certainty",
                 certaintyName(Shown.Class->withoutSystemSizes().Level));
}

void writeAdvice(JsonStream &Json, const Advice &Shown,
                 const PathShortener &Shorten) {
  writeShrinkage(Json, Shown);
  writePlace(Json, Shown.Class->Facts->Where, Shorten);
  std::vector<std::string> Targets = {
      TargetKey::of(*Shown.Class->Target).brief()};
  for (const ClassLayout *Build : Shown.AlsoFor)
    Targets.push_back(TargetKey::of(*Build->Target).brief());
  writeStrings(Json, "targets", Targets);
  Json.attribute("instances", Shown.Count.kindName());
  Json.attribute("evidence", text(evidenceOf(Shown.Count, Shorten)));
  writeObjects(Json, "steps", Shown.Steps, [&](const AdviceStep &Step) {
    Json.attribute("kind", Step.kindName());
    Json.attribute("ivar", text(Step.Ivar));
    writePlace(Json, Step.Where, Shorten);
    Json.attribute("message", text(Shorten(Step.message())));
  });
  writeObjects(Json, "subclasses", Shown.Subclasses,
               [&](const Shrinkage &Each) { writeShrinkage(Json, Each); });
}

} // namespace objclayout

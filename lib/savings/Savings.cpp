#include "savings/Savings.h"
#include "savings/MoveRules.h"
#include "savings/OrderUse.h"
#include "savings/Rewrite.h"

using namespace llvm;

namespace objclayout {

/// The text of one class, and what it allows in each build.
class Savings::Subject {
public:
  Subject(Savings &Owner, const ClassLayout &Class);

  std::optional<Plan> plan(bool CountsEveryByte);
  /// What the class's author may do, which advice asks for many times.
  const AllowedMoves &authorsMoves(const ClassLayout &Build);
  /// Without Obstacle::Bytes. \p Ideal is a plan that heeds no rules.
  Obstacle whyNot(const Plan &Ideal);

  const std::optional<Obstacle> &reasonToLeave() const { return ReasonToLeave; }

  const Builds All;

private:
  const ClassText *textOf(const ClassLayout &Build) const {
    return Texts.empty() ? nullptr : &Texts[find(All, &Build) - All.begin()];
  }
  AllowedMoves allowedMoves(const ClassLayout &Build, MoveScope Scope,
                            Editor By = Editor::Fix);
  std::optional<ClassText> read(const ClassLayout &Build);
  std::optional<Obstacle> findReasonToLeave();

  Savings &Owner;
  ProjectText &Project;
  MoveScope MaxScope = MoveScope::Project;
  /// One for each build, or none if the source is not at hand.
  std::vector<ClassText> Texts;
  /// Set if no ivar may move at all.
  std::optional<Obstacle> ReasonToLeave;
  std::map<const ClassLayout *, AllowedMoves> AuthorsMoves;
};

Savings::Subject::Subject(Savings &Owner, const ClassLayout &Class)
    : All(Owner.buildsOf(Class)), Owner(Owner), Project(*Owner.Text) {
  for (const ClassLayout *Build : All)
    if (std::optional<ClassText> Text = read(*Build))
      Texts.push_back(std::move(*Text));
  if (Texts.size() != All.size())
    Texts.clear();
  ReasonToLeave = findReasonToLeave();
}

std::optional<ClassText> Savings::Subject::read(const ClassLayout &Build) {
  const ClassFacts &Facts = *Build.Facts;
  const SourceFile *Main =
      Facts.Blocks.empty() ? nullptr : Project.file(Facts.Where.File);
  if (!Main || !Main->tokenAt(Facts.Where))
    return std::nullopt;
  ClassText Text{&Build, Main};
  for (auto [Number, Block] : enumerate(Facts.Blocks)) {
    const SourceFile *File = Project.file(Block.Where.File);
    const auto At = File ? File->tokenAt(Block.Where) : std::nullopt;
    const ContainerText *Container =
        At && !Block.FromMacro ? Project.containerAround(*File, *At) : nullptr;
    Text.Blocks.push_back(
        readBlock(Container && Container->Begin == At ? Container : nullptr,
                  Facts, Number));
  }
  return Text;
}

std::optional<Obstacle> Savings::Subject::findReasonToLeave() {
  const ClassFacts &Facts = *All[0]->Facts;
  if (is_contained(Facts.IgnoredRules, PaddingRule))
    return Obstacle{0, Facts.Where, "a comment says to ignore its padding"};
  if (const auto It = Owner.Refusals.find(keyOf(*All[0]));
      It != Owner.Refusals.end()) {
    if (!It->second.MaxScope)
      return Obstacle{0, Facts.Where, It->second.Reason};
    MaxScope = *It->second.MaxScope;
  }
  if (Texts.empty())
    return std::nullopt;
  // A class belongs to whoever owns its implementation, unless the user named
  // its header.
  const StringRef Refusal = Project.whyNotEditable(*Texts[0].Implementation);
  if (!Refusal.empty() &&
      !is_contained(Project.scope().Named, Facts.Interface.File))
    return Obstacle{0, Facts.Where, "its file is " + Refusal.str()};
  const bool HasIvarsInHeader = any_of(Facts.Ivars, [&](const IvarFacts &Ivar) {
    return Ivar.Block && Ivar.Where.File != Facts.Where.File;
  });
  if (HasIvarsInHeader && !Project.ownNames().isComplete())
    return Obstacle{0, Facts.Where,
                    "not all of the project could be searched for its uses"};
  const auto Containers = Project.containersOf(Facts);
  for (ClassText &Text : Texts) {
    Text.Containers = Containers;
    if (std::optional<Obstacle> Use = Owner.OrderUses->find(Text))
      return Use;
  }
  return std::nullopt;
}

AllowedMoves Savings::Subject::allowedMoves(const ClassLayout &Build,
                                            MoveScope Scope, Editor By) {
  if (const ClassText *Text = textOf(Build); Text && !ReasonToLeave)
    return MoveRules(*Text, Project, By).allowedMoves(Scope);
  AllowedMoves Allowed = uncheckedMoves(*Build.Facts, MoveScope::Block);
  for (IvarMoves &Moves : Allowed.Ivars)
    Moves.CanMove &= !ReasonToLeave;
  return Allowed;
}

const AllowedMoves &Savings::Subject::authorsMoves(const ClassLayout &Build) {
  auto [It, IsNew] = AuthorsMoves.try_emplace(&Build);
  if (IsNew)
    It->second = allowedMoves(Build, MaxScope, Editor::Author);
  return It->second;
}

std::optional<Plan> Savings::Subject::plan(bool CountsEveryByte) {
  if (ReasonToLeave)
    return std::nullopt;
  std::optional<Plan> Best =
      planPacking(All,
                  [&](const ClassLayout &Build, MoveScope Scope) {
                    return allowedMoves(Build, Scope);
                  },
                  {CountsEveryByte, MaxScope, Owner.Steps});
  if (!Best)
    return Best;
  std::vector<Edit> Edits;
  std::string WhyNoEdits;
  if (const ClassText *Text = textOf(*Best->Class))
    Edits = rewrite(*Text, Best->Moves);
  else
    WhyNoEdits = "its source is not at hand";
  for (const Edit &Change : Edits)
    if (Project.scope().isReadOnly(Change.Begin.File))
      WhyNoEdits = Change.Begin.File + " is read-only";
  for (Saving &Result : Best->Results) {
    Result.WhyNoEdits = WhyNoEdits;
    if (WhyNoEdits.empty())
      Result.Edits = Edits;
  }
  return Best;
}

Obstacle Savings::Subject::whyNot(const Plan &Ideal) {
  const Place &Where = Ideal.Class->Facts->Where;
  if (ReasonToLeave)
    return *ReasonToLeave;
  if (MaxScope != MoveScope::Project)
    return {0, Where, Owner.Refusals.at(keyOf(*All[0])).Reason};
  const ClassText *Text = textOf(*Ideal.Class);
  if (!Text)
    return {0, Where, "its source is not at hand"};
  MoveRules Rules(*Text, Project);
  for (const Move &Step : Ideal.Moves)
    if (std::string Reason = Rules.whyNot(Step); !Reason.empty())
      return {0, Step.Ivar->Where, std::move(Reason)};
  return {0, Ideal.Moves[0].Ivar->Where,
          "an ivar would have to leave its heading or #if, or pass a macro or "
          "an ivar that names it"};
}

Savings::Savings(const Program &Linked, std::shared_ptr<ProjectText> Text)
    : Linked(Linked.withoutSystemSizes()), Text(std::move(Text)),
      OrderUses(std::make_unique<OrderUseFinder>(*this->Text)) {}

Savings::Savings(const Program &Linked, EditScope Scope)
    : Savings(Linked, std::make_shared<ProjectText>(std::move(Scope))) {}

Savings::~Savings() = default;

/// Goes by all classes and not the listed ones, so that choosing some to show
/// changes no answer.
Builds Savings::buildsOf(const ClassLayout &Class) {
  if (ByName.empty()) {
    size_t Promising = 0;
    for (const ClassLayout &Next : Linked.Layouts) {
      ByName[Next.Facts->Name].push_back(&Next);
      Promising += mayFreeBytes(Next);
    }
    // Many classes share the steps of ten thorough searches.
    constexpr uint64_t MinSteps = 50;
    if (!Steps)
      Steps = std::clamp<uint64_t>(10 * ThoroughSteps / (Promising + 1),
                                   MinSteps, ThoroughSteps);
  }
  Builds All;
  copy_if(ByName.lookup(Class.Facts->Name), std::back_inserter(All),
          [&](const ClassLayout *Other) {
            return Other->Facts->Where == Class.Facts->Where;
          });
  return All;
}

Savings::Subject &Savings::subjectOf(const ClassLayout &Class) {
  if (!Latest || !is_contained(Latest->All, &Class))
    Latest = std::make_unique<Subject>(*this, Class);
  return *Latest;
}

const std::optional<Plan> &Savings::planOf(const ClassLayout &Class) {
  const Builds All = buildsOf(Class);
  auto [It, IsNew] = Plans.try_emplace(All[0]);
  if (IsNew && any_of(All, [](auto *Build) { return mayFreeBytes(*Build); }))
    It->second = subjectOf(Class).plan(/*CountsEveryByte=*/false);
  return It->second;
}

const Saving *Savings::of(const ClassLayout &Shown) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  if (!mayFreeBytes(Class))
    return nullptr;
  const std::optional<Plan> &Best = planOf(Class);
  const Builds All = buildsOf(Class);
  const Saving *Result =
      Best ? &Best->Results[find(All, &Class) - All.begin()] : nullptr;
  return Result && Result->Bytes ? Result : nullptr;
}

std::optional<Obstacle> Savings::obstacle(const ClassLayout &Shown) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  if (!mayFreeBytes(Class) || of(Class))
    return std::nullopt;
  constexpr uint64_t QuickSteps = 1000;
  const std::optional<Plan> Ideal =
      planPacking(&Class,
                  [](const ClassLayout &Build, MoveScope Scope) {
                    return uncheckedMoves(*Build.Facts, Scope);
                  },
                  {.Steps = std::min(Steps, QuickSteps)});
  if (!Ideal)
    return std::nullopt;
  Obstacle Result = subjectOf(Class).whyNot(*Ideal);
  Result.Bytes = Ideal->Results[0].Bytes;
  return Result;
}

std::optional<Obstacle> Savings::reasonToLeave(const ClassLayout &Shown) {
  return subjectOf(Shown.withoutSystemSizes()).reasonToLeave();
}

std::optional<Saving> Savings::bestOrder(const ClassLayout &Shown) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  if (const Saving *Result = of(Class))
    return *Result;
  if (!isPackable(Class) || !Class.HoleBytes)
    return std::nullopt;
  Subject &Own = subjectOf(Class);
  std::optional<Plan> Best = Own.plan(/*CountsEveryByte=*/true);
  if (!Best)
    return std::nullopt;
  Saving &Result = Best->Results[find(Own.All, &Class) - Own.All.begin()];
  // This search may chance on a saving that the other missed; fix would not.
  if (Result.Bytes || Result.Size.Unaligned >= Class.Size.Unaligned)
    return std::nullopt;
  Result.Edits.clear();
  return std::move(Result);
}

std::optional<Saving> Savings::afterChanges(const ClassLayout &Shown,
                                            const ChangeRequest &Request) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  if (Class.Level == Certainty::Unknown || Class.Facts->Blocks.empty() ||
      (Class.Facts->Ivars.size() > 1 && !isPackable(Class)))
    return std::nullopt;
  const AllowedMoves &Allowed = subjectOf(Class).authorsMoves(Class);
  return packChanged(Class, Allowed, Request, Steps);
}

void Savings::refuse(const ClassLayout &Shown, std::string Reason) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  const std::optional<Plan> &Best = planOf(Class);
  Refusal &Entry = Refusals[keyOf(Class)] = {std::nullopt, std::move(Reason)};
  if (Best && Best->Scope != MoveScope::Block)
    Entry.MaxScope = MoveScope(unsigned(Best->Scope) - 1);
  Plans.erase(buildsOf(Class)[0]);
  Latest.reset();
}

} // namespace objclayout

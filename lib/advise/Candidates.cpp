#include "advise/Candidates.h"
#include "support/FileKinds.h"
#include "support/Plural.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace objclayout {

using Kind = AdviceStep::Form;

static bool hasMemberOfType(const FieldFacts &Field, StringRef Type) {
  return any_of(Field.Members, [&](const FieldFacts &Member) {
    return Member.Type == Type || hasMemberOfType(Member, Type);
  });
}

/// Whether code takes the address of the ivar, and so may count on its size.
static bool needsAddress(const ClassFacts &Class, const IvarFacts &Ivar,
                         ProjectText &Project) {
  const SourceFile *Own = Project.file(Class.Where.File);
  std::vector<const SourceFile *> Files = {Own};
  std::vector<const ContainerText *> Family;
  if (isHeader(Ivar.Where.File) && !Ivar.IsSynthesized) {
    append_range(Family = Project.containersOf(Class),
                 Project.containersBelow(Class));
    append_range(Files,
                 Project.filesUsing(Class.Name, NameIndex::Use::Anywhere));
    for (const ContainerText *Container : Family)
      Files.push_back(Container->File);
  }
  auto TakesAddress = [&](const SourceFile &File, unsigned Token) {
    if (File.spelling(Token - 1) == "->")
      Token -= 2;
    else if (&File != Own &&
             !is_contained(Family, Project.containerAround(File, Token)))
      return false;
    Token -= File.spelling(Token - 1) == "(";
    return File.spelling(Token - 1) == "&";
  };
  return any_of(Files, [&](const SourceFile *File) {
    return any_of(File->mentions(Ivar.Name),
                  [&](unsigned Token) { return TakesAddress(*File, Token); });
  });
}

/// Whether the enum is the user's to change, and changing it moves nothing in
/// the object but the class's own ivars of that type.
static bool isNarrowable(const ClassLayout &Class, const IvarFacts &Ivar,
                         ProjectText &Project) {
  const SourceFile *File = Ivar.NarrowestSize && !Ivar.EnumWhere.File.empty()
                               ? Project.file(Ivar.EnumWhere.File)
                               : nullptr;
  if (!File || !Project.whyNotEditable(*File).empty())
    return false;
  for (const ClassLayout *Each = &Class; Each; Each = Each->Super)
    for (const IvarFacts &Other : Each->Facts->Ivars)
      if (hasMemberOfType(Other, Ivar.Type) ||
          (Other.Kind == FieldFacts::Form::Array &&
           StringRef(Other.Type).starts_with(Ivar.Type)) ||
          (Other.EnumWhere == Ivar.EnumWhere &&
           (Each != &Class || Other.BitWidth ||
            needsAddress(*Class.Facts, Other, Project))))
        return false;
  return true;
}

/// Writing a bit-field rewrites its neighbours, which breaks an atomic one, and
/// key-value coding cannot reach a bit-field that has no accessors.
static bool isFoldable(const ClassLayout &Class, const IvarFacts &Ivar,
                       ProjectText &Project, UseFinder &Uses) {
  if (Ivar.Kind != FieldFacts::Form::Boolean || Ivar.BitWidth ||
      Ivar.IsAtomic || Ivar.FromMacro ||
      StringRef(Ivar.Type).contains("volatile") ||
      needsAddress(*Class.Facts, Ivar, Project))
    return false;
  return Uses.computedAccess(Class) < (Ivar.Property.empty()
                                           ? ComputedAccess::Keys
                                           : ComputedAccess::Runtime);
}

bool isRuledOutByKey(const ClassLayout &Class, const CandidateStep &Step,
                     UseFinder &Uses) {
  const IvarFacts &Ivar = Class.Facts->Ivars[Step.Changes[0].Ivar];
  return Step.Kind == Kind::FoldBools && Ivar.Property.empty() &&
         Uses.isKey(Ivar);
}

std::vector<CandidateStep> findCandidates(const ClassLayout &Class,
                                          ProjectText &Project,
                                          UseFinder &Uses) {
  const ClassFacts &Facts = *Class.Facts;
  const SmallVector<unsigned> Unused = Uses.unusedIvars(Class);
  std::vector<CandidateStep> All;
  std::map<Place, CandidateStep> Enums;
  for (const unsigned Index : seq<unsigned>(Facts.Ivars.size())) {
    const IvarFacts &Ivar = Facts.Ivars[Index];
    if (is_contained(Unused, Index)) {
      All.push_back({Kind::RemoveUnused,
                     {{Index, AssumedChange::Form::Remove}},
                     bitsOf(Ivar)});
    } else if (isFoldable(Class, Ivar, Project, Uses)) {
      All.push_back({Kind::FoldBools,
                     {{Index, AssumedChange::Form::ToBitField}},
                     bitsOf(Ivar) - 1});
    }
    if (isNarrowable(Class, Ivar, Project) &&
        Uses.computedAccess(Class) < ComputedAccess::Runtime) {
      CandidateStep &Enum = Enums[Ivar.EnumWhere];
      Enum.Kind = Kind::NarrowEnum;
      Enum.Changes.push_back(
          {Index, AssumedChange::Form::Narrow, Ivar.NarrowestSize});
      Enum.SavedBits += bitsOf(Ivar) - uint64_t(8) * Ivar.NarrowestSize;
    }
  }
  append_range(All, make_second_range(Enums));
  sort(All, [](const CandidateStep &A, const CandidateStep &B) {
    return std::tie(A.Kind, B.SavedBits, A.Changes[0].Ivar) <
           std::tie(B.Kind, A.SavedBits, B.Changes[0].Ivar);
  });
  return All;
}

static AdviceStep describeRemoval(const IvarFacts &Ivar) {
  return {Kind::RemoveUnused, Ivar.Name, Ivar.Where,
          Ivar.Property.empty() ? "remove '" + Ivar.Name + "'"
          : Ivar.IsSynthesized
              ? "remove the property '" + Ivar.Property + "'"
              : "remove '" + Ivar.Name + "' and the property '" +
                    Ivar.Property + "'",
          "nothing in the project uses it"};
}

static AdviceStep describeNarrowing(const IvarFacts &Ivar,
                                    ProjectText &Project) {
  const StringRef Type = StringRef(Ivar.Type).substr(Ivar.Type.rfind(' ') + 1);
  const bool IsNamed = isWord(Type);
  AdviceStep Step{
      Kind::NarrowEnum, Ivar.Name, Ivar.EnumWhere,
      formatv("narrow the enum {0}'{1}' from {2} bytes to {3}int{4}_t",
              IsNamed ? "" : "of ", IsNamed ? Type : Ivar.Name, Ivar.Size,
              Ivar.HasNegativeEnumerator ? "" : "u", 8 * Ivar.NarrowestSize)};
  if (!IsNamed)
    return Step;
  std::vector<StringRef> Files =
      Project.ownNames().filesMentioning(Type, NameIndex::Use::InText);
  erase_if(Files, [](StringRef Path) { return !isCode(Path); });
  const size_t InSwift =
      count_if(Files, [](StringRef Path) { return Path.ends_with(".swift"); });
  Step.Cost =
      "the type is in " + counted(std::max<size_t>(Files.size(), 1), "file");
  if (InSwift)
    Step.Cost += formatv(", {0} of them Swift", InSwift);
  if (isHeader(Ivar.EnumWhere.File) &&
      !Project.whyPublished(*Project.file(Ivar.EnumWhere.File)).empty())
    Step.Cost += ", and may be public API";
  return Step;
}

static AdviceStep describeFolding(const ClassLayout &Class,
                                  ArrayRef<const IvarFacts *> Flags) {
  const auto Names = map_range(
      Flags, [](const IvarFacts *Ivar) { return "'" + Ivar->Name + "'"; });
  AdviceStep Step{Kind::FoldBools, Flags[0]->Name, Flags[0]->Where,
                  "declare " + join(to_vector(Names), ", ") +
                      " as bit-fields (: 1)",
                  "threads can no longer write them independently"};
  // There BOOL is a signed char.
  if (Class.Target->Triple.isMacOSX() ||
      Class.Target->Triple.isMacCatalystEnvironment())
    Step.Cost += ", and on Intel Macs YES reads back as -1";
  return Step;
}

std::vector<AdviceStep>
describeCandidates(const ClassLayout &Class,
                   ArrayRef<const CandidateStep *> Chosen,
                   ProjectText &Project) {
  std::vector<AdviceStep> Steps;
  SmallVector<const IvarFacts *> Flags;
  for (const CandidateStep *Each : Chosen) {
    const IvarFacts &Ivar = Class.Facts->Ivars[Each->Changes[0].Ivar];
    if (Each->Kind == Kind::FoldBools)
      Flags.push_back(&Ivar);
    else
      Steps.push_back(Each->Kind == Kind::RemoveUnused
                          ? describeRemoval(Ivar)
                          : describeNarrowing(Ivar, Project));
  }
  if (!Flags.empty())
    Steps.push_back(describeFolding(Class, Flags));
  return Steps;
}

} // namespace objclayout

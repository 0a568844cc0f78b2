#include "fix/ShortCuts.h"
#include "link/Placement.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace objclayout {

namespace {

/// An ivar that is in another block after an edit.
struct BlockChange {
  const IvarFacts &Old, &New;
};

} // namespace

static std::vector<BlockChange> blockChanges(const ClassFacts &Old,
                                             const ClassFacts &New) {
  StringMap<const IvarFacts *> ByName;
  for (const IvarFacts &Ivar : Old.Ivars)
    ByName[Ivar.Name] = &Ivar;
  std::vector<BlockChange> Changes;
  for (const IvarFacts &Ivar : New.Ivars)
    if (const IvarFacts *Was = ByName.lookup(Ivar.Name);
        Was && !Ivar.Name.empty() && Was->Block != Ivar.Block)
      Changes.push_back({*Was, Ivar});
  return Changes;
}

static std::vector<BlockChange> blockChanges(const Candidate &Edited) {
  return blockChanges(*Edited.owner().Facts, Edited.saving().Facts);
}

/// A synthesized ivar is in sight wherever one of the @implementation is.
static const Place &blockOf(const IvarFacts &Ivar, const ClassFacts &Class) {
  return Class.Blocks[Ivar.Block.value_or(Class.Blocks.size() - 1)].Where;
}

bool changesBlock(const Candidate &Edited) {
  return !blockChanges(Edited).empty();
}

bool changesFile(const Candidate &Edited) {
  const ClassFacts &Class = *Edited.owner().Facts;
  return any_of(blockChanges(Edited), [&](const BlockChange &Ivar) {
    return blockOf(Ivar.Old, Class).File != blockOf(Ivar.New, Class).File;
  });
}

static const ClassFacts *classIn(const UnitFacts &Unit,
                                 const Candidate &Edited) {
  const auto Class = std::ranges::find(Unit.Classes, Edited.owner().Facts->Name,
                                       &ClassFacts::Name);
  return Class == Unit.Classes.end() ? nullptr : &*Class;
}

/// Whether the job may know the class by another name than the reported build.
static bool mayBeRenamed(const Candidate &Edited, NameReach &Job) {
  return Job.mayHold(
      {"objc_runtime_name"}, [&](const SourceFile &File, unsigned) {
        return File.path() == Edited.owner().Facts->Interface.File;
      });
}

static bool keepsTypes(const ClassFacts *Old, const ClassFacts *New) {
  if (!Old || !New)
    return Old == New;
  return !Old->Doubt && !New->Doubt &&
         all_of(blockChanges(*Old, *New), [](const BlockChange &Ivar) {
           return Ivar.Old.Type == Ivar.New.Type;
         });
}

bool mayChangeBodies(const Candidate &Edited, const UnitFacts &Before,
                     const UnitFacts &After, NameReach &Job) {
  const ClassFacts *Now = classIn(After, Edited);
  if (!keepsTypes(classIn(Before, Edited), Now) ||
      (!Now && mayBeRenamed(Edited, Job)))
    return true;
  const ClassFacts &Class = *Edited.owner().Facts;
  SmallVector<StringRef> Names;
  std::set<Place> Declarations, Blocks;
  for (const auto &[Old, New] : blockChanges(Edited))
    if (blockOf(Old, Class) != blockOf(New, Class)) {
      Names.push_back(Old.Name);
      Declarations.insert(Old.Where);
      Blocks.insert({blockOf(Old, Class), blockOf(New, Class)});
    }
  const bool IsInOneFile =
      Blocks.empty() || Blocks.begin()->File == Blocks.rbegin()->File;
  return Job.mayHold(Names, [&](const SourceFile &File, unsigned Token) {
    const Place Where = File.placeOf(File.tokens()[Token].Begin);
    if (Declarations.contains(Where))
      return false;
    // No ivar passes an import, so what lies between is all in that file.
    return IsInOneFile ? *Blocks.begin() < Where && Where < *Blocks.rbegin()
                       : Where.File != Class.Where.File || Where < Class.Where;
  });
}

/// Of a directive, whether it can change what a later declaration means.
static bool bearsOnDeclarations(const SourceFile &File, unsigned Token) {
  const SourceDirective Parts = File.directive(Token);
  return File.tokens()[Token].isDirective() &&
         !File.tokens()[Token].isConditional() && Parts.argument(0) != "mark" &&
         Parts.argument(1) != "diagnostic";
}

static bool isPlacedBySize(const ClassFacts &After, const Candidate &Edited) {
  // Targets and flags differ in how they place bit-fields.
  if (any_of(After.Ivars, [](auto &Ivar) { return Ivar.BitWidth.has_value(); }))
    return false;
  // Clang demands its property's type of a newly declared ivar, and sorts
  // synthesized ivars by size. Its old turn among those of its size is lost.
  return all_of(blockChanges(Edited), [&](const BlockChange &Change) {
    const auto Now =
        std::ranges::find(After.Ivars, Change.Old.Name, &IvarFacts::Name);
    return !Change.Old.IsSynthesized ||
           (Now != After.Ivars.end() &&
            none_of(After.Ivars, [&](const IvarFacts &Other) {
              return Other.IsSynthesized && Other.Size == Now->Size &&
                     Other.PlacedAlignment != Now->PlacedAlignment;
            }));
  });
}

bool isUndoable(const Candidate &Edited, const UnitFacts &After,
                NameReach &Job) {
  const ClassFacts &Planned = Edited.saving().Facts;
  // The facts of a subclass have too little of the edited class.
  if (is_contained(
          map_range(After.Ancestors, std::mem_fn(&DeclaredClass::Name)),
          Planned.Name) ||
      any_of(After.Classes,
             [](auto &Class) { return Class.Doubt.has_value(); }))
    return false;
  const ClassFacts *Class = classIn(After, Edited);
  if (!Class)
    return !mayBeRenamed(Edited, Job);
  if (changesFile(Edited) || !isPlacedBySize(*Class, Edited))
    return false;

  // In each file, the text that moves and all that it passes.
  StringMap<TextSpan> Passed;
  for (const Edit &Change : Edited.saving().Edits)
    Passed.try_emplace(Change.Begin.File, TextSpan{unsigned(Change.Offset)})
        .first->second.End = Change.Offset + Change.Length;
  for (const auto &[Path, Span] : Passed) {
    const SourceFile &File = *Job.text().file(Path);
    for (unsigned Token :
         seq(File.tokenFrom(Span.Begin), File.tokenFrom(Span.End)))
      if (bearsOnDeclarations(File, Token))
        return false;
  }
  // A label in the text is the same for every build, but not one in a macro.
  auto IsPassed = [&](const SourceFile &File, unsigned Token) {
    return Passed.lookup(File.path()).contains(File.tokens()[Token].Begin) &&
           File.spelling(Token - 1) != "@";
  };
  return !Job.mayHold({"__LINE__", "__builtin_LINE", "__COUNTER__", "_Pragma",
                       "__pragma", "private", "protected", "package", "public"},
                      IsPassed);
}

bool isPrivate(const Candidate &Edited) {
  return all_of(Edited.saving().Edits, [&](const Edit &Change) {
    return Change.Begin.File == Edited.owner().Unit->File;
  });
}

bool cannotHarmRelatives(const UnitFacts &Before, const UnitFacts &After) {
  auto IsNoWorse = [](const ClassFacts &Old, const ClassFacts &New) {
    return Old.Name == New.Name && (Old.Doubt || !New.Doubt) &&
           New.Assumptions.size() <= Old.Assumptions.size() &&
           New.InstanceStart >= Old.InstanceStart &&
           New.InstanceSize <= Old.InstanceSize &&
           slideAlignment(New) <= slideAlignment(Old);
  };
  return After.Family == RuntimeFamily::Apple &&
         std::ranges::equal(Before.Classes, After.Classes, IsNoWorse);
}

} // namespace objclayout

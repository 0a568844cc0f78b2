// The stored form of facts. Facts files of every released version are read
// through it, so a new field goes under a test of A.hasVersion().

#ifndef OBJCLAYOUT_FACTS_STORED_H
#define OBJCLAYOUT_FACTS_STORED_H

#include "facts/Facts.h"
#include "support/Archive.h"

namespace objclayout {

template <class Archive> void transfer(Archive &A, FieldFacts &Field) {
  A.choice(Field.Kind, FieldFacts::Form::Other);
  A(Field.Name, Field.Type, Field.OffsetInBits, Field.Size, Field.Alignment,
    Field.PlacedAlignment, Field.BitWidth, Field.Members);
  A.require(Field.Alignment && Field.PlacedAlignment);
}

template <class Archive> void transfer(Archive &A, IvarBlock &Block) {
  A.choice(Block.Kind, IvarBlock::Section::Implementation);
  A(Block.Where, Block.FromMacro);
}

template <class Archive> void transfer(Archive &A, IvarFacts &Ivar) {
  A(static_cast<FieldFacts &>(Ivar));
  A.choice(Ivar.Ownership, IvarFacts::Lifetime::Unretained);
  A.choice(Ivar.Access, IvarFacts::Visibility::Public);
  A(Ivar.Where, Ivar.Block, Ivar.IsSynthesized, Ivar.FromMacro,
    Ivar.IsConstructed, Ivar.IsDestructed, Ivar.NarrowestSize, Ivar.Property,
    Ivar.IsAtomic, Ivar.Declaration);
  if (A.hasVersion(2))
    A(Ivar.EnumWhere, Ivar.HasNegativeEnumerator);
}

template <class Archive> void transfer(Archive &A, AllocMethods &Methods) {
  A(Methods.Alloc, Methods.AllocWithZone, Methods.Core);
}

template <class Archive> void transfer(Archive &A, Cause &Why) {
  A(Why.Reason, Why.Where, Why.Cure);
}

template <class Archive> void transfer(Archive &A, Assumption &Guess) {
  A.choice(Guess.Kind, Assumption::Form::SystemSize);
  A(Guess.Subject, Guess.Where, Guess.Claim, Guess.Cure, Guess.Size,
    Guess.Release);
}

template <class Archive> void transfer(Archive &A, OmittedClass &Class) {
  A(Class.Name, Class.Where, Class.Reason, Class.Guess);
}

template <class Archive> void transfer(Archive &A, ClassFacts &Class) {
  A(Class.Name, Class.Superclass, Class.Where, Class.Interface,
    Class.SuperclassHeader, Class.HasImplementation, Class.Doubt, Class.MayGrow,
    Class.InstanceStart, Class.InstanceSize, Class.VisibleSuperclassSize,
    Class.Ivars, Class.Blocks, Class.HasCxxCtor, Class.HasCxxDtor,
    Class.Overrides, Class.IgnoredRules);
  if (A.hasVersion(2))
    A(Class.Assumptions);
  for (const IvarFacts &Ivar : Class.Ivars)
    A.require(!Ivar.Block || *Ivar.Block < Class.Blocks.size());
}

template <class Archive> void transfer(Archive &A, CategoryFacts &Category) {
  A(Category.Class, Category.Name, Category.Where, Category.Overrides);
}

template <class Archive> void transfer(Archive &A, DeclaredClass &Class) {
  A(Class.Name, Class.Superclass);
}

template <class Archive> void transfer(Archive &A, UnitFacts &Unit) {
  A.choice(Unit.Family, RuntimeFamily::Libobjc2);
  A(Unit.File, Unit.Triple, Unit.IsBinary, Unit.UsesArc, Unit.Product,
    Unit.FlagsHash, Unit.Classes, Unit.Categories, Unit.Ancestors, Unit.Struct,
    Unit.Problems);
  if (A.hasVersion(2))
    A(Unit.Omitted);
}

template <class Archive> void transfer(Archive &A, MeasuredClass &Class) {
  A(Class.Name, Class.UnalignedSize, Class.Arch, Class.Platform,
    Class.HasCxxCtor, Class.HasCxxDtor, Class.HasCustomAWZ,
    Class.CanAllocNonpointer);
}

} // namespace objclayout

#endif

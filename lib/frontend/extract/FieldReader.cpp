#include "frontend/extract/FieldReader.h"
#include "sdk/BuiltinSdk.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace objclayout {
namespace {

/// Nesting can double the members at each level, so only so many are opened.
class FieldReader {
public:
  explicit FieldReader(const ASTContext &Context) : Context(Context) {}

  FieldFacts type(QualType Type, unsigned Depth);
  FieldFacts field(const FieldDecl &Field, uint64_t OffsetInBits,
                   unsigned Depth);

private:
  std::vector<FieldFacts> members(const RecordDecl &Record, unsigned Depth);

  static constexpr unsigned MaxDepth = 8;
  const ASTContext &Context;
  int64_t MembersLeft = 512;
};

FieldFacts::Form formOf(QualType Type) {
  using enum FieldFacts::Form;
  if (const auto *Alias = Type->getAs<TypedefType>();
      Type->isBooleanType() || (Alias && Alias->getDecl()->getName() == "BOOL"))
    return Boolean;
  if (Type->isEnumeralType())
    return Enum;
  if (Type->isIntegerType())
    return Integer;
  if (Type->isRealFloatingType())
    return Floating;
  if (Type->isObjCRetainableType())
    return Object;
  if (Type->isPointerType() || Type->isReferenceType())
    return Pointer;
  if (Type->isVectorType())
    return Vector;
  if (Type->isArrayType())
    return Array;
  if (Type->isRecordType())
    return Type->isUnionType() ? Union : Struct;
  return Other;
}

/// Mirrors ItaniumRecordLayoutBuilder::LayoutField.
uint64_t placedAlignment(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  const auto *Parent = cast<Decl>(Field.getDeclContext());
  if (const auto *Ivar = dyn_cast<ObjCIvarDecl>(&Field))
    Parent = Ivar->getContainingInterface();
  bool IsPacked = Field.hasAttr<PackedAttr>() || Parent->hasAttr<PackedAttr>();
  uint64_t Bits = IsPacked ? 8 : Context.getTypeAlign(Field.getType());
  Bits = std::max<uint64_t>(Bits, Field.getMaxAlignment());
  uint64_t Cap = Context.getLangOpts().PackStruct * uint64_t{8};
  if (const auto *Pragma = Parent->getAttr<MaxFieldAlignmentAttr>())
    Cap = Pragma->getAlignment();
  return (Cap ? std::min(Bits, Cap) : Bits) / 8;
}

/// Whether listing its fields would tell the user all, and only, what is
/// theirs.
bool isWorthOpening(const RecordDecl &Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (Class && (Class->isInStdNamespace() || Class->isDynamicClass()))
    return false;
  return Record.field_empty() || !Record.field_begin()->getIdentifier() ||
         !Record.field_begin()->getName().starts_with(sdk::OpaqueMemberPrefix);
}

} // namespace

std::vector<FieldFacts> FieldReader::members(const RecordDecl &Record,
                                             unsigned Depth) {
  std::vector<FieldFacts> Members;
  if (Depth > MaxDepth || MembersLeft < 0 || !isWorthOpening(Record))
    return Members;
  MembersLeft -= Record.getNumFields() + 1;
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record)) {
    for (const CXXBaseSpecifier &Base : Class->bases()) {
      const CXXRecordDecl *BaseClass = Base.getType()->getAsCXXRecordDecl();
      if (BaseClass->isEmpty())
        continue;
      FieldFacts &Part = Members.emplace_back(type(Base.getType(), Depth));
      Part.OffsetInBits = Context.toBits(Layout.getBaseClassOffset(BaseClass));
      Part.Size = Context.getASTRecordLayout(BaseClass)
                      .getNonVirtualSize()
                      .getQuantity();
    }
  }
  for (const FieldDecl *Field : Record.fields())
    if (!Field->isZeroSize(Context))
      Members.push_back(
          field(*Field, Layout.getFieldOffset(Field->getFieldIndex()), Depth));

  return Members;
}

FieldFacts FieldReader::type(QualType Type, unsigned Depth) {
  FieldFacts Facts;
  Facts.Type = spell(Context, Type);
  Facts.Kind = formOf(Type);
  Facts.Size = Context.getTypeSize(Type) / 8;
  // What code generation writes into the ivar list.
  Facts.Alignment = Context.getPreferredTypeAlign(Type) / 8;
  Facts.PlacedAlignment = Facts.Alignment;
  if (const RecordDecl *Record = Type->getAsRecordDecl())
    Facts.Members = members(*Record, Depth + 1);
  return Facts;
}

FieldFacts FieldReader::field(const FieldDecl &Field, uint64_t OffsetInBits,
                              unsigned Depth) {
  FieldFacts Facts = type(Field.getType(), Depth);
  Facts.Name = Field.getName();
  Facts.OffsetInBits = OffsetInBits;
  Facts.PlacedAlignment = placedAlignment(Field);
  if (Field.isBitField())
    Facts.BitWidth = Field.getBitWidthValue();
  return Facts;
}

FieldFacts readType(const ASTContext &Context, QualType Type) {
  return FieldReader(Context).type(Type, 0);
}

FieldFacts readField(const FieldDecl &Field, uint64_t OffsetInBits) {
  return FieldReader(Field.getASTContext()).field(Field, OffsetInBits, 0);
}

std::string spell(const ASTContext &Context, QualType Type, StringRef Name) {
  // The context's own policy changes with each diagnostic, from _Bool to bool.
  PrintingPolicy Policy(Context.getLangOpts());
  Policy.Bool = true;
  Policy.SuppressStrongLifetime = true;
  Policy.AnonymousTagLocations = false;
  AttributedType::stripOuterNullability(Type);
  std::string Text = Name.str();
  Type.getAsStringInternal(Text, Policy);
  return Text;
}

} // namespace objclayout

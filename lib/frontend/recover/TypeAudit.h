// Follows all that the size of a field rests on (typedefs, structs, enums and
// constants, but nothing behind a pointer) in search of an error, and relies on
// the uncertain #ifs that could change any of it.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_TYPEAUDIT_H
#define OBJCLAYOUT_FRONTEND_RECOVER_TYPEAUDIT_H

#include "frontend/recover/AuditContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

namespace objclayout {

class TypeAudit : private clang::DynamicRecursiveASTVisitor {
public:
  explicit TypeAudit(AuditContext &Context) : Context(Context) {}

  /// Why the size of an ivar, a property or a type is not known, if it is not.
  std::optional<Cause> audit(const clang::Decl *Declaration);
  /// Whether some struct that was audited holds a pointer to an unknown type.
  bool metAssumedMember() const { return MetAssumedMember; }
  /// Whether \p Type is taken for an object pointer without proof.
  bool isAssumedObject(clang::QualType Type) const;
  /// Whether the values of its constants are not known.
  bool isBroken(const clang::EnumDecl *Enum) const {
    return Context.Defects.BrokenEnums.contains(Enum);
  }

private:
  bool follow(const clang::Decl *Declaration);
  bool followParts(clang::Decl *Declaration);
  bool followValues(clang::EnumDecl *Enum);
  bool followTag(const clang::TagDecl &Tag);
  bool followRecord(clang::RecordDecl *Record);
  bool checkLayoutMacros(const clang::RecordDecl &Record);
  bool followType(clang::QualType Type, const clang::TypeSourceInfo *Written);
  bool fail(const llvm::Twine &Reason, llvm::StringRef Cure = "");

  bool VisitTypedefTypeLoc(clang::TypedefTypeLoc Loc) override;
  bool VisitUsingTypeLoc(clang::UsingTypeLoc Loc) override;
  bool VisitTagTypeLoc(clang::TagTypeLoc Loc) override;
  bool VisitTemplateSpecializationTypeLoc(
      clang::TemplateSpecializationTypeLoc Loc) override;
  bool VisitMemberExpr(clang::MemberExpr *Member) override;
  bool VisitObjCMessageExpr(clang::ObjCMessageExpr *Message) override;
  bool VisitObjCPropertyRefExpr(clang::ObjCPropertyRefExpr *) override;
  bool VisitExpr(clang::Expr *Value) override;
  bool VisitDeclRefExpr(clang::DeclRefExpr *Reference) override;
  bool TraverseTypeLoc(clang::TypeLoc Loc,
                       bool TraverseQualifier = true) override;

  AuditContext &Context;
  llvm::DenseSet<std::pair<const clang::Decl *, unsigned>> Seen;
  llvm::DenseSet<const clang::EnumDecl *> SeenValues;
  const clang::Decl *Subject = nullptr;
  std::optional<Cause> Doubt;
  bool MetAssumedMember = false, InBase = false;
};

} // namespace objclayout

#endif

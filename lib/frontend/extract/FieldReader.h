// Types and fields of the AST as plain facts.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_FIELDREADER_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_FIELDREADER_H

#include "facts/Facts.h"
#include "clang/AST/Type.h"

namespace clang {
class FieldDecl;
} // namespace clang

namespace objclayout {

/// An unnamed field of this type at offset 0, with its members.
FieldFacts readType(const clang::ASTContext &Context, clang::QualType Type);

FieldFacts readField(const clang::FieldDecl &Field, uint64_t OffsetInBits);

/// C that declares \p Name with this type, or the type alone.
std::string spell(const clang::ASTContext &Context, clang::QualType Type,
                  llvm::StringRef Name = "");

} // namespace objclayout

#endif

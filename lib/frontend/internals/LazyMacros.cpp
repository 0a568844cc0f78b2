#include "frontend/internals/LazyMacros.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace objclayout {

const MacroInfo *findMacro(Preprocessor &PP, StringRef Name) {
  const auto Entry = PP.getIdentifierTable().find(Name);
  if (Entry == PP.getIdentifierTable().end())
    return nullptr;
  const IdentifierInfo *Word = Entry->second;
  if (Word->isOutOfDate())
    PP.getExternalSource()->updateOutOfDateIdentifier(*Word);
  return PP.getMacroInfo(Word);
}

LazyMacros::LazyMacros(Preprocessor &PP) : Owner(PP) {
  PP.setExternalSource(this);
  PP.getHeaderSearchInfo().SetExternalLookup(this);
}

void LazyMacros::makeLazy(const IdentifierInfo &Name) {
  const_cast<IdentifierInfo &>(Name).setOutOfDate(true);
}

void LazyMacros::setMacro(const IdentifierInfo &Name, MacroInfo *Value) {
  auto *Target = const_cast<IdentifierInfo *>(&Name);
  if (Value)
    Owner.appendDefMacroDirective(Target, Value);
  else
    Owner.appendMacroDirective(
        Target, new (Owner.getPreprocessorAllocator()) UndefMacroDirective(
                    Owner.getSourceManager().getLocForStartOfFile(
                        Owner.getPredefinesFileID())));
}

} // namespace objclayout

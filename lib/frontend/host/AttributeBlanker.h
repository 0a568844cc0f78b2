// Empties the macros with which libc++ marks nearly every declaration for the
// linker and the debugger, and turns off warnings. They change no type, and
// expanding them is a third of the time that <vector> takes.

#ifndef OBJCLAYOUT_FRONTEND_HOST_ATTRIBUTEBLANKER_H
#define OBJCLAYOUT_FRONTEND_HOST_ATTRIBUTEBLANKER_H

#include "clang/Lex/Preprocessor.h"

namespace objclayout {

class AttributeBlanker : public clang::PPCallbacks {
public:
  explicit AttributeBlanker(clang::Preprocessor &PP) : PP(PP) {}

  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *) override {
    llvm::StringRef Word = Name.getIdentifierInfo()->getName();
    if (Word.consume_front("_LIBCPP_") &&
        llvm::is_contained<llvm::StringRef>(
            {"HIDE_FROM_ABI", "HIDE_FROM_ABI_VIRTUAL", "INLINE_VISIBILITY",
             "HIDDEN", "EXPORTED_FROM_ABI", "TEMPLATE_VIS", "NODEBUG",
             "PUSH_EXTENSION_DIAGNOSTICS", "POP_EXTENSION_DIAGNOSTICS"},
            Word))
      PP.appendDefMacroDirective(Name.getIdentifierInfo(),
                                 PP.AllocateMacroInfo(Name.getLocation()));
  }

private:
  clang::Preprocessor &PP;
};

} // namespace objclayout

#endif

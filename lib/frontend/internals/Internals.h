// All that the front end does with Clang beyond the interfaces meant for tools.
// Read this folder first when moving to another LLVM: docs/front-end.md lists
// what each function assumes, and the test that fails if that no longer holds.

#ifndef OBJCLAYOUT_FRONTEND_INTERNALS_INTERNALS_H
#define OBJCLAYOUT_FRONTEND_INTERNALS_INTERNALS_H

#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"
#include <functional>

namespace clang {
class Lexer;
class Preprocessor;
class Token;
} // namespace clang

namespace objclayout {

/// The lexer of the text being read, or null while a macro is expanded. Its
/// seek() skips text, or has it read again.
clang::Lexer *currentLexer(clang::Preprocessor &PP);

/// Makes the preprocessor read \p Text next, as if it were written at \p Loc.
void enterText(clang::Preprocessor &PP, const llvm::Twine &Text,
               clang::SourceLocation Loc);

/// Calls \p Watcher with every token that the preprocessor reads, and whether
/// it goes to the parser rather than into a directive or a macro's arguments.
/// The parser gets the token as the watcher leaves it.
void watchTokens(clang::Preprocessor &PP,
                 std::function<void(clang::Token &, bool IsForParser)> Watcher);

/// The file that an import would lead to, without importing it.
clang::OptionalFileEntryRef
findHeader(clang::Preprocessor &PP, llvm::StringRef Name, bool IsAngled,
           clang::OptionalFileEntryRef Includer = std::nullopt);

} // namespace objclayout

#endif

// Supplies a token without which Clang would skip classes that follow. Each
// function takes a token just read. If one is missing before it, it turns it
// into that, and has it read again.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_MISSINGTOKENS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_MISSINGTOKENS_H

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace objclayout {

/// In a body: supplies a '}' before the next method, or a directive like @end.
void closeBodyBefore(clang::Preprocessor &PP, clang::Token &Tok);

/// After the call of an unknown macro: supplies a ';' before an '@', as in
/// "FOO_DEPRECATED(10.4) @interface". Returns whether it did.
bool endCallBefore(clang::Preprocessor &PP, clang::Token &Tok);

/// After the '}' of a function with an error: has \p Brace read again, for the
/// caller to turn into a ';'. Clang might else skip the next declaration too.
bool repeatBrace(clang::Preprocessor &PP, clang::Token &Brace);

} // namespace objclayout

#endif

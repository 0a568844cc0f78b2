// A body that lacks a '}' would swallow the rest of the file, classes and all.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_UNCLOSEDBODIES_H
#define OBJCLAYOUT_FRONTEND_RECOVER_UNCLOSEDBODIES_H

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace objclayout {

/// Takes a token just read in a body. If it begins the next method or a
/// directive such as @end, turns it into a '}' and has it read again.
void closeBodyBefore(clang::Preprocessor &PP, clang::Token &Tok);

} // namespace objclayout

#endif

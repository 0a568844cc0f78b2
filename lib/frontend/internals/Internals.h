// All that the front end does with Clang beyond the interfaces meant for tools.
// Read this folder first when moving to another LLVM: docs/front-end.md lists
// what each function assumes, and the test that fails if that no longer holds.

#ifndef OBJCLAYOUT_FRONTEND_INTERNALS_INTERNALS_H
#define OBJCLAYOUT_FRONTEND_INTERNALS_INTERNALS_H

#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/Support/Error.h"
#include <functional>

namespace clang {
class DeclGroupRef;
class FileManager;
class HeaderSearch;
class HeaderSearchOptions;
class Lexer;
class ObjCImplDecl;
class Parser;
class Preprocessor;
class Sema;
class TagDecl;
class Token;
} // namespace clang

namespace objclayout {

/// Does what ParseAST does, with a parser of the caller's. Calls \p
/// OnDeclaration after each one at file level, even if nothing came of it. The
/// work that ends a unit matters only to its bodies, and can be left out.
void parseUnit(clang::Parser &Reader, bool ActsOnEnd,
               llvm::function_ref<void(clang::DeclGroupRef)> OnDeclaration);

/// Why Clang could not read a file. It says so itself only the first time.
std::string whyUnreadable(clang::FileManager &Files, clang::FileEntryRef File);

/// Makes \p File the main file, and reads it next as if included at \p Loc.
llvm::Error enterMainFile(clang::Preprocessor &PP, clang::FileEntryRef File,
                          clang::SourceLocation Loc);

/// The lexer of the text being read, or null while a macro is expanded. Its
/// seek() skips text, or has it read again.
clang::Lexer *currentLexer(clang::Preprocessor &PP);

/// Makes the preprocessor read \p Text next, as if it were written at \p Loc.
void enterText(clang::Preprocessor &PP, const llvm::Twine &Text,
               clang::SourceLocation Loc, llvm::StringRef Name = "<imports>",
               bool IsSystem = false);

/// How far the innermost open file has been read.
unsigned offsetInFile(clang::Preprocessor &PP);

/// Makes the innermost open file end where it has been read to.
void skipRestOfFile(clang::Preprocessor &PP);

/// Calls \p Watcher with every token that the preprocessor reads, and whether
/// it goes to the parser rather than into a directive or a macro's arguments.
/// The parser gets the token as the watcher leaves it.
void watchTokens(clang::Preprocessor &PP,
                 std::function<void(clang::Token &, bool IsForParser)> Watcher);

/// The file that an import would lead to, without importing it.
clang::OptionalFileEntryRef
findHeader(clang::HeaderSearch &Search, llvm::StringRef Name, bool IsAngled,
           clang::OptionalFileEntryRef Includer = std::nullopt);

/// The header of this name in the last folder on the search path that has one.
clang::OptionalFileEntryRef findLastHeader(clang::Preprocessor &PP,
                                           llvm::StringRef Name);

/// Whether an #import or #include would now enter \p Header, which then counts
/// as imported.
bool shouldEnterHeader(clang::Preprocessor &PP, clang::FileEntryRef Header,
                       bool IsImport);

/// Makes \p Header count as not yet imported.
void forgetIncludedFile(clang::Preprocessor &PP, clang::FileEntryRef Header);

/// Makes every header count as not yet imported.
void forgetIncludedFiles(clang::Preprocessor &PP);

/// Clang knows a file by the first path that led to it, and looks for its
/// "quoted" imports beside that. This gives it another.
void setPathOfFile(clang::SourceManager &Sources, clang::FileID File,
                   clang::FileEntryRef Path);

/// Gives the preprocessor other search paths. \p Options must outlive their
/// use.
void replaceSearchPaths(clang::Preprocessor &PP,
                        const clang::HeaderSearchOptions &Options);

/// Whether a pragma is in force that changes how structs are laid out.
bool hasLayoutPragma(const clang::Sema &Actions);

/// Whether a "#pragma pack(push)" or "#pragma clang attribute push" is open.
bool hasOpenPragma(const clang::Sema &Actions);

/// Whether the parser is outside all declarations.
bool isInTranslationUnit(const clang::Sema &Actions);

/// The @implementation of a class or category that the parser is in, if any.
clang::ObjCImplDecl *openImplementation(const clang::Sema &Actions);

/// Whether a template is being instantiated.
bool isInstantiating(const clang::Sema &Actions);

/// The innermost class or struct whose template is being instantiated, if any.
const clang::TagDecl *instantiatedTag(const clang::Sema &Actions);

/// Whether a variable, a function or an initializer is being instantiated.
bool isInstantiatingValue(const clang::Sema &Actions);

/// Clang tells its consumer only of the first use that needs a tag's
/// definition. This makes it tell of the next one too.
void reportNextUse(const clang::TagDecl &Tag);

} // namespace objclayout

#endif

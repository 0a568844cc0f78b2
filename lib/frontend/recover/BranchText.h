// Reads text without preprocessing it, to learn what the branches that were not
// taken, and the macros that are not defined, could have done.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_BRANCHTEXT_H
#define OBJCLAYOUT_FRONTEND_RECOVER_BRANCHTEXT_H

#include "frontend/recover/Gaps.h"
#include "clang/Lex/Preprocessor.h"

namespace objclayout {

struct BranchDirectives {
  std::vector<const clang::IdentifierInfo *> Macros; ///< Defined or undefined.
  std::vector<MissingHeader> Imports;
};

/// Summarises into \p Summary all from the directive at \p Loc to its #endif.
BranchDirectives readBranches(clang::Preprocessor &PP,
                              clang::SourceLocation Loc, Undecided &Summary);

/// Whether the #ifndef whose macro is \p Name is an include guard, and not a
/// default value that another header may have set first.
bool isIncludeGuard(clang::Preprocessor &PP, const clang::Token &Name);

/// The arguments that are one word each, if a macro is called at \p Loc.
std::vector<const clang::IdentifierInfo *>
wordArguments(clang::Preprocessor &PP, clang::SourceLocation Loc);

/// The undefined macro that a "#pragma pack" at \p Loc seems to use, if any.
llvm::StringRef undefinedPacking(clang::Preprocessor &PP,
                                 clang::SourceLocation Loc);

/// Whether a macro or header of this name would begin to pack structs.
bool soundsLikePacking(llvm::StringRef Name);

/// Whether \p Name is spelt as macros are.
bool looksLikeMacro(llvm::StringRef Name);

} // namespace objclayout

#endif

// Reads what is literal in a Ruby podspec, and runs nothing.
//
// The result has the form of a .podspec.json. A value that Ruby would compute
// is null there, and a spec has the key "unread" with the line of the first
// statement that may change its flags and that could not be followed:
//
//   s.ios.compiler_flags = '-DA'      {"ios": {"compiler_flags": "-DA"},
//   s.version = package['version']     "version": null,
//   install_modules_dependencies(s)    "unread": 3}
//
// The key "unread_sources" is the same for a statement that may add sources.

#ifndef OBJCLAYOUT_PROJECT_PODS_RUBYSPEC_H
#define OBJCLAYOUT_PROJECT_PODS_RUBYSPEC_H

#include "llvm/Support/JSON.h"

namespace objclayout::project {

/// \p Path is for messages.
llvm::Expected<llvm::json::Object> parseRubySpec(llvm::StringRef Text,
                                                 llvm::StringRef Path);

} // namespace objclayout::project

#endif

// Reads a project.pbxproj into a tree. Xcode writes the OpenStep form:
//
//   { objects = { 1A /* a.m */ = { path = "a b.m"; flags = (x, y, ); }; }; }
//
// Some other tools write XML. libplist is not used, since it rejects the "/"
// that Xcode leaves unquoted and loses escaped backslashes.

#ifndef OBJCLAYOUT_PROJECT_XCODE_PROPERTYLIST_H
#define OBJCLAYOUT_PROJECT_XCODE_PROPERTYLIST_H

#include "llvm/Support/Error.h"
#include <vector>

namespace objclayout::project {

/// A string, or a list or dictionary of Items. What is absent, or of another
/// kind than was expected, reads as empty.
struct PlistValue {
  std::string Key; ///< Its key, if it lies in a dictionary.
  std::string Text;
  std::vector<PlistValue> Items;
  unsigned Line = 0;

  const PlistValue &operator[](llvm::StringRef Wanted) const;
  /// The texts of its items, or its own if it is a string.
  std::vector<std::string> strings() const;
};

/// \p Path is for messages.
llvm::Expected<PlistValue> parsePropertyList(llvm::StringRef Text,
                                             llvm::StringRef Path);

} // namespace objclayout::project

#endif

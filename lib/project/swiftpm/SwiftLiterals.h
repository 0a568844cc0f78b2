// Reads what is literal in a Package.swift, and runs nothing.
//
// Top-level variables, "+", append() and assignments are followed. The rest is
// passed over, and what it may change is marked as unread:
//
//   var defines: [CSetting] = [.define("A")]      [define("A")]
//   defines += [.define("B")]                     [define("A"), define("B")]
//   if isCI { defines.append(.define("C")) }      [define("A"), define("B"), ?]

#ifndef OBJCLAYOUT_PROJECT_SWIFTPM_SWIFTLITERALS_H
#define OBJCLAYOUT_PROJECT_SWIFTPM_SWIFTLITERALS_H

#include "llvm/Support/Error.h"
#include <vector>

namespace objclayout::project {

struct SwiftValue {
  enum Form {
    Absent,
    Unknown,
    String,
    List,
    /// `.iOS(.v15)`, `.debug` or `Package(...)`. Text is the last name.
    Call
  };

  Form Kind = Absent;
  std::string Text;
  std::vector<SwiftValue> Items; ///< Of a list, or the arguments of a call.
  std::string Label;             ///< If it is an argument.
  /// The line of the code that computes it or may change it, or 0.
  unsigned UnreadLine = 0;

  /// The argument with this label; "" gives the first with none.
  const SwiftValue &operator[](llvm::StringRef Wanted) const;
  /// Empty unless it is a string.
  llvm::StringRef string() const {
    return Kind == String ? llvm::StringRef(Text) : "";
  }
  /// The first UnreadLine of itself or of anything in it, or 0.
  unsigned firstUnreadLine() const;
};

struct SwiftManifest {
  SwiftValue Package;
  /// A line that may change the settings of any target, or 0.
  unsigned UnreadLine = 0;
};

/// \p Path is for messages.
llvm::Expected<SwiftManifest> parseSwiftManifest(llvm::StringRef Text,
                                                 llvm::StringRef Path);

} // namespace objclayout::project

#endif

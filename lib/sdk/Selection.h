// The part of the built-in frameworks that serves some names.
//
// A declaration is found by its name, so one whose name stands nowhere in the
// parsed text can be left out. A mention of UIView keeps that class, and so
// mentions UIResponder, NSCoding and the types of its properties.

#ifndef OBJCLAYOUT_SDK_SELECTION_H
#define OBJCLAYOUT_SDK_SELECTION_H

#include "sdk/Catalog.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace objclayout::sdk {

class Selection {
public:
  /// Starts with the names that Clang looks up of its own accord.
  explicit Selection(Catalog &Files);

  /// Takes in a header of a framework, and returns the text that it has in any
  /// case. Nothing for another path.
  std::optional<std::string> addHeader(llvm::StringRef Path);
  void mention(llvm::StringRef Name);

  bool isLeftOut(llvm::StringRef Name) const { return LeftOut.contains(Name); }
  /// What is kept of a header, each line at its old number. Nothing if it was
  /// not taken in, and is to be read whole.
  std::optional<std::string> trim(llvm::StringRef Path) const;

private:
  struct Place {
    const TableHeader *Header;
    const Declaration *Entry;
  };

  const TableHeader *headerAt(llvm::StringRef Path) const;
  void keep(Place First);
  llvm::SmallVector<Place, 1> takeDeclarations(llvm::StringRef Name);

  Catalog &Files;
  llvm::DenseSet<const TableHeader *> Headers;
  llvm::DenseSet<const Declaration *> Kept;
  llvm::StringSet<> Mentioned;
  /// The declarations of each name that has not been mentioned.
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Place, 1>> LeftOut;
};

} // namespace objclayout::sdk

#endif

// What the text of a class says beyond its ivars, in every #if branch.

#ifndef OBJCLAYOUT_ADVISE_MEMBERS_H
#define OBJCLAYOUT_ADVISE_MEMBERS_H

#include "savings/ProjectText.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace objclayout {

/// A class method or class property that gives an instance of its class.
struct Factory {
  Place Where;
  /// Whether it seems to give the same instance each time.
  bool IsShared = false;
};

/// It points into the project's text.
struct ClassMembers {
  /// Those that its interface, extensions and categories adopt.
  llvm::SmallVector<llvm::StringRef, 4> Protocols;
  /// By the first word of the selector.
  std::map<llvm::StringRef, Factory> Factories;
  bool HasMethods = false;
  /// Every identifier in its interface, extensions, categories and
  /// implementation.
  llvm::DenseSet<llvm::StringRef> Words;
};

ClassMembers membersOf(const ClassFacts &Class, ProjectText &Project);

llvm::SmallVector<llvm::StringRef> protocolsOf(const ContainerText &Container);

/// The nearest ancestor that no input implements; null for a root of the
/// project's own.
const OutsideClass *firstOutsideAncestor(const ClassLayout &Class);

/// Whether the token is the - or + that opens a method.
bool startsMethod(const SourceFile &File, unsigned Token);

inline Place placeOf(const SourceFile &File, unsigned Token) {
  return File.placeOf(File.tokens()[Token].Begin);
}

} // namespace objclayout

#endif

// Finds how the repository reaches ivars and properties, if it does at all.
//
// It goes by the text, so it sees every configuration, Swift, nibs and strings.
// An ivar is unused only if each place that has one of its names is accounted
// for. For the property `title` those names are _title, title, setTitle,
// isTitle and the like, since key-value coding accepts them all:
//
//   @property NSString *title;          its declaration
//   @synthesize title = _title;         the same
//   // title                            a comment
//   _title = nil;   in class Other      another class's ivar
//   anything else                       a use
//
// Code that needs no name counts as a use too: reflection, a computed key, the
// system calling a protocol's getter, and the clients of a published header.

#ifndef OBJCLAYOUT_ADVISE_USES_H
#define OBJCLAYOUT_ADVISE_USES_H

#include "savings/Reflection.h"
#include "llvm/ADT/DenseSet.h"

namespace objclayout {

/// How code reaches members by names that it computes. Each way depends on more
/// than the one before it: on accessors, on ivars' addresses, on their types.
enum class ComputedAccess { None, Selectors, Keys, Runtime };

class UseFinder {
public:
  explicit UseFinder(ProjectText &Project) : Project(Project) {}

  /// Indices into the class's ivars.
  llvm::SmallVector<unsigned> unusedIvars(const ClassLayout &Class);
  /// The widest in the class and in those above and below it.
  ComputedAccess computedAccess(const ClassLayout &Class);
  /// Whether a string, a nib or a property list may have it as a key.
  bool isKey(const IvarFacts &Ivar);
  /// A string may be a key, and a macro may be used anywhere.
  bool isInStringOrMacro(const SourceFile &File, llvm::StringRef Name);

private:
  ProjectText &Project;
  llvm::DenseMap<const SourceFile *, llvm::DenseSet<llvm::StringRef>>
      QuotedWords;
  llvm::DenseMap<const ContainerText *, ComputedAccess> Accesses;
  ReflectionFinder Reflection{Project,
                              {"class_copyIvarList", "class_copyPropertyList",
                               "class_copyMethodList", "ivar_getOffset",
                               "class_getIvarLayout"}};
};

} // namespace objclayout

#endif

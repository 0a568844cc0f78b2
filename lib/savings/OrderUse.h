// Looks for signs that code relies on the order of a class's ivars. A compiler
// accepts any order, so only the text can tell:
//
//   memcpy(out, &_x, 3 * sizeof(float));    a range that starts at an ivar
//   char _bytes[1];                         an array that runs past the object
//   char _pad[56];                          a spacer
//   class_copyIvarList([self class], &n)    reflection
//   // Do not reorder.                      the author's word
//
// A false alarm costs a saving and a miss breaks a program, so what is in doubt
// counts as a sign.

#ifndef OBJCLAYOUT_SAVINGS_ORDERUSE_H
#define OBJCLAYOUT_SAVINGS_ORDERUSE_H

#include "pack/Saving.h"
#include "savings/ClassText.h"
#include "savings/Reflection.h"

namespace objclayout {

class OrderUseFinder {
public:
  explicit OrderUseFinder(ProjectText &Project)
      : Project(Project),
        Reflection(Project, {"class_copyIvarList", "ivar_getOffset",
                             "class_getIvarLayout", "defs"}),
        ExtraBytes(Project,
                   {"class_createInstance", "NSAllocateObject",
                    "objc_constructInstance", "object_getIndexedIvars"}) {}

  /// The first sign, without Obstacle::Bytes.
  std::optional<Obstacle> find(const ClassText &Text);

private:
  ProjectText &Project;
  ReflectionFinder Reflection, ExtraBytes;
};

/// A use of an ivar's address that may reach other ivars, in the \p Family of
/// containers or after "->" anywhere.
std::optional<Obstacle>
findRangeUse(const ClassText &Text,
             llvm::ArrayRef<const ContainerText *> Family,
             ProjectText &Project);

} // namespace objclayout

#endif

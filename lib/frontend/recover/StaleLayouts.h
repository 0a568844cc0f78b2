// Before release 21, Clang kept a class's layout when one of its ancestors
// gained ivars later in the file (llvm-project pull request 126591). With Leaf
// : Mid : Base, implemented in the order Mid, Base { int }, Leaf { int; double
// }, Leaf has 24 bytes as Clang 22 compiles it and 32 as Clang 20 does. Nothing
// says which Clang a project is built with.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_STALELAYOUTS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_STALELAYOUTS_H

#include "facts/Facts.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class ObjCInterfaceDecl;
} // namespace clang

namespace objclayout {

class StaleLayouts {
public:
  /// Takes each implemented class once it is laid out. Returns an assumption if
  /// an older Clang would have built it on a layout that is out of date. An
  /// ancestor that was laid out only for a subclass's sake counts if the unit
  /// \p UsesSdk, and so is built by some release of Xcode.
  std::optional<Assumption> add(const clang::ObjCInterfaceDecl &Class,
                                bool UsesSdk);

private:
  struct Layout {
    uint64_t SuperclassSize = 0, Size = 0;
    unsigned Ivars = 0;
  };

  static Layout layoutOf(const clang::ObjCInterfaceDecl &Class);

  /// Each class as it was when it was first laid out.
  llvm::DenseMap<const clang::ObjCInterfaceDecl *, Layout> LaidOut;
};

} // namespace objclayout

#endif

// The classes that one machine's units implement, and which of several with
// the same name a subclass inherits from.

#ifndef OBJCLAYOUT_LINK_DEFINITIONS_H
#define OBJCLAYOUT_LINK_DEFINITIONS_H

#include "facts/Facts.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace objclayout {

struct Definition {
  const ClassFacts *Facts = nullptr;
  const UnitFacts *Unit = nullptr;
};

/// A superclass as a subclass's unit knows it.
struct ClassReference {
  llvm::StringRef Name;
  const UnitFacts *From = nullptr;
  /// The file that declared it; empty if not known.
  llvm::StringRef Header;
};

class Definitions {
public:
  using Indices = llvm::SmallVector<unsigned, 1>;

  /// Indices follow the order of \p Units.
  explicit Definitions(llvm::ArrayRef<const UnitFacts *> Units);

  size_t size() const { return All.size(); }
  const Definition &operator[](unsigned Index) const { return All[Index]; }

  bool has(llvm::StringRef Name) const { return ByName.contains(Name); }
  /// The definitions that were compiled with this header's @interface.
  Indices declaredIn(llvm::StringRef Name, llvm::StringRef Header) const;
  /// The likeliest definitions: none, one, or several that nothing tells apart.
  Indices resolve(const ClassReference &Wanted) const;

  /// Whether nothing but its name says that \p Candidate is the wanted class.
  static bool matchesByNameAlone(const Definition &Candidate,
                                 const ClassReference &Wanted);

  /// The superclass that a header gives the class; empty for a root. The
  /// referring unit's own headers come first.
  std::optional<llvm::StringRef>
  declaredSuperclass(const ClassReference &Wanted) const;

private:
  bool isAnotherClass(const Definition &Candidate,
                      const ClassReference &Wanted) const;

  using InUnit = std::pair<llvm::StringRef, const UnitFacts *>;

  std::vector<Definition> All;
  llvm::DenseMap<llvm::StringRef, Indices> ByName;
  llvm::DenseMap<std::pair<llvm::StringRef, llvm::StringRef>, Indices> ByHeader;
  llvm::DenseMap<InUnit, unsigned> ByUnit;
  /// Under a null unit, what the first unit to declare the class says.
  llvm::DenseMap<InUnit, llvm::StringRef> Declared;
};

} // namespace objclayout

#endif

// The parts that an explanation is put together from. Each fills in its own
// fields of an explanation whose Class and Bytes are set.

#ifndef OBJCLAYOUT_EXPLAIN_PARTS_H
#define OBJCLAYOUT_EXPLAIN_PARTS_H

#include "explain/Explanation.h"

namespace objclayout {

class Savings;

/// One class on the way to the root.
struct Ancestor {
  const ClassLayout *Inside = nullptr;
  const OutsideClass *Outside = nullptr;

  explicit operator bool() const { return Inside || Outside; }
  llvm::StringRef name() const {
    return Inside ? Inside->Facts->Name : Outside->Name;
  }
  Ancestor super() const {
    return Inside ? Ancestor{Inside->Super, Inside->OutsideSuper}
                  : Ancestor{Outside->Super, Outside->OutsideSuper};
  }
};

void explainSlide(ClassExplanation &Explained);
void explainSizes(ClassExplanation &Explained);
void explainPacking(ClassExplanation &Explained, Savings &Saved);
void explainAdvice(ClassExplanation &Explained, Advisor &Advised);
void explainPacking(StructExplanation &Explained);
/// \p Chain begins with the class itself.
void explainAlloc(ClassExplanation &Explained, llvm::ArrayRef<Ancestor> Chain,
                  const Program &Linked);
void explainIsa(ClassExplanation &Explained);

/// A struct in plain C, needing no header, with the offsets of \p Bytes and
/// \p Size bytes when compiled for a target with such pointers.
std::string asCStruct(llvm::StringRef Name, llvm::ArrayRef<Span> Bytes,
                      uint64_t Size, unsigned PointerSize);

} // namespace objclayout

#endif

// All that `explain` says about a class or a struct, ready for any format.

#ifndef OBJCLAYOUT_EXPLAIN_EXPLANATION_H
#define OBJCLAYOUT_EXPLAIN_EXPLANATION_H

#include "advise/Advice.h"
#include "link/ByteMap.h"
#include "runtime/AllocPath.h"
#include "runtime/Isa.h"

namespace objclayout {

class Advisor;

using Sentences = std::vector<std::string>;

struct SizeStep {
  llvm::StringRef Name; ///< "alignedInstanceSize"
  uint64_t Bytes = 0;
  std::string Arithmetic; ///< "20 rounded up to a multiple of 8"
  llvm::StringRef Api;    ///< "class_getInstanceSize()"
};

/// Of an unknown class, only Class and Ancestors are set.
struct ClassExplanation {
  const ClassLayout *Class = nullptr;
  /// From the superclass up, as far as they are known.
  std::vector<llvm::StringRef> Ancestors;
  /// What could shrink it, or how far it is from that, in a sentence.
  std::string Summary;
  std::vector<Advice> Options;
  std::vector<Span> Bytes;
  Sentences Slide;
  std::vector<SizeStep> SizeSteps;
  /// Known only for an exact class.
  std::optional<uint64_t> RoomLeft;
  Sentences SizeNotes;
  /// What the best order of the ivars gives, if it is smaller.
  std::optional<Sizes> Packed;
  Sentences Packing;
  Sentences Warnings;
  AllocPath Path;
  Sentences PathNotes;
  IsaLayout Isa;
  Sentences IsaNotes;
  std::string CStruct;

  /// For a class outside the inputs, what Class points to.
  struct MadeUpClass {
    ClassFacts Facts;
    UnitFacts Unit;
    ClassLayout Layout;
  };
  std::unique_ptr<MadeUpClass> Owned;
};

struct StructExplanation {
  std::string Name;
  const FieldFacts *Struct = nullptr;
  std::string Arch;
  std::vector<Span> Bytes;
  Sentences Packing;
  std::string CStruct;
};

/// Points into the program that it was made from.
struct Explanation {
  std::vector<ClassExplanation> Classes;
  std::vector<StructExplanation> Structs;

  bool empty() const { return Classes.empty() && Structs.empty(); }
};

/// Each definition of the class on each target, be it in the inputs or only an
/// ancestor of theirs. Failing that, each distinct UnitFacts::Struct.
Explanation explain(const Program &Linked, Advisor &Advised,
                    llvm::StringRef Name);

/// Where the ivar or property of a span was declared, in words; empty for other
/// spans: "@interface, Card.h:7".
std::string declarationOf(const Span &Bytes);

} // namespace objclayout

#endif

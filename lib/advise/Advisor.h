// Which classes to shrink, by how much, and how.
//
// The allocator rounds sizes up, so a change is worth something only if the
// class falls into a smaller size class. The candidates for a class are taken
// from the safest to the least safe, and after each the class is laid out again
// in its best order. When the size class drops, the candidates that were not
// needed for that are left out, and the rest become one piece of advice:
//
//   Card: 64 bytes allocated
//   a new order             ends at 43, allocates 48    advice: reorder
//   + narrow CardStyle      ends at 36, allocates 48
//   + remove _link          ends at 28, allocates 32    advice: all three

#ifndef OBJCLAYOUT_ADVISE_ADVISOR_H
#define OBJCLAYOUT_ADVISE_ADVISOR_H

#include "advise/Advice.h"
#include "advise/Uses.h"
#include "savings/Savings.h"

namespace objclayout {

class Advisor {
public:
  /// \p Heap may be null. Both must outlive this.
  Advisor(Savings &Saved, const HeapListing *Heap)
      : Saved(Saved), Heap(Heap), Uses(*Saved.text()) {}

  Savings &savings() const { return Saved; }

  enum class Extent {
    Whole,
    /// Ends with the first piece that takes more than a new order, whose moves
    /// may not be the fewest.
    FirstChange,
  };

  /// One piece for each smaller size class that the class can reach, by Depth.
  std::vector<Advice> adviceFor(const ClassLayout &Class,
                                Extent Wanted = Extent::Whole);

  /// The advice for the listed classes, with the most useful first: that for
  /// classes with many instances, the safest for each class, then by bytes.
  std::vector<Advice> rankedAdvice(const Program &Linked);

private:
  Advice makeAdvice(const ClassLayout &Class, const Saving &Result,
                    std::vector<AdviceStep> Steps);
  const Instances &instances(const ClassLayout &Class);

  Savings &Saved;
  const HeapListing *Heap;
  UseFinder Uses;
  std::map<const ClassFacts *, Instances> Counts;
};

} // namespace objclayout

#endif

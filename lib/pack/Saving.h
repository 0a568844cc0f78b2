// What another order of its ivars does for a class, as plain values.

#ifndef OBJCLAYOUT_PACK_SAVING_H
#define OBJCLAYOUT_PACK_SAVING_H

#include "link/Program.h"

namespace objclayout {

/// Replaces the bytes [Offset, Offset + Length) of a file.
struct Edit {
  Place Begin, End; ///< The same range as lines and columns.
  uint64_t Offset = 0;
  uint64_t Length = 0;
  std::string Text;
};

/// A class and the unaligned size that it would have.
using SubclassSize = std::pair<const ClassLayout *, uint64_t>;

/// For one build of a class. All its builds have the same steps and edits.
struct Saving {
  struct Step {
    std::string Ivar;
    Place Where;
    std::string Text; ///< "move '_hidden' after '_dirty'"
  };

  /// Freed per instance; see bytesFreed().
  uint64_t Bytes = 0;
  /// The class as it would be compiled: its ivars in their new order and
  /// blocks, at their new offsets.
  ClassFacts Facts;
  uint64_t Slide = 0;
  Sizes Size;
  /// The unaligned size that further moves could reach, freeing nothing more.
  uint64_t TightestSize = 0;
  std::vector<Step> Steps;
  /// A forecast for the nearest ones.
  std::vector<SubclassSize> Subclasses;
  /// What `fix` does, sorted by file and offset.
  std::vector<Edit> Edits;
  /// If there are no edits although bytes are freed: "Card.m is read-only".
  /// Without the source, nothing says that the steps are safe.
  std::string WhyNoEdits;
};

/// Why `fix` leaves a class alone although another order would free bytes.
struct Obstacle {
  uint64_t Bytes = 0;
  Place Where;
  std::string Reason; ///< "its file is generated"
};

/// The step between size classes, at its smallest.
inline constexpr uint64_t AllocationQuantum = 16;

/// How much less an instance allocates if the unaligned size becomes \p Size.
/// Under a hidden superclass the size class is not known, so this is the
/// shrinkage if that is 16 bytes or more, and otherwise 0.
uint64_t bytesFreed(const ClassLayout &Class, uint64_t Size);

/// Whether all ivars of the class are known, and few enough to search.
bool isPackable(const ClassLayout &Class);

inline uint64_t bitsOf(const IvarFacts &Ivar) {
  return Ivar.endInBits() - Ivar.OffsetInBits;
}
/// Of all its own ivars.
uint64_t bitsOf(const ClassFacts &Class);

/// The unaligned size of the class if it had no holes.
uint64_t perfectSize(const ClassLayout &Class);

/// A quick test that is false for most classes that have no saving.
bool mayFreeBytes(const ClassLayout &Class);

/// The layouts of one @implementation: one for each way it is compiled.
using Builds = llvm::SmallVector<const ClassLayout *, 1>;

/// The listed classes of \p Linked, in their order.
std::vector<Builds> groupBuilds(const Program &Linked);

/// "@interface", "class extension" or "@implementation".
llvm::StringRef sectionName(IvarBlock::Section Kind);

} // namespace objclayout

#endif

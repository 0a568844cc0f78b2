// Savings that change what the code means, and so are left to its author.

#ifndef OBJCLAYOUT_PACK_ADVICE_H
#define OBJCLAYOUT_PACK_ADVICE_H

#include "link/Program.h"

namespace objclayout {

struct Advice {
  Place Where;
  std::string Message;
  /// Freed per instance, beyond what rearranging alone frees.
  uint64_t Bytes = 0;
};

/// Narrowing enums and folding BOOLs into bit-fields, where that lowers the
/// allocation below that of \p PackedSize, the unaligned size after any fix.
std::vector<Advice> adviceFor(const ClassLayout &Class, uint64_t PackedSize);

} // namespace objclayout

#endif

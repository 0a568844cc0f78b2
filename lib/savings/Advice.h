// Savings that change what the code means, and so are left to its author.

#ifndef OBJCLAYOUT_SAVINGS_ADVICE_H
#define OBJCLAYOUT_SAVINGS_ADVICE_H

#include "savings/Savings.h"

namespace objclayout {

struct Advice {
  Place Where;
  std::string Message;
  /// Freed per instance, beyond what rearranging alone frees.
  uint64_t Bytes = 0;
};

/// Narrowing enums and folding BOOLs into bit-fields, where that lowers the
/// allocation below what rearranging alone reaches.
std::vector<Advice> adviceFor(const ClassLayout &Class, Savings &Saved);

} // namespace objclayout

#endif

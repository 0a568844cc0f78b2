// A size with the mark of its certainty.

#ifndef OBJCLAYOUT_LINK_SIZETEXT_H
#define OBJCLAYOUT_LINK_SIZETEXT_H

#include "link/Program.h"

namespace objclayout {

/// "32", "~32", "≥32" or "?".
inline std::string sizeText(Certainty Level, uint64_t Bytes) {
  if (Level == Certainty::Unknown)
    return "?";
  const char *Mark = Level == Certainty::LowerBound ? "≥"
                     : Level == Certainty::Estimate ? "~"
                                                    : "";
  return Mark + std::to_string(Bytes);
}

} // namespace objclayout

#endif

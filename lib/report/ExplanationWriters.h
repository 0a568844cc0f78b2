// The formats of `explain`.

#ifndef OBJCLAYOUT_REPORT_EXPLANATIONWRITERS_H
#define OBJCLAYOUT_REPORT_EXPLANATIONWRITERS_H

#include "explain/Explanation.h"

namespace objclayout {

/// The parts of the text after its opening lines, in their order.
enum class Section { Advice, Map, Slide, Sizes, Packing, Path, Isa, Struct };

/// With no \p Sections, all are written.
void writeText(llvm::raw_ostream &OS, const Explanation &Explained,
               llvm::ArrayRef<Section> Sections, const PathShortener &Shorten);
void writeJson(llvm::raw_ostream &OS, const Explanation &Explained,
               const PathShortener &Shorten);

} // namespace objclayout

#endif

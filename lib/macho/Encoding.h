// Objective-C type encodings, as @encode writes them, turned back into types.

#ifndef OBJCLAYOUT_MACHO_ENCODING_H
#define OBJCLAYOUT_MACHO_ENCODING_H

#include "facts/Facts.h"

namespace objclayout::macho {

/// Sets the field's Type, Kind and BitWidth. A struct also gets its Members if
/// laying them out plainly gives the Size and Alignment that the field has.
void applyEncoding(llvm::StringRef Encoding, unsigned PointerSize,
                   FieldFacts &Field);

} // namespace objclayout::macho

#endif

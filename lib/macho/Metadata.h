// Reads the class and category records of Apple's Objective-C 2 ABI.

#ifndef OBJCLAYOUT_MACHO_METADATA_H
#define OBJCLAYOUT_MACHO_METADATA_H

#include "facts/Facts.h"
#include "macho/Image.h"

namespace objclayout::macho {

/// Adds the image's classes, categories and problems to \p Unit.
void readMetadata(Image &Memory, UnitFacts &Unit);

} // namespace objclayout::macho

#endif

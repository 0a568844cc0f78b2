// The header maps that Xcode writes for a target (swift-build,
// HeadermapTaskProducer.swift). P stands for a target's product name.
//
//   -I       own target   X.h -> P/X.h for a public or private header;
//                         X.h and P/X.h -> the file for the others
//   -I       all targets  P/X.h -> the file, for public and private headers
//   -iquote  project      X.h -> P/X.h or the file, for every header it lists
//
// Xcode writes all three for each target. Here the last two are shared, and
// what a target would see differently goes into its own.

#ifndef OBJCLAYOUT_PROJECT_XCODE_HEADERMAPS_H
#define OBJCLAYOUT_PROJECT_XCODE_HEADERMAPS_H

#include "project/xcode/XcodeTarget.h"

namespace objclayout::project {

std::vector<std::string> headerMapFlags(XcodeTarget &Target,
                                        const BuildVariant &Variant,
                                        GeneratedTable &Generated);

} // namespace objclayout::project

#endif

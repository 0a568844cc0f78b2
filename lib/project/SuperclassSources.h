// Spares a run on a few files the parsing of their whole project.
//
// The other sources are there only to supply superclasses, so a search of the
// text picks those that may:
//
//   Card.h   @interface Card : View      Card.m is reported
//   View.h   @interface View : Base      so View.m is kept, and so is Base.m
//
// The search errs towards keeping. If it does miss a source, as when a macro
// pastes a class's name, the subclass becomes a lower bound and never wrong.

#ifndef OBJCLAYOUT_PROJECT_SUPERCLASSSOURCES_H
#define OBJCLAYOUT_PROJECT_SUPERCLASSSOURCES_H

#include "project/Source.h"
#include "llvm/ADT/StringSet.h"

namespace objclayout::project {

/// \p Mentioned are the project's files, among which its headers are.
void dropUnneededSources(SourceList &List, const llvm::StringSet<> &Mentioned,
                         Disk &Files);

} // namespace objclayout::project

#endif

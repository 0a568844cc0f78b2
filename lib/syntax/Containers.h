// The @interface and @implementation sections of a file, in every #if branch.

#ifndef OBJCLAYOUT_SYNTAX_CONTAINERS_H
#define OBJCLAYOUT_SYNTAX_CONTAINERS_H

#include "syntax/SourceFile.h"

namespace objclayout {

struct ContainerText {
  const SourceFile *File = nullptr;
  bool IsImplementation = false;
  /// A category with a name, which cannot declare ivars.
  bool IsCategory = false;
  llvm::StringRef Class, Superclass;
  /// Token indices: of the '@', after the heading, and of the '@' of @end.
  /// Where #if gives a section two headings, both have the same End.
  unsigned Begin = 0, HeadingEnd = 0, End = 0;

  bool contains(unsigned Token) const { return Begin <= Token && Token < End; }
};

/// In the order of the text.
std::vector<ContainerText> readContainers(const SourceFile &File);

} // namespace objclayout

#endif

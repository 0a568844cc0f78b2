// What a file holds, going by its name. This is the one list of extensions.

#ifndef OBJCLAYOUT_SUPPORT_FILEKINDS_H
#define OBJCLAYOUT_SUPPORT_FILEKINDS_H

#include "llvm/ADT/StringRef.h"

namespace objclayout {

enum class FileKind {
  ObjCSource,
  ObjCxxSource,
  Header, ///< Of C or Objective-C; prefix headers too.
  CxxHeader,
  Fragment,    ///< Text that a source includes: .inc, .def and the like.
  OtherSource, ///< C, C++, Swift, assembly, Metal or Logos.
  Interface,   ///< A nib, a storyboard or another file that names properties.
  Manifest,    ///< Describes a build or a package.
  Other,
};

FileKind fileKind(llvm::StringRef Path);

/// Whether it can hold an @implementation and is compiled by itself.
inline bool isObjCSource(llvm::StringRef Path) {
  return fileKind(Path) <= FileKind::ObjCxxSource;
}

/// Whether it is there to be included.
inline bool isHeader(llvm::StringRef Path) {
  const FileKind Kind = fileKind(Path);
  return Kind >= FileKind::Header && Kind <= FileKind::Fragment;
}

/// Whether it is code in any language.
inline bool isCode(llvm::StringRef Path) {
  return fileKind(Path) <= FileKind::OtherSource;
}

/// Whether a folder of this name holds what a build wrote.
bool holdsBuildProducts(llvm::StringRef Name);

} // namespace objclayout

#endif

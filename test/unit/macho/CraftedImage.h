// Writes, through yaml2obj, images that ld64.lld cannot link.

#ifndef OBJCLAYOUT_TEST_UNIT_MACHO_CRAFTEDIMAGE_H
#define OBJCLAYOUT_TEST_UNIT_MACHO_CRAFTEDIMAGE_H

#include "test/support/Workspace.h"

namespace objclayout::test {

/// It holds `@interface Card : UIView { int _rank; short _suit; }`, which
/// starts at 16, ends at 22 and overrides +alloc.
struct CraftedImage {
  unsigned ChainFormat = 2;
  unsigned ImportFormat = 1;
  bool SignsPointers = false;
  /// Lists the imports in LC_DYLD_INFO, as the first arm64e linkers did.
  bool IsThreaded = false;
  bool IsEncrypted = false;
  bool IsSwift = false;
  uint32_t RoFlags = 0;
  uint32_t SuitOffset = 20;
  std::string SuperclassSymbol = "_OBJC_CLASS_$_UIView";

  /// Returns the file's path.
  std::string write(const Workspace &Space) const;
};

} // namespace objclayout::test

#endif

// What replaying headers needs to know from whoever runs Clang.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_REPLAYHOST_H
#define OBJCLAYOUT_FRONTEND_SHARE_REPLAYHOST_H

#include "llvm/ADT/StringRef.h"

namespace objclayout {

class ReplayHost {
public:
  /// Whether a header imported here would be read as it is by itself: between
  /// declarations, and with no pragma in force that changes layout.
  virtual bool isAtFileLevel() const = 0;
  /// How many blocks such as extern "C" are open.
  virtual unsigned linkageDepth() const = 0;

  /// A segment has ended, and the next is about to begin.
  virtual void onSegmentEnd() = 0;
  /// The project imports an SDK header that has not been parsed yet.
  virtual void onNewSdkHeader(llvm::StringRef Directive) = 0;

protected:
  ~ReplayHost() = default;
};

} // namespace objclayout

#endif

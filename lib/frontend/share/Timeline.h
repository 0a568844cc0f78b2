// The order in which the current file would have read the text that has been
// parsed, if nothing were shared.
//
// One process parses each header once, for whichever file needs it first. Its
// AST thus has more headers than any one file imports, in another order. The
// text is cut at each #import into segments, numbered as they are parsed:
//
//   A.m: #import "Base.h"    parsed:      Base.h=1  Cell.h=2  Grid.h=3
//        #import "Cell.h"    for A.m:     1 2
//   B.m: #import "Grid.h"    for B.m:     3 1          2 is hidden
//        #import "Base.h"
//
// What a segment meant when it was parsed is what it means for this file if
// every other segment that it depends on comes before it in both orders, or in
// neither. Otherwise the file is rejected, and parsed again in other company.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_TIMELINE_H
#define OBJCLAYOUT_FRONTEND_SHARE_TIMELINE_H

#include "frontend/share/Rejection.h"
#include "clang/Basic/SourceManager.h"
#include <deque>
#include <functional>

namespace clang {
class Module;
} // namespace clang

namespace objclayout {

/// How the file comes to read some text. A module is compiled apart, so it gets
/// only the macros of the command line and of what it imports itself.
struct TextOrigin {
  static constexpr unsigned File = 0, Sdk = 1;

  /// Where it is compiled. The project's modules are numbered from 2, in the
  /// order in which the file comes to them.
  unsigned Module = File;
  /// In one of those, the part whose importers get the text's macros.
  const clang::Module *Submodule = nullptr;
  bool IsCommandLine = false;
  /// It is imported inside extern "C", where C++ declarations are errors.
  bool InLinkageBlock = false;
};

struct Segment {
  clang::FileID File;
  /// Part of an SDK whose headers are meant to be imported in any order.
  bool IsSdk = false;
  /// It cannot be replayed for another file.
  bool FitsOneFile = false;
  /// Its header is included inside a declaration, and is replayed only with
  /// that.
  bool IsEmbedded = false;
  /// Nothing in it is worth replaying, as between two imports.
  bool IsEmpty = true;
  bool HasTokens = false;
  bool HasError = false;
  /// One of its errors is that a type or class was only declared.
  bool LackedDefinition = false;
  /// Its own path, from __FILE__, may have gone into a declaration.
  bool UsesPath = false;
  /// What the recovery does when a file comes to it.
  std::vector<std::function<void()>> Effects;
};

class Timeline {
public:
  explicit Timeline(const clang::SourceManager &Sources);

  /// Appends a new segment, which the parser is about to read from \p Offset.
  SegmentId addParsed(Segment Text, unsigned Offset, TextOrigin Origin);
  /// Appends a segment that was parsed earlier.
  void addReplayed(SegmentId Id, TextOrigin Origin);
  /// Hides all but what came before the first file: the predefined macros.
  void beginFile();

  /// Keeps \p Effect with the current segment, and runs it if effects apply.
  void addEffect(std::function<void()> Effect);
  /// Runs the effects of the file so far, and later ones at once. What is
  /// parsed from here on cannot be replayed.
  void commitToFile();
  bool isCommitted() const { return IsCommitted; }

  Segment &operator[](SegmentId Id) { return Segments[Id]; }
  const Segment &operator[](SegmentId Id) const { return Segments[Id]; }
  /// The segment that the parser is reading.
  SegmentId current() const { return Segments.size() - 1; }
  SegmentId segmentAt(clang::SourceLocation Loc) const;
  /// The segments of the file so far.
  llvm::ArrayRef<SegmentId> order() const { return Order; }
  /// Changes whenever a segment is appended.
  unsigned clock() const { return Clock; }

  bool isPredefined(SegmentId Id) const {
    return !FileStart || Id < Predefined;
  }
  bool isVisible(SegmentId Id) const {
    return position(Id) >= FileStart || Id < Predefined;
  }
  /// Grows along the file's order. Means nothing for a hidden segment.
  unsigned position(SegmentId Id) const { return Slots[Id].Position; }
  const TextOrigin &origin(SegmentId Id) const { return Slots[Id].Origin; }
  /// Where the segment's macros take effect for text of this origin, or 0 if
  /// they do not reach it.
  unsigned positionOfMacros(SegmentId Id, const TextOrigin &Reader) const {
    const TextOrigin &Writer = Slots[Id].Origin;
    if (!isVisible(Id))
      return 0;
    return Writer.Module == Reader.Module || Writer.IsCommandLine ||
                   Segments[Id].IsSdk
               ? position(Id)
               : Imports.lookup({Id, Reader.Module});
  }
  /// Lets the macros of a segment that is compiled elsewhere reach \p Reader.
  void importMacros(SegmentId Id, const TextOrigin &Reader) {
    Imports[{Id, Reader.Module}] = ++Clock;
  }
  /// Whether the file reads \p First before the visible segment \p Second.
  bool comesBefore(SegmentId First, SegmentId Second) const {
    return isVisible(First) && position(First) < position(Second);
  }
  /// Whether \p Reader was parsed with \p Other just as the file would have it.
  bool agrees(SegmentId Other, SegmentId Reader) const {
    return (Other < Reader) == comesBefore(Other, Reader);
  }

  /// Rejects the file for "NAME WHAT", where NAME is that of \p Subject's
  /// header. \p Other is a further segment that has a part in it.
  void reject(SegmentId Subject, const llvm::Twine &What,
              SegmentId Other = NoSegment,
              Rejection::Cure Next = Rejection::Cure::OtherCompany);
  const std::optional<Rejection> &rejection() const { return Rejected; }
  void withdrawRejection() { Rejected.reset(); }

private:
  struct Slot {
    unsigned Position = 0;
    TextOrigin Origin;
  };

  void append(SegmentId Id, TextOrigin Origin);

  const clang::SourceManager &Sources;
  std::deque<Segment> Segments;
  /// Apart from the segments, since each file writes these, and a write after
  /// a fork costs a page.
  std::vector<Slot> Slots;
  /// Where each segment of a file starts.
  llvm::DenseMap<clang::FileID,
                 llvm::SmallVector<std::pair<unsigned, SegmentId>, 2>>
      Starts;
  std::vector<SegmentId> Order;
  /// When the file, or a module, imported a segment that is compiled elsewhere.
  llvm::DenseMap<std::pair<SegmentId, unsigned>, unsigned> Imports;
  unsigned Clock = 0, FileStart = 0, Predefined = 0, PredefinedOrder = 0;
  bool IsCommitted = false;
  std::optional<Rejection> Rejected;
};

} // namespace objclayout

#endif

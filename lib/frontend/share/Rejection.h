// Why a file cannot use the headers that were parsed for others.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_REJECTION_H
#define OBJCLAYOUT_FRONTEND_SHARE_REJECTION_H

#include <string>

namespace objclayout {

/// Numbers the runs of text between imports as they are parsed; see Timeline.h.
using SegmentId = unsigned;
inline constexpr SegmentId NoSegment = ~0U;

struct Rejection {
  enum class Cure {
    OtherCompany, ///< Another order of files may suit it.
    Alone         ///< It imports a header that no two files can share.
  };

  std::string Reason; ///< "Log.h sees another value of the macro 'DEBUG'"
  /// The earliest segment involved. Any process that has it would reject again.
  SegmentId Cause = NoSegment;
  /// The segment that the file would not have had there, if one is to blame.
  SegmentId Other = NoSegment;
  Cure Next = Cure::OtherCompany;
};

} // namespace objclayout

#endif

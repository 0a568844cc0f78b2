// How much is printed beside the result.

#ifndef OBJCLAYOUT_REPORT_VERBOSITY_H
#define OBJCLAYOUT_REPORT_VERBOSITY_H

namespace objclayout {

enum class Verbosity {
  Quiet,   ///< Only errors, and the findings that fail a check.
  Normal,  ///< Repeats are grouped, and long lists of notes are cut short.
  Verbose, ///< Everything.
};

} // namespace objclayout

#endif

// The command line and the config file's defaults, checked into plain values.

#ifndef OBJCLAYOUT_TOOL_OPTIONS_H
#define OBJCLAYOUT_TOOL_OPTIONS_H

#include "commands/Check.h"
#include "config/Config.h"
#include "report/ExplanationWriters.h"
#include "report/Verbosity.h"

namespace objclayout {

enum class Command {
  Report,
  Explain,
  Advise,
  Check,
  Diff,
  Fix,
  Verify,
  Snapshot,
  Database
};

enum class Format { Text, Json, Csv, Markdown, Html, Sarif, GitHub, Xcode };

struct Printout;

/// Paths are absolute.
struct Options {
  /// The working directory and the arguments, with zero bytes between them.
  std::string Invocation;
  Command Run = Command::Report;
  AnalysisRequest Request;
  Config Settings;
  /// Shows paths relative to the working directory.
  PathShortener Shorten;

  Format OutputFormat = Format::Text;
  std::string Output = "-";
  /// Whether the analysis has read the file with this real path.
  std::function<bool(llvm::StringRef)> WasRead;
  /// If set, what the command prints is also put here.
  Printout *Copy = nullptr;
  /// Whether the output goes to a terminal that wants colour.
  bool Color = false;
  /// The columns that tables should fit in; 0 for any number.
  unsigned Width = 0;
  Verbosity Detail = Verbosity::Normal;

  std::string SortKey; ///< Empty for the default.
  std::vector<Section> Sections;
  std::string HeapFile;
  std::string FactsFile; ///< --emit-facts
  std::string TraceFile; ///< --time-trace

  /// For explain, the class; for diff, the two reports.
  std::vector<std::string> Operands;
  CheckRequest Check;
  bool Write = false;
  bool RunSnapshot = false;

  std::vector<std::string> Binaries; ///< verify --binary
};

/// Exits by itself after --help and --version.
llvm::Expected<Options> parseOptions(int Argc, const char *const *Argv,
                                     llvm::StringRef WorkingDirectory);

} // namespace objclayout

#endif

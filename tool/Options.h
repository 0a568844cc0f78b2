// The command line and the config file's defaults, checked into plain values.

#ifndef OBJCLAYOUT_TOOL_OPTIONS_H
#define OBJCLAYOUT_TOOL_OPTIONS_H

#include "analyzer/Analyzer.h"
#include "config/Config.h"

namespace objclayout {

enum class Command { Report, Explain, Check, Diff, Fix, Verify, Snapshot };

enum class Format { Text, Json, Csv, Markdown, Html, Sarif, GitHub, Xcode };

/// Paths are absolute.
struct Options {
  Command Run = Command::Report;
  AnalysisRequest Request;
  Config Settings;
  /// Shows paths relative to the working directory.
  PathShortener Shorten;

  Format OutputFormat = Format::Text;
  std::string Output = "-";
  /// Whether the output goes to a terminal that wants colour.
  bool Color = false;

  /// Whether --exclude was given, as opposed to the config's lasting patterns.
  bool ExcludesPaths = false;
  std::string SortKey; ///< Empty for the default.
  std::string HeapFile;
  std::string FactsFile; ///< --emit-facts

  /// For explain, the class; for diff, the two reports.
  std::vector<std::string> Operands;
  std::string BaselineFile;
  bool UpdateBaseline = false;
  /// None if no finding fails the check.
  std::optional<Severity> FailOn = Severity::Warning;
  bool Write = false;

  std::vector<std::string> Binaries; ///< verify --binary
};

/// Exits by itself after --help and --version.
llvm::Expected<Options> parseOptions(int Argc, const char *const *Argv,
                                     llvm::StringRef WorkingDirectory);

} // namespace objclayout

#endif

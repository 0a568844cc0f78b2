// The words of the command line and the config file, by option, still as text.

#ifndef OBJCLAYOUT_TOOL_COMMANDLINE_H
#define OBJCLAYOUT_TOOL_COMMANDLINE_H

#include "Usage.h"
#include "llvm/ADT/StringMap.h"

namespace objclayout {

struct Setting {
  /// Paths are absolute. A switch that is on has one value.
  std::vector<std::string> Values;
  /// Set if it comes from the config file.
  Place Where;
};

struct CommandLine {
  std::string WorkingDirectory;
  /// Null if none was named.
  const CommandSpec *Named = nullptr;
  llvm::StringMap<Setting> Settings;
  std::vector<std::string> Words, CompilerFlags;

  Command command() const { return Named ? Named->Run : Command::Report; }
  /// Fills in the options that the command line left out.
  llvm::Error addDefaults(const Config &From);
};

llvm::Expected<CommandLine>
readCommandLine(llvm::ArrayRef<const char *> Arguments,
                llvm::StringRef WorkingDirectory);

} // namespace objclayout

#endif

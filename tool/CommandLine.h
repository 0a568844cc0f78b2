// The words of the command line and the config file, by option, still as text.

#ifndef OBJCLAYOUT_TOOL_COMMANDLINE_H
#define OBJCLAYOUT_TOOL_COMMANDLINE_H

#include "Usage.h"
#include <map>

namespace objclayout {

struct Setting {
  /// Paths are absolute. A switch that is on has none.
  std::vector<std::string> Values;
  /// Set if it comes from the config file.
  Place Where;
};

struct CommandLine {
  std::string WorkingDirectory;
  /// Null if none was named.
  const CommandSpec *Named = nullptr;
  std::map<OptionName, Setting> Settings;
  std::vector<std::string> Words, CompilerFlags;

  const CommandSpec &command() const {
    return Named ? *Named : allCommands().front();
  }
  /// Fills in the options that the command line left out.
  llvm::Error addDefaults(const Config &From);
};

/// \p Arguments begin after the program's name.
llvm::Expected<CommandLine>
readCommandLine(llvm::ArrayRef<const char *> Arguments,
                llvm::StringRef WorkingDirectory);

} // namespace objclayout

#endif

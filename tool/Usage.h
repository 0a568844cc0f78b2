// The commands and options that exist, and the help that lists them.

#ifndef OBJCLAYOUT_TOOL_USAGE_H
#define OBJCLAYOUT_TOOL_USAGE_H

#include "Options.h"

namespace objclayout {

struct CommandSpec {
  Command Run;
  llvm::StringRef Name, Operands, Help;
};

struct OptionSpec {
  enum Trait : unsigned {
    IsPath = 1,
    Repeats = 2,
    /// The config file may give a default.
    Configurable = 4,
  };

  llvm::StringRef Name, Letter;
  /// What its value is called; empty for a switch.
  llvm::StringRef Value;
  /// A bit for each Command that takes it.
  unsigned Commands;
  unsigned Traits;
  llvm::StringRef Help;

  bool appliesTo(Command Run) const {
    return Commands >> static_cast<unsigned>(Run) & 1;
  }
};

llvm::ArrayRef<CommandSpec> allCommands();
llvm::ArrayRef<OptionSpec> allOptions();

/// For one command, or for all.
void printHelp(llvm::raw_ostream &Out, const CommandSpec *Only);

} // namespace objclayout

#endif

// The commands and options that exist, and the help that lists them.

#ifndef OBJCLAYOUT_TOOL_USAGE_H
#define OBJCLAYOUT_TOOL_USAGE_H

#include "Options.h"
#include "llvm/Option/Option.h"

namespace objclayout {

enum OptionName : unsigned {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

/// The lower bits are llvm::opt's own.
enum OptionTrait : unsigned {
  /// Its value is made absolute.
  IsPath = 1 << 4,
  Repeats = 1 << 5,
  /// The config file may give a default.
  Configurable = 1 << 6,
};

struct CommandSpec {
  Command Run;
  llvm::StringRef Name, Operands, Help;
  std::vector<Format> Formats;

  bool takes(const llvm::opt::Option &Option) const;
};

/// The first is the default command.
llvm::ArrayRef<CommandSpec> allCommands();

const llvm::opt::OptTable &optionTable();
/// By name, without their other spellings.
std::vector<llvm::opt::Option> allOptions();

/// For one command, or for all.
void printHelp(llvm::raw_ostream &Out, const CommandSpec *Only);

} // namespace objclayout

#endif

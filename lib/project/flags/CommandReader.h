// Turns command lines into Commands, doing the work once for all the files that
// are compiled the same way.

#ifndef OBJCLAYOUT_PROJECT_FLAGS_COMMANDREADER_H
#define OBJCLAYOUT_PROJECT_FLAGS_COMMANDREADER_H

#include "project/database/Database.h"
#include "project/flags/Command.h"
#include <map>

namespace objclayout::project {

/// The commands that it returns live as long as it does, and end with the flags
/// that the user gave in the config and after "--".
class CommandReader {
public:
  CommandReader(const ProjectRequest &Request, Disk &Files);

  /// Sets \p Output to what the command writes, if it says.
  const Command &read(const DatabaseEntry &Entry, llvm::StringRef &Output);
  /// The command with these flags, as a build file implies them.
  const Command &read(llvm::ArrayRef<std::string> Flags,
                      llvm::StringRef Directory);
  /// The command of a file that no database lists.
  const Command &userCommand();
  /// \p General with its -Xarch_ flags for \p Arch.
  const Command &forArch(const Command *General, llvm::StringRef Arch);

private:
  /// A command line without its launchers and with response files expanded.
  struct Line {
    std::string Directory, Compiler, XcrunSdk, Failure;
    std::vector<std::string> Flags;
  };

  void expand(llvm::StringRef Word, Line &Into, unsigned Depth = 0);
  const Command &readWords(llvm::ArrayRef<llvm::StringRef> Words,
                           llvm::StringRef Directory);
  Line makeLine(llvm::ArrayRef<llvm::StringRef> Words,
                llvm::StringRef Directory);
  const Command &remember(llvm::StringRef Key, Line Source);
  Command parse(const Line &Source, llvm::StringRef Arch);

  Disk &Files;
  Line ConfigLine, UserLine;
  llvm::StringMap<Command> Commands;
  std::map<const Command *, Line> LinesWithArchFlags;
  std::map<std::pair<const Command *, std::string>, Command> ArchCommands;
  llvm::StringMap<std::vector<std::string>> ResponseFiles;
};

} // namespace objclayout::project

#endif

// The settings in .objc-layout.yml.

#ifndef OBJCLAYOUT_CONFIG_CONFIG_H
#define OBJCLAYOUT_CONFIG_CONFIG_H

#include "support/Problem.h"
#include <vector>

namespace objclayout {

/// A top-level key that is the long name of an option, such as "os-version".
struct OptionDefault {
  std::string Name;
  std::vector<std::string> Values;
  Place Where;
};

struct Config {
  /// Empty if there is no file. Relative paths in it start at its folder.
  std::string File;
  std::vector<std::string> Exclude;
  std::vector<OptionDefault> Defaults;
};

/// Reads \p Path or, if that is empty, the nearest .objc-layout.yml at or above
/// the working directory, if any. Keys must be the file's own or \p Options.
llvm::Expected<Config> loadConfig(llvm::StringRef Path,
                                  llvm::ArrayRef<llvm::StringRef> Options,
                                  llvm::ArrayRef<llvm::StringRef> Rules);

} // namespace objclayout

#endif

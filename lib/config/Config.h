// The settings in .objc-layout.yml.

#ifndef OBJCLAYOUT_CONFIG_CONFIG_H
#define OBJCLAYOUT_CONFIG_CONFIG_H

#include "config/Rule.h"
#include "support/Globs.h"
#include <map>
#include <optional>
#include <vector>

namespace objclayout {

/// A top-level key that is the long name of an option, such as "os-version".
struct OptionDefault {
  std::string Name;
  std::vector<std::string> Values;
  Place Where;
};

/// The most that each class matching a pattern may allocate.
struct Budget {
  std::string Pattern;
  uint64_t Bytes = 0;
  Place Where;
  std::shared_ptr<const Globs> Matcher;
};

/// How much a class may grow beyond the baseline.
struct Tolerance {
  uint64_t Amount = 0;
  bool IsPercent = false;

  bool allows(uint64_t Old, uint64_t New) const;
  /// "16 bytes" or "10%".
  std::string text() const;
};

struct Config {
  /// Empty if there is no file. Relative paths in it start at its folder.
  std::string File;
  std::string Text;
  /// Whether the user chose the file, so that no other can have been meant.
  bool WasNamed = false;
  std::vector<std::string> Exclude;
  /// What would follow "--".
  std::vector<std::string> Flags;
  std::vector<OptionDefault> Defaults;
  /// The most specific pattern comes first.
  std::vector<Budget> Budgets;
  /// The rules that the file sets; none means "off".
  std::map<Rule, std::optional<Severity>> Rules;
  Tolerance Growth;
  /// Up to this, growth of a view or controller whose allocation is not known
  /// is only a note. Three outlets are a few percent of the smallest of them.
  Tolerance ViewGrowth{24};

  /// The budget with the most specific pattern that matches, or null.
  const Budget *budgetFor(llvm::StringRef Class) const;
  bool hasBudgetByName(llvm::StringRef Class) const;
};

/// Checks \p Text, the contents of \p File.
llvm::Expected<Config> parseConfig(llvm::StringRef Text, llvm::StringRef File,
                                   llvm::ArrayRef<llvm::StringRef> Options);

/// Reads \p File; an empty name gives the defaults. Keys must be the file's own
/// or \p Options.
llvm::Expected<Config> loadConfig(llvm::StringRef File,
                                  llvm::ArrayRef<llvm::StringRef> Options);

} // namespace objclayout

#endif

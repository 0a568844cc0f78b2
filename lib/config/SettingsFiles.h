// Finds the config and the baseline, and notices one that a run would pass by.

#ifndef OBJCLAYOUT_CONFIG_SETTINGSFILES_H
#define OBJCLAYOUT_CONFIG_SETTINGSFILES_H

#include "support/Problem.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace objclayout {

enum class SettingsKind { Config, Baseline };

/// ".objc-layout.yml" or ".objc-layout-baseline.json".
llvm::StringRef usualName(SettingsKind Kind);

/// The file of that kind in \p Folder, or an empty string.
std::string settingsIn(SettingsKind Kind, llvm::StringRef Folder);

/// The nearest file at or above \p WorkingDirectory or, failing that, the first
/// of \p Inputs that has one. Empty if there is none.
std::string findSettings(SettingsKind Kind, llvm::StringRef WorkingDirectory,
                         llvm::ArrayRef<std::string> Inputs);

/// An error for each file that is nearer to one of \p Folders than \p InUse, or
/// beside it, and is or looks like one of that kind. \p InUse may be empty.
std::vector<Problem> unreadSettings(SettingsKind Kind, llvm::StringRef InUse,
                                    llvm::ArrayRef<llvm::StringRef> Folders);

} // namespace objclayout

#endif

// Derives the commands for a target's files from its build settings, in the
// order of swift-build's CCompiler.swift. Flags that cannot bear on a layout or
// on where a header is found are not derived.

#ifndef OBJCLAYOUT_PROJECT_XCODE_TARGETCOMPILER_H
#define OBJCLAYOUT_PROJECT_XCODE_TARGETCOMPILER_H

#include "project/targets/BuildDescription.h"
#include "project/xcode/ProjectFile.h"
#include "project/xcode/TargetSettings.h"

namespace objclayout::project {

class TargetCompiler {
public:
  TargetCompiler(TargetSettings &Settings, const llvm::Triple &Target,
                 ReaderContext &Context);

  /// Adds \p File to \p List, if it is compiled as Objective-C.
  void add(const PhaseFile &File, SourceList &List);

  /// If a setting was cut short, replaces the sources in \p List by an error.
  void checkLimits(const std::string &File, const std::string &TargetName,
                   SourceList &List) const;

  // To be set before the first file is added.

  /// These go before the target's search paths and after them.
  std::vector<std::string> HeaderMapFlags, DependencyFlags;
  GuessedSettings Guessed;

private:
  using Words = std::vector<std::string>;

  bool isExcluded(llvm::StringRef Path) const;
  llvm::StringRef languageOf(llvm::StringRef Path, llvm::StringRef Type) const;
  const Command &commandFor(llvm::StringRef Language, llvm::StringRef OwnFlags);
  void addTarget(Words &Flags);
  void addSwitches(bool IsCxx, Words &Flags);
  void addMacros(llvm::StringRef Setting, Words &Flags);
  void addSearchPaths(llvm::StringRef Setting, llvm::StringRef Option);
  const Words &searchFlags();
  void addPrefixHeader(Words &Flags);

  TargetSettings &Settings;
  llvm::Triple Target;
  ReaderContext &Context;
  Words Excluded, Included;
  std::string ForcedType;
  std::optional<Words> SearchFlags;
  std::map<std::pair<std::string, std::string>, const Command *> Commands;
};

/// Whether a file's or a dependency's platform filters let it be built.
bool passesFilters(llvm::ArrayRef<std::string> Platforms,
                   const llvm::Triple &Target);

} // namespace objclayout::project

#endif

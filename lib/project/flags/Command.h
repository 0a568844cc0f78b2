// What a compile command means, apart from the file that it compiles.

#ifndef OBJCLAYOUT_PROJECT_FLAGS_COMMAND_H
#define OBJCLAYOUT_PROJECT_FLAGS_COMMAND_H

#include "project/Disk.h"
#include "project/Target.h"

namespace objclayout::project {

/// Stands for the source file, so that a target's commands are all equal.
inline constexpr llvm::StringLiteral SourceWord = "<source>";

enum class SourceLanguage { ObjC, ObjCxx };

/// As -x spells it.
llvm::StringRef languageName(SourceLanguage Language);

struct Flag {
  enum Role {
    Plain,
    Cpu,
    Runtime,
    Standard,
    SearchPath, ///< The option, and an absolute path.
    Include,    ///< -include or -imacros, and the name as given.
    Precompiled ///< -include-pch, and an absolute path.
  };
  Role Kind = Plain;
  std::vector<std::string> Words;
};

struct Command {
  std::string Directory;
  /// What -x or -ObjC makes of the source. Empty if its extension decides.
  std::string Language;
  /// The source that it compiles, if that is not the file of its entry.
  std::string OtherSource;
  TargetFlags Target;
  std::vector<Flag> Flags;
  std::vector<std::string> Overlays, ModuleMaps;
  bool ChoosesArc = false; ///< It has -fobjc-arc or -fno-objc-arc.
  std::optional<bool> UsesModules, UsesCxxModules;
  std::string ModuleName;
  /// The architectures that it has -Xarch_ flags for.
  std::vector<std::string> ArchsWithFlags;

  /// What to tell the user if the command is used.
  std::vector<Problem> Remarks;
  /// Why it cannot be used, if it cannot.
  std::string Failure;

  /// The language in which it compiles \p File, if that is an Objective-C one.
  std::optional<SourceLanguage> languageOf(llvm::StringRef File) const;
};

/// Reads flags, with no compiler before them and no response file among them,
/// as the compiler would when building for \p Arch in \p Directory.
Command parseFlags(llvm::ArrayRef<std::string> Words, llvm::StringRef Directory,
                   llvm::StringRef Arch, Disk &Files);

} // namespace objclayout::project

#endif

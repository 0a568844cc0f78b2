// Evaluates build settings as Xcode does (swift-build, SWBMacro).
//
// Each name has one stack of assignments, from the defaults at the bottom to
// the target's at the top. The highest one whose conditions hold is used.
// $(inherited) goes on down the same stack, and so does a reference to a name
// that is being evaluated. Any other reference starts again at the top:
//
//   target    MACROS[sdk=macosx*] = MAC     skipped when building for iOS
//   target    MACROS = $(inherited) B       gives ROWS=5 B
//   target    ROWS = 5
//   project   MACROS = ROWS=$(ROWS)
//   project   ROWS = 2

#ifndef OBJCLAYOUT_PROJECT_XCODE_BUILDSETTINGS_H
#define OBJCLAYOUT_PROJECT_XCODE_BUILDSETTINGS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace objclayout::project {

struct Assignment {
  std::string Value;
  /// Each a parameter such as "sdk", and a pattern for its value.
  std::vector<std::pair<std::string, std::string>> Conditions;
  /// The value is one word, with no references in it.
  bool IsLiteral = false;
};

/// One level of settings. A later assignment lies above an earlier one.
class SettingTable {
public:
  /// \p Key may end in conditions: "ARCHS[sdk=iphoneos*][config=Debug]".
  /// Returns false if it is malformed.
  bool assign(llvm::StringRef Key, llvm::StringRef Value);
  void assignLiteral(llvm::StringRef Name, const llvm::Twine &Value);
  llvm::ArrayRef<Assignment> find(llvm::StringRef Name) const;

private:
  llvm::StringMap<llvm::SmallVector<Assignment, 1>> Assignments;
};

class BuildSettings {
public:
  /// Lowest first. They must outlive the settings.
  std::vector<const SettingTable *> Levels;
  /// What conditions are matched against: "sdk", "arch", "config"...
  llvm::StringMap<std::string> Parameters;

  std::string text(llvm::StringRef Name);
  std::vector<std::string> list(llvm::StringRef Name);
  bool isOn(llvm::StringRef Name);
  /// The same for text that is no setting, such as a file's own flags.
  std::string expand(llvm::StringRef Text);
  std::vector<std::string> expandList(llvm::StringRef Text);

  /// The first setting that grew past the limits, and so was cut short.
  std::string Oversized;
  /// A setting that was used and that depends on which Xcode builds.
  std::string UsedVersion;
};

} // namespace objclayout::project

#endif

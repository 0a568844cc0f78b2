// The settings of one target in one variant: the project's own levels, above
// Xcode's defaults and the values that it computes.

#ifndef OBJCLAYOUT_PROJECT_XCODE_TARGETSETTINGS_H
#define OBJCLAYOUT_PROJECT_XCODE_TARGETSETTINGS_H

#include "project/xcode/BuildSettings.h"
#include "llvm/TargetParser/Triple.h"

namespace objclayout::project {

struct TargetIdentity {
  llvm::StringRef Name;
  llvm::StringRef Kind; ///< See ProjectTarget::Kind.
  llvm::StringRef ProjectPath, ProjectFolder;
  llvm::StringRef BuildFolder; ///< Under GeneratedRoot.
  llvm::StringRef Configuration;
};

class TargetSettings : public BuildSettings {
public:
  /// With no \p Target, only what holds for every platform can be asked.
  TargetSettings(const TargetIdentity &Identity, const llvm::Triple *Target,
                 llvm::ArrayRef<const SettingTable *> OwnLevels);
  TargetSettings(const TargetSettings &) = delete;
  TargetSettings &operator=(const TargetSettings &) = delete;

  /// A path of the project's, with its settings expanded and made absolute.
  std::string locate(llvm::StringRef Path);
  const std::string &folder() const { return Folder; }

private:
  void setPlatform(const llvm::Triple &Target);

  std::string Folder;
  SettingTable Computed, Overrides;
};

} // namespace objclayout::project

#endif

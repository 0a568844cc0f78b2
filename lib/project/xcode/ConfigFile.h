// Reads .xcconfig files.

#ifndef OBJCLAYOUT_PROJECT_XCODE_CONFIGFILE_H
#define OBJCLAYOUT_PROJECT_XCODE_CONFIGFILE_H

#include "project/Disk.h"
#include "project/xcode/BuildSettings.h"

namespace objclayout::project {

/// An xcconfig file with all that it includes.
struct ConfigFile {
  SettingTable Settings;
  /// The files among those that are missing or were not understood.
  std::vector<std::string> Unread;
  std::vector<Problem> Problems;
};

ConfigFile readConfigFile(llvm::StringRef Path, Disk &Files);

/// The settings in a text of ours, which includes nothing.
SettingTable parseSettings(llvm::StringRef Text);

} // namespace objclayout::project

#endif

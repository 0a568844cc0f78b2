// Reads workspaces and schemes, which are XML.

#ifndef OBJCLAYOUT_PROJECT_XCODE_WORKSPACE_H
#define OBJCLAYOUT_PROJECT_XCODE_WORKSPACE_H

#include "project/Disk.h"

namespace objclayout::project {

/// The absolute paths of all that a .xcworkspace lists.
llvm::Expected<std::vector<std::string>> readWorkspace(llvm::StringRef Path,
                                                       Disk &Files);

struct SchemeFile {
  struct Target {
    std::string Container; ///< The path of its project or package.
    std::string Id, Name;
  };

  std::vector<Target> Targets, Tests;
  std::string ArchiveConfiguration;
};

/// The schemes of a project or workspace: the shared ones, then the users'.
std::vector<std::string> listSchemes(llvm::StringRef Container, Disk &Files);

llvm::Expected<SchemeFile> readScheme(llvm::StringRef Path,
                                      llvm::StringRef Container, Disk &Files);

} // namespace objclayout::project

#endif

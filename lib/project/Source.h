// A file to parse, before its targets and its setup are worked out.

#ifndef OBJCLAYOUT_PROJECT_SOURCE_H
#define OBJCLAYOUT_PROJECT_SOURCE_H

#include "project/flags/Command.h"

namespace objclayout::project {

struct Source {
  std::string File; ///< The real path.
  const Command *How = nullptr;
  SourceLanguage Language = SourceLanguage::ObjC;
  std::string Product;
  /// For a file that no database lists, the prefix header that was found.
  std::string PrefixHeader;
  /// If the command names a symbolic link to the file, the folder of the link.
  std::string LinkFolder;
  /// No build system gave its flags.
  bool IsGuessed = false;
  /// What a build file left open, or could not be read for.
  GuessedSettings Guessed;
  bool IsReported = true;
  /// False if its command was already derived for --target and --arch.
  bool FollowsChoices = true;
  /// It needs AppKit, though the sources around it are taken for iOS.
  bool IsForMac = false;

  /// Sets File and LinkFolder.
  void setFile(llvm::StringRef Path, Disk &Files);
};

/// What is to be parsed, and what was learnt on the way.
struct SourceList {
  std::vector<Source> Sources;
  std::string Root; ///< See Project::Root.
  /// The header behind each precompiled header that the build writes.
  llvm::StringMap<std::string> PrecompiledFrom;
  /// Headers among which the imports of guessed sources are resolved.
  std::vector<std::string> Headers;
  std::vector<std::string> PublishedHeaders;
  /// What a build file lists and the disk lacks.
  std::vector<std::string> MissingFiles;
  std::vector<PathMapping> Links;
  std::vector<Problem> Problems;

  void add(SourceList Other);
  /// Widens Root to hold \p Folder.
  void addRoot(llvm::StringRef Folder);
};

} // namespace objclayout::project

#endif

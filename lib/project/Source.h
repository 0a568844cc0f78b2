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
  bool IsReported = true;
  /// It needs AppKit, though the sources around it are taken for iOS.
  bool IsForMac = false;
};

/// What is to be parsed, and what was learnt on the way.
struct SourceList {
  std::vector<Source> Sources;
  std::string Root; ///< See Project::Root.
  /// The header behind each precompiled header that the build writes.
  llvm::StringMap<std::string> PrecompiledFrom;
  /// Headers among which the imports of guessed sources are resolved.
  std::vector<std::string> Headers;
  std::vector<PathMapping> Links;
  std::vector<Problem> Problems;
};

} // namespace objclayout::project

#endif

// A podspec or one of its subspecs, with the attributes that it inherits
// (CocoaPods Core, specification/consumer.rb).

#ifndef OBJCLAYOUT_PROJECT_PODS_PODSPEC_H
#define OBJCLAYOUT_PROJECT_PODS_PODSPEC_H

#include "project/Disk.h"
#include "llvm/Support/JSON.h"
#include <list>

namespace objclayout::project {

struct Podspec {
  std::string Name; ///< "Kit", or "Kit/Core" for a subspec.
  std::string Path; ///< Of the file.
  llvm::json::Object Attributes;
  const Podspec *Parent = nullptr;
  std::list<Podspec> Subspecs;
  bool IsTest = false;

  const Podspec &root() const { return Parent ? Parent->root() : *this; }
  /// Itself, or the subspec at any depth with this full name; else null.
  const Podspec *find(llvm::StringRef Wanted) const;

  /// Its own values for an attribute: the general one, then that for
  /// \p Platform. The singular of a plural key counts too.
  std::vector<const llvm::json::Value *> own(llvm::StringRef Key,
                                             llvm::StringRef Platform) const;
  /// Those of its ancestors first.
  std::vector<const llvm::json::Value *>
  inherited(llvm::StringRef Key, llvm::StringRef Platform) const;

  /// From each platform that it supports to a version or null. Null for all.
  const llvm::json::Object *platforms() const;
  /// The files that the patterns in \p Values match. A folder stands for what
  /// \p InFolder matches in it.
  std::vector<std::string>
  matchFiles(llvm::ArrayRef<const llvm::json::Value *> Values,
             llvm::StringRef InFolder, Disk &Files) const;
};

/// The strings among \p Values and in their lists.
std::vector<std::string>
stringsIn(llvm::ArrayRef<const llvm::json::Value *> Values);

/// Reads a .podspec or a .podspec.json into \p Root, which must then not move.
llvm::Error readPodspec(llvm::StringRef Path, Disk &Files, Podspec &Root);

} // namespace objclayout::project

#endif

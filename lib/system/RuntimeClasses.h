// Reads the sizes of classes from the frameworks of a simulator runtime, which
// up to iOS 26 are plain Mach-O files.
//
// A runtime has hundreds of frameworks, so only those that a class needs are
// read in full. For MKMapView:
//
//   1. The public frameworks' lists of exports show that MapKit defines it.
//   2. Its superclass, UIView, is not in MapKit, so MapKit's dependencies are
//      searched: UIKit re-exports UIKitCore, which defines it.
//   3. So on up to NSObject; then the chain is slid as the runtime would.
//
// The answers are cached with the UUIDs of the frameworks that gave them.

#ifndef OBJCLAYOUT_SYSTEM_RUNTIMECLASSES_H
#define OBJCLAYOUT_SYSTEM_RUNTIMECLASSES_H

#include "macho/Dylib.h"
#include "support/CacheEntry.h"
#include "system/Xcode.h"
#include <map>

namespace objclayout {

class RuntimeClasses {
public:
  RuntimeClasses(SimulatorRuntime Runtime, std::string Arch,
                 llvm::StringRef CacheDir);

  const SimulatorRuntime &runtime() const { return Runtime; }

  /// None unless the class and all its ancestors can be read.
  std::optional<MeasuredClass> find(llvm::StringRef Name);

private:
  struct Library {
    DylibInterface Interface; ///< Empty if the file cannot be read.
    std::string Path;
    std::optional<UnitFacts> Unit; ///< Read on first use.
  };

  struct Answers {
    /// The path and UUID of each library that was read in full.
    std::vector<std::pair<std::string, std::string>> Sources;
    /// A class that was not found has no size.
    std::vector<MeasuredClass> Classes;

    template <class Archive> friend void transfer(Archive &A, Answers &Kept) {
      A(Kept.Sources, Kept.Classes);
    }
  };

  Library &library(const std::string &InstallName);
  const ClassFacts *classIn(Library &Home, llvm::StringRef Name);
  Library *findExporter(llvm::StringRef Name,
                        llvm::ArrayRef<std::string> InstallNames);
  llvm::ArrayRef<std::string> publicFrameworks();
  std::optional<MeasuredClass> read(llvm::StringRef Name);

  SimulatorRuntime Runtime;
  std::string Arch;
  CacheEntry<Answers> Entry;
  Answers Kept;
  std::map<std::string, Library> Libraries; ///< By install name.
  std::vector<std::string> PublicFrameworks;
};

} // namespace objclayout

#endif

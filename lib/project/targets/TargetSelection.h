// Chooses which targets of a project are read, in which configuration and for
// which platforms.
//
// The roots are the targets that were named, those of a scheme, or else all but
// the tests. Each is built for its default platform or for those of --target,
// and what it depends on is built for the same platform if it can be.

#ifndef OBJCLAYOUT_PROJECT_TARGETS_TARGETSELECTION_H
#define OBJCLAYOUT_PROJECT_TARGETS_TARGETSELECTION_H

#include "project/targets/BuildDescription.h"

namespace objclayout::project {

struct SelectedSources {
  SourceList List;
  /// "configuration Release of targets App and Kit; left out 1 test target".
  std::string Summary;
  unsigned TestsLeftOut = 0;
};

struct SelectionOptions {
  llvm::ArrayRef<TargetChoice> Choices;
  bool IncludesTests = false;
  /// Tells the sources to report, by their real paths. Targets that have none
  /// of them are left out, unless a target that has some depends on them.
  llvm::function_ref<bool(llvm::StringRef)> IsWanted;
};

llvm::Expected<SelectedSources> selectSources(BuildDescription &Description,
                                              const ProjectRequest &Request,
                                              const SelectionOptions &Options);

} // namespace objclayout::project

#endif

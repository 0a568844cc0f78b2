// What the cache knows a job by. A key covers all that decides how the job is
// parsed, with three exceptions that let more results be used again:
//
// - Where the checkout lies is left out, so its copies have the same keys.
// - Of the generated files, only those that the job can reach count.
// - The project's list of headers is left out, since a new header matters only
//   to the jobs that looked for one of its name. See changedHeaderNames().

#ifndef OBJCLAYOUT_CACHE_JOBKEYS_H
#define OBJCLAYOUT_CACHE_JOBKEYS_H

#include "frontend/host/Parse.h"
#include "llvm/ADT/DenseSet.h"

namespace objclayout {

/// The folder that holds all of the project, and moves when it is copied.
std::string checkoutOf(const Project &Sources);

/// The hash of the flags in a setup, the same in every copy of the project.
uint64_t flagsHash(const CompileSetup &Setup, llvm::StringRef Checkout);

/// One for each of the project's jobs.
std::vector<uint64_t> jobKeys(const Project &Sources, llvm::StringRef Checkout,
                              const ParseOptions &Options);

/// The nameHash of each header that one project has, or finds by a header map,
/// and the other has not or finds elsewhere.
llvm::DenseSet<uint64_t> changedHeaderNames(const Project &Old,
                                            const Project &New);

} // namespace objclayout

#endif

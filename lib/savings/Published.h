// Whether a header is given to clients, whose code nobody here can search.

#ifndef OBJCLAYOUT_SAVINGS_PUBLISHED_H
#define OBJCLAYOUT_SAVINGS_PUBLISHED_H

#include "savings/ProjectText.h"

namespace objclayout {

/// The first sign that \p Header is published, as a clause; or nothing.
std::optional<std::string> whyPublished(llvm::StringRef Header,
                                        ProjectText &Project);

} // namespace objclayout

#endif

#include "support/Checkout.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

std::string checkoutAround(StringRef Folder) {
  for (StringRef Above = Folder; Above.size() > 1;
       Above = sys::path::parent_path(Above))
    if (sys::fs::exists(Above + "/.git"))
      return Above.str();
  return Folder.str();
}

void PathMover::visit(std::string &Text) {
  // The value of a macro is text to the compiler, and its length can matter.
  if (From.size() <= 1 || StringRef(Text).starts_with("-D"))
    return;
  constexpr StringLiteral Delimiters = " \n'\"(),:;=";
  for (size_t Start = Text.find(From); Start != std::string::npos;
       Start = Text.find(From, Start + 1)) {
    const StringRef Before = StringRef(Text).take_front(Start),
                    After = StringRef(Text).substr(Start + From.size());
    // "-I/app" has the folder /app in it; "/usr/app" and "/apple" do not.
    const bool BeginsPath =
        !Before.substr(Before.find_last_of(Delimiters) + 1).contains('/');
    const bool EndsName =
        After.empty() || After[0] == '/' || Delimiters.contains(After[0]);
    if (!BeginsPath || !EndsName)
      continue;
    Text.replace(Start, From.size(), To);
    Start += To.size();
  }
}

} // namespace objclayout

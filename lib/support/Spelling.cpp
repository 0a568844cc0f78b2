#include "support/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace llvm;

namespace objclayout {

std::string didYouMean(StringRef Typed, ArrayRef<StringRef> Known) {
  const unsigned Limit = std::max<size_t>(2, Typed.size() / 3);
  std::set<std::pair<unsigned, StringRef>> Near;
  for (StringRef Name : Known) {
    unsigned Distance = Typed.edit_distance_insensitive(Name, true, Limit);
    // People leave out a class prefix more often than they mistype it.
    if (Distance <= Limit ||
        (Typed.size() > 2 && Name.contains_insensitive(Typed)))
      Near.insert({Distance, Name});
  }
  std::string Text;
  size_t Left = std::min<size_t>(3, Near.size());
  for (auto It = Near.begin(); Left; ++It, --Left) {
    Text += Text.empty() ? "; did you mean " : Left > 1 ? ", " : " or ";
    Text += "'" + It->second.str() + (Left > 1 ? "'" : "'?");
  }
  return Text;
}

std::string someOf(ArrayRef<StringRef> Names) {
  constexpr size_t Most = 3;
  const std::string Text = join(Names.take_front(Most), ", ");
  return Names.size() > Most
             ? Text + " and " + utostr(Names.size() - Most) + " more"
             : Text;
}

} // namespace objclayout

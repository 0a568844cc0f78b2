#include "project/PathMapping.h"
#include "support/Path.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace objclayout {

std::optional<std::string> mapPath(StringRef Path,
                                   ArrayRef<PathMapping> Mappings) {
  const PathMapping *Best = nullptr;
  for (const PathMapping &Mapping : Mappings)
    if (Path.starts_with("/") && isWithin(Path, Mapping.From) &&
        (!Best || Mapping.From.size() >= Best->From.size()))
      Best = &Mapping;
  if (!Best)
    return std::nullopt;
  StringRef Rest = Path.drop_front(StringRef(Best->From).rtrim('/').size());
  std::string Moved = (StringRef(Best->To).rtrim('/') + Rest).str();
  return Moved.empty() ? "/" : Moved;
}

} // namespace objclayout

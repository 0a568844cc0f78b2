#include "frontend/host/Preloads.h"

using namespace llvm;

namespace objclayout {

/// Null if there is no room for it.
Preloads::Import *Preloads::add(StringRef Directive, unsigned File) {
  if (Count == std::size(Imports) || Directive.size() >= sizeof(FixedText))
    return nullptr;
  Import *Met = find_if(imports(), [&](const Import &Each) {
    return Each.Directive.text() == Directive;
  });
  const bool IsRepeated = Met != imports().end();
  Count += !IsRepeated;
  *Met = {.File = File, .IsForBase = IsRepeated};
  Met->Directive.assign(Directive);
  return Met;
}

bool Preloads::addFromFile(StringRef Directive, unsigned File) {
  Import *Met = add(Directive, File);
  if (Met)
    Met->IsForHost = true;
  return Met;
}

bool Preloads::addFromHost(StringRef Directive, unsigned File,
                           const Host &State) {
  if (!add(Directive, File))
    return false;
  // The first header such as <vector> takes longer than most projects' own.
  const bool StartsLibcxx = !Directive.contains('.') &&
                            !Directive.contains("<c") &&
                            !std::exchange(HasLibcxx, true);
  // A new host has to fork, to take up the flags and to find the headers again.
  constexpr uint64_t FewTokens = 5'000, TokensPerStart = 2'000;
  const uint64_t Lost = State.Tokens + TokensPerStart;
  // The more files there are, the likelier is a further host.
  const uint64_t Budget = 2'000 + 300 * State.FilesLeft;
  if (!StartsLibcxx && (!State.IsAtFirstFile || Lost >= FewTokens ||
                        LostTokens + Lost >= Budget))
    return false;
  LostTokens += Lost;
  // The next host would parse the file's earlier ones again, too.
  for (Import &Each : imports())
    Each.IsForBase |= Each.File == File;
  return true;
}

const Preloads::Import *Preloads::take(bool IsBase) {
  for (Import &Each : imports())
    if (std::exchange(IsBase ? Each.IsForBase : Each.IsForHost, false))
      return &Each;
  return nullptr;
}

bool Preloads::hasAnyForHost() const {
  return any_of(ArrayRef(Imports, Count), std::mem_fn(&Import::IsForHost));
}

} // namespace objclayout

#include "libcxx/Selection.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout::libcxx {

constexpr StringLiteral LookedUpByClang[] = {
    // For braces, typeid and new.
    "std", "initializer_list", "type_info", "bad_alloc", "align_val_t",
    "nothrow_t", "destroying_delete_t", "type_identity",
    // For <=>.
    "partial_ordering", "weak_ordering", "strong_ordering", "less", "equal",
    "equivalent", "greater", "unordered",
    // For structured bindings, range loops and the message of a static_assert.
    "tuple_size", "tuple_element", "get", "value", "type", "begin", "end",
    "size", "data",
    // For coroutines.
    "coroutine_traits", "coroutine_handle", "promise_type", "from_address",
    "address", "await_ready", "await_suspend", "await_resume"};

Selection::Selection(Index Contents)
    : All(std::move(Contents)), Ids(All.Names.size()),
      NeededBy(All.Names.size()), IsMentioned(All.Names.size()) {
  for (const auto [Id, Name] : enumerate(All.Names))
    Ids[Name] = Id;
  for (const auto [Id, Each] : enumerate(All.Declarations)) {
    Missing.push_back(Each.Needs.size());
    for (const NameId Name : Each.Needs)
      NeededBy[Name].push_back(Id);
  }
  for (const StringRef Name : LookedUpByClang)
    mention(Name);
}

void Selection::mention(StringRef Name) {
  if (const auto Id = Ids.find(Name); Id != Ids.end())
    mention(Id->second);
}

void Selection::mention(NameId Name) {
  for (SmallVector<NameId> New = {Name}; !New.empty();) {
    const NameId Next = New.pop_back_val();
    if (IsMentioned[Next])
      continue;
    IsMentioned.set(Next);
    for (const unsigned Each : NeededBy[Next])
      if (!--Missing[Each])
        append_range(New, All.Declarations[Each].Mentions);
  }
}

std::vector<StringRef> Selection::namesLeftOut() const {
  std::vector<StringRef> Names;
  for (const auto [Id, Name] : enumerate(All.Names))
    if (!IsMentioned[Id] &&
        any_of(NeededBy[Id], [&](unsigned Each) { return Missing[Each] == 1; }))
      Names.push_back(Name);
  return Names;
}

std::optional<std::string> Selection::trim(StringRef Name,
                                           StringRef Text) const {
  const auto Id = Ids.find(Name);
  if (Id == Ids.end() || !IsMentioned[Id->second])
    return std::nullopt;
  const std::vector<Passage> &Passages = All.Headers[Id->second];
  const bool Declares = any_of(Passages, [&](const Passage &Each) {
    return Each.Owner > Passage::Directives && !Missing[Each.Owner];
  });
  std::string Kept;
  unsigned Line = 1;
  for (const Passage &Each : Passages) {
    if (Each.Owner == Passage::Surroundings ? !Declares : Missing[Each.Owner])
      continue;
    Kept.append(Each.Line - Line, '\n');
    // Each sum wraps to 0 on the first line.
    const size_t Column = Each.Offset - (Text.rfind('\n', Each.Offset) + 1);
    Kept.resize(Kept.rfind('\n') + 1 + Column, ' ');
    const StringRef Part = Text.substr(Each.Offset, Each.Length);
    Kept += Part;
    // Its parameter keeps it from clashing with another.
    if (Each.Placeholder)
      Kept += "template <template <template <class> class> class> void " +
              All.Names[*Each.Placeholder] + "(char (*)[" +
              std::to_string(Each.Owner) + "]);";
    Line = Each.Line + Part.count('\n');
  }
  return Kept + '\n';
}

} // namespace objclayout::libcxx

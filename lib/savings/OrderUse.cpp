#include "savings/OrderUse.h"
#include "link/Cursor.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;

static bool containsAny(StringRef Text,
                        std::initializer_list<StringRef> Parts) {
  return any_of(
      Parts, [&](StringRef Part) { return Text.contains_insensitive(Part); });
}

/// A comment in an ivar block, or just above one's heading, that asks for the
/// order to be kept.
static std::optional<Obstacle> findWarningComment(const ClassText &Text) {
  for (const BlockText &Block : Text.Blocks) {
    if (!Block.File)
      continue;
    const SourceFile &File = *Block.File;
    const ArrayRef<SourceToken> Tokens = File.tokens();
    unsigned Index = File.tokenFrom(Block.Extent.Begin);
    while (Index && Tokens[Index - 1].Kind == Form::Comment)
      --Index;
    for (; Index < Tokens.size() && Tokens[Index].Begin < Block.Extent.End;
         ++Index)
      if (Tokens[Index].Kind == Form::Comment &&
          containsAny(File.spelling(Index), {"not reorder",
                                             "n't reorder",
                                             "never reorder",
                                             "not be reordered",
                                             "not rearrange",
                                             "not move",
                                             "n't move",
                                             "change the order",
                                             "order matters",
                                             "order is important",
                                             "order is significant",
                                             "keep the order",
                                             "keep this order",
                                             "must be first",
                                             "must be last",
                                             "must be the first",
                                             "must be the last",
                                             "must come",
                                             "must stay",
                                             "must remain",
                                             "keep last",
                                             "keep first",
                                             "must be contiguous",
                                             "must be adjacent",
                                             "same layout",
                                             "layout must",
                                             "must match the layout",
                                             "variable length",
                                             "variable-length",
                                             "variable size",
                                             "variable-size",
                                             "cache line",
                                             "cacheline",
                                             "false sharing"}))
        return Obstacle{0, File.placeOf(Tokens[Index].Begin),
                        "a comment asks for its order to be kept"};
  }
  return std::nullopt;
}

/// Whether the type ends in an array that is longer than it says.
static bool endsInStubArray(const FieldFacts &Field) {
  if (Field.Kind == FieldFacts::Form::Struct && !Field.Members.empty())
    return endsInStubArray(Field.Members.back());
  return Field.Kind == FieldFacts::Form::Array &&
         (Field.Size <= Field.Alignment ||
          StringRef(Field.Type).contains("[1]"));
}

static std::optional<Obstacle> findTrailingArray(const ClassText &Text,
                                                 bool HasExtraBytes) {
  const std::vector<IvarFacts> &Ivars = Text.Class->Facts->Ivars;
  for (auto [Index, Ivar] : enumerate(Ivars)) {
    const bool EndsBlock =
        Index + 1 == Ivars.size() || Ivars[Index + 1].Block != Ivar.Block;
    // The search itself keeps an array without a size last.
    if (EndsBlock && Ivar.Size &&
        (endsInStubArray(Ivar) ||
         (HasExtraBytes && (Ivar.Kind == FieldFacts::Form::Array ||
                            Ivar.Kind == FieldFacts::Form::Struct))))
      return Obstacle{0, Ivar.Where,
                      "'" + Ivar.Name + "' may run on past the object's end"};
  }
  std::optional<Obstacle> Hidden;
  Text.forEachStatement([&](const BlockText &Block, const IvarStatement &Line) {
    if (Line.Ivars.empty() &&
        containsAny(Block.File->text(Line.Code), {"[]", "[0]", "[1]"}))
      Hidden = {0, Block.File->placeOf(Line.Code.Begin),
                "in another configuration it may end in an array"};
  });
  return Hidden;
}

static std::optional<Obstacle> findSpacer(const ClassText &Text) {
  // More than any type needs: the author wants a cache line to itself.
  constexpr uint64_t CacheLineAlignment = 64;
  for (const IvarFacts &Ivar : Text.Class->Facts->Ivars) {
    const bool IsArray = Ivar.Kind == FieldFacts::Form::Array;
    const bool IsUnused = Ivar.Block && !Ivar.Name.empty() &&
                          Ivar.Property.empty() &&
                          Text.Implementation->mentions(Ivar.Name).size() ==
                              (Ivar.Where.File == Text.Implementation->path());
    const bool SoundsLikeSpacer =
        StringRef(Ivar.Name).ltrim('_').starts_with_insensitive("pad") ||
        containsAny(Ivar.Name, {"padding", "spacer", "reserved", "filler"}) ||
        StringRef(Ivar.Name).rtrim("_0123456789").ends_with("Pad") ||
        (IsArray && containsAny(Ivar.Name, {"pad", "gap", "cacheline", "guard",
                                            "unused", "dummy", "space"}));
    const bool IsUnnamedBits =
        Ivar.BitWidth && Ivar.Name.empty() && !isTerminator(Ivar);
    if ((SoundsLikeSpacer && Ivar.Kind != FieldFacts::Form::Object &&
         Ivar.Kind != FieldFacts::Form::Floating && (IsUnused || IsArray)) ||
        (IsArray && IsUnused && Ivar.Size >= CacheLineAlignment / 2) ||
        Ivar.PlacedAlignment >= CacheLineAlignment || IsUnnamedBits)
      return Obstacle{
          0, Ivar.Where,
          (IsUnnamedBits ? "an unnamed bit-field" : "'" + Ivar.Name + "'") +
              " seems to keep other ivars apart"};
  }
  return std::nullopt;
}

std::optional<Obstacle> OrderUseFinder::find(const ClassText &Text) {
  std::vector<const ContainerText *> Family = Text.Containers;
  append_range(Family, Project.containersBelow(*Text.Class->Facts));
  if (std::optional<Obstacle> Sign = findWarningComment(Text))
    return Sign;
  if (std::optional<Obstacle> Sign = findTrailingArray(
          Text, ExtraBytes.over(*Text.Class, Family).has_value()))
    return Sign;
  if (std::optional<Obstacle> Sign = findSpacer(Text))
    return Sign;
  if (const std::optional<Place> Where = Reflection.over(*Text.Class, Family))
    return Obstacle{0, *Where, "code reflects over its ivars"};
  return findRangeUse(Text, Family, Project);
}

} // namespace objclayout

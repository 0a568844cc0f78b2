#include "fix/Permissions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace objclayout {

using Section = IvarBlock::Section;

/// Whether a word means the same wherever an Objective-C class is declared.
static bool isUniversal(StringRef Word) {
  static const StringSet<> Known = {
      "BOOL",     "Class",    "SEL",      "NSInteger", "NSUInteger", "NSString",
      "NSObject", "_Atomic",  "_Bool",    "_Nonnull",  "_Nullable",  "aligned",
      "bool",     "char",     "const",    "double",    "float",      "id",
      "int",      "int8_t",   "int16_t",  "int32_t",   "int64_t",    "long",
      "packed",   "short",    "signed",   "size_t",    "uint8_t",    "uint16_t",
      "uint32_t", "uint64_t", "unsigned", "void",      "volatile"};
  return isDigit(Word[0]) || Word.starts_with("__") || Known.contains(Word);
}

/// Whether the property spells the type as the compiler prints it. If a macro
/// does, the type may be another one in another configuration.
static bool spellsOutType(const SourceFile &File, const IvarFacts &Ivar) {
  const ArrayRef<SourceToken> Tokens = File.tokens();
  unsigned Index = *File.tokenAt(Ivar.Where);
  while (Index && File.text(Tokens[Index]) != "@")
    --Index;
  SmallVector<StringRef, 16> Written;
  for (; Index < Tokens.size() && File.text(Tokens[Index]) != ";"; ++Index) {
    const StringRef Word = Written.emplace_back(File.text(Tokens[Index]));
    if (Word == "unsigned" || Word == "signed")
      Written.push_back("int");
    if (Word == "bool")
      Written.push_back("_Bool");
  }
  bool IsSpelt = true;
  forEachWord(Ivar.Declaration, [&](StringRef Word) {
    IsSpelt &= Word == Ivar.Name || Word.starts_with("_N") ||
               Word.starts_with("__") || is_contained(Written, Word);
  });
  return IsSpelt;
}

static SmallVector<unsigned> offsetsOf(const SourceFile &File, StringRef Word) {
  SmallVector<unsigned> Offsets;
  for (unsigned Index : File.mentions(Word))
    Offsets.push_back(File.tokens()[Index].Begin);
  return Offsets;
}

static bool includesWithin(const SourceFile &File, TextSpan Part) {
  return any_of(File.imports(), [&](const SourceImport &Import) {
    return Part.contains(File.tokens()[Import.Token].Begin);
  });
}

namespace {

/// A piece of text, as far as #if is concerned.
struct Branch {
  const SourceFile *File = nullptr;
  unsigned Region = 0;

  bool operator==(const Branch &) const = default;
};

/// A declaration that might move. A synthesized ivar has no block.
struct Traveller {
  const IvarFacts &Ivar;
  StringRef Declaration;
  const BlockText *Block = nullptr;
  Branch Home;
};

class Judge {
public:
  Judge(const ClassText &Text, SourceTree &Tree, Reach Limit)
      : Text(Text), Facts(*Text.Class->Facts), Tree(Tree), Limit(Limit) {}

  Freedom run();

private:
  Branch branchAt(const Place &Where) const;
  bool isAlwaysCompiled(Branch Part) const;
  bool isTypeKnown(const Traveller &Who, const BlockText &To) const;
  bool mayMoveInFile(const Traveller &Who, const BlockText &To) const;
  bool mayChangeFile(const Traveller &Who, unsigned Block) const;
  bool mayEnter(const Traveller &Who, unsigned Block) const;
  void allowOtherBlocks(const Traveller &Who, Freedom::Ivar &Free) const;
  void allowDeclared(const BlockText &Block, unsigned Zone,
                     const IvarStatement &Line);

  Freedom::Ivar &freedomOf(const IvarFacts &Ivar) {
    return Result.Ivars[&Ivar - Facts.Ivars.data()];
  }
  unsigned implementationOffset() const {
    const SourceFile &File = *Text.Implementation;
    return File.tokens()[*File.tokenAt(Facts.Where)].Begin;
  }
  /// Hidden ivars may be constructed or destroyed too, and must not be passed.
  bool isConfined(const IvarFacts &Ivar) const {
    return hasLifetime(Ivar) && any_of(Text.Blocks, [](const BlockText &Block) {
             return Block.HasConditionals;
           });
  }

  const ClassText &Text;
  const ClassFacts &Facts;
  SourceTree &Tree;
  Reach Limit;
  SmallVector<const ZoneText *, 8> Zones;
  Freedom Result;
};

} // namespace

Branch Judge::branchAt(const Place &Where) const {
  const SourceFile *File = Tree.file(Where.File);
  const auto Token = File ? File->tokenAt(Where) : std::nullopt;
  return Token ? Branch{File, File->tokens()[*Token].Branch} : Branch();
}

/// Whether each configuration that has the class has this text too.
bool Judge::isAlwaysCompiled(Branch Part) const {
  if (!Part.File || !Part.Region)
    return Part.File;
  const Branch Anchor = branchAt(
      Part.File == Text.Implementation ? Facts.Where : Facts.Interface);
  return Anchor.File == Part.File && !Part.File->hasAlternative(Part.Region) &&
         Part.File->encloses(Part.Region, Anchor.Region);
}

/// Whether the declaration's types are known at an earlier block.
bool Judge::isTypeKnown(const Traveller &Who, const BlockText &To) const {
  const SourceFile &File = *To.File;
  // What a file first names in an ivar block, it has from an import.
  auto IsImported = [&](unsigned Offset) {
    return !includesWithin(File, {To.Extent.Begin, Offset}) &&
           any_of(Text.Blocks, [&](const BlockText &Block) {
             return Block.File == &File && Block.Extent.contains(Offset);
           });
  };
  bool IsKnown = true;
  forEachWord(Who.Declaration, [&](StringRef Word) {
    if (Word == Who.Ivar.Name || isUniversal(Word))
      return;
    const auto Uses = offsetsOf(File, Word);
    IsKnown &=
        !Uses.empty() && (Uses[0] < To.Extent.Begin || IsImported(Uses[0]));
  });
  return IsKnown;
}

bool Judge::mayMoveInFile(const Traveller &Who, const BlockText &To) const {
  const SourceFile &File = *To.File;
  const TextSpan From =
      Who.Block ? Who.Block->Extent
                : TextSpan{implementationOffset(), implementationOffset()};
  const bool IsUp = To.Extent.Begin < From.Begin;
  // Code between the two blocks would lose the ivar, or mistake it for a
  // variable of the same name. A macro from above could be used there.
  const TextSpan Between = IsUp ? TextSpan{To.Extent.End, From.Begin}
                                : TextSpan{From.End, To.Extent.Begin};
  const auto Uses = offsetsOf(File, Who.Ivar.Name);
  const auto *Later = lower_bound(Uses, Between.End);
  constexpr ptrdiff_t MaxEarlierUses = 256;
  if (Later - Uses.begin() > MaxEarlierUses ||
      std::any_of(Uses.begin(), Later, [&](unsigned Offset) {
        return Between.contains(Offset) ||
               File.tokens()[File.tokenFrom(Offset)].isDirective();
      }))
    return false;
  return IsUp ? isTypeKnown(Who, To) : !includesWithin(File, Between);
}

bool Judge::mayChangeFile(const Traveller &Who, unsigned Block) const {
  const BlockText &To = Text.Blocks[Block];
  const bool IsDown = To.File == Text.Implementation;
  // An ivar that was made public is there for code that we may not see, and a
  // private one has no place in the public header.
  if (IsDown ? !Tree.scope().SeesWholeProject ||
                   Who.Ivar.Access > IvarFacts::Visibility::Protected
             : Who.Block->File != Text.Implementation ||
                   Facts.Blocks[Block].Kind != Section::Extension ||
                   !isTypeKnown(Who, To))
    return false;
  const SourceFile &Header = IsDown ? *Who.Block->File : *To.File;
  // Only the @implementation is sure to see every block.
  const unsigned Start = implementationOffset();
  if (Header.mentions(Who.Ivar.Name).size() != IsDown ||
      any_of(offsetsOf(*Text.Implementation, Who.Ivar.Name),
             [&](unsigned Offset) {
               return Offset < Start &&
                      (IsDown || !Who.Block->Extent.contains(Offset));
             }))
    return false;
  return !Tree.names().isNamed(*Text.Class, Who.Ivar.Name,
                               {Header.path(), Text.Implementation->path()});
}

bool Judge::mayEnter(const Traveller &Who, unsigned Block) const {
  const BlockText &To = Text.Blocks[Block];
  if (!To.File || &To == Who.Block)
    return false;
  if (!Who.Block) {
    const Section Kind = Facts.Blocks[Block].Kind;
    return Kind == Section::Implementation ||
           (Kind == Section::Extension && To.File == Text.Implementation &&
            mayMoveInFile(Who, To));
  }
  if (To.File == Who.Block->File)
    return mayMoveInFile(Who, To);
  return Limit == Reach::Project && mayChangeFile(Who, Block);
}

void Judge::allowOtherBlocks(const Traveller &Who, Freedom::Ivar &Free) const {
  if (Limit == Reach::Block)
    return;
  const bool IsAlways = isAlwaysCompiled(Who.Home);
  std::optional<unsigned> Judged;
  bool MayEnter = false;
  for (auto [Index, Zone] : enumerate(Zones)) {
    const unsigned Block = *Result.Zones[Index];
    const Branch There{Text.Blocks[Block].File, Zone->Region};
    if (!Zone->isOpen() || Zone->PragmaScope ||
        !(There == Who.Home || (IsAlways && isAlwaysCompiled(There))))
      continue;
    if (std::exchange(Judged, Block) != Block)
      MayEnter = mayEnter(Who, Block);
    if (MayEnter)
      Free.allow(Index);
  }
}

void Judge::allowDeclared(const BlockText &Block, unsigned Zone,
                          const IvarStatement &Line) {
  const ZoneText &Home = *Zones[Zone];
  for (auto [Position, Ivar] : enumerate(Line.Ivars)) {
    Freedom::Ivar &Free = freedomOf(*Ivar);
    Free = {Zone, Home.isOpen() && !Ivar->Name.empty(), 0, Position > 0};
    if (!Free.CanMove || isConfined(*Ivar))
      continue;
    for (auto [Index, Other] : enumerate(ArrayRef(Zones).take_front(64)))
      if (Result.Zones[Index] == Result.Zones[Zone] && Other->isOpen() &&
          Other->Region == Home.Region &&
          Other->PragmaScope == Home.PragmaScope)
        Free.allow(Index);
    if (Limit == Reach::Block || Line.DefinesType || Home.PragmaScope)
      continue;
    const SourceFile &File = *Block.File;
    const std::string Declaration =
        Line.Declarators.empty() ? File.text(Line.Code).str()
                                 : (File.text(Line.Specifiers) + " " +
                                    File.text(Line.Declarators[Position]))
                                       .str();
    allowOtherBlocks({*Ivar, Declaration, &Block, {&File, Home.Region}}, Free);
  }
}

Freedom Judge::run() {
  for (auto [Index, Block] : enumerate(Text.Blocks))
    for (const ZoneText &Zone : Block.Zones) {
      Zones.push_back(&Zone);
      Result.Zones.push_back(Index);
    }
  Result.Ivars.assign(Facts.Ivars.size(), {unsigned(Zones.size())});
  for (auto [Index, Zone] : enumerate(Zones))
    for (const IvarStatement &Line : Zone->Statements)
      allowDeclared(Text.Blocks[*Result.Zones[Index]], Index, Line);
  for (const IvarFacts &Ivar : Facts.Ivars) {
    if (Limit == Reach::Block || !Ivar.IsSynthesized || Ivar.FromMacro ||
        Ivar.Declaration.empty() || isConfined(Ivar))
      continue;
    const Branch Home = branchAt(Ivar.Where);
    Freedom::Ivar &Free = freedomOf(Ivar);
    if (Home.File && spellsOutType(*Home.File, Ivar))
      allowOtherBlocks({Ivar, Ivar.Declaration, nullptr, Home}, Free);
    Free.CanMove = Free.OtherZones;
  }
  return std::move(Result);
}

Freedom permittedMoves(const ClassText &Text, SourceTree &Tree, Reach Limit) {
  return Judge(Text, Tree, Limit).run();
}

} // namespace objclayout

#include "fix/BlockText.h"
#include "link/Cursor.h"
#include "pack/Freedom.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;
using Visibility = IvarFacts::Visibility;

StringRef labelFor(Visibility Access) {
  constexpr StringRef Labels[] = {"@private", "@protected", "@package",
                                  "@public"};
  return Labels[static_cast<size_t>(Access)];
}

namespace {

/// Gives up on whatever it does not fully understand.
class BlockReader {
public:
  BlockReader(const SourceFile &File, const IvarBlock &Block)
      : File(File), Tokens(File.tokens()), Block(Block),
        Access(Block.Kind == IvarBlock::Section::Interface
                   ? Visibility::Protected
                   : Visibility::Private) {}

  std::optional<BlockText> read(ArrayRef<const IvarFacts *> Declared);

private:
  /// The next token that is neither comment nor directive.
  unsigned nextCode(unsigned Index) const;
  bool is(unsigned Index, StringRef Text) const {
    return Index < Tokens.size() && File.text(Tokens[Index]) == Text;
  }
  unsigned skipHeading(unsigned At) const;
  void addGap(unsigned Offset);
  void beginZone(unsigned Offset);
  bool readLabel();
  bool readDirective();
  bool readDeclaration();
  bool readBody();

  const SourceFile &File;
  ArrayRef<SourceToken> Tokens;
  const IvarBlock &Block;
  Visibility Access;
  unsigned Next = 0;
  ArrayRef<NamedToken> Unread;
  SmallVector<unsigned, 2> PragmaScopes = {0};
  BlockText Result;
};

} // namespace

unsigned BlockReader::nextCode(unsigned Index) const {
  while (Index < Tokens.size() && Tokens[Index].Kind >= Form::Comment)
    ++Index;
  return Index;
}

/// The index after "@interface Name<T> : Super <Protocols>" or the like.
unsigned BlockReader::skipHeading(unsigned At) const {
  unsigned End = nextCode(nextCode(At + 1) + 1) + 1;
  for (;;) {
    const unsigned Index = nextCode(End);
    if (is(Index, "<") || is(Index, "("))
      End = File.skipBrackets(Index);
    else if (is(Index, ":"))
      End = nextCode(Index + 1) + 1;
    else
      return End;
  }
}

void BlockReader::addGap(unsigned Offset) {
  ZoneText &Zone = Result.Zones.back();
  Zone.Gaps.push_back({Offset, Access, unsigned(Zone.Statements.size())});
}

void BlockReader::beginZone(unsigned Offset) {
  Result.Zones.push_back({Tokens[Next - 1].Branch, PragmaScopes.back()});
  addGap(Offset);
}

bool BlockReader::readLabel() {
  // Under an #if, a label makes the visibility of what follows uncertain.
  if (Tokens[Next].Branch != Result.Zones[0].Region)
    return false;
  for (Visibility Known : {Visibility::Private, Visibility::Protected,
                           Visibility::Package, Visibility::Public}) {
    if (!is(Next + 1, labelFor(Known).drop_front()))
      continue;
    if (File.blankBefore(Tokens[Next].Begin))
      Result.LabelIndent = File.indentAt(Tokens[Next].Begin);
    Access = Known;
    Next += 2;
    addGap(skipTrailingComments(File, Next));
    return true;
  }
  return false;
}

bool BlockReader::readDirective() {
  const SourceToken &Directive = Tokens[Next++];
  const SourceDirective Parts = File.directive(Next - 1);
  const StringRef Action =
      Parts.argument(1) == "diagnostic" ? Parts.argument(2) : "";
  if (Parts.Name == "warning" || Parts.Name == "error" ||
      Parts.argument(0) == "mark" ||
      !is_contained({"", "push", "pop"}, Action)) {
    // "#pragma clang diagnostic ignored" belongs with the push before it.
    if (Result.Zones.back().Statements.empty())
      Result.Zones.back().Gaps.clear();
    addGap(Directive.End);
    return true;
  }
  if (Action == "push")
    PragmaScopes.push_back(Next);
  else if (Action == "pop" && PragmaScopes.size() > 1)
    PragmaScopes.pop_back();
  else if (Directive.isConditional())
    Result.HasConditionals = true;
  else
    return false;
  beginZone(Directive.End);
  return true;
}

bool BlockReader::readDeclaration() {
  std::optional<IvarStatement> Read = readStatement(File, Next, Unread);
  if (!Read)
    return false;
  if (!Result.Indent && File.blankBefore(Read->Code.Begin))
    Result.Indent = File.indentAt(Read->Code.Begin);
  // A macro may have changed the visibility unseen.
  if (!Read->IsFixed && any_of(Read->Ivars, [&](const IvarFacts *Ivar) {
        return Ivar->Access != Access;
      }))
    return false;
  const unsigned End = Read->Whole.End;
  const bool IsFixed = Read->IsFixed;
  if (IsFixed)
    Result.Zones.emplace_back();
  Result.Zones.back().Statements.push_back(std::move(*Read));
  if (IsFixed)
    beginZone(End);
  else
    addGap(End);
  return true;
}

bool BlockReader::readBody() {
  while (Next < Tokens.size() && !is(Next, "}")) {
    if (Tokens[Next].Kind == Form::Comment)
      ++Next;
    else if (!(Tokens[Next].isDirective() ? readDirective()
               : is(Next, "@")            ? readLabel()
                                          : readDeclaration()))
      return false;
  }
  if (Next == Tokens.size())
    return false;
  Result.Extent.End = Tokens[Next].End;
  return Tokens[Next].Branch == Result.Zones[0].Region;
}

std::optional<BlockText>
BlockReader::read(ArrayRef<const IvarFacts *> Declared) {
  SmallVector<NamedToken, 16> Names;
  for (const IvarFacts *Ivar : Declared) {
    const std::optional<unsigned> Token = File.tokenAt(Ivar->Where);
    if (!Token || Ivar->Where.File != File.path() ||
        !(Ivar->FromMacro || Ivar->Name.empty() || is(*Token, Ivar->Name)))
      return std::nullopt;
    Names.push_back({Ivar, *Token});
  }
  Unread = Names;
  const std::optional<unsigned> At = File.tokenAt(Block.Where);
  if (!At || !is(*At, "@"))
    return std::nullopt;
  Next = skipHeading(*At);
  if (Next >= Tokens.size())
    return std::nullopt;
  Result.File = &File;
  Result.Extent = {Tokens[*At].Begin, Tokens[Next - 1].End};
  Result.HasBraces = is(nextCode(Next), "{");
  if (Result.HasBraces)
    Next = nextCode(Next) + 1;
  else if (Tokens[Next - 1].Branch != Tokens[*At].Branch ||
           Tokens[Next].isConditional())
    return std::nullopt;
  beginZone(skipTrailingComments(File, Next));
  if ((Result.HasBraces && !readBody()) || !Unread.empty())
    return std::nullopt;
  return std::move(Result);
}

BlockText readBlock(const SourceFile *File, const ClassFacts &Facts,
                    unsigned Block) {
  IvarStatement All;
  for (const IvarFacts &Ivar : Facts.Ivars)
    if (Ivar.Block == Block && !isSeal(Ivar))
      All.Ivars.push_back(&Ivar);
  if (File && !Facts.Blocks[Block].FromMacro)
    if (auto Text = BlockReader(*File, Facts.Blocks[Block]).read(All.Ivars))
      return std::move(*Text);
  BlockText Closed;
  Closed.Zones.emplace_back().Statements.push_back(std::move(All));
  return Closed;
}

} // namespace objclayout

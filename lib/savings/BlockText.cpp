#include "savings/BlockText.h"
#include "link/Cursor.h"
#include "llvm/ADT/Sequence.h"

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

enum class CommentRole {
  Plain,
  /// Binds to the next declaration alone, as documentation does.
  Bound,
  Section,
  /// Ends what "clang-format off" or the like began.
  SectionEnd,
  OldCode,
};

/// Gives up on whatever it does not fully understand.
class BlockReader {
public:
  BlockReader(const ContainerText &Container, const IvarBlock &Block)
      : Container(Container), File(*Container.File), Tokens(File.tokens()),
        Access(Block.Kind == IvarBlock::Section::Interface
                   ? Visibility::Protected
                   : Visibility::Private) {}

  std::optional<BlockText> read(ArrayRef<const IvarFacts *> Declared);

private:
  bool isComment(unsigned Index) const {
    return Index < Tokens.size() && Tokens[Index].Kind == Form::Comment;
  }
  bool followsBlankLine(unsigned Index) const {
    return Index < Tokens.size() &&
           File.lineBreaks({Tokens[Index - 1].End, Tokens[Index].Begin}) > 1;
  }
  CommentRole roleOf(unsigned Comment) const;
  bool paragraphGoesOn() const;
  void addPoint(unsigned Offset);
  void beginZone(std::optional<unsigned> Offset);
  void endParagraph();
  void readComments();
  bool readLabel();
  bool readDirective();
  bool readDeclaration();
  bool readBody();

  const ContainerText &Container;
  const SourceFile &File;
  ArrayRef<SourceToken> Tokens;
  Visibility Access;
  unsigned Next = 0, Paragraph = 0;
  ArrayRef<NamedToken> Unread;
  ZoneContext Context;
  SmallVector<unsigned, 2> OuterPragmas;
  /// The heading of this section, and of the one before it.
  unsigned Section = 0, EarlierSection = 0;
  /// The first of the comments just above the next declaration, or 0.
  unsigned CommentAbove = 0;
  BlockText Result;
};

} // namespace

/// Whether a comment speaks of the lines around it, or switches a tool on or
/// off for them.
static bool dependsOnItsPlace(StringRef Comment) {
  bool Depends = Comment.contains("clang-format o");
  forEachWord(Comment, [&](StringRef Word) {
    Depends |= is_contained({"above", "below", "following", "preceding",
                             "ditto", "nolintbegin", "nolintend"},
                            Word.lower());
  });
  return Depends;
}

CommentRole BlockReader::roleOf(unsigned Comment) const {
  const StringRef Whole = File.spelling(Comment);
  const StringRef Text = Whole.trim("/*!< \t\r\n");
  auto StartsWithAny = [&](std::initializer_list<StringRef> Marks) {
    return any_of(Marks,
                  [&](StringRef Mark) { return Text.starts_with(Mark); });
  };
  if (StartsWithAny({"clang-format on", "NOLINTEND", "END", "End ", "end ",
                     "@}", "INDENT-ON"}))
    return CommentRole::SectionEnd;
  const bool IsRuler =
      any_of(std::array{"----", "====", "****", "////", "####"},
             [&](StringRef Part) { return Whole.contains(Part); });
  if (IsRuler ||
      StartsWithAny({"clang-format off", "NOLINTBEGIN", "BEGIN", "Begin ",
                     "begin ", "@{", "@name", "MARK:", "INDENT-OFF"}))
    return CommentRole::Section;
  if (Text.ends_with(":") && !isComment(Comment + 1))
    return CommentRole::Section;
  if (Text.ends_with(";") && !isComment(Comment + 1) && !isComment(Comment - 1))
    return CommentRole::OldCode;
  return Text.starts_with("NOLINTNEXTLINE") ||
                 is_contained({"///", "//!", "/**", "/*!"}, Whole.take_front(3))
             ? CommentRole::Bound
             : CommentRole::Plain;
}

/// Whether more follows that a comment further up could be about.
bool BlockReader::paragraphGoesOn() const {
  return !followsBlankLine(Next) && File.spelling(Next) != "}" &&
         (!isComment(Next) || roleOf(Next) == CommentRole::Bound ||
          roleOf(Next) == CommentRole::OldCode);
}

void BlockReader::addPoint(unsigned Offset) {
  ZoneText &Zone = Result.Zones.back();
  Zone.Points.push_back({Offset, Access, unsigned(Zone.Statements.size())});
}

/// Without an offset the zone is closed.
void BlockReader::beginZone(std::optional<unsigned> Offset) {
  // An ivar put into an empty zone would stick to the heading that follows.
  if (!Result.Zones.empty() && Result.Zones.back().Statements.empty() &&
      Result.Zones.back().Context.Heading != Context.Heading)
    Result.Zones.back().Points.clear();
  Context.Branch = Tokens[Next - 1].Branch;
  Result.Zones.push_back({Context});
  if (Offset)
    addPoint(*Offset);
}

void BlockReader::endParagraph() {
  ++Paragraph;
  if (std::exchange(Context.Heading, Section) == Section &&
      Result.Zones.back().isOpen())
    return;
  // The zone begins at the end of the blank line, so that this stays above it.
  const unsigned Begin = Tokens[Next].Begin;
  StringRef Above =
      File.text().take_front(Begin + 1 - File.placeOf(Begin).Column);
  Above.consume_back("\n");
  Above.consume_back("\r");
  beginZone(Above.size());
}

/// Reads the comments on consecutive lines.
void BlockReader::readComments() {
  const unsigned First = Next++;
  CommentRole Role = roleOf(First);
  for (; Role != CommentRole::SectionEnd && isComment(Next) &&
         !followsBlankLine(Next);
       ++Next) {
    if (roleOf(Next) == CommentRole::SectionEnd)
      break;
    if (roleOf(Next) == CommentRole::Section)
      Role = CommentRole::Section;
  }
  if (Role == CommentRole::OldCode)
    return;
  if (Role == CommentRole::SectionEnd) {
    Context.Heading = Section = EarlierSection;
  } else if (Role == CommentRole::Section || followsBlankLine(Next)) {
    EarlierSection = std::exchange(Section, First);
    Context.Heading = First;
  } else if (Next < Tokens.size() && Tokens[Next].Kind == Form::Word) {
    CommentAbove = First;
    return;
  } else {
    Context.Heading = First;
  }
  // Nothing is put between a heading and the blank line below it.
  if (followsBlankLine(Next) && Role != CommentRole::SectionEnd)
    beginZone(std::nullopt);
  else
    beginZone(Tokens[Next - 1].End);
}

bool BlockReader::readLabel() {
  // Under an #if, a label makes the visibility of what follows uncertain.
  if (Tokens[Next].Branch != Result.Zones[0].Context.Branch)
    return false;
  for (Visibility Kind : {Visibility::Private, Visibility::Protected,
                          Visibility::Package, Visibility::Public}) {
    if (File.spelling(Next + 1) != labelFor(Kind).drop_front())
      continue;
    if (File.blankBefore(Tokens[Next].Begin))
      Result.LabelIndent = File.indentAt(Tokens[Next].Begin);
    Access = Kind;
    Next += 2;
    addPoint(skipTrailingComments(File, Next));
    return true;
  }
  return false;
}

bool BlockReader::readDirective() {
  const unsigned Index = Next++;
  const SourceDirective Parts = File.directive(Index);
  const bool IsPragma = Tokens[Index].Kind == Form::Pragma;
  if (Tokens[Index].isConditional()) {
    Result.MayVary = true;
  } else if (IsPragma && Parts.argument(0) == "mark") {
    Context.Heading = Section = Index;
  } else if (IsPragma && Parts.argument(1) == "diagnostic") {
    const StringRef Action = Parts.argument(2);
    if (Action == "push")
      OuterPragmas.push_back(Context.Pragma);
    Context.Pragma = Action == "pop" && !OuterPragmas.empty()
                         ? OuterPragmas.pop_back_val()
                         : Index;
  } else if (Parts.Name != "warning" && Parts.Name != "error") {
    return false;
  }
  beginZone(Tokens[Index].End);
  return true;
}

bool BlockReader::readDeclaration() {
  const unsigned Comment = std::exchange(CommentAbove, 0);
  const unsigned First = Comment ? Comment : Next;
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
  Read->Paragraph = Paragraph;
  const bool IsPlain = Comment && roleOf(Comment) == CommentRole::Plain;
  const bool IsHeading =
      IsPlain && (paragraphGoesOn() || Context.Heading != Section);
  // "Guards the ivars below" holds only while nothing passes it.
  const bool IsBoundary = any_of(seq(First, Next), [&](unsigned Index) {
    return isComment(Index) && dependsOnItsPlace(File.spelling(Index));
  });
  if (IsBoundary) {
    Context.Heading = Section = First;
  } else if (IsHeading) {
    Context.Heading = Comment;
  } else if (Comment) {
    Read->Whole.Begin = Tokens[Comment].Begin;
    Read->HasPlainComment = IsPlain;
    Read->IsParagraph = Context.Heading == Section &&
                        (followsBlankLine(Comment) || followsBlankLine(Next)) &&
                        !paragraphGoesOn();
  }
  Result.MayVary |= Read->HasMacro;
  Context.Macros += Read->HasMacro;

  const unsigned End = Read->Whole.End;
  const bool Stays = Read->IsFixed || IsHeading || IsBoundary;
  if (Stays)
    beginZone(std::nullopt);
  Result.Zones.back().Statements.push_back(std::move(*Read));
  if (Stays)
    beginZone(End);
  else
    addPoint(End);
  return true;
}

bool BlockReader::readBody() {
  while (Next < Tokens.size() && File.spelling(Next) != "}") {
    if (followsBlankLine(Next))
      endParagraph();
    if (isComment(Next))
      readComments();
    else if (!(Tokens[Next].isDirective()   ? readDirective()
               : File.spelling(Next) == "@" ? readLabel()
                                            : readDeclaration()))
      return false;
  }
  if (Next == Tokens.size())
    return false;
  Result.Extent.End = Tokens[Next].End;
  return Tokens[Next].Branch == Result.Zones[0].Context.Branch;
}

std::optional<BlockText>
BlockReader::read(ArrayRef<const IvarFacts *> Declared) {
  SmallVector<NamedToken, 16> Names;
  for (const IvarFacts *Ivar : Declared) {
    const std::optional<unsigned> Token = File.tokenAt(Ivar->Where);
    if (!Token || Ivar->Where.File != File.path() ||
        !(Ivar->FromMacro || Ivar->Name.empty() ||
          File.spelling(*Token) == Ivar->Name))
      return std::nullopt;
    Names.push_back({Ivar, *Token});
  }
  Unread = Names;
  Next = Container.HeadingEnd;
  if (Next >= Tokens.size())
    return std::nullopt;
  const SourceToken &At = Tokens[Container.Begin];
  Result.File = &File;
  Result.Extent = {At.Begin, Tokens[Next - 1].End};
  const unsigned First = File.nextCode(Next);
  Result.HasBraces = File.spelling(First) == "{";
  if (Result.HasBraces)
    Next = First + 1;
  // Without braces, an #if or a macro that comes next may bring some.
  else if (Tokens[Next - 1].Branch != At.Branch ||
           any_of(Tokens.slice(Next, First - Next),
                  std::mem_fn(&SourceToken::isConditional)) ||
           isMacroLine(File, First))
    return std::nullopt;
  beginZone(skipTrailingComments(File, Next));
  if ((Result.HasBraces && !readBody()) || !Unread.empty())
    return std::nullopt;
  return std::move(Result);
}

BlockText readBlock(const ContainerText *Container, const ClassFacts &Facts,
                    unsigned Block) {
  IvarStatement All;
  for (const IvarFacts &Ivar : Facts.Ivars)
    if (Ivar.Block == Block && !isTerminator(Ivar))
      All.Ivars.push_back(&Ivar);
  // An @implementation without an @interface also stands for that.
  const bool IsImplicit = Container && Container->IsImplementation &&
                          Block + 1 != Facts.Blocks.size();
  if (Container && !IsImplicit)
    if (auto Text =
            BlockReader(*Container, Facts.Blocks[Block]).read(All.Ivars))
      return std::move(*Text);
  BlockText Closed{.MayVary = !IsImplicit};
  Closed.Zones.emplace_back().Statements.push_back(std::move(All));
  return Closed;
}

} // namespace objclayout

#include "savings/MoveRules.h"
#include "support/FileKinds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace objclayout {

using Section = IvarBlock::Section;

/// Whether the code declares \p Name as a number, in words that mean
/// the same wherever a class is declared. Any other type may be unknown at the
/// new place, be deprecated, or be an object in another configuration.
static bool hasPlainType(StringRef Code, StringRef Name) {
  static const StringSet<> Plain = {
      "BOOL",       "Boolean", "CGFloat",  "NSInteger", "NSTimeInterval",
      "NSUInteger", "SInt16",  "SInt32",   "SInt8",     "UInt16",
      "UInt32",     "UInt8",   "_Atomic",  "_Bool",     "bool",
      "char",       "double",  "float",    "int",       "int16_t",
      "int32_t",    "int64_t", "int8_t",   "long",      "short",
      "signed",     "size_t",  "uint16_t", "uint32_t",  "uint64_t",
      "uint8_t",    "unichar", "unsigned", "volatile"};
  bool IsPlain = true;
  forEachWord(Code, [&](StringRef Word) {
    IsPlain &= Word == Name || isDigit(Word[0]) || Plain.contains(Word);
  });
  return IsPlain;
}

MoveRules::MoveRules(const ClassText &Text, ProjectText &Project, Editor By)
    : Text(Text), Facts(*Text.Class->Facts), Project(Project), By(By),
      Origins(Facts.Ivars.size()) {
  for (auto [Number, Block] : enumerate(Text.Blocks))
    for (const ZoneText &Zone : Block.Zones) {
      Zones.emplace_back(&Zone, Number);
      for (const IvarStatement &Line : Zone.Statements)
        for (auto [Position, Ivar] : enumerate(Line.Ivars)) {
          Origin &From = Origins[indexOf(*Ivar)] = {&Zone, &Line};
          if (Block.File && Line.Declarators.size() == Line.Ivars.size())
            From.Code = (Block.File->text(Line.Specifiers) + " " +
                         Block.File->text(Line.Declarators[Position]))
                            .str();
          else if (Block.File)
            From.Code = Block.File->text(Line.Code);
        }
    }
}

std::string MoveRules::whyNotEdit(unsigned Block) const {
  const SourceFile *File = Text.Blocks[Block].File;
  if (!File)
    return "a macro or a directive hides what its ivar block declares";
  const StringRef Refusal = Project.whyNotEditable(*File);
  return Refusal.empty() ? "" : File->path() + " is " + Refusal.str();
}

/// Whether each configuration that has the class has this branch too.
bool MoveRules::isAlwaysCompiled(const SourceFile &File,
                                 unsigned Branch) const {
  if (!Branch)
    return true;
  const Place &Anchor =
      &File == Text.Implementation ? Facts.Where : Facts.Interface;
  const auto Token = File.tokenAt(Anchor);
  return Anchor.File == File.path() && Token && !File.hasAlternative(Branch) &&
         File.encloses(Branch, File.tokens()[*Token].Branch);
}

/// Ivars that are not compiled here may be constructed or destroyed too, and
/// their turn among the others must not change.
bool MoveRules::mayBePassedUnseen(const IvarFacts &Ivar) const {
  return hasLifetime(Ivar) &&
         any_of(Text.Blocks, std::mem_fn(&BlockText::MayVary));
}

/// Whether the @property that has its name at \p Name consists of nothing but
/// keywords, a plain type and that name.
static bool isPlainProperty(const SourceFile &File, unsigned Name,
                            ProjectText &Project) {
  unsigned Index = Name;
  while (Index && File.spelling(Index) != "@")
    --Index;
  if (File.spelling(Index + 1) != "property")
    return false;
  for (Index += 2; File.spelling(Index) != ";"; ++Index) {
    const StringRef Word = File.spelling(Index);
    if (Word.empty() || File.tokens()[Index].isDirective() ||
        !Project.definitionsOf(Word).empty())
      return false;
    if (isWord(Word) && File.spelling(Index - 1) != "=" &&
        !hasPlainType(Word, File.spelling(Name)) &&
        !is_contained({"nonatomic", "atomic", "assign", "readonly", "readwrite",
                       "direct", "getter", "setter", "IBInspectable"},
                      Word))
      return false;
  }
  return true;
}

/// The '@' or the '-' that begins the declaration around a token in an
/// @interface, or at the top level of an @implementation.
static unsigned startOfDeclaration(const SourceFile &File, unsigned Token) {
  while (Token && !is_contained({";", "{", "}"}, File.spelling(Token - 1)) &&
         File.spelling(Token) != "@")
    --Token;
  return File.nextCode(Token);
}

/// Whether the token is an argument of a macro that, in some configuration,
/// declares something with an '@'.
static bool isGivenToDeclaringMacro(const SourceFile &File, unsigned Token,
                                    ProjectText &Project) {
  auto Declares = [](const MacroText &Macro) {
    // An '@' before a string or a bracket only makes an object.
    for (auto [Part, Next] : zip(Macro.Body, drop_begin(Macro.Body)))
      if (Part == "@" &&
          is_contained({"interface", "property", "synthesize", "dynamic"},
                       Next))
        return true;
    return false;
  };
  for (; Token && !is_contained({";", "{", "}"}, File.spelling(Token)); --Token)
    if (File.spelling(Token) == "(" &&
        any_of(Project.definitionsOf(File.spelling(Token - 1)), Declares))
      return true;
  return false;
}

std::string MoveRules::whyNotDeclare(const IvarFacts &Ivar) {
  const std::string Property = "the property '" + Ivar.Property + "'";
  const bool IsLeftToAuthor = By == Editor::Author && !hasLifetime(Ivar) &&
                              (Ivar.Kind == FieldFacts::Form::Struct ||
                               Ivar.Kind == FieldFacts::Form::Enum);
  if (Ivar.FromMacro || Ivar.Declaration.empty() ||
      !(IsLeftToAuthor || hasPlainType(Ivar.Declaration, Ivar.Name)) ||
      StringRef(Ivar.Declaration).contains('*'))
    return Property + " is not a plain number, so its ivar is not declared";
  const size_t Declaring = count_if(
      Text.Containers, [](const ContainerText *C) { return !C->IsCategory; });
  if (Declaring != Text.Blocks.size() ||
      any_of(Text.Blocks, std::mem_fn(&BlockText::MayVary)) ||
      !Project.macrosNaming(Ivar.Name).empty())
    return "another configuration may already declare '" + Ivar.Name + "'";
  for (const ClassLayout *Up = Text.Class->Super; Up; Up = Up->Super)
    for (const ContainerText *Above : Project.containersOf(*Up->Facts))
      if (any_of(Above->File->mentions(Ivar.Name),
                 [&](unsigned Token) { return Above->contains(Token); }))
        return "a superclass may also declare '" + Ivar.Name + "'";

  bool IsItsOwn = false;
  for (const ContainerText *Container : Text.Containers) {
    const SourceFile &File = *Container->File;
    for (StringRef Name : {StringRef(Ivar.Property), StringRef(Ivar.Name)})
      for (unsigned Token : File.mentions(Name)) {
        if (isGivenToDeclaringMacro(File, Token, Project))
          return "a macro bears on " + Property;
        if (Container->IsCategory || !Container->contains(Token))
          continue;
        const unsigned Start = startOfDeclaration(File, Token);
        const StringRef Keyword =
            File.spelling(Start) == "@" ? File.spelling(Start + 1) : "";
        const bool IsProperty = Keyword == "property" &&
                                Name == Ivar.Property &&
                                File.spelling(Token - 1) != "=";
        const bool Declares =
            is_contained({"property", "synthesize", "dynamic"}, Keyword);
        if ((Declares &&
             !isAlwaysCompiled(File, File.tokens()[Token].Branch)) ||
            (IsProperty && !IsLeftToAuthor &&
             !isPlainProperty(File, Token, Project)))
          return "an #if, a macro or an attribute bears on " + Property;
        IsItsOwn |= IsProperty;
      }
  }
  if (any_of(Project.macrosNaming(Ivar.Property), [](const MacroText &Macro) {
        return is_contained(Macro.Body, "@");
      }))
    return "a macro bears on " + Property;
  return IsItsOwn ? "" : Property + " comes from a protocol";
}

std::string MoveRules::whyNotMoveInFile(const IvarFacts &Ivar,
                                        const BlockText &To) {
  const SourceFile &File = *To.File;
  const TextSpan From =
      Text.Blocks[Ivar.Block.value_or(Facts.Blocks.size() - 1)].Extent;
  const TextSpan Between = To.Extent.Begin < From.Begin
                               ? TextSpan{To.Extent.End, From.Begin}
                               : TextSpan{From.End, To.Extent.Begin};
  auto IsBetween = [&](unsigned Token) {
    return Between.contains(File.tokens()[Token].Begin);
  };
  // Code there would lose the ivar, or take it for a variable of its name.
  const bool MayName =
      any_of(File.mentions(Ivar.Name), IsBetween) ||
      any_of(File.imports(),
             [&](const SourceImport &Next) { return IsBetween(Next.Token); }) ||
      (File.text(Between).contains('{') &&
       (!Project.macrosNaming(Ivar.Name).empty() ||
        Project.ownNames().fileThatMayPaste(Ivar.Name)));
  return MayName ? "code between its two blocks may name '" + Ivar.Name + "'"
                 : "";
}

/// What goes for an ivar that leaves a header, and for one that enters.
std::string MoveRules::whyNotChangeHeader(const IvarFacts &Ivar,
                                          const SourceFile &Header) {
  if (const std::string Sign = Project.whyPublished(Header); !Sign.empty())
    return Header.path() + " is published: " + Sign;
  const bool IsInHeader = Ivar.Where.File == Header.path();
  const SourceFile &Own = *Text.Implementation;
  const unsigned Start = Text.Blocks.back().Extent.Begin;
  auto MayBeNamedIn = [&](StringRef Path) {
    return "'" + Ivar.Name + "' may be named in " + Path.str();
  };
  if (Header.mentions(Ivar.Name).size() != (IsInHeader ? 1 : 0))
    return MayBeNamedIn(Header.path());
  // Only the @implementation is sure to see every block.
  for (unsigned Token : Own.mentions(Ivar.Name))
    if (Own.tokens()[Token].Begin < Start && Token != Own.tokenAt(Ivar.Where))
      return MayBeNamedIn(Own.path());

  const NameIndex &Names = Project.allNames();
  if (!Names.isComplete())
    return "not all of the project could be searched for '" + Ivar.Name + "'";
  for (StringRef Path : Names.filesMentioning(Ivar.Name)) {
    const SourceFile *File = isCode(Path) ? Project.file(Path) : nullptr;
    if (File && File != &Header && File != &Own &&
        !File->mentions(Ivar.Name).empty())
      return MayBeNamedIn(Path);
  }
  if (const auto Path = Names.fileThatMayPaste(Ivar.Name))
    return "a macro in " + Path->str() + " may paste the name '" + Ivar.Name +
           "'";
  return "";
}

std::string MoveRules::whyNotLeaveHeader(const IvarFacts &Ivar) {
  const SourceFile &Header = *Text.Blocks[*Ivar.Block].File;
  if (std::string Reason = whyNotChangeHeader(Ivar, Header); !Reason.empty())
    return Reason;
  if (!Project.scope().IsWholeRepository)
    return "'" + Ivar.Name +
           "' would leave its header, and without a whole repository to "
           "search nothing shows that no other code uses it";
  return "";
}

std::string MoveRules::whyNotEnterHeader(const IvarFacts &Ivar,
                                         unsigned Block) {
  if (Facts.Blocks[Block].Kind != Section::Extension ||
      !Text.Blocks[Block].HasBraces ||
      Text.Blocks[*Ivar.Block].File != Text.Implementation)
    return "'" + Ivar.Name + "' would have to move into a header";
  return whyNotChangeHeader(Ivar, *Text.Blocks[Block].File);
}

std::string MoveRules::whyNotEnter(const IvarFacts &Ivar, unsigned Block) {
  const unsigned Last = Facts.Blocks.size() - 1;
  for (unsigned Edited : {Ivar.Block.value_or(Last), Block})
    if (std::string Reason = whyNotEdit(Edited); !Reason.empty())
      return Reason;
  if (Text.Class->assumes(Assumption::Form::MissingHeader) ||
      Text.Class->assumes(Assumption::Form::GuessedHeader))
    return "a header that was not found may declare or name '" + Ivar.Name +
           "'";
  const BlockText &To = Text.Blocks[Block];
  if (count_if(Text.Containers, [](const ContainerText *Container) {
        return Container->IsImplementation && !Container->IsCategory;
      }) != 1)
    return "it has more than one @implementation";
  // An @interface without ivars is kept so: -Wobjc-interface-ivars.
  if (Facts.Blocks[Block].Kind == Section::Interface &&
      (!Ivar.Block || !To.HasBraces))
    return "'" + Ivar.Name + "' would have to move into the @interface";
  if (!Ivar.Block) {
    if (To.File != Text.Implementation)
      return "'" + Ivar.Name + "' would have to be declared in a header";
    const std::string Reason = whyNotDeclare(Ivar);
    return !Reason.empty() || Block == Last ? Reason
                                            : whyNotMoveInFile(Ivar, To);
  }
  const Origin &From = Origins[indexOf(Ivar)];
  if (!hasPlainType(From.Code, Ivar.Name))
    return "'" + Ivar.Name +
           "' is not a plain number, so it does not leave its block";
  if (Ivar.Access > IvarFacts::Visibility::Protected)
    return "'" + Ivar.Name + "' is " + labelFor(Ivar.Access).str();
  if (!From.Zone->Context.isPlain() ||
      !isAlwaysCompiled(*Text.Blocks[*Ivar.Block].File,
                        From.Zone->Context.Branch))
    return "'" + Ivar.Name + "' is under a heading, an #if or a macro";
  if (To.File == Text.Blocks[*Ivar.Block].File)
    return whyNotMoveInFile(Ivar, To);
  return To.File == Text.Implementation ? whyNotLeaveHeader(Ivar)
                                        : whyNotEnterHeader(Ivar, Block);
}

std::string MoveRules::whyNot(const Move &Step) {
  if (Step.Block != Step.Ivar->Block)
    return whyNotEnter(*Step.Ivar, *Step.Block);
  return whyNotEdit(*Step.Block);
}

void MoveRules::allowOtherZones(const IvarFacts &Ivar, MoveScope Scope,
                                IvarMoves &Moves) {
  const ZoneText *Own = Origins[indexOf(Ivar)].Zone;
  const SourceFile *OwnFile =
      Ivar.Block ? Text.Blocks[*Ivar.Block].File : Text.Implementation;
  // The zones of one block are consecutive, and the answer is the same for all.
  std::optional<unsigned> Asked;
  bool MayEnter = false;
  for (auto [Number, Entry] :
       enumerate(ArrayRef(Zones).take_front(IvarMoves::MaxZones))) {
    const auto [Zone, Block] = Entry;
    if (!Zone->isOpen())
      continue;
    if (Block == Ivar.Block) {
      if (Zone->Context == Own->Context)
        Moves.allow(Number);
      continue;
    }
    const SourceFile &File = *Text.Blocks[Block].File;
    if (Scope < (&File == OwnFile ? MoveScope::File : MoveScope::Project) ||
        !Zone->Context.isPlain() ||
        !isAlwaysCompiled(File, Zone->Context.Branch))
      continue;
    if (std::exchange(Asked, Block) != Block)
      MayEnter = whyNotEnter(Ivar, Block).empty();
    if (MayEnter)
      Moves.allow(Number);
  }
}

/// The words of a statement, and of the macros that it uses.
static void collectWords(StringRef Word, ProjectText &Project,
                         StringSet<> &Words) {
  if (Words.insert(Word).second && isWord(Word))
    for (const MacroText &Macro : Project.definitionsOf(Word))
      for (StringRef Part : Macro.Body)
        collectWords(Part, Project, Words);
}

/// Keeps the order of two statements if one names what the other declares, as
/// in "int _count GUARDED_BY(_lock)" or "typeof(_x) _y".
void MoveRules::orderByReferences(AllowedMoves &Allowed) const {
  std::vector<const IvarStatement *> Lines;
  std::vector<StringSet<>> Words;
  StringMap<SmallVector<unsigned, 1>> DeclaredBy;
  Text.forEachStatement([&](const BlockText &Block, const IvarStatement &Line) {
    const SourceFile &File = *Block.File;
    StringSet<> &Own = Words.emplace_back();
    for (unsigned Index = File.tokenFrom(Line.Code.Begin);
         File.tokens()[Index].Begin < Line.Code.End; ++Index) {
      const StringRef Word = File.spelling(Index),
                      After = File.spelling(Index + 1);
      if (!isWord(Word) || hasPlainType(Word, ""))
        continue;
      collectWords(Word, Project, Own);
      // What is not compiled has no facts, so its names are told by their
      // place.
      const bool IsName = is_contained({";", ",", "[", ":"}, After) ||
                          (isWord(After) && Index &&
                           File.tokens()[Index].Begin > Line.Code.Begin);
      if (Line.DefinesType || (Line.Ivars.empty() && IsName))
        DeclaredBy[Word].push_back(Lines.size());
    }
    for (const IvarFacts *Ivar : Line.Ivars)
      DeclaredBy[Ivar->Name].push_back(Lines.size());
    Lines.push_back(&Line);
  });
  auto Order = [&](const IvarStatement &Earlier, const IvarStatement &Later) {
    for (const IvarFacts *Second : Later.Ivars)
      for (const IvarFacts *First : Earlier.Ivars)
        Allowed.Ivars[indexOf(*Second)].Follows.push_back(indexOf(*First));
    // Against a statement that is not compiled, only staying put is sure.
    if (Earlier.Ivars.empty() || Later.Ivars.empty())
      for (const IvarFacts *Ivar :
           concat<const IvarFacts *const>(Earlier.Ivars, Later.Ivars))
        Allowed.Ivars[indexOf(*Ivar)].CanMove = false;
  };
  for (auto [Number, Own] : enumerate(Words))
    for (StringRef Word : Own.keys())
      for (unsigned Other : DeclaredBy.lookup(Word)) {
        if (Other == Number)
          continue;
        Order(*Lines[std::min<size_t>(Other, Number)],
              *Lines[std::max<size_t>(Other, Number)]);
        // In a block further down it would be out of the other's sight.
        for (const IvarFacts *Ivar : Lines[Other]->Ivars)
          for (auto [Zone, Entry] : enumerate(Zones))
            if (Entry.second != Ivar->Block && Zone < IvarMoves::MaxZones)
              Allowed.Ivars[indexOf(*Ivar)].OtherZones &=
                  ~(uint64_t(1) << Zone);
      }
}

AllowedMoves MoveRules::allowedMoves(MoveScope Scope) {
  AllowedMoves Allowed;
  Allowed.Ivars.assign(Facts.Ivars.size(), {unsigned(Zones.size())});
  for (auto [Number, Entry] : enumerate(Zones)) {
    const auto [Zone, Block] = Entry;
    Allowed.Zones.push_back(Block);
    const bool IsOpen = Zone->isOpen() && whyNotEdit(Block).empty();
    for (const IvarStatement &Line : Zone->Statements)
      for (auto [Position, Ivar] : enumerate(Line.Ivars))
        Allowed.Ivars[indexOf(*Ivar)] = {
            .Zone = unsigned(Number),
            .CanMove = IsOpen && !Ivar->Name.empty(),
            .JoinsPrevious = Position > 0,
            .HasCommentAbove = Line.Whole.Begin != Line.Code.Begin,
            .Paragraph = (Block + 1) << 16 | Line.Paragraph};
  }
  for (auto [Ivar, Moves] : zip_equal(Facts.Ivars, Allowed.Ivars)) {
    if ((Moves.CanMove || Ivar.IsSynthesized) && !mayBePassedUnseen(Ivar))
      allowOtherZones(Ivar, Scope, Moves);
    Moves.CanMove |= Moves.OtherZones != 0;
  }
  orderByReferences(Allowed);
  return Allowed;
}

} // namespace objclayout

#include "advise/Uses.h"
#include "advise/Members.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;
using Use = NameIndex::Use;

namespace {

/// Searches the project for the uses of one class's ivars.
class UseSearch {
public:
  UseSearch(const ClassLayout &Class, ProjectText &Project, UseFinder &Finder)
      : Class(Class), Project(Project), Finder(Finder),
        OwnName(writtenName(*Class.Facts, Project)) {}

  /// A quick test that settles most ivars.
  bool isNamedInOwnFile(const IvarFacts &Ivar);
  bool isNamedIn(const NameIndex &Index, const IvarFacts &Ivar, Use How);
  /// The class's containers, and those of the classes that derive from it.
  ArrayRef<const ContainerText *> family();

private:
  bool isNamedIn(const SourceFile &File, const IvarFacts &Ivar, StringRef Name);
  bool isUse(const SourceFile &File, unsigned Token, const IvarFacts &Ivar,
             StringRef Name);
  SmallVector<std::string> namesOf(const IvarFacts &Ivar,
                                   const NameIndex &Index);
  bool mayBeFragment(const SourceFile &File);
  bool mayPaste(StringRef Name);

  const ClassLayout &Class;
  ProjectText &Project;
  UseFinder &Finder;
  StringRef OwnName;
  std::optional<std::vector<const ContainerText *>> Family;
};

} // namespace

ArrayRef<const ContainerText *> UseSearch::family() {
  if (!Family)
    append_range(Family.emplace(Project.containersOf(*Class.Facts)),
                 Project.containersBelow(*Class.Facts));
  return *Family;
}

/// The index of the first token of the statement that holds \p Token.
static unsigned statementStart(const SourceFile &File, unsigned Token) {
  while (Token && File.spelling(Token) != "@" &&
         !is_contained({";", "{", "}"}, File.spelling(Token - 1)))
    --Token;
  return Token;
}

/// The keys by which key-value coding finds a member of this name.
static SmallVector<std::string, 2> keysOf(StringRef Name) {
  Name = Name.ltrim('_');
  if (Name.empty())
    return {};
  SmallVector<std::string, 2> Keys = {Name.str()};
  if (Name.consume_front("is") && !Name.empty())
    Keys.push_back(toLower(Name[0]) + Name.substr(1).str());
  return Keys;
}

/// Swift lowers a leading acronym: URL is url, and HTMLString is htmlString.
static std::string swiftName(StringRef Property) {
  size_t Capitals = Property.take_while(isUpper).size();
  const StringRef Word = Property.substr(Capitals).take_while(isLower);
  if (Capitals > 1 && !is_contained({"", "s", "es"}, Word))
    --Capitals;
  return Property.take_front(Capitals).lower() +
         Property.substr(Capitals).str();
}

/// Its own name first, then all that key-value coding and Swift take for it.
SmallVector<std::string> UseSearch::namesOf(const IvarFacts &Ivar,
                                            const NameIndex &Index) {
  SmallVector<std::string> Names = {Ivar.Name};
  auto Add = [&](const Twine &Name) {
    if (!is_contained(Names, Name.str()))
      Names.push_back(Name.str());
  };
  for (const std::string *Member : {&Ivar.Name, &Ivar.Property})
    for (const std::string &Key : keysOf(*Member)) {
      const std::string Capital = toUpper(Key[0]) + Key.substr(1);
      Add(Key);
      for (const char *Verb : {"set", "get", "is"}) {
        Add(Verb + Capital);
        // "[object set##Name:value]"
        if (Member == &Ivar.Property && Index.fileThatMayPaste(Verb + Capital))
          Add(Capital);
      }
    }
  if (Ivar.Property.empty())
    return Names;
  Add(Ivar.Property);
  Add(swiftName(Ivar.Property));
  // What any of its declarations calls it: "getter=shown", NS_SWIFT_NAME(text).
  for (const ContainerText *Container : family()) {
    const SourceFile &File = *Container->File;
    for (const unsigned Token : File.mentions(Ivar.Property))
      for (unsigned Part = statementStart(File, Token);
           Container->contains(Part) && File.spelling(Part) != ";"; ++Part) {
        const StringRef Word = File.spelling(Part);
        if (Word == "getter" || Word == "setter" ||
            Word.ends_with("SWIFT_NAME"))
          Add(File.spelling(Part + 2));
        else if (Word.ends_with("REFINED_FOR_SWIFT"))
          Add("__" + swiftName(Ivar.Property));
      }
  }
  return Names;
}

/// Whether it may be included inside the class, which its text does not show.
bool UseSearch::mayBeFragment(const SourceFile &File) {
  return isHeader(File.path()) ||
         any_of(family(), [&](const ContainerText *Container) {
           return any_of(Container->File->imports(),
                         [&](const SourceImport &Import) {
                           return sys::path::filename(Import.Name) ==
                                  sys::path::filename(File.path());
                         });
         });
}

bool UseSearch::isUse(const SourceFile &File, unsigned Token,
                      const IvarFacts &Ivar, StringRef Name) {
  if (File.tokens()[Token].isDirective() ||
      (!Ivar.IsSynthesized && File.path() == Ivar.Where.File &&
       File.tokenAt(Ivar.Where) == Token))
    return false;
  const ContainerText *Container = Project.containerAround(File, Token);
  if (Container && Container->Class == OwnName) {
    const unsigned Start = statementStart(File, Token);
    if (File.spelling(Start) == "@" && !Ivar.Property.empty() &&
        is_contained({"property", "synthesize"}, File.spelling(Start + 1)))
      return false;
  }
  if (!Ivar.Property.empty() && (Name != Ivar.Name || Name == Ivar.Property))
    return true;
  // Only a selector or a macro that quotes it can turn a word into a key.
  if (File.spelling(Token - 1) == "(" &&
      (File.spelling(Token - 2) == "selector" ||
       !Project.definitionsOf(File.spelling(Token - 2)).empty()))
    return true;
  if (Name != Ivar.Name)
    return false;
  if (File.spelling(Token - 1) == "->")
    return true;
  return Container
             ? is_contained(family(), Container)
             : File.path() == Class.Facts->Where.File || mayBeFragment(File);
}

bool UseSearch::isNamedIn(const SourceFile &File, const IvarFacts &Ivar,
                          StringRef Name) {
  return any_of(
             File.mentions(Name),
             [&](unsigned Token) { return isUse(File, Token, Ivar, Name); }) ||
         Finder.isInStringOrMacro(File, Name);
}

bool UseSearch::isNamedInOwnFile(const IvarFacts &Ivar) {
  const SourceFile *File = Project.file(Class.Facts->Where.File);
  return !File || isNamedIn(*File, Ivar, Ivar.Name) ||
         (!Ivar.Property.empty() && isNamedIn(*File, Ivar, Ivar.Property));
}

/// Whether the family's code gives a piece of the name to a macro.
bool UseSearch::mayPaste(StringRef Name) {
  for (const ContainerText *Container : family()) {
    const SourceFile &File = *Container->File;
    for (const unsigned Open : seq(Container->Begin + 1, Container->End)) {
      const StringRef Callee = File.spelling(Open - 1);
      if (File.spelling(Open) != "(" || !isWord(Callee) ||
          (Callee != Callee.upper() && Project.definitionsOf(Callee).empty()))
        continue;
      if (any_of(seq(Open, File.skipBrackets(Open)), [&](unsigned Token) {
            return isWord(File.spelling(Token)) &&
                   Name.contains_insensitive(File.spelling(Token));
          }))
        return true;
    }
  }
  return false;
}

bool UseSearch::isNamedIn(const NameIndex &Index, const IvarFacts &Ivar,
                          Use How) {
  for (const std::string &Name : namesOf(Ivar, Index))
    for (StringRef Path : Index.filesMentioning(Name, How)) {
      const SourceFile *File = isCode(Path) && !Path.ends_with(".swift")
                                   ? Project.file(Path)
                                   : nullptr;
      if (fileKind(Path) != FileKind::Manifest &&
          (!File || isNamedIn(*File, Ivar, Name)))
        return true;
    }
  return !Index.isComplete() ||
         (Index.fileThatMayPaste(Ivar.Name) && mayPaste(Ivar.Name));
}

/// Whether the declaration does its work by being there: a C++ object with a
/// constructor or destructor, or bytes that are reserved or overrun.
static bool mattersUnnamed(const IvarFacts &Ivar) {
  const std::string Name = StringRef(Ivar.Name).lower();
  return Ivar.Name.empty() || Ivar.FromMacro || Ivar.IsConstructed ||
         (Ivar.IsDestructed && Ivar.Kind != FieldFacts::Form::Object) ||
         any_of(std::array{"reserved", "padding", "_pad"},
                [&](StringRef Word) { return StringRef(Name).contains(Word); });
}

static ComputedAccess accessIn(const ContainerText &Container) {
  const SourceFile &File = *Container.File;
  auto Calls = [&](std::initializer_list<StringRef> Words,
                   StringRef Receiver = "") {
    return any_of(Words, [&](StringRef Word) {
      return any_of(File.mentions(Word), [&](unsigned Token) {
        return Container.contains(Token) &&
               (Receiver.empty() || File.spelling(Token - 1) == Receiver);
      });
    });
  };
  if (Calls({"class_getInstanceVariable", "object_getInstanceVariable",
             "object_setInstanceVariable"}))
    return ComputedAccess::Runtime;
  if (Calls(
          {"setValuesForKeysWithDictionary", "dictionaryWithValuesForKeys"}) ||
      Calls({"valueForKey", "valueForKeyPath", "setValue"}, "self"))
    return ComputedAccess::Keys;
  return Calls({"NSSelectorFromString"}) ? ComputedAccess::Selectors
                                         : ComputedAccess::None;
}

ComputedAccess UseFinder::computedAccess(const ClassLayout &Class) {
  std::vector<const ContainerText *> Relatives =
      Project.containersBelow(*Class.Facts);
  for (const ClassLayout *Each = &Class; Each; Each = Each->Super)
    append_range(Relatives, Project.containersOf(*Each->Facts));
  ComputedAccess Widest = ComputedAccess::None;
  for (const ContainerText *Container : Relatives) {
    auto [It, IsNew] = Accesses.try_emplace(Container);
    if (IsNew)
      It->second = accessIn(*Container);
    Widest = std::max(Widest, It->second);
  }
  return Widest;
}

bool UseFinder::isKey(const IvarFacts &Ivar) {
  SmallVector<std::string, 3> Keys = keysOf(Ivar.Name);
  Keys.push_back(Ivar.Name);
  for (const std::string &Key : Keys)
    for (StringRef Path : Project.allNames().filesMentioning(Key)) {
      if (fileKind(Path) == FileKind::Manifest)
        continue;
      const auto Text = isCode(Path) ? Project.textOf(Path) : std::nullopt;
      if (!Text || occursIn(*Text, Key, [](StringRef Before, StringRef After) {
            return After.starts_with("\"") &&
                   (Before.ends_with("\"") || Before.ends_with("."));
          }))
        return true;
    }
  return false;
}

/// Whether the system may call the class's getters and setters: for a protocol
/// of its own, or because they override those of a system class.
static bool systemMayCall(const ClassLayout &Class,
                          ArrayRef<const ContainerText *> Family,
                          ProjectText &Project) {
  const OutsideClass *Outside = firstOutsideAncestor(Class);
  if (!Outside || Outside->Name != "NSObject")
    return true;
  SmallVector<StringRef> Protocols;
  for (const ClassLayout *Each = &Class; Each; Each = Each->Super)
    for (const ContainerText *Container : Project.containersOf(*Each->Facts))
      append_range(Protocols, protocolsOf(*Container));
  for (const ContainerText *Container : Family)
    append_range(Protocols, protocolsOf(*Container));
  // A protocol of the project may refine one of the system's, so only these,
  // which have no properties, are let pass.
  return any_of(Protocols, [](StringRef Name) {
    return !is_contained({"NSObject", "NSCopying", "NSMutableCopying",
                          "NSCoding", "NSSecureCoding", "NSFastEnumeration",
                          "NSLocking"},
                         Name);
  });
}

/// Properties that the system asks of any object.
static bool isInformalProtocol(StringRef Property) {
  return Property.contains_insensitive("accessib") ||
         is_contained({"description", "debugDescription", "hash", "className",
                       "objectSpecifier", "observationInfo", "classCode"},
                      Property);
}

/// Whether the class is handed to code that may fill in its properties, as in
/// "[User modelWithJSON:json]" or "[Mapper map:json to:[User class]]". That
/// code is often in a dependency that is not at hand.
static bool isGivenToUnknownCode(const ClassLayout &Class,
                                 ProjectText &Project) {
  const StringRef Name = writtenName(*Class.Facts, Project);
  DenseSet<StringRef> OwnWords = {"alloc", "allocWithZone", "new"};
  for (const ClassLayout *Each = &Class; Each; Each = Each->Super)
    OwnWords.insert_range(membersOf(*Each->Facts, Project).Words);
  for (const SourceFile *File : Project.filesUsing(Name, Use::Anywhere))
    for (unsigned Token : File->mentions(Name)) {
      const bool IsMessage = File->spelling(Token - 1) == "[";
      if (!IsMessage && File->spelling(Token + 1) != ".")
        continue;
      const StringRef Selector = File->spelling(Token + 1 + !IsMessage);
      const StringRef Taker = File->spelling(Token - 2 - IsMessage);
      if (Selector == "class" || Selector == "self"
              ? !is_contained({"isKindOfClass", "isMemberOfClass",
                               "decodeObjectOfClass", "bundleForClass"},
                              Taker)
              : !OwnWords.contains(Selector))
        return true;
    }
  return false;
}

/// Whether code that was not searched can see a declaration of the ivar.
static bool isVisibleToClients(const ClassFacts &Class, const IvarFacts &Ivar,
                               ProjectText &Project) {
  auto IsOutOfReach = [&](StringRef Path) {
    const SourceFile *File = Project.file(Path);
    return isHeader(Path) && (!Project.scope().IsWholeRepository || !File ||
                              !Project.whyPublished(*File).empty());
  };
  if (Ivar.Property.empty())
    return Ivar.Access != IvarFacts::Visibility::Private &&
           IsOutOfReach(Ivar.Where.File);
  return any_of(Project.containersOf(Class),
                [&](const ContainerText *Container) {
                  return !Container->File->mentions(Ivar.Property).empty() &&
                         IsOutOfReach(Container->File->path());
                });
}

/// Whether its ancestors lead out of the inputs, and not into the SDK.
static bool descendsFromLibrary(const ClassLayout &Class,
                                const EditScope &Scope) {
  const ClassLayout *Top = &Class;
  while (Top->Super)
    Top = Top->Super;
  return Top->OutsideSuper && Top->OutsideSuper->Name != "NSObject" &&
         none_of(Scope.SystemFolders, [&](StringRef Folder) {
           return isWithin(Top->Facts->SuperclassHeader, Folder);
         });
}

bool UseFinder::isInStringOrMacro(const SourceFile &File, StringRef Name) {
  auto [It, IsNew] = QuotedWords.try_emplace(&File);
  if (IsNew)
    for (const SourceToken &Token : File.tokens())
      if (Token.Kind == Form::Other || Token.Kind == Form::Define)
        forEachWord(File.text(Token),
                    [&](StringRef Word) { It->second.insert(Word); });
  return It->second.contains(Name);
}

SmallVector<unsigned> UseFinder::unusedIvars(const ClassLayout &Class) {
  const ClassFacts &Facts = *Class.Facts;
  // A superclass from a library may reflect over its subclasses, unseen.
  if (descendsFromLibrary(Class, Project.scope()))
    return {};
  UseSearch Search(Class, Project, *this);
  SmallVector<unsigned> Unused;
  for (auto [Index, Ivar] : enumerate(Facts.Ivars))
    if (!mattersUnnamed(Ivar) && !isInformalProtocol(Ivar.Property) &&
        !Search.isNamedInOwnFile(Ivar))
      Unused.push_back(Index);
  if (Unused.empty() || computedAccess(Class) != ComputedAccess::None ||
      Reflection.over(Class, Search.family()))
    return {};
  erase_if(Unused, [&](unsigned Index) {
    const IvarFacts &Ivar = Facts.Ivars[Index];
    return Search.isNamedIn(Project.ownNames(), Ivar, Use::InText) ||
           isVisibleToClients(Facts, Ivar, Project);
  });
  // Vendored code and compiled nibs are much slower to search.
  erase_if(Unused, [&](unsigned Index) {
    const NameIndex &Own = Project.ownNames();
    return (Own.skippedVendored() || Own.hasBinaries()) &&
           Search.isNamedIn(Project.allNames(), Facts.Ivars[Index],
                            Use::Anywhere);
  });
  // If nothing at all in sight works with the class, its users are out of
  // sight.
  if (Unused.size() == Facts.Ivars.size() &&
      !membersOf(Facts, Project).HasMethods)
    return {};
  auto IsProperty = [&](unsigned Index) {
    return !Facts.Ivars[Index].Property.empty();
  };
  if (any_of(Unused, IsProperty) &&
      (systemMayCall(Class, Search.family(), Project) ||
       isGivenToUnknownCode(Class, Project)))
    erase_if(Unused, IsProperty);
  return Unused;
}

} // namespace objclayout

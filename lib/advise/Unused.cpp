#include "advise/Unused.h"
#include "advise/Members.h"

#include "support/FileKinds.h"
#include "support/Path.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;
using Use = NameIndex::Use;

namespace {

/// Searches the project for the uses of one class's ivars.
class UseSearch {
public:
  UseSearch(const ClassLayout &Class, ProjectText &Project,
            UnusedFinder &Finder)
      : Class(Class), Project(Project), Finder(Finder),
        OwnName(writtenName(*Class.Facts, Project)) {}

  /// A quick test that settles most ivars.
  bool isNamedInOwnFile(const IvarFacts &Ivar);
  bool isNamedAnywhere(const IvarFacts &Ivar);
  /// The class's containers, and those of the classes that derive from it.
  ArrayRef<const ContainerText *> family();

private:
  bool isNamedIn(const SourceFile &File, const IvarFacts &Ivar, StringRef Name);
  bool isUse(const SourceFile &File, unsigned Token, const IvarFacts &Ivar,
             StringRef Name);
  SmallVector<std::string> namesOf(const IvarFacts &Ivar);
  bool mayPaste(StringRef Name);

  const ClassLayout &Class;
  ProjectText &Project;
  UnusedFinder &Finder;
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

/// Its own name first, then all that key-value coding and Swift take for it.
SmallVector<std::string> UseSearch::namesOf(const IvarFacts &Ivar) {
  SmallVector<std::string> Names = {Ivar.Name};
  auto AddKey = [&](StringRef Key) {
    if (Key.empty() || (Names.size() > 1 && Names[1] == Key))
      return;
    const std::string Capital = toUpper(Key[0]) + Key.substr(1).str();
    append_values(Names, Key.str(), "set" + Capital, "get" + Capital,
                  "is" + Capital);
  };
  for (StringRef Key :
       {StringRef(Ivar.Name).ltrim('_'), StringRef(Ivar.Property)}) {
    AddKey(Key);
    if (Key.consume_front("is") && !Key.empty())
      AddKey(toLower(Key[0]) + Key.substr(1).str());
  }
  // A property's "getter=" and "setter=", in any of its declarations.
  if (!Ivar.Property.empty())
    for (const ContainerText *Container : family())
      for (unsigned Token : Container->File->mentions(Ivar.Property))
        for (unsigned Index = statementStart(*Container->File, Token);
             Index < Token; ++Index)
          if (is_contained({"getter", "setter"},
                           Container->File->spelling(Index)))
            Names.push_back(Container->File->spelling(Index + 2).str());
  return Names;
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
  // A fragment may be included inside the class.
  if (File.spelling(Token - 1) == "->" || (!Container && isHeader(File.path())))
    return true;
  return Container ? is_contained(family(), Container)
                   : File.path() == Class.Facts->Where.File;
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

bool UseSearch::isNamedAnywhere(const IvarFacts &Ivar) {
  const NameIndex &Index = Project.allNames();
  const SmallVector<std::string> Names = namesOf(Ivar);
  auto Uses = [&](StringRef Path, StringRef Name) {
    const SourceFile *File = isCode(Path) && !Path.ends_with(".swift")
                                 ? Project.file(Path)
                                 : nullptr;
    return fileKind(Path) != FileKind::Manifest &&
           (!File || isNamedIn(*File, Ivar, Name));
  };
  // The quick search comes first, and leaves few names for the slow one, which
  // adds only files that are not code.
  for (const Use How : {Use::InText, Use::Anywhere})
    for (const std::string &Name : Names)
      for (StringRef Path : Index.filesMentioning(Name, How))
        if ((How == Use::InText || !isCode(Path)) && Uses(Path, Name))
          return true;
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

/// Whether the code makes keys or selectors at run time.
static bool computesKeys(const ContainerText &Container) {
  const SourceFile &File = *Container.File;
  auto IsUsed = [&](StringRef Word, function_ref<bool(unsigned)> Counts) {
    return any_of(File.mentions(Word), [&](unsigned Token) {
      return Container.contains(Token) && Counts(Token);
    });
  };
  for (StringRef Word :
       {"setValuesForKeysWithDictionary", "dictionaryWithValuesForKeys",
        "NSSelectorFromString", "class_getInstanceVariable",
        "object_getInstanceVariable", "object_setInstanceVariable"})
    if (IsUsed(Word, [](unsigned) { return true; }))
      return true;
  // "[self valueForKey:key]" and "[self setValue:value forKey:key]".
  for (StringRef Word : {"valueForKey", "valueForKeyPath", "setValue"})
    if (IsUsed(Word, [&](unsigned Token) {
          return File.spelling(Token - 1) == "self";
        }))
      return true;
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

bool UnusedFinder::isInStringOrMacro(const SourceFile &File, StringRef Name) {
  auto [It, IsNew] = QuotedWords.try_emplace(&File);
  if (IsNew)
    for (const SourceToken &Token : File.tokens())
      if (Token.Kind == Form::Other || Token.Kind == Form::Define)
        forEachWord(File.text(Token),
                    [&](StringRef Word) { It->second.insert(Word); });
  return It->second.contains(Name);
}

SmallVector<unsigned> UnusedFinder::unusedIvars(const ClassLayout &Class) {
  const ClassFacts &Facts = *Class.Facts;
  // A superclass from a library may reflect over its subclasses, unseen.
  if (descendsFromLibrary(Class, Project.scope()))
    return {};
  UseSearch Search(Class, Project, *this);
  SmallVector<unsigned> Unused;
  for (auto [Index, Ivar] : enumerate(Facts.Ivars))
    if (!mattersUnnamed(Ivar) && !isInformalProtocol(Ivar.Property) &&
        !Search.isNamedInOwnFile(Ivar) &&
        !isVisibleToClients(Facts, Ivar, Project) &&
        !Search.isNamedAnywhere(Ivar))
      Unused.push_back(Index);
  // If nothing at all in sight works with the class, its users are out of
  // sight.
  if (Unused.empty() || (Unused.size() == Facts.Ivars.size() &&
                         !membersOf(Facts, Project).HasMethods))
    return {};

  std::vector<const ContainerText *> Relatives = Search.family();
  for (const ClassLayout *Above = Class.Super; Above; Above = Above->Super)
    append_range(Relatives, Project.containersOf(*Above->Facts));
  if (Reflection.over(Class, Search.family()) ||
      any_of(Relatives, [&](const ContainerText *Container) {
        auto [It, IsNew] = ComputesKeys.try_emplace(Container);
        return IsNew ? It->second = computesKeys(*Container) : It->second;
      }))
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

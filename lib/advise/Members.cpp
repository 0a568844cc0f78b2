#include "advise/Members.h"

using namespace llvm;

namespace objclayout {

const OutsideClass *firstOutsideAncestor(const ClassLayout &Class) {
  const ClassLayout *Top = &Class;
  while (Top->Super)
    Top = Top->Super;
  return Top->OutsideSuper;
}

bool startsMethod(const SourceFile &File, unsigned Token) {
  return is_contained({"-", "+"}, File.spelling(Token)) &&
         File.spelling(Token + 1) == "(" &&
         File.blankBefore(File.tokens()[Token].Begin);
}

static bool hasWord(const SourceFile &File, unsigned Begin, unsigned End,
                    std::initializer_list<StringRef> Words) {
  for (unsigned Index = Begin; Index < End; ++Index)
    if (is_contained(Words, File.spelling(Index)))
      return true;
  return false;
}

/// The token that names the factory that is declared at \p Start, if one is.
static std::optional<unsigned> factoryAt(const ContainerText &Container,
                                         unsigned Start) {
  const SourceFile &File = *Container.File;
  const bool IsMethod =
      File.spelling(Start) == "+" && startsMethod(File, Start);
  if (!IsMethod &&
      (File.spelling(Start) != "property" || File.spelling(Start + 1) != "("))
    return std::nullopt;
  const unsigned After = File.skipBrackets(Start + 1);
  if (IsMethod)
    return hasWord(File, Start, After, {"instancetype", "id", Container.Class})
               ? std::optional(After)
               : std::nullopt;
  // "@property (class) Store *shared;"
  if (hasWord(File, Start, After, {"class"}) &&
      File.spelling(After) == Container.Class)
    return After + 2;
  return std::nullopt;
}

/// Goes by the name of a factory without arguments, or by a body that keeps
/// what it makes.
static bool isShared(const SourceFile &File, unsigned Name) {
  const StringRef Selector = File.spelling(Name);
  const unsigned Next = File.nextCode(Name + 1);
  if (File.spelling(Next) == ":")
    return false;
  return any_of(std::array{"shared", "singleton", "standard", "instance",
                           "getInstance"},
                [&](StringRef Start) { return Selector.starts_with(Start); }) ||
         (File.spelling(Next) == "{" &&
          hasWord(File, Next, File.skipBrackets(Next),
                  {"static", "dispatch_once"}));
}

SmallVector<StringRef> protocolsOf(const ContainerText &Container) {
  SmallVector<StringRef> Names;
  bool IsInList = false;
  for (unsigned Index = Container.Begin; Index < Container.HeadingEnd;
       ++Index) {
    const StringRef Part = Container.File->spelling(Index);
    IsInList = Part == "<" || (IsInList && Part != ">");
    if (IsInList && isWord(Part))
      Names.push_back(Part);
  }
  return Names;
}

ClassMembers membersOf(const ClassFacts &Class, ProjectText &Project) {
  ClassMembers Members;
  for (const ContainerText *Container : Project.containersOf(Class)) {
    const SourceFile &File = *Container->File;
    append_range(Members.Protocols, protocolsOf(*Container));
    for (unsigned Index = Container->Begin; Index < Container->End; ++Index) {
      if (File.tokens()[Index].Kind == SourceToken::Form::Word)
        Members.Words.insert(File.spelling(Index));
      Members.HasMethods |= startsMethod(File, Index);
      if (const auto Name = factoryAt(*Container, Index);
          Name && *Name < Container->End)
        Members.Factories
            .try_emplace(File.spelling(*Name), placeOf(File, *Name))
            .first->second.IsShared |= isShared(File, *Name);
    }
  }
  return Members;
}

} // namespace objclayout

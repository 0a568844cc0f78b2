#include "savings/Reflection.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace objclayout {

using Form = SourceToken::Form;
using Use = NameIndex::Use;

namespace {

/// A function, a method or a macro, as the token indices [Begin, End).
struct Routine {
  unsigned Begin = 0, End = 0;
  StringRef Name;
  bool IsMethod = false;
};

} // namespace

static Routine routineAround(const SourceFile &File,
                             const ContainerText *Container, unsigned Token) {
  if (File.tokens()[Token].isDirective())
    return {Token, Token + 1, File.directive(Token).argument(0)};
  Routine Result{Container ? Container->HeadingEnd : 0};
  for (unsigned Index = Result.Begin; Index <= Token; Result.End = Index) {
    const StringRef Part = File.spelling(Index);
    Index = Part == "{" ? File.skipBrackets(Index) : Index + 1;
    if (Index <= Token && (Part == "{" || Part == "end" ||
                           (Part == ";" && File.spelling(Index) != "{")))
      Result.Begin = Index;
  }
  Result.Begin = File.nextCode(Result.Begin);
  Result.IsMethod = is_contained({"-", "+"}, File.spelling(Result.Begin));
  if (Result.IsMethod) {
    Result.Name = File.spelling(File.skipBrackets(Result.Begin + 1));
    return Result;
  }
  // The name comes before the last parenthesis, after any attributes.
  for (unsigned Index = Result.Begin;
       Index < Result.End && File.spelling(Index) != "{";) {
    if (File.spelling(Index) != "(") {
      ++Index;
      continue;
    }
    Result.Name = File.spelling(Index - 1);
    Index = File.skipBrackets(Index);
  }
  return Result;
}

/// Follows the runtime's functions up through the helpers that wrap them.
void ReflectionFinder::search() {
  constexpr unsigned MaxHelperDepth = 2;
  std::vector<std::pair<std::string, unsigned>> Pending;
  for (const std::string &Name : std::exchange(Unsearched, {}))
    Pending.emplace_back(Name, 0);
  // Nobody calls these by name, so they are no helpers.
  StringSet<> Seen = {"load", "initialize", "init", "main"};
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    const auto [Name, Depth] = Pending[Next];
    for (const SourceFile *File : Project.filesUsing(Name, Use::Anywhere))
      for (unsigned Token : File->mentions(Name)) {
        if (Name == "defs" && File->spelling(Token - 1) != "@")
          continue;
        const Place Where = File->placeOf(File->tokens()[Token].Begin);
        const ContainerText *Container = Project.containerAround(*File, Token);
        if (Container &&
            (!Container->IsImplementation || Token < Container->HeadingEnd))
          continue;
        const Routine Code = routineAround(*File, Container, Token);
        bool UsesSelf = false;
        for (const SourceToken &Part :
             File->tokens().slice(Code.Begin, Code.End - Code.Begin))
          if (Part.Kind == Form::Word || Part.Kind == Form::Define)
            forEachWord(File->text(Part), [&](StringRef Word) {
              ReflectedNames.try_emplace(Word, Where);
              UsesSelf |= Word == "self";
            });
        const bool IsOfOneClass =
            Container && Container->Class != "NSObject" && UsesSelf;
        if (IsOfOneClass)
          ReflectingClasses.try_emplace(Container->Class, Where);
        else if (Depth < MaxHelperDepth && isWord(Code.Name) &&
                 Seen.insert(Code.Name).second)
          Pending.emplace_back(Code.Name, Depth + 1);
      }
  }
}

std::optional<Place>
ReflectionFinder::over(const ClassLayout &Class,
                       ArrayRef<const ContainerText *> Family) {
  search();
  std::optional<Place> Where;
  auto Look = [&](const StringMap<Place> &Names, StringRef Name) {
    if (const auto It = Names.find(Name); It != Names.end() && !Where)
      Where = It->second;
  };
  for (const ContainerText *Container : Family) {
    Look(ReflectingClasses, Container->Class);
    Look(ReflectedNames, Container->Class);
  }
  for (const ClassLayout *Up = &Class; Up && !ReflectingClasses.empty();
       Up = Up->Super)
    Look(ReflectingClasses, Up->Facts->Superclass);
  return Where;
}

} // namespace objclayout

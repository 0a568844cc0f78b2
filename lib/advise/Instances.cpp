#include "advise/Instances.h"
#include "advise/Members.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "support/Plural.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

using Count = Instances::Count;

StringRef Instances::kindName() const {
  switch (Kind) {
  case Count::Many:
    return "many";
  case Count::Unknown:
    return "unknown";
  case Count::One:
    return "one";
  }
  llvm_unreachable("unknown count");
}

static bool endsWithAny(StringRef Name, std::initializer_list<StringRef> Ends) {
  return any_of(Ends, [&](StringRef End) { return Name.ends_with(End); });
}

/// What its place in the system's frameworks says about a class.
static std::optional<Instances> bySystemRole(const ClassLayout &Class,
                                             const ClassMembers &Members) {
  const Place &Where = Class.Facts->Where;
  if (any_of(Members.Protocols,
             [](StringRef Protocol) {
               return endsWithAny(Protocol,
                                  {"ApplicationDelegate", "SceneDelegate",
                                   "WKExtensionDelegate"});
             }) ||
      Members.Words.contains("applicationDidFinishLaunching") ||
      Members.Words.contains("didFinishLaunchingWithOptions"))
    return Instances{Count::One, "it is an app delegate", Where};
  for (const OutsideClass *Ancestor = firstOutsideAncestor(Class); Ancestor;
       Ancestor = Ancestor->OutsideSuper) {
    if (Ancestor->Name == "NSWindowController")
      return Instances{Count::One, "it is a window controller", Where};
    if (is_contained({"NSApplication", "UIApplication"}, Ancestor->Name))
      return Instances{Count::One, "it is the application", Where};
    if (endsWithAny(Ancestor->Name,
                    {"Cell", "CellView", "RowView", "ReusableView",
                     "HeaderFooterView", "CollectionViewItem",
                     "LayoutAttributes", "AnnotationView"}))
      return Instances{Count::Many, "it is a kind of " + Ancestor->Name, Where};
  }
  return std::nullopt;
}

static bool isCollection(StringRef Type) {
  return endsWithAny(Type, {"Array", "Set", "Dictionary", "Table", "Cache",
                            "vector", "deque", "list", "map", "set"});
}

/// "NSArray<Post *>", "NSDictionary<id, Post *>" or "for (Post *post in".
static bool isElementType(const SourceFile &File, unsigned Name) {
  if (File.spelling(Name + 1) != "*")
    return false;
  if (File.spelling(Name - 2) == "for" && File.spelling(Name + 3) == "in")
    return true;
  constexpr unsigned LongestArguments = 8;
  for (unsigned Index = Name; Index && Name - Index < LongestArguments;
       --Index) {
    if (File.spelling(Index) == "<")
      return isCollection(File.spelling(Index - 1));
    if (!isWord(File.spelling(Index)) &&
        !is_contained({"*", ","}, File.spelling(Index)))
      break;
  }
  return false;
}

/// "[Post]", "[String: Post]" or "Set<Post>".
static bool hasSwiftCollectionOf(StringRef Text, StringRef Name) {
  return occursIn(Text, Name, [](StringRef Before, StringRef After) {
    return After.starts_with("]")
               ? Before.ends_with("[") || Before.ends_with(": ")
               : After.starts_with(">") && Before.ends_with("Set<");
  });
}

/// Walks back from a token through the statements that enclose it, passing over
/// those that merely come before it, in search of the heading of a loop.
static bool isInLoop(const SourceFile &File, unsigned Token) {
  constexpr unsigned LongestMethod = 4000;
  unsigned Braces = 0, Parentheses = 0;
  bool IsInHeading = true;
  for (const unsigned Index :
       reverse(seq(Token - std::min(Token, LongestMethod), Token))) {
    const StringRef Part = File.spelling(Index);
    if (Part == "}") {
      ++Braces;
      IsInHeading = false;
    } else if (Braces) {
      Braces -= Part == "{";
    } else if (Part == "{") {
      IsInHeading = true;
    } else if (Part == ")") {
      ++Parentheses;
    } else if (Parentheses) {
      Parentheses -= Part == "(";
    } else if (Part == ";") {
      IsInHeading = false;
    } else if (IsInHeading && (is_contained({"for", "while", "do"}, Part) ||
                               Part.starts_with("enumerate"))) {
      return true;
    } else if (startsMethod(File, Index)) {
      break;
    }
  }
  return false;
}

/// Tests make objects in numbers that say nothing about the app.
static bool isTestCode(StringRef Path, const EditScope &Scope) {
  for (StringRef Root : Scope.Roots)
    Path = relativePath(Path, Root);
  return any_of(split(Path, '/'), [](StringRef Part) {
    return endsWithAny(Part.split('.').first, {"Test", "Tests"}) ||
           Part == "test" || Part == "tests";
  });
}

/// The first sign of many instances in one file, where a loop that makes them
/// goes before a collection that holds them.
static std::optional<Instances> signOfMany(StringRef Path, ProjectText &Project,
                                           StringRef Name,
                                           const ClassMembers &Members) {
  constexpr const char *IsElement = "it is a collection's element type";
  const std::optional<StringRef> Text = Project.textOf(Path);
  if (!Text)
    return std::nullopt;
  if (Path.ends_with(".swift")) {
    if (!hasSwiftCollectionOf(*Text, Name))
      return std::nullopt;
    return Instances{Count::Many, IsElement, {Path.str()}};
  }
  const SourceFile &File = *Project.file(Path);
  std::optional<Instances> Sign;
  for (unsigned Token : File.mentions(Name)) {
    const StringRef Selector = File.spelling(Token + 1);
    const auto Maker = Members.Factories.find(Selector);
    const bool Allocates =
        File.spelling(Token - 1) == "[" &&
        (Selector == "alloc" || Selector == "new" ||
         (Maker != Members.Factories.end() && !Maker->second.IsShared));
    if (Allocates && isInLoop(File, Token))
      return Instances{Count::Many, "it is allocated in a loop",
                       placeOf(File, Token)};
    if (!Sign && isElementType(File, Token))
      Sign = {Count::Many, IsElement, placeOf(File, Token)};
  }
  return Sign;
}

static Instances byUse(const ClassLayout &Class, ProjectText &Project,
                       const ClassMembers &Members) {
  const StringRef Name = writtenName(*Class.Facts, Project);
  Instances Result;
  for (StringRef Path :
       Project.ownNames().filesMentioning(Name, NameIndex::Use::InText)) {
    if (!isCode(Path) || isTestCode(Path, Project.scope()))
      continue;
    std::optional<Instances> Sign = signOfMany(Path, Project, Name, Members);
    if (Sign && Result.Kind == Count::Many)
      ++Result.Weight;
    else if (Sign)
      Result = std::move(*Sign);
  }
  if (Result.Kind == Count::Many)
    return Result;
  // Beside other factories, a shared instance is only a constant: +emptyRange.
  for (const auto &[Selector, Maker] : Members.Factories)
    if (Maker.IsShared &&
        (Selector.starts_with("shared") || Members.Factories.size() == 1))
      return {Count::One, "it has a shared instance", Maker.Where};
  return Result;
}

Instances instancesOf(const ClassLayout &Class, ProjectText &Project,
                      const HeapListing *Heap) {
  if (const uint64_t Live = Heap ? liveInstances(*Heap, Class).Count : 0)
    return {Live > 1 ? Count::Many : Count::One,
            "the heap has " + counted(Live, "instance"),
            {},
            Live,
            /*IsMeasured=*/true};
  const ClassMembers Members = membersOf(*Class.Facts, Project);
  if (std::optional<Instances> Role = bySystemRole(Class, Members))
    return *Role;
  return byUse(Class, Project, Members);
}

} // namespace objclayout

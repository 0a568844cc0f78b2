#include "indexer/Splitter.h"
#include "llvm/ADT/ArrayRef.h"

using namespace clang;
using namespace llvm;

namespace objclayout::libcxx {
namespace {

struct Extent {
  const Word *End;
  /// False if it has several names or bodies, or an #if gives it several
  /// beginnings or ends.
  bool IsPlain = true;
  /// The last '{' that is in no other bracket, and the first such ':'.
  const Word *Brace = nullptr, *Colon = nullptr;
};

class Splitter {
public:
  explicit Splitter(unsigned Version) : Version(Version) {}

  void splitNamespace(const Word *At);
  std::vector<Piece> Pieces;

private:
  const Word *addNamespace(const Word *At);
  const Word *addGlobal(const Word *First);
  const Word *addMember(const Word *First, size_t Class, StringRef ClassName);
  void add(Piece Whole, const Head &Start, const Extent &Text);
  void addNeverNeeded(const Word *Begin, const Word *End) {
    Pieces.push_back({.Begin = Begin, .End = End, .IsNeverNeeded = true});
  }

  const unsigned Version;
};

} // namespace

/// The word after a macro that stands for pragmas, or null if it is none.
static const Word *afterPragmaMacro(const Word *At) {
  if (!At->isMacro() ||
      llvm::none_of(
          std::array{"_PUSH", "_POP", "_IGNORED", "_WARNING", "_EPILOG"},
          [&](StringRef Part) { return At->Text.contains(Part); }))
    return nullptr;
  return At[1].is("(") ? At[1].next() : At + 1;
}

/// Whether a function's declaration goes on after the braces that end before
/// \p Next. They may hold an initializer, requirements or a try block.
static bool goesOn(const Word *Next) {
  const Word *Real = Next;
  while (Real->isConditional())
    ++Real;
  return Real->is("catch") ||
         Next->isOneOf({"{", ",", ";", "=", ":", "&&", "||"});
}

static Extent extentOf(const Word *First, const Head &Start) {
  Extent Text{First};
  const bool MayHaveBody =
      Start.Kind == Head::Function || Start.Kind == Head::Unknown;
  bool HasEnded = false, HasParameters = false;
  // It cannot end in an #if that it has opened.
  int OpenIfs = 0;
  while (Text.End->Kind != tok::eof && !Text.End->is("}") &&
         (OpenIfs || !HasEnded)) {
    const Word &At = *std::exchange(Text.End, Text.End->next());
    Text.IsPlain &= !HasEnded && !At.is("catch") &&
                    (OpenIfs || !At.isConditional() || At.is("if"));
    for (const Word &Each : ArrayRef(&At, Text.End))
      if (Each.isConditional())
        OpenIfs = Each.is("else")
                      ? std::max(OpenIfs, 1)
                      : std::max(OpenIfs + (Each.is("if") ? 1 : -1), 0);
    if (At.isConditional())
      continue;
    HasParameters |= At.is("(");
    const bool FollowsName = Start.Rest && &At >= Start.Rest;
    if (At.is("{"))
      Text.Brace = &At;
    else if (At.is(":") && !Text.Colon && FollowsName && !OpenIfs)
      Text.Colon = &At;
    else if (At.is(",") && Text.End[1].is("="))
      Text.IsPlain &= !FollowsName;
    HasEnded = At.is(";") ||
               (At.is("(") && (&At)[-1].is("_LIBCPP_NOEXCEPT_RETURN")) ||
               (At.is("{") && MayHaveBody && HasParameters &&
                (FollowsName || !Start.Rest) && !goesOn(Text.End));
  }
  return Text;
}

void Splitter::add(Piece Whole, const Head &Start, const Extent &Text) {
  Whole.End = Text.End;
  Pieces.push_back(std::move(Whole));
  const bool EndsInBraces = Text.Brace && Text.Brace->next() + 1 >= Text.End;
  if (Start.Kind == Head::Function && !Start.NeedsBody && Text.IsPlain &&
      EndsInBraces) {
    if (Text.Colon)
      addNeverNeeded(Text.Colon, Text.Brace);
    addNeverNeeded(Text.Brace + 1, Text.Brace->next() - 1);
  }
  if (Start.Kind != Head::Class || !Text.IsPlain || !EndsInBraces)
    return;
  const size_t Class = Pieces.size() - 1;
  for (const Word *At = Text.Brace + 1; At < Text.Brace->next() - 1;) {
    if (At->isConditional() || At->is(";"))
      ++At;
    else if (At->isOneOf({"public", "protected", "private"}))
      At += 2;
    else if (const Word *After = afterPragmaMacro(At))
      At = After;
    else
      At = addMember(At, Class, Start.Name);
  }
}

/// Whether the declaration has one name, and that is the only way to it.
static bool isFoundByName(const Head &Start, const Extent &Text) {
  if (!Text.IsPlain || Start.Kind == Head::Unknown)
    return false;
  // An enum declares its constants, and "struct S {...} s;" a variable.
  if (Start.Kind == Head::Class || Start.Kind == Head::Enum)
    return !Text.Brace ||
           (Start.Kind == Head::Class && Text.Brace->next()->is(";"));
  return Start.Kind != Head::Alias || !Start.Rest->is("{");
}

const Word *Splitter::addMember(const Word *First, size_t Class,
                                StringRef ClassName) {
  const Head Start = readHead(First, Version);
  const Extent Text = extentOf(First, Start);
  const bool IsVirtual =
      Start.IsVirtual || (Start.Kind == Head::Function &&
                          std::any_of(First, Text.End, [](const Word &Each) {
                            return Each.isOneOf({"override", "final"});
                          }));
  const bool IsField = Start.Kind == Head::Variable && !Start.IsStatic;
  const bool ShapesClass = IsField || IsVirtual || Start.Kind == Head::Using ||
                           Start.Name == ClassName ||
                           Start.Name == "static_assert";
  Piece Member{.Begin = First, .Parent = Class};
  if (isFoundByName(Start, Text) && !ShapesClass && !Start.Name.empty())
    Member.Needs = {Start.Name};
  add(std::move(Member), Start, Text);
  return Text.End;
}

const Word *Splitter::addGlobal(const Word *First) {
  // These expand to many an "extern template", each with its own ';'.
  if (First->isMacro() && First[1].is("(") &&
      (First->Text.contains("EXTERN_TEMPLATE") ||
       First->Text.contains("INSTANTIATION"))) {
    const Word *End = First[1].next();
    addNeverNeeded(First, End);
    return End;
  }
  const Head Start = readHead(First, Version);
  const Extent Text = extentOf(First, Start);
  Piece Global{.Begin = First};
  if (First->isOneOf(
          {"_LIBCPP_CTAD_SUPPORTED_FOR_TYPE", "_LIBCPP_DECLARE_STRONG_ENUM"})) {
    Global.Needs = {First[2].Text};
  } else if (Start.Kind == Head::Enum && Text.IsPlain &&
             std::any_of(First, Start.Rest,
                         [](const Word &Each) { return Each.is("class"); })) {
    Global.Needs = {Start.Name};
  } else if (isFoundByName(Start, Text)) {
    if (Start.Kind != Head::Using)
      Global.Needs = Start.Qualifiers;
    if (!Start.Name.empty())
      Global.Needs.push_back(Start.Name);
    // Nothing is deduced for a member, whose template is that of its class.
    if (Start.Arguments && First->is("template") &&
        (Start.Kind != Head::Function || Start.Qualifiers.empty()))
      Global.Types = typesInList(Start.Arguments);
    Global.IsNeverNeeded = First->is("static_assert") ||
                           (First->is("extern") && First[1].is("template")) ||
                           (Start.Kind == Head::Function &&
                            !Start.Qualifiers.empty() && !Start.NeedsBody);
  }
  if (Start.Qualifiers.empty() || Start.Kind == Head::Using) {
    Global.Kind = Start.Kind;
    Global.Name = Start.Name;
  }
  add(std::move(Global), Start, Text);
  return Text.End;
}

/// Returns the word after the '{', or null if \p At opens no namespace.
const Word *Splitter::addNamespace(const Word *At) {
  if (At->isMacro() && At->Text.contains("_NAMESPACE_")) {
    // Only its definition has the name of the namespace, so that stays.
    if (At->Text.contains("BEGIN") && !At->Text.ends_with("_STD"))
      Pieces.push_back({.Begin = At, .End = At});
    return At + 1;
  }
  if (At->is("extern") && At[1].Kind == tok::string_literal && At[2].is("{")) {
    // It stays, since it may hold an #include.
    Pieces.push_back({.Begin = At, .End = At});
    return At + 3;
  }
  const Word *Keyword = At + At->is("inline");
  if (!Keyword->is("namespace") || Keyword[2].is("="))
    return nullptr;
  for (At = Keyword + 1; !At->is("{"); ++At)
    if (At->isIdentifier() && !At->is("inline"))
      Pieces.push_back({.Begin = At, .End = At, .Needs = {At->Text}});
  return At + 1;
}

void Splitter::splitNamespace(const Word *At) {
  while (At->Kind != tok::eof) {
    if (At->isConditional() || At->isOneOf({";", "}"}))
      ++At;
    else if (const Word *After = afterPragmaMacro(At))
      At = After;
    else if (const Word *Inside = addNamespace(At))
      At = Inside;
    else
      At = addGlobal(At);
  }
}

std::vector<Piece> split(const HeaderText &Header, unsigned Version) {
  Splitter Cut(Version);
  Cut.splitNamespace(Header.Words.data());
  return std::move(Cut.Pieces);
}

} // namespace objclayout::libcxx

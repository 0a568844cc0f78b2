#include "indexer/Head.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace objclayout::libcxx {

/// The word after the '>' that closes \p Open, or null if that is a less-than.
static const Word *afterAngles(const Word *Open) {
  int Depth = 0;
  for (const Word *At = Open; At->Kind != tok::eof; At = At->next()) {
    if (At->isOneOf({";", ")", "}", "]"}))
      break;
    Depth += At->is("<") && At[-1].isIdentifier();
    Depth -= At->is(">") ? 1 : At->is(">>") ? 2 : 0;
    if (Depth <= 0)
      return At + 1;
  }
  return nullptr;
}

/// The word after a name such as "::a::b<c>", or null.
static const Word *afterName(const Word *At) {
  do {
    At += At->is("::");
    At += At->is("template");
    if (!At->isIdentifier())
      return nullptr;
    if ((++At)->is("<"))
      At = afterAngles(At);
  } while (At && At->is("::"));
  return At;
}

/// The word after the constraint that follows "requires", or null.
static const Word *afterConstraint(const Word *At) {
  while (true) {
    if (At->is("requires"))
      At = (At[1].is("(") ? At[1].next() : At + 1)->next();
    else if (At->is("("))
      At = At->next();
    else if (At->Text.starts_with("__is_") && At[1].is("("))
      At = At[1].next();
    else
      At = afterName(At);
    if (!At || !At->isOneOf({"&&", "||"}))
      return At;
    ++At;
  }
}

static bool isConstexpr(StringRef Text, unsigned Version) {
  unsigned Since = 0;
  if (Text.consume_front("_LIBCPP_CONSTEXPR_SINCE_CXX") &&
      llvm::to_integer(Text, Since))
    return Version >= Since;
  return Text.contains_insensitive("constexpr") || Text == "consteval";
}

/// Whether the word and any parentheses after it say nothing of the name.
static bool isSpecifier(const Word &Each) {
  return Each.isMacro() ||
         Each.isOneOf({"alignas", "__attribute__", "decltype", "explicit",
                       "__declspec", "__typeof__", "_Atomic"});
}

static bool isKeyword(const Word &Each) {
  return Each.isOneOf(
      {"auto",     "bool",    "char",      "char8_t",      "char16_t",
       "char32_t", "const",   "consteval", "constexpr",    "constinit",
       "double",   "extern",  "final",     "float",        "friend",
       "inline",   "int",     "long",      "mutable",      "short",
       "signed",   "static",  "template",  "thread_local", "typename",
       "unsigned", "virtual", "void",      "volatile",     "wchar_t"});
}

/// Reads from the word "operator" on.
static void readOperator(const Word *At, Head &Found) {
  At += At[1].is("(") ? 3 : 1;
  while (!At->is("(") && At->Kind != tok::eof)
    At = At->next();
  Found.Kind = Head::Function;
  Found.Name = {};
  Found.Arguments = At;
  Found.Rest = At->next();
}

Head readHead(const Word *First, unsigned Version) {
  Head Found;
  // For each #if that the head has opened and not closed.
  int Conditionals = 0;
  bool IsNameConditional = false;
  const Word *At = First;
  while (At && At->Kind != tok::eof) {
    if (At->isConditional()) {
      Conditionals += At->is("if") - At->is("endif");
      ++At;
      continue;
    }
    const bool IsAttribute = At->is("[") && At[1].is("[");
    if (!IsAttribute && At->isOneOf({"(", "=", ";", "{", ":", "[", ",", "}"}))
      break;
    const bool IsQualified = At != First && At[-1].is("::");
    if (!IsQualified && (At->isIdentifier() && !At->isMacro()))
      Found.Qualifiers.clear();
    Found.NeedsBody |= At->is("auto") || isConstexpr(At->Text, Version);
    Found.IsStatic |= At->is("static");
    Found.IsVirtual |= At->is("virtual");

    if (At->is("namespace"))
      return {};
    if (At->is("template") && At[1].is("<")) {
      At = afterAngles(At + 1);
    } else if (At->is("requires")) {
      At = afterConstraint(At + 1);
    } else if (At->is("operator")) {
      readOperator(At, Found);
      return Conditionals ? Head() : Found;
    } else if (isSpecifier(*At)) {
      Found.NeedsBody |= At[1].is("(") && At[2].is("auto");
      At = At[1].is("(") ? At[1].next() : At + 1;
    } else if (At->isOneOf({"class", "struct", "union", "enum", "typedef",
                            "using", "concept"})) {
      if (!Found.Kind)
        Found.Kind = At->is("enum")                        ? Head::Enum
                     : At->is("using")                     ? Head::Using
                     : At->isOneOf({"typedef", "concept"}) ? Head::Alias
                                                           : Head::Class;
      ++At;
    } else if (At->isIdentifier() && !isKeyword(*At)) {
      // "struct tm *localtime(...)" declares no class.
      if (Found.Kind == Head::Class && !Found.Name.empty() && !IsQualified)
        Found.Kind = Head::Unknown;
      Found.Name = At->Text;
      IsNameConditional = Conditionals;
      Found.Arguments = At[1].is("<") ? At + 1 : nullptr;
      At = Found.Arguments ? afterAngles(At + 1) : At + 1;
      if (At && At->is("::"))
        Found.Qualifiers.push_back(std::exchange(Found.Name, {}));
    } else {
      At = At->next();
    }
  }
  // A name may hide in the parentheses, as in "void (*handler)()".
  if (!At || At->Kind == tok::eof || At->isOneOf({",", "}"}) ||
      IsNameConditional ||
      (At->is("(") && (Found.Kind == Head::Alias || At[1].is("*") ||
                       At->next()->isOneOf({"(", "["}))))
    return {};

  Found.Rest = At;
  if (At->is("(")) {
    Found.Kind = Found.Name.empty() ? Head::Unknown : Head::Function;
    Found.Arguments = At;
    Found.Rest = At->next();
  } else if (Found.Kind == Head::Using && At->is("=")) {
    Found.Kind = Head::Alias;
  } else if (!Found.Kind && !Found.Name.empty()) {
    Found.Kind = Head::Variable;
  }
  return Found;
}

/// Whether \p Name has arguments, and a template's parameter among them.
static bool isDeduced(const Word *Name) {
  const Word *End = Name[1].is("<") ? afterAngles(Name + 1) : nullptr;
  return End && std::any_of(Name + 1, End, [](const Word &Each) {
           return Each.Text.size() > 1 && Each.Text[0] == '_' &&
                  llvm::isUpper(Each.Text[1]) && !Each.isMacro();
         });
}

SmallVector<StringRef> typesInList(const Word *Open) {
  const bool IsCall = Open->is("(");
  const Word *Close = (IsCall ? Open->next() : afterAngles(Open)) - 1;
  SmallVector<StringRef> Types;
  for (const Word *At = Open + 1; At < Close; ++At) {
    while (At->isOneOf({"const", "volatile"}))
      ++At;
    const Word *Last = At;
    while (Last[1].is("::"))
      Last += 2;
    // Whatever converts to a parameter's type may be passed, unless that has to
    // be deduced. And an argument "A::b" may be a constant.
    bool IsWhole = Last->isIdentifier() &&
                   (IsCall ? isDeduced(Last) : Last[1].is("<") || Last == At);
    for (; At < Close && !At->is(","); At = At->next()) {
      IsWhole &= At <= Last ||
                 !(At->isOneOf({"::", "=", "(", "..."}) || At->isConditional());
      if (At->is("<")) {
        const Word *After = afterAngles(At);
        if (!After)
          return {};
        At = After - 1;
      }
    }
    if (IsWhole)
      Types.push_back(Last->Text);
  }
  return Types;
}

} // namespace objclayout::libcxx

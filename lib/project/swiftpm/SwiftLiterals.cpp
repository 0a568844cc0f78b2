#include "project/swiftpm/SwiftLiterals.h"
#include "project/targets/BuildFile.h"
#include "project/targets/ScriptTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace objclayout::project {
namespace {

SwiftValue unknownAt(unsigned Line) {
  return {.Kind = SwiftValue::Unknown, .UnreadLine = Line};
}

void append(SwiftValue &To, SwiftValue More, unsigned Line) {
  if (To.Kind == SwiftValue::String && More.Kind == SwiftValue::String) {
    To.Text += More.Text;
  } else if (To.Kind == SwiftValue::String) {
    To = unknownAt(Line);
  } else {
    // Of `unknown + [a]`, the last element is still known.
    if (To.Kind == SwiftValue::Unknown || To.Kind == SwiftValue::Call)
      To = {.Items = {unknownAt(Line)}, .Label = To.Label};
    To.Kind = SwiftValue::List;
    if (More.Kind == SwiftValue::List)
      append_range(To.Items, More.Items);
    else
      To.Items.push_back(unknownAt(Line));
  }
  if (!To.UnreadLine && More.Kind != SwiftValue::Unknown)
    To.UnreadLine = More.UnreadLine;
}

/// Whether a condition of #if holds for a recent Swift on a Mac, if that is
/// plain to see.
std::optional<bool> decide(ArrayRef<ScriptToken> Condition) {
  TokenCursor Tokens(Condition);
  const bool IsNegated = Tokens.accept("!");
  const ScriptToken &Name = Tokens.take(), &First = Tokens.peek(1);
  Tokens.skip();
  if (!Tokens.atEnd())
    return std::nullopt;
  if (Name.is("os"))
    return First.isAnyOf({"macOS", "OSX"}) != IsNegated;
  if (Name.isAnyOf({"swift", "compiler"}))
    return First.is(">=") != IsNegated;
  if (Name.is("canImport") && First.isAnyOf({"Darwin", "ObjectiveC"}))
    return !IsNegated;
  return std::nullopt;
}

class ManifestReader {
public:
  explicit ManifestReader(ArrayRef<ScriptToken> Tokens) : Tokens(Tokens) {}
  SwiftManifest read();

  bool IsOversized = false;

private:
  /// The left side of `package.targets.append(x)` or `flags += x`.
  struct Mutation {
    enum Form { None, Assign, AppendAll, AppendOne, Other };
    Form Kind = None;
    SwiftValue *Value = nullptr; ///< Null if it cannot be told.
    StringRef Member;
  };

  SwiftValue copy(const SwiftValue &Value, unsigned Depth = 0);
  SwiftValue readString(const ScriptToken &Token);
  std::vector<SwiftValue> readItems();
  SwiftValue readOperand();
  SwiftValue readExpression();
  bool atExpressionEnd() const;
  Mutation readMutation(TokenCursor &From);
  void markChanged(ArrayRef<ScriptToken> Code);
  void skipStatement();
  void readConditional();
  void readStatement();

  TokenCursor Tokens;
  StringMap<SwiftValue> Variables;
  SwiftManifest Result;
  /// For each open #if, whether its branch is compiled and whether one was.
  std::vector<std::pair<std::optional<bool>, std::optional<bool>>> Branches;
  /// Variables that each name the one before twice double at every step.
  size_t BytesLeft = 16 << 20;
};

SwiftValue ManifestReader::copy(const SwiftValue &Value, unsigned Depth) {
  const size_t Cost = sizeof(Value) + Value.Text.size();
  IsOversized |= Cost > BytesLeft || Depth > MaxBuildFileNesting;
  if (IsOversized)
    return {};
  BytesLeft -= Cost;
  SwiftValue Copy{Value.Kind, Value.Text, {}, Value.Label, Value.UnreadLine};
  for (const SwiftValue &Item : Value.Items)
    Copy.Items.push_back(copy(Item, Depth + 1));
  return Copy;
}

SwiftValue ManifestReader::readString(const ScriptToken &Token) {
  SwiftValue Value{SwiftValue::String};
  bool IsCode = false;
  for (StringRef Part : split(Token.Text, Interpolation)) {
    if (!std::exchange(IsCode, !IsCode))
      Value.Text += Part;
    else if (Variables.contains(Part))
      append(Value, copy(Variables[Part]), Token.Line);
    else
      return unknownAt(Token.Line);
  }
  return Value.Kind == SwiftValue::String ? Value : unknownAt(Token.Line);
}

/// Reads up to and past the bracket that closes a list or a call.
std::vector<SwiftValue> ManifestReader::readItems() {
  std::vector<SwiftValue> Items;
  while (!Tokens.atEnd() && !Tokens.peek().closes()) {
    std::string Label;
    if (Tokens.peek(1).is(":") && Tokens.peek().Kind == ScriptToken::Word) {
      Label = Tokens.take().Text;
      Tokens.take();
    }
    const ArrayRef<ScriptToken> Start = Tokens.Rest;
    SwiftValue Item = readExpression();
    if (!Tokens.peek().is(",") && !Tokens.peek().closes()) {
      Item = unknownAt(Start.empty() ? 1 : Start.front().Line);
      while (!Tokens.atEnd() && !Tokens.peek().is(",") &&
             !Tokens.peek().closes())
        Tokens.skip();
    }
    Item.Label = std::move(Label);
    Items.push_back(std::move(Item));
    Tokens.accept(",");
  }
  Tokens.take();
  return Items;
}

SwiftValue ManifestReader::readOperand() {
  const ScriptToken &First = Tokens.peek();
  if (First.Kind == ScriptToken::String)
    return readString(Tokens.take());
  if (Tokens.accept("["))
    return {.Kind = SwiftValue::List, .Items = readItems()};
  if (Tokens.accept("(")) {
    std::vector<SwiftValue> Items = readItems();
    return Items.size() == 1 ? Items.front() : unknownAt(First.Line);
  }
  if (Tokens.accept("nil"))
    return {};
  if (First.Kind == ScriptToken::Word && Variables.contains(First.Text))
    return copy(Variables[Tokens.take().Text]);

  // "Target.Dependency.product", ".product" or "Package".
  if (!Tokens.accept(".") &&
      !is_contained({"Package", "PackageDescription", "Target", "Product",
                     "CSetting", "CXXSetting", "SupportedPlatform", "Platform",
                     "BuildSettingCondition", "CLanguageStandard",
                     "CXXLanguageStandard"},
                    StringRef(First.Text)))
    return unknownAt(First.Line);
  SwiftValue Call{SwiftValue::Call};
  do {
    if (Tokens.peek().Kind != ScriptToken::Word)
      return unknownAt(First.Line);
    Call.Text = Tokens.take().Text;
  } while (isUpper(Call.Text.front()) && Tokens.accept("."));
  if (!Tokens.peek().StartsLine && Tokens.accept("("))
    Call.Items = readItems();
  return Call;
}

/// Stops at what it does not understand, which the caller has to notice.
SwiftValue ManifestReader::readExpression() {
  const unsigned Line = Tokens.peek().Line;
  SwiftValue Value = readOperand();
  while (Tokens.accept("+")) {
    append(Value, readOperand(), Line);
    // Pass over a call of the manifest's own function, to keep the rest.
    while (Value.Kind == SwiftValue::List && !Value.Items.empty() &&
           Value.Items.back().Kind == SwiftValue::Unknown &&
           !Tokens.peek().StartsLine &&
           (Tokens.peek().Kind == ScriptToken::Word || Tokens.peek().is("(")))
      Tokens.skip();
  }
  return Value;
}

bool ManifestReader::atExpressionEnd() const {
  const ScriptToken &Next = Tokens.peek();
  return Next.StartsLine && !Next.isAnyOf({".", "?", ":", "??", "+", "&&", "||",
                                           "{", "else", "="});
}

ManifestReader::Mutation ManifestReader::readMutation(TokenCursor &From) {
  Mutation Change;
  Change.Member = From.take().Text;
  auto Variable = Variables.find(Change.Member);
  std::vector<StringRef> Members;
  bool IsIndexed = false;
  while (Change.Kind == Mutation::None) {
    if (From.accept("=")) {
      Change.Kind = Mutation::Assign;
    } else if (From.accept("+=")) {
      Change.Kind = Mutation::AppendAll;
    } else if (From.peek().is("[") && !From.peek().FollowsSpace) {
      IsIndexed = true;
      From.skip();
    } else if (From.peek().isAnyOf({"?", "!"}) && !From.peek().FollowsSpace) {
      From.take();
    } else if (!From.accept(".")) {
      return {};
    } else if (StringRef Name = From.take().Text; Name == "append") {
      Change.Kind = Mutation::AppendOne;
    } else if (Name.starts_with("remove") || Name.starts_with("insert") ||
               Name.starts_with("replace") || Name == "popLast") {
      Change.Kind = Mutation::Other;
    } else {
      Members.push_back(Change.Member = Name);
    }
  }
  if (Variable == Variables.end())
    return Change;
  Change.Value = &Variable->second;
  for (StringRef Name : Members) {
    if (Change.Value->Kind != SwiftValue::Call) {
      IsIndexed = true;
      break;
    }
    std::vector<SwiftValue> &Items = Change.Value->Items;
    auto Argument = std::ranges::find(Items, Name, &SwiftValue::Label);
    Change.Value = Argument != Items.end()
                       ? &*Argument
                       : &Items.emplace_back(SwiftValue{.Label = Name.str()});
  }
  if (IsIndexed)
    Change.Kind = Mutation::Other;
  return Change;
}

/// Marks all that \p Code, which is not evaluated, may change.
void ManifestReader::markChanged(ArrayRef<ScriptToken> Code) {
  for (size_t At = 0; At < Code.size(); ++At) {
    const ScriptToken &Token = Code[At];
    if (Token.Kind != ScriptToken::Word ||
        (At && Code[At - 1].isAnyOf({"let", "var"})))
      continue;
    // A member, of whatever the code before it gives.
    if (At && Code[At - 1].is(".")) {
      if (Token.isAnyOf({"cSettings", "cxxSettings", "exclude", "sources",
                         "publicHeadersPath"}) &&
          !Result.UnreadLine)
        if (TokenCursor From(Code.drop_front(At));
            readMutation(From).Kind != Mutation::None)
          Result.UnreadLine = Token.Line;
      continue;
    }
    if (!Variables.contains(Token.Text))
      continue;
    TokenCursor From(Code.drop_front(At));
    Mutation Change = readMutation(From);
    // It is passed to be changed. A package is an object, and needs no "&".
    if (At && (Code[At - 1].is("&") ||
               (Variables[Token.Text].Text == "Package" &&
                TokenCursor(Code).peek(At + 1).isAnyOf({")", ","}))))
      Change = {Mutation::Other, &Variables[Token.Text]};
    if (!Change.Value)
      continue;
    if (Change.Kind == Mutation::AppendAll ||
        Change.Kind == Mutation::AppendOne)
      append(*Change.Value, unknownAt(Token.Line), Token.Line);
    else
      Change.Value->UnreadLine = Token.Line;
  }
}

void ManifestReader::skipStatement() {
  const ArrayRef<ScriptToken> Start = Tokens.Rest;
  do
    Tokens.skip();
  while (!atExpressionEnd());
  markChanged(Start.drop_back(Tokens.Rest.size()));
}

/// Reads the line of an #if, #elseif, #else or #endif after its '#'.
void ManifestReader::readConditional() {
  const ScriptToken &Name = Tokens.take();
  const ArrayRef<ScriptToken> Condition = Tokens.Rest.take_until(
      [](const ScriptToken &Token) { return Token.StartsLine; });
  Tokens.Rest = Tokens.Rest.drop_front(Condition.size());
  if (Name.is("if"))
    Branches.emplace_back(false, false);
  if (Branches.empty())
    return;
  if (Name.is("endif"))
    return Branches.pop_back();
  auto &[IsCompiled, WasCompiled] = Branches.back();
  if (WasCompiled == false)
    WasCompiled = IsCompiled = Name.is("else") ? true : decide(Condition);
  else if (WasCompiled == true)
    IsCompiled = false;
}

void ManifestReader::readStatement() {
  if (Tokens.accept("#"))
    return readConditional();
  const auto Open = ArrayRef(Branches).take_back(MaxBuildFileNesting);
  if (is_contained(make_first_range(Open), false)) {
    do
      Tokens.skip();
    while (!Tokens.peek().StartsLine);
    return;
  }
  const bool IsCertain = !is_contained(make_first_range(Open), std::nullopt);
  const ArrayRef<ScriptToken> Start = Tokens.Rest;
  const unsigned Line = Start.front().Line;
  while (Tokens.peek().isAnyOf({"private", "fileprivate", "public"}))
    Tokens.take();
  if (Tokens.accept("let") || Tokens.accept("var")) {
    const std::string &Name = Tokens.take().Text;
    while (!atExpressionEnd() && !Tokens.peek().isAnyOf({"=", "{"}))
      Tokens.skip();
    SwiftValue Value = Tokens.accept("=") ? readExpression() : unknownAt(Line);
    if (!atExpressionEnd()) {
      Value = unknownAt(Line);
      skipStatement();
    }
    if (!IsCertain)
      Value.UnreadLine = Line;
    Variables[Name] = std::move(Value);
    return;
  }

  const Mutation Change = readMutation(Tokens);
  if (Change.Value && IsCertain && Change.Kind != Mutation::Other) {
    SwiftValue Value = readExpression();
    if (Change.Kind == Mutation::AppendOne && Value.Label != "contentsOf") {
      Value.Label.clear();
      Value = {.Kind = SwiftValue::List, .Items = {Value}};
    }
    if (atExpressionEnd()) {
      Value.Label = Change.Value->Label;
      if (Change.Kind == Mutation::Assign)
        *Change.Value = std::move(Value);
      else
        append(*Change.Value, std::move(Value), Line);
      return;
    }
  }
  Tokens.Rest = Start;
  skipStatement();
}

SwiftManifest ManifestReader::read() {
  while (!Tokens.atEnd())
    readStatement();
  for (auto &[Name, Value] : Variables)
    if (Value.Kind == SwiftValue::Call && Value.Text == "Package" &&
        (Name == "package" || Result.Package.Kind == SwiftValue::Absent))
      Result.Package = std::move(Value);
  return std::move(Result);
}

} // namespace

const SwiftValue &SwiftValue::operator[](StringRef Wanted) const {
  static const SwiftValue Nothing;
  auto Argument = std::ranges::find(Items, Wanted, &SwiftValue::Label);
  return Argument == Items.end() ? Nothing : *Argument;
}

unsigned SwiftValue::firstUnreadLine() const {
  unsigned Line = UnreadLine;
  for (const SwiftValue &Item : Items)
    Line = Line ? Line : Item.firstUnreadLine();
  return Line;
}

Expected<SwiftManifest> parseSwiftManifest(StringRef Text, StringRef Path) {
  auto Tokens = tokenizeScript(Text, ScriptLanguage::Swift, Path);
  if (!Tokens)
    return Tokens.takeError();
  ManifestReader Reader(*Tokens);
  SwiftManifest Manifest = Reader.read();
  if (Reader.IsOversized)
    return errorAt(
        {Path.str()},
        "its values grow past 16 MiB or 100 levels, the most that is read");
  return Manifest;
}

} // namespace objclayout::project

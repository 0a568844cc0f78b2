#include "project/pods/RubySpec.h"
#include "project/targets/BuildFile.h"
#include "project/targets/ScriptTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <list>

using namespace llvm;

namespace objclayout::project {
namespace {

bool isKnown(const json::Value &Value) {
  if (const json::Array *List = Value.getAsArray())
    return all_of(*List, isKnown);
  if (const json::Object *Hash = Value.getAsObject())
    return all_of(*Hash, [](const auto &Pair) {
      // Clang never sees the settings of Swift and of the linker.
      StringRef Key = Pair.first;
      return !Key.empty() && (isKnown(Pair.second) || Key.contains("SWIFT") ||
                              Key.contains("LDFLAGS"));
    });
  return !Value.getAsNull();
}

/// Past the limit of nesting, more than any limit of size.
size_t sizeOf(const json::Value &Value, unsigned Depth = 0) {
  if (Depth > MaxBuildFileNesting)
    return UINT32_MAX;
  size_t Size = sizeof(Value) + Value.getAsString().value_or("").size();
  if (const json::Array *List = Value.getAsArray())
    for (const json::Value &Item : *List)
      Size += sizeOf(Item, Depth + 1);
  if (const json::Object *Hash = Value.getAsObject())
    for (const auto &Pair : *Hash)
      Size += sizeOf(Pair.second, Depth + 1);
  return Size;
}

json::Value add(json::Value Left, const json::Value &Right) {
  if (Left.getAsString() && Right.getAsString())
    return (*Left.getAsString() + *Right.getAsString()).str();
  if (!Left.getAsArray() && !Right.getAsArray())
    return nullptr;
  if (!Left.getAsArray())
    Left = json::Array{nullptr};
  for (const json::Value &Item :
       Right.getAsArray() ? *Right.getAsArray() : json::Array{nullptr})
    Left.getAsArray()->push_back(Item);
  return Left;
}

/// Null unless \p Index is that of an item.
json::Value itemOf(const json::Value &List, StringRef Index) {
  const json::Array *Items = List.getAsArray();
  size_t Place = 0;
  // One null may stand for many items that are not known.
  return Items && isKnown(List) && to_integer(Index, Place) &&
                 Place < Items->size()
             ? (*Items)[Place]
             : nullptr;
}

/// Ruby leaves out the empty parts at the end.
json::Value splitText(StringRef Text, StringRef Separator) {
  if (Separator.trim().empty())
    return nullptr;
  json::Array Parts;
  for (StringRef Part : split(Text, Separator))
    Parts.push_back(Part.str());
  while (!Parts.empty() && Parts.back() == "")
    Parts.pop_back();
  return Parts;
}

bool bearsOnFlags(StringRef Attribute) {
  return is_contained({"compiler_flags", "pod_target_xcconfig", "xcconfig",
                       "requires_arc", "prefix_header_contents",
                       "prefix_header_file", "source_files", "exclude_files"},
                      Attribute);
}

json::Object &objectAt(json::Object &Parent, StringRef Key) {
  json::Value &Child = Parent[Key.str()];
  if (!Child.getAsObject())
    Child = json::Object();
  return *Child.getAsObject();
}

struct Spec {
  json::Object Attributes;
  std::list<Spec> Subspecs, Tests;
  const Spec *Parent = nullptr;

  void markUnread(unsigned Line) { Attributes.try_emplace("unread", Line); }
  void markSourcesUnread(unsigned Line) {
    Attributes.try_emplace("unread_sources", Line);
  }

  /// What Ruby's `spec.Member` gives.
  json::Value attribute(StringRef Member) const {
    const json::Value *Own =
        Attributes.get(Member == "base_name" ? "name" : Member);
    if (Own && Parent && Member == "name")
      return add(add(Parent->attribute(Member), "/"), *Own);
    return Own ? *Own : nullptr;
  }

  json::Object finish() {
    for (auto [Key, Children] :
         {std::pair("subspecs", &Subspecs), {"testspecs", &Tests}}) {
      json::Array Finished;
      for (Spec &Child : *Children)
        Finished.push_back(Child.finish());
      Attributes[Key] = std::move(Finished);
    }
    return std::move(Attributes);
  }
};

class SpecReader {
public:
  SpecReader(ArrayRef<ScriptToken> Tokens, StringRef Path)
      : Tokens(Tokens), Path(Path) {}
  Expected<json::Object> read();

private:
  struct Variable {
    json::Value Value = nullptr;
    /// The line of an assignment that may or may not have run.
    unsigned DoubtfulLine = 0;
  };

  json::Value copy(const json::Value &Value);
  json::Value lookUp(StringRef Name);
  json::Value readCode(StringRef Code);
  json::Value readString(const ScriptToken &Token);
  json::Value readOperand();
  json::Value readMethod(json::Value Receiver);
  json::Value readExpression();
  json::Value readList(bool IsBracketed);
  bool atStatementEnd() const;
  bool opensBlock(const ScriptToken &Previous) const;
  void skipStatement(const ScriptToken &Before = {});
  void readBlock(Spec *Subject, unsigned Depth, bool IsConditional);
  void readStatement(unsigned Depth, bool IsConditional);
  void readAttribute(Spec &Subject, unsigned Depth, bool IsConditional);
  void setAttribute(Spec &Subject, StringRef Platform, StringRef Name,
                    json::Value Value, bool IsConditional);

  TokenCursor Tokens;
  StringRef Path;
  Spec Root;
  bool HasRoot = false;
  std::list<Spec> Ignored;
  StringMap<Spec *> Specs;
  StringMap<Variable> Variables;
  /// The DoubtfulLine of a variable that the statement has used.
  unsigned UsedDoubtfulLine = 0;
  /// Variables that each name the one before twice double at every step.
  size_t BytesLeft = 16 << 20;
  std::optional<Problem> Failure;
};

json::Value SpecReader::copy(const json::Value &Value) {
  if (const size_t Size = sizeOf(Value); Size <= BytesLeft) {
    BytesLeft -= Size;
    return Value;
  }
  Failure = {.Where = {Path.str(), Tokens.peek().Line},
             .Message = "its values grow past 16 MiB or 100 levels, the most "
                        "that is read"};
  Tokens.Rest = {};
  return nullptr;
}

json::Value SpecReader::lookUp(StringRef Name) {
  if (Name == "__dir__")
    return sys::path::parent_path(Path).str();
  auto Entry = Variables.find(Name);
  if (Entry == Variables.end() || Specs.contains(Name))
    return nullptr;
  if (Entry->second.DoubtfulLine)
    UsedDoubtfulLine = Entry->second.DoubtfulLine;
  return copy(Entry->second.Value);
}

/// Reads what a string has in `#{}`, unless that has a `#{}` of its own.
json::Value SpecReader::readCode(StringRef Code) {
  const auto Inner =
      expectedToOptional(tokenizeScript(Code, ScriptLanguage::Ruby, Path));
  if (!Inner || Code.contains("#{"))
    return nullptr;
  const TokenCursor Outer = std::exchange(Tokens, TokenCursor(*Inner));
  json::Value Value = readExpression();
  const bool IsWhole = std::exchange(Tokens, Outer).atEnd();
  if (Failure)
    Failure->Where.Line = Tokens.peek().Line;
  return IsWhole ? std::move(Value) : nullptr;
}

json::Value SpecReader::readString(const ScriptToken &Token) {
  std::string Text;
  bool IsCode = false;
  for (StringRef Part : split(Token.Text, Interpolation)) {
    json::Value Value = std::exchange(IsCode, !IsCode) ? readCode(Part)
                        : json::isUTF8(Part)           ? json::Value(Part)
                                                       : json::fixUTF8(Part);
    if (!Value.getAsString())
      return nullptr;
    Text += *Value.getAsString();
  }
  return Text;
}

/// Reads `a, b` as a list, and `a => b, c: d` as a hash. Without brackets, a
/// lone value is just that.
json::Value SpecReader::readList(bool IsBracketed) {
  json::Array List;
  json::Object Hash;
  while (!Tokens.atEnd() && !Tokens.peek().closes()) {
    const bool HasLabel = Tokens.peek(1).is(":") &&
                          !Tokens.peek(1).FollowsSpace &&
                          Tokens.peek().Kind != ScriptToken::Punctuation;
    json::Value Item = HasLabel ? readString(Tokens.take()) : readExpression();
    if (Tokens.accept(HasLabel ? ":" : "=>"))
      Hash[Item.getAsString().value_or("").str()] = readExpression();
    else
      List.push_back(std::move(Item));
    if (!Tokens.accept(","))
      break;
  }
  if (IsBracketed) {
    for (; !Tokens.atEnd() && !Tokens.peek().closes(); Tokens.skip())
      List = json::Array{nullptr};
    Tokens.take();
  }
  if (!Hash.empty() && List.empty())
    return Hash;
  if (!IsBracketed && List.size() == 1)
    return std::move(List.front());
  return List;
}

json::Value SpecReader::readOperand() {
  const ScriptToken &First = Tokens.take();
  if (First.Kind == ScriptToken::String) {
    json::Value Text = readString(First);
    while (Tokens.peek().Kind == ScriptToken::String &&
           !Tokens.peek().StartsLine)
      Text = add(std::move(Text), readString(Tokens.take()));
    return Text;
  }
  if (First.is("{") && Tokens.accept("}"))
    return json::Object();
  if (First.opens()) {
    json::Value List = readList(/*IsBracketed=*/true);
    if (const json::Array *Items = List.getAsArray(); Items && !First.is("["))
      return Items->size() == 1 ? Items->front() : nullptr;
    return List;
  }
  if (First.isAnyOf({"true", "false"}))
    return First.is("true");
  if (First.is("nil"))
    return false;
  if (First.Kind == ScriptToken::Word && isDigit(First.Text.front())) {
    std::string Number = json::fixUTF8(First.Text);
    if (Tokens.peek().is(".") && isDigit(Tokens.peek(1).Text.c_str()[0]) &&
        Tokens.accept("."))
      Number += "." + json::fixUTF8(Tokens.take().Text);
    return Number;
  }
  if (const Spec *Subject = Specs.lookup(First.Text);
      Subject && Tokens.accept("."))
    return copy(Subject->attribute(Tokens.take().Text));
  return lookUp(First.isAnyOf({"$", "@"}) ? Tokens.take().Text : First.Text);
}

/// Reads what follows a dot.
json::Value SpecReader::readMethod(json::Value Receiver) {
  const ScriptToken &Name = Tokens.take();
  json::Value Arguments = json::Array();
  if (!Tokens.peek().FollowsSpace && Tokens.accept("("))
    Arguments = readList(/*IsBracketed=*/true);
  if (Name.isAnyOf({"freeze", "to_s", "dup", "strip", "chomp", "flatten"}))
    return Receiver;
  if (!Arguments.getAsArray())
    return nullptr;
  if (const std::optional<StringRef> Text = Receiver.getAsString();
      Text && Name.is("split") && Arguments.getAsArray()->size() == 1)
    return copy(splitText(
        *Text, Arguments.getAsArray()->front().getAsString().value_or("")));
  const json::Array *List = Receiver.getAsArray();
  if (!Name.is("join") || !List)
    return nullptr;
  json::Value Joined = "";
  for (const json::Value &Item : *List) {
    if (&Item != &List->front() && !Arguments.getAsArray()->empty())
      Joined = add(std::move(Joined), copy(Arguments.getAsArray()->front()));
    Joined = add(std::move(Joined), Item);
  }
  return Joined;
}

/// Null if it holds anything but literals, variables, "+", "[0]", split() and
/// join().
json::Value SpecReader::readExpression() {
  std::optional<json::Value> Sum;
  do {
    json::Value Term = readOperand();
    while (true) {
      if (Tokens.accept(".")) {
        Term = readMethod(std::move(Term));
      } else if (Tokens.peek().opens() && !Tokens.peek().FollowsSpace) {
        Term = Tokens.peek().is("[") && Tokens.peek(2).is("]") &&
                       Tokens.peek(1).Kind == ScriptToken::Word
                   ? itemOf(Term, Tokens.peek(1).Text)
                   : nullptr;
        Tokens.skip();
      } else {
        break;
      }
    }
    Sum = Sum ? add(std::move(*Sum), Term) : std::move(Term);
  } while (!Tokens.peek().StartsLine && Tokens.accept("+"));

  // An operator at the end of a line continues the expression.
  for (bool Continues = false;
       !Tokens.atEnd() && !Tokens.peek().closes() &&
       !Tokens.peek().isAnyOf({",", "=>", "do", "end", "if", "unless"}) &&
       (Continues || !Tokens.peek().StartsLine);
       Tokens.skip()) {
    if (Tokens.peek().is("{") && Tokens.peek(1).is("|") && Sum->getAsString())
      break;
    Continues = Tokens.peek().isAnyOf({"?", ":", "||", "&&", "+"});
    Sum = json::Value(nullptr);
  }
  return std::move(*Sum);
}

bool SpecReader::atStatementEnd() const {
  return Tokens.peek().StartsLine || Tokens.peek().isAnyOf({"end", "}"});
}

/// Whether the next token needs an `end`.
bool SpecReader::opensBlock(const ScriptToken &Previous) const {
  const ScriptToken &Next = Tokens.peek();
  if (Previous.is(".") || Tokens.peek(1).is(":"))
    return false;
  return Next.isAnyOf({"do", "def", "begin", "case", "class", "module"}) ||
         (Next.isAnyOf({"if", "unless", "while", "until", "for"}) &&
          (Next.StartsLine || Previous.isAnyOf({"=", "(", ",", "+="})));
}

/// Passes over the rest of a statement with its blocks, and doubts the specs
/// and variables that it names.
void SpecReader::skipStatement(const ScriptToken &Before) {
  const ScriptToken *Previous = &Before;
  for (size_t Depth = 0; !Tokens.atEnd(); Previous = &Tokens.take()) {
    const ScriptToken &Next = Tokens.peek();
    const bool Closes = Next.closes() || (Next.is("end") && !Previous->is("."));
    if (!Depth && Previous != &Before &&
        (Closes || Next.is("then") ||
         (Next.StartsLine && !Next.is(".") &&
          !Previous->isAnyOf({",", "=", "+", "||", "&&", "."}))))
      return;
    Depth += Next.opens() || opensBlock(*Previous);
    Depth -= Depth && Closes;
    if (Next.Kind != ScriptToken::Word || Previous->is("."))
      continue;
    StringRef Member = Tokens.peek(Tokens.peek(3).is(".") ? 4 : 2).Text;
    Spec *Subject = Specs.lookup(Next.Text);
    if (Subject && (!Tokens.peek(1).is(".") || bearsOnFlags(Member) ||
                    Member == "attributes_hash"))
      Subject->markUnread(Next.Line);
    if (Subject && Tokens.peek(1).is(".") &&
        (Member == "source_files" || Tokens.peek(2).is("subspec")))
      Subject->markSourcesUnread(Next.Line);
    if (auto Entry = Variables.find(Next.Text);
        Entry != Variables.end() &&
        Tokens.peek(1).isAnyOf({"=", "+=", "<<", ".", "[", "||"}))
      Entry->second.DoubtfulLine = Next.Line;
  }
}

void SpecReader::setAttribute(Spec &Subject, StringRef Platform, StringRef Name,
                              json::Value Value, bool IsConditional) {
  json::Object &All = Subject.Attributes;
  if (Name == "deployment_target") {
    objectAt(All, "platforms")[Platform.str()] = std::move(Value);
  } else if (Name == "platform") { // :ios, or :ios, '15.0'
    json::Array Parts = Value.getAsArray() ? *Value.getAsArray()
                                           : json::Array{std::move(Value)};
    if (!Parts.empty() && Parts.front().getAsString())
      objectAt(All, "platforms")[Parts.front().getAsString()->str()] =
          Parts.back();
  } else if (json::Object &Scope =
                 Platform.empty() ? All : objectAt(All, Platform);
             !IsConditional || (!Scope.get(Name) && Name.ends_with("_files"))) {
    // Of what may not be set at all, only a list of files is worth a guess.
    Scope[Name.str()] = std::move(Value);
  } else if (Name == "compiler_flags") {
    // What may be replaced must not settle a macro.
    Scope.erase(Name);
  } else if (json::Object *Settings = Scope.getObject(Name)) {
    for (StringRef Key : {"GCC_PREPROCESSOR_DEFINITIONS", "OTHER_CFLAGS",
                          "OTHER_CPLUSPLUSFLAGS"})
      Settings->erase(Key);
  }
}

/// Reads what follows `spec.`.
void SpecReader::readAttribute(Spec &Subject, unsigned Depth,
                               bool IsConditional) {
  const unsigned Line = Tokens.peek().Line;
  std::string Platform;
  if (Tokens.peek(1).is(".") &&
      Tokens.peek().isAnyOf(
          {"ios", "osx", "macos", "tvos", "watchos", "visionos"})) {
    Platform = Tokens.peek().is("macos") ? "osx" : Tokens.peek().Text;
    Tokens.Rest = Tokens.Rest.drop_front(2);
  }
  const std::string Name = json::fixUTF8(Tokens.take().Text);
  const ScriptToken &Operator = Tokens.peek();
  const bool Assigns = Tokens.accept("=");
  const bool AssignsBlock = Assigns && opensBlock(Operator);
  UsedDoubtfulLine = 0;
  json::Value Value = nullptr;
  if (Assigns ? !AssignsBlock
              : !atStatementEnd() && !Tokens.peek().isAnyOf({"do", "{"}))
    Value = readList(!Assigns && Tokens.accept("("));
  json::Value First = Value.getAsArray() && !Value.getAsArray()->empty()
                          ? Value.getAsArray()->front()
                          : Value;

  if (Name.ends_with("spec") && Tokens.peek().isAnyOf({"do", "{"})) {
    Spec &Child = (Name == "subspec"     ? Subject.Subspecs
                   : Name == "test_spec" ? Subject.Tests
                                         : Ignored)
                      .emplace_back();
    Child.Parent = &Subject;
    Child.Attributes["name"] = First.getAsString().value_or("Tests").str();
    if (IsConditional)
      Child.markUnread(Line);
    Tokens.take();
    return readBlock(&Child, Depth + 1, /*IsConditional=*/false);
  }
  IsConditional |= !atStatementEnd();
  if (bearsOnFlags(Name) &&
      (!Assigns || IsConditional || UsedDoubtfulLine || !isKnown(Value)))
    Subject.markUnread(Line);
  if (Name == "source_files" && (!Assigns || !isKnown(Value)))
    Subject.markSourcesUnread(Line);
  IsConditional |= UsedDoubtfulLine != 0;
  if (Name == "dependency" && First.getAsString())
    objectAt(Platform.empty() ? Subject.Attributes
                              : objectAt(Subject.Attributes, Platform),
             "dependencies")[First.getAsString()->str()] = json::Array();
  else if (Assigns)
    setAttribute(Subject, Platform, Name, std::move(Value), IsConditional);
  if (AssignsBlock)
    skipStatement(Operator);
  else if (!atStatementEnd())
    skipStatement();
}

void SpecReader::readStatement(unsigned Depth, bool IsConditional) {
  const ScriptToken &First = Tokens.peek();
  if (First.isAnyOf({"if", "unless", "elsif", "else"})) {
    Tokens.take();
    if (!First.is("else"))
      skipStatement();
    if (First.isAnyOf({"if", "unless"}))
      readBlock(nullptr, Depth + 1, /*IsConditional=*/true);
    return;
  }
  if (Tokens.accept("then"))
    return;
  if (First.is("Pod") && Tokens.peek(4).is("new") && !HasRoot) {
    HasRoot = true;
    while (!Tokens.atEnd() && !Tokens.take().isAnyOf({"do", "{"})) {
    }
    return readBlock(&Root, Depth + 1, /*IsConditional=*/false);
  }
  if (Spec *Subject = Specs.lookup(First.Text);
      Subject && Tokens.peek(1).is(".")) {
    Tokens.Rest = Tokens.Rest.drop_front(2);
    return readAttribute(*Subject, Depth, IsConditional);
  }
  const size_t Sigil = First.isAnyOf({"$", "@"});
  if (Tokens.peek(Sigil).Kind != ScriptToken::Word ||
      !Tokens.peek(Sigil + 1).isAnyOf({"=", "+="}))
    return skipStatement();

  const std::string &Name = Tokens.peek(Sigil).Text;
  const ScriptToken &Operator = Tokens.peek(Sigil + 1);
  Tokens.Rest = Tokens.Rest.drop_front(Sigil + 2);
  if (Tokens.peek().is("Pod")) // spec = Pod::Spec.new do |s|
    return;
  UsedDoubtfulLine = 0;
  if (opensBlock(Operator)) {
    Variables[Name] = {};
    return skipStatement(Operator);
  }
  json::Value Value = readList(/*IsBracketed=*/false);
  if (Operator.is("+="))
    Value = add(lookUp(Name), Value);
  if (IsConditional || !atStatementEnd())
    Variables[Name].DoubtfulLine = First.Line;
  else
    Variables[Name] = {std::move(Value), UsedDoubtfulLine};
  if (!atStatementEnd())
    skipStatement();
}

/// Reads up to and past an `end`. The block's parameter stands for \p Subject.
void SpecReader::readBlock(Spec *Subject, unsigned Depth, bool IsConditional) {
  const unsigned Line = Tokens.peek().Line;
  std::string Parameter;
  if (Subject && Tokens.accept("|")) {
    Parameter = Tokens.take().Text;
    Tokens.accept("|");
  }
  Spec *Outer = std::exchange(Specs[Parameter], Subject);
  while (!Failure && !Tokens.accept("end") && !Tokens.accept("}")) {
    if (Tokens.atEnd())
      Failure = {.Where = {Path.str(), Line},
                 .Message = "the file ends before the 'end' of this block; is "
                            "it truncated?"};
    else if (Depth > MaxBuildFileNesting)
      Failure = {.Where = {Path.str(), Line}, .Message = nestedTooDeeply()};
    else
      readStatement(Depth, IsConditional);
  }
  if (Outer)
    Specs[Parameter] = Outer;
  else
    Specs.erase(Parameter);
}

Expected<json::Object> SpecReader::read() {
  while (!Failure && !Tokens.atEnd())
    readStatement(0, /*IsConditional=*/false);
  if (Failure)
    return errorAt(Failure->Where, Failure->Message);
  if (!HasRoot)
    return errorAt({Path.str()}, "not a podspec: it has no Pod::Spec.new");
  return Root.finish();
}

} // namespace

Expected<json::Object> parseRubySpec(StringRef Text, StringRef Path) {
  auto Tokens = tokenizeScript(Text, ScriptLanguage::Ruby, Path);
  if (!Tokens)
    return Tokens.takeError();
  return SpecReader(*Tokens, Path).read();
}

} // namespace objclayout::project

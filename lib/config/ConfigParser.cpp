#include "config/Config.h"
#include "support/ShellWords.h"
#include "support/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace objclayout {
namespace {

constexpr uint64_t ConfigVersion = 2;
constexpr StringRef OwnKeys[] = {"version",
                                 "budgets",
                                 "rules",
                                 "exclude",
                                 "flags",
                                 "growth-tolerance",
                                 "view-growth-tolerance"};
constexpr StringRef QuoteHint =
    "; a pattern that begins with '*', '!', '[' or '{' needs quotes";

/// A scalar, and where it was written.
struct Word {
  std::string Text;
  Place Where;
};

/// Stops at the first fault, so it never descends into what it does not expect.
class ConfigParser {
public:
  ConfigParser(StringRef File, ArrayRef<StringRef> Options) : Options(Options) {
    Result.File = File;
    Sources.setDiagHandler(onSyntaxError, this);
  }

  Expected<Config> parse(StringRef Text);

private:
  using EntryReader = function_ref<void(const Word &, yaml::Node *)>;

  static void onSyntaxError(const SMDiagnostic &Error, void *Self);
  void fail(const Place &Where, const Twine &Message);
  Place placeOf(const yaml::Node *Node);
  Word readWord(yaml::Node *Node, const Twine &Wanted, const Place &Owner);
  std::vector<Word> readList(const Word &Key, yaml::Node *Node);
  void readMap(yaml::Node *Node, StringRef Wanted, EntryReader Read);
  uint64_t readNumber(const Word &Value, StringRef Unit, const Twine &Wanted);
  std::shared_ptr<const Globs> readGlob(const Word &Pattern);

  void readSetting(const Word &Key, yaml::Node *Value);
  void readVersion(const Word &Key, yaml::Node *Value);
  void readBudget(const Word &Pattern, yaml::Node *Value);
  void readRule(const Word &Key, yaml::Node *Value);
  void readTolerance(const Word &Key, yaml::Node *Value, Tolerance &Into);
  void readFlags(const Word &Key, yaml::Node *Value);
  void readDefault(const Word &Key, yaml::Node *Value);

  ArrayRef<StringRef> Options;
  SourceMgr Sources;
  Config Result;
  std::optional<Problem> Failure;
};

} // namespace

void ConfigParser::onSyntaxError(const SMDiagnostic &Error, void *Self) {
  auto &Parser = *static_cast<ConfigParser *>(Self);
  const bool HasGlob =
      Error.getLineContents().find_first_of("*!") != StringRef::npos;
  Parser.fail({Parser.Result.File, unsigned(std::max(Error.getLineNo(), 0)),
               unsigned(Error.getColumnNo() + 1)},
              "not valid YAML: " + Error.getMessage() +
                  (HasGlob ? QuoteHint : ""));
}

void ConfigParser::fail(const Place &Where, const Twine &Message) {
  if (!Failure)
    Failure = Problem{Severity::Error, Where, Message.str()};
}

Place ConfigParser::placeOf(const yaml::Node *Node) {
  const SMLoc Start = Node ? Node->getSourceRange().Start : SMLoc();
  if (!Sources.FindBufferContainingLoc(Start))
    return {Result.File};
  const auto [Line, Column] = Sources.getLineAndColumn(Start);
  return {Result.File, Line, Column};
}

Word ConfigParser::readWord(yaml::Node *Node, const Twine &Wanted,
                            const Place &Owner) {
  SmallString<64> Storage;
  if (auto *Scalar = dyn_cast_if_present<yaml::ScalarNode>(Node))
    return {Scalar->getValue(Storage).str(), placeOf(Node)};
  // To YAML, an unquoted *Cell is an alias.
  if (auto *Alias = dyn_cast_if_present<yaml::AliasNode>(Node)) {
    Alias->setSourceRange({SMLoc::getFromPointer(Alias->getName().data() - 1),
                           SMLoc::getFromPointer(Alias->getName().end())});
    fail(placeOf(Alias), "expected " + Wanted + QuoteHint);
  }
  fail(Owner, "expected " + Wanted);
  return {};
}

std::vector<Word> ConfigParser::readList(const Word &Key, yaml::Node *Node) {
  const std::string Wanted = "a value or a list for '" + Key.Text + "'";
  if (isa_and_present<yaml::NullNode>(Node))
    return {};
  auto *List = dyn_cast_if_present<yaml::SequenceNode>(Node);
  if (!List)
    return {readWord(Node, Wanted, Key.Where)};
  std::vector<Word> Words;
  for (yaml::Node &Item : *List) {
    // To YAML, an unquoted !Keep.m is a tag with no value.
    const StringRef Hint = isa<yaml::NullNode>(Item) ? QuoteHint : "";
    Words.push_back(readWord(&Item, Wanted + Hint, Key.Where));
    if (Failure)
      break;
  }
  return Words;
}

void ConfigParser::readMap(yaml::Node *Node, StringRef Wanted,
                           EntryReader Read) {
  if (isa_and_present<yaml::NullNode>(Node))
    return;
  auto *Map = dyn_cast_if_present<yaml::MappingNode>(Node);
  if (!Map)
    return fail(placeOf(Node), "expected lines such as '" + Wanted + "'");
  StringMap<unsigned> Lines;
  for (yaml::KeyValueNode &Entry : *Map) {
    const Word Key = readWord(Entry.getKey(), "a name", placeOf(&Entry));
    if (auto [First, IsNew] = Lines.try_emplace(Key.Text, Key.Where.Line);
        !IsNew)
      fail(Key.Where,
           "'" + Key.Text + "' is already set on line " + Twine(First->second));
    if (!Failure)
      Read(Key, Entry.getValue());
    if (Failure)
      return;
  }
}

uint64_t ConfigParser::readNumber(const Word &Value, StringRef Unit,
                                  const Twine &Wanted) {
  StringRef Digits = Value.Text;
  Digits.consume_back(Unit);
  uint64_t Number = 0;
  if (Digits.trim().getAsInteger(10, Number))
    fail(Value.Where, "expected " + Wanted + ", not '" + Value.Text + "'");
  return Number;
}

std::shared_ptr<const Globs> ConfigParser::readGlob(const Word &Pattern) {
  Expected<Globs> Matcher = Globs::create(Pattern.Text);
  if (Matcher)
    return std::make_shared<Globs>(std::move(*Matcher));
  fail(Pattern.Where, toString(Matcher.takeError()));
  return nullptr;
}

void ConfigParser::readVersion(const Word &Key, yaml::Node *Value) {
  const StringRef Wanted = "a version number";
  const Word Version = readWord(Value, Wanted, Key.Where);
  if (readNumber(Version, "", Wanted) > ConfigVersion)
    fail(Version.Where, "version " + Version.Text +
                            " needs a newer objc-layout; this one reads "
                            "version " +
                            Twine(ConfigVersion));
}

void ConfigParser::readBudget(const Word &Pattern, yaml::Node *Value) {
  const std::string Wanted = "a number of bytes for '" + Pattern.Text + "'";
  const uint64_t Bytes =
      readNumber(readWord(Value, Wanted, Pattern.Where), "bytes", Wanted);
  Result.Budgets.push_back(
      {Pattern.Text, Bytes, Pattern.Where, readGlob(Pattern)});
}

void ConfigParser::readRule(const Word &Key, yaml::Node *Value) {
  Expected<Rule> Kind = parseRule(Key.Text);
  if (!Kind)
    return fail(Key.Where, toString(Kind.takeError()));
  const StringRef Wanted = "off, note, warning or error";
  const Word Level = readWord(Value, Wanted, Key.Where);
  std::optional<Severity> &Setting = Result.Rules[*Kind];
  const std::string Name = StringRef(Level.Text).lower();
  for (Severity Each : {Severity::Note, Severity::Warning, Severity::Error})
    if (Name == severityName(Each))
      Setting = Each;
  // A YAML 1.1 program that rewrites the file turns "off" into "false".
  if (!Setting && Name != "off" && Name != "false")
    fail(Level.Where, "expected " + Wanted + ", not '" + Level.Text + "'");
}

void ConfigParser::readTolerance(const Word &Key, yaml::Node *Value,
                                 Tolerance &Into) {
  const StringRef Wanted = "bytes or a percentage, such as 16 or 10%";
  const Word Amount = readWord(Value, Wanted, Key.Where);
  const bool IsPercent = Amount.Text.ends_with('%');
  Into = {readNumber(Amount, IsPercent ? "%" : "bytes", Wanted), IsPercent};
}

/// A list has a flag in each item. A lone value is split as by a shell.
void ConfigParser::readFlags(const Word &Key, yaml::Node *Value) {
  const bool IsList = isa_and_present<yaml::SequenceNode>(Value);
  for (Word &Item : readList(Key, Value)) {
    std::string Storage;
    std::vector<StringRef> Words;
    if (IsList)
      Words = {Item.Text};
    else if (!splitShellWords(Item.Text, Storage, Words))
      return fail(Item.Where, "'flags' has a quote that is not closed");
    for (StringRef Flag : Words)
      Result.Flags.emplace_back(Flag);
  }
}

void ConfigParser::readDefault(const Word &Key, yaml::Node *Value) {
  if (!is_contained(Options, Key.Text)) {
    SmallVector<StringRef> Keys(Options);
    append_range(Keys, OwnKeys);
    std::string Hint = didYouMean(Key.Text, Keys);
    if (expectedToOptional(parseRule(Key.Text)))
      Hint = "; a rule belongs under 'rules:', indented";
    else if (Hint.empty())
      Hint = "; the keys are " + join(Keys, ", ");
    return fail(Key.Where, "unknown key '" + Key.Text + "'" + Hint);
  }
  OptionDefault Default{Key.Text, {}, Key.Where};
  for (Word &Item : readList(Key, Value))
    Default.Values.push_back(std::move(Item.Text));
  if (!Default.Values.empty())
    Result.Defaults.push_back(std::move(Default));
}

void ConfigParser::readSetting(const Word &Key, yaml::Node *Value) {
  if (Key.Text == "version")
    return readVersion(Key, Value);
  if (Key.Text == "growth-tolerance")
    return readTolerance(Key, Value, Result.Growth);
  if (Key.Text == "view-growth-tolerance")
    return readTolerance(Key, Value, Result.ViewGrowth);
  if (Key.Text == "budgets")
    return readMap(Value, "FeedItem: 64",
                   [&](const Word &K, yaml::Node *V) { readBudget(K, V); });
  if (Key.Text == "rules")
    return readMap(Value, "avoidable-padding: error",
                   [&](const Word &K, yaml::Node *V) { readRule(K, V); });
  if (Key.Text == "flags")
    return readFlags(Key, Value);
  if (Key.Text != "exclude")
    return readDefault(Key, Value);
  for (const Word &Pattern : readList(Key, Value))
    Result.Exclude.push_back(Pattern.Text);
}

/// A plain name beats any pattern, a pattern that spells out more beats one
/// that spells out less, and then the tighter budget wins.
static auto rankOf(const Budget &Limit) {
  const StringRef Pattern = Limit.Pattern;
  const int64_t Spelt =
      Pattern.size() - Pattern.count('*') - Pattern.count('?');
  return std::tuple(Pattern.find_first_of("*?[{") != StringRef::npos, -Spelt,
                    Limit.Bytes, Pattern);
}

Expected<Config> ConfigParser::parse(StringRef Text) {
  yaml::Stream Stream(Text, Sources, /*ShowColors=*/false);
  bool HasSettings = false;
  for (yaml::Document &Document : Stream) {
    yaml::Node *Root = Document.getRoot();
    if (!isa_and_present<yaml::NullNode>(Root) &&
        std::exchange(HasSettings, true))
      fail(placeOf(Root), "a second YAML document; remove the '---' above");
    readMap(Root, "exclude: [Pods]",
            [&](const Word &K, yaml::Node *V) { readSetting(K, V); });
    if (Failure)
      break;
  }
  if (Failure)
    return errorAt(Failure->Where, Failure->Message);
  sort(Result.Budgets,
       [](const Budget &A, const Budget &B) { return rankOf(A) < rankOf(B); });
  return std::move(Result);
}

Expected<Config> parseConfig(StringRef Text, StringRef File,
                             ArrayRef<StringRef> Options) {
  return ConfigParser(File, Options).parse(Text);
}

} // namespace objclayout

#include "project/xcode/BuildSettings.h"
#include "project/targets/BuildDescription.h"
#include "project/targets/BuildFile.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <fnmatch.h>

using namespace llvm;

namespace objclayout::project {
namespace {

bool isNameCharacter(char C) { return isAlnum(C) || C == '_'; }

/// Words, of which the last may still grow.
struct WordList {
  std::vector<std::string> Words;
  bool LastIsOpen = false;

  void append(StringRef Text) {
    if (Text.empty())
      return;
    if (!std::exchange(LastIsOpen, true))
      Words.emplace_back();
    Words.back() += Text;
  }
  void endWord() { LastIsOpen = false; }
};

/// Whether a value is split at spaces and loses its quotes.
enum class Form { String, List };

/// Xcode declares these as strings, so a list that names one does not split it.
bool isAlwaysString(StringRef Name) {
  return is_contained({"PRODUCT_NAME", "EXECUTABLE_NAME", "WRAPPER_NAME",
                       "PRODUCT_MODULE_NAME", "GCC_PREFIX_HEADER"},
                      Name) ||
         Name.ends_with("_BUILD_DIR") || Name.ends_with("_FOLDER_PATH");
}

/// The first of \p Wanted in \p Text that is outside every bracket.
size_t findOutsideBrackets(StringRef Text, StringRef Wanted) {
  size_t Depth = 0;
  for (auto [At, C] : enumerate(Text)) {
    if (!Depth && Wanted.contains(C))
      return At;
    Depth += C == '(' || C == '{';
    Depth -= Depth && (C == ')' || C == '}');
  }
  return StringRef::npos;
}

/// An operator that takes a path apart, or replaces a part with \p Argument.
std::optional<std::string> applyToPath(StringRef Name,
                                       std::optional<StringRef> Argument,
                                       StringRef Value) {
  StringRef File = Value.substr(Value.rfind('/') + 1);
  StringRef Folder = Value.drop_back(File.size());
  StringRef Base = sys::path::stem(File), Suffix = File.substr(Base.size());
  if (Name == "dir" && Argument)
    return (Argument->rtrim('/') + "/" + File).str();
  if (Name == "dir")
    return Folder.empty() ? "./" : Folder.str();
  if (Name == "file")
    return Argument ? (Folder + *Argument).str() : File.str();
  if (Name == "base")
    return Argument ? (Folder + *Argument + Suffix).str() : Base.str();
  if (Name == "suffix" && Argument)
    return (Folder + Base + "." + Argument->ltrim('.')).str();
  if (Name == "suffix")
    return Suffix.str();
  if (Name == "standardizepath") {
    SmallString<256> Path(Value);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/Value.starts_with("/"));
    return Path.str().str();
  }
  if (Name == "relativeto" && Argument)
    return std::filesystem::path(Argument->str())
        .lexically_relative(Value.str());
  if (Name == "isancestor" && Argument)
    return isWithin(Value, *Argument) && Value != *Argument ? "YES" : "NO";
  return std::nullopt;
}

/// \p Operator is such as "lower" or "default=3". An unknown one does nothing.
std::string applyOperator(StringRef Operator, StringRef Value) {
  auto [Name, Argument] = Operator.split('=');
  if (Name == "default")
    return (Value.empty() ? Argument : Value).str();
  if (Name == "lower")
    return Value.lower();
  if (Name == "upper")
    return Value.upper();
  if (Name == "not")
    return Value == "YES" ? "NO" : "YES";
  if (Name == "identifier" || Name == "c99extidentifier")
    return moduleName(Value);
  if (Name == "rfc1034identifier") {
    std::string Label = Value.str();
    std::ranges::replace_if(
        Label, [](char C) { return !isAlnum(C) && C != '.'; }, '-');
    return Label;
  }
  if (Name == "quote") {
    std::string Quoted;
    for (char C : Value)
      Quoted.append(StringRef(" \"'\\").contains(C), '\\').push_back(C);
    return Quoted;
  }
  if (Name == "truncatedversion") {
    SmallVector<StringRef> Numbers;
    Value.split(Numbers, '.');
    return join(ArrayRef(Numbers).take_front(3), ".");
  }
  return applyToPath(Name,
                     Operator.contains('=') ? std::optional(Argument)
                                            : std::nullopt,
                     Value)
      .value_or(Value.str());
}

/// Evaluates one expression.
class Evaluator {
public:
  explicit Evaluator(BuildSettings &Settings) : Settings(Settings) {}

  void expand(StringRef Text, Form How, WordList &Out);
  std::string expandString(StringRef Text);

private:
  /// A setting that is being evaluated, and the assignments below that in use.
  struct Active {
    StringRef Name;
    ArrayRef<const Assignment *> Below;
  };

  SmallVector<const Assignment *> stackOf(StringRef Name) const;
  bool holds(const Assignment &One) const;
  bool spend(size_t Bytes);
  void expandSetting(StringRef Name, Form How, WordList &Out);
  void expandDollar(StringRef &Rest, Form How, WordList &Out);
  void expandReference(StringRef Inside, Form How, WordList &Out);

  BuildSettings &Settings;
  SmallVector<Active> Evaluating;
  unsigned Depth = 0;
  /// Settings that each name the next one twice double at every step.
  size_t BytesLeft = 4 << 20;
};

bool Evaluator::holds(const Assignment &One) const {
  return all_of(One.Conditions, [&](const auto &Condition) {
    const auto &[Parameter, Pattern] = Condition;
    return !fnmatch(Pattern.c_str(),
                    Settings.Parameters.lookup(Parameter).c_str(), 0);
  });
}

SmallVector<const Assignment *> Evaluator::stackOf(StringRef Name) const {
  SmallVector<const Assignment *> Stack;
  for (const SettingTable *Level : Settings.Levels)
    for (const Assignment &One : Level->find(Name))
      if (holds(One))
        Stack.push_back(&One);
  return Stack;
}

bool Evaluator::spend(size_t Bytes) {
  // A long xcconfig file can add to one setting on hundreds of lines.
  constexpr unsigned MaxDepth = 10 * MaxBuildFileNesting;
  if (Bytes < BytesLeft && Depth < MaxDepth) {
    BytesLeft -= Bytes + 1;
    return true;
  }
  BytesLeft = 0;
  if (Settings.Oversized.empty())
    Settings.Oversized = Evaluating.empty() ? "a value" : Evaluating[0].Name;
  return false;
}

void Evaluator::expandSetting(StringRef Name, Form How, WordList &Out) {
  if (Name == "inherited" && !Evaluating.empty())
    Name = Evaluating.back().Name;
  if (Name.starts_with("XCODE_VERSION_") || Name.starts_with("SDK_VERSION") ||
      Name.starts_with("MAC_OS_X_VERSION_"))
    Settings.UsedVersion = Name;
  SmallVector<const Assignment *> Whole;
  auto Outer = std::ranges::find(Evaluating.rbegin(), Evaluating.rend(), Name,
                                 &Active::Name);
  ArrayRef<const Assignment *> Stack = Outer != Evaluating.rend()
                                           ? Outer->Below
                                           : ArrayRef(Whole = stackOf(Name));
  if (Stack.empty())
    return;
  const Assignment &Top = *Stack.back();
  Evaluating.push_back({Name, Stack.drop_back()});
  if (!Top.IsLiteral)
    expand(Top.Value, isAlwaysString(Name) ? Form::String : How, Out);
  else if (spend(Top.Value.size()))
    Out.append(Top.Value);
  Evaluating.pop_back();
}

std::string Evaluator::expandString(StringRef Text) {
  WordList Out;
  expand(Text, Form::String, Out);
  return join(Out.Words, "");
}

/// \p Inside is what stands between the brackets: "NAME_$(OTHER):lower".
void Evaluator::expandReference(StringRef Inside, Form How, WordList &Out) {
  auto TakePart = [&] {
    StringRef Part = Inside.take_front(findOutsideBrackets(Inside, ":"));
    Inside = Inside.substr(Part.size() + 1);
    return expandString(Part);
  };
  const std::string Name = TakePart();
  if (Inside.empty())
    return expandSetting(Name, How, Out);

  WordList Value;
  expandSetting(Name, How, Value);
  while (!Inside.empty()) {
    const std::string Operator = TakePart();
    if (Value.Words.empty())
      Value.Words.emplace_back();
    for (std::string &Word : Value.Words)
      if (spend(Word.size() + Operator.size()))
        Word = applyOperator(Operator, Word);
  }
  interleave(
      Value.Words, [&](StringRef Word) { Out.append(Word); },
      [&] { Out.endWord(); });
}

/// \p Rest begins after a '$'.
void Evaluator::expandDollar(StringRef &Rest, Form How, WordList &Out) {
  if (Rest.consume_front("(") || Rest.consume_front("{")) {
    StringRef Inside = Rest.take_front(findOutsideBrackets(Rest, ")}"));
    Rest = Rest.substr(Inside.size() + 1);
    return expandReference(Inside, How, Out);
  }
  StringRef Name = Rest.take_while(isNameCharacter);
  if (Name == "inherited" || !stackOf(Name).empty()) {
    Rest = Rest.drop_front(Name.size());
    return expandSetting(Name, How, Out);
  }
  Rest.consume_front("$");
  Out.append("$");
}

void Evaluator::expand(StringRef Text, Form How, WordList &Out) {
  if (!spend(Text.size()))
    return;
  ++Depth;
  char Quote = 0;
  for (StringRef Rest = How == Form::List ? Text.trim() : Text;
       !Rest.empty();) {
    const char Next = Rest.front();
    Rest = Rest.drop_front();
    const bool IsList = How == Form::List;
    if (Next == '$') {
      expandDollar(Rest, Quote ? Form::String : How, Out);
    } else if (IsList && Next == '\\' && !Rest.empty()) {
      Out.append(Rest.take_front());
      Rest = Rest.drop_front();
    } else if (IsList &&
               (Quote ? Next == Quote : Next == '"' || Next == '\'')) {
      Quote = Quote ? '\0' : Next;
    } else if (IsList && !Quote && isSpace(Next)) {
      Out.endWord();
    } else {
      Out.append(StringRef(&Next, 1));
    }
  }
  --Depth;
}

} // namespace

bool SettingTable::assign(StringRef Key, StringRef Value) {
  StringRef Name = Key.take_while(isNameCharacter);
  Assignment New{Value.str()};
  for (StringRef Rest = Key.substr(Name.size()).trim(); !Rest.empty();) {
    if (!Rest.consume_front("[") || !Rest.contains(']'))
      return false;
    auto [Inside, After] = Rest.split(']');
    for (StringRef Condition : split(Inside, ',')) {
      auto [Parameter, Pattern] = Condition.split('=');
      New.Conditions.emplace_back(Parameter.trim(), Pattern.trim());
    }
    Rest = After.ltrim();
  }
  if (!Name.empty())
    Assignments[Name].push_back(std::move(New));
  return !Name.empty();
}

void SettingTable::assignLiteral(StringRef Name, const Twine &Value) {
  Assignments[Name].push_back({.Value = Value.str(), .IsLiteral = true});
}

ArrayRef<Assignment> SettingTable::find(StringRef Name) const {
  auto It = Assignments.find(Name);
  return It == Assignments.end() ? ArrayRef<Assignment>() : It->second;
}

std::string BuildSettings::text(StringRef Name) {
  return StringRef(expand(("$(" + Name + ")").str())).trim().str();
}

std::vector<std::string> BuildSettings::list(StringRef Name) {
  return expandList(("$(" + Name + ")").str());
}

bool BuildSettings::isOn(StringRef Name) {
  const std::string Value = text(Name);
  return !Value.empty() && StringRef("YyTt123456789").contains(Value.front());
}

std::string BuildSettings::expand(StringRef Text) {
  return Evaluator(*this).expandString(Text);
}

std::vector<std::string> BuildSettings::expandList(StringRef Text) {
  WordList Out;
  Evaluator(*this).expand(Text, Form::List, Out);
  return std::move(Out.Words);
}

} // namespace objclayout::project

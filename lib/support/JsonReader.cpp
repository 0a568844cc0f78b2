#include "support/JsonReader.h"
#include "support/Problem.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace objclayout {

/// Far above the five levels of a report, and far below a stack overflow.
static constexpr unsigned DeepestNesting = 100;

void JsonReader::fail(const Twine &Message) {
  if (Failure.empty()) {
    Failure = Message.str();
    FailureOffset = Text.size() - Rest.size();
  }
  Rest = {};
}

void JsonReader::failExpecting(StringRef What) {
  // The end may fall inside a word, as in "nul".
  fail((all_of(Rest, isLower) ? "the file is cut short; expected "
                              : "expected ") +
       What);
}

bool JsonReader::accept(StringRef Token) {
  Rest = Rest.drop_while(isSpace);
  return Rest.consume_front(Token);
}

void JsonReader::expect(StringRef Token, StringRef What) {
  if (!accept(Token))
    failExpecting(What);
}

void JsonReader::sequence(StringRef Close, function_ref<void()> ReadOne) {
  if (++Depth > DeepestNesting)
    fail("values are nested too deeply");
  if (Failure.empty() && !accept(Close)) {
    do
      ReadOne();
    while (accept(","));
    expect(Close, Close == "]" ? "',' or ']'" : "',' or '}'");
  }
  --Depth;
}

void JsonReader::object(function_ref<void(StringRef)> ReadValue) {
  expect("{", "a JSON object");
  std::string Unescaped;
  sequence("}", [&] {
    StringRef Key = quoted(Unescaped);
    expect(":", "':'");
    ReadValue(Key);
  });
}

void JsonReader::array(function_ref<void()> ReadElement) {
  expect("[", "an array");
  sequence("]", ReadElement);
}

/// The result points into the text, or into \p Unescaped if it had escapes.
StringRef JsonReader::quoted(std::string &Unescaped) {
  expect("\"", "a string");
  size_t Length = 0;
  bool HasEscapes = false;
  for (; Length < Rest.size() && Rest[Length] != '"'; ++Length)
    if (Rest[Length] == '\\') {
      HasEscapes = true;
      ++Length;
    }
  StringRef Contents = Rest.take_front(Length);
  if (HasEscapes && Length < Rest.size()) {
    Expected<json::Value> Parsed = json::parse(("\"" + Contents + "\"").str());
    if (errorToBool(Parsed.takeError()))
      fail("a string has a bad escape or is not UTF-8");
    else
      Contents = Unescaped = *Parsed->getAsString();
  }
  Rest = Rest.substr(Length);
  expect("\"", "the end of a string");
  return Contents;
}

std::string JsonReader::string() {
  std::string Unescaped;
  return accept("null") ? "" : quoted(Unescaped).str();
}

std::optional<uint64_t> JsonReader::number() {
  if (accept("null"))
    return std::nullopt;
  uint64_t Number = 0;
  if (Rest.consumeInteger(10, Number) || Rest.starts_with("."))
    failExpecting("a whole number");
  return Number;
}

void JsonReader::skip() {
  if (accept("null") || accept("true") || accept("false"))
    return;
  if (Rest.starts_with("{"))
    return object([&](StringRef) { skip(); });
  if (Rest.starts_with("["))
    return array([&] { skip(); });
  if (std::string Unescaped; Rest.starts_with("\"")) {
    quoted(Unescaped);
    return;
  }
  Rest.consume_front("-");
  if (Rest.empty() || !isDigit(Rest.front()))
    return failExpecting("a value");
  Rest = Rest.drop_while(
      [](char C) { return isDigit(C) || StringRef(".eE+-").contains(C); });
}

Error JsonReader::finish(StringRef Path) {
  Rest = Rest.drop_while(isSpace);
  if (!Rest.empty())
    fail("text follows the end of the JSON");
  if (Failure.empty())
    return Error::success();
  StringRef Before = Text.take_front(FailureOffset);
  unsigned Line = Before.count('\n') + 1;
  unsigned Column = Before.size() - Before.rfind('\n');
  return errorAt({Path.str(), Line, Column}, Failure);
}

} // namespace objclayout

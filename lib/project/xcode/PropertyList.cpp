#include "project/xcode/PropertyList.h"
#include "project/targets/BuildFile.h"
#include "project/xcode/Xml.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// After the first failure it reads nothing more.
class OpenStepReader {
public:
  OpenStepReader(StringRef Text, StringRef Path)
      : Rest(Text), Counted(Text.begin()), Path(Path) {}

  Expected<PlistValue> read() {
    PlistValue Root;
    readValue(Root, 0);
    skipBlanks();
    if (!Rest.empty())
      failExpecting("the end of the file");
    if (Failure)
      return errorAt(Failure->Where, Failure->Message);
    return Root;
  }

private:
  unsigned line();
  void fail(const Twine &Message);
  void failExpecting(StringRef What);
  void skipBlanks();
  bool accept(char Wanted);
  void readValue(PlistValue &Value, unsigned Depth);
  void readString(std::string &Text);
  void readEscape(std::string &Text);

  StringRef Rest;
  const char *Counted; ///< Where Line was last brought up to date.
  unsigned Line = 1;
  StringRef Path;
  std::optional<Problem> Failure;
};

unsigned OpenStepReader::line() {
  Line += std::count(std::exchange(Counted, Rest.begin()), Rest.begin(), '\n');
  return Line;
}

void OpenStepReader::fail(const Twine &Message) {
  if (!Failure)
    Failure = {Severity::Error, {Path.str(), line()}, Message.str()};
  Rest = Rest.drop_front(Rest.size());
}

void OpenStepReader::failExpecting(StringRef What) {
  if (Rest.empty())
    return fail("the file ends where " + What + " should be; is it truncated?");
  fail("not a valid project file: expected " + What);
}

void OpenStepReader::skipBlanks() {
  while (true) {
    Rest = Rest.drop_while(isSpace);
    if (Rest.consume_front("//"))
      Rest = Rest.substr(Rest.find('\n'));
    else if (Rest.consume_front("/*"))
      Rest = Rest.substr(Rest.find("*/")).substr(2);
    else
      return;
  }
}

bool OpenStepReader::accept(char Wanted) {
  skipBlanks();
  return Rest.consume_front(StringRef(&Wanted, 1));
}

void OpenStepReader::readValue(PlistValue &Value, unsigned Depth) {
  skipBlanks();
  Value.Line = line();
  if (Depth > MaxBuildFileNesting)
    return fail(nestedTooDeeply());
  if (accept('{')) {
    while (!Failure && !accept('}')) {
      PlistValue &Item = Value.Items.emplace_back();
      readString(Item.Key);
      if (!accept('='))
        failExpecting("'='");
      readValue(Item, Depth + 1);
      if (!accept(';'))
        failExpecting("';'");
    }
  } else if (accept('(')) {
    while (!Failure && !accept(')')) {
      readValue(Value.Items.emplace_back(), Depth + 1);
      if (!accept(',') && !Rest.starts_with(")"))
        failExpecting("',' or ')'");
    }
  } else if (accept('<')) { // Data, which no setting is.
    Rest = Rest.drop_while([](char C) { return isHexDigit(C) || isSpace(C); });
    if (!accept('>'))
      failExpecting("'>'");
  } else {
    readString(Value.Text);
  }
}

void OpenStepReader::readString(std::string &Text) {
  if (!Rest.starts_with("\"") && !Rest.starts_with("'")) {
    Text = Rest.take_while([](char C) {
      return isAlnum(C) || !isASCII(C) || StringRef("_./$-:+@~").contains(C);
    });
    Rest = Rest.drop_front(Text.size());
    if (Text.empty())
      failExpecting("a name or a value");
    return;
  }
  const char Quote = Rest.front();
  Rest = Rest.drop_front();
  while (true) {
    StringRef Plain =
        Rest.take_until([&](char C) { return C == Quote || C == '\\'; });
    Text += Plain;
    Rest = Rest.drop_front(Plain.size());
    if (Rest.consume_front(StringRef(&Quote, 1)))
      return;
    if (!Rest.consume_front("\\") || Rest.empty())
      return failExpecting("a closing quote");
    readEscape(Text);
  }
}

/// Reads what follows a backslash.
void OpenStepReader::readEscape(std::string &Text) {
  const bool IsUnicode = Rest.consume_front("U");
  StringRef Digits = IsUnicode ? Rest.take_front(4).take_while(isHexDigit)
                               : Rest.take_front(3).take_while(isDigit);
  if (unsigned Code = 0; !Digits.getAsInteger(IsUnicode ? 16 : 8, Code)) {
    char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Bytes;
    ConvertCodePointToUTF8(Code, End);
    Text.append(Bytes, End);
    Rest = Rest.drop_front(Digits.size());
  } else if (!IsUnicode) {
    size_t Control = StringRef("abfnrtv").find(Rest.front());
    Text +=
        Control == StringRef::npos ? Rest.front() : "\a\b\f\n\r\t\v"[Control];
    Rest = Rest.drop_front();
  }
}

PlistValue fromXml(XmlElement &Element) {
  PlistValue Value{.Line = Element.Line};
  if (Element.Name != "dict" && Element.Name != "array")
    Value.Text = std::move(Element.Text);
  std::string Key;
  for (XmlElement &Child : Element.Children) {
    if (Child.Name == "key")
      Key = std::move(Child.Text);
    else
      Value.Items.emplace_back(fromXml(Child)).Key = std::exchange(Key, "");
  }
  return Value;
}

} // namespace

const PlistValue &PlistValue::operator[](StringRef Wanted) const {
  static const PlistValue Absent;
  for (const PlistValue &Item : reverse(Items))
    if (Item.Key == Wanted)
      return Item;
  return Absent;
}

std::vector<std::string> PlistValue::strings() const {
  std::vector<std::string> Texts;
  if (!Text.empty())
    Texts.push_back(Text);
  for (const PlistValue &Item : Items)
    Texts.push_back(Item.Text);
  return Texts;
}

Expected<PlistValue> parsePropertyList(StringRef Text, StringRef Path) {
  if (!Text.ltrim().starts_with("<"))
    return OpenStepReader(Text, Path).read();
  Expected<XmlElement> Root = parseXml(Text, Path);
  if (!Root)
    return Root.takeError();
  if (Root->Name != "plist" || Root->Children.empty())
    return errorAt({Path.str(), Root->Line}, "not a property list");
  return fromXml(Root->Children.front());
}

} // namespace objclayout::project

#include "project/xcode/Xml.h"
#include "project/targets/BuildFile.h"
#include <expat.h>

using namespace llvm;

namespace objclayout::project {
namespace {

struct TreeBuilder {
  XML_Parser Parser;
  /// The document, and the elements that are open in it.
  std::vector<XmlElement> Open{1};
  std::string Refusal;

  void refuse(std::string Why) {
    Refusal = std::move(Why);
    XML_StopParser(Parser, /*resumable=*/XML_FALSE);
  }

  static void start(void *Data, const char *Name, const char **Attributes) {
    auto &Self = *static_cast<TreeBuilder *>(Data);
    XmlElement &New = Self.Open.emplace_back(XmlElement{Name});
    New.Line = XML_GetCurrentLineNumber(Self.Parser);
    for (; *Attributes; Attributes += 2)
      New.Attributes[Attributes[0]] = Attributes[1];
    if (Self.Open.size() > MaxBuildFileNesting)
      Self.refuse(nestedTooDeeply());
  }

  static void end(void *Data, const char * /*Name*/) {
    std::vector<XmlElement> &Open = static_cast<TreeBuilder *>(Data)->Open;
    Open.end()[-2].Children.push_back(std::move(Open.back()));
    Open.pop_back();
  }

  static void text(void *Data, const char *Text, int Length) {
    static_cast<TreeBuilder *>(Data)->Open.back().Text.append(Text, Length);
  }

  /// Entities that name each other can stand for gigabytes.
  template <class... Unused> static void entity(void *Data, Unused...) {
    static_cast<TreeBuilder *>(Data)->refuse(
        "declares an XML entity, which Xcode's files never do");
  }
};

} // namespace

StringRef XmlElement::attribute(const std::string &Key) const {
  auto It = Attributes.find(Key);
  return It == Attributes.end() ? StringRef() : It->second;
}

std::vector<const XmlElement *>
XmlElement::descendants(StringRef Wanted) const {
  std::vector<const XmlElement *> Matches;
  for (const XmlElement &Child : Children) {
    if (Child.Name == Wanted)
      Matches.push_back(&Child);
    append_range(Matches, Child.descendants(Wanted));
  }
  return Matches;
}

Expected<XmlElement> parseXml(StringRef Text, StringRef Path) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> Owner(
      XML_ParserCreate("UTF-8"), XML_ParserFree);
  XML_Parser Parser = Owner.get();
  TreeBuilder Tree{Parser};
  XML_SetUserData(Parser, &Tree);
  XML_SetElementHandler(Parser, TreeBuilder::start, TreeBuilder::end);
  XML_SetCharacterDataHandler(Parser, TreeBuilder::text);
  XML_SetEntityDeclHandler(Parser, TreeBuilder::entity);
  // XML allows nothing before its declaration, but an editor may have put it.
  StringRef Document = Text.ltrim();
  if (XML_Parse(Parser, Document.data(), static_cast<int>(Document.size()),
                /*isFinal=*/XML_TRUE) == XML_STATUS_OK)
    return std::move(Tree.Open.front().Children.front());

  const XML_Error Code = XML_GetErrorCode(Parser);
  if (Code == XML_ERROR_NO_ELEMENTS || Code == XML_ERROR_UNCLOSED_TOKEN)
    Tree.Refusal = "the file ends too early; is it truncated?";
  else if (Tree.Refusal.empty())
    Tree.Refusal = std::string("not valid XML: ") + XML_ErrorString(Code);
  unsigned Line = XML_GetCurrentLineNumber(Parser) +
                  Text.drop_back(Document.size()).count('\n');
  return errorAt({Path.str(), Line}, Tree.Refusal);
}

} // namespace objclayout::project

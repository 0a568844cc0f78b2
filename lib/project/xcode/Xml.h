// XML as a tree: workspaces, schemes, and projects in the older format.

#ifndef OBJCLAYOUT_PROJECT_XCODE_XML_H
#define OBJCLAYOUT_PROJECT_XCODE_XML_H

#include "llvm/Support/Error.h"
#include <map>
#include <vector>

namespace objclayout::project {

struct XmlElement {
  std::string Name;
  std::map<std::string, std::string> Attributes;
  std::string Text;
  std::vector<XmlElement> Children;
  unsigned Line = 0;

  /// Empty if it is absent.
  llvm::StringRef attribute(const std::string &Key) const;
  /// The elements of this name at any depth below, in the file's order.
  std::vector<const XmlElement *> descendants(llvm::StringRef Wanted) const;
};

/// The root element of UTF-8 \p Text. \p Path is for messages.
llvm::Expected<XmlElement> parseXml(llvm::StringRef Text, llvm::StringRef Path);

} // namespace objclayout::project

#endif

#include "frontend/extract/Suppressions.h"
#include "syntax/SourceFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

static void readLine(StringRef Line, std::vector<std::string> &Rules) {
  for (StringRef Rest = Line.split("objc-layout:").second; !Rest.empty();
       Rest = Rest.split(')').second) {
    Rest = Rest.ltrim(" \t,");
    if (!Rest.consume_front("ignore(") && !Rest.consume_front("ignore ("))
      return;
    for (StringRef Rule : split(Rest.split(')').first, ','))
      if (!is_contained(Rules, Rule.trim()))
        Rules.push_back(Rule.trim().str());
  }
}

static bool leadsIntoClass(StringRef Line) {
  Line = Line.trim();
  return Line.empty() || Line.starts_with("//") || Line.starts_with("/*") ||
         Line.starts_with("*") || Line.starts_with("__attribute__") ||
         (Line.size() > 1 && isUpper(Line[0]) && isUpper(Line[1]) &&
          !Line.contains(';'));
}

void readIgnoredRules(StringRef Text, size_t Offset,
                      std::vector<std::string> &Rules) {
  // Generated code can put every class on one line.
  constexpr size_t Reach = 2048;
  size_t Start = Offset - std::min(Offset, Reach);
  Text = Text.slice(Start, std::min(Text.size(), Offset + Reach));
  if (!Text.contains("objc-layout:"))
    return;
  const SourceFile File("", Text.str());
  const unsigned Own = File.placeOf(Offset - Start).Line;
  for (unsigned Line = Own;
       Line && (Line == Own || leadsIntoClass(File.line(Line))); --Line)
    readLine(File.line(Line), Rules);
}

} // namespace objclayout

#include "support/Problem.h"
#include "support/Path.h"

using namespace llvm;

namespace objclayout {

StringRef severityName(Severity Level) {
  switch (Level) {
  case Severity::Note:
    return "note";
  case Severity::Warning:
    return "warning";
  case Severity::Error:
    return "error";
  }
  llvm_unreachable("unknown severity");
}

std::string displayPlace(const Place &Where) {
  std::string Text = displayPath(Where.File).str();
  if (Where.Line)
    Text += ":" + std::to_string(Where.Line);
  if (Where.Line && Where.Column)
    Text += ":" + std::to_string(Where.Column);
  return Text;
}

Error errorAt(const Place &Where, const Twine &Message) {
  return createStringError(displayPlace(Where) + ": " + Message);
}

} // namespace objclayout

#include "facts/Facts.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

// The selectors that objc4's AWZScanner and CoreScanner look for.
void AllocMethods::add(StringRef Selector) {
  Alloc |= Selector == "alloc";
  AllocWithZone |= Selector == "allocWithZone:";
  Core |= is_contained<StringRef>(
      {"new", "self", "class", "isKindOfClass:", "respondsToSelector:"},
      Selector);
}

std::string Cause::text() const {
  std::string Text = Reason;
  if (!Where.File.empty())
    Text += " (" + placeText({Where.File, Where.Line}) + ")";
  return Cure.empty() ? Text : Text + "; " + Cure;
}

StringRef Assumption::kindName() const {
  switch (Kind) {
  case Form::MissingHeader:
    return "missing-header";
  case Form::GuessedHeader:
    return "guessed-header";
  case Form::GuessedMacro:
    return "guessed-macro";
  case Form::GuessedPlatform:
    return "guessed-platform";
  case Form::GuessedCompiler:
    return "guessed-compiler";
  case Form::SystemSize:
    return "system-size";
  }
  llvm_unreachable("unknown kind of assumption");
}

Cause Assumption::cause() const {
  return {"assumes that " + Claim, Where, Cure};
}

} // namespace objclayout

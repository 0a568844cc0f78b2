#include "frontend/share/ConditionGuesser.h"
#include "frontend/internals/Internals.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace objclayout {

Truth ConditionGuesser::isDefined(StringRef Macro) {
  if (auto It = PP.getIdentifierTable().find(Macro);
      It != PP.getIdentifierTable().end() && It->second->hasMacroDefinition())
    return Truth::Yes;
  return DefinedSomewhere.contains(Macro) || Macro.starts_with("__")
             ? Truth::Maybe
             : Truth::No;
}

Truth ConditionGuesser::evaluate(ArrayRef<StringRef> Words, FileEntryRef File) {
  for (StringRef Operator : {"||", "&&"}) {
    const auto *At = llvm::find(Words, Operator);
    if (At == Words.end())
      continue;
    Truth Left = evaluate({Words.begin(), At}, File),
          Right = evaluate({At + 1, Words.end()}, File);
    return Operator == "||" ? std::max(Left, Right) : std::min(Left, Right);
  }
  if (Words.size() > 1 && Words[0] == "!")
    return !evaluate(Words.drop_front(), File);
  if (Words.size() > 1 && Words[0] == "defined")
    return isDefined(Words[Words.size() / 2]);
  if (Words.size() > 3 && Words[0] == "__has_include") {
    std::string Spelling = llvm::join(Words.drop_front(2).drop_back(), "");
    return findHeader(PP, StringRef(Spelling).trim("<>\""), Spelling[0] == '<',
                      File)
               ? Truth::Yes
               : Truth::No;
  }
  if (Words.size() != 1)
    return Truth::Maybe;
  if (isDigit(Words[0].front()))
    return Words[0] == "0" ? Truth::No : Truth::Yes;
  if (Truth Defined = isDefined(Words[0]); Defined != Truth::Yes)
    return Defined;
  const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Words[0]));
  if (Macro->getNumTokens() != 1 ||
      Macro->tokens().front().isNot(tok::numeric_constant))
    return Truth::Maybe;
  return PP.getSpelling(Macro->tokens().front()) == "0" ? Truth::No
                                                        : Truth::Yes;
}

} // namespace objclayout

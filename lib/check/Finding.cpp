#include "check/Finding.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace objclayout {

Finding findingFor(Rule Kind, const ClassLayout &Class, uint64_t Bytes,
                   const Twine &Message) {
  return {Kind,  ruleInfo(Kind).Default, &Class, Class.Facts->Where,
          Bytes, Message.str()};
}

bool ignores(const ClassLayout &Class, Rule Kind) {
  return is_contained(Class.Facts->IgnoredRules, ruleName(Kind));
}

} // namespace objclayout

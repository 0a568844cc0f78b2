// The rules of `check`, by the names that configs, comments and reports use.

#ifndef OBJCLAYOUT_CONFIG_RULE_H
#define OBJCLAYOUT_CONFIG_RULE_H

#include "support/Problem.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>

namespace objclayout {

enum class Rule {
  AvoidablePadding,
  SizeBudget,
  SizeGrowth,
  OverAlignedIvar,
  DuplicateClass,
  UnknownLayout,
};

struct RuleInfo {
  Rule Kind;
  llvm::StringRef Name; ///< "avoidable-padding"
  Severity Default;
  /// When it fires, why that matters, and what to do.
  llvm::StringRef Summary, Reason, Cure;
};

llvm::ArrayRef<RuleInfo> allRules();
const RuleInfo &ruleInfo(Rule Kind);
inline llvm::StringRef ruleName(Rule Kind) { return ruleInfo(Kind).Name; }

/// The error reads "unknown rule 'NAME'", with the nearest names.
llvm::Expected<Rule> parseRule(llvm::StringRef Name);

} // namespace objclayout

#endif

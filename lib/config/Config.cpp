#include "config/Config.h"
#include "files/Recording.h"
#include "support/Files.h"
#include "support/Plural.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace objclayout {

bool Tolerance::allows(uint64_t Old, uint64_t New) const {
  const uint64_t Margin =
      IsPercent ? SaturatingMultiply(Old, Amount) / 100 : Amount;
  return New <= Old || New - Old <= Margin;
}

std::string Tolerance::text() const {
  return IsPercent ? std::to_string(Amount) + "%" : counted(Amount, "byte");
}

const Budget *Config::budgetFor(StringRef Class) const {
  for (const Budget &Limit : Budgets)
    if (Limit.Matcher->matches(Class))
      return &Limit;
  return nullptr;
}

bool Config::hasBudgetByName(StringRef Class) const {
  const Budget *Limit = budgetFor(Class);
  return Limit && Limit->Pattern == Class;
}

Expected<Config> loadConfig(StringRef File, ArrayRef<StringRef> Options) {
  if (File.empty())
    return Config();
  Expected<std::string> Text = readText(File, recorded::files());
  if (!Text)
    return Text.takeError();
  // A file cut to nothing would lift every budget in silence.
  if (StringRef(*Text).trim().empty() && recorded::isFile(File))
    return errorAt({File.str()},
                   "is empty; delete it, or write 'version: 1' in it");
  Expected<Config> Read = parseConfig(*Text, File, Options);
  if (Read)
    Read->Text = std::move(*Text);
  return Read;
}

} // namespace objclayout

#include "config/Config.h"
#include "support/Files.h"
#include "support/Path.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

bool Tolerance::allows(uint64_t Old, uint64_t New) const {
  const uint64_t Margin =
      IsPercent ? SaturatingMultiply(Old, Amount) / 100 : Amount;
  return New <= Old || New - Old <= Margin;
}

const Budget *Config::budgetFor(StringRef Class) const {
  for (const Budget &Limit : Budgets)
    if (Limit.Matcher->matches(Class))
      return &Limit;
  return nullptr;
}

static std::string nearestConfig(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    std::string Path = absolutePath(".objc-layout.yml", Folder);
    // A dangling link is a config that cannot be read, not a missing one.
    if (sys::fs::exists(Path) || sys::fs::is_symlink_file(Path))
      return Path;
  }
  return "";
}

Expected<Config> loadConfig(StringRef Path, StringRef Folder,
                            ArrayRef<StringRef> Options) {
  const std::string File = Path.empty() ? nearestConfig(Folder) : Path.str();
  if (File.empty())
    return Config();
  Expected<std::string> Text = readText(File);
  if (!Text)
    return Text.takeError();
  // A file cut to nothing would lift every budget in silence.
  if (StringRef(*Text).trim().empty() && sys::fs::is_regular_file(File))
    return errorAt({File}, "is empty; delete it, or write 'version: 1' in it");
  return parseConfig(*Text, File, Options);
}

} // namespace objclayout

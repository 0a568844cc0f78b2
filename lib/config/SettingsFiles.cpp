#include "config/SettingsFiles.h"
#include "files/Recording.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

/// The usual one comes first.
static ArrayRef<StringRef> namesOf(SettingsKind Kind) {
  static constexpr StringRef Config[] = {".objc-layout.yml",
                                         ".objc-layout.yaml"};
  static constexpr StringRef Baseline[] = {".objc-layout-baseline.json"};
  return Kind == SettingsKind::Config ? ArrayRef(Config) : ArrayRef(Baseline);
}

StringRef usualName(SettingsKind Kind) { return namesOf(Kind).front(); }

std::string settingsIn(SettingsKind Kind, StringRef Folder) {
  for (StringRef Name : namesOf(Kind)) {
    std::string Path = absolutePath(Name, Folder);
    // A dangling link is a file that cannot be read, not a missing one.
    if (recorded::exists(Path) || recorded::isLink(Path))
      return Path;
  }
  return "";
}

/// A config may serve several repositories, but a baseline records one.
static StringRef nextFolder(SettingsKind Kind, StringRef Folder) {
  if (Kind == SettingsKind::Baseline && recorded::isFolder(Folder + "/.git"))
    return "";
  return sys::path::parent_path(Folder);
}

static std::string nearest(SettingsKind Kind, StringRef Folder) {
  for (; !Folder.empty(); Folder = nextFolder(Kind, Folder))
    if (std::string Path = settingsIn(Kind, Folder); !Path.empty())
      return Path;
  return "";
}

std::string findSettings(SettingsKind Kind, StringRef WorkingDirectory,
                         ArrayRef<std::string> Inputs) {
  std::string Path = nearest(Kind, WorkingDirectory);
  for (const std::string &Input : Inputs)
    if (Path.empty())
      Path = nearest(Kind, recorded::realPath(Input).value_or(""));
  return Path;
}

/// Whether \p Name is the usual one but for its case, its punctuation or its
/// extension. Without the leading dot the extension must be right, since
/// "objc-layout" is the program and "objc-layout.json" a report.
static bool looksLike(SettingsKind Kind, StringRef Name) {
  std::string Letters;
  for (char Letter : make_filter_range(Name, isAlnum))
    Letters += toLower(Letter);
  StringRef Rest = Letters;
  if (!Rest.consume_front("objclayout"))
    return false;
  Rest.consume_back("txt"); // As TextEdit and Notepad save it.
  if (Kind == SettingsKind::Baseline)
    return Rest == "baselinejson" || Rest == "baseline";
  Rest.consume_front("config") || Rest.consume_front("rc");
  return Rest == "yml" || Rest == "yaml" ||
         (Name.starts_with(".") &&
          is_contained<StringRef>({"", "json", "toml"}, Rest));
}

static Problem unreadFile(SettingsKind Kind, StringRef Path, StringRef InUse) {
  const StringRef Option =
      Kind == SettingsKind::Config ? "--config" : "--baseline";
  std::string Text = "was not read";
  if (!is_contained(namesOf(Kind), sys::path::filename(Path)))
    Text += "; rename it to " + usualName(Kind).str();
  else if (sys::path::parent_path(Path) == sys::path::parent_path(InUse))
    Text += ", since " + InUse.str() + " was; delete one of them";
  else
    Text += ", though it lies above classes that were checked; run check in "
            "its folder";
  return {Severity::Error,
          {Path.str()},
          Text + ", or choose the file with " + Option.str()};
}

std::vector<Problem> unreadSettings(SettingsKind Kind, StringRef InUse,
                                    ArrayRef<StringRef> Folders) {
  std::vector<Problem> Problems;
  StringSet<> Seen;
  auto Search = [&](StringRef Folder, bool HasOneInUse) {
    for (const vfs::directory_entry &Entry : recorded::list(Folder)) {
      const StringRef Path = Entry.path(), Name = sys::path::filename(Path);
      // Beside the file in use, one with another name is a copy or a variant.
      const bool IsMeant = HasOneInUse ? is_contained(namesOf(Kind), Name)
                                       : looksLike(Kind, Name);
      if (IsMeant && !recorded::isFolder(Path) &&
          (InUse.empty() || !recorded::isSameFile(Path, InUse)))
        Problems.push_back(unreadFile(Kind, Path, InUse));
    }
  };
  for (StringRef Folder : Folders) {
    // Above a repository, a file with a similar name is somebody else's.
    for (; !Folder.empty() && Seen.insert(Folder).second;
         Folder = nextFolder(SettingsKind::Baseline, Folder)) {
      const bool HasOneInUse = !InUse.empty() && isWithin(InUse, Folder);
      if (!HasOneInUse || Folder == sys::path::parent_path(InUse))
        Search(Folder, HasOneInUse);
      if (HasOneInUse)
        break;
    }
  }
  return Problems;
}

} // namespace objclayout

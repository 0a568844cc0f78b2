#include "project/xcode/ConfigFile.h"
#include "project/targets/BuildFile.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// Takes the next line off \p Rest, without its comment, and with the lines
/// that a final backslash joins to it.
std::string takeLine(StringRef &Rest, unsigned &Number) {
  std::string Joined;
  for (bool Continues = true; Continues && !Rest.empty(); ++Number) {
    StringRef Line;
    std::tie(Line, Rest) = Rest.split('\n');
    // Even inside quotes, as in a URL, two slashes start a comment.
    Line = Line.split("//").first.trim();
    Continues = Line.consume_back("\\");
    Joined += (Line + (Continues ? " " : "")).str();
  }
  return Joined;
}

bool assignLine(StringRef Line, SettingTable &Settings) {
  // The '=' in a condition is not the one that assigns.
  size_t Equals = Line.find_first_of("[=");
  while (Equals != StringRef::npos && Line[Equals] == '[')
    Equals = Line.find_first_of("[=", Line.find(']', Equals));
  if (Equals == StringRef::npos)
    return false;
  StringRef Value = Line.substr(Equals + 1).trim();
  Value.consume_back(";");
  return Settings.assign(Line.take_front(Equals), Value.rtrim());
}

class ConfigReader {
public:
  explicit ConfigReader(Disk &Files) : Files(Files) {}
  void read(const std::string &Path);

  ConfigFile Result;

private:
  bool include(StringRef Directive, const Place &Where);
  void giveUp(Severity Level, const Place &Where, const Twine &Why) {
    Result.Problems.push_back({Level, Where, Why.str()});
    Result.Unread.push_back(Where.File);
  }

  Disk &Files;
  std::vector<std::string> Including;
  /// Files that each include the next one twice double at every step.
  unsigned IncludesLeft = 1000;
};

void ConfigReader::read(const std::string &Path) {
  if (!Files.isFile(Path))
    return Result.Unread.push_back(Path);
  Expected<std::string> Text = readBuildFile(Path, Files);
  if (!Text) {
    Problem Failure = toProblem(Text.takeError());
    return giveUp(Severity::Error, Failure.Where, Failure.Message);
  }
  Including.push_back(Files.realPath(Path));
  unsigned Number = 1;
  for (StringRef Rest = *Text; !Rest.empty();) {
    const Place Where{Path, Number};
    const std::string Whole = takeLine(Rest, Number);
    StringRef Line = StringRef(Whole).trim();
    if (Line.consume_front("#")
            ? !include(Line.ltrim(), Where)
            : !Line.empty() && !assignLine(Line, Result.Settings))
      giveUp(Severity::Warning, Where,
             "ignoring this line, which is neither a setting nor an #include");
  }
  Including.pop_back();
}

/// Returns false if \p Directive is no #include.
bool ConfigReader::include(StringRef Directive, const Place &Where) {
  if (!Directive.consume_front("include"))
    return false;
  const bool IsOptional = Directive.consume_front("?");
  Directive = Directive.ltrim();
  if (!Directive.consume_front("\"") || !Directive.contains('"'))
    return false;
  StringRef Name = Directive.split('"').first;
  const std::string Path =
      Name.starts_with("<DEVELOPER_DIR>")
          ? Name.str()
          : absolutePath(Name, sys::path::parent_path(Where.File));
  // An optional file is a developer's own, unless `pod install` writes it.
  if (IsOptional && !Files.isFile(Path) && !Name.contains("Pods/"))
    return true;
  if (is_contained(Including, Files.realPath(Path))) {
    Result.Problems.push_back({Severity::Warning, Where,
                               "skipping this #include, as Xcode does, since "
                               "it forms a cycle with " +
                                   Path});
  } else if (Including.size() >= MaxBuildFileNesting || !IncludesLeft) {
    giveUp(Severity::Error, Where,
           "too many files are included; the most is 1000, nested " +
               Twine(MaxBuildFileNesting) + " deep");
  } else if (!IsOptional && !Files.isFile(Path) && !Name.contains("Pods/")) {
    Result.Problems.push_back({Severity::Warning, Where,
                               "cannot include " + Path + ": no such file"});
    Result.Unread.push_back(Path);
  } else {
    --IncludesLeft;
    read(Path);
  }
  return true;
}

} // namespace

ConfigFile readConfigFile(StringRef Path, Disk &Files) {
  ConfigReader Reader(Files);
  Reader.read(Path.str());
  return std::move(Reader.Result);
}

SettingTable parseSettings(StringRef Text) {
  SettingTable Settings;
  for (StringRef Line : split(Text, '\n'))
    assignLine(Line.trim(), Settings);
  return Settings;
}

} // namespace objclayout::project

#include "project/database/Database.h"
#include "project/folders/FolderContents.h"
#include "support/Files.h"
#include "support/Path.h"
#include "support/ShellWords.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {
namespace {

/// json::parse recurses, and an entry needs only two levels.
constexpr unsigned MaxNesting = 64;

/// The index of the quote that closes the JSON string opening at \p Open.
size_t endOfString(StringRef Text, size_t Open) {
  for (size_t At = Text.find('"', Open + 1); At != StringRef::npos;
       At = Text.find('"', At + 1)) {
    size_t Backslashes = At - 1 - Text.find_last_not_of('\\', At);
    if (Backslashes % 2 == 0)
      return At;
  }
  return Text.size();
}

/// The JSON object that \p Text starts with.
Expected<StringRef> leadingObject(StringRef Text) {
  unsigned Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char Next = Text[At];
    if (Next == '"')
      At = endOfString(Text, At);
    else if ((Next == '{' || Next == '[') && ++Depth > MaxNesting)
      return createStringError("this entry is nested too deeply");
    else if ((Next == '}' || Next == ']') && --Depth == 0)
      return Text.take_front(At + 1);
  }
  return createStringError("the file ends inside this entry");
}

/// Takes a file entry by entry, since fragments and the files that users join
/// from them have stray commas and no brackets, and to know each entry's line.
class FileReader {
public:
  FileReader(StringRef Path, StringRef Text, Disk &Files,
             function_ref<void(const DatabaseEntry &)> Visit,
             std::vector<Problem> &Problems)
      : Path(Path), Rest(Text), Counted(Text.begin()), Files(Files),
        Visit(Visit), Problems(Problems) {}

  void read(bool IsFragment);

private:
  Place here();
  void fail(const Twine &Message) {
    Problems.push_back({Severity::Error, here(), Message.str()});
  }
  Error readEntry(StringRef Text, bool IsFragment);
  Error readWords(const json::Object &Entry);

  StringRef Path, Rest;
  const char *Counted; ///< Where Line was last brought up to date.
  unsigned Line = 1;
  Disk &Files;
  function_ref<void(const DatabaseEntry &)> Visit;
  std::vector<Problem> &Problems;
  std::vector<StringRef> Words;
  std::string WordStorage;
};

Place FileReader::here() {
  Line += std::count(Counted, Rest.begin(), '\n');
  Counted = Rest.begin();
  return {Path.str(), Line};
}

void FileReader::read(bool IsFragment) {
  constexpr StringLiteral Separators = " \t\r\n,";
  Rest = Rest.ltrim();
  if (Rest.empty())
    return Problems.push_back(
        {Severity::Error, {Path.str()}, "the compile database is empty"});
  bool InList = false;
  for (; !Rest.empty(); Rest = Rest.ltrim(Separators)) {
    if (Rest.consume_front(InList ? "]" : "[")) {
      InList = !InList;
      continue;
    }
    if (!Rest.starts_with("{"))
      return fail("not a compile database: expected a JSON list of "
                  "objects with \"directory\", \"file\" and "
                  "\"command\" or \"arguments\"");
    Expected<StringRef> Text = leadingObject(Rest);
    if (!Text)
      return fail(toString(Text.takeError()));
    if (Error Failure = readEntry(*Text, IsFragment))
      fail(toString(std::move(Failure)));
    Rest = Rest.drop_front(Text->size());
  }
  if (InList)
    fail("the file ends before the ']' that closes its list");
}

Error FileReader::readWords(const json::Object &Entry) {
  Words.clear();
  if (const json::Array *Arguments = Entry.getArray("arguments")) {
    for (const json::Value &Argument : *Arguments) {
      if (!Argument.getAsString())
        return createStringError("\"arguments\" must hold only strings");
      Words.push_back(*Argument.getAsString());
    }
  } else if (std::optional<StringRef> Command = Entry.getString("command")) {
    if (!splitShellWords(*Command, WordStorage, Words))
      return createStringError("\"command\" has a quote that is not closed");
  }
  if (Words.empty())
    return createStringError("this entry has no \"command\" or \"arguments\"");
  return Error::success();
}

Error FileReader::readEntry(StringRef Text, bool IsFragment) {
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed) {
    // The position that leads the message counts from the start of the entry.
    std::string Cause = toString(Parsed.takeError());
    return createStringError("this entry is not valid JSON: " +
                             StringRef(Cause).split("]: ").second);
  }
  const json::Object &Entry = *Parsed->getAsObject();
  StringRef File = Entry.getString("file").value_or("");
  if (File.ends_with(".swift") || (File.empty() && Entry.get("module_name")))
    return Error::success();
  if (File.empty())
    return createStringError("not an entry of a compile database: it has no "
                             "\"file\"");
  if (Error Failure = readWords(Entry))
    return Failure;
  Visit({Files.locate(Entry.getString("directory").value_or("."),
                      sys::path::parent_path(Path)),
         File, Entry.getString("output").value_or(""), Words, IsFragment});
  return Error::success();
}

/// "Card.m.3fa1.json" from -gen-cdb-fragment-path, "Card.o.json" from -MJ.
bool isNamedLikeFragment(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return Name.contains(".m.") || Name.contains(".mm.") || Name.contains(".o.");
}

/// Returns whether \p Path is a fragment, and not some other JSON file.
bool readFragment(StringRef Path, Disk &Files,
                  function_ref<void(const DatabaseEntry &)> Visit,
                  std::vector<Problem> &Problems) {
  Expected<std::string> Text = readText(Path, Files.files());
  if (!Text) {
    Problems.push_back(toProblem(Text.takeError()));
    return true;
  }
  StringRef Contents = *Text;
  if (!isNamedLikeFragment(Path) &&
      !(Contents.contains("\"directory\"") && Contents.contains("\"file\"")))
    return false;
  FileReader(Path, Contents, Files, Visit, Problems).read(/*IsFragment=*/true);
  return true;
}

void readFragments(StringRef Folder, Disk &Files,
                   function_ref<void(const DatabaseEntry &)> Visit,
                   std::vector<Problem> &Problems) {
  bool Found = false;
  for (const FolderEntry &Entry : Files.listIfPresent(Folder))
    if (StringRef(Entry.Path).ends_with(".json") &&
        !sys::path::filename(Entry.Path).starts_with(".") &&
        Files.isFile(Entry.Path))
      Found |= readFragment(Entry.Path, Files, Visit, Problems);
  // -MJ leaves each fragment beside its object file.
  if (!Found)
    for (const std::string &Path : walkFolder(Folder, Files).JsonFiles)
      if (isNamedLikeFragment(Path))
        Found |= readFragment(Path, Files, Visit, Problems);
  if (!Found)
    Problems.push_back(
        {Severity::Error,
         {Folder.str()},
         "holds no compile_commands.json and no fragments of one; to "
         "read its sources without a database, leave out -p"});
}

} // namespace

std::optional<std::string> findDatabase(StringRef Folder, Disk &Files) {
  for (StringRef Name :
       {"compile_commands.json", ".compile", "build/compile_commands.json",
        "build/reports/compilation_db.json"})
    if (std::string Path = absolutePath(Name, Folder); Files.isFile(Path))
      return Path;
  return std::nullopt;
}

void readDatabase(StringRef Path, Disk &Files,
                  function_ref<void(const DatabaseEntry &)> Visit,
                  std::vector<Problem> &Problems) {
  std::optional<std::string> File = Path.str();
  if (Files.isFolder(Path))
    File = findDatabase(Path, Files);
  if (!File)
    return readFragments(Path, Files, Visit, Problems);
  Expected<std::string> Text = readText(*File, Files.files());
  if (!Text)
    return Problems.push_back(toProblem(Text.takeError()));
  FileReader(*File, *Text, Files, Visit, Problems).read(/*IsFragment=*/false);
}

} // namespace objclayout::project

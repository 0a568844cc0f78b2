#include "check/Implementations.h"
#include "files/Recording.h"
#include "support/FileKinds.h"
#include "syntax/SourceFile.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace objclayout {

static std::string textOf(StringRef Path) {
  return recorded::isFile(Path) ? recorded::bytesOf(Path).value_or("") : "";
}

/// Whether the token is NAME in "@implementation NAME", and not a category's.
static bool isImplemented(const SourceFile &File, unsigned Index) {
  return Index >= 2 && File.spelling(Index - 2) == "@" &&
         File.spelling(Index - 1) == "implementation" &&
         File.spelling(File.nextCode(Index + 1)) != "(";
}

/// Whether the token is NAME in "MACRO(NAME)" or "MACRO(NAME, ...)".
static bool isMacroArgument(const SourceFile &File, unsigned Index) {
  return Index >= 2 && File.spelling(Index - 1) == "(" &&
         isWord(File.spelling(Index - 2)) &&
         File.blankBefore(File.tokens()[Index - 2].Begin) &&
         is_contained<StringRef>({")", ","}, File.spelling(Index + 1));
}

std::optional<Place> findImplementation(StringRef Path, StringRef Class) {
  const SourceFile File(Path.str(), isCode(Path) ? textOf(Path) : "");
  for (unsigned Index : File.mentions(Class))
    if (isImplemented(File, Index) || isMacroArgument(File, Index))
      return File.placeOf(File.tokens()[Index].Begin);
  return std::nullopt;
}

static std::set<std::string> sourcesIn(const CheckScope &Scope) {
  std::set<std::string> Paths;
  for (StringRef File : Scope.Files.keys())
    Paths.insert(File.str());
  for (std::vector<std::string> Folders = Scope.Folders; !Folders.empty();) {
    const auto Entries = recorded::list(Folders.back());
    Folders.pop_back();
    for (const vfs::directory_entry &Entry : Entries) {
      const std::string Path = Entry.path().str();
      if (Entry.type() != sys::fs::file_type::directory_file) {
        if (isCode(Path))
          Paths.insert(Path);
      } else if (!sys::path::filename(Path).starts_with(".") &&
                 Scope.skippedVendor(Path + "/file").empty()) {
        Folders.push_back(Path);
      }
    }
  }
  return Paths;
}

/// A test that spares nearly every file the lexer.
static bool mayImplement(StringRef Text,
                         function_ref<bool(StringRef)> IsWanted) {
  while (!(Text = Text.split("implementation").second).empty())
    if (IsWanted(Text.ltrim().take_until([](char Letter) {
          return StringRef(" \t\r\n{(:;/@").contains(Letter);
        })))
      return true;
  return false;
}

std::map<std::string, Place>
findImplementations(const CheckScope &Scope,
                    function_ref<bool(StringRef)> IsWanted) {
  std::map<std::string, Place> Places;
  for (const std::string &Path : sourcesIn(Scope)) {
    std::string Text = isCode(Path) ? textOf(Path) : "";
    if (!mayImplement(Text, IsWanted))
      continue;
    const SourceFile File(Path, std::move(Text));
    for (unsigned Keyword : File.mentions("implementation"))
      if (const StringRef Name = File.spelling(Keyword + 1);
          isImplemented(File, Keyword + 1) && IsWanted(Name))
        Places.emplace(Name, File.placeOf(File.tokens()[Keyword + 1].Begin));
  }
  return Places;
}

} // namespace objclayout

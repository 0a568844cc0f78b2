#include "fix/NameReach.h"
#include "sdk/Embedded.h"
#include "support/Path.h"
#include "llvm/ADT/SetVector.h"
#include <fnmatch.h>

using namespace llvm;

namespace objclayout {

/// The -D flags of \p Setup, as directives.
static std::string definesOf(const CompileSetup &Setup) {
  std::string Lines;
  for (StringRef Word : Setup.Arguments)
    if (Word.consume_front("-D")) {
      const auto [Name, Body] = Word.split('=');
      Lines += ("#define " + Name + " " + Body + "\n").str();
    }
  return Lines;
}

void NameReach::addText(StringRef Key, StringRef Contents, bool IsOfSdk) {
  auto Entry = InMemory.find(Key);
  if (Entry == InMemory.end())
    Entry = InMemory.try_emplace(Key, "", Contents.str()).first;
  Inputs.push_back({&Entry->second, IsOfSdk});
}

void NameReach::setJob(const Analyzer &Builds, const Analysis &Analysed,
                       size_t Index) {
  const Project &Sources = Analysed.Sources;
  const CompileSetup &Setup = Sources.Setups[Sources.Jobs[Index].Setup];
  const ParsedJob &Job = *Analysed.Parsed[Index];
  Inputs.clear();
  HasAllInputs = Job.Finished;
  for (StringRef Path : Builds.filesReadBy(Job)) {
    if (const SourceFile *File = Text.file(Path))
      Inputs.push_back(
          {File, Setup.Sdk.ends_with(".sdk") && isWithin(Path, Setup.Sdk)});
    else
      HasAllInputs = false;
  }
  const std::string Defines = definesOf(Setup);
  addText(Defines, Defines, /*IsOfSdk=*/false);
  for (const GeneratedFile &File : Sources.Generated)
    if (!File.Text.empty())
      addText(File.Text, File.Text, /*IsOfSdk=*/false);
  // A table stands for headers of many names.
  for (const sdk::EmbeddedFile &File : sdk::embeddedFiles(""))
    if (File.name().ends_with(".table") ||
        binary_search(Job.HeaderNames, nameHash(File.name())))
      addText(File.name(), File.text(), /*IsOfSdk=*/true);
}

ArrayRef<NameReach::Paste> NameReach::pastesIn(const SourceFile &File) {
  auto [Entry, IsNew] = Pastes.try_emplace(&File);
  if (IsNew)
    for (const MacroText &Macro : File.macros())
      for (std::string &Pattern : Macro.pastes())
        Entry->second.push_back({std::move(Pattern), Macro.Name});
  return Entry->second;
}

bool NameReach::mayHold(
    ArrayRef<StringRef> Names,
    function_ref<bool(const SourceFile &, unsigned)> Matters) {
  SetVector<StringRef> Reached(from_range, Names);
  // The list grows as it is read.
  for (size_t Next = 0; Next < Reached.size();) {
    const std::string Name = Reached[Next++].str();
    for (const auto [File, IsOfSdk] : Inputs) {
      for (const auto &[Pattern, Macro] : pastesIn(*File))
        if (!fnmatch(Pattern.c_str(), Name.c_str(), 0))
          Reached.insert(Macro);
      for (unsigned Token : File->mentions(Name)) {
        if (File->tokens()[Token].Kind == SourceToken::Form::Define)
          Reached.insert(File->directive(Token).argument(0));
        else if (!IsOfSdk && Matters(*File, Token))
          return true;
      }
    }
  }
  return !HasAllInputs;
}

} // namespace objclayout

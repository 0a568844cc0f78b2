#include "cache/GeneratedGroups.h"
#include "support/Path.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

static std::string groupOf(StringRef Path) {
  return relativePath(Path, GeneratedRoot).split('/').first.lower();
}

GeneratedGroups::GeneratedGroups(ArrayRef<GeneratedFile> Files) {
  for (const GeneratedFile &File : Files)
    Groups[groupOf(File.Path)].push_back(&File);
  for (const auto &[Name, Group] : Groups) {
    std::set<StringRef> &Others = Named[Name];
    for (const GeneratedFile *File : Group) {
      addNamedIn(File->Text, Others);
      for (const std::string &Path : make_second_range(File->MapEntries))
        addNamedIn(Path, Others);
    }
  }
}

void GeneratedGroups::addNamedIn(StringRef Text,
                                 std::set<StringRef> &Names) const {
  for (size_t Start = Text.find(GeneratedRoot); Start != StringRef::npos;
       Start = Text.find(GeneratedRoot, Start + 1)) {
    const std::string Path =
        absolutePath(Text.substr(Start).split('"').first, "/");
    if (isWithin(GeneratedRoot, Path))
      Names.insert(make_first_range(Groups).begin(),
                   make_first_range(Groups).end());
    else if (const auto Group = Groups.find(groupOf(Path));
             Group != Groups.end())
      Names.insert(Group->first);
  }
}

std::set<StringRef>
GeneratedGroups::reachedBy(ArrayRef<CompileSetup> Setups) const {
  std::set<StringRef> Reached;
  for (const CompileSetup &Setup : Setups) {
    addNamedIn(Setup.Directory, Reached);
    for (const std::string &Word :
         concat<const std::string>(Setup.Arguments, Setup.ModuleMaps))
      addNamedIn(Word, Reached);
    for (const std::string &Overlay : make_first_range(Setup.Overlays))
      addNamedIn(Overlay, Reached);
  }
  for (SmallVector<StringRef> Pending(Reached.begin(), Reached.end());
       !Pending.empty();)
    for (StringRef Other : Named.at(Pending.pop_back_val()))
      if (Reached.insert(Other).second)
        Pending.push_back(Other);
  return Reached;
}

} // namespace objclayout

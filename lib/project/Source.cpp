#include "project/Source.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

void Source::setFile(StringRef Path, Disk &Files) {
  File = Files.realPath(Path);
  if (File == Path)
    return;
  std::string Folder = Files.realPath(sys::path::parent_path(Path));
  if (Folder != sys::path::parent_path(File))
    LinkFolder = std::move(Folder);
}

void SourceList::add(SourceList Other) {
  std::ranges::move(Other.Sources, std::back_inserter(Sources));
  for (auto &[Output, Header] : Other.PrecompiledFrom)
    PrecompiledFrom[Output] = std::move(Header);
  for (auto Paths : {&SourceList::Headers, &SourceList::PublishedHeaders,
                     &SourceList::MissingFiles})
    append_range(this->*Paths, Other.*Paths);
  append_range(Links, Other.Links);
  append_range(Problems, Other.Problems);
  addRoot(Other.Root);
}

void SourceList::addRoot(StringRef Folder) {
  if (!Folder.empty())
    Root = Root.empty() ? Folder.str() : commonFolder(Root, Folder).str();
}

} // namespace objclayout::project

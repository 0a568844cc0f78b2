#include "fix/SourceTree.h"
#include "fix/Permissions.h"
#include "fix/Rewrite.h"
#include "support/Path.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include <set>

using namespace llvm;

namespace objclayout {

static std::set<std::string> systemFolders(const Project &Sources) {
  std::set<std::string> Folders = {"/usr/include"};
  for (const CompileSetup &Setup : Sources.Setups) {
    for (ArrayRef Rest = Setup.Arguments; !Rest.empty();) {
      StringRef Value = Rest.consume_front();
      const bool IsRoot = Value.consume_front("-isysroot");
      if (!IsRoot && !Value.consume_front("-isystem") &&
          !Value.consume_front("-iframework"))
        continue;
      if (Value.empty() && !Rest.empty())
        Value = Rest.consume_front();
      // A sysroot may be "/", so only the folders with its headers count.
      for (StringRef Part : {"/usr/include", "/System"})
        Folders.insert(absolutePath((Value + (IsRoot ? Part : "")).str(),
                                    Setup.Directory));
    }
  }
  return Folders;
}

EditScope editScope(const ProjectRequest &Request, const Project &Sources,
                    std::function<bool(StringRef)> IsExcluded) {
  EditScope Scope;
  Scope.IsFrozen = [Folders = systemFolders(Sources),
                    IsExcluded = std::move(IsExcluded)](StringRef Path) {
    return IsExcluded(Path) || any_of(Folders, [&](StringRef Folder) {
             return isWithin(Path, Folder);
           });
  };
  Scope.SeesWholeProject =
      !Request.Databases.empty() || none_of(Request.Inputs, [](StringRef Path) {
        return Path.ends_with(".m") || Path.ends_with(".mm");
      });
  Scope.Headers = Sources.Headers;
  return Scope;
}

std::optional<std::string> SourceTree::read(StringRef Path) const {
  if (Replacements)
    if (auto Found = Replacements->find(Path.str());
        Found != Replacements->end())
      return Found->second;
  // Not readText: offsets and edits refer to the bytes as they are.
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer || (*Buffer)->getBufferSize() >= UINT32_MAX)
    return std::nullopt;
  return (*Buffer)->getBuffer().str();
}

const SourceFile *SourceTree::file(StringRef Path) {
  auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew)
    if (std::optional<std::string> Text = read(Path))
      Entry->second.emplace(Path.str(), std::move(*Text));
  return Entry->second ? &*Entry->second : nullptr;
}

const NameIndex &SourceTree::names() {
  if (Names)
    return *Names;
  Names.emplace(Linked);
  StringSet<> Seen;
  auto Add = [&](StringRef Path) {
    if (!Seen.insert(Path).second)
      return;
    if (auto Known = Files.find(Path); Known != Files.end() && Known->second)
      Names->addFile(Path, Known->second->text());
    else if (const std::optional<std::string> Text = read(Path))
      Names->addFile(Path, *Text);
  };
  for (const LinkInput &Input : Linked.Inputs)
    if (!Input.Unit->IsBinary)
      Add(Input.Unit->File);
  for (StringRef Header : Scope.Headers)
    Add(Header);
  return *Names;
}

const ClassText *SourceTree::textOf(const ClassLayout &Class) {
  const ClassFacts &Facts = *Class.Facts;
  if (Current.Class != &Class) {
    Current = {&Class};
    const SourceFile *Main =
        Facts.Blocks.empty() ? nullptr : file(Facts.Where.File);
    if (!Main || !Main->tokenAt(Facts.Where))
      return nullptr;
    Current.Implementation = Main;
    for (auto [Index, Block] : enumerate(Facts.Blocks)) {
      const StringRef Path = Block.Where.File;
      Current.Blocks.push_back(
          readBlock(Scope.IsFrozen(Path) ? nullptr : file(Path), Facts, Index));
    }
  }
  return Current.Implementation ? &Current : nullptr;
}

std::optional<Freedom> SourceTree::freedomOf(const ClassLayout &Class,
                                             Reach Limit) {
  const ClassText *Text = textOf(Class);
  if (!Text)
    return std::nullopt;
  return permittedMoves(*Text, *this, Limit);
}

std::vector<Edit> SourceTree::editsFor(const Plan &Fix) {
  const ClassText *Text = textOf(*Fix.Class);
  return Text ? rewrite(*Text, Fix.Moves) : std::vector<Edit>();
}

} // namespace objclayout

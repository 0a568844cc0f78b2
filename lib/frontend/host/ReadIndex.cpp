#include "frontend/host/ReadIndex.h"
#include "support/FileKinds.h"

using namespace clang;

namespace objclayout {

std::vector<unsigned> ReadIndex::entriesOf(ArrayRef<FileEntryRef> Sources,
                                           FileManager &Files) {
  const std::deque<Observation> &Log = Disk.observations();
  for (; Scanned < Log.size(); ++Scanned)
    if (Log[Scanned].Kind == Observation::Aspect::Contents)
      Others[Log[Scanned].Path].push_back(Scanned);

  std::vector<unsigned> Entries;
  for (FileEntryRef Source : Sources) {
    auto [Entry, IsNew] = BySource.try_emplace(Source);
    if (SmallString<256> Real;
        IsNew &&
        !Files.getVirtualFileSystem().getRealPath(Source.getName(), Real))
      if (auto Read = Others.find(Real); Read != Others.end()) {
        Entry->second = Read->second.pop_back_val();
        if (Read->second.empty())
          Others.erase(Read);
      }
    if (Entry->second)
      Entries.push_back(*Entry->second);
  }
  return Entries;
}

void ReadIndex::addOtherEntries(ArrayRef<uint32_t> HeaderNames,
                                std::vector<unsigned> &Entries) const {
  for (const auto &[Path, Reads] : Others)
    if (!isHeader(Path) || llvm::binary_search(HeaderNames, nameHash(Path)))
      Entries.push_back(Reads.front());
}

} // namespace objclayout

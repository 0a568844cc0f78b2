#include "syntax/NameIndex.h"
#include "files/Recording.h"
#include "support/CacheEntry.h"
#include "support/FileKinds.h"
#include "support/Lists.h"
#include "support/Vendored.h"
#include "syntax/SourceFile.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"
#include <mutex>
#include <numeric>

using namespace llvm;

namespace objclayout {

using Use = NameIndex::Use;

/// A root may turn out to be a home folder.
constexpr size_t MaxFolderEntries = 1'000'000;
constexpr uint64_t FileMask = (1 << 24) - 1;
constexpr unsigned PartBits = 16;

static uint64_t keyOf(StringRef Name, Use How) {
  return (xxh3_64bits(Name) + (uint64_t(How) << 32)) & ~FileMask;
}

std::vector<std::string> NameIndex::listFiles(const Request &Wanted) {
  size_t Entries = 0;
  std::vector<std::string> Paths, Folders;
  for (const std::string &Root : Wanted.Roots)
    (recorded::isFolder(Root) ? Folders : Paths).push_back(Root);
  for (size_t Next = 0; Next < Folders.size() && Entries < MaxFolderEntries;
       ++Next) {
    for (const vfs::directory_entry &Entry :
         recorded::list(Folders[Next], &IsComplete)) {
      if (++Entries >= MaxFolderEntries)
        break;
      const std::string Path = Entry.path().str();
      const StringRef Name = sys::path::filename(Path);
      if (Entry.type() == sys::fs::file_type::regular_file) {
        if (fileKind(Path) != FileKind::Other)
          Paths.push_back(Path);
      } else if (Entry.type() == sys::fs::file_type::directory_file &&
                 !is_contained({".git", ".hg", ".svn"}, Name) &&
                 !holdsBuildProducts(Name)) {
        if (Wanted.SkipsVendored && isVendored(Path + "/file", Wanted.Roots))
          SkippedVendored = true;
        else
          Folders.push_back(Path);
      }
    }
  }
  IsComplete &= Entries < MaxFolderEntries;
  sortUnique(Paths);
  return Paths;
}

static std::vector<std::string> pastePatterns(const SourceFile &File) {
  std::vector<std::string> Patterns;
  for (const MacroText &Macro : File.macros())
    for (std::string &Pattern : Macro.pastes())
      if (!is_contained(Patterns, Pattern))
        Patterns.push_back(std::move(Pattern));
  return Patterns;
}

/// The end of the line at \p Offset, or of those that continue it.
static size_t endOfDirective(StringRef Text, size_t Offset) {
  size_t End = Text.find('\n', Offset);
  while (End != StringRef::npos &&
         Text.take_front(End).rtrim(" \t\r").ends_with("\\"))
    End = Text.find('\n', End + 1);
  return End;
}

static void addNewWords(StringRef Text, DenseSet<CachedHashStringRef> &Seen,
                        std::string &Words) {
  // In UTF-16 each letter is a word, and needs no hashing.
  std::array<bool, 256> SeenLetters{};
  forEachWord(Text, [&](StringRef Word) {
    if ((Word.size() > 1 ||
         !std::exchange(SeenLetters[Word.bytes_begin()[0]], true)) &&
        Seen.insert({Word, uint32_t(xxh3_64bits(Word))}).second)
      (Words += Word) += ' ';
  });
}

/// The keys of a nib, a storyboard or a build file. Its many numbers are no
/// names.
static DenseSet<uint64_t> keysOfOtherText(StringRef Text) {
  DenseSet<uint64_t> Keys;
  forEachWord(Text, [&](StringRef Word) {
    if (!isDigit(Word[0]))
      Keys.insert(keyOf(Word, Use::Anywhere));
  });
  return Keys;
}

static DenseSet<uint64_t> keysOfCode(StringRef Text) {
  DenseSet<uint64_t> Keys;
  StringRef Previous;
  size_t MacroEnd = 0;
  forEachWord(Text, [&](StringRef Word) {
    const size_t Offset = Word.data() - Text.data();
    const StringRef Before = Text.take_front(Offset).rtrim();
    auto Add = [&](Use How) { Keys.insert(keyOf(Word, How)); };
    Add(Use::Anywhere);
    if (Offset < MacroEnd)
      Add(Previous == "define" ? Use::Defined : Use::InMacro);
    if (Previous == "interface" || Previous == "implementation")
      Add(Use::Container);
    if (Before.ends_with(":"))
      Add(Use::Superclass);
    if (Before.ends_with("->"))
      Add(Use::Member);
    if (Word == "define" && Offset >= MacroEnd)
      MacroEnd = endOfDirective(Text, Offset);
    Previous = Word;
  });
  return Keys;
}

/// Reads files on the calling thread. Past the first few megabytes it leaves
/// their words to others, which end with it, since the program may fork later.
class NameIndex::Scanner {
public:
  Scanner(TrackedFileSystem &Disk, unsigned Threads)
      : Disk(Disk), Pool(hardware_concurrency(Threads)) {}

  /// \p Entry must stay where it is until finish().
  void add(File &Entry, unsigned Number) {
    auto Buffer = Disk.getBufferForFile(Entry.Contents.Path);
    if (!Buffer)
      return;
    Entry.Contents.Hash = Disk.observations().back().Hash;
    Entry.Contents.Stamp = Disk.observations().back().Stamp;
    const std::shared_ptr<MemoryBuffer> Text = std::move(*Buffer);
    const size_t Before = std::exchange(Bytes, Bytes + Text->getBufferSize());
    if (Before / MostBytesWaiting != Bytes / MostBytesWaiting)
      Pool.wait();
    run([this, &Entry, Number, Text] {
      scan(Entry, Number, Text->getBuffer());
    });
  }

  /// The mentions, sorted.
  std::vector<uint64_t> finish() {
    Pool.wait();
    // The two halves of a large index sort side by side.
    const auto Middle =
        std::partition(Mentions.begin(), Mentions.end(),
                       [](uint64_t Each) { return !(Each >> 63); });
    run([&] { std::sort(Mentions.begin(), Middle); });
    std::sort(Middle, Mentions.end());
    Pool.wait();
    return std::move(Mentions);
  }

private:
  static constexpr size_t FewBytes = 4 << 20, MostBytesWaiting = 32 << 20;

  void run(std::function<void()> Task) {
    if (Bytes < FewBytes || Pool.getMaxConcurrency() == 1)
      Task();
    else
      Pool.async(std::move(Task));
  }

  void scan(File &Entry, unsigned Number, StringRef Text) {
    const std::string &Path = Entry.Contents.Path;
    if (!isCode(Path) && Text.take_front(1024).contains('\0')) {
      DenseSet<CachedHashStringRef> Seen;
      return addNewWords(Text, Seen, Entry.Binary);
    }
    if (isCode(Path) && occursIn(Text, "##"))
      Entry.Pastes = pastePatterns(SourceFile(Path, Text.str()));
    const DenseSet<uint64_t> Keys =
        isCode(Path) ? keysOfCode(Text) : keysOfOtherText(Text);
    const std::scoped_lock Lock(MentionsLock);
    for (const uint64_t Key : Keys)
      Mentions.push_back(Key | Number);
  }

  TrackedFileSystem &Disk;
  size_t Bytes = 0;
  std::mutex MentionsLock;
  std::vector<uint64_t> Mentions;
  DefaultThreadPool Pool;
};

NameIndex::NameIndex(const Request &Wanted) {
  const std::vector<std::string> Paths = listFiles(Wanted);

  // The files, and the bytes of Mentions. Raise the number in the key when what
  // is indexed changes.
  using Stored = std::pair<std::vector<File>, std::string>;
  const CacheEntry<Stored> Cached(
      Wanted.CacheDir,
      encode(std::string("names 4"), Wanted.Roots, Wanted.SkipsVendored));
  std::optional<Stored> Earlier = Cached.read();
  bool DiffersFromCache = !Earlier || Earlier->first.size() != Paths.size();
  if (!Earlier && Wanted.Part)
    Earlier.emplace(Wanted.Part->Files, Wanted.Part->mentionsAsBytes());
  auto [Old, OldMentions] = std::move(Earlier).value_or(Stored());

  // Both lists are sorted, so the files that are kept keep their order too.
  Recording *Log = Recording::current();
  TrackedFileSystem OwnDisk(/*ForgiveCase=*/false);
  TrackedFileSystem &Disk = Log ? Log->files() : OwnDisk;
  std::vector<std::optional<unsigned>> NewNumbers(Old.size());
  Scanner New(Disk, Wanted.Threads);
  Files.reserve(Paths.size());
  size_t Next = 0;
  for (const std::string &Path : Paths) {
    while (Next < Old.size() && Old[Next].Contents.Path < Path)
      ++Next;
    if (Next < Old.size() && Old[Next].Contents.Path == Path &&
        Disk.stillHolds(Old[Next].Contents, DiffersFromCache)) {
      NewNumbers[Next] = Files.size();
      Files.push_back(std::move(Old[Next++]));
    } else {
      Files.push_back({{Observation::Aspect::Contents, Path}});
      New.add(Files.back(), Files.size() - 1);
      DiffersFromCache = true;
    }
    IsComplete &= Files.back().Contents.Hash != 0;
    if (Log)
      Log->add(Files.back().Contents);
  }

  std::vector<uint64_t> Kept;
  Kept.reserve(OldMentions.size() / sizeof(uint64_t));
  for (size_t At = 0; At + sizeof(uint64_t) <= OldMentions.size();
       At += sizeof(uint64_t)) {
    const uint64_t Mention =
        support::endian::read64(OldMentions.data() + At, endianness::native);
    if (const uint64_t Number = Mention & FileMask;
        Number < NewNumbers.size() && NewNumbers[Number])
      Kept.push_back((Mention & ~FileMask) | *NewNumbers[Number]);
  }
  const std::vector<uint64_t> Added = New.finish();
  Mentions.resize(Kept.size() + Added.size());
  std::ranges::merge(Kept, Added, Mentions.begin());
  PartStarts.resize((1 << PartBits) + 1);
  for (const uint64_t Mention : Mentions)
    ++PartStarts[(Mention >> (64 - PartBits)) + 1];
  std::partial_sum(PartStarts.begin(), PartStarts.end(), PartStarts.begin());

  DenseSet<StringRef> Patterns;
  for (const File &Entry : Files) {
    if (!Entry.Binary.empty())
      Binaries.push_back(&Entry);
    for (StringRef Pattern : Entry.Pastes)
      if (Patterns.insert(Pattern).second)
        Pastes.emplace_back(Pattern, Entry.Contents.Path);
  }

  if (DiffersFromCache && !Wanted.CacheDir.empty())
    Cached.write({Files, mentionsAsBytes()});
}

std::string NameIndex::mentionsAsBytes() const {
  return {reinterpret_cast<const char *>(Mentions.data()),
          Mentions.size() * sizeof(uint64_t)};
}

ArrayRef<uint64_t> NameIndex::mentionsOf(uint64_t Key) const {
  const uint64_t Part = Key >> (64 - PartBits);
  const uint64_t *End = Mentions.data() + PartStarts[Part + 1];
  const uint64_t *First =
      std::lower_bound(Mentions.data() + PartStarts[Part], End, Key);
  return {First, std::upper_bound(First, End, Key | FileMask)};
}

std::vector<StringRef> NameIndex::filesMentioning(StringRef Name,
                                                  Use How) const {
  std::vector<StringRef> Paths;
  const uint64_t Key = keyOf(Name, How == Use::InText ? Use::Anywhere : How);
  for (const uint64_t Mention : mentionsOf(Key))
    Paths.emplace_back(Files[Mention & FileMask].Contents.Path);
  if (How != Use::Anywhere)
    return Paths;
  if (!WordsOfBinaries) {
    WordsOfBinaries.emplace();
    DenseSet<CachedHashStringRef> Seen;
    for (const File *Entry : Binaries)
      addNewWords(Entry->Binary, Seen, *WordsOfBinaries);
  }
  if (!occursIn(*WordsOfBinaries, Name))
    return Paths;
  for (const File *Entry : Binaries)
    if (occursIn(Entry->Binary, Name))
      Paths.insert(lower_bound(Paths, StringRef(Entry->Contents.Path)),
                   Entry->Contents.Path);
  return Paths;
}

std::vector<StringRef> NameIndex::files() const {
  std::vector<StringRef> Paths;
  Paths.reserve(Files.size());
  for (const File &Entry : Files)
    Paths.emplace_back(Entry.Contents.Path);
  return Paths;
}

/// Whether words for the stars of \p Pattern would give \p Name.
bool NameIndex::mayForm(StringRef Pattern, StringRef Name) const {
  const StringRef Literal = Pattern.split('*').first;
  if (!Name.consume_front(Literal))
    return false;
  if (Literal == Pattern)
    return Name.empty();
  // With more stars the search could take very long; "yes" is the safe answer.
  constexpr size_t MaxStars = 4;
  if (Pattern.count('*') > MaxStars)
    return true;
  for (size_t Length = 1; Length <= Name.size(); ++Length) {
    const uint64_t Key = keyOf(Name.take_front(Length), Use::Anywhere);
    if (!mentionsOf(Key).empty() &&
        mayForm(Pattern.split('*').second, Name.drop_front(Length)))
      return true;
  }
  return false;
}

std::optional<StringRef> NameIndex::fileThatMayPaste(StringRef Name) const {
  for (auto [Pattern, Path] : Pastes)
    if (mayForm(Pattern, Name))
      return Path;
  return std::nullopt;
}

} // namespace objclayout

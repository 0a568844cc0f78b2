// Which files under some folders mention a name: sources in any language, nibs,
// storyboards and build files. It goes by the bytes, so it also sees code that
// is compiled in another configuration, by another target or not at all.
//
// An answer may hold a file too many, such as one that has the name only in a
// comment, but it never lacks one. A cache file lets the next run read only the
// files that have changed.

#ifndef OBJCLAYOUT_SYNTAX_NAMEINDEX_H
#define OBJCLAYOUT_SYNTAX_NAMEINDEX_H

#include "files/Observation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace objclayout {

class NameIndex {
public:
  struct Request {
    /// Real paths of folders and files. Links and build products are passed
    /// over.
    std::vector<std::string> Roots;
    bool SkipsVendored = false;
    std::string CacheDir; ///< Empty for no cache.
    unsigned Threads = 1;
    /// An index of some of the same files, to start from if the cache has none.
    const NameIndex *Part = nullptr;
  };

  /// Where a name stands. The last five are looked for only in code.
  enum class Use {
    Anywhere,
    InText,  ///< Anywhere but in a binary file, which is much slower to search.
    Defined, ///< "#define NAME"
    InMacro, ///< Anywhere in a #define.
    Container,  ///< "@interface NAME" or "@implementation NAME"
    Superclass, ///< "@interface Other : NAME"
    Member,     ///< "->NAME"
  };

  explicit NameIndex(const Request &Wanted);
  NameIndex(const NameIndex &) = delete;
  NameIndex &operator=(const NameIndex &) = delete;

  /// False if something could not be read, or there was too much.
  bool isComplete() const { return IsComplete; }

  bool skippedVendored() const { return SkippedVendored; }
  bool hasBinaries() const { return !Binaries.empty(); }

  /// Sorted by path.
  std::vector<llvm::StringRef> filesMentioning(llvm::StringRef Name,
                                               Use How = Use::Anywhere) const;
  std::vector<llvm::StringRef> files() const;

  /// A file with a macro that could form \p Name with ##, from words that occur
  /// in these files. So "_##x" could form _title only if "title" occurs.
  std::optional<llvm::StringRef> fileThatMayPaste(llvm::StringRef Name) const;

private:
  struct File {
    Observation Contents;
    /// See MacroText::pastes().
    std::vector<std::string> Pastes;
    /// The words of a compiled nib. Its strings run into the bytes around them,
    /// so a name may be any part of a word.
    std::string Binary;

    template <class Archive> friend void transfer(Archive &A, File &Stored) {
      A(Stored.Contents, Stored.Pastes, Stored.Binary);
    }
  };

  class Scanner;

  std::vector<std::string> listFiles(const Request &Wanted);
  llvm::ArrayRef<uint64_t> mentionsOf(uint64_t Key) const;
  std::string mentionsAsBytes() const;
  bool mayForm(llvm::StringRef Pattern, llvm::StringRef Name) const;

  std::vector<File> Files;
  /// Sorted. The hash of a name and its use, with a file's number in the low
  /// bits.
  std::vector<uint64_t> Mentions;
  /// Where in Mentions each value of the highest bits begins. A search of the
  /// whole would miss the processor's cache at almost every step.
  std::vector<size_t> PartStarts;
  std::vector<const File *> Binaries;
  /// Their words, each once. A nib's translations have nearly the same ones.
  mutable std::optional<std::string> WordsOfBinaries;
  /// Each pattern once, with a file that has it.
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> Pastes;
  bool IsComplete = true, SkippedVendored = false;
};

} // namespace objclayout

#endif

// Compares the classes of the sources with those that a compiler built.

#ifndef OBJCLAYOUT_VERIFY_VERIFICATION_H
#define OBJCLAYOUT_VERIFY_VERIFICATION_H

#include "link/Program.h"

namespace objclayout {

struct Difference {
  std::string What; ///< "instanceSize", "offset of '_count'"
  /// Empty on the side that lacks an ivar.
  std::string Source, Binary;

  bool operator==(const Difference &) const = default;
};

struct ClassComparison {
  enum class Result { Match, Mismatch, NotCompared, SourceOnly, BinaryOnly };

  std::string Name;
  Result Kind = Result::Match;
  Place Where;        ///< In the sources, unless it is only in a binary.
  std::string Binary; ///< Empty if it is only in the sources.
  std::vector<Difference> Differences;
  std::string Reason; ///< Why it was not compared.
};

struct TargetComparison {
  std::string Arch, Platform;
  std::vector<ClassComparison> Classes; ///< By name.

  size_t count(ClassComparison::Result Kind) const;
};

struct Verification {
  std::vector<TargetComparison> Targets;
  /// The binaries' targets that no source was compiled for: "x86_64 macos".
  std::vector<std::string> Skipped;

  size_t count(ClassComparison::Result Kind) const;
  /// Some class matches and none differs.
  bool passed() const;
};

/// What differs in superclass, start, size and named ivars. A linker may slide
/// a class ahead of the runtime when it has the superclass too, so the slide
/// that \p LinkedSuperclass calls for is no difference.
std::vector<Difference> compareClass(const ClassFacts &Source,
                                     const ClassFacts &Binary,
                                     const ClassFacts *LinkedSuperclass);

/// Compares Sources.Listed on each architecture that both sides have. Classes
/// that only \p Binaries have are kept if \p IsWanted says so of their name.
Verification verify(const Program &Sources, llvm::ArrayRef<UnitFacts> Binaries,
                    llvm::function_ref<bool(llvm::StringRef)> IsWanted);

} // namespace objclayout

#endif

// Gathers sources from one build file after another. The first to mention a
// source decides whether and how it is built.

#ifndef OBJCLAYOUT_PROJECT_BUILDSOURCES_H
#define OBJCLAYOUT_PROJECT_BUILDSOURCES_H

#include "project/BuildReaders.h"
#include <functional>

namespace objclayout::project {

class BuildSources {
public:
  /// What it means if a build file cannot be read.
  enum Need {
    Named,    ///< The user named it: an error. It is read whatever came before.
    Required, ///< It is the nearest: an error.
    Optional, ///< A warning, and its sources are left to others.
  };

  /// \p IsWanted tells the sources to report, by their real paths.
  BuildSources(ReaderContext &Context, llvm::ArrayRef<TargetChoice> Choices,
               bool IncludesTests,
               std::function<bool(llvm::StringRef)> IsWanted)
      : Context(Context), Choices(Choices), IncludesTests(IncludesTests),
        IsWanted(std::move(IsWanted)) {}

  llvm::Error add(BuildFileGroup Group, Need How);
  /// \p Covered are the wanted sources that it builds.
  void addDatabase(const std::string &Path, SourceList Listed,
                   llvm::ArrayRef<std::string> Covered);

  /// The sources and headers that any of them mentions, built or not.
  const llvm::StringSet<> &mentioned();
  /// Whether it has no source to report, and no error that says why.
  bool isEmpty() const;
  bool reports(llvm::StringRef Path) const;
  bool leftOutTests() const { return LeftOutTests; }

  /// Adds the sources to \p Into, with a note of where they came from. Fails if
  /// none had the configuration, scheme or target that was asked for.
  llvm::Error finish(SourceList &Into);

private:
  void addSelected(SourceList Selected);
  void reportGaps();

  ReaderContext &Context;
  llvm::ArrayRef<TargetChoice> Choices;
  bool IncludesTests;
  std::function<bool(llvm::StringRef)> IsWanted;

  SourceList List;
  llvm::StringSet<> Mentioned, AlreadyRead;
  /// The last one, until its files are added to Mentioned. Most runs read one
  /// and never ask.
  std::unique_ptr<BuildDescription> Latest;
  /// The files that gave sources, and what was taken from the first.
  std::vector<std::string> Used;
  std::string Summary;
  std::optional<Problem> FailedChoice;
  bool MadeChoice = false, LeftOutTests = false;
};

} // namespace objclayout::project

#endif

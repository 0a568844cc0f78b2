// What changed between two saved reports.

#ifndef OBJCLAYOUT_DIFF_CHANGES_H
#define OBJCLAYOUT_DIFF_CHANGES_H

#include "diff/SavedReport.h"

namespace objclayout {

/// Changed is anything else that leaves the size as it was, or leaves it
/// unknown.
enum class ChangeKind { Resized, Added, Removed, Renamed, Changed };

/// "resized", "added", "removed", "renamed" or "changed".
llvm::StringRef changeName(ChangeKind Kind);

/// Old is null for what was added, New for what was removed.
template <typename T> struct Change {
  const T *Old = nullptr, *New = nullptr;
  ChangeKind Kind = ChangeKind::Changed;

  const T &latest() const { return New ? *New : *Old; }
};

using IvarChange = Change<SavedIvar>;

struct ClassChange : Change<SavedClass> {
  const TargetKey *Target = nullptr;
  std::vector<IvarChange> Ivars;
  /// The ivars on both sides come in another order.
  bool IsReordered = false;
  /// It changed only because its superclass did.
  bool IsInherited = false;
  /// Not counting a superclass that was only renamed.
  bool HasNewSuperclass = false;

  bool isRenamed() const { return Old && New && Old->Name != New->Name; }
  /// How much more an instance allocates, if both sides are exact.
  std::optional<int64_t> callocDelta() const;
};

/// Points into the two reports.
struct Changes {
  /// By kind; within one, causes before consequences and the largest first.
  std::vector<ClassChange> Classes;
  std::vector<const TargetKey *> Targets;
  size_t Unchanged = 0;
  /// The classes on both sides that have no size on one or both.
  size_t NotCompared = 0;
  /// Why a change may not be the sources' doing.
  std::vector<std::string> Warnings;
};

/// Fails if the reports have several targets and no architecture in common.
llvm::Expected<Changes> compareReports(const SavedReport &Old,
                                       const SavedReport &New);

} // namespace objclayout

#endif

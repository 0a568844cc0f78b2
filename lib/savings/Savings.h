// What rearranging its ivars would free for each class, and the edit that does
// it. Every command asks here, so all give the same edit and the same figure.
//
// An answer is worked out when it is first asked for, and then kept. It rests
// on the text alone; lib/fix compiles the edits before it makes them.

#ifndef OBJCLAYOUT_SAVINGS_SAVINGS_H
#define OBJCLAYOUT_SAVINGS_SAVINGS_H

#include "pack/Plan.h"
#include "savings/EditScope.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace objclayout {

class OrderUseFinder;
class ProjectText;

/// The rule that a comment names to keep a class as it is.
inline constexpr llvm::StringRef PaddingRule = "avoidable-padding";

class Savings {
public:
  /// \p Linked must outlive this, and \p Text must be what it was parsed from.
  Savings(const Program &Linked, std::shared_ptr<ProjectText> Text);
  Savings(const Program &Linked, EditScope Scope);
  ~Savings();

  /// Null if no allowed order frees anything in this build of the class.
  const Saving *of(const ClassLayout &Class);
  uint64_t bytes(const ClassLayout &Class) {
    const Saving *Result = of(Class);
    return Result ? Result->Bytes : 0;
  }

  /// Set if the class has no saving only because the rules allow none.
  std::optional<Obstacle> obstacle(const ClassLayout &Class);

  /// Set if no ivar of it may move at all: it is not the user's own, a comment
  /// says so, or code relies on its order.
  std::optional<Obstacle> reasonToLeave(const ClassLayout &Class);

  /// Its saving or, failing that, an allowed order that is smaller and yet
  /// frees nothing.
  std::optional<Saving> bestOrder(const ClassLayout &Class);

  /// See packChanged(). Saving::Bytes counts from the class as it is now, and
  /// there are no edits.
  std::optional<Saving> afterChanges(const ClassLayout &Class,
                                     const ChangeRequest &Request);

  /// Rules out the class's present edit for a reason that a compiler found.
  /// Moves of a narrower scope are then tried.
  void refuse(const ClassLayout &Class, std::string Reason);
  /// Takes over the refusals of \p Earlier, whose program this one is a part of
  /// after some edits.
  void continueFrom(const Savings &Earlier) {
    Refusals = Earlier.Refusals;
    Steps = Earlier.Steps;
  }

  /// For its index of names, and for which files are the user's to edit.
  const std::shared_ptr<ProjectText> &text() const { return Text; }

private:
  class Subject;
  struct Refusal {
    /// None once every scope has failed.
    std::optional<MoveScope> MaxScope;
    std::string Reason;
  };
  /// The class's name and the file of its @implementation.
  using ClassKey = std::pair<std::string, std::string>;

  static ClassKey keyOf(const ClassLayout &Class) {
    return {Class.Facts->Name, Class.Facts->Where.File};
  }
  Builds buildsOf(const ClassLayout &Class);
  Subject &subjectOf(const ClassLayout &Class);
  const std::optional<Plan> &planOf(const ClassLayout &Class);

  const Program &Linked;
  std::shared_ptr<ProjectText> Text;
  std::unique_ptr<OrderUseFinder> OrderUses;
  /// The builds of all classes of each name.
  llvm::DenseMap<llvm::StringRef, Builds> ByName;
  uint64_t Steps = 0;
  /// By the first of the class's builds.
  std::map<const ClassLayout *, std::optional<Plan>> Plans;
  std::map<ClassKey, Refusal> Refusals;
  /// The questions about one class come together, so one is enough to keep.
  std::unique_ptr<Subject> Latest;
};

} // namespace objclayout

#endif

// All classes of a run as the runtime would realize them: each joined to its
// real superclass, slid past it, sized, and labelled with how sure that is.

#ifndef OBJCLAYOUT_LINK_PROGRAM_H
#define OBJCLAYOUT_LINK_PROGRAM_H

#include "facts/Facts.h"
#include "runtime/Sizes.h"
#include <deque>
#include <functional>
#include <memory>

namespace objclayout {

/// From the most certain to the least.
enum class Certainty {
  Exact,      ///< Nothing that is missing or guessed could change the sizes.
  Estimate,   ///< They are right if the class's assumptions hold.
  LowerBound, ///< The truth is no smaller, if the assumptions hold.
  Unknown,
};

/// "exact", "estimate", "lower-bound" or "unknown".
llvm::StringRef certaintyName(Certainty Level);
std::optional<Certainty> parseCertainty(llvm::StringRef Name);

/// Whether the sizes cover the whole object, as a lower bound's do not.
inline bool isComplete(Certainty Level) { return Level <= Certainty::Estimate; }

/// As after realization, so with what the class inherits.
struct ClassFlags {
  Tristate HasCxxCtor, HasCxxDtor, HasCustomAWZ, CanAllocNonpointer;

  bool operator==(const ClassFlags &) const = default;
};

struct ClassLayout;

/// The size of one of Apple's classes, found on this Mac or taken from the
/// built-in table. See link/SystemSizes.h.
struct SystemClass : MeasuredClass {
  /// Exact if it was found on this Mac; never Unknown.
  Certainty Level = Certainty::Exact;
  std::string Release; ///< "ios 17.0.3"
  /// For an estimate, the unaligned sizes that its known error allows.
  uint64_t Least = 0, Most = 0;
};

/// An ancestor that no input implements, such as NSObject or UIView.
struct OutsideClass : ClassFlags {
  std::string Name;
  const Machine *Target = nullptr;
  /// At most one is set; neither for a root or if no header names the parent.
  const ClassLayout *Super = nullptr;
  const OutsideClass *OutsideSuper = nullptr;
  /// The unaligned size, if it was measured or the class is only an isa.
  std::optional<uint64_t> Size;
  const MeasuredClass *Measured = nullptr;
  /// Only looked for if there is no Size.
  std::optional<SystemClass> System;
};

/// The numbers mean nothing if the certainty is Unknown.
struct ClassLayout : ClassFlags {
  const ClassFacts *Facts = nullptr;
  const UnitFacts *Unit = nullptr;
  const Machine *Target = nullptr;
  /// Null for a root class, and if the superclass is outside the inputs.
  const ClassLayout *Super = nullptr;
  /// Set if the superclass is outside the inputs.
  const OutsideClass *OutsideSuper = nullptr;
  std::vector<const ClassLayout *> Subclasses;

  Certainty Level = Certainty::Exact;
  std::optional<Cause> Why; ///< Set unless the level is Exact.
  /// Its own, then those it inherits; no two are the same guess. An estimate
  /// has some, a lower bound may have, and the other levels have none.
  std::vector<const Assumption *> Assumptions;
  /// For a lower bound, the ancestor whose ivars are hidden, if that is why.
  std::string HiddenSuperclass;
  /// The ancestor whose size InheritedSize builds on, if it is one of Apple's.
  const SystemClass *System = nullptr;
  /// See withoutSystemSizes().
  const ClassLayout *Portable = nullptr;

  /// The superclass's final unaligned size, or as much of it as is known.
  uint64_t InheritedSize = 0;
  uint64_t Slide = 0;
  Sizes Size;
  /// Bytes that the class's own ivars occupy.
  uint64_t OwnBytes = 0;
  /// Bytes after InheritedSize and before the last ivar's end that hold
  /// nothing.
  uint64_t HoleBytes = 0;

  bool assumes(Assumption::Form Kind) const;
  /// The level that rules and savings go by. They trust the guesses about the
  /// project's own build, so such an estimate counts as Exact; but one that
  /// rests on the size of a system class counts as a LowerBound.
  Certainty judgedLevel() const;
  /// This class as `--system-sizes none` has it, which is the same on every
  /// machine. It belongs to Program::withoutSystemSizes(), as do its Super and
  /// Subclasses.
  const ClassLayout &withoutSystemSizes() const {
    return Portable ? *Portable : *this;
  }

  /// Where one of Facts->Ivars lies at run time.
  uint64_t offsetInBits(const IvarFacts &Ivar) const {
    return Ivar.OffsetInBits + Slide * 8;
  }
};

/// A unit, and which of its classes the user wants to see.
struct LinkInput {
  enum class Role {
    Superclasses, ///< None: it only supplies superclasses and categories.
    Listed,       ///< Those it implements.
    Named,        ///< Also those that it only declares.
  };

  std::shared_ptr<const UnitFacts> Unit;
  Role Use = Role::Listed;
};

struct LinkOptions {
  MachineChoice Choice;
  std::vector<MeasuredClass> Measured;
  /// Asked for each outside class that has no measured size. May be empty.
  std::function<std::optional<SystemClass>(const Machine &, llvm::StringRef)>
      FindSystemClass;
};

/// Owns all that its layouts point to, so it can be moved but not copied.
struct Program {
  Program() = default;
  Program(Program &&) = default;
  Program &operator=(Program &&) = default;

  std::vector<LinkInput> Inputs;
  LinkOptions Options;
  std::deque<Machine> Machines;
  /// Every class, listed or not; a superclass comes before its subclasses.
  std::deque<ClassLayout> Layouts;
  std::deque<OutsideClass> Outside;
  /// The facts of the few classes whose ivars are placed again, not slid.
  std::deque<ClassFacts> Replaced;
  /// The assumptions that linking added to those of the facts.
  std::deque<Assumption> Assumptions;
  /// What to show, by name, architecture and place. A class that several units
  /// built with the same result is here once.
  std::vector<const ClassLayout *> Listed;
  /// The classes that a listed unit omits and no unit implements, by name, and
  /// each name once.
  std::vector<const OmittedClass *> Omitted;
  /// The units' problems and the linker's, sorted and without repeats.
  std::vector<Problem> Problems;
  /// See withoutSystemSizes().
  std::unique_ptr<Program> Portable;

  /// This program as `--system-sizes none` has it. Take Problems from this one.
  const Program &withoutSystemSizes() const {
    return Portable ? *Portable : *this;
  }
};

/// Gives \p Classes the order of Program::Listed, and drops its repeats.
void sortAndMerge(std::vector<const ClassLayout *> &Classes);

/// Units meet only those of their own architecture and platform. The result
/// does not depend on the order of \p Inputs.
llvm::Expected<Program> linkProgram(std::vector<LinkInput> Inputs,
                                    LinkOptions Options);

} // namespace objclayout

#endif

// Seeded Objective-C projects. Equal arguments give equal files everywhere.

#ifndef OBJCLAYOUT_TEST_SUPPORT_GENERATORS_H
#define OBJCLAYOUT_TEST_SUPPORT_GENERATORS_H

#include "test/support/Workspace.h"
#include <random>

namespace objclayout::test {

/// Uses only the engine, whose output the standard fixes.
class Dice {
public:
  explicit Dice(unsigned Seed) : Engine(Seed) {}

  unsigned below(size_t Limit) { return Engine() % Limit; }
  bool chance(unsigned Percent) { return below(100) < Percent; }
  template <class Range> auto pick(const Range &Items) {
    return Items[below(std::size(Items))];
  }
  template <class Range> void shuffle(Range &Items) {
    for (size_t Left = Items.size(); Left > 1; --Left)
      std::swap(Items[Left - 1], Items[below(Left)]);
  }

private:
  std::mt19937 Engine;
};

/// For a longer run of a seeded test, or one with other seeds.
unsigned numberInEnvironment(llvm::StringRef Variable, unsigned Default);

/// Writes compile_commands.json: each source with "clang", \p Flags and "-c".
void writeDatabase(const Workspace &Space,
                   const std::vector<std::string> &Sources,
                   const std::vector<std::string> &Flags);

struct GeneratedProject {
  std::vector<std::string> Sources, Flags;
};

/// Classes with every awkward kind of ivar and property, in hierarchies that
/// cross files in any order. Needs no SDK.
GeneratedProject writeRandomClasses(const Workspace &Space, unsigned Seed,
                                    unsigned Classes, unsigned Files);

/// An application on GNUstep's AppKit, with the imports and the method bodies
/// that real ones have.
GeneratedProject writeDesktopApp(const Workspace &Space, unsigned Seed,
                                 unsigned Files);

} // namespace objclayout::test

#endif

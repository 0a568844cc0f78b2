#include "test/support/AppleBinaries.h"
#include "llvm/Support/Path.h"
#include "gtest/gtest.h"

using namespace llvm;

namespace objclayout::test {

void runTool(const Workspace &Space, StringRef Tool, Words Arguments) {
  Arguments.insert(Arguments.begin(), llvmTool(Tool));
  Result Run = Space.exec(Arguments);
  EXPECT_EQ(Run.Status, 0) << Tool.str() << ": " << Run;
}

Words compile(const Workspace &Space, const AppleTarget &Target,
              const Words &Sources, const Words &Flags) {
  Words Arguments = {"-c", "-w", "-target", Target.Triple, "-fobjc-arc"};
  append_range(Arguments, Flags);
  append_range(Arguments, Sources);
  runTool(Space, "clang", Arguments);
  Words Objects;
  for (const std::string &Source : Sources)
    Objects.push_back(sys::path::stem(Source).str() + ".o");
  return Objects;
}

void linkDylib(const Workspace &Space, const AppleTarget &Target,
               const Words &Objects, const std::string &Output,
               const Words &Flags) {
  Words Arguments = {"-dylib",
                     "-arch",
                     Target.Arch,
                     "-undefined",
                     "dynamic_lookup",
                     "-platform_version",
                     Target.Platform,
                     Target.Version,
                     Target.Version,
                     "-o",
                     Output};
  // For a 32-bit target ld64.lld 22 crashes on relative method lists, and may
  // clear the word after __la_symbol_ptr unless it writes sections in order.
  if (Target.Arch == Watch.Arch)
    append_range(Arguments,
                 Words{"-no_objc_relative_method_lists", "--threads=1"});
  append_range(Arguments, Flags);
  append_range(Arguments, Objects);
  runTool(Space, "ld64.lld", Arguments);
}

} // namespace objclayout::test

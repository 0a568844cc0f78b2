#include "runtime/AllocPath.h"
#include "TestMachine.h"
#include "llvm/ADT/StringExtras.h"
#include "gmock/gmock.h"

using namespace llvm;
using testing::HasSubstr;

namespace objclayout::test {
namespace {

std::string trail(ArrayRef<AllocStep> Steps) {
  return join(
      map_range(Steps, [](const AllocStep &Step) { return Step.Function; }),
      " > ");
}

AllocSubject plainClass(const char *Deployment = Ios) {
  return {"Card", "NSObject", Triple(Deployment), {}, false, false, true, "32"};
}

TEST(AllocPath, SendsAllocOnlyUntilTheClassIsInitialized) {
  const AllocPath Path = allocPathFor(machine(Ios), plainClass());
  EXPECT_EQ(trail(Path.FirstCall),
            "objc_alloc_init > callAlloc > objc_msgSend(alloc) > +[NSObject "
            "alloc] > _objc_rootAlloc > callAlloc > _objc_rootAllocWithZone");
  EXPECT_EQ(trail(Path.LaterCalls),
            "objc_alloc_init > callAlloc > _objc_rootAllocWithZone");
  EXPECT_EQ(trail(Path.Creation),
            "_class_createInstance_realized > instanceSize(0) > calloc(1, 32) "
            "> initInstanceIsa > -init");
}

TEST(AllocPath, RunsEveryAllocBeforeAnyAllocWithZone) {
  AllocSubject Class = plainClass();
  Class.HasCustomAWZ = true;
  Class.Overrides = {{"Card", {}, {.AllocWithZone = true}},
                     {"Base(Pool)", {}, {.Alloc = true}}};
  EXPECT_EQ(trail(allocPathFor(machine(Ios), Class).LaterCalls),
            "objc_alloc_init > callAlloc > objc_msgSend(alloc) > +[Base(Pool) "
            "alloc] > +[NSObject alloc] > _objc_rootAlloc > callAlloc > +[Card "
            "allocWithZone:] > +[NSObject allocWithZone:] > "
            "_objc_rootAllocWithZone");
}

TEST(AllocPath, EndsAtAnotherRootsOwnMethod) {
  AllocSubject Class = plainClass();
  Class.Root = "Root";
  Class.HasCustomAWZ = true;
  Class.Overrides = {{"Root", {}, {.Alloc = true}, true}};
  EXPECT_EQ(
      trail(allocPathFor(machine(Ios), Class).LaterCalls),
      "objc_alloc_init > callAlloc > objc_msgSend(alloc) > +[Root alloc]");
}

TEST(AllocPath, FollowsTheDeploymentTarget) {
  for (const auto &[Deployment, First] :
       {std::pair("arm64-apple-ios7.0", "objc_msgSend(alloc)"),
        {"arm64-apple-ios12.1", "objc_alloc"},
        {"arm64-apple-ios12.2", "objc_alloc_init"},
        {"x86_64-apple-macos10.14.3", "objc_alloc"},
        {"arm64_32-apple-watchos5.2", "objc_alloc_init"}})
    EXPECT_EQ(allocPathFor(machine(Deployment), plainClass(Deployment))
                  .LaterCalls.front()
                  .Function,
              First)
        << Deployment;
}

TEST(AllocPath, FollowsTheRuntimeAndTheFlags) {
  AllocSubject Class = plainClass();
  Class.HasCxxCtor = true;
  Class.CanAllocNonpointer = false;
  EXPECT_EQ(
      trail(
          allocPathFor(machine(Ios, {.Runtime = "objc4-838"}), Class).Creation),
      "_class_createInstanceFromZone > instanceSize(0) > calloc(1, 32) > "
      "initIsa > .cxx_construct > -init");
  EXPECT_THAT(trail(allocPathFor(machine(Linux), Class).LaterCalls),
              HasSubstr("+[NSObject allocWithZone:] > NSAllocateObject"));
}

} // namespace
} // namespace objclayout::test

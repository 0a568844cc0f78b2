#include "commands/Snapshot.h"
#include "measured/Snapshot.h"
#include "project/Target.h"
#include "runtime/Releases.h"
#include "system/Snapshots.h"
#include "system/Xcode.h"
#include <set>

using namespace llvm;

namespace objclayout {

/// Those of --target and --arch. The default is iOS, if this Mac can run it.
static Expected<std::vector<Machine>>
namedMachines(const AnalysisRequest &Request) {
  auto Choices = project::parseTargetChoices(Request.Sources.Targets,
                                             Request.Sources.Archs);
  if (!Choices)
    return Choices.takeError();
  if (Choices->empty())
    Choices->emplace_back();
  Triple Default("arm64-apple-ios");
  if (Request.Sources.Targets.empty() &&
      !findSimulatorRuntime({Default}, osVersionOf(Request.Choice), ""))
    Default = Triple("arm64-apple-macos");

  std::vector<Machine> Machines;
  for (const project::TargetChoice &Choice : *Choices)
    if (Error Failure = chooseMachine(Choice.applyTo(Default),
                                      RuntimeFamily::Apple, Request.Choice)
                            .moveInto(Machines.emplace_back()))
      return Failure;
  return Machines;
}

Expected<TakenSnapshots> takeSnapshots(const AnalysisRequest &Request,
                                       const Program &Linked) {
  std::vector<Machine> Machines(Linked.Machines.begin(), Linked.Machines.end());
  if (Machines.empty())
    if (Error Failure = namedMachines(Request).moveInto(Machines))
      return Failure;

  const std::vector<std::string> Classes = outsideSuperclasses(Linked);
  TakenSnapshots Taken;
  std::set<std::string> Done;
  for (const Machine &Target : Machines) {
    // One snapshot serves a device and its simulator.
    const std::string Name = TargetKey::of(Target).brief();
    if (!Done.insert(Name.substr(0, Name.find("-simulator"))).second)
      continue;
    Expected<std::string> Text = takeSnapshot(
        Target, osVersionOf(Request.Choice), Classes, Request.CacheDir);
    if (Text)
      Taken.Text += *Text;
    else
      Taken.Problems.push_back(toProblem(Text.takeError()));
  }
  return Taken;
}

} // namespace objclayout

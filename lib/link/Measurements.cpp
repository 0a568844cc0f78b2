#include "link/Measurements.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace objclayout {
namespace {

/// The better fit comes later.
enum class Fit { None, TypedForAll, SameSystem, SamePlatform };

} // namespace

static Fit fitOf(const MeasuredClass &Class, const Machine &Target) {
  if (Class.Arch.empty())
    return Fit::TypedForAll;
  if (Class.Arch != Target.archName())
    return Fit::None;
  const std::string Platform = Target.platformName();
  if (Class.Platform.empty() || Class.Platform == Platform)
    return Fit::SamePlatform;
  auto SystemOf = [](StringRef Name) { return Name.split('-').first; };
  return SystemOf(Class.Platform) == SystemOf(Platform) ? Fit::SameSystem
                                                        : Fit::None;
}

Expected<Measurements> measurementsFor(const Machine &Target,
                                       ArrayRef<MeasuredClass> All) {
  Measurements Chosen;
  for (const MeasuredClass &Class : All) {
    const Fit Quality = fitOf(Class, Target);
    if (Quality == Fit::None)
      continue;
    const MeasuredClass *&Best = Chosen[Class.Name];
    if (!Best || fitOf(*Best, Target) < Quality)
      Best = &Class;
    else if (fitOf(*Best, Target) == Quality &&
             Best->UnalignedSize != Class.UnalignedSize)
      return errorAt(Class.Where,
                     formatv("{0} is {1} bytes here, but {2} at {3}",
                             Class.Name, Class.UnalignedSize,
                             Best->UnalignedSize, placeText(Best->Where)));
  }
  return Chosen;
}

static std::string originOf(const MeasuredClass &Class) {
  return "these sizes were measured on " + Class.Arch +
         (Class.Platform.empty() ? "" : " " + Class.Platform);
}

Error checkMeasurements(Program &Linked) {
  std::set<std::string> Built;
  for (const Machine &Target : Linked.Machines)
    Built.insert(Target.archName() + " " + Target.platformName());
  for (const MeasuredClass &Class : Linked.Options.Measured)
    if (!Built.empty() && all_of(Linked.Machines, [&](const Machine &Target) {
          return fitOf(Class, Target) == Fit::None;
        }))
      return errorAt({Class.Where.File},
                     originOf(Class) + ", but the classes are built for " +
                         join(Built, ", ") +
                         "; take a snapshot there, or choose the snapshot's "
                         "target with --arch or --target");
  for (const OutsideClass &Class : Linked.Outside)
    if (Class.Measured &&
        fitOf(*Class.Measured, *Class.Target) == Fit::SameSystem)
      Linked.Problems.push_back(
          {Severity::Note,
           {Class.Measured->Where.File},
           originOf(*Class.Measured) + " and are taken to hold for " +
               Class.Target->platformName() + ", where they can differ"});
  return Error::success();
}

} // namespace objclayout

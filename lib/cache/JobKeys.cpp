#include "cache/JobKeys.h"
#include "cache/GeneratedGroups.h"
#include "project/Stored.h"
#include "support/Checkout.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

template <class... T>
static uint64_t hashAnywhere(StringRef Checkout, T... Values) {
  PathMover(Checkout, "/<checkout>")(Values...);
  return xxh3_64bits(encode(Values...));
}

std::string checkoutOf(const Project &Sources) {
  StringRef Folder = Sources.Root;
  for (const CompileJob &Job : Sources.Jobs)
    while (Folder.size() > 1 && !isWithin(Job.File, Folder))
      Folder = sys::path::parent_path(Folder);
  return checkoutAround(Folder);
}

uint64_t flagsHash(const CompileSetup &Setup, StringRef Checkout) {
  return hashAnywhere(Checkout, Setup.Arguments);
}

static bool isFoundByName(const GeneratedFile &File) {
  return !File.LinkTo.empty() || isHeader(File.Path);
}

/// Of the files, all but the headers and where maps list them.
static uint64_t hashOfGroup(const GeneratedGroup &Group, StringRef Checkout) {
  std::vector<std::string> Parts;
  for (const GeneratedFile *File : Group) {
    if (!isFoundByName(*File))
      append_values(Parts, File->Path, File->Text, File->Module);
    else if (const StringRef Folder = sys::path::parent_path(File->Path);
             Parts.empty() || Parts.back() != Folder)
      Parts.push_back(Folder.str());
  }
  return hashAnywhere(Checkout, std::move(Parts));
}

std::vector<uint64_t> jobKeys(const Project &Sources, StringRef Checkout,
                              const ParseOptions &Options) {
  const uint64_t Common = hashAnywhere(Checkout, Sources.PathMap,
                                       Options.CheckBodies, Options.StructName);
  const GeneratedGroups Generated(Sources.Generated);
  StringMap<uint64_t> GroupHashes;
  for (const auto &[Name, Group] : Generated.all())
    GroupHashes[Name] = hashOfGroup(Group, Checkout);
  std::vector<uint64_t> Setups, Keys;
  Setups.reserve(Sources.Setups.size());
  for (const CompileSetup &Setup : Sources.Setups) {
    std::vector<uint64_t> Reached;
    for (StringRef Name : Generated.reachedBy(Setup))
      Reached.push_back(GroupHashes.at(Name));
    Setups.push_back(hashAnywhere(Checkout, Setup, Common, Reached));
  }
  Keys.reserve(Sources.Jobs.size());
  for (const CompileJob &Job : Sources.Jobs)
    Keys.push_back(
        hashAnywhere(Checkout, Job.File, Job.Product, Setups[Job.Setup]));
  return Keys;
}

/// Calls \p Add with each header that \p File gives a name to, and the place.
static void forEachName(const GeneratedFile &File,
                        function_ref<void(StringRef, const Twine &)> Add) {
  if (isFoundByName(File))
    Add(File.Path, Twine(File.Path) + "\n" + File.LinkTo + "\n" + File.Text);
  for (const auto &[Name, Path] : File.MapEntries)
    Add(Name, Twine(File.Path) + "\n" + Name + "\n" + Path);
  // An @import brings in all of a module map's headers, in their order.
  if (File.Path.ends_with(ModuleMapName))
    Add(ModuleMapName, File.contents());
  for (const std::string &Header : File.Headers)
    Add(Header, Twine(File.Path) + "\n" + Header);
}

DenseSet<uint64_t> changedHeaderNames(const Project &Old, const Project &New) {
  // For each name, the hashes of its new places less those of its old ones.
  DenseMap<uint64_t, uint64_t> Sums;
  // Only a guessed setup lists the project's headers, and only it uses them.
  const auto IsGuessed = std::mem_fn(&CompileSetup::IsGuessed);
  const bool WithGuessed =
      any_of(Old.Setups, IsGuessed) && any_of(New.Setups, IsGuessed);
  // A job that keeps its key reaches the same groups in both projects.
  const GeneratedGroups Before(Old.Generated), After(New.Generated);
  const std::set<StringRef> Reached = set_intersection(
      Before.reachedBy(Old.Setups), After.reachedBy(New.Setups));
  auto AddAll = [&](const Project &Sources, const GeneratedGroups &Generated,
                    uint64_t Sign) {
    auto Add = [&](StringRef Name, const Twine &Place) {
      Sums[nameHash(Name)] += Sign * xxh3_64bits(Place.str());
    };
    if (WithGuessed)
      for (const std::string &Path : Sources.Headers)
        Add(Path, Path);
    for (StringRef Name : Reached)
      for (const GeneratedFile *File : Generated.all().at(Name.str()))
        forEachName(*File, Add);
  };
  AddAll(Old, Before, -1);
  AddAll(New, After, 1);
  DenseSet<uint64_t> Changed;
  for (const auto &[Name, Sum] : Sums)
    if (Sum)
      Changed.insert(Name);
  return Changed;
}

} // namespace objclayout

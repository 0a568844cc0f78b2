#include "cache/JobKeys.h"
#include "project/Stored.h"
#include "support/Checkout.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "llvm/ADT/DenseMap.h"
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

/// Of the generated files, all but the headers and the entries of header maps.
static uint64_t hashOfGenerated(const Project &Sources, StringRef Checkout) {
  std::vector<std::string> Parts;
  for (const GeneratedFile &File : Sources.Generated) {
    if (!isFoundByName(File))
      append_values(Parts, File.Path, File.Text);
    else if (const StringRef Folder = sys::path::parent_path(File.Path);
             Parts.empty() || Parts.back() != Folder)
      Parts.push_back(Folder.str());
  }
  return hashAnywhere(Checkout, std::move(Parts));
}

std::vector<uint64_t> jobKeys(const Project &Sources, StringRef Checkout,
                              const ParseOptions &Options) {
  const uint64_t Common = hashAnywhere(Checkout, Sources.PathMap,
                                       hashOfGenerated(Sources, Checkout),
                                       Options.CheckBodies, Options.StructName);
  std::vector<uint64_t> Setups, Keys;
  Setups.reserve(Sources.Setups.size());
  for (const CompileSetup &Setup : Sources.Setups)
    Setups.push_back(hashAnywhere(Checkout, Setup, Common));
  Keys.reserve(Sources.Jobs.size());
  for (const CompileJob &Job : Sources.Jobs)
    Keys.push_back(
        hashAnywhere(Checkout, Job.File, Job.Product, Setups[Job.Setup]));
  return Keys;
}

/// Adds to the sum for each name, \p Sign times, a hash of each place where the
/// project has a header of that name.
static void addHeaders(const Project &Sources, uint64_t Sign,
                       DenseMap<uint64_t, uint64_t> &Sums) {
  auto Add = [&](StringRef Name, const Twine &Place) {
    Sums[nameHash(Name)] += Sign * xxh3_64bits(Place.str());
  };
  for (const std::string &Path : Sources.Headers)
    Add(Path, Path);
  for (const GeneratedFile &File : Sources.Generated) {
    if (isFoundByName(File))
      Add(File.Path, Twine(File.Path) + "\n" + File.LinkTo + "\n" + File.Text);
    for (const auto &[Name, Path] : File.MapEntries)
      Add(Name, Twine(File.Path) + "\n" + Name + "\n" + Path);
  }
}

DenseSet<uint64_t> changedHeaderNames(const Project &Old, const Project &New) {
  DenseMap<uint64_t, uint64_t> Sums;
  addHeaders(Old, -1, Sums);
  addHeaders(New, 1, Sums);
  DenseSet<uint64_t> Changed;
  for (const auto &[Name, Sum] : Sums)
    if (Sum)
      Changed.insert(Name);
  return Changed;
}

} // namespace objclayout

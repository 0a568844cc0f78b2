#include "cache/JobKeys.h"
#include "project/Stored.h"
#include "support/Checkout.h"
#include "support/FileKinds.h"
#include "support/Path.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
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

/// The header that this line of a module map lists, if any.
static StringRef listedHeader(StringRef Line) {
  return Line.consume_front("  header \"") ? Line.rtrim('"') : "";
}

/// Of the generated files, all but the headers and where maps list them.
static uint64_t hashOfGenerated(const Project &Sources, StringRef Checkout) {
  std::vector<std::string> Parts;
  for (const GeneratedFile &File : Sources.Generated) {
    if (!isFoundByName(File)) {
      Parts.push_back(File.Path);
      for (StringRef Line : split(File.Text, '\n'))
        if (listedHeader(Line).empty())
          Parts.push_back(Line.str());
    } else if (const StringRef Folder = sys::path::parent_path(File.Path);
               Parts.empty() || Parts.back() != Folder) {
      Parts.push_back(Folder.str());
    }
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
static void addHeaders(const Project &Sources, uint64_t Sign, bool WithGuessed,
                       DenseMap<uint64_t, uint64_t> &Sums) {
  auto Add = [&](StringRef Name, const Twine &Place) {
    Sums[nameHash(Name)] += Sign * xxh3_64bits(Place.str());
  };
  if (WithGuessed)
    for (const std::string &Path : Sources.Headers)
      Add(Path, Path);
  for (const GeneratedFile &File : Sources.Generated) {
    if (isFoundByName(File))
      Add(File.Path, Twine(File.Path) + "\n" + File.LinkTo + "\n" + File.Text);
    for (const auto &[Name, Path] : File.MapEntries)
      Add(Name, Twine(File.Path) + "\n" + Name + "\n" + Path);
    // An @import brings in all of a module map's headers, in their order.
    if (File.Path.ends_with(ModuleMapName))
      Add(ModuleMapName, File.Text);
    for (StringRef Line : split(File.Text, '\n'))
      if (const StringRef Header = listedHeader(Line); !Header.empty())
        Add(Header, File.Path + Line);
  }
}

DenseSet<uint64_t> changedHeaderNames(const Project &Old, const Project &New) {
  DenseMap<uint64_t, uint64_t> Sums;
  // Only a guessed setup lists the project's headers, and only it uses them.
  const bool WithGuessed =
      any_of(Old.Setups, std::mem_fn(&CompileSetup::IsGuessed));
  addHeaders(Old, -1, WithGuessed, Sums);
  addHeaders(New, 1, WithGuessed, Sums);
  DenseSet<uint64_t> Changed;
  for (const auto &[Name, Sum] : Sums)
    if (Sum)
      Changed.insert(Name);
  return Changed;
}

} // namespace objclayout

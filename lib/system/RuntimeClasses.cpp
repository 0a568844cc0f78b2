#include "system/RuntimeClasses.h"
#include "facts/Stored.h"
#include "link/Flags.h"
#include "macho/MachOReader.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

RuntimeClasses::RuntimeClasses(SimulatorRuntime Installed, std::string ArchName,
                               StringRef CacheDir)
    : Runtime(std::move(Installed)), Arch(std::move(ArchName)),
      Entry(CacheDir, encode(std::string("classes 1"), Runtime.Root,
                             Runtime.Version, Runtime.Build, Arch)),
      Kept(Entry.read().value_or(Answers())) {
  // If no library could be read, as when the runtime's volume was not mounted
  // yet, nothing shows that the answers still hold.
  if (Kept.Sources.empty() || any_of(Kept.Sources, [&](const auto &Source) {
        const auto &[Path, Uuid] = Source;
        return Uuid.empty() || expectedToOptional(readUuid(Path, Arch)) != Uuid;
      }))
    Kept = {};
}

RuntimeClasses::Library &
RuntimeClasses::library(const std::string &InstallName) {
  auto [Place, IsNew] = Libraries.try_emplace(InstallName);
  Library &Opened = Place->second;
  if (IsNew) {
    Opened.Path = Runtime.Root + InstallName;
    consumeError(
        readDylibInterface(Opened.Path, Arch).moveInto(Opened.Interface));
  }
  return Opened;
}

const ClassFacts *RuntimeClasses::classIn(Library &Home, StringRef Name) {
  if (!Home.Unit) {
    auto Units = expectedToOptional(readBinary(Home.Path, {Arch}));
    Home.Unit =
        Units && !Units->empty() ? std::move(Units->front()) : UnitFacts();
    if (std::pair Source(Home.Path, Home.Interface.Uuid);
        !is_contained(Kept.Sources, Source))
      Kept.Sources.push_back(std::move(Source));
  }
  const auto Class =
      std::ranges::find(Home.Unit->Classes, Name, &ClassFacts::Name);
  return Class == Home.Unit->Classes.end() ? nullptr : &*Class;
}

/// Searches these libraries in order, each with those that it re-exports.
RuntimeClasses::Library *
RuntimeClasses::findExporter(StringRef Name,
                             ArrayRef<std::string> InstallNames) {
  SmallVector<std::string> Pending(reverse(InstallNames));
  StringSet<> Searched;
  while (!Pending.empty()) {
    const std::string InstallName = Pending.pop_back_val();
    if (!Searched.insert(InstallName).second)
      continue;
    Library &Candidate = library(InstallName);
    if (Candidate.Interface.Classes.contains(Name))
      return &Candidate;
    append_range(Pending, reverse(Candidate.Interface.Reexports));
  }
  return nullptr;
}

ArrayRef<std::string> RuntimeClasses::publicFrameworks() {
  if (!PublicFrameworks.empty())
    return PublicFrameworks;
  const std::string Folder = "/System/Library/Frameworks/";
  const auto InstallName = [&](StringRef Name) {
    return (Folder + Name + ".framework/" + Name).str();
  };
  // Nearly every superclass is in one of these, and then no other is opened.
  PublicFrameworks = {
      "/System/Library/PrivateFrameworks/UIKitCore.framework/UIKitCore",
      InstallName("UIKit"), InstallName("Foundation"),
      InstallName("QuartzCore")};
  const size_t Usual = PublicFrameworks.size();
  std::error_code Failure;
  for (sys::fs::directory_iterator Each(Runtime.Root + Folder, Failure), End;
       !Failure && Each != End; Each.increment(Failure))
    PublicFrameworks.push_back(InstallName(sys::path::stem(Each->path())));
  sort(drop_begin(PublicFrameworks, Usual));
  return PublicFrameworks;
}

std::optional<MeasuredClass> RuntimeClasses::read(StringRef Name) {
  // The class and its ancestors, as if one binary had them all.
  auto Chain = std::make_shared<UnitFacts>(UnitFacts{.IsBinary = true});
  StringSet<> Met;
  Library *Home = nullptr;
  for (StringRef Next = Name;
       !Next.empty() && !isBareRoot(Next) && Met.insert(Next).second;) {
    // A superclass in the same library need not be exported.
    const ClassFacts *Class = Home ? classIn(*Home, Next) : nullptr;
    if (!Class) {
      Home = Home ? findExporter(Next, Home->Interface.Dependencies) : nullptr;
      if (!Home)
        Home = findExporter(Next, publicFrameworks());
      Class = Home ? classIn(*Home, Next) : nullptr;
      if (!Class)
        return std::nullopt;
      Chain->Triple = Home->Unit->Triple;
      append_range(Chain->Categories, Home->Unit->Categories);
    }
    Chain->Classes.push_back(*Class);
    Next = Class->Superclass;
  }

  const std::optional<Program> Linked =
      expectedToOptional(linkProgram({{Chain}}, {}));
  if (!Linked || Linked->Layouts.empty())
    return std::nullopt;
  // A superclass comes before its subclasses.
  const ClassLayout &Class = Linked->Layouts.back();
  if (Class.Level != Certainty::Exact)
    return std::nullopt;
  return MeasuredClass{.Name = Name.str(),
                       .UnalignedSize = Class.Size.Unaligned,
                       .Arch = Arch,
                       .HasCxxCtor = Class.HasCxxCtor,
                       .HasCxxDtor = Class.HasCxxDtor,
                       .HasCustomAWZ = Class.HasCustomAWZ,
                       .CanAllocNonpointer = Class.CanAllocNonpointer,
                       .Platform = Class.Target->platformName()};
}

std::optional<MeasuredClass> RuntimeClasses::find(StringRef Name) {
  auto Class = std::ranges::find(Kept.Classes, Name, &MeasuredClass::Name);
  if (Class == Kept.Classes.end()) {
    const MeasuredClass Answer = read(Name).value_or(MeasuredClass{Name.str()});
    Class = Kept.Classes.insert(Kept.Classes.end(), Answer);
    Entry.write(Kept);
  }
  return Class->UnalignedSize ? std::optional(*Class) : std::nullopt;
}

} // namespace objclayout

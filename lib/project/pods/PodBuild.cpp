// The rules are those of CocoaPods' pod_target_installer.rb, file_accessor.rb,
// build_settings.rb and prefix_header.rb.

#include "project/pods/PodBuild.h"
#include "project/folders/FolderContents.h"
#include "project/pods/Podspec.h"
#include "project/xcode/ConfigFile.h"
#include "project/xcode/SearchPaths.h"
#include "project/xcode/TargetCompiler.h"
#include "support/Path.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <set>

using namespace llvm;

namespace objclayout::project {
namespace {

/// What a generated Pods project sets.
constexpr StringLiteral ProjectSettings = R"(
ALWAYS_SEARCH_USER_PATHS = NO
CLANG_CXX_LANGUAGE_STANDARD = gnu++14
CLANG_ENABLE_MODULES = YES
CLANG_ENABLE_OBJC_ARC = YES
CLANG_ENABLE_OBJC_WEAK = YES
DEFINES_MODULE = YES
ENABLE_NS_ASSERTIONS[config=Release] = NO
ENABLE_STRICT_OBJC_MSGSEND = YES
GCC_C_LANGUAGE_STANDARD = gnu11
GCC_OPTIMIZATION_LEVEL[config=Debug] = 0
GCC_PREPROCESSOR_DEFINITIONS = POD_CONFIGURATION_$(CONFIGURATION:upper)=1
GCC_PREPROCESSOR_DEFINITIONS[config=Debug] = $(inherited) DEBUG=1
GCC_PREPROCESSOR_DEFINITIONS = $(inherited) COCOAPODS=1
PODS_BUILD_DIR = $(BUILD_DIR)
PODS_CONFIGURATION_BUILD_DIR = $(CONFIGURATION_BUILD_DIR)
PODS_ROOT = $(SRCROOT)
)";

using SpecSet = SetVector<const Podspec *>;

StringRef platformName(const BuildVariant &Variant) {
  return buildPlatformOf(Variant.Target).PodName;
}

bool supportsPlatform(const Podspec &Spec, StringRef Platform) {
  return !Spec.platforms() || Spec.platforms()->get(Platform);
}

std::string deploymentTarget(const Podspec &Spec, StringRef Platform) {
  const json::Object *Platforms = Spec.platforms();
  return Platforms ? Platforms->getString(Platform).value_or("").str() : "";
}

std::string lastString(ArrayRef<const json::Value *> Values) {
  const std::vector<std::string> Strings = stringsIn(Values);
  return Strings.empty() ? "" : Strings.back();
}

/// For one of the keys under which parseRubySpec notes a line.
std::optional<unsigned> firstLine(const SpecSet &Specs, StringRef Key) {
  for (const Podspec *Part : Specs)
    if (const auto Lines = Part->inherited(Key, ""); !Lines.empty())
      return Lines.front()->getAsInteger().value_or(0);
  return std::nullopt;
}

std::vector<StringRef> dependencyNames(const Podspec &Spec,
                                       StringRef Platform) {
  std::vector<StringRef> Names;
  for (const json::Value *Value : Spec.inherited("dependencies", Platform))
    if (const json::Object *All = Value->getAsObject())
      for (const auto &Pair : *All)
        Names.push_back(Pair.first);
  sortUnique(Names);
  return Names;
}

/// Whether libdispatch's objects are plain pointers in the spec's ARC files, as
/// CocoaPods has it for a pod that supports systems before iOS 6.
bool hidesDispatchObjects(const Podspec &Spec, StringRef Platform) {
  const json::Value *Named =
      Spec.platforms() ? Spec.platforms()->get(Platform) : nullptr;
  // In Ruby, null is a version that is computed, and so surely a later one.
  if (Named && Named->getAsNull() && !Spec.Path.ends_with(".json"))
    return false;
  VersionTuple Version;
  return Version.tryParse(deploymentTarget(Spec, Platform)) ||
         Version < (Platform == "ios"   ? VersionTuple(6)
                    : Platform == "osx" ? VersionTuple(10, 8)
                                        : VersionTuple(1));
}

class PodBuild;

class PodTarget final : public BuildTarget {
public:
  PodTarget(const Podspec &Spec, PodBuild &Build, ReaderContext &Context)
      : Spec(Spec), Build(Build), Context(Context) {
    Name = Spec.Name;
    DefinedIn = Spec.Path;
    IsTest = Spec.IsTest;
  }

  std::vector<Triple> platforms(const std::string &Configuration) override;
  bool supports(const BuildVariant &Variant) override {
    return supportsPlatform(Spec, platformName(Variant));
  }
  std::vector<BuildTarget *> dependencies(const BuildVariant &Variant) override;
  void publishHeaders(const BuildVariant &Variant, SourceList &List) override;
  void addSources(const BuildVariant &Variant, SourceList &List) override;

  SpecSet specs(StringRef Platform) const;

  const Podspec &Spec;

private:
  struct Header {
    std::string Path;
    std::string Name; ///< As a client imports it: "Kit/Card.h".
    bool IsPublic = false;
  };

  std::vector<std::string> files(const Podspec &Part, StringRef Platform) const;
  const std::vector<Header> &headers(StringRef Platform);
  std::string module() const;
  void addClientFlags(const BuildVariant &Variant,
                      std::vector<std::string> &Flags);
  SettingTable ownSettings(const SpecSet &Specs, StringRef Platform);
  std::string prefixHeader(const SpecSet &Specs, StringRef Platform);

  PodBuild &Build;
  ReaderContext &Context;
  std::vector<Triple> Platforms;
  StringMap<std::vector<Header>> HeadersByPlatform;
  StringMap<std::string> ModuleMaps;
};

class PodBuild final : public BuildDescription {
public:
  explicit PodBuild(ReaderContext &Context) : Context(Context) {}

  void addTargets(const Podspec &Spec);
  PodTarget *findTarget(StringRef Name);
  std::vector<std::string> knownFiles() override;

  ReaderContext &Context;
  std::list<Podspec> Pods;
  std::deque<PodTarget> Targets;
  std::string Folder;
};

/// The spec, its default subspecs, and those of its pod that they depend on.
SpecSet PodTarget::specs(StringRef Platform) const {
  SpecSet Specs;
  Specs.insert(&Spec);
  auto Add = [&](const Podspec *Other) {
    if (Other && supportsPlatform(*Other, Platform) && !IsTest)
      Specs.insert(Other);
  };
  // The list grows as it is read.
  for (size_t Next = 0; Next < Specs.size();) {
    const Podspec &One = *Specs[Next++];
    const std::vector<std::string> Defaults =
        stringsIn(One.own("default_subspecs", ""));
    for (const std::string &Default : Defaults)
      Add(One.find(One.Name + "/" + Default));
    for (const Podspec &Child : One.Subspecs)
      if (Defaults.empty() && !Child.IsTest)
        Add(&Child);
    for (StringRef Needed : dependencyNames(One, Platform))
      Add(Spec.root().find(Needed));
  }
  return Specs;
}

std::vector<std::string> PodTarget::files(const Podspec &Part,
                                          StringRef Platform) const {
  std::vector<std::string> Files =
      Part.matchFiles(Part.own("source_files", Platform), "*", Context.Files);
  const std::vector<std::string> Excluded = Part.matchFiles(
      Part.own("exclude_files", Platform), "**/*", Context.Files);
  erase_if(Files, [&](const std::string &File) {
    return binary_search(Excluded, File);
  });
  return Files;
}

std::vector<Triple> PodTarget::platforms(const std::string & /*unused*/) {
  if (!Platforms.empty())
    return Platforms;
  if (Spec.platforms())
    for (const BuildPlatform &One : buildPlatforms().drop_back())
      if (supportsPlatform(Spec, One.PodName))
        Platforms.push_back(One.triple());
  std::vector<std::string> Files;
  for (const Podspec *Part : specs("ios"))
    append_range(Files, files(*Part, "ios"));
  return Platforms = orderByImports(Platforms, Files, Context.Files);
}

std::vector<BuildTarget *>
PodTarget::dependencies(const BuildVariant &Variant) {
  StringRef Platform = platformName(Variant);
  SetVector<BuildTarget *> Needed;
  if (IsTest)
    Needed.insert(Build.findTarget(Spec.root().Name));
  for (const Podspec *Part : specs(Platform)) {
    for (StringRef Wanted : dependencyNames(*Part, Platform)) {
      PodTarget *Target = Build.findTarget(Wanted);
      if (!Target || &Target->Spec.root() == &Spec.root())
        continue;
      PodTarget *Whole = Build.findTarget(Target->Spec.root().Name);
      Needed.insert(Whole->specs(Platform).contains(&Target->Spec) ? Whole
                                                                   : Target);
    }
  }
  return {Needed.begin(), Needed.end()};
}

const std::vector<PodTarget::Header> &PodTarget::headers(StringRef Platform) {
  auto [Entry, IsNew] = HeadersByPlatform.try_emplace(Platform);
  if (!IsNew)
    return Entry->second;
  bool HasSwift = false;
  for (const Podspec *Part : specs(Platform)) {
    auto Listed = [&](StringRef Key) {
      return Part->matchFiles(Part->own(Key, Platform), "*", Context.Files);
    };
    const bool ListsPublic =
        !Part->own("public_header_files", Platform).empty();
    const auto Public = Listed("public_header_files"),
               Private = Listed("private_header_files"),
               Internal = Listed("project_header_files");
    // Below this folder, headers keep their subfolders.
    const auto Mapped =
        stringsIn(Part->inherited("header_mappings_dir", Platform));
    for (std::string &Path : files(*Part, Platform)) {
      HasSwift |= Path.ends_with(".swift");
      if (!isHeader(Path))
        continue;
      std::string Name = sys::path::filename(Path).str();
      if (!Mapped.empty())
        Name =
            relativePath(Path, absolutePath(Mapped.back(),
                                            sys::path::parent_path(DefinedIn)));
      const std::string Prefix =
          lastString(Part->inherited("header_dir", Platform));
      const bool IsPublic = (!ListsPublic || binary_search(Public, Path)) &&
                            !binary_search(Private, Path) &&
                            !binary_search(Internal, Path);
      for (const std::string &Folder : {Prefix, module(), Spec.root().Name})
        if (!Folder.empty())
          Entry->second.push_back(
              {Path, (Twine(Folder) + "/" + Name).str(), IsPublic});
    }
  }
  if (const std::string Swift = module() + "-Swift.h"; HasSwift) {
    Context.Generated.addSwiftHeader(Build.Folder, Swift);
    Entry->second.push_back(
        {Build.Folder + "/" + Swift, module() + "/" + Swift});
  }
  return Entry->second;
}

std::string PodTarget::module() const {
  const json::Object &Root = Spec.root().Attributes;
  return moduleName(
      Root.getString("module_name")
          .value_or(Root.getString("header_dir").value_or(Spec.root().Name)));
}

void PodTarget::publishHeaders(const BuildVariant &Variant, SourceList &List) {
  for (const Header &One : headers(platformName(Variant)))
    if (!IsTest && One.IsPublic)
      List.PublishedHeaders.push_back(Context.Files.realPath(One.Path));
}

static std::string importOfSdk(StringRef Platform) {
  return Platform == "osx"       ? "#import <Cocoa/Cocoa.h>"
         : Platform == "watchos" ? "#import <Foundation/Foundation.h>"
                                 : "#import <UIKit/UIKit.h>";
}

void PodTarget::addClientFlags(const BuildVariant &Variant,
                               std::vector<std::string> &Flags) {
  StringRef Platform = platformName(Variant);
  for (const Podspec *Part : specs(Platform))
    for (const std::string &Path : Part->matchFiles(
             Part->own("vendored_frameworks", Platform), "", Context.Files)) {
      append_values(Flags, "-F", sys::path::parent_path(Path).str());
      append_range(Flags,
                   xcframeworkFlags(Path, Variant.Target, Context.Files));
    }
  std::string &Map = ModuleMaps[Platform];
  if (Map.empty() && !IsTest) {
    const std::string Folder = Context.Generated.newPath(module());
    SetVector<StringRef> Public;
    for (const Header &One : headers(Platform))
      if (One.IsPublic)
        Public.insert(One.Path);
    std::vector<std::string> Listed(Public.begin(), Public.end());
    // CocoaPods' umbrella header begins with the SDK. A pod whose headers are
    // not here gets none, so that an @import of it counts as missing.
    if (!Listed.empty()) {
      Listed.insert(Listed.begin(), Folder + "/" + module() + "-umbrella.h");
      Context.Generated.addText(Listed.front(), importOfSdk(Platform) + "\n");
    }
    Map = Folder + "/module.modulemap";
    Context.Generated.add(
        {.Path = Map, .Module = module(), .Headers = std::move(Listed)});
  }
  if (!IsTest)
    Flags.push_back("-fmodule-map-file=" + Map);
}

std::string PodTarget::prefixHeader(const SpecSet &Specs, StringRef Platform) {
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Parts;
  Parts.insert(importOfSdk(Platform));
  for (const Podspec *Part : Specs)
    Parts.insert_range(
        stringsIn(Part->inherited("prefix_header_contents", Platform)));
  for (const Podspec *Part : Specs) {
    const auto Named = Part->inherited("prefix_header_file", Platform);
    if (!Named.empty() && Named.back()->getAsBoolean() == false)
      return "";
    if (const std::string File = lastString(Named); !File.empty())
      Parts.insert("#import \"" +
                   absolutePath(File, sys::path::parent_path(DefinedIn)) +
                   "\"");
  }
  const std::string Path = Context.Generated.newPath(Name + "-prefix.pch");
  Context.Generated.addText(Path, join(Parts, "\n") + "\n");
  return Path;
}

SettingTable PodTarget::ownSettings(const SpecSet &Specs, StringRef Platform) {
  // What several subspecs give for one setting is joined, without repeats.
  std::map<std::string, std::vector<std::string>> Merged;
  for (const Podspec *Part : Specs)
    for (StringRef Key : {"xcconfig", "pod_target_xcconfig"})
      for (const json::Value *Value : Part->inherited(Key, Platform))
        if (const json::Object *Settings = Value->getAsObject())
          for (const auto &[Setting, One] : *Settings)
            if (std::string Text = join(stringsIn({&One}), " ");
                !Text.empty() && !is_contained(Merged[Setting.str()], Text))
              Merged[Setting.str()].push_back(std::move(Text));

  SettingTable Table;
  Table.assignLiteral("PODS_TARGET_SRCROOT", sys::path::parent_path(DefinedIn));
  Table.assignLiteral("PRODUCT_NAME", module());
  Table.assignLiteral("GCC_PREFIX_HEADER", prefixHeader(Specs, Platform));
  for (const auto &[Setting, Values] : Merged) {
    StringRef Key = Setting;
    const bool IsList = Key.contains("_PATHS") || Key.contains("FLAGS") ||
                        Key.contains("_DEFINITIONS");
    Table.assign(Key,
                 IsList ? "$(inherited) " + join(Values, " ") : Values.back());
  }
  return Table;
}

void PodTarget::addSources(const BuildVariant &Variant, SourceList &List) {
  StringRef Platform = platformName(Variant);
  const SpecSet Specs = specs(Platform);
  static const SettingTable Shared = parseSettings(ProjectSettings);
  SettingTable Own = ownSettings(Specs, Platform);
  Own.assignLiteral(buildPlatformOf(Variant.Target).DeploymentSetting,
                    deploymentTarget(Spec, Platform));
  const std::string Pods = absolutePath("../Pods", DefinedIn);
  TargetSettings Settings({Name, "framework", Pods + "/Pods.xcodeproj", Pods,
                           Build.Folder, Variant.Configuration},
                          &Variant.Target, {&Shared, &Own});
  TargetCompiler Compiler(Settings, Variant.Target, Context);

  // Headers are found as "X.h" and as <Pod/X.h>: all its own, and those of the
  // pods here that it depends on.
  HeaderMapBuilder Plain, Qualified;
  SetVector<BuildTarget *> Visible;
  Visible.insert(this);
  for (size_t Next = 0; Next < Visible.size(); ++Next) {
    auto &Pod = static_cast<PodTarget &>(*Visible[Next]);
    for (const Header &One : Pod.headers(Platform)) {
      Plain.add(sys::path::filename(One.Path), One.Path);
      Qualified.add(One.Name, One.Path);
    }
    Pod.addClientFlags(Variant, Compiler.DependencyFlags);
    Visible.insert_range(Pod.dependencies(Variant));
  }
  for (StringRef Option : {"-iquote", "-idirafter"})
    Context.Generated.addHeaderMap(Plain, Name + "-project", Option,
                                   Compiler.HeaderMapFlags);
  Context.Generated.addHeaderMap(Qualified, Name + "-all-targets", "-I",
                                 Compiler.HeaderMapFlags);

  if (const std::optional<unsigned> Line = firstLine(Specs, "unread"))
    Compiler.Guessed.Unread = {placeText({DefinedIn, *Line})};
  if (const std::optional<unsigned> Line = firstLine(Specs, "unread_sources"))
    List.Problems.push_back(
        {Severity::Warning,
         {DefinedIn, *Line},
         "computes source files, which are left out since a podspec is never "
         "run; name their folders to have them read"});
  StringSet<> Added;
  for (const Podspec *Part : Specs) {
    const auto Arc = Part->inherited("requires_arc", Platform);
    const bool ListsArc = !stringsIn(ArrayRef(Arc).take_back()).empty();
    const auto ArcFiles =
        Part->matchFiles(ArrayRef(Arc).take_back(), "*", Context.Files);
    const std::string Flags =
        join(stringsIn(Part->inherited("compiler_flags", Platform)), " ");
    for (const std::string &Path : files(*Part, Platform)) {
      const bool UsesArc =
          ListsArc ? binary_search(ArcFiles, Path)
                   : Arc.empty() || Arc.back()->getAsBoolean() != false;
      StringRef More = !UsesArc ? " -fno-objc-arc"
                       : hidesDispatchObjects(*Part, Platform)
                           ? " -DOS_OBJECT_USE_OBJC=0"
                           : "";
      if (Added.insert(Path).second)
        Compiler.add({.Path = Path, .Flags = Flags + More.str()}, List);
    }
  }
  Compiler.checkLimits(DefinedIn, Name, List);
}

void PodBuild::addTargets(const Podspec &Spec) {
  PodTarget &Target = Targets.emplace_back(Spec, *this, Context);
  (!Spec.Parent || Spec.IsTest ? DefaultTargets : OtherTargets)
      .push_back(&Target);
  for (const Podspec &Child : Spec.Subspecs)
    addTargets(Child);
}

PodTarget *PodBuild::findTarget(StringRef Name) {
  auto Target = std::ranges::find(Targets, Name, &BuildTarget::Name);
  return Target == Targets.end() ? nullptr : &*Target;
}

std::vector<std::string> PodBuild::knownFiles() {
  std::vector<std::string> Known;
  for (const PodTarget &Target : Targets) {
    SetVector<const json::Value *> Patterns;
    for (const BuildPlatform &Platform : buildPlatforms())
      Patterns.insert_range(Target.Spec.own("source_files", Platform.PodName));
    for (const std::string &Path :
         Target.Spec.matchFiles(Patterns.getArrayRef(), "*", Context.Files))
      if (isObjCSource(Path) || isHeader(Path))
        Known.push_back(Context.Files.realPath(Path));
  }
  return Known;
}

} // namespace

Expected<std::unique_ptr<BuildDescription>>
readPodspecs(ArrayRef<std::string> Paths, ReaderContext &Context) {
  auto Build = std::make_unique<PodBuild>(Context);
  Build->Paths = Paths;
  Build->Folder = Context.Generated.newPath("Pods");
  for (const std::string &Path : Paths) {
    // The JSON form is what the Ruby one gave when it was run.
    if (is_contained(Paths, Path + ".json"))
      continue;
    Podspec &Pod = Build->Pods.emplace_back();
    if (Error Failure = readPodspec(Path, Context.Files, Pod))
      return Failure;
    Build->addTargets(Pod);
  }
  return Build;
}

} // namespace objclayout::project

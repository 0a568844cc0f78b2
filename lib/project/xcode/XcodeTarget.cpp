#include "project/xcode/XcodeTarget.h"
#include "project/folders/FolderContents.h"
#include "project/targets/BuildFile.h"
#include "project/xcode/HeaderMaps.h"
#include "project/xcode/SearchPaths.h"
#include "project/xcode/TargetCompiler.h"
#include "project/xcode/XcodeBuild.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

XcodeTarget::XcodeTarget(const ProjectTarget &Spec, XcodeProject &Project,
                         XcodeBuild &Build)
    : Spec(Spec), Project(Project), Build(Build) {
  Name = Spec.Name;
  DefinedIn = Project.File.Path;
  // Older projects have plain bundles and apps for tests, and a library that
  // links XCTest can only help tests.
  IsTest = Name.ends_with("Tests") || StringRef(Spec.Kind).contains("-test") ||
           Spec.ProductFile.ends_with(".octest") ||
           Spec.ProductFile.ends_with(".xctest") ||
           (!Spec.Kind.starts_with("application") &&
            any_of(Spec.Libraries, [](const PhaseFile &Library) {
              return Library.Path.ends_with("/XCTest.framework") ||
                     Library.Path.ends_with("/SenTestingKit.framework");
            }));
  // The sources of a pod that is being developed lie outside Pods.
  IsInstalled = DefinedIn.ends_with("/Pods.xcodeproj") &&
                none_of(Spec.Sources, [](const PhaseFile &File) {
                  return !isWithin(absolutePath(File.Path, "/Pods"), "/Pods");
                });
}

XcodeTarget::Configured &
XcodeTarget::configure(const std::string &Configuration, const Triple *Target) {
  Configured &Result =
      Variants[Configuration + "/" + (Target ? Target->str() : "")];
  if (Result.Settings)
    return Result;
  const XcodeConfiguration &Own = Spec.Configurations.choose(Configuration);
  const TargetIdentity Identity{Name,           Spec.Kind,
                                DefinedIn,      Project.File.Folder,
                                Build.folder(), Own.Name};
  std::vector<std::string> &Unread = Result.Guessed.Unread;
  std::vector<const SettingTable *> Levels;
  for (const XcodeConfiguration *Level :
       {&Project.File.Configurations.choose(Configuration), &Own}) {
    if (!Level->ConfigFile.empty()) {
      const ConfigFile &File = Build.configFile(
          TargetSettings(Identity, nullptr, Levels).locate(Level->ConfigFile));
      Levels.push_back(&File.Settings);
      append_range(Unread, File.Unread);
      append_range(Result.Problems, File.Problems);
    }
    if (Level->LostConfigFile || Project.File.IsNewer)
      Unread.push_back(DefinedIn + "/project.pbxproj");
    Levels.push_back(&Level->Settings);
  }
  sortUnique(Unread);
  Result.Settings.emplace(Identity, Target, Levels);
  return Result;
}

/// Empty for a platform that has no Objective-C, such as DriverKit.
std::vector<Triple>
XcodeTarget::declaredPlatforms(const std::string &Configuration) {
  Configured &General = configure(Configuration, nullptr);
  TargetSettings &Settings = *General.Settings;
  const std::string Root = Settings.text("SDKROOT");
  std::vector<std::string> Sdks = Settings.list("SUPPORTED_PLATFORMS");
  if (Sdks.empty() && !is_contained({"", "auto"}, StringRef(Root)))
    Sdks = {Root};
  auto Names = [](StringRef Sdk, const Triple &Platform) {
    std::optional<Triple> Named = platformOfSdk(Sdk);
    return Named && samePlatform(*Named, Platform);
  };
  std::vector<Triple> Declared;
  for (const BuildPlatform &Platform : buildPlatforms())
    if (any_of(Sdks,
               [&](StringRef Sdk) { return Names(Sdk, Platform.triple()); }))
      Declared.push_back(Platform.triple());
  moveToFront(Declared, [&](const Triple &One) { return Names(Root, One); });
  if (!Declared.empty() || StringRef(Root).starts_with("driverkit"))
    return Declared;

  // Xcode's default is the Mac, but an unread file may have chosen otherwise.
  if (Sdks.empty() && Root.empty() && General.Guessed.Unread.empty())
    return {Triple("arm64-apple-macos")};
  General.Guessed.Platform = true;
  for (const BuildPlatform &Platform : buildPlatforms())
    if (!Settings.text(Platform.DeploymentSetting).empty())
      return {Platform.triple()};
  std::vector<std::string> Paths;
  for (const PhaseFile &File :
       concat<const PhaseFile>(Spec.Sources, Spec.Headers))
    Paths.push_back(Settings.locate(File.Path));
  return {orderByImports({}, Paths, Build.Context.Files).front()};
}

std::vector<Triple> XcodeTarget::platforms(const std::string &Configuration) {
  auto [Entry, IsNew] = Platforms.try_emplace(Configuration);
  std::vector<Triple> &All = Entry->second;
  if (!IsNew)
    return All;
  All = declaredPlatforms(Configuration);
  if (is_contained(All, buildPlatforms().front().triple()) &&
      configure(Configuration, nullptr).Settings->isOn("SUPPORTS_MACCATALYST"))
    All.push_back(buildPlatforms().back().triple());
  // One architecture is read: Apple's own, unless the target is Intel's alone.
  for (Triple &One : All) {
    if (!One.isMacOSX())
      continue;
    TargetSettings &Settings = settings({Configuration, One});
    const std::vector<std::string> Archs = Settings.list("ARCHS");
    if (is_contained(Archs, "x86_64") &&
        (!is_contained(Archs, "arm64") ||
         is_contained(Settings.list("EXCLUDED_ARCHS"), "arm64")))
      One.setArchName("x86_64");
  }
  return All;
}

/// The file names of what it links or embeds, by which Xcode finds the
/// dependencies that a project does not state.
std::vector<std::string>
XcodeTarget::linkedProducts(const BuildVariant &Variant) {
  std::vector<std::string> Names;
  auto AddAll = [&](ArrayRef<PhaseFile> Files) {
    for (const PhaseFile &File : Files)
      if (passesFilters(File.Platforms, Variant.Target))
        Names.emplace_back(sys::path::filename(File.Path));
  };
  AddAll(Spec.Libraries);
  for (const CopyPhase &Phase : Spec.Copies)
    AddAll(Phase.Files);
  std::string Previous;
  for (const std::string &Word : settings(Variant).list("OTHER_LDFLAGS")) {
    if (Previous == "-framework" || Previous == "-weak_framework")
      Names.push_back(Word + ".framework");
    else if (Word.starts_with("-l"))
      Names.push_back("lib" + Word.substr(2) + ".a");
    Previous = Word;
  }
  return Names;
}

std::vector<XcodeTarget *>
XcodeTarget::xcodeDependencies(const BuildVariant &Variant) {
  std::vector<XcodeTarget *> Needed;
  for (const TargetDependency &One : Spec.Dependencies)
    if (passesFilters(One.Platforms, Variant.Target))
      if (XcodeTarget *Target = Build.findTarget(
              One.Project.empty() ? DefinedIn
                                  : settings(Variant).locate(One.Project),
              One.Id))
        Needed.push_back(Target);
  for (const std::string &Product : linkedProducts(Variant)) {
    auto Makers = to_vector(Build.makersOf(Product));
    erase_if(Makers, [&](XcodeTarget *Maker) {
      return Maker == this || !Maker->supports(Variant);
    });
    auto Fitness = [&](XcodeTarget *Maker) {
      return std::pair(is_contained(Needed, Maker),
                       &Maker->Project == &Project);
    };
    if (auto Best = std::ranges::max_element(Makers, {}, Fitness);
        Best != Makers.end() && !is_contained(Needed, *Best))
      Needed.push_back(*Best);
  }
  return Needed;
}

std::vector<BuildTarget *>
XcodeTarget::dependencies(const BuildVariant &Variant) {
  std::vector<BuildTarget *> Needed;
  append_range(Needed, xcodeDependencies(Variant));
  for (const std::string &Product : Spec.PackageProducts)
    append_range(Needed, Build.Packages.findProduct(Product));
  return Needed;
}

/// Empty if it has no Swift.
std::string XcodeTarget::swiftHeaderName(TargetSettings &Settings) const {
  const bool HasSwift = any_of(Spec.Sources, [](const PhaseFile &File) {
    return File.Path.ends_with(".swift");
  });
  return HasSwift ? Settings.text("SWIFT_OBJC_INTERFACE_HEADER_NAME") : "";
}

void XcodeTarget::publishModule(TargetSettings &Settings) {
  GeneratedTable &Generated = Build.Context.Generated;
  const std::string Framework =
      Settings.expand("$(BUILT_PRODUCTS_DIR)/$(WRAPPER_NAME)");
  const std::string Map = Framework + "/Modules/module.modulemap";
  if (std::string Own = Settings.text("MODULEMAP_FILE"); !Own.empty())
    return Generated.addLink(Map, Settings.locate(Own));
  const std::string Module = Settings.text("PRODUCT_MODULE_NAME");
  // A framework in Swift needs no header of its own.
  if (const std::string Swift = swiftHeaderName(Settings); !Swift.empty())
    Generated.addText(Framework + "/Headers/" + Module + ".h",
                      "#import \"" + Swift + "\"\n");
  if (Generated.has(Framework + "/Headers/" + Module + ".h"))
    Generated.addText(
        Map, "framework module " + Module + " {\n  umbrella header \"" +
                 Module + ".h\"\n  export *\n  module * { export * }\n}\n");
}

void XcodeTarget::publishHeaders(const BuildVariant &Variant,
                                 SourceList &List) {
  configure(Variant.Configuration, &Variant.Target).IsBuilt = true;
  TargetSettings &Settings = settings(Variant);
  Disk &Files = Build.Context.Files;
  auto Publish = [&](const PhaseFile &File, const std::string &Folder) {
    const std::string Path = Settings.locate(File.Path);
    if (isGenerated(Path) || !passesFilters(File.Platforms, Variant.Target))
      return;
    std::vector<std::string> Headers = {Path};
    if (!sys::path::has_extension(Path) && Files.isFolder(Path))
      Headers = filesBelow(Path, Files);
    for (const std::string &Header : Headers) {
      if (!isHeader(Header) || !Files.isFile(Header))
        continue;
      List.PublishedHeaders.push_back(Files.realPath(Header));
      Build.Context.Generated.addLink(
          Folder + "/" + relativePath(Header, sys::path::parent_path(Path)),
          Header);
    }
  };
  const std::string Public = Settings.expand(
                        "$(BUILT_PRODUCTS_DIR)/$(PUBLIC_HEADERS_FOLDER_PATH)"),
                    Private = Settings.expand(
                        "$(BUILT_PRODUCTS_DIR)/$(PRIVATE_HEADERS_FOLDER_PATH)");
  for (const PhaseFile &File : Spec.Headers)
    if (File.Visibility != HeaderVisibility::Project)
      Publish(File,
              File.Visibility == HeaderVisibility::Public ? Public : Private);
  for (const CopyPhase &Phase : Spec.Copies)
    if (const std::string Folder = Settings.expand(Phase.Folder);
        !Folder.empty())
      for (const PhaseFile &File : Phase.Files)
        Publish(File, Folder);
  if (const std::string Swift = swiftHeaderName(Settings);
      isFramework() && !Swift.empty())
    Build.Context.Generated.addSwiftHeader(Public, Swift);
  if (isFramework() && Settings.isOn("DEFINES_MODULE"))
    publishModule(Settings);
}

void XcodeTarget::addSources(const BuildVariant &Variant, SourceList &List) {
  if (Spec.Sources.empty())
    return;
  Configured &Own = configure(Variant.Configuration, &Variant.Target);
  TargetSettings &Settings = *Own.Settings;
  TargetCompiler Compiler(Settings, Variant.Target, Build.Context);
  Compiler.Guessed = Own.Guessed;
  Compiler.Guessed.Platform =
      configure(Variant.Configuration, nullptr).Guessed.Platform &&
      Build.Context.Request.Targets.empty();
  if (Settings.isOn("USE_HEADERMAP"))
    Compiler.HeaderMapFlags =
        headerMapFlags(*this, Variant, Build.Context.Generated);
  // The folder is named after the header, so that targets can share a setup.
  if (const std::string Swift = swiftHeaderName(Settings); !Swift.empty()) {
    const std::string Folder = Build.folder() + "/" + moduleName(Swift);
    Build.Context.Generated.addSwiftHeader(Folder, Swift);
    append_values(Compiler.DependencyFlags, "-I", Folder);
  }
  for (const PhaseFile &Library : Spec.Libraries)
    if (Library.Path.ends_with(".xcframework"))
      append_range(Compiler.DependencyFlags,
                   xcframeworkFlags(Settings.locate(Library.Path),
                                    Variant.Target, Build.Context.Files));
  for (const std::string &Product : Spec.PackageProducts)
    append_range(Compiler.DependencyFlags,
                 clientFlags(Build.Packages.findProduct(Product), Variant));
  for (const PhaseFile &File : Spec.Sources)
    Compiler.add(File, List);

  append_range(List.Problems, Own.Problems);
  Compiler.checkLimits(DefinedIn, Name, List);
}

} // namespace objclayout::project

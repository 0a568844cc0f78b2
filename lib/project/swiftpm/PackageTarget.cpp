// The flags are those of a package that is built through swift-build, as Xcode
// does (swift-package-manager, PackagePIFBuilder.swift).

#include "project/folders/FolderContents.h"
#include "project/swiftpm/PackageGraph.h"
#include "project/xcode/SearchPaths.h"
#include "support/Path.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout::project {

/// Xcode tells a package's configuration from the name of the project's.
static bool isDebug(StringRef Configuration) {
  return Configuration.contains_insensitive("debug") ||
         Configuration.contains_insensitive("development");
}

/// Whether `.when(platforms:configuration:)` among the arguments of \p Call
/// holds. A trait counts as off.
static bool applies(const SwiftValue &Call, const BuildVariant &Variant) {
  for (const SwiftValue &When : Call.Items) {
    if (When.Kind != SwiftValue::Call || When.Text != "when")
      continue;
    const SwiftValue &Platforms = When["platforms"];
    const SwiftValue &Configuration = When["configuration"];
    return When["traits"].Kind == SwiftValue::Absent &&
           (Platforms.Kind != SwiftValue::List ||
            any_of(Platforms.Items,
                   [&](const SwiftValue &One) {
                     return One.Text ==
                            buildPlatformOf(Variant.Target).PackageName;
                   })) &&
           (Configuration.Kind != SwiftValue::Call ||
            (Configuration.Text == "debug") == isDebug(Variant.Configuration));
  }
  return true;
}

/// "15.4" for `.iOS(.v15_4)` and `.iOS("15.4")`; empty if it is not listed.
static std::string minimumVersion(const SwiftValue &Platforms,
                                  const BuildPlatform &Platform) {
  for (const SwiftValue &One : Platforms.Items) {
    if (One.Text != Platform.PackageName || One.firstUnreadLine())
      continue;
    std::string Version = StringRef(One[""].Text).ltrim('v').str();
    std::ranges::replace(Version, '_', '.');
    return Version;
  }
  return "";
}

/// "gnu++17" for `.gnucxx17`, "iso9899:2011" for `.iso9899_2011`.
static std::string standardName(StringRef Case) {
  auto [Before, After] = Case.split("xx");
  std::string Name = After.empty() ? Case.str() : (Before + "++" + After).str();
  std::ranges::replace(Name, '_', ':');
  return Name;
}

PackageTarget::PackageTarget(const SwiftValue &Spec, std::string Folder,
                             SwiftPackage &Package, PackageGraph &Graph)
    : Spec(Spec), Folder(std::move(Folder)), Package(Package), Graph(Graph) {
  Name = Spec["name"].string();
  DefinedIn = Package.ManifestPath;
  IsTest = Spec.Text == "testTarget";
  IsExternal = Package.IsExternal;
}

std::vector<std::string> PackageTarget::pathsIn(StringRef Argument) const {
  std::vector<std::string> Paths;
  for (const SwiftValue &One : Spec[Argument].Items)
    if (const SwiftValue &Path = One.Kind == SwiftValue::Call ? One[""] : One;
        Path.Kind == SwiftValue::String)
      Paths.push_back(absolutePath(Path.Text, Folder));
  return Paths;
}

const std::vector<std::string> &PackageTarget::files() {
  if (Files)
    return *Files;
  Files.emplace();
  if (Spec.Text == "binaryTarget")
    return *Files;
  std::vector<std::string> Roots = pathsIn("sources"),
                           Excluded = pathsIn("exclude");
  append_range(Excluded, pathsIn("resources"));
  if (Spec["sources"].Kind != SwiftValue::List)
    Roots = {Folder};
  auto IsExcluded = [&](StringRef Path) {
    return any_of(Excluded, [&](StringRef One) { return isWithin(Path, One); });
  };
  for (const std::string &Root : Roots)
    append_range(*Files, filesBelow(Root, Graph.Context.Files, IsExcluded));
  sortUnique(*Files);
  return *Files;
}

std::vector<std::string> PackageTarget::knownFiles() {
  std::vector<std::string> Known = files();
  // A target in the package's own folder excludes the other projects there.
  if (Folder != Package.Folder)
    append_range(Known, filesBelow(Folder, Graph.Context.Files));
  return Known;
}

std::vector<Triple> PackageTarget::platforms(const std::string & /*unused*/) {
  if (!Platforms.empty())
    return Platforms;
  // The list gives only minimum versions, but says what the package is for.
  for (const BuildPlatform &One : buildPlatforms())
    for (const SwiftValue &Listed : Package.Manifest.Package["platforms"].Items)
      if (Listed.Text == One.PackageName)
        Platforms.push_back(One.triple());
  return Platforms = orderByImports(Platforms, files(), Graph.Context.Files);
}

std::vector<PackageTarget *>
PackageTarget::packageDependencies(const BuildVariant &Variant) {
  std::vector<PackageTarget *> Needed;
  for (const SwiftValue &One : Spec["dependencies"].Items) {
    StringRef Wanted =
        (One.Kind == SwiftValue::Call ? One["name"] : One).string();
    if (Wanted.empty() || !applies(One, Variant))
      continue;
    auto Sibling =
        std::ranges::find(Package.Targets, Wanted, &BuildTarget::Name);
    if (Sibling != Package.Targets.end() && One.Text != "product")
      Needed.push_back(&*Sibling);
    else
      append_range(Needed, Graph.findProduct(Wanted));
  }
  return Needed;
}

std::vector<BuildTarget *>
PackageTarget::dependencies(const BuildVariant &Variant) {
  std::vector<BuildTarget *> Needed;
  append_range(Needed, packageDependencies(Variant));
  return Needed;
}

std::string PackageTarget::publicFolder() const {
  const SwiftValue &Path = Spec["publicHeadersPath"];
  return absolutePath(Path.Kind == SwiftValue::String ? Path.Text : "include",
                      Folder);
}

/// The target's own, else the one that SwiftPM would write; or empty.
const std::string &PackageTarget::moduleMap() {
  if (ModuleMap)
    return *ModuleMap;
  Disk &Tree = Graph.Context.Files;
  GeneratedTable &Generated = Graph.Context.Generated;
  const std::string Public = publicFolder(), Module = moduleName(Name);
  if (Tree.isFile(Public + "/module.modulemap"))
    return ModuleMap.emplace(Public + "/module.modulemap");
  const bool IsSwift =
      any_of(files(), [](StringRef Path) { return Path.ends_with(".swift"); });
  if (!IsSwift && !Tree.isFolder(Public))
    return ModuleMap.emplace();

  const std::string Home = Generated.newPath(Module);
  std::string Contents = "umbrella \"" + Public + "\"";
  const std::string Stem = Public + "/" + Module;
  const std::string Umbrellas[] = {Stem + "/" + Module + ".h", Stem + ".h"};
  for (const std::string &Header : Umbrellas)
    if (Tree.isFile(Header))
      Contents = "umbrella header \"" + Header + "\"";
  if (IsSwift) {
    Generated.addText(Home + "/Swift.h",
                      "#import \"" + Module + "-Swift.h\"\n");
    Contents = "header \"Swift.h\"";
  }
  Generated.addText(ModuleMap.emplace(Home + "/module.modulemap"),
                    "module " + Module + " {\n  " + Contents +
                        "\n  export *\n}\n");
  return *ModuleMap;
}

void PackageTarget::addClientFlags(const BuildVariant &Variant,
                                   std::vector<std::string> &Flags) {
  if (Spec.Text == "binaryTarget")
    return append_range(
        Flags, xcframeworkFlags(Folder, Variant.Target, Graph.Context.Files));
  if (Graph.Context.Files.isFolder(publicFolder()))
    append_values(Flags, "-I", publicFolder());
  if (Spec.Text == "systemLibrary")
    Flags.push_back("-fmodule-map-file=" + Folder + "/module.modulemap");
  else if (!moduleMap().empty())
    Flags.push_back("-fmodule-map-file=" + moduleMap());
}

std::vector<std::string> clientFlags(ArrayRef<PackageTarget *> Targets,
                                     const BuildVariant &Variant) {
  SetVector<PackageTarget *> All(Targets.begin(), Targets.end());
  std::vector<std::string> Flags;
  for (size_t Next = 0; Next < All.size(); ++Next) {
    All[Next]->addClientFlags(Variant, Flags);
    All.insert_range(All[Next]->packageDependencies(Variant));
  }
  return Flags;
}

void PackageTarget::publishHeaders(const BuildVariant & /*Variant*/,
                                   SourceList &List) {
  Disk &Tree = Graph.Context.Files;
  if (Spec.Text == "target")
    for (const std::string &Path : filesBelow(publicFolder(), Tree))
      if (isHeader(Path))
        List.PublishedHeaders.push_back(Tree.realPath(Path));
}

void PackageTarget::addSettings(StringRef Argument, bool TakesRawFlags,
                                const BuildVariant &Variant,
                                std::vector<std::string> &Flags) {
  for (const SwiftValue &Setting : Spec[Argument].Items) {
    const SwiftValue &First = Setting[""], &To = Setting["to"];
    // A -D would settle a macro that the manifest may take back.
    if (Setting.firstUnreadLine() || !applies(Setting, Variant) ||
        (Spec[Argument].UnreadLine && Setting.Text != "headerSearchPath"))
      continue;
    if (Setting.Text == "define")
      Flags.push_back("-D" + First.Text +
                      (To.Kind == SwiftValue::String ? "=" + To.Text : ""));
    else if (Setting.Text == "headerSearchPath")
      append_values(Flags, "-I", absolutePath(First.Text, Folder));
    else if (Setting.Text == "unsafeFlags" && TakesRawFlags)
      for (const SwiftValue &Word : First.Items)
        Flags.push_back(Word.Text);
  }
}

const Command &PackageTarget::commandFor(SourceLanguage Language,
                                         const BuildVariant &Variant,
                                         const Triple &Target) {
  const bool IsCxx = Language == SourceLanguage::ObjCxx;
  std::vector<std::string> Flags = {"-target", Target.str(), "-fobjc-arc",
                                    "-DSWIFT_PACKAGE=1", "-Os"};
  if (isDebug(Variant.Configuration)) {
    Flags.back() = "-O0";
    Flags.emplace_back("-DDEBUG=1");
  }
  if (!IsCxx)
    append_values(Flags, "-fmodules", "-fmodule-name=" + moduleName(Name));
  const SwiftValue &Standard =
      Package.Manifest
          .Package[IsCxx ? "cxxLanguageStandard" : "cLanguageStandard"];
  if (Standard.Kind == SwiftValue::Call)
    Flags.push_back("-std=" + standardName(Standard.Text));
  append_range(Flags, clientFlags({this}, Variant));
  addSettings("cSettings", /*TakesRawFlags=*/true, Variant, Flags);
  addSettings("cxxSettings", /*TakesRawFlags=*/IsCxx, Variant, Flags);
  if (!Spec["resources"].Items.empty()) {
    const std::string Header =
        (GeneratedRoot + "/resource_bundle_accessor.h").str();
    Graph.Context.Generated.addText(
        Header, "#import <Foundation/Foundation.h>\n"
                "NSBundle *SWIFTPM_MODULE_BUNDLE(void);\n"
                "#define SWIFTPM_MODULE_BUNDLE SWIFTPM_MODULE_BUNDLE()\n");
    append_values(Flags, "-include", Header);
  }
  return Graph.Context.Commands.read(Flags, Package.Folder);
}

void PackageTarget::addSources(const BuildVariant &Variant, SourceList &List) {
  if (Spec.Text == "systemLibrary")
    return;
  const Triple Target = withDeploymentTarget(
      Variant.Target, minimumVersion(Package.Manifest.Package["platforms"],
                                     buildPlatformOf(Variant.Target)));
  Source Like;
  Like.Guessed.DeploymentTarget =
      Target.isOSDarwin() && !Target.getOSMajorVersion();
  unsigned Line = 0;
  for (unsigned One : {Package.Manifest.Package.UnreadLine, Spec.UnreadLine,
                       Package.Manifest.Package["targets"].UnreadLine,
                       Package.Manifest.UnreadLine})
    Line = One ? One : Line;
  for (StringRef Argument : {"path", "exclude", "sources", "publicHeadersPath",
                             "cxxSettings", "cSettings"})
    if (unsigned One = Spec[Argument].firstUnreadLine())
      Line = One;
  for (StringRef Argument : {"cLanguageStandard", "cxxLanguageStandard"})
    Line = Line ? Line : Package.Manifest.Package[Argument].firstUnreadLine();
  if (Line)
    Like.Guessed.Unread = {placeText({DefinedIn, Line})};

  std::map<SourceLanguage, const Command *> Commands;
  for (const std::string &Path : files()) {
    std::optional<SourceLanguage> Language = Command().languageOf(Path);
    if (!Language)
      continue;
    if (!Commands[*Language])
      Commands[*Language] = &commandFor(*Language, Variant, Target);
    Like.How = Commands[*Language];
    addBuiltSource(Path, Like, Graph.Context.Files, List);
  }
}

} // namespace objclayout::project

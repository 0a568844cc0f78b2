#include "project/xcode/HeaderMaps.h"
#include "support/FileKinds.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

namespace {
/// The public and private headers are installed.
enum HeaderKind { Installed, Internal };
} // namespace

/// Calls \p Visit with "P/X.h" and the path of each of the target's headers.
static void forEachHeader(XcodeTarget &Target, const BuildVariant &Variant,
                          HeaderKind Kind,
                          function_ref<void(StringRef, StringRef)> Visit) {
  if (Target.Spec.Headers.empty())
    return;
  TargetSettings &Settings = Target.settings(Variant);
  const std::string Product = Settings.text("PRODUCT_NAME");
  for (const PhaseFile &Header : Target.Spec.Headers)
    if ((Header.Visibility != HeaderVisibility::Project) == (Kind == Installed))
      Visit((Product + "/" + sys::path::filename(Header.Path)).str(),
            Settings.locate(Header.Path));
}

static SharedHeaderMaps sharedMaps(XcodeTarget &Asking,
                                   const BuildVariant &Variant,
                                   GeneratedTable &Generated) {
  XcodeProject &Project = Asking.Project;
  SharedHeaderMaps Maps;
  StringMap<std::string> InstalledNames;
  StringSet<> InBuiltFrameworks;
  bool DefinesModule = false;
  for (XcodeTarget &Target : Project.Targets)
    forEachHeader(
        Target, Variant, Installed, [&](StringRef Name, StringRef Path) {
          InstalledNames.try_emplace(Path, Name);
          Maps.Installed.add(Name, Path);
          if (Target.isFramework() && Target.isBuilt(Variant)) {
            InBuiltFrameworks.insert(Name);
            DefinesModule = DefinesModule ||
                            Target.settings(Variant).isOn("DEFINES_MODULE");
          }
        });

  HeaderMapBuilder Listed;
  for (const std::string &File : Project.File.Files) {
    if (!isHeader(File) && !File.ends_with(".i"))
      continue;
    const std::string Path = Asking.settings(Variant).locate(File);
    auto Name = InstalledNames.find(Path);
    Listed.add(sys::path::filename(Path),
               Name == InstalledNames.end() ? Path : Name->second);
  }
  // With modules, a framework's headers have to be found inside it.
  HeaderMapBuilder OutsideFrameworks;
  for (const auto &[Name, Path] : Maps.Installed.entries())
    if (!DefinesModule || !InBuiltFrameworks.contains(Name))
      OutsideFrameworks.add(Name, Path);

  const std::string Name = sys::path::stem(Project.File.Path).str();
  Generated.addHeaderMap(Maps.Installed, Name + "-all-targets", "-I",
                         Maps.Flags);
  Generated.addHeaderMap(OutsideFrameworks, Name + "-non-framework-targets",
                         "-I", Maps.ModularFlags);
  for (auto *Flags : {&Maps.Flags, &Maps.ModularFlags})
    Generated.addHeaderMap(Listed, Name + "-project", "-iquote", *Flags);
  return Maps;
}

std::vector<std::string> headerMapFlags(XcodeTarget &Target,
                                        const BuildVariant &Variant,
                                        GeneratedTable &Generated) {
  auto [Entry, IsNew] = Target.Project.HeaderMaps.try_emplace(Variant.key());
  SharedHeaderMaps &Shared = Entry->second;
  if (IsNew)
    Shared = sharedMaps(Target, Variant, Generated);

  HeaderMapBuilder Own, Preferred;
  forEachHeader(Target, Variant, Installed,
                [&](StringRef Name, StringRef Path) {
                  Own.add(sys::path::filename(Path), Name);
                  Preferred.add(Name, Path);
                });
  forEachHeader(Target, Variant, Internal, [&](StringRef Name, StringRef Path) {
    if (!Own.lookup(sys::path::filename(Path)).empty())
      return;
    Own.add(sys::path::filename(Path), Path);
    Own.add(Name, Path);
  });
  // Where targets install namesakes, its own win, then its dependencies'.
  for (XcodeTarget *Needed : Target.xcodeDependencies(Variant))
    if (&Needed->Project == &Target.Project)
      forEachHeader(
          *Needed, Variant, Installed,
          [&](StringRef Name, StringRef Path) { Preferred.add(Name, Path); });
  for (const auto &[Name, Path] : Preferred.entries())
    if (Shared.Installed.lookup(Name) != Path)
      Own.add(Name, Path);

  std::vector<std::string> Flags;
  Generated.addHeaderMap(Own, Target.Name + "-own-target", "-I", Flags);
  append_range(Flags, Target.settings(Variant).isOn("CLANG_ENABLE_MODULES")
                          ? Shared.ModularFlags
                          : Shared.Flags);
  return Flags;
}

} // namespace objclayout::project

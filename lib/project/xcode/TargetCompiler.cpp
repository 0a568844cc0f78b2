#include "project/xcode/TargetCompiler.h"
#include "project/XcodeSdks.h"
#include "project/xcode/SearchPaths.h"
#include "support/Path.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"
#include <fnmatch.h>

using namespace llvm;

namespace objclayout::project {
namespace {

/// A Boolean setting, and its flags for YES and for NO.
struct Switch {
  StringLiteral Setting, IfOn, IfOff;
};

constexpr Switch Switches[] = {
    {"CLANG_ENABLE_OBJC_ARC", "-fobjc-arc", ""},
    {"CLANG_ENABLE_OBJC_WEAK", "-fobjc-weak", ""},
    {"CLANG_ENABLE_MODULES", "-fmodules", ""},
    {"GCC_ENABLE_OBJC_EXCEPTIONS", "", "-fno-objc-exceptions"},
    {"GCC_ENABLE_PASCAL_STRINGS", "-fpascal-strings", ""},
    {"GCC_CHAR_IS_UNSIGNED_CHAR", "-funsigned-char", ""},
    {"GCC_SHORT_ENUMS", "-fshort-enums", ""},
    {"GCC_FAST_MATH", "-ffast-math", ""},
    {"GCC_USE_STANDARD_INCLUDE_SEARCHING", "", "-nostdinc"},
    {"ENABLE_ADDRESS_SANITIZER", "-fsanitize=address", ""},
    {"ENABLE_THREAD_SANITIZER", "-fsanitize=thread", ""},
    {"ENABLE_UNDEFINED_BEHAVIOR_SANITIZER", "-fsanitize=undefined", ""},
    {"ENABLE_NS_ASSERTIONS", "", "-DNS_BLOCK_ASSERTIONS=1"},
    {"ENABLE_STRICT_OBJC_MSGSEND", "-DOBJC_OLD_DISPATCH_PROTOTYPES=0",
     "-DOBJC_OLD_DISPATCH_PROTOTYPES=1"},
};

constexpr Switch CxxSwitches[] = {
    {"GCC_ENABLE_CPP_EXCEPTIONS", "", "-fno-exceptions"},
    {"GCC_ENABLE_CPP_RTTI", "", "-fno-rtti"},
    {"CLANG_ENABLE_CXX_MODULES", "", "-fno-cxx-modules"},
};

/// A pattern of N components is matched against the last N of the path.
bool matchesEnd(const std::string &Pattern, StringRef Path) {
  size_t Start = Path.size();
  for (size_t Count = StringRef(Pattern).count('/') + 1;
       Count && Start != StringRef::npos; --Count)
    Start = Path.rfind('/', Start);
  if (!Pattern.starts_with("/"))
    Path = Path.substr(Start + 1);
  return !fnmatch(Pattern.c_str(), Path.str().c_str(), FNM_PATHNAME);
}

} // namespace

bool passesFilters(ArrayRef<std::string> Platforms, const Triple &Target) {
  return Platforms.empty() ||
         is_contained(Platforms, buildPlatformOf(Target).XcodeName);
}

TargetCompiler::TargetCompiler(TargetSettings &Settings, const Triple &Target,
                               ReaderContext &Context)
    : Settings(Settings), Target(Target), Context(Context),
      Excluded(Settings.list("EXCLUDED_SOURCE_FILE_NAMES")),
      Included(Settings.list("INCLUDED_SOURCE_FILE_NAMES")),
      ForcedType(Settings.text("GCC_INPUT_FILETYPE")) {}

bool TargetCompiler::isExcluded(StringRef Path) const {
  auto Matches = [&](const std::string &One) { return matchesEnd(One, Path); };
  return any_of(Excluded, Matches) && none_of(Included, Matches);
}

/// As -x spells it; empty for what Clang does not compile.
StringRef TargetCompiler::languageOf(StringRef Path, StringRef Type) const {
  auto OfType = [](StringRef Name) {
    return StringSwitch<StringRef>(Name)
        .Cases({"sourcecode.c.objc", ".m"}, "objective-c")
        .Cases({"sourcecode.cpp.objcpp", ".mm", ".M"}, "objective-c++")
        .Cases({"sourcecode.c.c", ".c"}, "c")
        .Cases({"sourcecode.cpp.cpp", ".cpp", ".cc", ".cxx", ".cp", ".C"},
               "c++")
        .Default("");
  };
  StringRef Own = OfType(Type.empty() ? sys::path::extension(Path) : Type);
  return Own.empty() || OfType(ForcedType).empty() ? Own : OfType(ForcedType);
}

void TargetCompiler::addTarget(Words &Flags) {
  const Triple Versioned = withDeploymentTarget(
      Target, Settings.text(buildPlatformOf(Target).DeploymentSetting));
  Guessed.DeploymentTarget =
      Versioned.isOSDarwin() && !Versioned.getOSMajorVersion();
  append_values(Flags, "-target", Versioned.str(), "-isysroot",
                SdkPlaceholder.str());
}

void TargetCompiler::addSwitches(bool IsCxx, Words &Flags) {
  auto AddAll = [&](ArrayRef<Switch> Table) {
    for (const Switch &One : Table)
      Flags.emplace_back(Settings.isOn(One.Setting) ? One.IfOn : One.IfOff);
  };
  auto AddChoice = [&](StringRef Option, StringRef Setting) {
    std::string Value = Settings.text(Setting);
    if (Value == "ansi")
      Flags.emplace_back("-ansi");
    else if (!is_contained({"", "default", "compiler-default", "libstdc++"},
                           StringRef(Value)))
      Flags.push_back(Option.str() + Value);
  };
  AddAll(Switches);
  // A command that has settings unread and does not choose is tried both ways.
  // The settings that CocoaPods writes never choose.
  if (!Guessed.Unread.empty() && !Settings.isOn("CLANG_ENABLE_OBJC_ARC") &&
      (!Settings.text("CLANG_ENABLE_OBJC_ARC").empty() ||
       all_of(Guessed.Unread,
              [](StringRef Path) { return Path.contains("Pods/"); })))
    Flags.emplace_back("-fno-objc-arc");
  if (Settings.isOn("CLANG_ENABLE_MODULES") && Settings.isOn("DEFINES_MODULE"))
    AddChoice("-fmodule-name=", "PRODUCT_MODULE_NAME");
  AddChoice("-O", "GCC_OPTIMIZATION_LEVEL");
  if (Target.isX86())
    AddChoice("-m", "CLANG_X86_VECTOR_INSTRUCTIONS");
  if (!IsCxx)
    return AddChoice("-std=", "GCC_C_LANGUAGE_STANDARD");

  AddAll(CxxSwitches);
  AddChoice("-std=", "CLANG_CXX_LANGUAGE_STANDARD");
  AddChoice("-stdlib=", "CLANG_CXX_LIBRARY");
  std::string Hardening = Settings.text("CLANG_CXX_STANDARD_LIBRARY_HARDENING");
  if (Hardening.empty() && Settings.text("GCC_OPTIMIZATION_LEVEL") == "0")
    Hardening = "debug";
  else if (Hardening.empty() && Settings.isOn("ENABLE_ENHANCED_SECURITY"))
    Hardening = "fast";
  if (!Hardening.empty())
    Flags.push_back("-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_" +
                    StringRef(Hardening).upper());
}

void TargetCompiler::addMacros(StringRef Setting, Words &Flags) {
  for (const std::string &Macro : Settings.list(Setting))
    Flags.push_back("-D" + Macro);
}

void TargetCompiler::addSearchPaths(StringRef Setting, StringRef Option) {
  for (const std::string &Entry : Settings.list(Setting)) {
    StringRef Named = Entry;
    const bool IsRecursive = Named.consume_back("**");
    Words Folders = {absolutePath(Named, Settings.folder())};
    // "$(PODS_ROOT)/**" with no Pods would search the whole disk.
    if (Folders.front() == "/")
      continue;
    if (IsRecursive && !isGenerated(Folders.front()))
      Folders = foldersBelow(
          Folders.front(),
          Settings.list("EXCLUDED_RECURSIVE_SEARCH_PATH_SUBDIRECTORIES"),
          Context.Files);
    else if (IsRecursive)
      Folders = Context.Generated.foldersBelow(Folders.front());
    for (const std::string &Folder : Folders) {
      append_values(*SearchFlags, Option.str(), Folder);
      // CocoaPods names the folder, and has a script unpack what is in it.
      if (Option == "-F" && !isGenerated(Folder))
        for (const FolderEntry &One : Context.Files.listIfPresent(Folder))
          if (One.Path.ends_with(".xcframework"))
            append_range(*SearchFlags,
                         xcframeworkFlags(One.Path, Target, Context.Files));
    }
  }
}

const TargetCompiler::Words &TargetCompiler::searchFlags() {
  if (SearchFlags)
    return *SearchFlags;
  SearchFlags = HeaderMapFlags;
  const std::string Products = Settings.text("BUILT_PRODUCTS_DIR");
  addSearchPaths("USER_HEADER_SEARCH_PATHS",
                 Settings.isOn("ALWAYS_SEARCH_USER_PATHS") ? "-I" : "-iquote");
  append_values(*SearchFlags, "-I", Products + "/include");
  addSearchPaths("HEADER_SEARCH_PATHS", "-I");
  addSearchPaths("SYSTEM_HEADER_SEARCH_PATHS", "-isystem");
  append_values(*SearchFlags, "-F", Products);
  append_range(*SearchFlags, DependencyFlags);
  addSearchPaths("FRAMEWORK_SEARCH_PATHS", "-F");
  addSearchPaths("SYSTEM_FRAMEWORK_SEARCH_PATHS", "-iframework");
  return *SearchFlags;
}

void TargetCompiler::addPrefixHeader(Words &Flags) {
  const std::string Named = Settings.text("GCC_PREFIX_HEADER");
  StringRef Path = StringRef(Named).trim('"');
  if (Path.empty())
    return;
  // Old templates name
  // /System/Library/Frameworks/AppKit.framework/Headers/AppKit.h.
  auto [Framework, Header] = Path.split(".framework/Headers/");
  append_values(Flags, "-include",
                !Header.empty() && belongsToXcode(Path)
                    ? (sys::path::filename(Framework) + "/" + Header).str()
                    : Path.str());
}

const Command &TargetCompiler::commandFor(StringRef Language,
                                          StringRef OwnFlags) {
  const Command *&How = Commands[{Language.str(), OwnFlags.str()}];
  if (How)
    return *How;
  const bool IsCxx = Language.ends_with("++");
  Words Flags = {"-x", Language.str()};
  auto AddVerbatim = [&](const Twine &Setting) {
    append_range(Flags, Settings.list(Setting.str()));
  };
  addTarget(Flags);
  append_range(Flags, searchFlags());
  Settings.UsedVersion.clear();
  addSwitches(IsCxx, Flags);
  addMacros("GCC_PREPROCESSOR_DEFINITIONS", Flags);
  AddVerbatim("PER_ARCH_CFLAGS_" + Target.getArchName());
  AddVerbatim("WARNING_CFLAGS");
  AddVerbatim("OPTIMIZATION_CFLAGS");
  AddVerbatim("GLOBAL_CFLAGS");
  AddVerbatim(IsCxx ? "OTHER_CPLUSPLUSFLAGS" : "OTHER_CFLAGS");
  AddVerbatim("OTHER_CFLAGS_normal");
  append_range(Flags, Settings.expandList(OwnFlags));
  addPrefixHeader(Flags);
  addMacros("GCC_PREPROCESSOR_DEFINITIONS_NOT_USED_IN_PRECOMPS", Flags);
  AddVerbatim("GCC_OTHER_CFLAGS_NOT_USED_IN_PRECOMPS");
  if (std::string Phrase = "$(" + Settings.UsedVersion + ")";
      !Settings.UsedVersion.empty() && !is_contained(Guessed.Unread, Phrase))
    Guessed.Unread.push_back(std::move(Phrase));
  return *(How = &Context.Commands.read(Flags, Settings.folder()));
}

void TargetCompiler::checkLimits(const std::string &File,
                                 const std::string &TargetName,
                                 SourceList &List) const {
  if (Settings.Oversized.empty())
    return;
  List.Sources.clear();
  List.Problems.push_back({Severity::Error,
                           {File},
                           "in target " + TargetName + ", " +
                               Settings.Oversized +
                               " expands past 4 MiB or 1000 nested references, "
                               "the most that is read"});
}

void TargetCompiler::add(const PhaseFile &File, SourceList &List) {
  StringRef Language = languageOf(File.Path, File.Type);
  if (Language.empty() || !passesFilters(File.Platforms, Target))
    return;
  const std::string Path = Settings.locate(File.Path);
  // What a build step would have written cannot be read.
  if (isExcluded(Path) || isGenerated(Path))
    return;
  const Command &How = commandFor(Language, File.Flags);
  addBuiltSource(Path, {.How = &How, .Guessed = Guessed}, Context.Files, List);
}

} // namespace objclayout::project

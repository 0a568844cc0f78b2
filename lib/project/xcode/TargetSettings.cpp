#include "project/xcode/TargetSettings.h"
#include "project/Target.h"
#include "project/XcodeSdks.h"
#include "project/targets/GeneratedTable.h"
#include "project/xcode/ConfigFile.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

/// From swift-build's Clang.xcspec, CoreBuildSystem.xcspec and
/// NativeBuildSystem.xcspec. They are not what Xcode's templates write: ARC is
/// off, for one. The versions are those of a recent Xcode.
static constexpr StringLiteral Defaults = R"(
ACTION = build
ALWAYS_SEARCH_USER_PATHS = YES
ARCHS = $(ARCHS_STANDARD)
ARCHS_STANDARD = arm64 x86_64
ARCHS_STANDARD_32_64_BIT = $(ARCHS_STANDARD)
ARCHS_STANDARD_64_BIT = $(ARCHS_STANDARD)
ARCHS_STANDARD_INCLUDING_64_BIT = $(ARCHS_STANDARD)
BUILD_ROOT = $(BUILD_DIR)
BUILT_PRODUCTS_DIR = $(CONFIGURATION_BUILD_DIR)
CONFIGURATION_BUILD_DIR = $(BUILD_DIR)/$(CONFIGURATION)$(EFFECTIVE_PLATFORM_NAME)
CONFIGURATION_TEMP_DIR = $(PROJECT_TEMP_DIR)/$(CONFIGURATION)$(EFFECTIVE_PLATFORM_NAME)
CONTENTS_FOLDER_PATH = $(WRAPPER_NAME)
CURRENT_VARIANT = normal
DERIVED_FILES_DIR = $(DERIVED_FILE_DIR)
DERIVED_FILE_DIR = $(TARGET_TEMP_DIR)/DerivedSources
DERIVED_SOURCES_DIR = $(DERIVED_FILE_DIR)
DEVELOPER_FRAMEWORKS_DIR = $(DEVELOPER_DIR)/Library/Frameworks
DEVELOPER_LIBRARY_DIR = $(DEVELOPER_DIR)/Library
DOLLAR = $$
ENABLE_NS_ASSERTIONS = YES
EXCLUDED_RECURSIVE_SEARCH_PATH_SUBDIRECTORIES = *.nib *.lproj *.framework *.gch *.xcode* *.xcassets *.icon (*) .DS_Store CVS .svn .git .hg *.pbproj *.pbxproj
EXECUTABLE_NAME = $(PRODUCT_NAME)
GCC_ENABLE_CPP_EXCEPTIONS = YES
GCC_ENABLE_CPP_RTTI = YES
GCC_ENABLE_OBJC_EXCEPTIONS = YES
GCC_ENABLE_PASCAL_STRINGS = YES
GCC_OPTIMIZATION_LEVEL = s
GCC_USE_STANDARD_INCLUDE_SEARCHING = YES
LOCAL_LIBRARY_DIR = /Library
MAC_OS_X_VERSION_ACTUAL = 260000
MAC_OS_X_VERSION_MAJOR = 260000
NATIVE_ARCH = arm64
NATIVE_ARCH_64_BIT = arm64
NATIVE_ARCH_ACTUAL = arm64
OTHER_CPLUSPLUSFLAGS = $(OTHER_CFLAGS)
PLATFORM_DIR = $(DEVELOPER_DIR)/Platforms/$(PLATFORM_FOLDER_NAME).platform
PRIVATE_HEADERS_FOLDER_PATH = /usr/local/include
PRODUCT_MODULE_NAME = $(PRODUCT_NAME:c99extidentifier)
PRODUCT_NAME = $(TARGET_NAME)
PROJECT = $(PROJECT_NAME)
PROJECT_TEMP_DIR = $(OBJROOT)/$(PROJECT_NAME).build
PUBLIC_HEADERS_FOLDER_PATH = /usr/local/include
SDK_DIR = $(SDKROOT)
SDK_VERSION = 26.0
SDK_VERSION_ACTUAL = 260000
SDK_VERSION_MAJOR = 260000
SOURCE_ROOT = $(SRCROOT)
SWIFT_OBJC_INTERFACE_HEADER_NAME = $(PRODUCT_MODULE_NAME)-Swift.h
SYSTEM_LIBRARY_DIR = /System/Library
TARGETNAME = $(TARGET_NAME)
TARGET_BUILD_DIR = $(CONFIGURATION_BUILD_DIR)
TARGET_TEMP_DIR = $(CONFIGURATION_TEMP_DIR)/$(TARGET_NAME).build
TOOLCHAIN_DIR = $(DEVELOPER_DIR)/Toolchains/XcodeDefault.xctoolchain
USE_HEADERMAP = YES
WRAPPER_NAME = $(PRODUCT_NAME).$(WRAPPER_EXTENSION)
XCODE_VERSION_ACTUAL = 2600
XCODE_VERSION_MAJOR = 2600
XCODE_VERSION_MINOR = 2600
)";

static constexpr StringLiteral FrameworkDefaults = R"(
PRIVATE_HEADERS_FOLDER_PATH = $(CONTENTS_FOLDER_PATH)/PrivateHeaders
PUBLIC_HEADERS_FOLDER_PATH = $(CONTENTS_FOLDER_PATH)/Headers
WRAPPER_EXTENSION = framework
)";

TargetSettings::TargetSettings(const TargetIdentity &Identity,
                               const Triple *Target,
                               ArrayRef<const SettingTable *> OwnLevels)
    : Folder(Identity.ProjectFolder) {
  static const SettingTable ForAll = parseSettings(Defaults),
                            ForFrameworks = parseSettings(FrameworkDefaults);
  Levels = {&ForAll, &Computed};
  if (Identity.Kind.starts_with("framework"))
    Levels.push_back(&ForFrameworks);
  append_range(Levels, OwnLevels);
  Levels.push_back(&Overrides);

  Parameters = {{"config", Identity.Configuration.str()},
                {"target", Identity.Name.str()},
                {"variant", "normal"}};
  Computed.assignLiteral("CONFIGURATION", Identity.Configuration);
  Computed.assignLiteral("DEVELOPER_DIR", DeveloperDirPlaceholder);
  Computed.assignLiteral("PRODUCT_TYPE",
                         "com.apple.product-type." + Identity.Kind);
  Computed.assignLiteral("PROJECT_DIR", Folder);
  Computed.assignLiteral("PROJECT_FILE_PATH", Identity.ProjectPath);
  Computed.assignLiteral("PROJECT_NAME", sys::path::stem(Identity.ProjectPath));
  Computed.assignLiteral("SRCROOT", Folder);
  Computed.assignLiteral("TARGET_NAME", Identity.Name);
  // Wherever a project has its products built, they are in memory here.
  Overrides.assignLiteral("BUILD_DIR", Identity.BuildFolder + "/Products");
  Overrides.assignLiteral("SYMROOT", Identity.BuildFolder + "/Products");
  Overrides.assignLiteral("OBJROOT", Identity.BuildFolder + "/Intermediates");
  if (!Target)
    return;
  setPlatform(*Target);
  for (StringRef Name : {"CONFIGURATION_BUILD_DIR", "BUILT_PRODUCTS_DIR"})
    if (!isGenerated(text(Name)))
      Overrides.assign(Name, ForAll.find(Name).front().Value);
}

void TargetSettings::setPlatform(const Triple &Target) {
  StringRef Sdk = Target.isOSDarwin() ? sdkName(Target) : "MacOSX";
  const std::string Name = Sdk.lower();
  const bool IsCatalyst = Target.isMacCatalystEnvironment();
  Parameters["sdk"] = Name + "26.0";
  Parameters["arch"] = Target.getArchName();
  Computed.assignLiteral("CURRENT_ARCH", Target.getArchName());
  Computed.assignLiteral("arch", Target.getArchName());
  Computed.assignLiteral("PLATFORM_FOLDER_NAME", Sdk);
  Computed.assignLiteral("PLATFORM_NAME", Name);
  Computed.assignLiteral("SDK_NAME", Parameters["sdk"]);
  Computed.assignLiteral("IS_MACCATALYST", IsCatalyst ? "YES" : "NO");
  if (IsCatalyst)
    Computed.assignLiteral("SDK_VARIANT", "iosmac");
  if (IsCatalyst || Name != "macosx")
    Computed.assignLiteral("EFFECTIVE_PLATFORM_NAME",
                           "-" + (IsCatalyst ? "maccatalyst" : Name));
  Overrides.assignLiteral("SDKROOT", SdkPlaceholder);
}

std::string TargetSettings::locate(StringRef Path) {
  return absolutePath(Path.contains("$(") || Path.contains("${") ? expand(Path)
                                                                 : Path.str(),
                      Folder);
}

} // namespace objclayout::project

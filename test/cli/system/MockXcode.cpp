#include "test/cli/system/MockXcode.h"
#include "llvm/Support/FormatVariadic.h"
#include <filesystem>

using namespace llvm;

namespace objclayout::test {

/// Its "compiler" keeps the source, and makes a program that prints output.txt.
static constexpr StringRef Xcrun = R"(#!/bin/sh
home=$(dirname "$0")
echo "$*" >>"$home/calls"
case "$*" in
"simctl list runtimes -j") cat "$home/runtimes.json" ;;
"simctl list devices -j") cat "$home/devices.json" ;;
"simctl spawn "*) for program; do :; done; "$program" ;;
"--sdk "*" clang "*)
  for program; do :; done
  cp "$program.m" "$home/snapshot.m"
  printf '#!/bin/sh\ncat "%s/output.txt"\n' "$home" >"$program"
  chmod +x "$program" ;;
*) echo "xcrun: error: unexpected arguments" >&2; exit 64 ;;
esac
)";

std::string hiding(const std::string &Name, const std::string &Super,
                   unsigned Bytes) {
  return formatv("@interface {0} : {1} @end\n"
                 "@implementation {0} {{ char _hidden[{2}]; } @end\n",
                 Name, Super, Bytes);
}

void MockXcode::SetUp() {
  std::filesystem::permissions(Space.write("xcode/xcrun", Xcrun),
                               std::filesystem::perms::owner_all);
  Space.write("xcode/calls", "");
  Space.write("xcode/runtimes.json", R"({"runtimes": []})");
}

static std::string bundleOf(const std::string &Version) {
  return "Runtimes/iOS " + Version + ".simruntime";
}

static std::string rootOf(const std::string &Version) {
  return bundleOf(Version) + "/Contents/Resources/RuntimeRoot";
}

std::string MockXcode::frameworkPath(const std::string &Version,
                                     const std::string &Folder,
                                     const std::string &Name) {
  return formatv("{0}/System/Library/{1}/{2}.framework/{2}", rootOf(Version),
                 Folder, Name);
}

std::string MockXcode::addFramework(const std::string &Version,
                                    const std::string &Folder,
                                    const std::string &Name,
                                    const std::string &Source,
                                    Words LinkerFlags) {
  const AppleTarget Simulator{"arm64", "ios-simulator", "15.0",
                              "arm64-apple-ios15.0-simulator"};
  const std::string Path = frameworkPath(Version, Folder, Name);
  Space.write(Path, "");
  Space.write("Framework.m", RootClass + Source);
  append_range(LinkerFlags,
               Words{"-install_name", Path.substr(rootOf(Version).size()),
                     "-syslibroot", rootOf(Version)});
  linkDylib(Space, Simulator, compile(Space, Simulator, {"Framework.m"}), Path,
            LinkerFlags);
  return Path;
}

void MockXcode::installRuntime(const std::string &Version, unsigned ViewSize,
                               const std::string &MoreSource) {
  const std::string Core =
      addFramework(Version, "PrivateFrameworks", "UIKitCore",
                   hiding("UIResponder", "NSObject", 8) +
                       hiding("UIView", "UIResponder", ViewSize - 16) +
                       hiding("UITableViewCell", "UIView", 600) + MoreSource);
  addFramework(Version, "Frameworks", "UIKit", "", {"-reexport_library", Core});

  const std::string Identifier =
      "com.apple.CoreSimulator.SimRuntime.iOS-" + Version;
  Runtimes.push_back(
      json::Object{{"identifier", Identifier},
                   {"version", Version},
                   {"isAvailable", true},
                   {"bundlePath", Space.path(bundleOf(Version))},
                   {"runtimeRoot", Space.path(rootOf(Version))}});
  Devices[Identifier] = {
      json::Object{{"udid", "BROKEN"}, {"isAvailable", false}},
      json::Object{{"udid", "UDID-" + Version}, {"state", "Shutdown"}}};
  const auto Write = [&](const std::string &Key, json::Value List) {
    Space.write(
        "xcode/" + Key + ".json",
        formatv("{0}", json::Value(json::Object{{Key, std::move(List)}}))
            .str());
  };
  Write("runtimes", json::Array(Runtimes));
  Write("devices", json::Object(Devices));
}

Result MockXcode::run(Words Arguments) const {
  Arguments.insert(
      Arguments.begin(),
      {"PATH=" + Space.path("xcode") + ":/usr/bin:/bin", programPath()});
  return Space.exec(Arguments);
}

Result MockXcode::report(Words Arguments) const {
  Arguments.insert(Arguments.begin(), {"--format", "json"});
  return run(Arguments);
}

std::string MockXcode::takeCalls() const {
  std::string Calls = Space.read("xcode/calls");
  Space.write("xcode/calls", "");
  return Calls;
}

} // namespace objclayout::test

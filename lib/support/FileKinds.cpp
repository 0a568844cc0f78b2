#include "support/FileKinds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

FileKind fileKind(StringRef Path) {
  if (is_contained<StringRef>({"Package.swift", "Project.swift", "Podfile",
                               "CMakeLists.txt", "Makefile", "GNUmakefile",
                               "Makefile.am", "meson.build", "BUILD", "BUCK",
                               "plugin.xml", "project.yml"},
                              sys::path::filename(Path)) ||
      Path.ends_with(".podspec.json"))
    return FileKind::Manifest;
  return StringSwitch<FileKind>(sys::path::extension(Path))
      .Case(".m", FileKind::ObjCSource)
      .Cases({".mm", ".M"}, FileKind::ObjCxxSource)
      .Cases({".h", ".pch"}, FileKind::Header)
      .Cases({".hh", ".hpp", ".hxx", ".H"}, FileKind::CxxHeader)
      .Cases({".inc", ".inl", ".def", ".ipp", ".tcc"}, FileKind::Fragment)
      .Cases({".c", ".cc", ".cpp", ".cxx", ".swift", ".s", ".S", ".metal", ".x",
              ".xm", ".xi", ".xmi"},
             FileKind::OtherSource)
      .Cases({".xib", ".nib", ".storyboard", ".plist", ".sdef"},
             FileKind::Interface)
      .Cases({".pbxproj", ".xcconfig", ".podspec", ".modulemap", ".cmake",
              ".bazel", ".bzl", ".gn", ".gyp"},
             FileKind::Manifest)
      .Default(FileKind::Other);
}

bool holdsBuildProducts(StringRef Name) {
  return is_contained({"DerivedData", "CMakeFiles", "bazel-bin", "bazel-out",
                       "bazel-testlogs"},
                      Name) ||
         any_of(std::array{".build", ".noindex", ".dSYM", ".xcarchive",
                           "Debug-iphoneos", "Debug-iphonesimulator",
                           "Release-iphoneos", "Release-iphonesimulator"},
                [&](StringRef End) { return Name.ends_with(End); });
}

} // namespace objclayout

#include "sdk/BuiltinSdk.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gmock/gmock.h"

using namespace llvm;
using namespace objclayout;

namespace {

const Triple Phone("arm64-apple-ios"), Mac("x86_64-apple-macos13");

std::string frameworkPath(StringRef Rest) {
  return (sdk::Sysroot + "/System/Library/Frameworks/" + Rest).str();
}

bool hasFramework(const Triple &Target, const std::string &Name) {
  return sdk::createFileSystem(Target)->exists(
      frameworkPath(Name + ".framework/Headers/" + Name + ".h"));
}

TEST(FileSystem, ServesTerminatedTextWithoutCopying) {
  auto Files = sdk::createFileSystem(Phone);
  for (const std::string &Path :
       {(sdk::ResourceDir + "/include/stdarg.h").str(),
        (sdk::Sysroot + "/usr/include/c++/v1/vector").str(),
        (sdk::Sysroot + "/usr/include/sys/socket.h").str(),
        // Clang's own <stdint.h> includes the next one, which must not be a
        // project's.
        (sdk::Sysroot + "/usr/include/stdint.h").str(),
        (sdk::Sysroot + "/usr/include/__sdk/UIKit.h").str(),
        (sdk::ModulesDir + "/__modules/Darwin.h").str(),
        frameworkPath("UIKit.framework/Headers/UIView.h")}) {
    auto First = Files->getBufferForFile(Path);
    ASSERT_TRUE(First) << Path;
    EXPECT_EQ(*(*First)->getBufferEnd(), '\0');
    EXPECT_EQ((*First)->getBufferSize(), Files->status(Path)->getSize());
    EXPECT_EQ((*First)->getBufferStart(),
              (*Files->getBufferForFile(Path))->getBufferStart());
  }
}

TEST(FileSystem, AFileHasOneIdentityHoweverItIsSpelt) {
  auto Identity = [](StringRef Rest) {
    return sdk::createFileSystem(Phone)
        ->status(sdk::Sysroot + "/usr/" + Rest)
        ->getUniqueID();
  };
  EXPECT_EQ(Identity("include/stdio.h"), Identity("Include/sys/.././STDIO.h"));
  EXPECT_NE(Identity("include/stdio.h"), Identity("include/stdlib.h"));
  EXPECT_TRUE(hasFramework(Phone, "uikit"));
}

TEST(FileSystem, KnowsItsFolders) {
  auto Files = sdk::createFileSystem(Mac);
  for (const std::string &Path :
       {sdk::Root.str(), sdk::Sysroot.str(), frameworkPath(""),
        frameworkPath("AppKit.framework/"),
        frameworkPath("IOKit.framework/Headers/hid"),
        (sdk::Sysroot + "/usr/include/mach-o").str()}) {
    ASSERT_TRUE(Files->exists(Path)) << Path;
    EXPECT_TRUE(Files->status(Path)->isDirectory()) << Path;
    EXPECT_FALSE(Files->openFileForRead(Path)) << Path;
  }
}

TEST(FileSystem, ListsAFolder) {
  std::error_code Error;
  std::vector<std::string> Paths;
  for (auto Entry = sdk::createFileSystem(Mac)->dir_begin(sdk::Sysroot, Error);
       Entry != vfs::directory_iterator(); Entry.increment(Error))
    Paths.push_back(Entry->path().str());
  EXPECT_THAT(Paths, testing::ElementsAre("/<built-in>/sdk/System",
                                          "/<built-in>/sdk/usr"));
}

TEST(FileSystem, DeniesEverythingElse) {
  auto Files = sdk::createFileSystem(Phone);
  for (const std::string &Path :
       {std::string("/usr/include/stdio.h"), std::string("sdk"),
        (sdk::Root + "x/sdk").str(), (sdk::Root + "/../sdk").str(),
        (sdk::Sysroot + "/usr/include/sys/epoll.h").str(),
        (sdk::Sysroot + "/usr/include/std").str(),
        frameworkPath("React.framework"),
        frameworkPath("UIKit.framework/Frameworks"),
        frameworkPath("UIKit.framework/PrivateHeaders/UIView.h"),
        frameworkPath("UIKit.framework/Modules/module.modulemap")})
    EXPECT_FALSE(Files->exists(Path)) << Path;
}

TEST(FileSystem, AFrameworkExistsOnlyOnItsPlatforms) {
  EXPECT_TRUE(hasFramework(Mac, "AppKit"));
  EXPECT_FALSE(hasFramework(Mac, "UIKit"));
  EXPECT_FALSE(hasFramework(Phone, "Cocoa"));
  EXPECT_TRUE(hasFramework(Triple("arm64-apple-ios15-macabi"), "UIKit"));
  EXPECT_TRUE(hasFramework(Triple("arm64_32-apple-watchos"), "WatchKit"));
  EXPECT_FALSE(hasFramework(Triple("arm64-apple-tvos"), "WebKit"));
}

} // namespace

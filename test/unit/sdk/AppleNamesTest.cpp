#include "sdk/AppleNames.h"
#include "sdk/Embedded.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace objclayout::sdk;

namespace {

/// A word that is out of order, or hidden by a prefix, would not be found.
TEST(AppleNames, EveryListIsSortedAndEveryWordFound) {
  ASSERT_FALSE(embeddedFiles("tables/names/").empty());
  for (const EmbeddedFile &File : embeddedFiles("tables/names/")) {
    const StringRef List = sys::path::stem(File.name());
    SmallVector<StringRef> Words;
    SplitString(File.text().split("\n\n").second, Words);
    ASSERT_FALSE(Words.empty()) << List.str();
    StringRef Previous;
    for (const StringRef Word : Words) {
      EXPECT_LT(Previous.rtrim('*'), Word.rtrim('*'));
      EXPECT_FALSE(Previous.ends_with("*") &&
                   Word.starts_with(Previous.drop_back()))
          << Word.str();
      EXPECT_TRUE(isListed(List, Word)) << Word.str();
      Previous = Word;
    }
    EXPECT_FALSE(isListed(List, "") || isListed(List, "~"));
  }
}

TEST(AppleNames, SayWhoMayDefineAMacro) {
  for (const StringRef Name :
       {"NSFoundationVersionNumber_iOS_7_1", "SO_REUSEPORT", "ARG_MAX",
        "NSDecimalMaxSize", "__COREFOUNDATION__"})
    EXPECT_EQ(ownerOfMacro(Name), MacroOwner::Sdk) << Name.str();
  for (const StringRef Name : {"DEBUG", "RCT_DEV", "NS_BLOCK_ASSERTIONS",
                               "API_KEY", "__OPTIMIZE__", "NS"})
    EXPECT_EQ(ownerOfMacro(Name), MacroOwner::Build) << Name.str();
  for (const StringRef Name :
       {"__cplusplus", "_WIN32", "__x86_64__", "TARGET_OS_TV"})
    EXPECT_EQ(ownerOfMacro(Name), MacroOwner::Target) << Name.str();
}

TEST(AppleNames, KnowTheHeadersOfEachPlatform) {
  const Triple Phone("arm64-apple-ios15.0"), Mac("arm64-apple-macos13.0");
  EXPECT_TRUE(hasHeader(Phone, "Matter/Matter.h"));
  EXPECT_TRUE(hasHeader(Mac, "Hypervisor/hv.h"));
  EXPECT_FALSE(hasHeader(Phone, "net/Socket.h"));
  EXPECT_TRUE(mayHaveHeader(Phone, "os/new.h"));
  for (const StringRef Name :
       {"Hypervisor/hv.h", "AppKit/AppKit.h", "React/RCTView.h", "sys/epoll.h"})
    EXPECT_FALSE(mayHaveHeader(Phone, Name)) << Name.str();
}

} // namespace

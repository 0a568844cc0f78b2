#include "support/Vendored.h"
#include <gtest/gtest.h>

using namespace objclayout;

namespace {

TEST(Vendored, OnlyFoldersBelowWhatIsTheUsersOwnCount) {
  const std::vector<std::string> Own = {"/vendor/app", "/vendor/app/Pods/Kit",
                                        "/vendor/app/Carthage/One.m"};
  EXPECT_EQ(vendorFolder("/vendor/app/A.m", Own), "");
  EXPECT_EQ(vendorFolder("/vendor/app/Vendor", Own), "");
  EXPECT_EQ(vendorFolder("/vendor/app/Pods/Lib/A.m", Own), "Pods");
  EXPECT_EQ(vendorFolder("/vendor/app/a/Third-Party/A.m", Own), "Third-Party");
  EXPECT_EQ(vendorFolder("/vendor/app/Pods/Kit/A.m", Own), "");
  EXPECT_EQ(vendorFolder("/vendor/app/Pods/Kit/deps/A.m", Own), "deps");
  EXPECT_EQ(vendorFolder("/vendor/app/Carthage/One.m", Own), "");
  EXPECT_EQ(vendorFolder("/x/node_modules/A.m", Own), "node_modules");
}

} // namespace

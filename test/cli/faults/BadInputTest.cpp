// Each kind of file that users hand in, spoilt in each way, under a memory cap.

#include "test/support/Workspace.h"
#include "gmock/gmock.h"
#include <filesystem>

using namespace objclayout::test;
using testing::HasSubstr;

namespace {

struct Kind {
  std::string Name;
  /// The file's name follows these.
  std::vector<std::string> Arguments;
  /// A truncated file, and the place and cause that are given for it.
  std::string Cut, CutMessage;
  /// Empty if the format has no version.
  std::string Newer;

  friend std::ostream &operator<<(std::ostream &OS, const Kind &One) {
    return OS << One.Name;
  }
};

const Kind Kinds[] = {
    {"Database",
     {"-p"},
     "[\n{\"directory\": \"/\", \"fi",
     "given:2: error: the file ends"},
    {"Config",
     {"check", "A.m", "--config"},
     "budgets:\n  A:",
     "given:2:3: expected a number",
     "version: 99\n"},
    {"Baseline",
     {"check", "A.m", "--baseline"},
     "{\n\"format\": \"objc-la",
     "given:2:19: the file is cut short",
     R"({"format": "objc-layout baseline", "version": 99, "targets": {}})"},
    {"Heap",
     {"A.m", "--heap"},
     "COUNT BYTES AVG CLASS_NAME\n10 16",
     "given:2: expected COUNT"},
    {"SizeList",
     {"A.m", "--superclass-sizes"},
     "UIView,400\nUILa",
     "given:2: expected a class name",
     "objc-layout-snapshot: begin version=2 arch=arm64\n"},
};

class BadInput : public testing::TestWithParam<Kind> {
protected:
  BadInput() {
    Space.write("A.m",
                "#import <Foundation/Foundation.h>\n"
                "@interface A : NSObject @end\n@implementation A @end\n");
  }

  void expectRefusal(const std::string &Message) const {
    // macOS has no such cap, and ASan cannot start under one.
    std::string Cap = LLVM_ADDRESS_SANITIZER_BUILD ? "unlimited" : "2000000";
    std::vector<std::string> Command = {
        "sh", "-c",          "ulimit -v " + Cap + " 2>&-; exec \"$@\"",
        "sh", programPath(), "--no-cache"};
    llvm::append_range(Command, GetParam().Arguments);
    Command.emplace_back("given");
    const Result Run = Space.exec(Command);
    EXPECT_EQ(Run.Status, 2) << Run;
    EXPECT_THAT(Run.Err, HasSubstr("given:"));
    EXPECT_THAT(Run.Err, HasSubstr(Message));
  }

  Workspace Space;
};

TEST_P(BadInput, Empty) {
  Space.write("given", "");
  expectRefusal("is empty");
}

TEST_P(BadInput, Truncated) {
  Space.write("given", GetParam().Cut);
  expectRefusal(GetParam().CutMessage);
}

TEST_P(BadInput, Foreign) {
  Space.write("given", "<html><body>404</body></html>\n");
  expectRefusal("error");
  Space.write("given", llvm::StringRef("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16));
  expectRefusal("is not text");
}

TEST_P(BadInput, FarTooLarge) {
  std::filesystem::resize_file(Space.write("given", ""), 3ULL << 30);
  expectRefusal("larger than 2 GiB");
}

TEST_P(BadInput, LinkLoop) {
  std::filesystem::create_symlink("given", Space.path("given"));
  expectRefusal("symbolic links");
}

class Versioned : public BadInput {};

TEST_P(Versioned, Newer) {
  Space.write("given", GetParam().Newer);
  expectRefusal("version");
}

std::string nameOf(const testing::TestParamInfo<Kind> &Info) {
  return Info.param.Name;
}

INSTANTIATE_TEST_SUITE_P(, BadInput, testing::ValuesIn(Kinds), nameOf);
INSTANTIATE_TEST_SUITE_P(, Versioned,
                         testing::Values(Kinds[1], Kinds[2], Kinds[4]), nameOf);

} // namespace

// For every class of the conformance cases, on three targets: the byte map
// covers the allocation, and Clang gives the C struct the offsets and size that
// its code generator gave the class.

#include "support/Files.h"
#include "test/support/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"
#include <filesystem>
#include <map>
#include <set>

using namespace llvm;

namespace objclayout::test {
namespace {

using Words = std::vector<std::string>;

const std::map<std::string, std::string> Targets = {
    {"arm64", "arm64-apple-ios15.0"},
    {"x86_64", "x86_64-apple-macos12.0"},
    {"arm64_32", "arm64_32-apple-watchos8.0"}};

Words inputsOf(const std::string &Case) {
  Words Arguments;
  for (const auto &[Arch, Triple] : Targets)
    append_range(Arguments, Words{"--target", Triple});
  for (const auto &Entry : std::filesystem::directory_iterator(Case))
    if (Entry.path().extension() == ".m" || Entry.path().extension() == ".mm")
      Arguments.push_back(Entry.path());
  append_range(Arguments, Words{"--format", "json", "--", "-fobjc-arc"});
  if (std::filesystem::exists(Case + "/flags")) {
    const std::string Flags = cantFail(readText(Case + "/flags"));
    SmallVector<StringRef> Parts;
    SplitString(Flags, Parts);
    Arguments.insert(Arguments.end(), Parts.begin(), Parts.end());
  }
  return Arguments;
}

void expectCovers(const json::Array &Spans, int64_t Begin, int64_t Size) {
  int64_t Next = Begin;
  for (const json::Value &Value : Spans) {
    const json::Object &Span = *Value.getAsObject();
    EXPECT_EQ(Span.getInteger("offset"), Next);
    if (const json::Array *Parts = Span.getArray("parts"))
      expectCovers(*Parts, Next, *Span.getInteger("size"));
    Next += *Span.getInteger("size");
  }
  EXPECT_EQ(Next, Begin + Size);
}

/// From -fdump-record-layouts: "Card_IMPL._title" to its offset in bits, and
/// "Card_IMPL" to its size in bytes.
std::map<std::string, int64_t> readLayouts(StringRef Dump) {
  const Regex Head("^ +0 \\| struct ([^ ]+)$"), Size("\\[sizeof=([0-9]+)");
  const Regex Member("^ *([0-9]+)(:([0-9]+)-[0-9]+)? \\|   [^ ].* ([^ ]+)$");
  std::map<std::string, int64_t> Found;
  std::string Struct;
  SmallVector<StringRef> Match;
  for (const StringRef Line : split(Dump, '\n')) {
    if (Head.match(Line, &Match))
      Struct = Match[1];
    else if (Size.match(Line, &Match))
      Found[std::exchange(Struct, "")] = std::stoll(Match[1].str());
    else if (Member.match(Line, &Match))
      Found[Struct + "." + Match[4].str()] =
          8 * std::stoll(Match[1].str()) + std::stoll("0" + Match[3].str());
  }
  return Found;
}

class ExplainCase : public testing::TestWithParam<std::string> {
protected:
  json::Array classesOf(Words Command) const {
    append_range(Command, inputsOf(Case));
    const Result Run = Folder.run(Command);
    EXPECT_EQ(Run.Status, 0) << Run;
    json::Object Report = Run.json();
    json::Array *Classes = Report.getArray("classes");
    return Classes ? std::move(*Classes) : json::Array();
  }

  // In place, explain would search all of this repository for uses of ivars.
  void SetUp() override { Folder.copyCase("conformance"); }

  Workspace Folder;
  const std::string Case = Folder.path(GetParam());
};

TEST_P(ExplainCase, MapAndCStructMatchTheClass) {

  const json::Array Reported = classesOf({"report"});
  ASSERT_FALSE(Reported.empty());

  std::map<std::string, std::string> Sources;
  std::set<std::string> Names;
  for (const json::Value &Value : Reported)
    Names.insert(Value.getAsObject()->getString("name")->str());
  for (const std::string &Name : Names) {
    SCOPED_TRACE(Name);
    for (const json::Value &Each : classesOf({"explain", Name})) {
      const json::Object &Lesson = *Each.getAsObject();
      ASSERT_TRUE(Lesson.getArray("byteMap"));
      expectCovers(*Lesson.getArray("byteMap"), 0,
                   *Lesson.getInteger("callocSize"));
      Sources[Lesson.getString("arch")->str()] += *Lesson.getString("cStruct");
    }
  }

  for (const auto &[Arch, Triple] : Targets) {
    SCOPED_TRACE(Arch + "\n" + Sources[Arch]);
    Folder.write("structs.c", Sources[Arch]);
    const Result Dump = Folder.exec(
        {llvmTool("clang"), "-target", Triple, "-std=c11", "-Wall", "-Werror",
         "-fsyntax-only", "-Xclang", "-fdump-record-layouts", "structs.c"});
    ASSERT_EQ(Dump.Status, 0) << Dump.Err;
    std::map<std::string, int64_t> Layouts = readLayouts(Dump.Out);

    const json::Value Expected = cantFail(
        json::parse(Folder.read(Case + "/expected." + Arch + ".json")));
    for (const json::Value &Value :
         *Expected.getAsObject()->getArray("classes")) {
      const json::Object &Class = *Value.getAsObject();
      std::string Struct = Class.getString("name")->str() + "_IMPL";
      std::ranges::replace(Struct, '.', '_');
      EXPECT_EQ(Layouts[Struct], Class.getInteger("alignedInstanceSize"))
          << Struct;
      for (const json::Value &Ivar : *Class.getArray("ivars")) {
        const std::string Key =
            Struct + "." + Ivar.getAsObject()->getString("name")->str();
        EXPECT_EQ(Layouts[Key] / 8, Ivar.getAsObject()->getInteger("offset"))
            << Key;
      }
    }
    // The expected files stop at bytes; the report has the bits.
    for (const json::Value &Value : Reported) {
      const json::Object &Class = *Value.getAsObject();
      for (const json::Value &Ivar : *Class.getArray("ivars"))
        if (const auto Bit = Ivar.getAsObject()->getInteger("bitOffset");
            Bit && Class.getString("arch") == Arch) {
          EXPECT_EQ(Layouts[formatv("{0}_IMPL.{1}", Class.getString("name"),
                                    Ivar.getAsObject()->getString("name"))],
                    Bit);
        }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Conformance, ExplainCase,
                         testing::ValuesIn(casesIn("conformance")));

} // namespace
} // namespace objclayout::test

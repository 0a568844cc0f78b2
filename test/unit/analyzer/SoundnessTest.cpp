// Takes headers and declarations away, from a project and from the built-in
// SDK. A class may then lose its certainty, but never show a wrong figure.
// OBJC_LAYOUT_MUTATIONS sets how many mutations are tried.

#include "analyzer/Analyzer.h"
#include "sdk/BuiltinSdk.h"
#include "test/support/Generators.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"
#include <filesystem>

using namespace llvm;
using namespace objclayout;
using namespace objclayout::test;

namespace {

const Triple Target("arm64-apple-ios15.0");

/// Each line declares one thing that, when gone, the compiler misses.
const char *const Types = R"(#import <UIKit/UIKit.h>
#import "Config.h"
#define ITEM(type, name) @property(nonatomic) type name;
#define TIGHT_PACKED __attribute__((packed))
typedef unsigned char Small;
typedef NS_ENUM(Small, Mood) { Calm, Cross };
enum { Rows = 3 };
enum { Cells = Rows * SLOTS };
typedef struct { Small tag; CGFloat value; } Tagged;
struct Wire { char tag; int value; } TIGHT_PACKED;
typedef struct { Tagged cells[Cells]; NSRange range; } Grid;
typedef void (^Done)(Mood mood);
@class Peer;
@protocol Named @property(nonatomic, copy) NSString *name; @end
@protocol Ranked <Named> @property(nonatomic) Mood rank; @end
)";

const std::array ValueTypes = {
    "BOOL",           "Small",        "Mood",
    "Tagged",         "Grid",         "Done",
    "Peer *",         "struct Wire",  "NSInteger",
    "CGRect",         "CGFloat",      "NSString *",
    "NSTimeInterval", "UIEdgeInsets", "dispatch_queue_t"};
const std::array Bases = {"NSObject", "NSObject", "NSObject", "UIView",
                          "NSOperation"};
const std::array SdkNames = {
    "BOOL",         "NSInteger",      "NSUInteger",   "CGRect",
    "CGSize",       "CGFloat",        "NSRange",      "NSString",
    "NS_ENUM",      "NSTimeInterval", "UIEdgeInsets", "dispatch_queue_t",
    "UIView",       "UIResponder",    "NSOperation",  "NSObject",
    "UIDynamicItem"};

std::string members(Dice &Roll, const std::string &Prefix) {
  std::string Text = formatv(" {{\n{0} {1}a;\n", Roll.pick(ValueTypes), Prefix);
  if (Roll.chance(30))
    Text += formatv("#if EXTRA\n{0} {1}b;\n#endif\n", Roll.pick(ValueTypes),
                    Prefix);
  Text += formatv("}\n@property(nonatomic) {0} {1}c;\n", Roll.pick(ValueTypes),
                  Prefix);
  return Roll.chance(30) ? Text + formatv("ITEM({0}, {1}d)\n",
                                          Roll.pick(ValueTypes), Prefix)
                                      .str()
                         : Text;
}

/// Returns the headers that can go missing.
std::vector<std::string> writeProject(const Workspace &Space, Dice &Roll) {
  std::vector<std::string> Headers = {"Types.h", "Config.h"}, Sources;
  Space.write("Types.h", Types);
  Space.write("Config.h", "#define SLOTS 2\n#define EXTRA 1\n");
  for (unsigned Index = 0; Index < 12; ++Index) {
    std::string Name = "K" + utostr(Index), Prefix = "m" + utostr(Index);
    bool IsBase = !Index || Roll.chance(50),
         IsRanked = IsBase && Roll.chance(40);
    std::string Super =
        IsBase ? Roll.pick(Bases) : "K" + utostr(Roll.below(Index));
    std::string Text = formatv("#import \"{0}.h\"\n@interface {1} : {2} {3}",
                               IsBase ? "Types" : Super, Name, Super,
                               IsRanked ? "<Ranked>" : "");
    Text += members(Roll, Prefix);
    // These get an ivar only if no superclass has them.
    if (Roll.chance(40))
      Text +=
          Roll.pick(std::array{"@property(nonatomic, copy) NSString *name;\n",
                               "@property(readonly) CGRect bounds;\n"});
    Space.write(Headers.emplace_back(Name + ".h"), Text + "@end\n");
    Text = "#import \"" + Name + ".h\"\n";
    if (Roll.chance(40)) {
      Space.write(Headers.emplace_back(Name + "+More.h"),
                  "@interface " + Name + " ()" + members(Roll, Prefix + "x") +
                      "@end\n");
      Text += "#import \"" + Headers.back() + "\"\n";
    }
    Text += formatv("@implementation {0}\n{1}\n@end\n", Name,
                    IsRanked ? "@synthesize rank;" : "");
    Space.write(Sources.emplace_back(Name + ".m"), Text);
  }
  writeDatabase(
      Space, Sources,
      {"-target", Target.str(), "-fobjc-arc", "-isysroot", Space.path("sdk")});
  return Headers;
}

/// Copies a built-in header, and those it leads to, under sdk/.
void exportHeader(const Workspace &Space, vfs::FileSystem &Builtin,
                  StringRef Name, std::vector<std::string> &Exported) {
  auto [Framework, Rest] = Name.split('/');
  for (const std::string &Path :
       {"/usr/include/" + Name.str(),
        formatv("/System/Library/Frameworks/{0}.framework/Headers/{1}",
                Framework, Rest)
            .str()}) {
    auto Buffer = Builtin.getBufferForFile(sdk::Sysroot + Path);
    if (!Buffer || is_contained(Exported, "sdk" + Path))
      continue;
    Space.write(Exported.emplace_back("sdk" + Path), (*Buffer)->getBuffer());
    static const Regex Import(
        "^ *# *(import|include|include_next) *([<\"])([^>\"]*)");
    for (StringRef Line : split((*Buffer)->getBuffer(), '\n'))
      if (SmallVector<StringRef> Parts; Import.match(Line, &Parts))
        exportHeader(Space, Builtin,
                     Parts[2] == "<" ? Parts[3].str()
                                     : (Framework + "/" + Parts[3]).str(),
                     Exported);
  }
}

struct Mutation {
  std::string File;
  /// None to remove the file.
  std::optional<std::string> Text;
};

void addLineRemovals(const std::string &File, StringRef Text,
                     function_ref<bool(StringRef)> Wanted,
                     std::vector<Mutation> &Into) {
  for (StringRef Line : split(Text, '\n'))
    if (Wanted(Line))
      Into.push_back({File, std::string(Text.begin(), Line.begin()) +
                                std::string(Line.end(), Text.end())});
}

/// Hides any header, and takes out declarations that other code uses. To empty
/// a class extension or a feature switch is no mutation but another program.
std::vector<Mutation> mutationsOf(const Workspace &Space,
                                  ArrayRef<std::string> Headers,
                                  ArrayRef<std::string> SdkHeaders) {
  std::vector<Mutation> All;
  for (const std::string &Header : Headers) {
    All.push_back({Header, std::nullopt});
    if (Header != "Config.h" && !Header.ends_with("+More.h"))
      All.push_back({Header, ""});
  }
  addLineRemovals(
      "Types.h", Types,
      [](StringRef Line) {
        return !Line.empty() && !Line.contains("Config.h");
      },
      All);
  std::string Names =
      join(std::vector<StringRef>(SdkNames.begin(), SdkNames.end()), "|");
  Regex Declares(formatv("^(typedef .*[ *]({0})[;,]|#define ({0})[( "
                         "]|@(interface|protocol) ({0})[ :<])",
                         Names)
                     .str());
  for (const std::string &Header : SdkHeaders) {
    size_t Before = All.size();
    addLineRemovals(
        Header, Space.read(Header),
        [&](StringRef Line) { return Declares.match(Line); }, All);
    if (All.size() > Before)
      append_values(All, Mutation{Header, std::nullopt}, Mutation{Header, ""});
  }
  return All;
}

Program analyse(const Workspace &Space) {
  AnalysisRequest Request;
  Request.Sources.WorkingDirectory = Space.root();
  Request.Sources.Databases = {Space.root()};
  return std::move(cantFail(Analyzer(Request).analyze()).Linked);
}

TEST(Soundness, NoMutationYieldsAWrongFigure) {
  constexpr unsigned MutationsPerProject = 25;
  unsigned Total = numberInEnvironment("OBJC_LAYOUT_MUTATIONS", 100);
  unsigned Kept = 0, Lost = 0;
  for (unsigned Seed = 0; Seed * MutationsPerProject < Total; ++Seed) {
    Dice Roll(Seed);
    Workspace Space;
    std::vector<std::string> Headers = writeProject(Space, Roll), SdkHeaders;
    exportHeader(Space, *sdk::createFileSystem(Target), "UIKit/UIKit.h",
                 SdkHeaders);
    Program Truth = analyse(Space);
    ASSERT_EQ(Truth.Listed.size(), 12U);
    for (const ClassLayout *Class : Truth.Listed)
      ASSERT_NE(Class->Level, Certainty::Unknown) << Class->Why->text();

    std::vector<Mutation> Mutations = mutationsOf(Space, Headers, SdkHeaders);
    Roll.shuffle(Mutations);
    for (const auto &[File, Text] :
         ArrayRef(Mutations).take_front(MutationsPerProject)) {
      std::string Original = Space.read(File);
      Text ? void(Space.write(File, *Text))
           : void(std::filesystem::remove(Space.path(File)));
      StringRef Change = StringRef(Original).substr(
          Text ? std::ranges::mismatch(Original, *Text).in1 - Original.begin()
               : 0);
      SCOPED_TRACE(formatv("seed {0}, {1} without '{2}'", Seed, File,
                           Change.split('\n').first)
                       .str());
      Program Now = analyse(Space);
      ASSERT_EQ(Now.Listed.size(), Truth.Listed.size());
      for (auto [Got, True] : zip(Now.Listed, Truth.Listed)) {
        ++(Got->Level == Certainty::Unknown ? Lost : Kept);
        if (Got->Level == Certainty::Exact) {
          EXPECT_EQ(True->Level, Certainty::Exact) << Got->Facts->Name;
          EXPECT_EQ(Got->Size.Unaligned, True->Size.Unaligned)
              << Got->Facts->Name;
        } else if (Got->Level == Certainty::LowerBound &&
                   Got->Assumptions.empty()) {
          EXPECT_LE(Got->Size.Unaligned, True->Size.Unaligned)
              << Got->Facts->Name;
        }
      }
      Space.write(File, Original);
    }
  }
  // Calling every class unknown would be sound too.
  EXPECT_GT(Kept, Total);
  EXPECT_GT(Lost, Total);
}

} // namespace

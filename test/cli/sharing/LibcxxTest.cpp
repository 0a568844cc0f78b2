// Parsing only a part of libc++ must never change a result.

#include "test/support/AppleBinaries.h"
#include "test/support/Generators.h"
#include "llvm/Support/FormatVariadic.h"
#include "gmock/gmock.h"

using namespace objclayout::test;
using testing::HasSubstr;
using testing::Not;

namespace {

constexpr llvm::StringLiteral Unforeseen = "not foreseen";

/// Reports on a class with \p Ivars, and holds that to the whole library.
Result analyse(const std::string &Text, const std::string &Ivars,
               const Words &Flags = {"-std=gnu++17"}) {
  const Workspace Space;
  Space.write("A.mm", Text +
                          "\n#import <Foundation/Foundation.h>\n@interface A "
                          ": NSObject { " +
                          Ivars + " } @end\n@implementation A @end\n");
  const Words Arguments = Words{"--no-cache", "--stats", "A.mm", "--"} + Flags;
  const Result Trimmed = Space.report(Arguments);
  EXPECT_EQ(Trimmed.Out, Space.report(Words{"--no-share"} + Arguments).Out)
      << Ivars;
  return Trimmed;
}

std::string foreseenSize(const std::string &Text, const std::string &Ivars,
                         const Words &Flags = {"-std=gnu++17"}) {
  const Result Run = analyse(Text, Ivars, Flags);
  EXPECT_THAT(Run.Err, Not(HasSubstr(Unforeseen.str()))) << Ivars;
  return Run.size("A");
}

TEST(Libcxx, MemberThatOnlyAnExpressionNames) {
  EXPECT_EQ(foreseenSize("#include <array>",
                         "char a[std::array<int, 5>().max_size()];"),
            "13");
}

TEST(Libcxx, MemberThatATemplateProbesFor) {
  EXPECT_EQ(foreseenSize("#include <vector>\n"
                         "template <class T> auto probe(T *t) -> "
                         "decltype(t->shrink_to_fit(), 1L);\n"
                         "char probe(...);",
                         "decltype(probe((std::vector<int> *)0)) a;"),
            "16");
}

TEST(Libcxx, FunctionOfWhichNoOverloadIsNeeded) {
  EXPECT_EQ(
      foreseenSize("#include <variant>\n"
                   "using std::holds_alternative; struct U { short s; template "
                   "<class T> auto g(T t) -> decltype(std::get_if<0>(t)); };",
                   "U u;", {"-std=gnu++17"}),
      "10");
}

TEST(Libcxx, InheritedMember) {
  EXPECT_EQ(foreseenSize("#include <map>\nstruct M : std::map<int, short> { "
                         "using Item = mapped_type; };",
                         "M::Item a;"),
            "10");
}

TEST(Libcxx, OperatorsAndLiterals) {
  EXPECT_EQ(
      foreseenSize("#include <chrono>\n#include <string>\nusing namespace "
                   "std::chrono;\nusing namespace std::string_literals;",
                   "decltype(\"a\"s + 'b') a; char b[(2s + 3s).count()];"),
      "37");
}

TEST(Libcxx, NamespaceOfWhichNothingIsUsed) {
  EXPECT_EQ(foreseenSize("#include <filesystem>\n#include <functional>\n"
                         "namespace a = std::placeholders;\nnamespace b = "
                         "std::filesystem;",
                         "int a;"),
            "12");
}

TEST(Libcxx, CHeadersInALinkageBlock) {
  EXPECT_EQ(
      foreseenSize("extern \"C\" {\n#include <math.h>\n#include <stdlib.h>\n}",
                   "decltype(abs(1L)) a;"),
      "16");
}

TEST(Libcxx, NamesThatClangLooksUpItself) {
  EXPECT_EQ(
      foreseenSize("#include <compare>\n#include <utility>\nconstexpr int "
                   "f() { auto [a, b] = std::pair(2, 3); int n = 0;\n"
                   "for (int i : {a, b}) n += i; return n + (a <=> b < 0); }",
                   "char a[f()];", {"-std=gnu++20"}),
      "14");
}

TEST(Libcxx, PastedNameIsNotForeseenButFound) {
  const Result Run =
      analyse("#include <deque>\n#define JOIN(a, b) a##b",
              "std::deque<int>::JOIN(const_reverse, _iterator) a;");
  EXPECT_EQ(Run.size("A"), "40");
  EXPECT_THAT(Run.Err, HasSubstr(Unforeseen.str()));
}

TEST(Libcxx, ScanLeavesPipesAlone) {
  const Workspace Space;
  Space.exec({"mkfifo", "Pipe.h"});
  Space.write(
      "A.mm",
      "#if 0\n#import \"Pipe.h\"\n#endif\n#import <objc/NSObject.h>\n"
      "@interface A : NSObject { int a; } @end\n@implementation A @end\n");
  EXPECT_EQ(Space.report({"--timeout=20", "A.mm"}).size("A"), "12");
}

TEST(Libcxx, MacrosThatTheIndexTakesForGranted) {
  for (const std::string Flag :
       {"-D_LIBCPP_ABI_BOUNDED_ITERATORS_IN_VECTOR", "-D_LIBCPP_STD_VER=14"})
    EXPECT_THAT(analyse("#include <vector>", "std::vector<int>::iterator a;",
                        {"-std=gnu++17", Flag})
                    .Err,
                HasSubstr(Unforeseen.str()));
}

struct Use {
  unsigned Since;
  const char *Header, *Type;
};

constexpr Use Uses[] = {
    {11, "array", "array<T, 3>"},
    {11, "atomic", "atomic<short>"},
    {11, "bitset", "bitset<70>"},
    {11, "chrono", "chrono::steady_clock::time_point"},
    {11, "complex", "complex<float>"},
    {11, "condition_variable", "condition_variable"},
    {11, "deque", "deque<T>::iterator"},
    {11, "forward_list", "forward_list<T>"},
    {11, "fstream", "ofstream"},
    {11, "functional", "function<T(int)>"},
    {11, "future", "promise<T>"},
    {11, "list", "list<T>"},
    {11, "map", "multimap<int, T>::value_type"},
    {11, "memory", "unique_ptr<T[]>"},
    {11, "memory", "weak_ptr<T>"},
    {11, "mutex", "recursive_mutex"},
    {11, "queue", "priority_queue<T>"},
    {11, "random", "mt19937"},
    {11, "regex", "regex"},
    {11, "set", "set<T>"},
    {11, "sstream", "stringstream"},
    {11, "string", "u16string"},
    {11, "system_error", "error_code"},
    {11, "thread", "thread"},
    {11, "tuple", "tuple<char, T, std::tuple<>>"},
    {11, "type_traits", "common_type<char, unsigned long>::type"},
    {11, "unordered_map", "unordered_map<int, T>"},
    {11, "valarray", "valarray<int>"},
    {11, "vector", "vector<bool>"},
    {14, "shared_mutex", "shared_timed_mutex"},
    {17, "any", "any"},
    {17, "filesystem", "filesystem::directory_entry"},
    {17, "memory_resource", "pmr::monotonic_buffer_resource"},
    {17, "optional", "optional<T>"},
    {17, "variant", "variant<char, T>"},
    {20, "ranges", "ranges::take_view<std::ranges::iota_view<short, int>>"},
    {20, "stop_token", "stop_source"},
    {20, "source_location", "source_location"},
    {20, "span", "span<T>"},
    {23, "expected", "expected<T, char>"},
    {23, "flat_map", "flat_map<int, T>"}};

TEST(Libcxx, RandomMembersHaveTheSizesOfTheWholeLibrary) {
  const unsigned Seeds = numberInEnvironment("OBJCLAYOUT_SHARING_SEEDS", 12),
                 First = numberInEnvironment("OBJC_LAYOUT_SEED", 0);
  for (unsigned Seed = First; Seed < First + Seeds; ++Seed) {
    Dice Random(Seed);
    const unsigned Version = std::array{11, 14, 17, 20, 23, 26}[Seed % 6];
    std::string Text, Ivars;
    for (unsigned Count = 0; Count < 3;) {
      const Use Each = Random.pick(Uses);
      if (Each.Since > Version)
        continue;
      Text += llvm::formatv("#include <{0}>\n", Each.Header);
      Ivars += llvm::formatv("char c{0}; std::{1} m{0};\n", Count++, Each.Type);
    }
    Text += llvm::formatv("typedef {0} T;",
                          Random.pick(std::array{"char", "id", "long double"}));
    EXPECT_THAT(
        foreseenSize(Text, Ivars,
                     {"-std=gnu++" + std::to_string(Version),
                      Random.chance(50) ? "-fexceptions" : "-fno-exceptions"}),
        testing::MatchesRegex("~?[0-9]+"))
        << "seed " << Seed;
  }
}

} // namespace

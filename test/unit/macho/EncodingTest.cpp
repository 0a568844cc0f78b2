#include "macho/Encoding.h"
#include "gtest/gtest.h"

using namespace objclayout;
using Form = FieldFacts::Form;

static FieldFacts decode(llvm::StringRef Encoding, uint64_t Size = 8,
                         uint64_t Alignment = 8) {
  FieldFacts Field{.Size = Size, .Alignment = Alignment};
  macho::applyEncoding(Encoding, 8, Field);
  return Field;
}

TEST(Encoding, SpellsTypes) {
  const std::tuple<const char *, const char *, Form> Cases[] = {
      {"Q", "unsigned long long", Form::Integer},
      {"B", "BOOL", Form::Boolean},
      {"d", "double", Form::Floating},
      {"@", "id", Form::Object},
      {"@?", "id /* block */", Form::Object},
      {R"(@"NSString")", "NSString *", Form::Object},
      {R"(@"<A><B>")", "id<A, B>", Form::Object},
      {"r*", "const char *", Form::Pointer},
      {"^^{Node=i^{Node}}", "struct Node **", Form::Pointer},
      {"[2[3f]]", "float[2][3]", Form::Array},
      {"(?=if)", "union {...}", Form::Union},
      {"Ai", "_Atomic int", Form::Integer},
      {"{function<void (int)>={f=^v}}", "function<void (int)>", Form::Struct},
      {"", "?", Form::Other}};
  for (auto [Encoding, Type, Kind] : Cases) {
    EXPECT_EQ(decode(Encoding).Type, Type);
    EXPECT_EQ(decode(Encoding).Kind, Kind) << Encoding;
  }
}

TEST(Encoding, GivesABitFieldATypeOfItsSize) {
  FieldFacts Field = decode("b3", 2, 2);
  EXPECT_EQ(Field.BitWidth, 3u);
  EXPECT_EQ(Field.Type, "unsigned short");
}

TEST(Encoding, TellsAClassNameFromTheNextMembersName) {
  FieldFacts Field = decode(R"({S="a"@"b"c"c"@"View""d"@"Cell"})", 32);
  ASSERT_EQ(Field.Members.size(), 4u);
  EXPECT_EQ(Field.Members[0].Type, "id");
  EXPECT_EQ(Field.Members[1].Name, "b");
  EXPECT_EQ(Field.Members[2].Type, "View *");
  EXPECT_EQ(Field.Members[2].offset(), 16u);
  EXPECT_EQ(Field.Members[3].Type, "Cell *");
}

TEST(Encoding, KeepsMembersOnlyIfTheyAddUp) {
  EXPECT_EQ(decode(R"({S="a"c"b"d})", 16).Members.size(), 2u);
  EXPECT_TRUE(decode(R"({Packed="a"c"b"d})", 9, 1).Members.empty());
  EXPECT_TRUE(decode(R"({Bits="a"b1"b"d})", 16).Members.empty());
  EXPECT_TRUE(decode(R"({Vector="v""b"d})", 8).Members.empty());
}

TEST(Encoding, SurvivesEndlessNesting) {
  EXPECT_EQ(decode(std::string(1'000'000, '^')).Kind, Form::Pointer);
  EXPECT_EQ(decode(std::string(1'000'000, '[')).Kind, Form::Array);
}

#include "savings/Advice.h"
#include "test/support/HandMadeClasses.h"
#include <gmock/gmock.h>

using namespace objclayout;
using namespace objclayout::test;
using testing::HasSubstr;

namespace {

std::vector<Advice> adviceOn(const Program &Linked, size_t Class) {
  Savings Saved(Linked, EditScope());
  return adviceFor(*Linked.Listed[Class], Saved);
}

TEST(Advice, NamesOnlyChangesThatCrossASizeClass) {
  ClassFacts Flags = handMadeClass("Flags", "||bbbbbbbbbbd");
  Program Linked = linkByHand({handMadeClass("Enums", "eed"), Flags});
  EXPECT_TRUE(adviceOn(Linked, 0).empty());
  EXPECT_TRUE(adviceOn(Linked, 1).empty());

  Flags = handMadeClass("Flags", "||bbbbbbbbbbdd");
  Linked = linkByHand({handMadeClass("Enums", "eedd"), Flags});
  EXPECT_EQ(adviceOn(Linked, 0).at(0).Bytes, 16u);
  EXPECT_THAT(adviceOn(Linked, 1).at(0).Message,
              HasSubstr("folding 10 BOOLs into bit-fields would save 16"));

  for (IvarFacts &Ivar : Flags.Ivars)
    Ivar.IsAtomic = true;
  EXPECT_TRUE(adviceOn(linkByHand({Flags}), 0).empty());
}

} // namespace

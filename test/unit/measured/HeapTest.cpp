#include "measured/Heap.h"
#include "gmock/gmock.h"

using namespace objclayout;
using testing::HasSubstr;

static const std::string Heading =
    "   COUNT      BYTES       AVG   CLASS_NAME   TYPE    BINARY\n"
    "   =====      =====       ===   ==========   ====    ======\n";

/// "COUNT BYTES BLOCK" of a class, or the error.
static std::string row(const std::string &Text, llvm::StringRef Name = "Item") {
  auto Listing = parseHeapListing(Text, "/heap.txt");
  if (!Listing)
    return toString(Listing.takeError());
  HeapRow Row = Listing->lookup(Name);
  return std::to_string(Row.Count) + " " + std::to_string(Row.Bytes) + " " +
         (Row.BlockSize ? std::to_string(*Row.BlockSize) : "-");
}

TEST(Heap, ReadsRowsAfterThePreamble) {
  std::string Text =
      "Process: Feed [412]\nSizes: 48[120] 32[77]\n\n"
      "All zones: 15700 nodes (1142400 bytes)\n\n" +
      Heading +
      "  9000  720000  80.0   non-object\n"
      "  5200  332800  64.0   Item                 ObjC   My Feed\n"
      "   150    9600  64.0   Item._tags (malloc)         Feed\n"
      "    10     160  16.0   Item                 C++    Feed\n"
      "     3     112  37.3   Cache<Swift.Int, A> Swift Feed\n"
      "     2      32  16.0\n";
  EXPECT_EQ(row(Text), "5200 332800 64");
  EXPECT_EQ(row(Text, "Item._tags (malloc)"), "150 9600 64");
  EXPECT_EQ(row(Text, "Cache<Swift.Int, A>"), "3 112 -");
}

TEST(Heap, ReadsFiguresAsTheyAreWritten) {
  EXPECT_EQ(row("100 5K 48.0 Item ObjC Feed"), "100 4800 48");
  EXPECT_EQ(row("5,200\t332,800\t64.0\tItem\tObjC\tFeed\r\n"),
            "5200 332800 64");
  EXPECT_EQ(row("2 2560 1.25K Item"), "2 2560 1280");
}

TEST(Heap, SumsAClassThatIsSplitBySize) {
  EXPECT_EQ(row("2 64 32.0 Item ObjC A\n1 32 32.0 Item ObjC A\n"), "3 96 32");
  EXPECT_EQ(row("1 32 32.0 Item ObjC A\n1 96 96.0 Item ObjC A\n"), "2 128 -");
}

TEST(Heap, CountsObservedObjectsWithTheirClass) {
  EXPECT_EQ(row("500 16000 32.0 NSKVONotifying_Item ObjC A\n"
                "2 64 32.0 Item ObjC A\n"),
            "502 16064 32");
}

TEST(Heap, KeepsNamesakesOfOtherLanguagesApart) {
  const std::string Own = "100 3200 32.0 Item ObjC A\n",
                    Swift = "300 28800 96.0 Item Swift A\n";
  EXPECT_EQ(row(Own + Swift + "7 112 16.0 Item CFType A\n"), "100 3200 32");
  EXPECT_EQ(row(Swift + Own + Own), "200 6400 32");

  const HeapListing Listing = cantFail(parseHeapListing(Swift, "/heap.txt"));
  const ClassFacts Facts{"Item"};
  UnitFacts Unit;
  ClassLayout Class;
  Class.Facts = &Facts;
  Class.Unit = &Unit;
  EXPECT_EQ(liveInstances(Listing, Class).Count, 0U);
  Unit.IsBinary = true;
  EXPECT_EQ(liveInstances(Listing, Class).Count, 300U);
}

TEST(Heap, CountsZonesOnce) {
  std::string Zones =
      "Zone A_0x1: 2 nodes (64 bytes)\n" + Heading +
      "2 64 32.0 Item ObjC A\nZone B_0x2: 1 nodes (32 bytes)\n" + Heading +
      "1 32 32.0 Item ObjC A\n";
  EXPECT_EQ(row(Zones), "3 96 32");
  EXPECT_EQ(row(Zones + "All zones: 3 nodes (96 bytes)\n" + Heading +
                "3 96 32.0 Item ObjC A\n"),
            "3 96 32");
}

TEST(Heap, NamesWhatIsWrong) {
  EXPECT_THAT(row(""), HasSubstr("/heap.txt: is empty"));
  EXPECT_THAT(row("3 (160 bytes) ROOT LEAK: <Item 0x6000> [64]"),
              HasSubstr("has no rows"));
  EXPECT_THAT(row(Heading + "1 32 32.0 Item\n5200 3328"),
              HasSubstr("/heap.txt:4: expected COUNT, BYTES, AVG"));
}

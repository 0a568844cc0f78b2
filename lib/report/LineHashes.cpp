#include "report/LineHashes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include <map>

using namespace llvm;

namespace objclayout {

std::vector<std::string> lineHashes(StringRef Text) {
  constexpr size_t Window = 100;
  constexpr UTF16 EndOfFile = 0xFFFF;
  SmallVector<UTF16> Units, Kept;
  convertUTF8ToUTF16String(
      json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text), Units);
  UTF16 Previous = 0;
  for (const UTF16 Unit : Units) {
    if (Unit != ' ' && Unit != '\t' && (Previous != '\r' || Unit != '\n'))
      Kept.push_back(Unit == '\r' ? '\n' : Unit);
    Previous = Unit;
  }
  Kept.push_back(EndOfFile);

  std::vector<std::string> Hashes;
  std::map<uint64_t, unsigned> Counts;
  for (size_t Start = 0; Start < Kept.size(); ++Start) {
    if (Start && Kept[Start - 1] != '\n')
      continue;
    uint64_t Hash = 0;
    for (size_t I = Start; I < Start + Window; ++I)
      Hash = Hash * 37 + (I < Kept.size() ? Kept[I] : 0);
    Hashes.push_back(utohexstr(Hash, /*LowerCase=*/true) + ":" +
                     utostr(++Counts[Hash]));
  }
  return Hashes;
}

} // namespace objclayout

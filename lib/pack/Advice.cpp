#include "pack/Advice.h"
#include "pack/Search.h"
#include "pack/Solver.h"
#include "support/Plural.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

using Selection = SmallVector<unsigned, 8>;

static bool isWideEnum(const IvarFacts &Ivar) {
  return Ivar.Kind == FieldFacts::Form::Enum && Ivar.NarrowestSize &&
         Ivar.NarrowestSize < Ivar.Size;
}

/// Writing a bit-field rewrites its neighbours, which breaks an atomic one.
static bool isFoldable(const IvarFacts &Ivar) {
  return Ivar.Kind == FieldFacts::Form::Boolean && !Ivar.IsAtomic;
}

static Selection select(const ClassFacts &Facts,
                        bool (*Wanted)(const IvarFacts &)) {
  Selection Chosen;
  for (auto [Index, Ivar] : enumerate(Facts.Ivars))
    if (!Ivar.BitWidth && !Ivar.FromMacro && Wanted(Ivar))
      Chosen.push_back(Index);
  return Chosen;
}

static uint64_t narrowedBits(const IvarFacts &Ivar) {
  return isFoldable(Ivar) ? 1 : Ivar.NarrowestSize * 8;
}

/// The class as Clang would see it with \p Chosen narrowed.
static ClassFacts narrowed(const ClassFacts &Original,
                           const Selection &Chosen) {
  ClassFacts Facts = Original;
  for (unsigned Index : Chosen) {
    IvarFacts &Ivar = Facts.Ivars[Index];
    if (!isFoldable(Ivar)) {
      Ivar.Size = Ivar.Alignment = Ivar.PlacedAlignment = Ivar.NarrowestSize;
      continue;
    }
    Ivar.BitWidth = 1;
    if (std::exchange(Ivar.IsSynthesized, false))
      Ivar.Block = Facts.Blocks.size() - 1;
  }
  auto SortKey = [](const IvarFacts &Ivar) {
    return std::tuple(Ivar.IsSynthesized, Ivar.IsSynthesized ? Ivar.Size : 0,
                      Ivar.Block, Ivar.OffsetInBits, Ivar.endInBits());
  };
  sort(Facts.Ivars, [&](const IvarFacts &A, const IvarFacts &B) {
    return SortKey(A) < SortKey(B);
  });
  return Facts;
}

/// The unaligned size with \p Chosen narrowed, if that frees more than now.
static std::optional<uint64_t> sizeNarrowed(const ClassLayout &Class,
                                            const Selection &Chosen,
                                            uint64_t PackedSize) {
  auto FreesMore = [&](uint64_t Size) {
    const uint64_t Least =
        Class.Level == Certainty::Exact ? 1 : AllocationQuantum;
    return bytesFreed(Class, Size) >= bytesFreed(Class, PackedSize) + Least;
  };
  uint64_t SavedBits = 0;
  for (unsigned Index : Chosen) {
    const IvarFacts &Ivar = Class.Facts->Ivars[Index];
    SavedBits += Ivar.Size * 8 - narrowedBits(Ivar);
  }
  if (SavedBits < 8 ||
      !FreesMore(perfectSize(Class, *Class.Facts) - divideCeil(SavedBits, 8)))
    return std::nullopt;
  if (!Puzzle(Class, *Class.Facts, freedomFromFacts(*Class.Facts, Reach::Block))
           .reproducesClass())
    return std::nullopt;
  const ClassFacts Facts = narrowed(*Class.Facts, Chosen);
  const Puzzle Board(Class, Facts, freedomFromFacts(Facts, Reach::File));
  const std::optional<Arrangement> Order = findTightest(Board, PackedSize);
  if (!Order || !FreesMore(Board.sizeOf(*Order)))
    return std::nullopt;
  return Board.sizeOf(*Order);
}

static std::string describeEnums(const ClassFacts &Facts,
                                 const Selection &Enums) {
  const IvarFacts &First = Facts.Ivars[Enums[0]];
  StringRef Type = First.Type;
  Type.consume_front("enum ");
  const std::string Subject =
      Type.contains("(unnamed") ? "of '" + First.Name : "'" + Type.str();
  std::string Text = "narrowing the enum " + Subject + "' to " +
                     counted(First.NarrowestSize, "byte");
  const size_t Others = count_if(
      Enums, [&](unsigned I) { return Facts.Ivars[I].Type != First.Type; });
  if (Others)
    Text += " (and likewise " + counted(Others, "other enum ivar") + ")";
  return Text;
}

std::vector<Advice> adviceFor(const ClassLayout &Class, uint64_t PackedSize) {
  std::vector<Advice> All;
  const ClassFacts &Facts = *Class.Facts;
  if (!isPackable(Class) || Facts.Blocks.empty())
    return All;
  auto Consider = [&](const Selection &Chosen,
                      function_ref<std::string()> Change, StringRef Price) {
    const std::optional<uint64_t> Size =
        sizeNarrowed(Class, Chosen, PackedSize);
    if (!Size)
      return;
    const uint64_t Bytes =
        bytesFreed(Class, *Size) - bytesFreed(Class, PackedSize);
    std::string Text = Change() + " would save " + utostr(Bytes) + " bytes";
    if (bytesFreed(Class, PackedSize))
      Text += " more";
    if (Class.Level == Certainty::Exact)
      Text +=
          " (allocation " + utostr(sizesFor(*Class.Target, *Size).Calloc) + ")";
    All.push_back(
        {Facts.Ivars[Chosen[0]].Where, Text + ", but " + Price.str(), Bytes});
  };

  const Selection Enums = select(Facts, isWideEnum);
  const Selection Flags = select(Facts, isFoldable);
  auto Narrowing = [&] { return describeEnums(Facts, Enums); };
  auto Folding = [&] {
    return "folding " + utostr(Flags.size()) + " BOOLs into bit-fields";
  };
  Consider(Enums, Narrowing, "is an API change");
  Consider(Flags, Folding, "threads could no longer write them independently");
  if (All.empty() && !Enums.empty() && Flags.size() > 1) {
    Selection Both = Enums;
    Both.append(Flags);
    Consider(
        Both, [&] { return Narrowing() + " and " + Folding(); },
        "is an API change, and threads could no longer write the BOOLs "
        "independently");
  }
  return All;
}

} // namespace objclayout

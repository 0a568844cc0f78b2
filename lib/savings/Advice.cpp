#include "savings/Advice.h"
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

/// The unaligned size with \p Chosen narrowed, if that frees more than now.
static std::optional<uint64_t> sizeNarrowed(const ClassLayout &Class,
                                            const Selection &Chosen,
                                            Savings &Saved) {
  auto FreesMore = [&](uint64_t Size) {
    const uint64_t Least =
        Class.judgedLevel() == Certainty::Exact ? 1 : AllocationQuantum;
    return bytesFreed(Class, Size) >= Saved.bytes(Class) + Least;
  };
  uint64_t SavedBits = 0;
  SmallVector<AssumedChange> Changes;
  for (unsigned Index : Chosen) {
    const IvarFacts &Ivar = Class.Facts->Ivars[Index];
    SavedBits += Ivar.Size * 8 - narrowedBits(Ivar);
    Changes.push_back({Index,
                       isFoldable(Ivar) ? AssumedChange::Form::ToBitField
                                        : AssumedChange::Form::Narrow,
                       Ivar.NarrowestSize});
  }
  if (SavedBits < 8 ||
      !FreesMore(perfectSize(Class) - divideCeil(SavedBits, 8)))
    return std::nullopt;
  const std::optional<Saving> Best = Saved.afterChanges(Class, Changes);
  if (!Best || !FreesMore(Best->TightestSize))
    return std::nullopt;
  return Best->TightestSize;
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

std::vector<Advice> adviceFor(const ClassLayout &Shown, Savings &Saved) {
  const ClassLayout &Class = Shown.withoutSystemSizes();
  std::vector<Advice> All;
  const ClassFacts &Facts = *Class.Facts;
  if (!isPackable(Class) || Facts.Blocks.empty())
    return All;
  auto Consider = [&](const Selection &Chosen,
                      function_ref<std::string()> Change, StringRef Price) {
    const std::optional<uint64_t> Size = sizeNarrowed(Class, Chosen, Saved);
    if (!Size)
      return;
    const uint64_t Bytes = bytesFreed(Class, *Size) - Saved.bytes(Class);
    std::string Text = Change() + " would save " + utostr(Bytes) + " bytes";
    if (Saved.bytes(Class))
      Text += " more";
    if (Class.judgedLevel() == Certainty::Exact)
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

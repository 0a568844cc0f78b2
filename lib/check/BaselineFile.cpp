#include "check/Baseline.h"
#include "support/JsonReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include <bitset>

using namespace llvm;

namespace objclayout {

constexpr uint64_t BaselineVersion = 2;
constexpr StringRef FormatName = "objc-layout baseline";

static Certainty readCertainty(JsonReader &Json) {
  const std::optional<Certainty> Level = parseCertainty(Json.string());
  if (!Level || Level == Certainty::Estimate)
    Json.fail("expected exact, lower-bound or unknown");
  return Level.value_or(Certainty::Unknown);
}

static uint64_t readCount(JsonReader &Json) {
  const std::optional<uint64_t> Count = Json.number();
  if (!Count)
    Json.fail("expected a whole number");
  return Count.value_or(0);
}

// Ivars are stored as "_title:8 _shown:1b": sizes in bytes, or in bits.

static std::vector<BaselineIvar> readIvars(JsonReader &Json) {
  std::vector<BaselineIvar> Ivars;
  const std::string Text = Json.string();
  for (auto Rest = getToken(Text); !Rest.first.empty();
       Rest = getToken(Rest.second)) {
    auto [Name, Size] = Rest.first.rsplit(':');
    const bool IsBitField = Size.consume_back("b");
    uint64_t Count = 0;
    if (!to_integer(Size, Count, 10))
      Json.fail("expected ivars such as \"_title:8 _shown:1b\"");
    Ivars.push_back({Name.str(), IsBitField ? Count : Count * 8, IsBitField});
  }
  return Ivars;
}

static std::string ivarsText(ArrayRef<BaselineIvar> Ivars) {
  std::string Text;
  for (const BaselineIvar &Ivar : Ivars) {
    Text.append(Text.empty() ? "" : " ").append(Ivar.Name).append(":");
    Text += Ivar.IsBitField ? utostr(Ivar.Bits) + "b" : utostr(Ivar.Bits / 8);
  }
  return Text;
}

static BaselineClass readClass(JsonReader &Json) {
  BaselineClass Entry;
  const std::pair<StringRef, uint64_t *> Figures[] = {
      {"allocation", &Entry.Allocation},
      {"unaligned", &Entry.Unaligned},
      {"inherited", &Entry.Inherited},
      {"own", &Entry.OwnBytes}};
  std::bitset<std::size(Figures)> Given;
  bool HasCertainty = false, HasIvars = false;
  Json.object([&](StringRef Key) {
    HasCertainty |= Key == "certainty";
    HasIvars |= Key == "ivars";
    for (auto [Index, Figure] : enumerate(Figures))
      if (Key == Figure.first) {
        Given.set(Index);
        *Figure.second = readCount(Json);
        return;
      }
    if (Key == "name")
      Entry.Name = Json.string();
    else if (Key == "superclass")
      Entry.Superclass = Json.string();
    else if (Key == "hiddenSuperclass")
      Entry.HiddenSuperclass = Json.string();
    else if (Key == "known")
      Entry.KnownBytes = readCount(Json);
    else if (Key == "file")
      Entry.File = Json.string();
    else if (Key == "ivars")
      Entry.Ivars = readIvars(Json);
    else if (Key == "certainty")
      Entry.Level = readCertainty(Json);
    else if (Key == "accepted")
      Json.object([&](StringRef Rule) {
        Entry.Accepted[Rule.str()] = readCount(Json);
      });
    else
      Json.skip();
  });
  if (Entry.Name.empty() || !HasCertainty ||
      (Entry.Level != Certainty::Unknown && !(Given.all() && HasIvars)))
    Json.fail(
        "this class lacks its name, certainty, ivars or one of its sizes");
  return Entry;
}

static void readTarget(JsonReader &Json, Baseline &Stored) {
  TargetKey Target;
  std::optional<std::vector<BaselineClass>> Classes;
  Json.object([&](StringRef Key) {
    if (Key == "arch")
      Target.Arch = Json.string();
    else if (Key == "platform")
      Target.Platform = Json.string();
    else if (Key == "allocator")
      Target.Allocator = Json.string();
    else if (Key == "extraBytes")
      Target.ExtraBytes = readCount(Json);
    else if (Key == "classes")
      Json.array(
          [&, &List = Classes.emplace()] { List.push_back(readClass(Json)); });
    else
      Json.skip();
  });
  if (Target.Arch.empty() || Target.Platform.empty() ||
      Target.Allocator.empty() || !Classes)
    return Json.fail(
        "this target lacks its arch, platform, allocator or classes");
  std::vector<BaselineClass> &All = Stored.Targets[Target];
  std::ranges::move(*Classes, std::back_inserter(All));
  // A merge by hand may have left the lines in any order.
  if (!is_sorted(All))
    sort(All);
}

Expected<Baseline> parseBaseline(StringRef Text, StringRef File) {
  constexpr StringLiteral Cure =
      "; restore the baseline, or delete it and run check --update-baseline";
  if (Text.trim().empty())
    return errorAt({File.str()}, "is empty" + Cure);
  if (size_t At = Text.find("\n<<<<<<< "); At != StringRef::npos)
    return errorAt({File.str(), unsigned(Text.take_front(At).count('\n') + 2)},
                   "an unresolved merge conflict" + Cure);

  Baseline Stored{File.str()};
  std::string Format;
  uint64_t &Version = Stored.Version;
  bool HasTargets = false;
  JsonReader Json(Text);
  Json.object([&](StringRef Key) {
    HasTargets |= Key == "targets";
    if (Key == "format")
      Format = Json.string();
    else if (Key == "version")
      Version = readCount(Json);
    else if (Key == "targets")
      Json.array([&] { readTarget(Json, Stored); });
    else
      Json.skip();
  });
  const std::string Damage = toString(Json.finish(File));
  if (Format != FormatName &&
      (Damage.empty() || !Text.ltrim().starts_with("{")))
    return errorAt({File.str()}, "not a baseline; check --update-baseline "
                                 "--baseline NEW-FILE writes one");
  if (Version > BaselineVersion)
    return errorAt({File.str()},
                   "baseline version " + Twine(Version) +
                       " needs a newer objc-layout; this one reads version " +
                       Twine(BaselineVersion));
  if (!Damage.empty())
    return createStringError(Damage + Cure);
  if (!Version || !HasTargets)
    return errorAt({File.str()}, "has no version or no targets" + Cure);
  return Stored;
}

static std::string validText(const std::string &Text) {
  return json::isUTF8(Text) ? Text : json::fixUTF8(Text);
}

static void writeClass(raw_ostream &OS, const BaselineClass &Entry) {
  json::OStream Json(OS);
  Json.object([&] {
    Json.attribute("name", validText(Entry.Name));
    if (Entry.Level != Certainty::Unknown) {
      Json.attribute("allocation", Entry.Allocation);
      Json.attribute("unaligned", Entry.Unaligned);
      Json.attribute("inherited", Entry.Inherited);
      Json.attribute("own", Entry.OwnBytes);
      Json.attribute("ivars", validText(ivarsText(Entry.Ivars)));
    }
    Json.attribute("certainty", certaintyName(Entry.Level));
    Json.attribute("superclass", validText(Entry.Superclass));
    if (Entry.KnownBytes) {
      Json.attribute("hiddenSuperclass", validText(Entry.HiddenSuperclass));
      Json.attribute("known", *Entry.KnownBytes);
    }
    Json.attribute("file", validText(Entry.File));
    if (!Entry.Accepted.empty())
      Json.attributeObject("accepted", [&] {
        for (const auto &[Key, Bytes] : Entry.Accepted)
          Json.attribute(validText(Key), Bytes);
      });
  });
}

void writeBaseline(raw_ostream &OS, const Baseline &Stored) {
  OS << "{\n  \"format\": " << json::Value(FormatName)
     << ",\n  \"version\": " << BaselineVersion << ",\n  \"targets\": [";
  for (auto [Index, Part] : enumerate(Stored.Targets)) {
    const auto &[Target, Classes] = Part;
    OS << (Index ? "," : "") << "\n    {\"arch\": " << json::Value(Target.Arch)
       << ", \"platform\": " << json::Value(Target.Platform)
       << ", \"allocator\": " << json::Value(Target.Allocator)
       << ", \"extraBytes\": " << Target.ExtraBytes << ", \"classes\": [";
    for (auto [Line, Entry] : enumerate(Classes))
      writeClass(OS << (Line ? "," : "") << "\n      ", Entry);
    OS << "\n    ]}";
  }
  OS << "\n  ]\n}\n";
}

} // namespace objclayout

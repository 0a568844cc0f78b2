#include "lint/Baseline.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace objclayout {

constexpr int64_t BaselineVersion = 1;
constexpr StringRef FormatName = "objc-layout baseline";

static bool fromJSON(const json::Value &Value, Certainty &Level,
                     json::Path Where) {
  for (Certainty Known :
       {Certainty::Exact, Certainty::LowerBound, Certainty::Unknown})
    if (Value.getAsString() == certaintyName(Known)) {
      Level = Known;
      return true;
    }
  Where.report("expected exact, lower-bound or unknown");
  return false;
}

static bool fromJSON(const json::Value &Value, BaselineClass &Entry,
                     json::Path Where) {
  json::ObjectMapper Keys(Value, Where);
  if (!Keys || !Keys.map("name", Entry.Name) ||
      !Keys.map("certainty", Entry.Level) ||
      !Keys.mapOptional("superclass", Entry.Superclass) ||
      !Keys.mapOptional("file", Entry.File) ||
      !Keys.mapOptional("accepted", Entry.Accepted))
    return false;
  return Entry.Level == Certainty::Unknown ||
         (Keys.map("allocation", Entry.Allocation) &&
          Keys.map("unaligned", Entry.Unaligned) &&
          Keys.map("inherited", Entry.Inherited) &&
          Keys.map("own", Entry.OwnBytes) && Keys.map("ivars", Entry.Ivars));
}

namespace {

struct Section {
  BaselineTarget Target;
  std::vector<BaselineClass> Classes;
};

bool fromJSON(const json::Value &Value, Section &Part, json::Path Where) {
  json::ObjectMapper Keys(Value, Where);
  return Keys && Keys.map("arch", Part.Target.Arch) &&
         Keys.map("platform", Part.Target.Platform) &&
         Keys.map("allocator", Part.Target.Allocator) &&
         Keys.mapOptional("extraBytes", Part.Target.ExtraBytes) &&
         Keys.map("classes", Part.Classes);
}

} // namespace

/// json::parse recurses, and a baseline needs only six levels.
static bool nestsTooDeeply(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth < 64; ++I) {
    const char Next = Text[I];
    InString ^= Next == '"';
    if (InString)
      I += Next == '\\';
    else
      Depth += (Next == '[' || Next == '{') - (Next == ']' || Next == '}');
  }
  return Depth >= 64;
}

Expected<Baseline> parseBaseline(StringRef Text, StringRef File) {
  auto Fail = [&](const Twine &Cause) {
    return errorAt({File.str()}, Cause + "; restore it, or delete it and run "
                                         "check --update-baseline");
  };
  if (Text.trim().empty())
    return Fail("the baseline is empty");
  if (Text.contains("\n<<<<<<< "))
    return Fail("the baseline has an unresolved merge conflict");
  if (nestsTooDeeply(Text))
    return Fail("the baseline is nested too deeply");
  Expected<json::Value> Root = json::parse(Text);
  if (!Root)
    return Fail("the baseline is cut short or is not JSON: " +
                toString(Root.takeError()));
  const json::Object *Keys = Root->getAsObject();
  if (!Keys || Keys->getString("format") != FormatName)
    return errorAt({File.str()}, "not a baseline; check --update-baseline "
                                 "--baseline NEW-FILE writes one");
  const int64_t Version = Keys->getInteger("version").value_or(0);
  if (Version > BaselineVersion)
    return errorAt({File.str()},
                   "baseline version " + Twine(Version) +
                       " needs a newer objc-layout; this one reads version " +
                       Twine(BaselineVersion));
  if (Version != BaselineVersion)
    return Fail("the baseline has no valid version");

  std::vector<Section> Sections;
  json::Path::Root Where("baseline");
  if (!json::ObjectMapper(*Root, Where).map("targets", Sections))
    return Fail(toString(Where.getError()));
  Baseline Stored{File.str()};
  for (Section &Part : Sections) {
    // A merge by hand may have left the lines in any order.
    std::vector<BaselineClass> &Classes = Stored.Targets[Part.Target];
    std::ranges::move(Part.Classes, std::back_inserter(Classes));
    sort(Classes, [](const BaselineClass &A, const BaselineClass &B) {
      return std::tie(A.Name, A.File) < std::tie(B.Name, B.File);
    });
  }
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
      Json.attribute("ivars", validText(Entry.Ivars));
    }
    Json.attribute("certainty", certaintyName(Entry.Level));
    Json.attribute("superclass", validText(Entry.Superclass));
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

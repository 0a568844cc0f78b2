#include "diff/SavedReport.h"
#include "support/Escape.h"
#include "support/JsonReader.h"

using namespace llvm;

namespace objclayout {

static SavedIvar readIvar(JsonReader &Json) {
  SavedIvar Ivar;
  std::optional<uint64_t> Offset, Size;
  Json.object([&](StringRef Key) {
    if (Key == "name")
      Ivar.Name = Json.string();
    else if (Key == "type")
      Ivar.Type = Json.string();
    else if (Key == "offset")
      Offset = Json.number();
    else if (Key == "size")
      Size = Json.number();
    else if (Key == "bitWidth")
      Ivar.BitWidth = Json.number();
    else
      Json.skip();
  });
  if (!Offset || !Size)
    Json.fail("an ivar lacks \"offset\" or \"size\"");
  Ivar.Offset = Offset.value_or(0);
  Ivar.Size = Size.value_or(0);
  return Ivar;
}

template <typename T, size_t N>
static T *fieldFor(const std::pair<StringRef, T *> (&Fields)[N],
                   StringRef Key) {
  const auto *Found =
      find_if(Fields, [&](const auto &Field) { return Field.first == Key; });
  return Found == std::end(Fields) ? nullptr : Found->second;
}

/// The value of one string member of the next object.
static std::string readMember(JsonReader &Json, StringRef Wanted) {
  std::string Value;
  Json.object([&](StringRef Key) {
    if (Key == Wanted)
      Value = Json.string();
    else
      Json.skip();
  });
  return Value;
}

static void readClass(JsonReader &Json, SavedReport &Into) {
  SavedClass Class;
  TargetKey Target;
  std::string LevelName;
  const std::pair<StringRef, std::string *> Texts[] = {
      {"name", &Class.Name},        {"superclass", &Class.Superclass},
      {"file", &Class.File},        {"certainty", &LevelName},
      {"arch", &Target.Arch},       {"platform", &Target.Platform},
      {"runtime", &Target.Runtime}, {"allocator", &Target.Allocator}};
  const std::pair<StringRef, uint64_t *> Figures[] = {
      {"unalignedInstanceSize", &Class.Size.Unaligned},
      {"alignedInstanceSize", &Class.Size.Aligned},
      {"instanceSize", &Class.Size.Instance},
      {"callocSize", &Class.Size.Calloc}};
  size_t FiguresRead = 0;
  Json.object([&](StringRef Key) {
    if (std::string *Text = fieldFor(Texts, Key)) {
      *Text = Json.string();
    } else if (uint64_t *Figure = fieldFor(Figures, Key)) {
      std::optional<uint64_t> Number = Json.number();
      *Figure = Number.value_or(0);
      FiguresRead += Number.has_value();
    } else if (Key == "extraBytes") {
      Target.ExtraBytes = Json.number().value_or(0);
    } else if (Key == "assumptions") {
      Json.array([&] {
        Class.AssumesSystemSize |= readMember(Json, "kind") == "system-size";
      });
    } else if (Key == "ivars") {
      Json.array([&] { Class.Ivars.push_back(readIvar(Json)); });
    } else {
      Json.skip();
    }
  });

  std::optional<Certainty> Level = parseCertainty(LevelName);
  if (Class.Name.empty() || Target.Arch.empty() || !Level)
    return Json.fail(
        "a class lacks \"name\", \"arch\" or a known \"certainty\"");
  if (*Level != Certainty::Unknown && FiguresRead < std::size(Figures))
    return Json.fail("class '" + printable(Class.Name) +
                     "' lacks one of its four sizes");
  Class.Level = *Level;
  Into.Classes[Target].push_back(std::move(Class));
}

Expected<SavedReport> parseReport(StringRef Text, StringRef Path) {
  auto Refuse = [&](StringRef Why) {
    return errorAt({Path.str()},
                   Why + "; make a report with 'objc-layout --format json'");
  };
  if (Text.trim().empty())
    return Refuse("the file is empty");
  if (!Text.ltrim().starts_with("{"))
    return Refuse("this is not a JSON report");

  SavedReport Result;
  JsonReader Json(Text);
  bool HasVersion = false, HasClasses = false;
  Json.object([&](StringRef Key) {
    if (Key == "schemaVersion") {
      uint64_t Version = Json.number().value_or(0);
      HasVersion = Version != 0;
      if (Version > ReportSchemaVersion)
        Json.fail("schemaVersion " + Twine(Version) +
                  " is from a newer objc-layout; this one reads version " +
                  Twine(ReportSchemaVersion));
    } else if (Key == "classes") {
      HasClasses = true;
      Json.array([&] { readClass(Json, Result); });
    } else if (Key == "problems") {
      Json.array([&] {
        const std::string Level = readMember(Json, "severity");
        Result.Errors +=
            Level.empty() || Level == severityName(Severity::Error);
      });
    } else {
      Json.skip();
    }
  });
  if (Error Failure = Json.finish(Path))
    return Failure;
  if (!HasVersion || !HasClasses)
    return Refuse("this is not a report: it lacks \"schemaVersion\" or "
                  "\"classes\"");
  return Result;
}

} // namespace objclayout

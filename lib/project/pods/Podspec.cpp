#include "project/pods/Podspec.h"
#include "project/folders/FolderContents.h"
#include "project/pods/FilePatterns.h"
#include "project/pods/RubySpec.h"
#include "project/targets/BuildFile.h"
#include "support/JsonReader.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout::project {

const Podspec *Podspec::find(StringRef Wanted) const {
  if (Name == Wanted)
    return this;
  for (const Podspec &Child : Subspecs)
    if (const Podspec *Match = Child.find(Wanted))
      return Match;
  return nullptr;
}

std::vector<const json::Value *> Podspec::own(StringRef Key,
                                              StringRef Platform) const {
  std::vector<const json::Value *> Values;
  for (const json::Object *Scope :
       {&Attributes, Attributes.getObject(Platform)}) {
    if (!Scope)
      continue;
    const json::Value *Value = Scope->get(Key);
    if (!Value && Key.ends_with("s"))
      Value = Scope->get(Key.drop_back());
    if (Value)
      Values.push_back(Value);
  }
  return Values;
}

std::vector<const json::Value *> Podspec::inherited(StringRef Key,
                                                    StringRef Platform) const {
  std::vector<const json::Value *> Values;
  if (Parent)
    Values = Parent->inherited(Key, Platform);
  append_range(Values, own(Key, Platform));
  return Values;
}

const json::Object *Podspec::platforms() const {
  const json::Object *Own = Attributes.getObject("platforms");
  if (Own && !Own->empty())
    return Own;
  return Parent ? Parent->platforms() : nullptr;
}

std::vector<std::string>
Podspec::matchFiles(ArrayRef<const json::Value *> Values, StringRef InFolder,
                    Disk &Files) const {
  std::vector<std::string> Matches;
  for (const std::string &Pattern : stringsIn(Values))
    for (std::string &Match :
         matchFilePattern(Pattern, sys::path::parent_path(Path), Files)) {
      if (!InFolder.empty() && Files.isFolder(Match) &&
          (InFolder != "*" || !StringRef(Pattern).contains('*')))
        append_range(Matches, matchFilePattern(InFolder, Match, Files));
      else
        Matches.push_back(std::move(Match));
    }
  sortUnique(Matches);
  return Matches;
}

std::vector<std::string> stringsIn(ArrayRef<const json::Value *> Values) {
  std::vector<std::string> Strings;
  for (const json::Value *Value : Values) {
    if (std::optional<StringRef> Text = Value->getAsString())
      Strings.push_back(Text->str());
    else if (const json::Array *List = Value->getAsArray())
      append_range(Strings, stringsIn(to_vector(make_pointer_range(*List))));
  }
  return Strings;
}

static void addSubspecs(Podspec &Spec) {
  for (StringRef Key : {"subspecs", "testspecs"}) {
    json::Array *Children = Spec.Attributes.getArray(Key);
    if (!Children)
      continue;
    for (json::Value &One : *Children) {
      json::Object *Attributes = One.getAsObject();
      if (!Attributes)
        continue;
      Podspec &Child = Spec.Subspecs.emplace_back();
      Child.Name =
          Spec.Name + "/" + Attributes->getString("name").value_or("").str();
      Child.Path = Spec.Path;
      Child.Attributes = std::move(*Attributes);
      Child.Parent = &Spec;
      Child.IsTest = Spec.IsTest || Key == "testspecs";
      addSubspecs(Child);
    }
  }
}

static Expected<json::Object> parseJsonSpec(StringRef Text, StringRef Path) {
  // json::parse has no limit on nesting, and gives no place of its own.
  JsonReader Check(Text);
  Check.object([&](StringRef /*Key*/) { Check.skip(); });
  if (Error Failure = Check.finish(Path))
    return Failure;
  Expected<json::Value> Value = json::parse(Text);
  if (!Value)
    return errorAt({Path.str()},
                   "not valid JSON: " + toString(Value.takeError()));
  return std::move(*Value->getAsObject());
}

Error readPodspec(StringRef Path, Disk &Files, Podspec &Root) {
  Expected<std::string> Text = readBuildFile(Path, Files);
  if (!Text)
    return Text.takeError();
  if (Error Failure = (Path.ends_with(".json") ? parseJsonSpec(*Text, Path)
                                               : parseRubySpec(*Text, Path))
                          .moveInto(Root.Attributes))
    return Failure;
  // CocoaPods wants the file named after the pod.
  Root.Name = Root.Attributes.getString("name").value_or(
      sys::path::filename(Path).split(".podspec").first);
  Root.Path = Path;
  addSubspecs(Root);
  return Error::success();
}

} // namespace objclayout::project

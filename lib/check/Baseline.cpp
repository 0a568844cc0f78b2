#include "check/Baseline.h"
#include "files/Recording.h"
#include "support/Path.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

TargetKey baselineKey(const Machine &Target) {
  TargetKey Key = TargetKey::of(Target);
  Key.Runtime.clear();
  return Key;
}

std::vector<BaselineIvar> baselineIvars(const ClassFacts &Facts) {
  std::vector<BaselineIvar> Ivars;
  for (const IvarFacts &Ivar : Facts.Ivars)
    if (!Ivar.Name.empty())
      Ivars.push_back({Ivar.Name, bitsOf(Ivar), Ivar.BitWidth.has_value()});
  return Ivars;
}

uint64_t knownBytes(const ClassLayout &Class) {
  const ClassLayout *Top = &Class;
  while (Top->Super)
    Top = Top->Super;
  const unsigned Word = Class.Target->pointerSize();
  return alignTo(Class.Size.Unaligned, Word) -
         alignTo(Top->InheritedSize, Word);
}

static std::string acceptanceKey(const Finding &What) {
  const std::string Name = ruleName(What.Kind).str();
  return What.Subject.empty() ? Name : Name + " " + What.Subject;
}

void BaselineClass::accept(const Finding &What) {
  Accepted[acceptanceKey(What)] = What.Bytes;
}

bool BaselineClass::accepts(const Finding &What) const {
  const auto Entry = Accepted.find(acceptanceKey(What));
  return Entry != Accepted.end() && What.Bytes <= Entry->second;
}

bool BaselineClass::acceptsPadding() const {
  return Accepted.contains(ruleName(Rule::AvoidablePadding).str());
}

bool BaselineClass::isEdited(const ClassLayout &Now) const {
  return Now.Facts->Superclass != Superclass ||
         baselineIvars(*Now.Facts) != Ivars;
}

ArrayRef<BaselineClass> Baseline::entriesFor(const Machine &Target) const {
  const auto Entries = Targets.find(baselineKey(Target));
  if (Entries == Targets.end())
    return {};
  return Entries->second;
}

BaselineClass Baseline::entryFor(const ClassLayout &Class) const {
  const ClassFacts &Facts = *Class.Facts;
  BaselineClass Entry{.Name = Facts.Name,
                      .File = storedPath(Class.Unit->File).str(),
                      .Superclass = Facts.Superclass,
                      .Level = Class.judgedLevel(),
                      .Allocation = Class.Size.Calloc,
                      .Unaligned = Class.Size.Unaligned,
                      .Inherited = Class.InheritedSize,
                      .OwnBytes = Class.OwnBytes,
                      .Ivars = baselineIvars(Facts)};
  if (Entry.Level == Certainty::LowerBound) {
    Entry.HiddenSuperclass = Class.HiddenSuperclass;
    Entry.KnownBytes = knownBytes(Class);
  }
  return Entry;
}

StringRef Baseline::storedPath(StringRef Path) const {
  for (StringRef Base : {sys::path::parent_path(File), {WorkingDirectory}})
    if (!Base.empty() && isWithin(Path, Base))
      return relativePath(Path, Base);
  return "";
}

std::string Baseline::pathOf(const BaselineClass &Entry) const {
  if (Entry.File.empty())
    return "";
  std::string Path = absolutePath(Entry.File, sys::path::parent_path(File));
  return recorded::exists(Path) ? Path
                                : absolutePath(Entry.File, WorkingDirectory);
}

} // namespace objclayout

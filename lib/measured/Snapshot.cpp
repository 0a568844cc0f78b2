// The format, with the marker left out:
//
//   begin version=1 arch=arm64 platform=ios os=Version 17.4 (Build 21E213)
//   class name=UIView size=400 ctor=0 dtor=1 awz=0 rawisa=0
//   missing name=MKMapView
//   end lines=2

#include "measured/Snapshot.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace objclayout {
namespace {

/// "KIND KEY=VALUE..."
class Record {
public:
  explicit Record(StringRef Text) {
    SmallVector<StringRef> Words;
    SplitString(Text, Words);
    for (StringRef Word : Words) {
      if (Kind.empty())
        Kind = Word;
      else
        Values.insert(Word.split('='));
    }
  }

  StringRef text(StringRef Key) const { return Values.lookup(Key); }
  std::optional<uint64_t> number(StringRef Key) const {
    uint64_t Value = 0;
    return to_integer(text(Key), Value, 10) ? std::optional(Value)
                                            : std::nullopt;
  }
  Tristate flag(StringRef Key) const {
    return number(Key) ? Tristate(*number(Key) != 0) : std::nullopt;
  }

  StringRef Kind;

private:
  StringMap<StringRef> Values;
};

class SnapshotReader {
public:
  Error read(const Record &Next, const Place &Where);
  Expected<std::vector<MeasuredClass>> finish();

private:
  Error begin(const Record &Header, const Place &Where);
  Error addClass(const Record &Class, const Place &Where);
  Error cutOff() const {
    return errorAt(*Begun, "this snapshot has no 'end' line; copy all of it");
  }

  std::vector<MeasuredClass> Classes;
  std::optional<Place> Begun;
  std::string Arch, Platform;
  uint64_t Lines = 0;
};

} // namespace

Error SnapshotReader::begin(const Record &Header, const Place &Where) {
  if (Begun)
    return cutOff();
  if (Header.number("version") != SnapshotVersion)
    return errorAt(Where, "snapshot version " +
                              quoteExcerpt(Header.text("version")) +
                              " is not known; update objc-layout, or take the "
                              "snapshot again");
  Arch = Header.text("arch");
  if (Arch.empty())
    return errorAt(Where, "the snapshot names no architecture");
  Platform = Header.text("platform");
  Begun = Where;
  Lines = 0;
  return Error::success();
}

Error SnapshotReader::addClass(const Record &Class, const Place &Where) {
  if (Class.text("name").empty() || !Class.number("size"))
    return errorAt(Where, "expected 'class name=NAME size=BYTES'");
  Tristate RawIsa = Class.flag("rawisa");
  Classes.push_back({.Name = Class.text("name").str(),
                     .UnalignedSize = *Class.number("size"),
                     .Where = Where,
                     .Arch = Arch,
                     .HasCxxCtor = Class.flag("ctor"),
                     .HasCxxDtor = Class.flag("dtor"),
                     .HasCustomAWZ = Class.flag("awz"),
                     .CanAllocNonpointer = RawIsa ? Tristate(!*RawIsa) : RawIsa,
                     .Platform = Platform});
  return Error::success();
}

Error SnapshotReader::read(const Record &Next, const Place &Where) {
  if (Next.Kind == "begin")
    return begin(Next, Where);
  if (!Begun)
    return errorAt(Where,
                   "the snapshot's 'begin' line is missing; copy all of it");
  if (Next.Kind == "end") {
    Begun.reset();
    if (Next.number("lines") == Lines)
      return Error::success();
    return errorAt(Where, "the snapshot should have " +
                              quoteExcerpt(Next.text("lines")) +
                              " lines between 'begin' and 'end' but has " +
                              Twine(Lines) + "; copy all of it");
  }
  ++Lines;
  if (Next.Kind == "class")
    return addClass(Next, Where);
  if (Next.Kind == "missing")
    return Error::success();
  return errorAt(Where, "unknown snapshot line " + quoteExcerpt(Next.Kind));
}

Expected<std::vector<MeasuredClass>> SnapshotReader::finish() {
  if (Begun)
    return cutOff();
  return std::move(Classes);
}

Expected<std::vector<MeasuredClass>> parseSnapshot(ArrayRef<Line> Lines,
                                                   StringRef Path) {
  SnapshotReader Reader;
  for (const Line &Each : Lines) {
    Place Where{Path.str(), Each.Number};
    if (Each.Text.starts_with("#define") && Each.Text.contains(SnapshotMarker))
      return errorAt({Path.str()}, "is the snapshot program; run it in your "
                                   "app, and give what it prints");
    if (Each.Text.contains(SnapshotMarker))
      if (Error Failure = Reader.read(
              Record(Each.Text.split(SnapshotMarker).second), Where))
        return Failure;
  }
  return Reader.finish();
}

} // namespace objclayout

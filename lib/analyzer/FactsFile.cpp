#include "analyzer/FactsFile.h"
#include "facts/Stored.h"
#include "support/Checkout.h"
#include "support/Files.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace objclayout {

constexpr StringLiteral Magic = "objc-layout facts ";
constexpr unsigned Version = 2;

static void transfer(ArchiveWriter &Out, LinkInput &Input) {
  Out.choice(Input.Use, LinkInput::Role::Named);
  Out(*Input.Unit);
}

static void transfer(ArchiveReader &In, LinkInput &Input) {
  auto Unit = std::make_shared<UnitFacts>();
  In.choice(Input.Use, LinkInput::Role::Named);
  In(*Unit);
  Input.Unit = std::move(Unit);
}

template <class Archive> void transfer(Archive &A, FactsFile &Contents) {
  A(Contents.Part.Index, Contents.Part.Count, Contents.Units,
    Contents.Problems);
  if (A.hasVersion(2))
    A(Contents.JobsHash, Contents.Checkout);
}

static void transfer(PathMover &Move, LinkInput &Input) {
  auto Unit = std::make_shared<UnitFacts>(*Input.Unit);
  Move(*Unit);
  Input.Unit = std::move(Unit);
}

void FactsFile::moveTo(StringRef Folder) {
  if (Checkout == Folder)
    return;
  const std::string Old = std::exchange(Checkout, Folder.str());
  PathMover(Old, Checkout)(Units, Problems);
}

bool isFactsFile(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Start = MemoryBuffer::getFileSlice(Path, Magic.size(), 0);
  return Path.ends_with(".facts") || (Start && (*Start)->getBuffer() == Magic);
}

Expected<FactsFile> parseFactsFile(StringRef Bytes, StringRef Path) {
  Place Where{Path.str()};
  if (Bytes.empty())
    return errorAt(Where, "is empty, not a facts file");
  unsigned Found = 0;
  if (!Bytes.consume_front(Magic) || Bytes.consumeInteger(10, Found))
    return errorAt(Where, "is not a facts file; write one with --emit-facts");
  if (Found > Version)
    return errorAt(Where,
                   "is a facts file of version " + Twine(Found) +
                       ", from a newer objc-layout; this one reads version " +
                       Twine(Version));
  std::optional<StringRef> Body = unseal(Bytes.substr(1));
  FactsFile Contents;
  ArchiveReader Reader(Body.value_or(""), Found);
  Reader(Contents);
  if (!Reader.succeeded())
    return errorAt(Where, "is a truncated or damaged facts file");
  return Contents;
}

Expected<FactsFile> readFactsFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorAt({Path.str()}, Buffer.getError().message());
  return parseFactsFile((*Buffer)->getBuffer(), Path);
}

Error writeFactsFile(StringRef Path, const FactsFile &Contents) {
  return writeFile(Path, [&](raw_ostream &Out) {
    Out << Magic << Version << '\n' << seal(encode(Contents));
  });
}

} // namespace objclayout

#include "sdk/Embedded.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

/// The number of files, then their index, names and texts.
extern const uint32_t Blob[] asm("objclayout_embedded");

namespace objclayout::sdk {

static const char *at(uint32_t Offset) {
  return reinterpret_cast<const char *>(Blob) + Offset;
}

StringRef EmbeddedFile::name() const { return at(NameStart); }

StringRef EmbeddedFile::text() const {
  return {at(TextStart), TextEnd - TextStart};
}

ArrayRef<EmbeddedFile> embeddedFiles(StringRef Prefix) {
  ArrayRef All(reinterpret_cast<const EmbeddedFile *>(Blob + 1), Blob[0]);
  auto Order = [&](const EmbeddedFile &File) {
    return File.name().take_front(Prefix.size()).compare_insensitive(Prefix);
  };
  return {partition_point(All, [&](auto &File) { return Order(File) < 0; }),
          partition_point(All, [&](auto &File) { return Order(File) <= 0; })};
}

const EmbeddedFile *findEmbedded(StringRef Name) {
  ArrayRef<EmbeddedFile> Files = embeddedFiles(Name);
  bool Exists = !Files.empty() && Files[0].name().size() == Name.size();
  return Exists ? Files.data() : nullptr;
}

} // namespace objclayout::sdk

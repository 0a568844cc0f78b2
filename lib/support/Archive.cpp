#include "support/Archive.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace objclayout {

constexpr size_t ChecksumSize = sizeof(uint64_t);

std::string seal(StringRef Bytes) {
  std::string Sealed(ChecksumSize, '\0');
  support::endian::write64le(Sealed.data(), xxh3_64bits(Bytes));
  return Sealed.append(Bytes);
}

std::optional<StringRef> unseal(StringRef Sealed) {
  StringRef Bytes = Sealed.substr(ChecksumSize);
  if (Sealed.size() < ChecksumSize ||
      support::endian::read64le(Sealed.data()) != xxh3_64bits(Bytes))
    return std::nullopt;
  return Bytes;
}

} // namespace objclayout

// The program that the build runs to index libc++:
//
//   indexer FOLDER LIST OUTPUT
//
// LIST names a header of FOLDER on each line. The index of each version of C++
// is written to a file such as OUTPUT/17.

#include "indexer/IndexBuilder.h"
#include "support/Archive.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace objclayout;

int main(int Count, char **Arguments) {
  if (Count != 4)
    reportFatalUsageError("usage: indexer FOLDER LIST OUTPUT");
  const ExitOnError Check("indexer: ");
  std::vector<std::unique_ptr<MemoryBuffer>> Buffers;
  auto Read = [&](const Twine &Path) {
    auto Buffer = MemoryBuffer::getFile(Path);
    if (!Buffer)
      Check(createFileError(Path, Buffer.getError()));
    return Buffers.emplace_back(std::move(*Buffer))->getBuffer();
  };

  std::vector<libcxx::HeaderFile> Files;
  for (StringRef Name : split(Read(Arguments[2]).trim(), '\n'))
    Files.push_back(
        {("<" + Name + ">").str(), Read(Arguments[1] + ("/" + Name))});
  for (const unsigned Version : libcxx::Versions)
    Check(writeToOutput((Arguments[3] + ("/" + Twine(Version))).str(),
                        [&](raw_ostream &Out) {
                          Out << encode(buildIndex(Files, Version));
                          return Error::success();
                        }));
}

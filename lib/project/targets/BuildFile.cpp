#include "project/targets/BuildFile.h"
#include "support/Files.h"

using namespace llvm;

namespace objclayout::project {

std::string nestedTooDeeply() {
  return "is nested more than " + std::to_string(MaxBuildFileNesting) +
         " levels deep, the most that is read";
}

static void unifyLineEnds(std::string &Text) {
  if (!StringRef(Text).contains('\r'))
    return;
  size_t Length = 0;
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] != '\r' || Text[At + 1] != '\n')
      Text[Length++] = Text[At] == '\r' ? '\n' : Text[At];
  Text.resize(Length);
}

Expected<std::string> readBuildFile(StringRef Path, Disk &Files) {
  constexpr uint64_t MaxMiB = 128;
  if (auto Status = Files.files().status(Path)) {
    if (!Status->isRegularFile())
      return errorAt({Path.str()}, "is not a regular file");
    if (Status->getSize() > MaxMiB << 20)
      return errorAt({Path.str()}, "is larger than " + Twine(MaxMiB) +
                                       " MiB, the most that is read");
  }
  Expected<std::string> Text = readText(Path, Files.files());
  if (!Text)
    return Text;
  unifyLineEnds(*Text);
  StringRef Rest = *Text;
  for (size_t At = 0; (At = Rest.find("<<<<<<<", At)) != StringRef::npos; ++At)
    if (At == 0 || Rest[At - 1] == '\n')
      return errorAt(
          {Path.str(),
           static_cast<unsigned>(Rest.take_front(At).count('\n')) + 1},
          "has an unresolved merge conflict");
  return Text;
}

} // namespace objclayout::project

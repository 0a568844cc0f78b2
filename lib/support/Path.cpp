#include "support/Path.h"
#include "llvm/ADT/SmallString.h"

#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

std::string absolutePath(StringRef Path, StringRef Base) {
  SmallString<256> Result(Path);
  sys::path::make_absolute(Base, Result);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

StringRef relativePath(StringRef Path, StringRef Base) {
  Base = Base.rtrim('/');
  if (Path.size() <= Base.size() || !isWithin(Path, Base))
    return Path;
  return Path.drop_front(Base.size() + 1);
}

StringRef commonFolder(StringRef A, StringRef B) {
  while (A.size() > 1 && !isWithin(B, A))
    A = sys::path::parent_path(A);
  return A;
}

std::string replacePathPrefix(StringRef Text, StringRef Old, StringRef New) {
  std::string Result;
  size_t Copied = 0;
  for (size_t Start = Text.find(Old); Start != StringRef::npos;
       Start = Text.find(Old, std::max(Start + 1, Copied))) {
    const size_t End = Start + Old.size();
    if ((Start && !StringRef(" '(\n").contains(Text[Start - 1])) ||
        End == Text.size())
      continue;
    Result.append(Text.slice(Copied, Start)).append(New);
    Copied = End;
  }
  return Result.append(Text.substr(Copied));
}

} // namespace objclayout

#include "syntax/Containers.h"

using namespace llvm;

namespace objclayout {

/// Reads "@interface Name<T> : Super <Protocols>" or the like.
static ContainerText readHeading(const SourceFile &File, unsigned At) {
  const unsigned Name = File.nextCode(At + 2);
  ContainerText Text{.File = &File,
                     .IsImplementation = File.spelling(At + 1) != "interface",
                     .Class = File.spelling(Name),
                     .Begin = At,
                     .HeadingEnd = Name + 1,
                     .End = unsigned(File.tokens().size())};
  for (;;) {
    const unsigned Next = File.nextCode(Text.HeadingEnd);
    const StringRef Part = File.spelling(Next);
    if (Part == ":") {
      Text.HeadingEnd = File.nextCode(Next + 1) + 1;
      Text.Superclass = File.spelling(Text.HeadingEnd - 1);
    } else if (Part == "<" || Part == "(") {
      Text.IsCategory |=
          Part == "(" && File.spelling(File.nextCode(Next + 1)) != ")";
      Text.HeadingEnd = File.skipBrackets(Next);
    } else {
      return Text;
    }
  }
}

std::vector<ContainerText> readContainers(const SourceFile &File) {
  std::vector<ContainerText> All;
  size_t Closed = 0;
  for (unsigned At = 0; At < File.tokens().size(); ++At) {
    if (File.spelling(At) != "@")
      continue;
    const StringRef Keyword = File.spelling(At + 1);
    if (Keyword == "interface" || Keyword == "implementation")
      All.push_back(readHeading(File, At));
    for (; Keyword == "end" && Closed < All.size(); ++Closed)
      All[Closed].End = At;
  }
  return All;
}

} // namespace objclayout

#include "project/flags/Overlay.h"
#include "support/Files.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace objclayout::project {

static void keepFirstMessage(const SMDiagnostic &Diagnostic, void *Context) {
  auto &First = *static_cast<Problem *>(Context);
  if (!First.Message.empty())
    return;
  First.Where.Line = Diagnostic.getLineNo();
  First.Message = Diagnostic.getMessage();
}

/// Appends to \p Result the text up to each path under \p Node that is mapped,
/// and then the new path. \p Rest is the text that is not yet appended.
static void mapPaths(yaml::Node *Node, const Disk &Files, StringRef &Rest,
                     std::string &Result) {
  if (auto *Mapping = dyn_cast<yaml::MappingNode>(Node)) {
    for (yaml::KeyValueNode &Pair : *Mapping)
      mapPaths(Pair.getValue(), Files, Rest, Result);
  } else if (auto *Sequence = dyn_cast<yaml::SequenceNode>(Node)) {
    for (yaml::Node &Element : *Sequence)
      mapPaths(&Element, Files, Rest, Result);
  } else if (auto *Scalar = dyn_cast<yaml::ScalarNode>(Node)) {
    SmallString<256> Storage;
    if (auto Moved = Files.mapped(Scalar->getValue(Storage))) {
      StringRef Raw = Scalar->getRawValue();
      Result.append(Rest.begin(), Raw.begin());
      Result += '"' + yaml::escape(*Moved, /*EscapePrintable=*/false) + '"';
      Rest = Rest.drop_front(Raw.end() - Rest.begin());
    }
  }
}

Expected<std::string> readOverlay(StringRef Path, Disk &Files) {
  Expected<std::string> Text = readText(Path, Files.files());
  if (!Text)
    return Text;
  Problem First{.Where = {Path.str()}};
  if (!vfs::getVFSFromYAML(MemoryBuffer::getMemBuffer(*Text), keepFirstMessage,
                           Path, &First,
                           makeIntrusiveRefCnt<vfs::InMemoryFileSystem>()))
    return errorAt(First.Where, "not a valid VFS overlay: " + First.Message);
  if (!Files.hasPathMap())
    return Text;

  SourceMgr Sources;
  Sources.setDiagHandler(keepFirstMessage, &First);
  yaml::Stream Stream(*Text, Sources);
  StringRef Rest = *Text;
  std::string Result;
  mapPaths(Stream.begin()->getRoot(), Files, Rest, Result);
  return Result + Rest.str();
}

} // namespace objclayout::project

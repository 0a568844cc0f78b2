#include "support/Files.h"

#include "support/Problem.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace objclayout {

Expected<std::string> readText(StringRef Path, vfs::FileSystem &Files) {
  constexpr uint64_t MaxGiB = 2;
  if (auto Status = Files.status(Path);
      Status && Status->getSize() > MaxGiB << 30)
    return errorAt({Path.str()}, "is larger than " + Twine(MaxGiB) +
                                     " GiB, the most that is read");
  auto Buffer = Files.getBufferForFile(Path);
  if (!Buffer)
    return errorAt({Path.str()}, Buffer.getError().message());
  StringRef Bytes = (*Buffer)->getBuffer();
  ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  if (hasUTF16ByteOrderMark(Raw)) {
    std::string Text;
    if (!convertUTF16ToUTF8String(Raw, Text))
      return errorAt({Path.str()}, "is not valid UTF-16");
    return Text;
  }
  if (Bytes.take_front(1024).contains('\0'))
    return errorAt({Path.str()}, "is not text, or is UTF-16 without a "
                                 "byte-order mark; save it as UTF-8");
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes.str();
}

/// Takes the stream's error, which would otherwise abort the program.
static std::error_code writeTo(raw_fd_ostream &Out,
                               function_ref<void(raw_ostream &)> Write) {
  Write(Out);
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

/// Unlike a stream that truncates first, it never leaves the file empty.
static std::error_code overwrite(StringRef Path, StringRef Text) {
  int Descriptor = -1;
  if (std::error_code Failure =
          sys::fs::openFileForWrite(Path, Descriptor, sys::fs::CD_OpenExisting))
    return Failure;
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  const std::error_code Failure =
      writeTo(Out, [&](raw_ostream &OS) { OS << Text; });
  return Failure ? Failure : sys::fs::resize_file(Descriptor, Text.size());
}

/// Writes a new file and renames it over the old one. That would part the old
/// one from its hard links, and perhaps from its owner; the new text is then
/// copied into it instead, once the disk has shown that it has room.
static std::error_code replaceFile(StringRef Path,
                                   const sys::fs::file_status &Old,
                                   function_ref<void(raw_ostream &)> Write) {
  auto Temporary = sys::fs::TempFile::create(Path + ".tmp-%%%%%%");
  if (!Temporary)
    return errorToErrorCode(Temporary.takeError());
  raw_fd_ostream Out(Temporary->FD, /*shouldClose=*/false);
  std::error_code Failure = writeTo(Out, Write);
  bool MayRename = true;
  if (!Failure && sys::fs::exists(Old)) {
    MayRename = Old.getLinkCount() == 1 &&
                !sys::fs::changeFileOwnership(Temporary->FD, Old.getUser(),
                                              Old.getGroup());
    Failure = sys::fs::setPermissions(Temporary->FD, Old.permissions());
  }
  if (!Failure && MayRename)
    return errorToErrorCode(Temporary->keep(Path));
  if (Failure) {
    consumeError(Temporary->discard());
    return Failure;
  }
  auto Text = MemoryBuffer::getFile(Temporary->TmpName, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false,
                                    /*IsVolatile=*/true);
  consumeError(Temporary->discard());
  return Text ? overwrite(Path, (*Text)->getBuffer()) : Text.getError();
}

Error writeFile(StringRef Path, function_ref<void(raw_ostream &)> Write) {
  std::error_code Failure;
  sys::fs::file_status Old;
  SmallString<256> Target;
  if (Path == "-") {
    Failure = writeTo(outs(), Write);
  } else if (sys::fs::status(Path, Old)) {
    Failure = replaceFile(Path, Old, Write);
  } else if (!sys::fs::is_regular_file(Old)) {
    // A device or a pipe cannot be replaced.
    raw_fd_ostream Out(Path, Failure);
    Failure = Failure ? Failure : writeTo(Out, Write);
  } else {
    Failure = sys::fs::real_path(Path, Target);
    Failure = Failure ? Failure : replaceFile(Target, Old, Write);
  }
  if (!Failure)
    return Error::success();
  return createStringError("cannot write " +
                           (Path == "-" ? "the output" : Path) + ": " +
                           Failure.message());
}

} // namespace objclayout

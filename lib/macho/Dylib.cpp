#include "macho/Dylib.h"
#include "macho/Open.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/MachOUniversal.h"

using namespace llvm;
using namespace llvm::object;

namespace objclayout {

static Expected<MemoryBufferRef> sliceFor(MemoryBufferRef File,
                                          StringRef Arch) {
  if (identify_magic(File.getBuffer()) != file_magic::macho_universal_binary)
    return File;
  auto Universal = MachOUniversalBinary::create(File);
  if (!Universal)
    return Universal.takeError();
  auto Slice = (*Universal)->getObjectForArch(Arch);
  if (!Slice)
    return Slice.takeError();
  return MemoryBufferRef(
      File.getBuffer().substr(Slice->getOffset(), Slice->getSize()),
      File.getBufferIdentifier());
}

static Expected<OwningBinary<MachOObjectFile>> openSlice(StringRef Path,
                                                         StringRef Arch) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return errorCodeToError(File.getError());
  Expected<MemoryBufferRef> Slice = sliceFor(**File, Arch);
  if (!Slice)
    return Slice.takeError();
  auto Object = macho::openObject(*Slice);
  if (!Object)
    return Object.takeError();
  if ((*Object)->getArchTriple().getArchName() != Arch)
    return createStringError("not built for " + Arch);
  return OwningBinary(std::move(*Object), std::move(*File));
}

Expected<std::string> readUuid(StringRef Path, StringRef Arch) {
  auto Slice = openSlice(Path, Arch);
  if (!Slice)
    return Slice.takeError();
  return toHex(Slice->getBinary()->getUuid());
}

Expected<DylibInterface> readDylibInterface(StringRef Path, StringRef Arch) {
  auto Slice = openSlice(Path, Arch);
  if (!Slice)
    return Slice.takeError();
  const MachOObjectFile &Object = *Slice->getBinary();
  DylibInterface Library{toHex(Object.getUuid())};

  for (const auto &Command : Object.load_commands()) {
    const uint32_t Kind = Command.C.cmd;
    if (Kind != MachO::LC_LOAD_DYLIB && Kind != MachO::LC_LOAD_WEAK_DYLIB &&
        Kind != MachO::LC_LOAD_UPWARD_DYLIB && Kind != MachO::LC_REEXPORT_DYLIB)
      continue;
    // LLVM has checked that the name ends inside the command.
    Library.Dependencies.emplace_back(
        Command.Ptr + Object.getDylibIDLoadCommand(Command).dylib.name);
    if (Kind == MachO::LC_REEXPORT_DYLIB)
      Library.Reexports.push_back(Library.Dependencies.back());
  }

  Error Failure = Error::success();
  for (const ExportEntry &Symbol : Object.exports(Failure))
    if (StringRef Name = Symbol.name();
        Name.consume_front("_OBJC_CLASS_$_") &&
        !(Symbol.flags() & MachO::EXPORT_SYMBOL_FLAGS_REEXPORT))
      Library.Classes.insert(Name);
  if (Failure)
    return Failure;
  return Library;
}

} // namespace objclayout

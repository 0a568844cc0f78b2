// Opens files with LLVM's Object library, after the checks that it leaves out.

#ifndef OBJCLAYOUT_MACHO_OPEN_H
#define OBJCLAYOUT_MACHO_OPEN_H

#include "llvm/Object/Archive.h"
#include "llvm/Object/MachO.h"

namespace objclayout::macho {

llvm::Expected<std::unique_ptr<llvm::object::Archive>>
openArchive(llvm::MemoryBufferRef Contents);

llvm::Expected<std::unique_ptr<llvm::object::MachOObjectFile>>
openObject(llvm::MemoryBufferRef Contents);

} // namespace objclayout::macho

#endif

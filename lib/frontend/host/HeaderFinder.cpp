#include "frontend/host/HeaderFinder.h"
#include "frontend/host/Invocation.h"
#include "frontend/internals/Internals.h"
#include "support/Path.h"

using namespace clang;

namespace objclayout {

std::unique_ptr<HeaderFinder> HeaderFinder::create(const CompileSetup &Setup,
                                                   const HeaderIndex &Index,
                                                   FileManager &Files) {
  auto Flags = expectedToOptional(buildInvocation(
      Setup, /*WithoutArc=*/false, Files.getVirtualFileSystemPtr()));
  if (!Flags)
    return nullptr;
  std::unique_ptr<HeaderFinder> Finder(
      new HeaderFinder(std::move(*Flags), Index));
  CompilerInstance &Clang = Finder->Clang;
  Clang.setVirtualFileSystem(Files.getVirtualFileSystemPtr());
  Clang.createDiagnostics(new IgnoringDiagConsumer());
  if (!Clang.createTarget())
    return nullptr;
  Clang.setFileManager(&Files);
  Clang.createSourceManager();
  Clang.createPreprocessor(TU_Complete);
  Finder->Maps.emplace(Clang.getPreprocessor(), Setup);
  return Finder;
}

StringRef HeaderFinder::nameIn(StringRef Spelling) {
  const char Closer = Spelling.starts_with("<") ? '>' : '"';
  return Spelling.substr(1).take_until(
      [&](char Each) { return Each == Closer || Each == '\n'; });
}

SmallVector<FileEntryRef, 1> HeaderFinder::find(StringRef Spelling,
                                                OptionalFileEntryRef From) {
  const StringRef Name = nameIn(Spelling);
  HeaderSearch &Search = Clang.getPreprocessor().getHeaderSearchInfo();
  OptionalFileEntryRef Found =
      findHeader(Search, Name, Spelling.starts_with("<"), From);
  if (!Found && From)
    Found = Search.LookupSubframeworkHeader(Name, *From, nullptr, nullptr,
                                            nullptr, nullptr);
  if (!Found)
    return {};
  if (!isWithin(Found->getName(), HeaderIndex::Folder))
    return {*Found};
  SmallVector<FileEntryRef, 1> Namesakes;
  for (const StringRef Path : Index.candidates(Name))
    if (const auto Header = Clang.getFileManager().getOptionalFileRef(Path))
      Namesakes.push_back(*Header);
  return Namesakes;
}

std::unique_ptr<llvm::MemoryBuffer> readToScan(FileManager &Files,
                                               FileEntryRef File) {
  if (File.isNamedPipe() || File.isDeviceFile())
    return nullptr;
  auto Buffer = Files.getBufferForFile(File);
  return Buffer ? std::move(*Buffer) : nullptr;
}

} // namespace objclayout

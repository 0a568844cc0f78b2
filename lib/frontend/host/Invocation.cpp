#include "frontend/host/Invocation.h"
#include "frontend/recover/HeaderIndex.h"
#include "sdk/BuiltinSdk.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace objclayout {

static std::vector<std::string> driverArguments(const CompileSetup &Setup,
                                                bool WithoutArc) {
  std::vector<std::string> Words = {(sdk::Root + "/bin/clang").str(),
                                    "--no-default-config",
                                    "-fsyntax-only",
                                    "-target",
                                    Setup.Triple,
                                    "-resource-dir",
                                    sdk::ResourceDir.str()};
  llvm::append_range(Words, Setup.Arguments);
  if (WithoutArc)
    llvm::append_values(Words, "-fno-objc-arc", "-fobjc-weak");
  if (Setup.IsGuessed) {
    // The project's "Time.h" comes before the SDK's time.h, but not before a
    // folder that the user named.
    if (llvm::none_of(Setup.Arguments,
                      [](StringRef Word) { return Word.starts_with("-I"); }))
      llvm::append_values(Words, "-iquote", HeaderIndex::Folder.str());
    llvm::append_values(Words, "-idirafter", HeaderIndex::Folder.str());
  }
  // Real files are entered later, so any input will do.
  llvm::append_values(Words, "-idirafter", sdk::ModulesDir.str(), "-w", "-");
  return Words;
}

llvm::Expected<std::unique_ptr<CompilerInvocation>>
buildInvocation(const CompileSetup &Setup, bool WithoutArc,
                IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  std::vector<std::string> Words = driverArguments(Setup, WithoutArc);
  auto Pointers = llvm::map_to_vector(
      Words, [](const std::string &Word) { return Word.c_str(); });
  DiagnosticOptions DiagnosticSettings;
  TextDiagnosticBuffer Messages;
  CreateInvocationOptions How;
  How.Diags = CompilerInstance::createDiagnostics(
      *Files, DiagnosticSettings, &Messages, /*ShouldOwnClient=*/false);
  How.VFS = std::move(Files);
  std::unique_ptr<CompilerInvocation> Invocation =
      createInvocation(Pointers, How);
  if (Messages.err_begin() != Messages.err_end())
    return llvm::createStringError("Clang rejects its flags: " +
                                   Messages.err_begin()->second);
  if (!Invocation)
    return llvm::createStringError("Clang rejects its flags");

  // A corrected typo would be a guess.
  Invocation->getLangOpts().SpellChecking = false;
  Invocation->getDiagnosticOpts().ErrorLimit = 0;
  return Invocation;
}

} // namespace objclayout

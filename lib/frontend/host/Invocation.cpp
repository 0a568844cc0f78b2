#include "frontend/host/Invocation.h"
#include "frontend/recover/HeaderIndex.h"
#include "sdk/BuiltinSdk.h"
#include "support/Archive.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace objclayout {

std::vector<std::string> driverArguments(const CompileSetup &Setup,
                                         bool WithoutArc, StringRef File) {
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
  llvm::append_values(Words, "-idirafter", sdk::ModulesDir.str(), "-w",
                      File.str());
  return Words;
}

llvm::Expected<std::unique_ptr<CompilerInvocation>>
buildInvocation(const CompileSetup &Setup, bool WithoutArc,
                IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  // Real files are entered later, so any input will do.
  std::vector<std::string> Words = driverArguments(Setup, WithoutArc, "-");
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
  return Invocation;
}

std::string sharingKey(const CompileSetup &Setup) {
  std::vector<std::string> Kept;
  auto Has = [&](StringRef Flag) {
    return llvm::is_contained(Setup.Arguments, Flag);
  };
  // The macros of an -imacros file are defined once, when Clang starts.
  const bool KeepsAll = Has("-imacros");
  const bool ImpliesWeak =
      Has("-fobjc-arc") && !Has("-fno-objc-arc") && !Has("-fno-objc-weak");
  for (ArrayRef<std::string> Rest = Setup.Arguments; !Rest.empty();) {
    const StringRef Word = Rest.front();
    size_t Dropped = 0;
    if (llvm::is_contained<StringRef>({"-D", "-U", "-I", "-iquote", "-isystem",
                                       "-idirafter", "-F", "-iframework"},
                                      Word))
      Dropped = 2;
    else if (Word.starts_with("-D") || Word.starts_with("-U"))
      Dropped = !Word.contains(sdk::VersionMacro);
    else if (Word == "-fobjc-weak")
      Dropped = ImpliesWeak;
    else if (Word == "-Xclang" && Rest.size() >= 4 && Rest[1] == "-include")
      Dropped = 4;
    if (KeepsAll || !Dropped)
      Kept.push_back(Rest.consume_front());
    else
      Rest = Rest.drop_front(std::min(Dropped, Rest.size()));
  }
  ArchiveWriter Key;
  Key(Kept, Setup.Directory, Setup.Triple, Setup.Overlays, Setup.UsesModules,
      Setup.IsGuessed, Setup.GuessArc);
  return Key.take();
}

} // namespace objclayout

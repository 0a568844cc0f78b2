#include "frontend/host/Invocation.h"
#include "frontend/recover/HeaderIndex.h"
#include "sdk/BuiltinSdk.h"
#include "support/Archive.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <map>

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

/// Of flags that give the same setting only the last counts.
static StringRef settingOf(StringRef Flag) {
  return llvm::StringSwitch<StringRef>(Flag)
      .Cases({"-fobjc-arc", "-fno-objc-arc"}, "arc")
      .Cases({"-fobjc-weak", "-fno-objc-weak"}, "weak")
      .Cases({"-fblocks", "-fno-blocks"}, "blocks")
      .StartsWith("-O", "optimization")
      .Case("-ansi", "standard")
      .StartsWith("-std=", "standard")
      .StartsWith("-stdlib=", "library")
      .Default("");
}

std::string sharingKey(const CompileSetup &Setup) {
  std::vector<std::string> Kept;
  std::map<StringRef, StringRef> Settings = {{"arc", "-fno-objc-arc"}};
  if (llvm::Triple(Setup.Triple).isOSDarwin())
    Settings.insert({{"blocks", "-fblocks"}, {"library", "-stdlib=libc++"}});
  // The macros of an -imacros file are defined once, when Clang starts.
  const bool KeepsAll = llvm::is_contained(Setup.Arguments, "-imacros");
  for (ArrayRef<std::string> Rest = Setup.Arguments; !Rest.empty();) {
    const StringRef Word = Rest.front();
    size_t Dropped = 0;
    if (llvm::is_contained<StringRef>({"-D", "-U", "-I", "-iquote", "-isystem",
                                       "-idirafter", "-F", "-iframework"},
                                      Word)) {
      Dropped = 2;
    } else if (Word.starts_with("-D") || Word.starts_with("-U")) {
      Dropped = !Word.contains(sdk::VersionMacro);
    } else if (Word == "-Xclang" && Rest.size() >= 4 && Rest[1] == "-include") {
      Dropped = 4;
    } else if (const StringRef Setting = settingOf(Word);
               !Setting.empty() && (Kept.empty() || Kept.back() != "-Xclang")) {
      Settings[Setting] = Word;
      Dropped = 1;
    }
    if (KeepsAll || !Dropped)
      Kept.push_back(Rest.consume_front());
    else
      Rest = Rest.drop_front(std::min(Dropped, Rest.size()));
  }
  if (Settings["arc"] == "-fobjc-arc")
    Settings.try_emplace("weak", "-fobjc-weak");
  for (const StringRef Flag : llvm::make_second_range(Settings))
    Kept.emplace_back(Flag);
  ArchiveWriter Key;
  Key(Kept, Setup.Directory, Setup.Triple, Setup.Overlays, Setup.UsesModules,
      Setup.IsGuessed, Setup.GuessArc);
  return Key.take();
}

} // namespace objclayout

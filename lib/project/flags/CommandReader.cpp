#include "project/flags/CommandReader.h"
#include "support/Files.h"
#include "support/Path.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace objclayout::project {

// These stop response files that name themselves.
constexpr unsigned MaxResponseFileDepth = 16;
constexpr size_t MaxFlags = 1'000'000;

/// Whether the word after \p Flag differs from file to file and is not needed.
static bool takesPerFileValue(StringRef Flag) {
  static constexpr StringLiteral Flags[] = {"-o",
                                            "-MF",
                                            "-MJ",
                                            "-MQ",
                                            "-MT",
                                            "-dependency-file",
                                            "-main-file-name",
                                            "-index-unit-output-path",
                                            "-serialize-diagnostics",
                                            "--serialize-diagnostics",
                                            "-serialize-diagnostic-file"};
  return is_contained(Flags, Flag);
}

/// The words that the entry shares with the other files of its target.
static SmallVector<StringRef, 128> sharedWords(const DatabaseEntry &Entry,
                                               StringRef &Output) {
  SmallVector<StringRef, 128> Shared;
  StringRef Name = sys::path::filename(Entry.File);
  ArrayRef<StringRef> Words = Entry.Words;
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    bool HasNext = I + 1 < Words.size();
    if (HasNext && (Word.starts_with("-X") || Word == "-include")) {
      Shared.append({Word, Words[++I]});
    } else if (HasNext && takesPerFileValue(Word)) {
      ++I;
      Output = Word == "-o" ? Words[I] : Output;
    } else if (Word.ends_with(Name) && !Word.starts_with("-") &&
               sys::path::filename(Word) == Name) {
      Shared.push_back(SourceWord);
    } else if (!Word.starts_with("-frandom-seed=")) {
      Shared.push_back(Word);
    }
  }
  return Shared;
}

static bool isCompiler(StringRef Path) {
  StringRef Name = sys::path::filename(Path);
  return !Path.contains('=') && !Path.starts_with("-") &&
         (Name.contains("clang") || Name.contains("gcc") ||
          Name.contains("++") || Name == "cc");
}

/// The index of the compiler, which may follow launchers such as ccache, env
/// and xcrun.
static size_t findCompiler(ArrayRef<StringRef> Words, std::string &XcrunSdk) {
  for (size_t I = 0; I < Words.size(); ++I) {
    if (isCompiler(Words[I]))
      return I;
    if ((Words[I] == "-sdk" || Words[I] == "--sdk") && I + 1 < Words.size())
      XcrunSdk = Words[++I];
    else if (Words[I].starts_with("-") || Words[I].starts_with("@"))
      break;
  }
  return 0;
}

static bool namesResponseFile(StringRef Word) {
  return Word.starts_with("@") &&
         !is_contained({"@rpath", "@executable_path", "@loader_path"},
                       Word.split('/').first);
}

/// Lets the flags of \p Later win over those of \p Base.
static void append(Command &Base, const Command &Later) {
  Base.Target.overrideWith(Later.Target);
  append_range(Base.Flags, Later.Flags);
  append_range(Base.Overlays, Later.Overlays);
  append_range(Base.ModuleMaps, Later.ModuleMaps);
  append_range(Base.ArchsWithFlags, Later.ArchsWithFlags);
  append_range(Base.Remarks, Later.Remarks);
  Base.ChoosesArc |= Later.ChoosesArc;
  if (Later.UsesModules)
    Base.UsesModules = Later.UsesModules;
  if (Later.UsesCxxModules)
    Base.UsesCxxModules = Later.UsesCxxModules;
  if (!Later.ModuleName.empty())
    Base.ModuleName = Later.ModuleName;
  if (Base.Failure.empty())
    Base.Failure = Later.Failure;
}

CommandReader::CommandReader(const ProjectRequest &Request, Disk &Files)
    : Files(Files), ConfigLine{Request.ConfigFolder},
      UserLine{Request.WorkingDirectory} {
  for (const std::string &Word : Request.ConfigFlags)
    expand(Word, ConfigLine);
  for (const std::string &Word : Request.ExtraFlags)
    expand(Word, UserLine);
}

void CommandReader::expand(StringRef Word, Line &Into, unsigned Depth) {
  if (!namesResponseFile(Word))
    return Into.Flags.push_back(Word.str());
  if (!Into.Failure.empty())
    return;
  std::string Path = Files.locate(Word.drop_front(), Into.Directory);
  auto Fail = [&](const Twine &Why) {
    Into.Failure = ("the response file " + Path + Why).str();
  };
  if (Depth > MaxResponseFileDepth || Into.Flags.size() > MaxFlags)
    return Fail(" includes itself");
  if (!ResponseFiles.contains(Path)) {
    if (!Files.isFile(Path))
      return Fail(" is missing, and its flags can change layout; build the "
                  "project again, or copy the file and use --path-map");
    Expected<std::string> Text = readText(Path, Files.files());
    if (!Text)
      return Fail(" cannot be read: " + toString(Text.takeError()));
    BumpPtrAllocator Storage;
    StringSaver Saver(Storage);
    SmallVector<const char *> Words;
    cl::TokenizeGNUCommandLine(*Text, Saver, Words);
    ResponseFiles[Path].assign(Words.begin(), Words.end());
  }
  for (const std::string &Inner : ResponseFiles[Path])
    expand(Inner, Into, Depth + 1);
}

CommandReader::Line CommandReader::makeLine(ArrayRef<StringRef> Words,
                                            StringRef Directory) {
  Line Result{Directory.str()};
  if (Words.empty())
    return Result;
  if (!Words.front().starts_with("-")) {
    size_t Compiler = findCompiler(Words, Result.XcrunSdk);
    Result.Compiler = Words[Compiler];
    Words = Words.drop_front(Compiler + 1);
  }
  for (StringRef Word : Words) {
    if (is_contained({"&&", "||", "|", ";"}, Word))
      break;
    expand(Word, Result);
  }
  for (auto [Index, Word] : enumerate(Result.Flags)) {
    StringRef Value = Word;
    if (Value == "-working-directory" && Index + 1 < Result.Flags.size())
      Result.Directory = Files.locate(Result.Flags[Index + 1], Directory);
    else if (Value.consume_front("-working-directory="))
      Result.Directory = Files.locate(Value, Directory);
  }
  return Result;
}

Command CommandReader::parse(const Line &Source, StringRef Arch) {
  auto ParseLine = [&](const Line &One) {
    Command Result = parseFlags(One.Flags, One.Directory, Arch, Files);
    if (!One.Failure.empty())
      Result.Failure = One.Failure;
    return Result;
  };
  Command Result = ParseLine(Source);
  Result.Target.Compiler = Source.Compiler;
  if (Result.Target.Sysroot.empty() && !Source.XcrunSdk.empty())
    Result.Target.Sysroot = "/" + Source.XcrunSdk + ".sdk";
  for (const Line *Extra : {&ConfigLine, &UserLine}) {
    const Command User = ParseLine(*Extra);
    append(Result, User);
    if (Source.Compiler.empty() && !User.Language.empty())
      Result.Language = User.Language;
  }
  return Result;
}

const Command &CommandReader::remember(StringRef Key, Line Source) {
  const Command &Result = Commands[Key] = parse(Source, "");
  if (!Result.ArchsWithFlags.empty())
    LinesWithArchFlags[&Result] = std::move(Source);
  return Result;
}

const Command &CommandReader::read(const DatabaseEntry &Entry,
                                   StringRef &Output) {
  Output = Entry.Output;
  return readWords(sharedWords(Entry, Output), Entry.Directory);
}

const Command &CommandReader::read(ArrayRef<std::string> Flags,
                                   StringRef Directory) {
  SmallVector<StringRef, 128> Words = {"clang"};
  append_range(Words, Flags);
  return readWords(Words, Directory);
}

const Command &CommandReader::readWords(ArrayRef<StringRef> Words,
                                        StringRef Directory) {
  SmallString<4096> Key(Directory);
  for (StringRef Word : Words) {
    Key.push_back('\0');
    Key.append(Word);
  }
  if (auto Known = Commands.find(Key); Known != Commands.end())
    return Known->second;
  return remember(Key, makeLine(Words, Directory));
}

const Command &CommandReader::userCommand() {
  if (auto Known = Commands.find(""); Known != Commands.end())
    return Known->second;
  return remember("", {UserLine.Directory});
}

const Command &CommandReader::forArch(const Command *General, StringRef Arch) {
  auto Source = LinesWithArchFlags.find(General);
  if (Source == LinesWithArchFlags.end())
    return *General;
  auto [Known, IsNew] = ArchCommands.try_emplace({General, Arch.str()});
  if (IsNew)
    Known->second = parse(Source->second, Arch);
  return Known->second;
}

} // namespace objclayout::project

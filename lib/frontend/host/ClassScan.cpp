#include "frontend/host/ClassScan.h"
#include "frontend/extract/LayoutVisitor.h"
#include "frontend/host/CompilerFiles.h"
#include "frontend/host/HeaderFinder.h"
#include "frontend/host/ReadIndex.h"
#include "project/GeneratedFiles.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace objclayout {
namespace {

/// What the scan needs of one text.
struct Summary {
  bool NeedsParse = false;
  /// Outside all macros. That makes a class only in the source itself.
  bool HasInterface = false;
  /// Each with its opening quote or '<'.
  std::vector<std::string> Headers;
  std::vector<std::string> Modules;
};

/// One text, with its imports as one setup finds them.
struct Node {
  OptionalFileEntryRef File;
  const Summary *Text = nullptr;
  bool IsFollowed = false;
  std::vector<Node *> Imports;
  std::vector<uint32_t> HeaderNames;
};

class ClassScanner {
public:
  ClassScanner(const Project &Sources, const HeaderIndex &Index,
               FileManager &Files, const TrackedFileSystem &Disk)
      : Sources(Sources), Index(Index), Files(Files), Reads(Disk) {}

  std::optional<FileResult> resultIfClassless(const CompileJob &Job);

private:
  std::unique_ptr<llvm::MemoryBuffer> read(FileEntryRef File);
  bool switchTo(const CompileSetup &Next);
  Node &nodeOf(FileEntryRef File);
  Node &nodeOfText(const std::string &Text);
  void follow(Node &From);
  FileResult resultOf(ArrayRef<Node *> Reached);

  const Project &Sources;
  const HeaderIndex &Index;
  FileManager &Files;
  ReadIndex Reads;
  std::map<const FileEntry *, Summary> ByFile;
  llvm::StringMap<Summary> ByText;

  const CompileSetup *Setup = nullptr;
  std::unique_ptr<HeaderFinder> Finder;
  /// A header reached through a link has other neighbours.
  std::map<std::pair<const Summary *, const DirectoryEntry *>, Node> Nodes;
  Node *CommandLine = nullptr;
};

} // namespace

/// A backslash may have split the word over lines.
static bool isWord(const Token &Tok, StringRef Word) {
  if (Tok.isNot(tok::raw_identifier))
    return false;
  if (!Tok.needsCleaning())
    return Tok.getRawIdentifier() == Word;
  return llvm::equal(llvm::make_filter_range(Tok.getRawIdentifier(),
                                             [](char Each) {
                                               return Each != '\\' &&
                                                      !isWhitespace(Each);
                                             }),
                     Word);
}

static Summary summarize(StringRef Text, const LangOptions &Language) {
  // Clang is to say what is wrong with UTF-16 or a binary file.
  Summary Found{.NeedsParse = Text.contains('\0')};
  Lexer Raw({}, Language, Text.begin(), Text.begin(), Text.end());
  enum class Line { Code, Definition, OtherDirective } In{};
  enum class Next { Anything, Directive, Header, Keyword, Module } Expected{};
  for (Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);) {
    const StringRef Rest =
        Text.substr(Raw.getBufferLocation() - Text.begin() - Tok.getLength());
    if (Tok.isAtStartOfLine())
      In = Tok.is(tok::hash) ? Line::OtherDirective : Line::Code;
    if (In != Line::OtherDirective) {
      Found.NeedsParse |= isWord(Tok, "implementation");
      (In == Line::Code ? Found.HasInterface : Found.NeedsParse) |=
          isWord(Tok, "interface");
    }

    switch (std::exchange(Expected, Next::Anything)) {
    case Next::Anything:
      break;
    case Next::Directive:
      Found.NeedsParse |= isWord(Tok, "include_next");
      if (isWord(Tok, "define"))
        In = Line::Definition;
      else if (isWord(Tok, "import") || isWord(Tok, "include"))
        Expected = Next::Header;
      break;
    case Next::Header:
      Found.Headers.push_back(
          (Rest.take_front() + HeaderFinder::nameIn(Rest)).str());
      Found.NeedsParse |= !StringRef("\"<").contains(Rest.front()) ||
                          StringRef(Found.Headers.back()).contains('\\');
      break;
    case Next::Keyword:
      if (isWord(Tok, "import"))
        Expected = Next::Module;
      break;
    case Next::Module:
      Found.Modules.emplace_back(Rest.split(';').first.trim());
      break;
    }
    if (Tok.is(tok::hash) && Tok.isAtStartOfLine())
      Expected = Next::Directive;
    else if (Tok.is(tok::at))
      Expected = Next::Keyword;
  }
  return Found;
}

std::unique_ptr<llvm::MemoryBuffer> ClassScanner::read(FileEntryRef File) {
  std::unique_ptr<llvm::MemoryBuffer> Buffer = readToScan(Files, File);
  // Otherwise it would count as read by every unit.
  Reads.entriesOf(File, Files);
  return Buffer;
}

Node &ClassScanner::nodeOf(FileEntryRef File) {
  const auto [Entry, IsNew] = ByFile.try_emplace(File);
  Summary &Text = Entry->second;
  if (IsNew) {
    const std::unique_ptr<llvm::MemoryBuffer> Buffer = read(File);
    Text = Buffer
               ? summarize(Buffer->getBuffer(), Finder->flags().getLangOpts())
               : Summary{.NeedsParse = true};
  }
  return Nodes.try_emplace({&Text, File.getDir()}, Node{File, &Text})
      .first->second;
}

Node &ClassScanner::nodeOfText(const std::string &Text) {
  const auto [Entry, IsNew] = ByText.try_emplace(Text);
  if (IsNew)
    Entry->second = summarize(Text, Finder->flags().getLangOpts());
  return Nodes.try_emplace({&Entry->second, nullptr}, Node{{}, &Entry->second})
      .first->second;
}

void ClassScanner::follow(Node &From) {
  if (std::exchange(From.IsFollowed, true))
    return;
  Modules &Maps = Finder->modules();
  auto AddModule = [&](const std::string &Directives) {
    From.HeaderNames.push_back(nameHash(ModuleMapName));
    From.Imports.push_back(&nodeOfText(Directives));
  };
  if (From.File)
    From.HeaderNames.push_back(nameHash(From.File->getName()));
  for (const std::string &Spelling : From.Text->Headers) {
    From.HeaderNames.push_back(nameHash(HeaderFinder::nameIn(Spelling)));
    for (const FileEntryRef Header : Finder->find(Spelling, From.File)) {
      if (Maps.isInSdk(Header))
        continue;
      From.Imports.push_back(&nodeOf(Header));
      if (const Module *Owner = Maps.moduleOf(Header))
        AddModule(Maps.textOf(*Owner->getTopLevelModule()).str());
    }
  }
  for (const StringRef Path : From.Text->Modules) {
    for (const StringRef Part : llvm::split(Path, '.'))
      From.HeaderNames.push_back(nameHash((Part + ".h").str()));
    AddModule(Maps.importsOf(Path));
  }
}

/// Returns whether files of the setup can be scanned.
bool ClassScanner::switchTo(const CompileSetup &Next) {
  if (std::exchange(Setup, &Next) == &Next)
    return CommandLine;
  Nodes.clear();
  CommandLine = nullptr;
  Finder = HeaderFinder::create(Next, Index, Files);
  // Microsoft's compiler also looks beside each header that is open.
  if (!Finder || Finder->flags().getLangOpts().MSVCCompat)
    return false;
  const PreprocessorOptions &Flags = Finder->flags().getPreprocessorOpts();
  std::string Text;
  for (const auto &[Definition, IsUndef] : Flags.Macros)
    Text += "#define " + Definition + "\n\n";
  for (const std::string &Path :
       llvm::concat<const std::string>(Flags.MacroIncludes, Flags.Includes)) {
    // These are looked for in the working directory first.
    SmallString<256> Absolute(Path);
    Files.makeAbsolutePath(Absolute);
    Text +=
        ("#include \"" + Absolute + "\"\n#include \"" + Path + "\"\n").str();
  }
  CommandLine = &nodeOfText(Text);
  return true;
}

FileResult ClassScanner::resultOf(ArrayRef<Node *> Reached) {
  ParsedUnit Unit{.Finished = true,
                  .WhyNotShared = "it has no class, so it was only scanned"};
  Unit.Facts.Family = familyOf(Finder->flags().getLangOpts().ObjCRuntime);
  std::vector<FileEntryRef> Read;
  for (const Node *Each : Reached) {
    llvm::append_range(Unit.HeaderNames, Each->HeaderNames);
    if (Each->File)
      Read.push_back(*Each->File);
  }
  llvm::sort(Unit.HeaderNames);
  Unit.HeaderNames.erase(llvm::unique(Unit.HeaderNames),
                         Unit.HeaderNames.end());
  Unit.Reads = Reads.entriesOf(Read, Files);
  Reads.addOtherEntries(Unit.HeaderNames, Unit.Reads);
  return {std::move(Unit)};
}

std::optional<FileResult>
ClassScanner::resultIfClassless(const CompileJob &Job) {
  const OptionalFileEntryRef File = Files.getOptionalFileRef(Job.File);
  const std::unique_ptr<llvm::MemoryBuffer> Buffer =
      File ? read(*File) : nullptr;
  // This settles most files at once, and those that misspell a directive.
  if (!Buffer || Buffer->getBuffer().contains("@end") ||
      !switchTo(Sources.Setups[Job.Setup]))
    return std::nullopt;
  ByFile.try_emplace(
      *File, summarize(Buffer->getBuffer(), Finder->flags().getLangOpts()));
  Node &Source = nodeOf(*File);
  if (Source.Text->HasInterface)
    return std::nullopt;

  llvm::SetVector<Node *> Reached;
  Reached.insert_range(std::array{&Source, CommandLine});
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    Node &Each = *Reached[Next];
    if (Each.Text->NeedsParse)
      return std::nullopt;
    follow(Each);
    Reached.insert_range(Each.Imports);
  }
  return resultOf(Reached.getArrayRef());
}

bool isWorthScanning(const CompileSetup &Setup, CompilerMode Mode,
                     const ParseOptions &Options) {
  return Mode == CompilerMode() && Options.StructName.empty() &&
         llvm::is_contained(Setup.Arguments, "objective-c++");
}

void scanForClasses(const Project &Sources, ArrayRef<const CompileJob *> Jobs,
                    TrackedFileSystem &Disk,
                    llvm::function_ref<void(size_t, FileResult)> OnClassless) {
  const CompileSetup &First = Sources.Setups[Jobs.front()->Setup];
  const HeaderIndex Index = indexFor(Sources, First);
  const auto View =
      expectedToOptional(createCompilerFiles(&Disk, Sources, First, Index));
  if (!View)
    return;
  const auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), *View);
  ClassScanner Scanner(Sources, Index, *Files, Disk);
  for (const auto [Number, Job] : llvm::enumerate(Jobs))
    if (std::optional<FileResult> Result = Scanner.resultIfClassless(*Job))
      OnClassless(Number, std::move(*Result));
}

} // namespace objclayout

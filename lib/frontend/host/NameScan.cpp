#include "frontend/host/NameScan.h"
#include "files/TrackedFileSystem.h"
#include "frontend/host/CompilerFiles.h"
#include "frontend/host/HeaderFinder.h"
#include "sdk/BuiltinSdk.h"
#include "support/Path.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace objclayout {
namespace {

/// Tells the bodies that Clang will skip from all other text.
class BodyFinder {
public:
  bool isInBody(const Token &Tok, bool IsInFirstColumn) {
    // The branches of an #if may have left a brace too many.
    if (IsInFirstColumn && Tok.isOneOf(tok::at, tok::minus, tok::plus))
      *this = {};
    if (Braces) {
      Braces += Tok.is(tok::l_brace) - Tok.is(tok::r_brace);
      return IsSkipped;
    }
    if (Tok.isOneOf(tok::l_brace, tok::r_brace, tok::semi) && !Head.Parens) {
      Braces = Tok.is(tok::l_brace) && !Head.OpensScope;
      IsSkipped = Head.HasParameters && !Head.IsParsed;
      Head = {};
      return false;
    }
    Head.HasParameters |= Tok.is(tok::l_paren);
    Head.Parens += Tok.is(tok::l_paren) - (Head.Parens && Tok.is(tok::r_paren));
    if (!Head.Parens)
      addToHead(Tok);
    return false;
  }

private:
  void addToHead(const Token &Tok) {
    const StringRef Word =
        Tok.is(tok::raw_identifier) ? Tok.getRawIdentifier() : "";
    // "template <class T>" opens no class.
    Head.OpensScope |=
        !Head.IsInList && (Word == "class" || Word == "struct" ||
                           Word == "namespace" || Word == "extern");
    Head.IsParsed |= Tok.is(tok::equal) || Word.contains("CONSTEXPR") ||
                     Word.contains("_ENUM") ||
                     llvm::is_contained<StringRef>(
                         {"union", "enum", "typedef", "constexpr", "consteval",
                          "auto", "interface", "implementation"},
                         Word);
    Head.IsInList = Tok.isOneOf(tok::less, tok::comma);
  }

  /// What has stood since the last ';' or brace.
  struct {
    unsigned Parens = 0;
    bool HasParameters = false, IsInList = false;
    bool OpensScope = false, IsParsed = false;
  } Head;
  /// How many are open of a body, an initializer or the like.
  unsigned Braces = 0;
  bool IsSkipped = false;
};

class NameScanner {
public:
  NameScanner(FileManager &Files, bool WithBodies, SdkSelection &Selected)
      : Files(Files), WithBodies(WithBodies), Libcxx(Selected.Libcxx),
        Frameworks(Selected.Frameworks) {}

  void scan(HeaderFinder &OfSetup, ArrayRef<const CompileJob *> Jobs);

private:
  void add(OptionalFileEntryRef File) {
    if (File && Seen.insert(*File).second)
      Unread.push_back(*File);
  }
  void follow(StringRef Spelling, OptionalFileEntryRef From);
  void followModule(StringRef Directives) {
    if (SeenModules.insert(Directives).second)
      read(Directives.str(), std::nullopt);
  }
  void read(StringRef Text, OptionalFileEntryRef File);

  FileManager &Files;
  const bool WithBodies;
  std::optional<libcxx::Selection> &Libcxx;
  sdk::Selection &Frameworks;
  HeaderFinder *Finder = nullptr;
  llvm::DenseSet<const FileEntry *> Seen;
  std::vector<FileEntryRef> Unread;
  llvm::StringSet<> SeenModules;
};

} // namespace

/// \p Spelling starts at the quote or the '<' of a header's name.
void NameScanner::follow(StringRef Spelling, OptionalFileEntryRef From) {
  const StringRef Name = HeaderFinder::nameIn(Spelling);
  for (const FileEntryRef Header : Finder->find(Spelling, From)) {
    if (!isWithin(Header.getName(), sdk::LibcxxDir)) {
      add(Header);
      if (const Module *Owner = Finder->modules().moduleOf(Header))
        followModule(Finder->modules().textOf(*Owner->getTopLevelModule()));
      continue;
    }
    if (Libcxx)
      Libcxx->mention(("<" + Name + ">").str());
    // It goes on to the C library, which comes back for its <stddef.h>.
    for (const StringRef Next : {Name, StringRef("stdlib.h")})
      add(Files.getOptionalFileRef(
          (sdk::Sysroot + "/usr/include/" + Next).str()));
  }
}

void NameScanner::read(StringRef Text, OptionalFileEntryRef File) {
  // The SDK names nothing of libc++ itself, but its macros may.
  const bool IsSdk = File && isWithin(File->getName(), sdk::Root);
  Lexer Raw({}, Finder->flags().getLangOpts(), Text.begin(), Text.begin(),
            Text.end());
  BodyFinder Bodies;
  bool InDirective = false, FollowsHash = false, FollowsAt = false;
  for (Token Tok; Raw.LexFromRawLexer(Tok), Tok.isNot(tok::eof);) {
    const char *End = Raw.getBufferLocation(), *Start = End - Tok.getLength();
    if (Tok.isAtStartOfLine())
      InDirective = Tok.is(tok::hash);
    const bool IsSkipped =
        !InDirective && !IsSdk && !WithBodies &&
        Bodies.isInBody(Tok, Start != Text.begin() &&
                                 isVerticalWhitespace(Start[-1]));
    if (!IsSkipped && Tok.is(tok::raw_identifier)) {
      const StringRef Word = Tok.getRawIdentifier();
      const StringRef Rest = Text.substr(End - Text.begin());
      if (FollowsHash && (Word == "import" || Word.starts_with("include")))
        follow(Rest.ltrim(" \t"), File);
      else if (FollowsAt && Word == "import")
        followModule(Finder->modules().importsOf(Rest.split(';').first.trim()));
      Frameworks.mention(Word);
      if (Libcxx && (InDirective || !IsSdk))
        Libcxx->mention(Word);
    }
    FollowsAt = Tok.is(tok::at);
    FollowsHash = Tok.is(tok::hash) && Tok.isAtStartOfLine();
  }
}

void NameScanner::scan(HeaderFinder &OfSetup,
                       ArrayRef<const CompileJob *> Jobs) {
  Finder = &OfSetup;
  const CompilerInvocation &Flags = Finder->flags();
  for (const auto &[Definition, IsUndef] : Flags.getPreprocessorOpts().Macros)
    read(Definition, std::nullopt);
  for (const std::string &Path : Flags.getPreprocessorOpts().Includes)
    follow('"' + Path, std::nullopt);
  for (const CompileJob *Job : Jobs)
    add(Files.getOptionalFileRef(Job->File));
  while (!Unread.empty()) {
    const FileEntryRef File = Unread.back();
    Unread.pop_back();
    if (const auto Text = Frameworks.addHeader(File.getName()))
      read(*Text, File);
    else if (const auto Buffer = readToScan(Files, File))
      read(Buffer->getBuffer(), File);
  }
}

bool isQuickToScan(ArrayRef<const CompileJob *> Jobs) {
  // Each setup starts Clang's driver, which takes as long as several files.
  constexpr size_t MaxFiles = 160, FilesPerSetup = 10;
  llvm::SmallDenseSet<unsigned> Setups;
  for (const CompileJob *Job : Jobs)
    Setups.insert(Job->Setup);
  return Jobs.size() + Setups.size() * FilesPerSetup <= MaxFiles;
}

void scanNames(const Project &Sources, ArrayRef<const CompileJob *> Jobs,
               const ParseOptions &Options, bool WithBodies,
               SdkSelection &Selected) {
  const CompileSetup &First = Sources.Setups[Jobs.front()->Setup];
  const HeaderIndex Index = indexFor(Sources, First);
  const auto Disk = llvm::makeIntrusiveRefCnt<TrackedFileSystem>();
  Disk->replace(Options.Replacements);
  // The parse itself meets each failure again, and reports it.
  const auto View =
      expectedToOptional(createCompilerFiles(Disk, Sources, First, Index));
  if (!View)
    return;
  const auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), *View);
  NameScanner Scanner(*Files, WithBodies, Selected);
  while (!Jobs.empty()) {
    const unsigned Setup = Jobs.front()->Setup;
    const auto Alike = Jobs.take_while(
        [&](const CompileJob *Job) { return Job->Setup == Setup; });
    if (const auto Finder =
            HeaderFinder::create(Sources.Setups[Setup], Index, *Files))
      Scanner.scan(*Finder, Alike);
    Jobs = Jobs.drop_front(Alike.size());
  }
}

} // namespace objclayout

#include "frontend/share/ImportScanner.h"
#include "frontend/internals/Internals.h"
#include "frontend/share/ConditionGuesser.h"
#include "support/Path.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include <deque>

using namespace clang;
namespace scan = dependency_directives_scan;

namespace objclayout {
namespace {

constexpr unsigned MaxIncludeDepth = 200; // As in Clang.

struct Header {
  struct Edge {
    /// None for a header that is missing.
    std::optional<unsigned> To;
    bool IsCertain;
  };

  std::vector<Edge> Edges;
  bool IsShareable = true;
  /// It holds an @implementation, so nothing after it can be shared.
  bool IsLast = false;
};

class Scanner {
public:
  Scanner(Preprocessor &PP, const HeaderIndex &Index) : PP(PP), Index(Index) {}

  void addFile(StringRef Path);
  ImportGraph Graph;

private:
  std::unique_ptr<llvm::MemoryBuffer> read(FileEntryRef File);
  std::optional<unsigned> addHeader(StringRef Spelling, bool IsImport,
                                    FileEntryRef Includer, unsigned Depth);
  Header scanText(StringRef Text, FileEntryRef File, unsigned Depth);
  bool collect(const Header &From, bool IsCertain,
               llvm::DenseSet<unsigned> &Seen,
               std::vector<ImportGraph::Use> &Into);

  Preprocessor &PP;
  const HeaderIndex &Index;
  std::deque<Header> Headers;
  llvm::DenseMap<const FileEntry *, unsigned> Known;
  ConditionGuesser Guess{PP};
};

bool isGuarded(StringRef Text) {
  SmallVector<scan::Token, 128> Tokens;
  SmallVector<scan::Directive, 32> Lines;
  if (scanSourceForDependencyDirectives(Text, Tokens, Lines) ||
      Lines.size() < 2)
    return false;
  if (Lines[0].Kind != scan::pp_ifndef || Lines[1].Kind != scan::pp_define)
    return Lines[0].Kind == scan::pp_pragma_once;
  int Depth = 0;
  const auto *End = llvm::find_if(Lines, [&](const scan::Directive &Line) {
    Depth += llvm::is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                                Line.Kind);
    Depth -= Line.Kind == scan::pp_endif;
    return Depth == 0 || (Depth == 1 && (Line.Kind == scan::pp_else ||
                                         Line.Kind == scan::pp_elif));
  });
  return Lines.end() - End == 2 && End[1].Kind == scan::pp_eof;
}

} // namespace

/// Bypasses the record of what was read: a guess is no part of any result.
std::unique_ptr<llvm::MemoryBuffer> Scanner::read(FileEntryRef File) {
  llvm::vfs::FileSystem &Files = PP.getFileManager().getVirtualFileSystem();
  SmallString<256> Path;
  bool IsOnDisk = !File.getName().starts_with("/<") &&
                  !Files.getRealPath(File.getName(), Path);
  auto Buffer = IsOnDisk ? llvm::MemoryBuffer::getFile(Path)
                         : Files.getBufferForFile(File.getName());
  return Buffer ? std::move(*Buffer) : llvm::MemoryBuffer::getMemBuffer("");
}

std::optional<unsigned> Scanner::addHeader(StringRef Spelling, bool IsImport,
                                           FileEntryRef Includer,
                                           unsigned Depth) {
  StringRef Name = Spelling.substr(1).drop_back(Spelling.size() > 1);
  bool IsAngled = Spelling.starts_with("<");
  OptionalFileEntryRef File = findHeader(PP, Name, IsAngled, Includer);
  if (File && isWithin(File->getName(), HeaderIndex::Folder)) {
    std::vector<StringRef> Paths = Index.candidates(Name);
    File = Paths.size() == 1
               ? PP.getFileManager().getOptionalFileRef(Paths.front())
               : std::nullopt;
    IsAngled = false;
  }
  if (!File || File->isDeviceFile() || File->isNamedPipe() ||
      Depth > MaxIncludeDepth)
    return std::nullopt;
  auto [It, IsNew] = Known.try_emplace(&File->getFileEntry(), Headers.size());
  unsigned Number = It->second;
  if (!IsNew)
    return Number;

  std::unique_ptr<llvm::MemoryBuffer> Buffer = read(*File);
  StringRef Text = Buffer->getBuffer();
  bool IsSystem =
      SrcMgr::isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(*File));
  constexpr uint64_t CostOfFile = 1'000, TypicalSystemHeader = 20'000;
  uint64_t Nested =
      IsSystem ? Text.count("#import") + Text.count("include") : 0;
  std::string Path =
      IsAngled ? Spelling.str() : ("\"" + File->getName() + "\"").str();
  Graph.Imports.push_back(
      {(IsImport ? "#import " : "#include ") + Path,
       CostOfFile + Text.size() + Nested * TypicalSystemHeader, IsSystem});
  Headers.emplace_back().IsShareable = !PP.alreadyIncluded(*File);
  if (!IsSystem && Headers[Number].IsShareable)
    Headers[Number] = scanText(Text, *File, Depth + 1);
  // One that is read anew at each #include cannot stand in for the first.
  Headers[Number].IsShareable &= IsImport || isGuarded(Text);
  return Number;
}

Header Scanner::scanText(StringRef Text, FileEntryRef File, unsigned Depth) {
  Header Result;
  size_t Implementation = Text.find("\n@implementation");
  Result.IsLast = Implementation != StringRef::npos;
  std::string Head = Text.take_front(Implementation).str() + "\n";
  SmallVector<scan::Token, 128> Tokens;
  SmallVector<scan::Directive, 32> Directives;
  if (scanSourceForDependencyDirectives(Head, Tokens, Directives) ||
      Directives.empty())
    return Result;

  struct Branch {
    Truth Outer, Taken, Here;
  };
  SmallVector<Branch> Open = {{Truth::Yes, Truth::Yes, Truth::Yes}};
  auto Enter = [&](Truth Condition) {
    Branch &Top = Open.back();
    Top.Here = std::min({Top.Outer, !Top.Taken, Condition});
    Top.Taken = std::max(Top.Taken, Condition);
  };
  for (const scan::Directive &Line : Directives) {
    SmallVector<StringRef, 8> Words;
    for (const scan::Token &Word :
         Line.Tokens.drop_front(std::min<size_t>(2, Line.Tokens.size())))
      if (Word.isNot(tok::eod))
        Words.push_back(StringRef(Head).substr(Word.Offset, Word.Length));
    Truth Here = Open.back().Here;
    StringRef First = Words.empty() ? "" : Words.front();
    switch (Line.Kind) {
    case scan::pp_if:
    case scan::pp_ifdef:
    case scan::pp_ifndef:
      Open.push_back({Here, Truth::No, Truth::No});
      Enter(Line.Kind == scan::pp_if      ? Guess.evaluate(Words, File)
            : Line.Kind == scan::pp_ifdef ? Guess.isDefined(First)
            : &Line == Directives.begin() ? Truth::Yes // An include guard.
                                          : !Guess.isDefined(First));
      break;
    case scan::pp_elif:
    case scan::pp_else:
      Enter(Line.Kind == scan::pp_else ? Truth::Yes
                                       : Guess.evaluate(Words, File));
      break;
    case scan::pp_endif:
      Open.pop_back_n(Open.size() > 1);
      break;
    case scan::pp_define:
      if (Here != Truth::No)
        Guess.addDefinition(First);
      break;
    case scan::pp_import:
    case scan::pp_include:
      if (Here != Truth::No)
        Result.Edges.push_back(
            {addHeader(First, Line.Kind == scan::pp_import, File, Depth),
             Here == Truth::Yes});
      break;
    case scan::decl_at_import:
      if (Here != Truth::No)
        if (auto Umbrella = addHeader(("<" + First + "/" + First + ".h>").str(),
                                      true, File, Depth))
          Result.Edges.push_back({Umbrella, Here == Truth::Yes});
      break;
    default:
      break;
    }
  }
  return Result;
}

/// Returns false at the point after which nothing can be shared.
bool Scanner::collect(const Header &From, bool IsCertain,
                      llvm::DenseSet<unsigned> &Seen,
                      std::vector<ImportGraph::Use> &Into) {
  for (const Header::Edge &Edge : From.Edges) {
    bool IsSure = IsCertain && Edge.IsCertain;
    if (!Edge.To) {
      if (IsSure)
        return false;
      continue;
    }
    const Import &Entry = Graph.Imports[*Edge.To];
    // A framework that exists for the target is nearly always the branch taken.
    IsSure |= Entry.IsSystem && llvm::any_of(Entry.Directive, isUppercase);
    if (!Seen.insert(*Edge.To * 2 + IsSure).second)
      continue;
    const Header &Next = Headers[*Edge.To];
    size_t Before = Into.size();
    if (!collect(Next, IsSure, Seen, Into) || (IsSure && Next.IsLast))
      return false;
    if (IsSure && Next.IsShareable)
      Into.push_back({*Edge.To, static_cast<unsigned>(Into.size() - Before)});
  }
  return true;
}

void Scanner::addFile(StringRef Path) {
  auto &Imports = Graph.OfFile.emplace_back();
  llvm::DenseSet<unsigned> Seen;
  if (OptionalFileEntryRef File = PP.getFileManager().getOptionalFileRef(Path))
    collect(scanText(read(*File)->getBuffer(), *File, 0),
            /*IsCertain=*/true, Seen, Imports);
}

ImportGraph scanImports(Preprocessor &PP, const HeaderIndex &Index,
                        ArrayRef<StringRef> Files) {
  Scanner Scan(PP, Index);
  for (StringRef Path : Files)
    Scan.addFile(Path);
  return std::move(Scan.Graph);
}

} // namespace objclayout

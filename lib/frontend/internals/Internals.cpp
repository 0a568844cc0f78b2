#include "frontend/internals/Internals.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"

using namespace clang;

namespace objclayout {

void parseUnit(Parser &Reader, bool ActsOnEnd,
               llvm::function_ref<void(DeclGroupRef)> OnDeclaration) {
  Reader.getPreprocessor().EnterMainSourceFile();
  Reader.Initialize();
  const EnterExpressionEvaluationContext Evaluated(
      Reader.getActions(),
      Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  Parser::DeclGroupPtrTy Group;
  Sema::ModuleImportState Imports;
  for (bool AtEnd = Reader.ParseFirstTopLevelDecl(Group, Imports); !AtEnd;
       AtEnd = (Reader.getCurToken().is(tok::eof) && !ActsOnEnd) ||
               Reader.ParseTopLevelDecl(Group, Imports))
    OnDeclaration(Group ? Group.get() : DeclGroupRef());
}

std::string whyUnreadable(FileManager &Files, FileEntryRef File) {
  const auto Buffer = Files.getBufferForFile(File);
  if (!Buffer)
    return Buffer.getError().message();
  const char *Encoding =
      SrcMgr::ContentCache::getInvalidBOM((*Buffer)->getBuffer());
  return Encoding ? std::string("it is in ") + Encoding +
                        ", and Clang reads only UTF-8"
                  : "it changed while it was read, or is too large";
}

llvm::Error enterMainFile(Preprocessor &PP, FileEntryRef File,
                          SourceLocation Loc) {
  SourceManager &Sources = PP.getSourceManager();
  const FileID Main = Sources.createFileID(File, Loc, SrcMgr::C_User);
  if (!Sources.getBufferOrNone(Main))
    return llvm::createStringError(whyUnreadable(PP.getFileManager(), File));
  Sources.setMainFileID(Main);
  PP.markIncluded(File);
  PP.EnterSourceFile(Main, nullptr, Loc);
  return llvm::Error::success();
}

Lexer *currentLexer(Preprocessor &PP) {
  // Lexer is the only kind of PreprocessorLexer.
  return static_cast<Lexer *>(PP.getCurrentLexer());
}

void enterText(Preprocessor &PP, const Twine &Text, SourceLocation Loc,
               StringRef Name, bool IsSystem) {
  FileID File = PP.getSourceManager().createFileID(
      llvm::MemoryBuffer::getMemBufferCopy((Text + "\n").str(), Name),
      IsSystem ? SrcMgr::C_System : SrcMgr::C_User, 0, 0, Loc);
  PP.EnterSourceFile(File, nullptr, Loc);
}

unsigned offsetInFile(Preprocessor &PP) {
  return static_cast<Lexer *>(PP.getCurrentFileLexer())
      ->getCurrentBufferOffset();
}

void skipRestOfFile(Preprocessor &PP) {
  auto *File = static_cast<Lexer *>(PP.getCurrentFileLexer());
  File->seek(File->getBuffer().size(), /*IsAtStartOfLine=*/true);
}

void watchTokens(Preprocessor &PP, std::function<void(Token &, bool)> Watcher) {
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&PP, Watcher = std::move(Watcher),
                      Count = PP.getTokenCount()](const Token &Tok) mutable {
    // Preprocessor::Lex counts only the tokens that reach the parser, and
    // passes the watcher the very token that it is about to return.
    bool IsForParser =
        std::exchange(Count, PP.getTokenCount()) != PP.getTokenCount();
    Watcher(const_cast<Token &>(Tok), IsForParser);
  });
}

OptionalFileEntryRef findHeader(HeaderSearch &Search, StringRef Name,
                                bool IsAngled, OptionalFileEntryRef Includer) {
  SmallVector<std::pair<OptionalFileEntryRef, DirectoryEntryRef>, 1> Includers;
  if (Includer) {
    Search.getFileInfo(*Includer); // LookupFile expects it to exist.
    Includers.emplace_back(Includer, Includer->getDir());
  }
  return Search.LookupFile(Name, {}, IsAngled, nullptr, nullptr, Includers,
                           nullptr, nullptr, nullptr, nullptr, nullptr,
                           nullptr);
}

OptionalFileEntryRef findLastHeader(Preprocessor &PP, StringRef Name) {
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  for (size_t Index = Search.search_dir_size(); Index--;) {
    bool Ignored = false;
    StringRef Spelling = Name;
    SmallString<64> Mapped;
    if (OptionalFileEntryRef Found = Search.search_dir_nth(Index)->LookupFile(
            Spelling, Search, {}, nullptr, nullptr, nullptr, nullptr, Ignored,
            Ignored, Ignored, Mapped))
      return Found;
  }
  return std::nullopt;
}

bool shouldEnterHeader(Preprocessor &PP, FileEntryRef Header, bool IsImport) {
  bool IsFirst = false;
  return PP.getHeaderSearchInfo().ShouldEnterIncludeFile(
      PP, Header, IsImport, /*ModulesEnabled=*/false, nullptr, IsFirst);
}

void forgetIncludedFile(Preprocessor &PP, FileEntryRef Header) {
  PP.getIncludedFiles().erase(Header);
  PP.getHeaderSearchInfo().getFileInfo(Header).isImport = false;
}

void forgetIncludedFiles(Preprocessor &PP) {
  PP.getIncludedFiles().clear();
  PP.getHeaderSearchInfo().ClearFileInfo();
}

void setPathOfFile(SourceManager &Sources, FileID File, FileEntryRef Path) {
  auto &Contents = const_cast<SrcMgr::ContentCache &>(
      Sources.getSLocEntry(File).getFile().getContentCache());
  Contents.OrigEntry = Path;
  Contents.Filename = Path.getName();
}

void replaceSearchPaths(Preprocessor &PP, const HeaderSearchOptions &Options) {
  // Nothing clears a HeaderSearch's caches, and the preprocessor cannot be
  // given another, so a new one is built in its place.
  HeaderSearch *Search = &PP.getHeaderSearchInfo();
  std::destroy_at(Search);
  std::construct_at(Search, Options, PP.getSourceManager(), PP.getDiagnostics(),
                    PP.getLangOpts(), &PP.getTargetInfo());
  Search->SetExternalLookup(PP.getExternalSource());
  ApplyHeaderSearchOptions(*Search, Options, PP.getLangOpts(),
                           PP.getTargetInfo().getTriple());
}

bool hasLayoutPragma(const Sema &Actions) {
  return Actions.AlignPackStack.hasValue() || Actions.MSStructPragmaOn;
}

bool hasOpenPragma(const Sema &Actions) {
  return !Actions.AlignPackStack.Stack.empty() ||
         !Actions.PragmaAttributeStack.empty();
}

bool isInTranslationUnit(const Sema &Actions) {
  return Actions.CurContext->isTranslationUnit();
}

ObjCImplDecl *openImplementation(const Sema &Actions) {
  return dyn_cast<ObjCImplDecl>(Actions.CurContext);
}

bool isInstantiating(const Sema &Actions) {
  return !Actions.CodeSynthesisContexts.empty();
}

const TagDecl *instantiatedTag(const Sema &Actions) {
  for (const auto &Context : llvm::reverse(Actions.CodeSynthesisContexts))
    if (const auto *Tag = dyn_cast_or_null<TagDecl>(Context.Entity))
      return Tag;
  return nullptr;
}

bool isInstantiatingValue(const Sema &Actions) {
  return llvm::any_of(Actions.CodeSynthesisContexts, [](const auto &Context) {
    // Whether a defaulted member throws turns on the parts of its class alone.
    return Context.Kind !=
               Sema::CodeSynthesisContext::ExceptionSpecEvaluation &&
           isa_and_present<VarDecl, FunctionDecl, FieldDecl>(Context.Entity);
  });
}

void reportNextUse(const TagDecl &Tag) {
  const_cast<TagDecl &>(Tag).setCompleteDefinitionRequired(false);
}

} // namespace objclayout

#include "frontend/internals/Internals.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace objclayout {

Lexer *currentLexer(Preprocessor &PP) {
  // Lexer is the only kind of PreprocessorLexer.
  return static_cast<Lexer *>(PP.getCurrentLexer());
}

void enterText(Preprocessor &PP, const Twine &Text, SourceLocation Loc) {
  FileID File = PP.getSourceManager().createFileID(
      llvm::MemoryBuffer::getMemBufferCopy((Text + "\n").str(), "<imports>"),
      SrcMgr::C_User, 0, 0, Loc);
  PP.EnterSourceFile(File, nullptr, Loc);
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

OptionalFileEntryRef findHeader(Preprocessor &PP, StringRef Name, bool IsAngled,
                                OptionalFileEntryRef Includer) {
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  SmallVector<std::pair<OptionalFileEntryRef, DirectoryEntryRef>, 1> Includers;
  if (Includer) {
    Search.getFileInfo(*Includer); // LookupFile expects it to exist.
    Includers.emplace_back(Includer, Includer->getDir());
  }
  return Search.LookupFile(Name, {}, IsAngled, nullptr, nullptr, Includers,
                           nullptr, nullptr, nullptr, nullptr, nullptr,
                           nullptr);
}

} // namespace objclayout

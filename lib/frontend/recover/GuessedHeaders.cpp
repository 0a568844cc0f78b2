#include "frontend/recover/GuessedHeaders.h"
#include "frontend/extract/Places.h"
#include "frontend/internals/Internals.h"
#include "support/Path.h"

using namespace clang;

namespace objclayout {

void GuessedHeaders::InclusionDirective(SourceLocation Hash,
                                        const Token &Directive, StringRef Name,
                                        bool IsAngled, CharSourceRange,
                                        OptionalFileEntryRef File, StringRef,
                                        StringRef, const Module *, bool,
                                        SrcMgr::CharacteristicKind) {
  if (!File || !isWithin(File->getName(), HeaderIndex::Folder) ||
      PP.getSourceManager().isInSystemHeader(Hash))
    return;
  Place Where = placeOf(PP.getSourceManager(), Hash);
  HeaderIndex::Choice Found = Index.choose(
      Name, Where.File, PP.getFileManager().getVirtualFileSystem());
  std::string Message =
      ("header '" + Name +
       (Found.Rivals.empty() ? "' not found" : "' is ambiguous: "))
          .str();
  llvm::ListSeparator Or(" or ");
  for (StringRef Rival : Found.Rivals)
    Message += (StringRef(Or) + Rival).str();
  if (!Found.Rivals.empty())
    Message += Found.Path.empty()
                   ? "; choose with -- -I FOLDER"
                   : ("; using the nearer " + Twine(Found.Path)).str();

  if (Found.Path.empty())
    return Owner.addMissingHeader(Name, IsAngled, Hash, Message);
  if (!Found.Rivals.empty())
    Owner.addProblem({Severity::Warning, Where, Message});
  enterText(PP,
            (Directive.getIdentifierInfo()->isStr("import") ? "#import \""
                                                            : "#include \"") +
                Found.Path + "\"",
            Hash);
}

} // namespace objclayout

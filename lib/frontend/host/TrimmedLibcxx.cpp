#include "frontend/host/TrimmedLibcxx.h"
#include "sdk/BuiltinSdk.h"
#include "sdk/Embedded.h"
#include "support/Archive.h"
#include "support/Path.h"

using namespace clang;

namespace objclayout {

static std::string versionOf(const LangOptions &Language) {
  return Language.CPlusPlus26   ? "26"
         : Language.CPlusPlus23 ? "23"
         : Language.CPlusPlus20 ? "20"
         : Language.CPlusPlus17 ? "17"
         : Language.CPlusPlus14 ? "14"
         : Language.CPlusPlus11 ? "11"
                                : "";
}

std::optional<libcxx::Selection>
TrimmedLibcxx::startSelection(const LangOptions &Language) {
  const sdk::EmbeddedFile *File =
      sdk::findEmbedded("libcxx/" + versionOf(Language));
  libcxx::Index Contents;
  if (!File || !decode(File->text(), Contents))
    return std::nullopt;
  return libcxx::Selection(std::move(Contents));
}

TrimmedLibcxx::TrimmedLibcxx(Preprocessor &PP, libcxx::Selection Selected,
                             std::function<void(StringRef)> OnMissing)
    : PP(PP), Library(std::move(Selected)), OnMissing(std::move(OnMissing)) {
  for (const StringRef Name : Library.namesLeftOut())
    LeftOut.insert(PP.getIdentifierInfo(Name));
}

StringRef TrimmedLibcxx::pathOf(SourceLocation Loc) const {
  const SourceManager &Sources = PP.getSourceManager();
  return Sources.getFilename(Sources.getExpansionLoc(Loc));
}

void TrimmedLibcxx::addToken(const Token &Tok) {
  // Only the whole library can tell whether an error in it is a true one.
  const SourceLocation Previous = std::exchange(Last, Tok.getLocation());
  const unsigned ErrorsNow = PP.getDiagnostics().getNumErrors();
  if (std::exchange(Errors, ErrorsNow) != ErrorsNow &&
      isWithin(pathOf(Last), sdk::LibcxxDir) &&
      pathOf(Previous) == pathOf(Last))
    OnMissing(relativePath(pathOf(Last), sdk::LibcxxDir));
  if (Tok.isNot(tok::identifier) || !LeftOut.contains(Tok.getIdentifierInfo()))
    return;
  // The rest of the built-in SDK and Clang's own macros have such names too,
  // but for things of their own.
  const SourceManager &Sources = PP.getSourceManager();
  const StringRef Path = pathOf(Last);
  if ((!isWithin(Path, sdk::Root) || isWithin(Path, sdk::LibcxxDir)) &&
      !Sources.isWrittenInBuiltinFile(Sources.getSpellingLoc(Last)))
    OnMissing(Tok.getIdentifierInfo()->getName());
}

void TrimmedLibcxx::InclusionDirective(SourceLocation, const Token &, StringRef,
                                       bool, CharSourceRange,
                                       OptionalFileEntryRef File, StringRef,
                                       StringRef, const Module *, bool,
                                       SrcMgr::CharacteristicKind) {
  if (!File || !Seen.insert(*File).second ||
      !isWithin(File->getName(), sdk::LibcxxDir))
    return;
  SourceManager &Sources = PP.getSourceManager();
  const std::string Name =
      ("<" + relativePath(File->getName(), sdk::LibcxxDir) + ">").str();
  if (const std::optional<std::string> Text = Library.trim(
          Name, Sources.getMemoryBufferForFileOrFake(*File).getBuffer()))
    Sources.overrideFileContents(
        *File, llvm::MemoryBuffer::getMemBufferCopy(*Text, File->getName()));
}

/// The index has left out what other versions of C++ turn on.
void TrimmedLibcxx::MacroDefined(const Token &Name,
                                 const MacroDirective *Directive) {
  const StringRef Word = Name.getIdentifierInfo()->getName();
  const ArrayRef<Token> Value = Directive->getMacroInfo()->tokens();
  if (libcxx::isTakenAsUndefined(Word) ||
      (Word == "_LIBCPP_STD_VER" &&
       (Value.size() != 1 ||
        PP.getSpelling(Value[0]) != versionOf(PP.getLangOpts()))))
    OnMissing(Word);
}

} // namespace objclayout

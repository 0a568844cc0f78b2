// Proves that parsing some headers ahead of a file changed nothing.
//
// While shared headers are parsed, the log notes what each header read (which
// macros were defined as what, which types were declared) and what it wrote.
// A file then parsed on top of them skips those headers when it imports them.
// At that moment the header's notes are replayed against the state that a plain
// parse would have by then. If a header or the file itself would have seen
// anything else, or if the file never imports one, sharing is rejected.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_IMPORTLOG_H
#define OBJCLAYOUT_FRONTEND_SHARE_IMPORTLOG_H

#include "frontend/recover/Recovery.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

namespace clang {
class Sema;
} // namespace clang

namespace objclayout {

class ImportLog : public clang::PPCallbacks, public clang::ASTMutationListener {
public:
  /// \p Reject gets the shared import to blame, and must not return. The system
  /// headers in \p OrderFree may see each other's macros differently.
  ImportLog(clang::Sema &Actions, const Recovery &Recover,
            std::vector<std::string> OrderFree,
            std::function<void(unsigned)> Reject);

  /// All that follows is parsed for the shared import with this number.
  void beginShared(unsigned Import);
  /// Whether that left the parser in a state that any file can start from.
  bool sharedIsClean() const;
  void beginFile();
  void endFile() { requireAllImported(); }

  void addToken(const clang::Token &Tok, bool IsForParser);
  void addUnknownName(const clang::IdentifierInfo *Name);

  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind,
                        clang::FileID Previous, clang::SourceLocation) override;
  void InclusionDirective(clang::SourceLocation, const clang::Token &Directive,
                          llvm::StringRef Name, bool IsAngled,
                          clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void FileSkipped(const clang::FileEntryRef &File, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind) override;
  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &,
                    clang::SourceRange, const clang::MacroArgs *) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Directive) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;
  void
  AddedObjCCategoryToInterface(const clang::ObjCCategoryDecl *Category,
                               const clang::ObjCInterfaceDecl *Class) override;

private:
  enum class Mode { Idle, Recording, Checking };

  /// A name with its macro, or a class with its latest extension.
  struct Variable {
    const clang::IdentifierInfo *Name; ///< Null for a class.
    const void *Shared; ///< Its value as the headers were parsed.
    unsigned Import;    ///< The last to write it, or the first to read it.
    unsigned ReadInStretch = 0;
    bool WrittenByProject = false;
  };

  struct Event {
    enum class Action : uint8_t {
      Read,
      ReadType,
      Write,
      MissName,
      Enter,
      Skip
    };
    Action Kind;
    unsigned Index; ///< Of a variable or, for Enter and Skip, an arrival.
    const void *Value = nullptr;
  };

  /// One directive that led to a shared header.
  struct Arrival {
    unsigned Visit;
    clang::FileEntryRef Path;
    bool IsNested, IsImport;
    /// It was skipped only because some #import had marked the header.
    bool NeedsImport;
  };

  /// One pass through one header: the events [First, End).
  struct Visit {
    unsigned First, End, Import;
    clang::FileEntryRef Path;
    bool IsSdk, IsNested, Replayed = false, IsImported = false;
    /// Its "quoted" imports, which are looked for beside it first.
    std::vector<std::pair<std::string, clang::FileEntryRef>> Quoted;
  };

  unsigned variableFor(const void *Key, const clang::IdentifierInfo *Name,
                       const void *Value);
  void read(const void *Key, const clang::IdentifierInfo *Name,
            const void *Value, bool MayBeType);
  void write(const void *Key, const void *Value);
  bool isDeclaredType(const clang::IdentifierInfo *Name) const;
  bool isNested() const;
  bool inSdk() const { return !Files.empty() && Files.back().IsSdk; }
  void check(unsigned Index, const void *Seen, bool NeedsType, bool BySdk,
             unsigned Import);
  void replay(unsigned Index);
  void replaySkipped(const Arrival &Way);
  bool importsTheSame(const Visit &Header, clang::FileEntryRef Path) const;
  void requireAllImported();

  clang::Sema &Actions;
  const Recovery &Recover;
  std::vector<std::string> OrderFree;
  std::function<void(unsigned)> Reject;

  Mode State = Mode::Idle;
  unsigned CurrentImport = 0, GapsBefore = 0, Outstanding = 0;
  /// Counts the runs of text between one #include and the next.
  unsigned Stretch = 1;
  bool InDeclaredNames = false, LastWasImport = false;
  clang::tok::TokenKind Previous = clang::tok::unknown;

  struct OpenFile {
    bool IsSdk;
    std::optional<unsigned> Visit;
  };
  std::vector<OpenFile> Files;
  llvm::DenseMap<const void *, unsigned> VariableIndex;
  llvm::DenseMap<const clang::FileEntry *, unsigned> FirstVisit;
  std::vector<Variable> Variables;
  std::vector<Event> Events;
  std::vector<Arrival> Arrivals;
  std::vector<Visit> Visits;
  /// By variable, what a plain parse would have so far. These are apart from
  /// the rest because each file's process writes, and thus copies, their pages.
  std::vector<const void *> Plain;
  std::vector<bool> Mentioned;
};

} // namespace objclayout

#endif

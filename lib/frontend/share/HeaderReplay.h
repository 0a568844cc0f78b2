// Stands in for parsing a header that this process has parsed before.
//
// A visit is one pass through one header, kept as a list of steps: its own
// segments, the headers that it looked for, and those that it entered or
// skipped. When the preprocessor enters the header again, for another file, the
// text is skipped and the steps are replayed. Each decision is taken afresh, so
// a header that was skipped then, as already imported, may be entered now.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_HEADERREPLAY_H
#define OBJCLAYOUT_FRONTEND_SHARE_HEADERREPLAY_H

#include "facts/Facts.h"
#include "frontend/share/MacroTable.h"
#include "frontend/share/Modules.h"
#include "frontend/share/ReplayHost.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/StringSaver.h"
#include <variant>

namespace objclayout {

class HeaderReplay : public clang::PPCallbacks {
public:
  /// The name of the text that stands for the -D, -U and -include flags.
  static constexpr llvm::StringLiteral CommandLineName = "<command line>";

  HeaderReplay(clang::Preprocessor &PP, Timeline &Time, MacroTable &Macros,
               Modules &Maps, ReplayHost &Host)
      : PP(PP), Time(Time), Macros(Macros), Maps(Maps), Host(Host) {}

  /// Forgets which headers have been imported.
  void beginFile();
  /// Says that the search paths or module maps are no longer the same.
  void changeSearch() { ++Search; }
  /// Skips the rest of every open header, and of the file.
  void abandonFile();
  bool isAbandoned() const { return IsAbandoned; }
  /// Whether the preprocessor is in the main file itself, or has left it.
  bool isOutsideHeaders() const {
    return Open.size() == 1 || Open.back().IsMainFile;
  }

  /// Says that `@import Name` stands for \p Text here.
  void addModuleImport(llvm::StringRef Name, llvm::StringRef Text);

  /// The files that the current one has read so far, itself included.
  std::vector<clang::FileEntryRef> filesRead() const;
  /// Adds the nameHash of each header that it has looked for, found or not.
  void addHeaderNames(std::vector<uint32_t> &Hashes) const;
  bool hasReplayed() const { return HasReplayed; }
  /// Where the file so far may differ from its modular build.
  llvm::ArrayRef<Assumption> guesses() const { return Guesses; }

  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind, clang::FileID,
                        clang::SourceLocation) override;
  void InclusionDirective(clang::SourceLocation, const clang::Token &Directive,
                          llvm::StringRef Name, bool IsAngled,
                          clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void FileSkipped(const clang::FileEntryRef &File, const clang::Token &,
                   clang::SrcMgr::CharacteristicKind Kind) override;
  void HasInclude(clang::SourceLocation, llvm::StringRef Name, bool IsAngled,
                  clang::OptionalFileEntryRef File,
                  clang::SrcMgr::CharacteristicKind) override;

private:
  struct Visit;

  struct Lookup {
    llvm::StringRef Name;
    clang::OptionalFileEntryRef Found;
    bool IsAngled, IsSystem;
    /// For an #include_next, the header of this name in the last folder that
    /// has one. While that stays, so does all that follows the SDK's folders.
    std::optional<clang::OptionalFileEntryRef> Last;
  };
  struct ModuleImport {
    llvm::StringRef Name, Text;
  };
  struct Inclusion {
    /// None for text of our own making, such as that of an @import.
    clang::OptionalFileEntryRef File;
    Visit *Entered = nullptr;
    bool IsImport = false, IsSystem = false;
    /// The text around it relies on whether it is entered, as an enum does on
    /// the header that lists its constants.
    bool IsEmbedded = false;
    /// The importing text has opened an extern "C" block around it.
    bool InLinkageBlock = false;
  };
  using Step = std::variant<SegmentId, Lookup, ModuleImport, Inclusion>;

  struct Visit {
    /// By the path under which its look-ups were last checked.
    clang::OptionalFileEntryRef File;
    std::vector<Step> Steps;
    llvm::SmallVector<uint32_t, 4> HeaderNames;
    SegmentId First = NoSegment;
    /// The search paths with which its look-ups were last checked.
    unsigned Search = 0;
    /// The numbers of the first and the last file that read it.
    unsigned ParsedFor = 0, ReadBy = 0;
    /// Where that last file compiles it.
    unsigned Module = TextOrigin::File;
    /// Those that it is part of there: one in each module that reads it.
    llvm::TinyPtrVector<const clang::Module *> Submodules;
    const clang::IdentifierInfo *Guard = nullptr;
    bool IsOnce = false, IsSystem = false, IsSdk = false;
    /// It gave the parser tokens, so parsing it again would redeclare things.
    bool Declares = false;
    bool BeganAtFileLevel = false, InLinkageBlock = false;
    /// It is whole, and began and ended between declarations.
    bool IsSelfContained = false;
    /// It has an #include_next, which only the same search paths repeat.
    bool NeedsSameSearch = false;

    void setOrigin(TextOrigin Origin) {
      Module = Origin.Module;
      Submodules.clear();
      if (Origin.Submodule)
        Submodules.push_back(Origin.Submodule);
    }
  };

  /// A text that the preprocessor is in.
  struct OpenText {
    clang::FileID Id;
    Visit *Record; ///< Null if the text is skipped.
    TextOrigin Origin;
    /// A header that is skipped for now, since its whole module is being read.
    clang::OptionalFileEntryRef ModuleHeader;
    bool IsMainFile = false;
    /// For the setup's text and the main file, which nothing imports.
    bool FitsOneFile = false;
    int PushDepth = 0;
    unsigned LinkageDepth = 0;
  };

  void enter(clang::FileID Id, bool IsSystem);
  void exit();
  void beginSegment();
  Inclusion inclusionOf(clang::OptionalFileEntryRef File, bool IsSystem) const;
  void addLookup(llvm::StringRef Name, bool IsAngled,
                 clang::OptionalFileEntryRef Found);
  Lookup lookUp(llvm::StringRef Name, bool IsAngled, const Visit &From);
  TextOrigin originOf(const Inclusion &Edge, TextOrigin Outer);

  Visit *findRead(clang::FileEntryRef File);
  bool fits(const Visit &Header, TextOrigin Origin);
  bool isReadAnew(const Inclusion &Edge) const;
  Visit *findReplayable(const Inclusion &Edge, TextOrigin Origin);
  const Visit *findObstacle(clang::FileEntryRef File);
  void rejectFor(const Visit &Obstacle);
  void recheckLookups(Visit &Header, clang::OptionalFileEntryRef Path);
  void replay(Visit &Header, clang::OptionalFileEntryRef Path,
              TextOrigin Origin);
  void replayInclusion(const Inclusion &Edge, const Visit &From,
                       TextOrigin Outer);

  // These are in ModuleImports.cpp.
  void assume(clang::FileEntryRef Header, const llvm::Twine &Claim,
              const llvm::Twine &Cure);
  const clang::Module *beginModuleOf(const Inclusion &Edge, TextOrigin Outer);
  TextOrigin originOfLatestModule() const;
  bool replayModule(const clang::Module &Whole);
  void readModuleFirst(const clang::Module &Whole, const Inclusion &Edge,
                       clang::FileID Id);
  bool takeFromElsewhere(clang::FileEntryRef File, bool IsSkipped,
                         TextOrigin By);
  void importMacros(Visit &Header, TextOrigin By, const clang::Module *Through);

  clang::Preprocessor &PP;
  Timeline &Time;
  MacroTable &Macros;
  Modules &Maps;
  ReplayHost &Host;

  std::deque<Visit> Visits;
  llvm::DenseMap<const clang::FileEntry *, llvm::SmallVector<Visit *, 1>>
      ByFile;
  llvm::StringMap<Visit *> ByModuleText;
  llvm::BumpPtrAllocator Memory;
  llvm::UniqueStringSaver Names{Memory};
  std::vector<OpenText> Open;
  /// The directive that is being carried out.
  struct {
    llvm::StringRef Name;
    clang::OptionalFileEntryRef File;
    bool IsImport = false, IsAngled = false;
    /// Where it begins. There is no text for the directive of an -imacros.
    clang::Lexer *Text = nullptr;
    unsigned Offset = 0;

    std::string text() const {
      return ((IsImport ? "#import " : "#include ") +
              (IsAngled ? "<" + Name + ">" : "\"" + Name + "\""))
          .str();
    }
  } Directive;

  /// Number 1 is what precedes the first file.
  unsigned FileNumber = 1, Search = 0;
  /// The visits of the current file. The first are those of -imacros.
  std::vector<Visit *> Read;
  std::optional<size_t> PredefinedVisits;
  /// The top-level modules that the current file has come to.
  std::vector<const clang::Module *> Begun;
  /// Each visit whose macros it has brought into text that is compiled apart.
  llvm::DenseSet<std::pair<const Visit *, unsigned>> Imported;
  std::vector<Assumption> Guesses;
  bool IsAbandoned = false, HasReplayed = false;
  /// One of the SDK's headers could be neither replayed nor parsed.
  bool LacksSdkHeader = false;
};

} // namespace objclayout

#endif

// Gives the preprocessor the macros of the current file, and only those.
//
// Each #define and #undef is kept with its segment. A macro's value is then
// that of its last write in the file's order, so hiding or replaying a header
// costs nothing for each macro that it defines: Clang asks for the value when
// it next meets the name. Each segment also keeps the values that it saw, and
// can be replayed only where they are the same. One that gives a macro a
// default also fits where the macro already has that value.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_MACROTABLE_H
#define OBJCLAYOUT_FRONTEND_SHARE_MACROTABLE_H

#include "frontend/internals/LazyMacros.h"
#include "frontend/recover/Recovery.h"
#include "frontend/share/Timeline.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/BitVector.h"

namespace objclayout {

class MacroTable : public clang::PPCallbacks, public LazyMacros {
public:
  MacroTable(clang::Preprocessor &PP, Timeline &Time, const Recovery &Recover);

  void beginFile();
  void addToken(const clang::Token &Tok, bool IsForParser);
  /// Whether the current segment may yet be replayed, or imported by a module.
  bool keepsReads();
  /// Says that the current segment depends on what macro \p Name is, if any.
  void read(const clang::IdentifierInfo &Name);
  /// The same for a word in text that is skipped. That could be skipped as well
  /// if the word were no macro, or one of the SDK's.
  void readInSkippedText(const clang::IdentifierInfo &Name);

  /// Whether the segment, read now as text of this origin, would see the macros
  /// that it saw when it was parsed.
  bool fits(SegmentId Id, TextOrigin Origin) { return !findChange(Id, Origin); }
  /// The same for a segment of the file, if it is to define the same macros
  /// too.
  bool fitsAgain(SegmentId Id, TextOrigin Origin);
  /// Whether the segment found \p Name defined, and it would not be now.
  bool missesMacro(SegmentId Id, const clang::IdentifierInfo &Name,
                   TextOrigin Origin);
  /// Gives the preprocessor the macro as text of this origin has it, until the
  /// next segment.
  void settleFor(const clang::IdentifierInfo &Name, TextOrigin Origin);
  /// Whether the SDK's headers have come in an order that may leave gaps.
  bool isSdkIncomplete() const { return IncompleteSdk != NoSegment; }
  /// Rejects the file unless the segment fits. Call it before appending that.
  void replay(SegmentId Id, TextOrigin Origin);
  /// Whether a macro has expanded to a path since the last call.
  bool takePathUse() { return std::exchange(PathIsNext, false); }
  /// How many "#pragma push_macro"s are open.
  int pushDepth() const { return PushDepth; }

  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *Directive) override;
  void MacroUndefined(const clang::Token &Name, const clang::MacroDefinition &,
                      const clang::MacroDirective *) override;
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Definition,
                    clang::SourceRange, const clang::MacroArgs *) override;

private:
  static constexpr unsigned NoRead = ~0U;

  struct Write {
    SegmentId In = 0;
    clang::MacroInfo *Value = nullptr; ///< Null for an #undef.
    /// It is a default, and the file had defined the macro before it.
    bool IsPassedOver = false;
  };

  /// Any name that a segment has mentioned, since it may yet become a macro.
  struct Macro {
    const clang::IdentifierInfo *Name;
    std::vector<Write> Writes;
    /// What the preprocessor has, and the clock at which that was settled.
    Write Current;
    unsigned SettledAt = 0;
    SegmentId LastUsedIn = NoSegment, LastSkippedIn = NoSegment;
    /// The first of each list of reads that no replay checks yet.
    unsigned UncheckedInSdk = NoRead, UncheckedInProject = NoRead;
    bool IsWrittenByProject = false;
  };

  struct Read {
    unsigned Index;
    Write Seen;
    bool IsSkipped = false;
  };
  struct UncheckedRead {
    SegmentId In;
    unsigned Next;
    bool IsSkipped;
  };

  struct Default {
    unsigned Index;
    clang::MacroInfo *Value;
    /// Whether the macro was defined before it: when it was parsed, and in the
    /// last file that read it.
    bool WasDefined, IsDefined;
    /// That file has come to it with the other answer.
    bool HasDiffered = false;
  };

  struct SegmentReads {
    std::vector<Read> Reads;
    std::vector<Default> Defaults;
    /// __COUNTER__ before and after, if the segment uses it.
    std::optional<std::pair<unsigned, unsigned>> Counter;
  };

  unsigned indexOf(const clang::IdentifierInfo &Name);
  SegmentReads &readsOf(SegmentId Id);
  Write valueOf(const Macro &Entry, TextOrigin Origin);
  void settle(const clang::IdentifierInfo &Name) override;
  void write(const clang::IdentifierInfo &Name, clang::MacroInfo *Value);
  void addRead(unsigned Index, bool IsSkipped);
  void checkFromNowOn(unsigned Index, unsigned &Unchecked);
  void doubtUndefined(const Macro &Entry);
  bool areSame(const clang::MacroInfo *Left, const clang::MacroInfo *Right);
  const Macro *findChange(SegmentId Id, TextOrigin Origin);
  bool beginDefault(const clang::Token &Keyword);
  void addDefault(const clang::IdentifierInfo &Name, bool WasDefined);
  void applyDefault(Default &Each, SegmentId In, TextOrigin Origin);
  void addPragmaToken(const clang::Token &Tok);

  clang::Preprocessor &PP;
  Timeline &Time;
  const Recovery &Recover;
  llvm::DenseMap<const clang::IdentifierInfo *, unsigned> Indices;
  std::deque<Macro> Macros;
  /// By index, the macros whose only write is the SDK's. Most reads are of
  /// those, and looking into Macros for each took a twelfth of a run with
  /// Apple's SDK.
  llvm::BitVector HasOnlySdkWrite;
  std::deque<SegmentReads> BySegment;
  std::deque<UncheckedRead> UncheckedReads;
  const unsigned FirstCounter;
  /// A replayed SDK header that was parsed with a macro that this file lacks.
  /// It may have skipped an import or a definition for that reason.
  SegmentId IncompleteSdk = NoSegment;

  bool InDefinition = false, PathIsNext = false;
  /// The macro whose default is about to be defined.
  const clang::IdentifierInfo *Defaulted = nullptr;
  enum class Pragma { None, Push, Pop } OpenPragma = Pragma::None;
  const clang::IdentifierInfo *Popped = nullptr;
  int PushDepth = 0;
};

} // namespace objclayout

#endif

// The #ifs that turn on a guess, and what each of them could change. With BETA
// unsettled, these four classes are estimates, and no other class is:
//
//   #if BETA
//   typedef long Count;       A: holds a Count. The branch that was taken
//   #else                        leaves its mark on its statements.
//   typedef int Count;
//   #endif
//   #if BETA
//   #define SLOTS 8           B: has "id _slots[SLOTS]". A use of the macro
//   @interface C () ... @end     marks the statement that it is in.
//   #import "D+Trace.h"       C and D: skipped text, and the headers that it
//   #endif                       imports, mark the names that they declare.
//
// The audit of a class then asks for the marks on each statement and name that
// the layout rests on. IfWatcher feeds this class; nothing here asks the
// preprocessor or the Outline where they are now.

#ifndef OBJCLAYOUT_FRONTEND_RECOVER_UNCERTAINIFS_H
#define OBJCLAYOUT_FRONTEND_RECOVER_UNCERTAINIFS_H

#include "frontend/recover/Condition.h"
#include "frontend/recover/GuessRules.h"
#include "frontend/recover/Outline.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/TinyPtrVector.h"

namespace objclayout {

struct SkippedText;
struct SourceImport;

struct UncertainIf {
  std::vector<Assumption> Guesses;
  /// It spans the statements [First, End).
  unsigned First = 0, End = ~0U;
};

/// What the preprocessor did while it evaluated a condition.
struct ConditionEvent {
  enum class Form {
    Operator,      ///< Any token that is none of the following.
    Number,        ///< Also what __has_feature and its kin expand to.
    MacroTest,     ///< The operand of `defined`, or a name that is no macro.
    Expansion,     ///< Of a macro, into one token that follows.
    LongExpansion, ///< Of any other macro, whose operators we do not follow.
    Feature,       ///< A word in __has_feature(...) and its kin.
    HeaderTest,    ///< __has_include
    Error,
  };

  Form Kind = Form::Operator;
  clang::SourceLocation Loc;
  llvm::StringRef Name;
  clang::tok::TokenKind Token = clang::tok::numeric_constant;
  /// Of a number, if it is plain. For a test, whether the macro is defined.
  std::optional<uint64_t> Value;
  clang::OptionalFileEntryRef File;
};

class UncertainIfs {
public:
  using List = llvm::ArrayRef<const UncertainIf *>;

  UncertainIfs(clang::Preprocessor &PP, const GuessRules &Rules,
               const RecoveryOptions &Options)
      : PP(PP), Rules(Rules), Options(Options) {}

  // What the preprocessor does, in its order.

  void addStatements(Outline::Range Added);
  void openIf() { Frames.emplace_back(); }
  /// For the #if and each #elif or #else. Without events it is certain.
  void addCondition(llvm::ArrayRef<ConditionEvent> Events, OutlinePosition At);
  /// Clang reports skipped text after the directive that ends it.
  void addSkipped(clang::SourceRange Range, OutlinePosition At);
  void closeIf(OutlinePosition At);
  void defineMacro(llvm::StringRef Name);
  void undefineMacro(llvm::StringRef Name);
  /// Outside conditions and bodies. \p IsBlank: it gave the parser no token.
  void useMacro(llvm::StringRef Name, bool IsBlank, clang::SourceLocation Loc,
                OutlinePosition At);
  /// A pragma that changes how structs are packed was compiled.
  void addPacking() { llvm::append_range(Packing, open()); }
  /// Says that the open #ifs could change any class.
  void distrustOpen() { llvm::append_range(AnyClass, open()); }
  /// Reads the headers that only skipped text has imported so far.
  void readSkippedImports();

  // What could have been different.

  bool empty() const { return All.empty(); }
  /// Whether a certain #undef or a -U names the macro.
  bool isUndone(llvm::StringRef Macro) const { return Undone.contains(Macro); }
  bool insideUncertainIf() const {
    return llvm::any_of(Frames, std::mem_fn(&Frame::Uncertain));
  }
  bool insideAnyIf() const { return !Frames.empty(); }
  llvm::SmallVector<const UncertainIf *> open() const;
  List ofStatement(unsigned Index) const { return find(ByStatement, Index); }
  List ofName(llvm::StringRef Name) const { return find(ByName, Name); }
  List ofMacro(llvm::StringRef Name) const { return find(ByMacro, Name); }
  /// Those that skipped a method of this name in \p Parent.
  List ofMethod(const Container &Parent, llvm::StringRef Name) const {
    return find(ByMethod, std::pair(&Parent, Name));
  }
  /// Those that could have packed the project's structs.
  List ofPacking() const { return Packing; }
  List ofAnyClass() const { return AnyClass; }
  /// The classes whose @implementation any #if skipped, uncertain or not.
  llvm::ArrayRef<OmittedClass> omitted() const { return Omitted; }

private:
  using Marks = llvm::TinyPtrVector<const UncertainIf *>;

  struct Frame {
    /// Null while its conditions are certain.
    UncertainIf *Uncertain = nullptr;
    OutlinePosition Start;
  };

  struct SkippedImport {
    const UncertainIf *By;
    clang::FileEntryRef File;
  };

  static List find(const auto &Map, const auto &Key) {
    const auto Entry = Map.find(Key);
    return Entry == Map.end() ? List() : List(Entry->second);
  }
  static void mark(Marks &Into, const UncertainIf *If);
  llvm::StringRef intern(llvm::StringRef Name) const;
  std::vector<Assumption> guessesOf(const ConditionEvent &Event);
  void markPosition(const UncertainIf &If, const SkippedText &Text,
                    OutlinePosition At);
  void markNames(const UncertainIf &If, const SkippedText &Text);
  void addSkippedImport(const UncertainIf &If, const SourceImport &Import,
                        clang::OptionalFileEntryRef Includer);

  clang::Preprocessor &PP;
  const GuessRules &Rules;
  const RecoveryOptions &Options;

  std::deque<UncertainIf> All;
  std::vector<Frame> Frames;
  /// The #if of the latest directive, if it is uncertain. It may be closed.
  UncertainIf *Latest = nullptr;
  /// The macros that an uncertain #if defines or undefines in some branch.
  llvm::DenseMap<llvm::StringRef, Marks> ByMacro;
  /// The macros that a certain #undef or a -U names, and those tested or used.
  llvm::DenseSet<llvm::StringRef> Undone, Tested;
  llvm::DenseMap<unsigned, Marks> ByStatement;
  /// For the statement that comes next, whose number is not known yet.
  Marks OfNext;
  llvm::DenseMap<llvm::StringRef, Marks> ByName;
  llvm::DenseMap<std::pair<const Container *, llvm::StringRef>, Marks> ByMethod;
  std::vector<const UncertainIf *> Packing, AnyClass;
  std::vector<SkippedImport> UnreadImports;
  llvm::DenseSet<std::pair<const UncertainIf *, const clang::FileEntry *>>
      SeenImports;
  std::vector<OmittedClass> Omitted;
};

} // namespace objclayout

#endif

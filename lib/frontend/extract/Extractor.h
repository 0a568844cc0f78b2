// Turns one translation unit into facts while Clang parses it.

#ifndef OBJCLAYOUT_FRONTEND_EXTRACT_EXTRACTOR_H
#define OBJCLAYOUT_FRONTEND_EXTRACT_EXTRACTOR_H

#include "facts/Facts.h"
#include "clang/AST/ASTConsumer.h"
#include <functional>
#include <memory>

namespace clang {
class IdentifierInfo;
class Parser;
class SourceLocation;
class Token;
} // namespace clang

namespace objclayout {

struct ExtractOptions {
  bool UsesBuiltinSdk = false;
  bool ParsesBodies = false;
  /// Look out for code that cannot be ARC.
  bool GuessesArc = false;
  std::string StructName;
};

class Extractor : public clang::ASTConsumer {
public:
  using NameCallback = std::function<void(const clang::IdentifierInfo *)>;

  static std::unique_ptr<Extractor> create(ExtractOptions Options);

  /// Starts to watch. \p OnUnknownName hears of each look-up that fails.
  virtual void attach(clang::Parser &Reader, NameCallback OnUnknownName) = 0;
  /// Takes every token that the preprocessor reads, for the parser or itself.
  virtual void addToken(const clang::Token &Tok, bool IsForParser) = 0;
  /// For a header that Clang did not get to look for.
  virtual void addMissingHeader(llvm::StringRef Name, bool IsAngled,
                                clang::SourceLocation Loc,
                                llvm::StringRef Message) = 0;
  virtual void addProblem(Problem Trouble) = 0;

  /// Whether the next token would start a declaration at file level.
  virtual bool atFileLevel() const = 0;
  /// Whether a body is open that cannot have swallowed a method so far.
  virtual bool canCloseBody() const = 0;
  /// Grows with each error in the project's files and each missing header.
  virtual unsigned gapCount() const = 0;
  virtual bool inUndecidedConditional() const = 0;
  virtual bool metImplementation() const = 0;
  /// Skipping bodies lost a pragma, so the unit must be parsed again with them.
  virtual bool needsBodies() const = 0;
  virtual bool rejectsArc() const = 0;

  /// Once the unit has been parsed.
  virtual UnitFacts takeFacts() = 0;
  virtual std::vector<Problem> takeErrors() = 0;
};

} // namespace objclayout

#endif

// Reads JSON in one pass, without building a tree. llvm::json::parse takes
// kilobytes for each object: 2.6 GB for a report on 50,000 classes.

#ifndef OBJCLAYOUT_SUPPORT_JSONREADER_H
#define OBJCLAYOUT_SUPPORT_JSONREADER_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace objclayout {

/// Each call reads one value. After a failure they all read nothing, so a
/// caller need only look at the result of finish().
class JsonReader {
public:
  explicit JsonReader(llvm::StringRef Text) : Text(Text), Rest(Text) {}

  /// \p ReadValue must read or skip one value.
  void object(llvm::function_ref<void(llvm::StringRef Key)> ReadValue);
  void array(llvm::function_ref<void()> ReadElement);
  /// Empty for null.
  std::string string();
  /// Nothing for null. Fails unless it is a whole number, and not negative.
  std::optional<uint64_t> number();
  void skip();

  /// Stops reading. Only the first failure is kept.
  void fail(const llvm::Twine &Message);
  /// The failure with its line and column, or that of text left unread.
  llvm::Error finish(llvm::StringRef Path);

private:
  bool accept(llvm::StringRef Token);
  void expect(llvm::StringRef Token, llvm::StringRef What);
  void failExpecting(llvm::StringRef What);
  void sequence(llvm::StringRef Close, llvm::function_ref<void()> ReadOne);
  llvm::StringRef quoted(std::string &Unescaped);

  llvm::StringRef Text, Rest;
  unsigned Depth = 0;
  std::string Failure;
  size_t FailureOffset = 0;
};

} // namespace objclayout

#endif

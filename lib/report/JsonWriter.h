// Streams JSON with one record on a line, so that reports diff and grep well.
// llvm::json::OStream cannot lay out lines so, and writes C1 controls as they
// are.

#ifndef OBJCLAYOUT_REPORT_JSONWRITER_H
#define OBJCLAYOUT_REPORT_JSONWRITER_H

#include "report/Escape.h"
#include <concepts>
#include <optional>

namespace objclayout {

class JsonWriter {
public:
  explicit JsonWriter(llvm::raw_ostream &OS, Syntax Strings = Syntax::Json)
      : OS(OS), Strings(Strings) {}

  void value(llvm::StringRef Text) {
    next() << '"' << Escaped{Text, Strings} << '"';
  }
  void value(std::nullopt_t) { next() << "null"; }
  void value(std::same_as<bool> auto Truth) {
    next() << (Truth ? "true" : "false");
  }
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  void value(T Number) {
    next() << Number;
  }
  template <typename T> void value(const std::optional<T> &Maybe) {
    Maybe ? value(*Maybe) : value(std::nullopt);
  }

  /// \p Name needs no escaping. The next thing written is its value.
  LLVM_ATTRIBUTE_ALWAYS_INLINE JsonWriter &key(llvm::StringRef Name) {
    next() << '"' << Name << "\": ";
    NeedsComma = false;
    return *this;
  }
  template <typename T>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void field(llvm::StringRef Name,
                                          const T &Value) {
    key(Name).value(Value);
  }
  /// Null if \p Text is empty.
  void fieldOrNull(llvm::StringRef Name, llvm::StringRef Text) {
    Text.empty() ? field(Name, std::nullopt) : field(Name, Text);
  }

  void object(std::invocable auto Members) { nest('{', Members, '}'); }
  void array(std::invocable auto Elements) { nest('[', Elements, ']'); }

  void values(const auto &Items) {
    array([&] {
      for (const auto &Item : Items)
        value(Item);
    });
  }

  /// An array with an object for each of \p Items, all on this line.
  void objects(const auto &Items, auto Members) {
    array([&] {
      for (const auto &Item : Items)
        object([&] { Members(Item); });
    });
  }

  /// The same with each object on a line of its own.
  void records(const auto &Items, auto Members) {
    array([&] {
      for (const auto &Item : Items) {
        OS << (std::exchange(NeedsComma, false) ? ",\n  " : "\n  ");
        object([&] { Members(Item); });
      }
      OS << (NeedsComma ? "\n" : "");
    });
  }

private:
  llvm::raw_ostream &next() {
    return std::exchange(NeedsComma, true) ? OS << ", " : OS;
  }

  void nest(char Open, auto &Contents, char Close) {
    next() << Open;
    NeedsComma = false;
    Contents();
    OS << Close;
    NeedsComma = true;
  }

  llvm::raw_ostream &OS;
  Syntax Strings;
  bool NeedsComma = false;
};

} // namespace objclayout

#endif

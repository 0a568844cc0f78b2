// A compact binary form for plain values. A type takes part by having one
// function, `transfer(Archive &, T &)`, that both writes and reads it.

#ifndef OBJCLAYOUT_SUPPORT_ARCHIVE_H
#define OBJCLAYOUT_SUPPORT_ARCHIVE_H

#include "support/Problem.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/LEB128.h"
#include <optional>
#include <vector>

namespace objclayout {

/// The most bytes that a 64-bit number takes.
inline constexpr size_t MaxDigits = 10;

class ArchiveWriter {
public:
  template <class... T> void operator()(const T &...Values) {
    (put(Values), ...);
  }
  template <class Enum> void choice(Enum Value, Enum /*Last*/) {
    put(static_cast<unsigned>(Value));
  }
  void require(bool /*Holds*/) {}
  static bool hasVersion(unsigned /*Wanted*/) { return true; }

  std::string take() { return std::move(Bytes); }

private:
  template <std::unsigned_integral T> void put(T Value) {
    uint8_t Digits[MaxDigits];
    Bytes.append(reinterpret_cast<char *>(Digits),
                 llvm::encodeULEB128(Value, Digits));
  }
  /// Paths and types repeat, so a string is spelt out only the first time.
  void put(const std::string &Text) {
    auto [It, IsNew] = Strings.try_emplace(Text, Strings.size());
    put(It->second);
    if (IsNew) {
      put(Text.size());
      Bytes += Text;
    }
  }
  template <class T> void put(const std::vector<T> &Values) {
    put(Values.size());
    for (const T &Value : Values)
      put(Value);
  }
  template <class T, class U> void put(const std::pair<T, U> &Value) {
    (*this)(Value.first, Value.second);
  }
  template <class T> void put(const std::optional<T> &Value) {
    put(Value.has_value());
    if (Value)
      put(*Value);
  }
  template <class T>
    requires std::is_class_v<T>
  void put(const T &Value) {
    transfer(*this, const_cast<T &>(Value));
  }

  std::string Bytes;
  llvm::StringMap<size_t, llvm::BumpPtrAllocator> Strings;
};

/// After the first fault, reads nothing but empty values.
class ArchiveReader {
public:
  /// By default the bytes are in the newest version of their format.
  explicit ArchiveReader(llvm::StringRef Bytes, unsigned Version = ~0U)
      : Rest(Bytes), Version(Version) {}

  template <class... T> void operator()(T &...Values) { (get(Values), ...); }
  template <class Enum> void choice(Enum &Value, Enum Last) {
    uint64_t Index = number();
    require(Index <= static_cast<uint64_t>(Last));
    Value = Failed ? Last : static_cast<Enum>(Index);
  }
  void require(bool Holds) {
    if (!Holds) {
      Failed = true;
      Rest = {};
    }
  }

  /// Whether the bytes hold the fields that version \p Wanted added.
  bool hasVersion(unsigned Wanted) const { return Version >= Wanted; }
  bool succeeded() const { return !Failed && Rest.empty(); }

private:
  uint64_t number() {
    unsigned Length = 0;
    const char *Fault = nullptr;
    uint64_t Value =
        llvm::decodeULEB128(Rest.bytes_begin(), &Length,
                            Rest.take_front(MaxDigits).bytes_end(), &Fault);
    Rest = Rest.substr(Length);
    require(!Fault);
    return Value;
  }
  template <std::unsigned_integral T> void get(T &Value) {
    Value = static_cast<T>(number());
  }
  void get(std::string &Text) {
    uint64_t Index = number();
    if (Index == Strings.size()) {
      uint64_t Size = number();
      require(Size <= Rest.size());
      Strings.push_back(Rest.take_front(Size));
      Rest = Rest.substr(Size);
    }
    require(Index < Strings.size());
    Text = Failed ? llvm::StringRef() : Strings[Index];
  }
  template <class T> void get(std::vector<T> &Values) {
    constexpr unsigned MaxDepth = 64;
    constexpr uint64_t MaxReserved = 1024;
    uint64_t Count = number();
    require(++Depth <= MaxDepth && Count <= Rest.size());
    Values.reserve(std::min(Count, MaxReserved));
    for (; Count && !Failed; --Count)
      get(Values.emplace_back());
    --Depth;
  }
  template <class T, class U> void get(std::pair<T, U> &Value) {
    (*this)(Value.first, Value.second);
  }
  template <class T> void get(std::optional<T> &Value) {
    if (number())
      get(Value.emplace());
    else
      Value.reset();
  }
  template <class T>
    requires std::is_class_v<T>
  void get(T &Value) {
    transfer(*this, Value);
  }

  llvm::StringRef Rest;
  unsigned Version;
  std::vector<llvm::StringRef> Strings;
  unsigned Depth = 0;
  bool Failed = false;
};

template <class Archive> void transfer(Archive &A, Place &Where) {
  A(Where.File, Where.Line, Where.Column);
}

template <class Archive> void transfer(Archive &A, Problem &Trouble) {
  A.choice(Trouble.Level, Severity::Error);
  A(Trouble.Where, Trouble.Message);
}

template <class... T> std::string encode(const T &...Values) {
  ArchiveWriter Writer;
  Writer(Values...);
  return Writer.take();
}

template <class... T>
[[nodiscard]] bool decode(llvm::StringRef Bytes, T &...Values) {
  ArchiveReader Reader(Bytes);
  Reader(Values...);
  return Reader.succeeded();
}

/// \p Bytes with a checksum in front, for a file that others may damage.
std::string seal(llvm::StringRef Bytes);
/// The bytes that were sealed, unless they have changed.
std::optional<llvm::StringRef> unseal(llvm::StringRef Sealed);

} // namespace objclayout

#endif

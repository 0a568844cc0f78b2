// What all JSON outputs share, on top of llvm::json::OStream.

#ifndef OBJCLAYOUT_REPORT_JSON_H
#define OBJCLAYOUT_REPORT_JSON_H

#include "report/Report.h"
#include "llvm/Support/JSON.h"

namespace objclayout {

using JsonStream = llvm::json::OStream;

/// Any bytes as a string; json::Value itself asserts that they are UTF-8. The
/// result may point into \p Bytes.
inline llvm::json::Value text(llvm::StringRef Bytes) {
  if (llvm::json::isUTF8(Bytes))
    return Bytes;
  return llvm::json::fixUTF8(Bytes);
}

inline llvm::json::Value textOrNull(llvm::StringRef Bytes) {
  return Bytes.empty() ? nullptr : text(Bytes);
}

void writeStrings(JsonStream &Json, llvm::StringRef Key, const auto &Strings) {
  Json.attributeArray(Key, [&] {
    for (const auto &Each : Strings)
      Json.value(text(Each));
  });
}

/// An array with an object for each of \p Items, filled by `Members(Item)`.
void writeObjects(JsonStream &Json, llvm::StringRef Key, const auto &Items,
                  auto Members) {
  Json.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      Json.object([&] { Members(Item); });
  });
}

/// The same with each object on one line, so that reports diff and grep well.
/// They are filled by `Members(Line, Item)`.
void writeRecords(JsonStream &Json, llvm::StringRef Key, const auto &Items,
                  auto Members) {
  Json.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      Json.rawValue([&](llvm::raw_ostream &OS) {
        JsonStream Line(OS);
        Line.object([&] { Members(Line, Item); });
      });
  });
}

/// A whole file: an object of "schemaVersion" and what \p Members writes.
void writeDocument(llvm::raw_ostream &OS,
                   llvm::function_ref<void(JsonStream &)> Members);

// These write keys of the object that is open.

void writePlace(JsonStream &Json, const Place &Where,
                const PathShortener &Shorten);
void writeProblems(JsonStream &Json, llvm::ArrayRef<Problem> Problems,
                   const PathShortener &Shorten);
void writeClass(JsonStream &Json, const ReportRow &Row, const TargetKey &Target,
                const PathShortener &Shorten);

} // namespace objclayout

#endif

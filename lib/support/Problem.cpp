#include "support/Problem.h"
#include "support/Path.h"

using namespace llvm;

namespace objclayout {

StringRef severityName(Severity Level) {
  switch (Level) {
  case Severity::Note:
    return "note";
  case Severity::Warning:
    return "warning";
  case Severity::Error:
    return "error";
  }
  llvm_unreachable("unknown severity");
}

bool hasError(ArrayRef<Problem> Problems) {
  return any_of(Problems, [](const Problem &One) {
    return One.Level == Severity::Error;
  });
}

void mergeProblems(std::vector<Problem> &Problems, ArrayRef<Problem> More) {
  append_range(Problems, More);
  sort(Problems);
  Problems.erase(unique(Problems), Problems.end());
}

std::string placeText(const Place &Where) {
  std::string Text = Where.File;
  if (Where.Line)
    Text += ":" + std::to_string(Where.Line);
  if (Where.Line && Where.Column)
    Text += ":" + std::to_string(Where.Column);
  return Text;
}

namespace {

struct ProblemError : ErrorInfo<ProblemError> {
  explicit ProblemError(Problem Value) : Value(std::move(Value)) {}

  void log(raw_ostream &OS) const override {
    OS << placeText(Value.Where) << ": " << Value.Message;
  }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }

  static inline char ID = 0;
  Problem Value;
};

} // namespace

Error errorAt(const Place &Where, const Twine &Message) {
  return make_error<ProblemError>(
      Problem{Severity::Error, Where, Message.str()});
}

Problem toProblem(Error Failure, const Place &Otherwise) {
  Problem Result;
  handleAllErrors(
      std::move(Failure),
      [&](const ProblemError &Placed) { Result = Placed.Value; },
      [&](const ErrorInfoBase &Other) {
        Result = {Severity::Error, Otherwise, Other.message()};
      });
  return Result;
}

std::string PathShortener::operator()(StringRef Text) const {
  if (Base.empty())
    return Text.str();
  return replacePathPrefix(Text, StringRef(Base).rtrim('/').str() + "/", "");
}

} // namespace objclayout

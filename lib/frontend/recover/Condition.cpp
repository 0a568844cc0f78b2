#include "frontend/recover/Condition.h"
#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace objclayout {

using Terms = ArrayRef<ConditionTerm>;

/// The parts of \p Whole between the \p Operator terms outside parentheses.
static SmallVector<Terms> split(Terms Whole, tok::TokenKind Operator) {
  SmallVector<Terms> Parts;
  size_t Start = 0;
  int Depth = 0;
  for (const auto [Index, Term] : llvm::enumerate(Whole)) {
    Depth += (Term.Kind == tok::l_paren) - (Term.Kind == tok::r_paren);
    if (!Depth && Term.Kind == Operator) {
      Parts.push_back(Whole.slice(Start, Index - Start));
      Start = Index + 1;
    }
  }
  Parts.push_back(Whole.drop_front(Start));
  return Parts;
}

/// Whether it is one term, or all in one pair of parentheses, after any '!'.
static bool isOperand(Terms Whole) {
  Whole = Whole.drop_while(
      [](const ConditionTerm &Term) { return Term.Kind == tok::exclaim; });
  return Whole.size() == 1 ||
         (!Whole.empty() && Whole.front().Kind == tok::l_paren &&
          split(Whole, tok::r_paren).front().size() + 1 == Whole.size());
}

static ConditionTerm evaluate(Terms Whole);

/// One operand that is surely \p Deciding settles an || or an &&.
static ConditionTerm combine(ArrayRef<Terms> Operands, bool Deciding) {
  ConditionTerm Result{.Value = !Deciding};
  for (const Terms Each : Operands) {
    const ConditionTerm Operand = evaluate(Each);
    if (Operand.Value == Deciding && Operand.Guesses.empty())
      return Operand;
    if (Result.Value != Deciding && Operand.Value != !Deciding)
      Result.Value = Operand.Value;
    llvm::append_range(Result.Guesses, Operand.Guesses);
  }
  return Result;
}

static ConditionTerm evaluate(Terms Whole) {
  if (Whole.size() == 1)
    return Whole.front();
  if (isOperand(Whole) && Whole.front().Kind == tok::l_paren)
    return evaluate(Whole.drop_front().drop_back());
  if (isOperand(Whole)) {
    ConditionTerm Result = evaluate(Whole.drop_front());
    if (Result.Value)
      Result.Value = !*Result.Value;
    return Result;
  }
  if (split(Whole, tok::question).size() == 1)
    for (const tok::TokenKind Operator : {tok::pipepipe, tok::ampamp})
      if (const auto Operands = split(Whole, Operator); Operands.size() > 1)
        return combine(Operands, /*Deciding=*/Operator == tok::pipepipe);
  ConditionTerm Result;
  for (const ConditionTerm &Term : Whole)
    llvm::append_range(Result.Guesses, Term.Guesses);
  return Result;
}

std::vector<Assumption> decidingGuesses(Terms Whole) {
  return evaluate(Whole).Guesses;
}

} // namespace objclayout

// Carries values from one copy of a project to another at a different path, as
// CI makes for each job.

#ifndef OBJCLAYOUT_SUPPORT_CHECKOUT_H
#define OBJCLAYOUT_SUPPORT_CHECKOUT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace objclayout {

/// The repository around \p Folder, or else \p Folder itself.
std::string checkoutAround(llvm::StringRef Folder);

/// Replaces one folder with another in every path of a value, including the
/// paths inside messages and compiler flags. It walks a value as an archive
/// does, so it serves any type that has a transfer().
class PathMover {
public:
  PathMover(llvm::StringRef From, llvm::StringRef To) : From(From), To(To) {}

  template <class... T> void operator()(T &...Values) { (visit(Values), ...); }
  template <class Enum> void choice(Enum &, Enum) {}
  void require(bool) {}
  static bool hasVersion(unsigned) { return true; }

private:
  void visit(std::string &Text);
  template <class T> void visit(std::vector<T> &Values) {
    for (T &Value : Values)
      visit(Value);
  }
  template <class T, class U> void visit(std::pair<T, U> &Value) {
    (*this)(Value.first, Value.second);
  }
  template <class T> void visit(std::optional<T> &Value) {
    if (Value)
      visit(*Value);
  }
  template <class T> void visit(T &Value) {
    if constexpr (std::is_class_v<T>)
      transfer(*this, Value);
  }

  llvm::StringRef From, To;
};

} // namespace objclayout

#endif

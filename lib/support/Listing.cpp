#include "support/Listing.h"

using namespace llvm;
using sys::fs::file_type;

namespace objclayout {
namespace {

class Listing : public vfs::detail::DirIterImpl {
public:
  explicit Listing(std::map<std::string, file_type> Children)
      : Remaining(std::move(Children)) {
    advance();
  }

  std::error_code increment() override {
    advance();
    return {};
  }

private:
  void advance() {
    CurrentEntry = {};
    if (!Remaining.empty()) {
      auto Next = Remaining.extract(Remaining.begin());
      CurrentEntry = {std::move(Next.key()), Next.mapped()};
    }
  }

  std::map<std::string, file_type> Remaining;
};

} // namespace

vfs::directory_iterator iterateOver(std::map<std::string, file_type> Children) {
  return {std::make_shared<Listing>(std::move(Children))};
}

} // namespace objclayout

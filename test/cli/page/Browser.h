// A real browser, driven through WebDriver on a local port.

#ifndef OBJCLAYOUT_TEST_CLI_PAGE_BROWSER_H
#define OBJCLAYOUT_TEST_CLI_PAGE_BROWSER_H

#include "test/support/Workspace.h"
#include "llvm/Support/Program.h"

namespace objclayout::test {

enum class Engine { Chromium, WebKit };

/// A step that the browser refuses fails the test.
class Browser {
public:
  explicit Browser(Engine Kind);
  Browser(const Browser &) = delete;
  Browser &operator=(const Browser &) = delete;
  ~Browser();

  bool isRunning() const { return !Session.empty(); }
  void go(const std::string &Url);
  void back();
  /// Later steps apply to the page's first frame, or to the page again.
  void enterFrame();
  void leaveFrame();

  /// With the mouse and the keyboard, on the first element at an XPath.
  void click(const std::string &Path);
  void type(const std::string &Path, const std::string &Keys);

  /// The value of a JavaScript expression, as a string.
  std::string evaluate(const std::string &Expression);
  /// The same once it is \p Expected, or once it has had ample time to be.
  std::string await(const std::string &Expression, const std::string &Expected);

private:
  Result request(llvm::StringRef Method, const std::string &Path,
                 const llvm::json::Value &Body);
  llvm::json::Value post(const std::string &Path,
                         std::initializer_list<llvm::json::Object::KV> Body);
  std::string find(const std::string &Path);

  Workspace Dir;
  std::string Address, Session;
  llvm::sys::ProcessInfo Driver;
};

} // namespace objclayout::test

#endif

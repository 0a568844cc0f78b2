// A scratch folder in which a test writes files and runs real programs.

#ifndef OBJCLAYOUT_TEST_SUPPORT_WORKSPACE_H
#define OBJCLAYOUT_TEST_SUPPORT_WORKSPACE_H

#include "llvm/Support/JSON.h"
#include <ostream>
#include <string>
#include <vector>

namespace objclayout::test {

struct Result {
  int Status = 0;
  std::string Out, Err;

  /// The standard output as JSON. Fails the test if it is not.
  llvm::json::Object json() const;
  /// The first class of this name in a JSON report. Fails the test if absent.
  llvm::json::Object classNamed(llvm::StringRef Name) const;
  /// A class's unalignedInstanceSize as "20", "~20", ">=20" or "unknown".
  std::string size(llvm::StringRef Name) const;

  friend std::ostream &operator<<(std::ostream &OS, const Result &Run) {
    return OS << "exit " << Run.Status << "\n" << Run.Out << Run.Err;
  }
};

class Workspace {
public:
  Workspace();
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  ~Workspace();

  const std::string &root() const { return Root; }
  std::string path(llvm::StringRef Name) const;
  /// Creates folders as needed, and returns the absolute path.
  std::string write(llvm::StringRef Name, llvm::StringRef Text) const;
  std::string read(llvm::StringRef Name) const;
  /// Copies the contents of a folder under test/cases into the workspace.
  void copyCase(llvm::StringRef Folder) const;

  /// Runs objc-layout here, with a cache folder of the workspace's own.
  Result run(const std::vector<std::string> &Arguments) const;
  /// The same with "--format json" put first.
  Result report(std::vector<std::string> Arguments) const;
  /// Runs any program here; a bare name is looked up in PATH.
  Result exec(const std::vector<std::string> &Command) const;

private:
  std::string Scratch, Root;
};

std::string programPath();
/// A path in the source tree, such as "test/cases/reports".
std::string projectPath(llvm::StringRef Name);
/// One of LLVM's programs, such as "clang" or "ld64.lld".
std::string llvmTool(llvm::StringRef Name);
/// Clang, with the flags to compile and link against the system's GNUstep.
std::vector<std::string> clangForGnustep();
/// Chromium or Google Chrome.
std::string browserPath();
/// The sorted names of the folders in a folder under test/cases.
std::vector<std::string> casesIn(llvm::StringRef Folder);

} // namespace objclayout::test

#endif

// Programs and findings built by hand, for the tests of the formats.

#ifndef OBJCLAYOUT_TEST_UNIT_REPORT_FORMATSAMPLE_H
#define OBJCLAYOUT_TEST_UNIT_REPORT_FORMATSAMPLE_H

#include "report/Writers.h"

namespace objclayout::test {

struct SampleIvar {
  std::string Name, Type;
  uint64_t Size; ///< Its alignment too.
};

/// A class in /project/NAME.m, whose ivars begin after isa.
ClassFacts sampleClass(llvm::StringRef Name, llvm::StringRef Superclass,
                       llvm::ArrayRef<SampleIvar> Ivars = {});

/// 42 bytes that could be 27: it allocates 48 and could allocate 32.
ClassFacts paddedCard();

/// One unit for each triple, all with the same classes.
Program linkSample(const std::vector<ClassFacts> &Classes,
                   llvm::ArrayRef<llvm::StringRef> Triples = {
                       "arm64-apple-ios17.0"});

/// The report as it is shown in /project.
inline Report sampleReport(const Program &Linked,
                           std::optional<llvm::ArrayRef<Finding>> Findings,
                           ReportRequest Request) {
  Request.Shorten = {"/project"};
  // The report points into the savings, which only the next one replaces.
  static std::optional<Savings> Saved;
  return makeReport(Linked, Saved.emplace(Linked, EditScope()), Findings,
                    Request);
}

template <typename Writer, typename Value>
std::string written(Writer Write, const Value &Shown) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Write(OS, Shown);
  return Text;
}

/// Compares with a file in test/cases/formats, or rewrites that file if
/// OBJCLAYOUT_UPDATE_GOLDEN is set.
void expectGolden(llvm::StringRef Name, llvm::StringRef Text);

} // namespace objclayout::test

#endif

#include "measured/Snapshot.h"
#include "llvm/Support/raw_ostream.h"
#include <set>

using namespace llvm;

namespace objclayout {

static constexpr StringLiteral ProgramText =
#include "SnapshotProgram.m.inc"
    ;

std::vector<std::string> outsideSuperclasses(const Program &Linked) {
  std::set<std::string> Names;
  for (const ClassLayout *Class : Linked.withoutSystemSizes().Listed)
    if (!Class->HiddenSuperclass.empty())
      Names.insert(Class->HiddenSuperclass);
  for (const ClassLayout &Class : Linked.Layouts)
    if (Class.OutsideSuper && Class.OutsideSuper->Measured)
      Names.insert(Class.OutsideSuper->Name);
  return {Names.begin(), Names.end()};
}

void writeSnapshotProgram(ArrayRef<std::string> Classes, raw_ostream &Out) {
  const size_t Default = ProgramText.find("#ifdef WANTED");
  Out << ProgramText.take_front(Default);
  if (!Classes.empty()) {
    Out << "#define WANTED";
    for (StringRef Name : Classes)
      (Out << " \\\n    \"").write_escaped(Name) << "\",";
    Out << "\n\n";
  }
  Out << ProgramText.drop_front(Default);
}

} // namespace objclayout

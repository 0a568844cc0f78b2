// Short ways to read a binary in a test.

#ifndef OBJCLAYOUT_TEST_UNIT_MACHO_READING_H
#define OBJCLAYOUT_TEST_UNIT_MACHO_READING_H

#include "macho/MachOReader.h"
#include "gmock/gmock.h"

namespace objclayout::test {

inline std::vector<UnitFacts> unitsOf(llvm::StringRef Path) {
  auto Units = readBinary(Path);
  if (Units)
    return std::move(*Units);
  ADD_FAILURE() << toString(Units.takeError());
  return {};
}

inline UnitFacts onlyUnitOf(llvm::StringRef Path) {
  std::vector<UnitFacts> Units = unitsOf(Path);
  EXPECT_EQ(Units.size(), 1u);
  return Units.empty() ? UnitFacts() : Units.front();
}

inline ClassFacts classOf(llvm::StringRef Path, llvm::StringRef Name) {
  for (ClassFacts &Class : onlyUnitOf(Path).Classes)
    if (Class.Name == Name)
      return std::move(Class);
  ADD_FAILURE() << "no class " << Name.str();
  return {};
}

inline std::string errorOf(llvm::StringRef Path) {
  return toString(readBinary(Path).takeError());
}

} // namespace objclayout::test

#endif

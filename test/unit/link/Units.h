// Facts built by hand, as a compiler would have laid them out.

#ifndef OBJCLAYOUT_TEST_UNIT_LINK_UNITS_H
#define OBJCLAYOUT_TEST_UNIT_LINK_UNITS_H

#include "test/support/HandMadeClasses.h"
#include "gmock/gmock.h"

namespace objclayout::test {

using Role = LinkInput::Role;

/// Each ivar is as aligned as it is large, and they follow \p Visible bytes.
inline ClassFacts compiled(const std::string &Name, const std::string &Super,
                           const std::vector<uint64_t> &IvarSizes = {},
                           uint64_t Visible = 8) {
  ClassFacts Class{.Name = Name,
                   .Superclass = Super,
                   .Interface = {"/p/" + Name + ".h", 1},
                   .SuperclassHeader = "/p/" + Super + ".h",
                   .VisibleSuperclassSize = Visible};
  for (const uint64_t Size : IvarSizes)
    Class.Ivars.push_back(
        {{"", "T", FieldFacts::Form::Integer, 0, Size, Size, Size}});
  layOutByHand(Class);
  for (IvarFacts &Ivar : Class.Ivars)
    Ivar.Name = "_at" + std::to_string(Ivar.offset());
  return Class;
}

inline ClassFacts declaredOnly(ClassFacts Class) {
  Class.HasImplementation = false;
  return Class;
}

/// Collects units, links them, and answers questions about the result.
class LinkTest : public testing::Test {
protected:
  UnitFacts &add(const std::string &File, std::vector<ClassFacts> Classes,
                 Role Use = Role::Listed) {
    auto Unit = std::make_shared<UnitFacts>();
    Unit->File = "/p/" + File;
    Unit->Triple = "arm64-apple-ios15.0.0";
    for (ClassFacts &Class : Classes)
      Class.Where = {Unit->File, 3};
    Unit->Classes = std::move(Classes);
    Inputs.push_back({Unit, Use});
    return *Unit;
  }

  void link() { Linked = llvm::cantFail(linkProgram(Inputs, Options)); }
  std::string linkError() {
    return toString(linkProgram(Inputs, Options).takeError());
  }

  const ClassLayout &get(llvm::StringRef Name) const {
    for (const ClassLayout *Class : Linked.Listed)
      if (Class->Facts->Name == Name)
        return *Class;
    llvm::reportFatalUsageError(Name + " is not listed");
  }

  /// "Base=12 Near~16 Sub>=32 Bad=?"
  std::string sizes() {
    link();
    std::string Text;
    for (const ClassLayout *Class : Linked.Listed) {
      Text += (Text.empty() ? "" : " ") + Class->Facts->Name;
      Text += Class->Level == Certainty::LowerBound ? ">="
              : Class->Level == Certainty::Estimate ? "~"
                                                    : "=";
      Text += Class->Level == Certainty::Unknown
                  ? "?"
                  : std::to_string(Class->Size.Unaligned);
    }
    return Text;
  }

  std::vector<LinkInput> Inputs;
  LinkOptions Options;
  Program Linked;
};

} // namespace objclayout::test

#endif

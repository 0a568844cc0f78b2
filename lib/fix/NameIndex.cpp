#include "fix/NameIndex.h"
#include "pack/Plan.h"
#include "syntax/SourceFile.h"

using namespace llvm;

namespace objclayout {

/// With more subclasses than this, any file is taken to hold one.
constexpr size_t MaxFamily = 256;

NameIndex::NameIndex(const Program &Linked) {
  for (const ClassLayout &Class : Linked.Layouts) {
    Mentions.try_emplace(Class.Facts->Name);
    if (mayFreeBytes(Class))
      for (const IvarFacts &Ivar : Class.Facts->Ivars)
        if (Ivar.Block)
          Mentions.try_emplace(Ivar.Name);
  }
}

void NameIndex::addFile(StringRef Path, StringRef Text) {
  const unsigned File = Files.size();
  Files.push_back(Path);
  const char *MacroEnd = Text.data();
  forEachWord(Text, [&](StringRef Word) {
    const size_t Offset = Word.data() - Text.data();
    if (Word == "define" && Word.data() >= MacroEnd) {
      size_t End = Text.find('\n', Offset);
      while (End != StringRef::npos &&
             Text.take_front(End).rtrim(" \t\r").ends_with("\\"))
        End = Text.find('\n', End + 1);
      MacroEnd = Text.take_front(End).end();
    }
    const auto Found = Mentions.find(Word);
    if (Found == Mentions.end())
      return;
    if (Found->second.empty() || Found->second.back().File != File)
      Found->second.push_back({File});
    Found->second.back().IsUnscoped |=
        Word.data() < MacroEnd ||
        Text.take_front(Offset).rtrim().ends_with("->");
  });
}

/// A bare name is an ivar only in a method of the class or of a subclass.
bool NameIndex::namesFamily(unsigned File, const ClassLayout &Class) const {
  SmallVector<const ClassLayout *, 16> Family = {&Class};
  for (size_t Next = 0; Next < Family.size(); ++Next) {
    if (Family.size() + Family[Next]->Subclasses.size() > MaxFamily ||
        std::ranges::binary_search(Mentions.at(Family[Next]->Facts->Name), File,
                                   {}, &Mention::File))
      return true;
    append_range(Family, Family[Next]->Subclasses);
  }
  return false;
}

bool NameIndex::isNamed(const ClassLayout &Class, StringRef Ivar,
                        ArrayRef<StringRef> Except) const {
  const auto Found = Mentions.find(Ivar);
  // A name that is everywhere is not worth the search.
  if (Found == Mentions.end() || Found->second.size() > MaxFamily)
    return true;
  return any_of(Found->second, [&](const Mention &Use) {
    return !is_contained(Except, Files[Use.File]) &&
           (Use.IsUnscoped || namesFamily(Use.File, Class));
  });
}

} // namespace objclayout

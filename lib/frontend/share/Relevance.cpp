#include "frontend/share/Relevance.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaObjC.h"

using namespace clang;

namespace objclayout {

using Word = StatementWords::Word;

Relevance::Relevance(Sema &Actions, const Timeline &Time,
                     const StatementWords &Text)
    : TakesAll(false), Text(&Text), Time(&Time) {
  const Outline &Lines = Text.outline();
  const FileID Source = Actions.getSourceManager().getMainFileID();
  std::vector<const Word *> Roots;
  for (const SegmentId In : Time.order())
    for (const Word &Each : Text.wordsIn(In)) {
      if (Each.Declares != Word::Role::None)
        (Each.Declares == Word::Role::Name ? NameDeclarers
                                           : MemberDeclarers)[Each.Name]
            .push_back(Each.Statement);
      if (Each.IsAlwaysUsed)
        Roots.push_back(&Each);
      if (Each.Statement != StatementWords::NoStatement &&
          Text.actsUnnamed(Each.Statement))
        addStatement(Each.Statement);
    }

  for (const Word *Each : Roots) {
    addWord(*Each);
    const Container *Class = Each->Statement == StatementWords::NoStatement
                                 ? nullptr
                                 : Lines[Each->Statement].Parent;
    if (Class && Class->Name == Each->Name &&
        (Class->Kind == Container::Form::Implementation ||
         (Class->Kind == Container::Form::Interface &&
          Time[Each->In].File == Source)))
      addClass(Actions, Class->Name);
  }
  while (!Unread.empty() && !TakesAll) {
    const unsigned Next = Unread.back();
    Unread.pop_back();
    for (const Word &Each : Text.wordsOf(Next))
      addWord(Each);
  }
}

void Relevance::addStatement(unsigned Index) {
  const auto Words = Text->wordsOf(Index);
  if ((Words.empty() || Time->isVisible(Words.begin()->In)) &&
      Statements.insert(Index).second)
    Unread.push_back(Index);
}

void Relevance::addWord(const Word &Use) {
  Mentions.insert({Use.Name, Use.In});
  auto &Declarers = Use.IsMemberUse ? MemberDeclarers : NameDeclarers;
  if (const auto Entry = Declarers.find(Use.Name); Entry != Declarers.end())
    for (const unsigned Index : std::exchange(Entry->second, {})) {
      addStatement(Index);
      TakesAll |= Text->isSpecialization(Index);
    }
}

/// A function or a type that is declared in it counts only if it is named.
void Relevance::addContainer(const Container *Each) {
  if (!Each || Each->Kind == Container::Form::Category ||
      Each->Kind == Container::Form::CategoryImplementation ||
      !Containers.insert(Each).second)
    return;
  const Outline &Lines = Text->outline();
  for (const unsigned Index : Lines.statementsOf(*Each))
    if (Lines[Index].Kind != Statement::Form::Other)
      addStatement(Index);
}

void Relevance::addContainersNamed(const IdentifierInfo *Name) {
  for (const Container *Each : Text->outline().containersNamed(Name))
    addContainer(Each);
}

void Relevance::addProtocol(const ObjCProtocolDecl &Protocol) {
  if (!Containers.insert(&Protocol).second)
    return;
  addContainersNamed(Protocol.getIdentifier());
  for (const ObjCProtocolDecl *Base : Protocol.protocols())
    addProtocol(*Base);
}

/// The ancestors are taken from the AST, which also has those of the SDK.
void Relevance::addClass(Sema &Actions, const IdentifierInfo *Name) {
  const Outline &Lines = Text->outline();
  addContainersNamed(Name);
  for (const ObjCInterfaceDecl *Class =
           Actions.ObjC().getObjCInterfaceDecl(Name, {});
       Class && Containers.insert(Class).second;
       Class = Class->getSuperClass()) {
    addContainersNamed(Class->getIdentifier());
    // It may be written with an alias of the name.
    for (const ObjCCategoryDecl *Extension : Class->known_extensions())
      for (const unsigned Index : Lines.statementsAt(Extension->getLocation()))
        addContainer(Lines[Index].Parent);
    for (const ObjCProtocolDecl *Protocol : Class->all_referenced_protocols())
      addProtocol(*Protocol);
  }
}

bool Relevance::hasStatementAt(SourceLocation Loc) const {
  if (TakesAll)
    return true;
  const Outline::Range Around = Text->outline().statementsAt(Loc);
  const SegmentId In = Time->segmentAt(Loc);
  return Time->isVisible(In) &&
         (Around.empty() || (*Time)[In].IsSdk ||
          llvm::any_of(Around, [&](unsigned Index) {
            return hasStatement(Index) ||
                   Text->outline()[Index].Kind == Statement::Form::Head;
          }));
}

} // namespace objclayout

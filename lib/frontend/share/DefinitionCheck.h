// Checks what a name alone does not show: that the definitions which the file's
// text and classes rest on are those that it would have had.
//
// "Foo *" needs only that Foo is declared, and the NameTable sees to that. But
// a field needs the struct's definition, a template's instance needs the right
// specialization, and a class's layout needs its superclasses, their protocols
// and all their extensions, none of which the text need mention.

#ifndef OBJCLAYOUT_FRONTEND_SHARE_DEFINITIONCHECK_H
#define OBJCLAYOUT_FRONTEND_SHARE_DEFINITIONCHECK_H

#include "frontend/share/NameTable.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

namespace objclayout {

class DefinitionCheck {
public:
  DefinitionCheck(clang::Sema &Actions, Timeline &Time, NameTable &Names)
      : Actions(Actions), Time(Time), Names(Names) {}

  /// The text being parsed needs \p Tag to be complete.
  void addUse(Outline::Range Statements, const clang::TagDecl &Tag);
  /// The text being parsed has had a variable or a function instantiated.
  void addInstance(const clang::ValueDecl &Value);
  /// An error in \p Reader has a note that points into \p Other.
  struct Cause {
    SegmentId Reader, Other;
    clang::SourceLocation ErrorAt, NoteAt;
    unsigned Error; ///< Its ID.
    /// The two declare one thing in different ways.
    bool IsClash;
  };
  void addCause(Cause Found) { Causes.push_back(Found); }
  /// Instantiating a template for \p Cause gave an error in \p Pattern.
  void addInstantiationError(SegmentId Pattern, SegmentId Cause) {
    FailedFor[Pattern].insert(Cause);
  }

  void beginFile() { CheckedForClasses.clear(); }
  /// Checks all the segments of the file.
  void check(const Relevance &Relevant);
  /// Checks a class that the file reports, as it stood in \p Reader.
  void checkClass(clang::ObjCInterfaceDecl &Class, SegmentId Reader);
  void checkDefinition(const clang::Decl *Definition, SegmentId Reader);

private:
  /// A tag that came from a template.
  struct Instance {
    SegmentId DoneIn = NoSegment;
    llvm::SmallSetVector<const clang::TagDecl *, 2> Uses;
  };

  /// Whether the file is known to need a definition.
  enum class Need { Certain, Possible };

  SegmentId segmentOf(const clang::Decl &Declaration) const {
    return Time.segmentAt(Declaration.getLocation());
  }
  void checkTag(const clang::TagDecl &Tag, SegmentId Reader, Need How);
  bool mayName(const clang::TemplateArgument &Argument, SegmentId Reader) const;
  bool mayName(const clang::Decl &Declaration, SegmentId Reader) const;
  SegmentId firstPossibleUse(const clang::Decl &Instance, SegmentId From) const;
  void checkValues();
  void checkCause(const Cause &Each);
  void checkIvarType(clang::QualType Type, SegmentId Reader);
  void checkProtocol(const clang::ObjCProtocolDecl &Protocol, SegmentId Reader);
  template <class Container>
  bool mayDeclare(const Container &Text,
                  const clang::ObjCContainerDecl::PropertyMap &Wanted);
  void checkExtensions(const clang::ObjCInterfaceDecl &Class,
                       const clang::ObjCInterfaceDecl &Reported,
                       SegmentId Reader);

  clang::Sema &Actions;
  Timeline &Time;
  NameTable &Names;
  /// Each with the statement that has the use.
  llvm::DenseMap<SegmentId,
                 llvm::SetVector<std::pair<const clang::TagDecl *, unsigned>>>
      UsesBySegment;
  llvm::DenseMap<const clang::TagDecl *, Instance> Instances;
  /// The instances of the project's variables and functions, with the segments
  /// of their patterns and their first uses, and the tags that any needed.
  std::vector<std::tuple<const clang::ValueDecl *, SegmentId, SegmentId>>
      Values;
  llvm::SetVector<const clang::ClassTemplateSpecializationDecl *> UsesByValues;
  std::vector<Cause> Causes;
  llvm::DenseMap<SegmentId, llvm::SmallSetVector<SegmentId, 2>> FailedFor;
  /// What has been checked for this file. Only its first use can fail.
  llvm::DenseSet<const clang::Decl *> CheckedTags, CheckedForClasses;
};

} // namespace objclayout

#endif

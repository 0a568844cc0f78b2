#include "frontend/recover/HiddenExtensions.h"
#include "frontend/extract/Places.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace objclayout {

static bool soundsPrivate(StringRef Name) {
  return llvm::any_of(
      std::array{"priv", "internal", "protected", "subclass", "extension",
                 "ivars", "project"},
      [&](StringRef Word) { return Name.contains_insensitive(Word); });
}

static bool mayExtend(const MissingHeader &Header, StringRef Class) {
  StringRef Stem = llvm::sys::path::stem(Header.Name);
  if (Stem.ends_with("-Swift"))
    return false;
  if (StringRef Rest = Stem; Rest.consume_front_insensitive(Class))
    return Rest.empty() || !isAlphanumeric(Rest.front()) || soundsPrivate(Rest);
  // "Other+Private.h" is about Other, but "Internal.h" may be about any class.
  return !Header.IsAngled && !Stem.contains('+') && soundsPrivate(Stem);
}

std::optional<Cause> findExtensionByName(const ObjCInterfaceDecl &Class,
                                         const Gaps &Found) {
  const SourceManager &Sources = Class.getASTContext().getSourceManager();
  if (Found.Headers.empty() || Sources.isInSystemHeader(Class.getLocation()))
    return std::nullopt;
  std::string OwnHeader = placeOf(Sources, Class.getLocation()).File;
  for (const MissingHeader &Header : Found.Headers) {
    if (!mayExtend(Header, Class.getName()) &&
        !mayExtend(Header, llvm::sys::path::stem(OwnHeader)))
      continue;
    Cause Why = Header.cause();
    Why.Reason += ", which may add ivars to " + Class.getNameAsString();
    return Why;
  }
  return std::nullopt;
}

static bool hasProperty(ObjCInterfaceDecl &Class, const IdentifierInfo *Name) {
  Selector Getter = Class.getASTContext().Selectors.getNullarySelector(Name);
  for (bool IsInstance : {true, false})
    if (Class.lookupMethod(Getter, IsInstance) ||
        Class.lookupPrivateMethod(Getter, IsInstance))
      return true;
  return Class.FindPropertyDeclaration(
             Name, ObjCPropertyQueryKind::OBJC_PR_query_unknown) ||
         llvm::is_contained<StringRef>(
             {"class", "new", "copy", "mutableCopy", "init", "self"},
             Name->getName());
}

/// The built-in SDK lists neither methods nor the properties of categories.
static bool allPropertiesAreKnown(const ObjCInterfaceDecl &Class,
                                  const Evidence &Known) {
  for (const ObjCInterfaceDecl *Link = &Class; Link->getSuperClass();
       Link = Link->getSuperClass())
    if (Known.UsesBuiltinSdk &&
        Known.Sources.isInSystemHeader(Link->getLocation()))
      return false;
  return true;
}

std::optional<Cause> findExtensionByUse(ObjCInterfaceDecl &Class,
                                        const Evidence &Known) {
  auto Uses = Known.Found.MemberUses.find(Known.subject());
  if (Uses == Known.Found.MemberUses.end())
    return std::nullopt;
  bool CanJudgeProperties = allPropertiesAreKnown(Class, Known);
  for (const Gaps::MemberUse &Use : Uses->second) {
    if (Use.IsProperty ? !CanJudgeProperties || hasProperty(Class, Use.Name)
                       : Class.lookupInstanceVariable(Use.Name) != nullptr)
      continue;
    Cause Why = Known.Found.firstLocalHeader()->cause();
    Why.Reason += ", which may declare '" + Use.Name->getName().str() + "'";
    Why.Where = placeOf(Known.Sources, Use.Loc);
    return Why;
  }
  return std::nullopt;
}

} // namespace objclayout

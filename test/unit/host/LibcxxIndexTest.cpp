// The index of libc++ is made from raw words. This holds it to what Clang finds
// when it parses every header: nothing may be left out for want of a name
// unless that name is the only way to it.

#include "frontend/host/Invocation.h"
#include "libcxx/Index.h"
#include "sdk/BuiltinSdk.h"
#include "sdk/Embedded.h"
#include "support/Archive.h"
#include "support/Path.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/ADT/StringSet.h"
#include "gtest/gtest.h"

using namespace clang;
using namespace objclayout;

namespace {

using Names = llvm::StringSet<>;
using Passages = std::vector<libcxx::Passage>;

/// The template that a type names outright, if any.
const NamedDecl *templateOf(QualType Type) {
  const auto *Special = Type->getAs<TemplateSpecializationType>();
  return Special ? Special->getTemplateName().getAsTemplateDecl() : nullptr;
}

const NamedDecl *classOf(QualType Type) {
  const NamedDecl *Template = templateOf(Type);
  return Template ? Template : Type->getAsTagDecl();
}

QualType withoutIndirection(QualType Type) {
  return Type->isPointerOrReferenceType() ? Type->getPointeeType() : Type;
}

void addName(const NamedDecl *Named, Names &All) {
  if (Named && Named->getIdentifier())
    All.insert(Named->getName());
}

/// A specialization is chosen only for these types, and a template's arguments
/// are deduced only from these.
void addTypesThatMustOccur(const Decl &Each, Names &All) {
  ArrayRef<TemplateArgument> Arguments;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Each))
    Arguments = Class->getTemplateArgs().asArray();
  else if (const auto *Value = dyn_cast<VarTemplateSpecializationDecl>(&Each))
    Arguments = Value->getTemplateArgs().asArray();
  for (const TemplateArgument &Argument : Arguments)
    for (const TemplateArgument &Item :
         Argument.getKind() == TemplateArgument::Pack ? Argument.pack_elements()
                                                      : ArrayRef(Argument)) {
      if (Item.getKind() == TemplateArgument::Template)
        addName(Item.getAsTemplate().getAsTemplateDecl(), All);
      if (Item.getKind() != TemplateArgument::Type)
        continue;
      addName(classOf(withoutIndirection(Item.getAsType())), All);
    }
  if (const auto *Function = dyn_cast<FunctionDecl>(&Each))
    for (const ParmVarDecl *Parameter : Function->parameters())
      if (!Parameter->hasDefaultArg() &&
          Parameter->getType()->isDependentType())
        addName(templateOf(withoutIndirection(Parameter->getType())), All);
}

/// Whether it bears on its class, or is found, with no mention of its name.
bool actsUnnamed(const Decl &Each) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Each);
  const auto *Space = dyn_cast<NamespaceDecl>(&Each);
  return isa<FieldDecl, IndirectFieldDecl>(Each) ||
         (Space && Space->isInline()) || (Method && Method->isVirtual());
}

/// Adds the names without any of which nothing can come to the declaration.
void addWaysTo(const Decl &Each, Names &All) {
  if (isa<TranslationUnitDecl>(Each))
    return;
  if (const auto *Guide = dyn_cast<CXXDeductionGuideDecl>(&Each))
    addName(Guide->getDeducedTemplate(), All);
  else if (const auto *Friend = dyn_cast<FriendDecl>(&Each))
    addName(classOf(Friend->getFriendType()->getType()), All);
  else if (!actsUnnamed(Each))
    addName(dyn_cast<NamedDecl>(&Each), All);
  addTypesThatMustOccur(Each, All);
  for (const DeclContext *Outer :
       {Each.getDeclContext(), Each.getLexicalDeclContext()})
    addWaysTo(*cast<Decl>(Outer->getRedeclContext()), All);
}

bool needsBody(const FunctionDecl &Function) {
  return Function.isConstexpr() ||
         Function.getDeclaredReturnType()->getContainedAutoType();
}

bool isNeverNeeded(const Decl &Each) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Each))
    return Class->getSpecializationKind() ==
           TSK_ExplicitInstantiationDeclaration;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Each))
    return Function->getQualifier() && !needsBody(*Function);
  return isa<StaticAssertDecl, EmptyDecl>(Each) &&
         Each.getDeclContext()->isFileContext();
}

class IndexJudge {
public:
  IndexJudge(const libcxx::Index &All, const SourceManager &Sources)
      : All(All), Sources(Sources) {
    for (const auto &[Name, Each] : llvm::zip(All.Names, All.Headers))
      Headers[(sdk::LibcxxDir + "/" + StringRef(Name).trim("<>")).str()] =
          &Each;
  }

  void judge(const Decl &Outer) {
    const Decl *Each = &Outer;
    if (const auto *Friend = dyn_cast<FriendDecl>(Each);
        Friend && Friend->getFriendDecl())
      Each = Friend->getFriendDecl();
    if (const auto *Template = dyn_cast<TemplateDecl>(Each);
        Template && Template->getTemplatedDecl())
      Each = Template->getTemplatedDecl();
    if (Each->isImplicit())
      return;
    if (!isa<NamespaceDecl, LinkageSpecDecl>(Each) && !judgeOwnText(*Each))
      return;
    if (isa<NamespaceDecl, LinkageSpecDecl, TagDecl>(Each))
      for (const Decl *Inner : cast<DeclContext>(Each)->decls())
        judge(*Inner);
  }

  unsigned Judged = 0, FoundByName = 0;

private:
  const Passages *headerOf(SourceLocation Loc) const {
    return Headers.lookup(Sources.getFilename(Sources.getExpansionLoc(Loc)));
  }

  std::optional<unsigned> ownerOf(SourceLocation Loc) const {
    const unsigned Offset = Sources.getDecomposedExpansionLoc(Loc).second;
    for (const libcxx::Passage &Each : *headerOf(Loc))
      if (Offset - Each.Offset < Each.Length)
        return Each.Owner;
    return std::nullopt;
  }

  /// Returns whether its members are to be judged too.
  bool judgeOwnText(const Decl &Each) {
    if (!headerOf(Each.getLocation()) || isNeverNeeded(Each))
      return false;
    ++Judged;
    const std::string Place = Each.getLocation().printToString(Sources);
    const std::optional<unsigned> Owner = ownerOf(Each.getLocation());
    if (Owner <= libcxx::Passage::Directives) {
      ADD_FAILURE() << Place << " is in no declaration";
      return false;
    }
    Names Ways = {"std"};
    addWaysTo(Each, Ways);
    const std::vector<libcxx::NameId> &Needs = All.Declarations[*Owner].Needs;
    FoundByName += Needs.size() > 1;
    for (const libcxx::NameId Name : Needs)
      EXPECT_TRUE(All.Names[Name].starts_with('<') ||
                  Ways.contains(All.Names[Name]))
          << Place << " does not need " << All.Names[Name];

    EXPECT_EQ(ownerOf(Each.getBeginLoc()), Owner) << Place;
    EXPECT_EQ(ownerOf(Each.getEndLoc()), Owner) << Place;
    if (const auto *Function = dyn_cast<FunctionDecl>(&Each);
        Function && needsBody(*Function) &&
        Function->isThisDeclarationADefinition() && Function->getBody())
      for (const Stmt *Step : Function->getBody()->children())
        EXPECT_EQ(ownerOf(Step->getBeginLoc()), Owner) << Place;
    return true;
  }

  const libcxx::Index &All;
  const SourceManager &Sources;
  llvm::StringMap<const Passages *> Headers;
};

std::string importsOfAllHeaders(const libcxx::Index &All) {
  // These need more of the C library than the built-in SDK has.
  const Names Unusable = {"<stdatomic.h>", "<cxxabi.h>"};
  std::string Text;
  for (const std::string &Name :
       ArrayRef(All.Names).take_front(All.Headers.size()))
    if (!Name.starts_with("<__") && !StringRef(Name).contains("/__") &&
        !Unusable.contains(Name))
      Text += "#include " + Name + "\n";
  return Text;
}

struct Dialect {
  unsigned Version;
  std::vector<std::string> Flags;
};

class LibcxxIndex : public testing::TestWithParam<Dialect> {};

TEST_P(LibcxxIndex, AgreesWithClang) {
  const std::string Version = std::to_string(GetParam().Version);
  libcxx::Index All;
  ASSERT_TRUE(decode(sdk::findEmbedded("libcxx/" + Version)->text(), All));

  CompileSetup Setup{.Triple = "arm64-apple-macos14",
                     .Arguments = {"-x", "objective-c++", "-isysroot",
                                   sdk::Sysroot.str(), "-std=gnu++" + Version}};
  llvm::append_range(Setup.Arguments, GetParam().Flags);
  const std::vector<std::string> Words = driverArguments(Setup, false, "");
  const std::unique_ptr<ASTUnit> Unit = tooling::buildASTFromCodeWithArgs(
      importsOfAllHeaders(All), {Words.begin() + 1, Words.end() - 1}, "/All.mm",
      Words.front(), std::make_shared<PCHContainerOperations>(),
      tooling::getClangStripDependencyFileAdjuster(), {}, nullptr,
      sdk::createFileSystem(llvm::Triple(Setup.Triple)));
  ASSERT_TRUE(Unit && !Unit->getDiagnostics().hasErrorOccurred());

  IndexJudge Judge(All, Unit->getSourceManager());
  for (const Decl *Each :
       Unit->getASTContext().getTranslationUnitDecl()->decls())
    Judge.judge(*Each);
  EXPECT_GT(Judge.Judged, 10'000U);
  EXPECT_GT(Judge.FoundByName, Judge.Judged * 9 / 10);
}

// Between them the flags turn on most branches of the headers.
INSTANTIATE_TEST_SUITE_P(
    Versions, LibcxxIndex,
    testing::Values(
        Dialect{11, {"-fobjc-arc"}},
        Dialect{14,
                {"-fno-exceptions", "-fno-rtti", "-target",
                 "x86_64-apple-macos14"}},
        Dialect{17,
                {"-fobjc-arc",
                 "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"}},
        Dialect{20, {"-fobjc-arc", "-D_LIBCPP_ENABLE_EXPERIMENTAL"}},
        Dialect{23, {"-fno-exceptions", "-target", "arm64_32-apple-watchos9"}},
        Dialect{26, {"-fobjc-arc"}}),
    [](const auto &Info) { return std::to_string(Info.param.Version); });

} // namespace

#include "savings/EditScope.h"
#include "files/Recording.h"
#include "project/Project.h"
#include "support/FileKinds.h"
#include "support/Files.h"
#include "support/Lists.h"
#include "support/Path.h"
#include "support/Vendored.h"
#include "syntax/SourceFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace objclayout {

static std::string realPath(StringRef Path) {
  return recorded::realPath(Path).value_or(Path.str());
}

static bool isWithinAny(StringRef Path, ArrayRef<std::string> Folders) {
  return any_of(Folders,
                [&](StringRef Folder) { return isWithin(Path, Folder); });
}

static bool isRepository(StringRef Folder) {
  return any_of(std::array{"/.git", "/.hg", "/.svn"}, [&](StringRef Name) {
    return recorded::exists(Folder + Name);
  });
}

/// Whether code that uses the repository's headers may lie outside it: in the
/// repository that has it as a submodule, or in what a sparse checkout omits.
static bool isPartial(StringRef Repository) {
  return StringRef(recorded::bytesOf(Repository + "/.git").value_or(""))
             .contains("/modules/") ||
         recorded::exists(Repository + "/.git/info/sparse-checkout");
}

static bool holdsProjectFile(StringRef Folder) {
  return any_of(recorded::list(Folder), [](const vfs::directory_entry &Entry) {
    const StringRef Name = sys::path::filename(Entry.path());
    return Name.ends_with(".xcodeproj") || Name.ends_with(".podspec") ||
           is_contained({"Package.swift", "Podfile", ".objc-layout.yml"}, Name);
  });
}

/// The repository around \p Path; else the nearest project folder; else the
/// working directory, if \p Path is in it; else the folder of \p Path.
static std::string rootOf(StringRef Path, StringRef WorkingDirectory) {
  const StringRef Start = recorded::isFolder(Path) ? Path : parent_path(Path);
  // A home folder or the like is nobody's project, even if it is a repository.
  SmallString<256> Home;
  sys::path::home_directory(Home);
  auto MayBeRoot = [&](StringRef Folder) {
    return Folder.size() > 1 && Folder != "/tmp" && !isWithin(Home, Folder);
  };
  for (auto *IsRoot : {isRepository, holdsProjectFile})
    for (StringRef Folder = Start; MayBeRoot(Folder);
         Folder = parent_path(Folder))
      if (IsRoot(Folder))
        return Folder.str();
  return (isWithin(Start, WorkingDirectory) && MayBeRoot(WorkingDirectory)
              ? WorkingDirectory
              : Start)
      .str();
}

/// Whether one of \p Folders has another file under the same trailing path.
static bool hasTwinIn(StringRef File, ArrayRef<std::string> Folders) {
  for (StringRef Tail = File; !(Tail = Tail.split('/').second).empty();)
    for (const std::string &Folder : Folders)
      if (const std::string Twin = Folder + "/" + Tail.str();
          recorded::exists(Twin) && !recorded::isSameFile(Twin, File))
        return true;
  return false;
}

/// Whether the sources of a database are elsewhere, and have twins here.
static bool leadsToOtherCheckout(const ProjectRequest &Request,
                                 ArrayRef<CompileJob> Jobs) {
  std::vector<std::string> Nearby = {Request.WorkingDirectory};
  for (const std::string &Database : Request.Databases) {
    const std::string Real = realPath(Database);
    Nearby.emplace_back(recorded::isFolder(Real) ? Real : parent_path(Real));
  }
  if ((Request.Databases.empty() && !Request.Inputs.empty()) ||
      any_of(Jobs, [&](const CompileJob &Job) {
        return isWithinAny(Job.File, Nearby);
      }))
    return false;
  // The database is often in a build folder within the checkout.
  Nearby.emplace_back(parent_path(Nearby.back()).str());
  constexpr size_t MaxSamples = 16;
  const ArrayRef<CompileJob> Samples = Jobs.take_front(MaxSamples);
  const size_t Twins = count_if(Samples, [&](const CompileJob &Job) {
    return hasTwinIn(Job.File, Nearby);
  });
  return 2 * Twins > Samples.size();
}

static StringRef commonFolderOf(ArrayRef<CompileJob> Jobs) {
  StringRef Common = parent_path(Jobs[0].File);
  for (const CompileJob &Job : Jobs)
    Common = commonFolder(Common, Job.File);
  return Common;
}

/// Adds what the repository at \p Root ignores, or marks as not its own.
static void addForeignPaths(StringRef Root, PathGlobs &Foreign) {
  auto LinesOf = [&](StringRef Name) {
    const std::string Text =
        expectedToOptional(readText((Root + Name).str(), recorded::files()))
            .value_or("");
    std::vector<std::string> Lines;
    for (StringRef Line : split(Text, '\n'))
      if (!Line.trim().empty() && !Line.starts_with("#"))
        Lines.emplace_back(Line.trim());
    return Lines;
  };
  std::vector<std::string> Patterns = LinesOf("/.gitignore");
  for (StringRef Line : LinesOf("/.gitattributes")) {
    SmallVector<StringRef> Words;
    SplitString(Line, Words);
    if (any_of(Words, [](StringRef Word) {
          Word.consume_back("=true");
          return Word == "linguist-generated" || Word == "linguist-vendored";
        }))
      Patterns.emplace_back(Words[0]);
  }
  Foreign.add(Patterns, Root);
}

static std::vector<std::string> systemFolders(const Project &Sources) {
  std::vector<std::string> Folders = {"/usr/include"};
  for (const CompileSetup &Setup : Sources.Setups) {
    // A sysroot may be "/", so only the folders with its headers count.
    for (StringRef Part : {"./usr/include", "./System"})
      if (!Setup.Sdk.empty())
        Folders.push_back(absolutePath(Part, Setup.Sdk));
    for (const SearchPath &Folder : Setup.SearchPaths)
      if (Folder.Kind == SearchPath::System ||
          Folder.Kind == SearchPath::SystemFramework)
        Folders.push_back(Folder.Path);
  }
  sortUnique(Folders);
  return Folders;
}

EditScope editScope(const ProjectRequest &Request, const Project &Sources,
                    std::function<bool(StringRef)> IsExcluded,
                    StringRef CacheDir, unsigned Threads) {
  EditScope Scope{.SystemFolders = systemFolders(Sources),
                  .PublishedHeaders = Sources.PublishedHeaders,
                  .Links = Sources.Links,
                  .IsExcluded = std::move(IsExcluded),
                  .CacheDir = CacheDir.str(),
                  .Threads = Threads};
  const StringRef Here = Request.WorkingDirectory;
  auto AddRoot = [&](StringRef Path) {
    if (!isWithinAny(Path, Scope.Roots))
      Scope.Roots.push_back(rootOf(Path, Here));
  };
  for (const std::string &Input : Request.Inputs)
    AddRoot(Scope.Named.emplace_back(realPath(Input)));
  for (const std::string &Database : Request.Databases)
    AddRoot(realPath(Database));
  if (Scope.Roots.empty())
    AddRoot(Scope.Named.emplace_back(Here));
  const ArrayRef<CompileJob> Jobs = Sources.Jobs;
  Scope.IsOtherCheckout = leadsToOtherCheckout(Request, Jobs);
  // The folder of a binary, a facts file or a build is no part of the project.
  erase_if(Scope.Roots, [&](StringRef Root) {
    return none_of(
        Jobs, [&](const CompileJob &Job) { return isWithin(Job.File, Root); });
  });
  if (Scope.IsOtherCheckout)
    Scope.Roots = {Here.str()};
  else if (Scope.Roots.empty())
    AddRoot(Jobs.empty() || commonFolderOf(Jobs).size() <= 1
                ? Here
                : commonFolderOf(Jobs));

  Scope.IsWholeRepository = all_of(Scope.Roots, [](StringRef Root) {
    return isRepository(Root) && !isPartial(Root);
  });
  for (StringRef Root : make_filter_range(Scope.Roots, isRepository))
    addForeignPaths(Root, Scope.Foreign);
  // A repository that disowns every source merely lies around the project.
  if (all_of(Jobs,
             [&](const CompileJob &Job) {
               return Scope.Foreign.matches(Job.File);
             }) &&
      !Scope.Foreign.empty()) {
    Scope.Foreign = {};
    Scope.IsWholeRepository = false;
  }
  return Scope;
}

std::vector<std::string> EditScope::own() const {
  std::vector<std::string> Paths = Roots;
  append_range(Paths, Named);
  return Paths;
}

/// Whether the comments that open the file say that a program wrote it.
static bool saysGenerated(const SourceFile &File) {
  constexpr unsigned MaxLine = 40;
  std::string Text;
  for (const SourceToken &Token : File.tokens()) {
    if (File.text(Token) == "@" || File.placeOf(Token.Begin).Line > MaxLine)
      break;
    if (Token.Kind == SourceToken::Form::Comment)
      forEachWord(File.text(Token), [&](StringRef Word) {
        Text += (Word.data()[-1] == '@' ? " @" : " ") + Word.lower();
      });
  }
  return any_of(std::array{"@generated", "generated by", "generated with",
                           "generated from", "generated using",
                           "generated file", "generated code", "is generated",
                           "was generated", "autogenerated", "auto generated",
                           "automatically generated", "generated automatically",
                           "machine generated", "do not edit", "don t edit",
                           "do not modify", "don t modify",
                           "will be overwritten"},
                [&](StringRef Mark) { return StringRef(Text).contains(Mark); });
}

static bool isGeneratedName(StringRef Name) {
  const std::string Lower = Name.lower();
  return is_contained({"generated", "__generated__", "derivedsources", "gen"},
                      Lower) ||
         holdsBuildProducts(Name) ||
         any_of(
             std::array{".pbobjc.", ".pbrpc.", ".pb.", ".g.", ".gen.",
                        "generated."},
             [&](StringRef Part) { return StringRef(Lower).contains(Part); });
}

std::string EditScope::whyNotEditable(const SourceFile &File) const {
  const std::string &Path = File.path();
  const std::string Linked = mapPath(Path, Links).value_or(Path);
  if (IsExcluded && IsExcluded(Path))
    return "excluded";
  if (is_contained(Named, Path))
    return "";
  const std::vector<std::string> Own = own();
  if (!isWithinAny(Path, Own))
    return IsOtherCheckout ? "in another checkout; --path-map OLD=NEW makes "
                             "the database lead to this one"
                           : "outside the project";
  if (isHeader(Path) && isWithinAny(Path, SystemFolders))
    return "a system header";
  if (isVendored(Path, Own) || isVendored(Linked, Own))
    return "vendored";
  for (StringRef Part = Path; !is_contained(Own, Part);
       Part = parent_path(Part)) {
    if (isRepository(Part))
      return "in another repository";
    if (isGeneratedName(sys::path::filename(Part)) ||
        recorded::exists(Part + "/CMakeCache.txt"))
      return "generated";
  }
  if (saysGenerated(File))
    return "generated";
  return Foreign.matches(Path)
             ? "ignored by git, or marked as generated or vendored"
             : "";
}

bool EditScope::isReadOnly(StringRef Path) const {
  return !is_contained(Named, Path) && !recorded::isWritable(Path);
}

} // namespace objclayout

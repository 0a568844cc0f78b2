// A project's files as text, read when first needed, with the searches that
// the rules for edits make across them.

#ifndef OBJCLAYOUT_SAVINGS_PROJECTTEXT_H
#define OBJCLAYOUT_SAVINGS_PROJECTTEXT_H

#include "link/Program.h"
#include "savings/EditScope.h"
#include "savings/Published.h"
#include "syntax/Containers.h"
#include "syntax/NameIndex.h"
#include "llvm/ADT/StringMap.h"

namespace objclayout {

class ProjectText {
public:
  explicit ProjectText(EditScope Scope) : Scope(std::move(Scope)) {}
  ProjectText(const ProjectText &) = delete;
  ProjectText &operator=(const ProjectText &) = delete;

  const EditScope &scope() const { return Scope; }

  /// Null if it cannot be read.
  const SourceFile *file(llvm::StringRef Path);
  /// The same without lexing it. Valid until file() is called for it.
  std::optional<llvm::StringRef> textOf(llvm::StringRef Path);
  /// From now on the file reads so. Pointers into its old text end here.
  void setText(llvm::StringRef Path, std::string Text);
  /// See EditScope::whyNotEditable().
  llvm::StringRef whyNotEditable(const SourceFile &File);
  /// See PublishedHeaders::why().
  std::string whyPublished(const SourceFile &Header) {
    return Published.why(Header.path());
  }

  /// The user's own files.
  const NameIndex &ownNames();
  /// Vendored files too, which can be many times as much to read.
  const NameIndex &allNames();
  /// The user's files that describe a build or a package.
  llvm::ArrayRef<llvm::StringRef> manifests();
  /// The user's files of C and its kin that may use \p Name in this way.
  std::vector<const SourceFile *> filesUsing(llvm::StringRef Name,
                                             NameIndex::Use How);
  /// Those that import a file with the name of \p Path, directly or not.
  std::vector<llvm::StringRef> filesImporting(llvm::StringRef Path);

  llvm::ArrayRef<ContainerText> containersIn(const SourceFile &File);
  /// The innermost one, or null.
  const ContainerText *containerAround(const SourceFile &File, unsigned Token);
  /// Every @interface, extension, category and @implementation of the class,
  /// whether it is compiled or not.
  std::vector<const ContainerText *> containersOf(const ClassFacts &Class);
  /// The same for every class that derives from it.
  std::vector<const ContainerText *> containersBelow(const ClassFacts &Class);

  /// Every #define of the name, in whichever #if branch.
  llvm::ArrayRef<MacroText> definitionsOf(llvm::StringRef Name) {
    return macrosUsing(Name, NameIndex::Use::Defined);
  }
  /// Every #define whose body has the name.
  llvm::ArrayRef<MacroText> macrosNaming(llvm::StringRef Name) {
    return macrosUsing(Name, NameIndex::Use::InMacro);
  }

private:
  struct Entry {
    /// The text moves from here to File when it is first lexed.
    std::optional<std::string> Unlexed;
    std::optional<SourceFile> File;
    std::optional<std::string> Refusal;
    std::optional<std::vector<ContainerText>> Containers;
    /// Not DenseMaps, which take 3 KiB for a header's one class.
    llvm::StringMap<llvm::SmallVector<const ContainerText *, 2>> ByClass,
        BySuperclass;
  };

  Entry &entryFor(llvm::StringRef Path);
  Entry &withContainers(const SourceFile &File);
  /// \p How is Container or Superclass.
  llvm::ArrayRef<const ContainerText *> containersUsing(llvm::StringRef Name,
                                                        NameIndex::Use How);
  llvm::ArrayRef<MacroText> macrosUsing(llvm::StringRef Name,
                                        NameIndex::Use How);

  EditScope Scope;
  PublishedHeaders Published{*this};
  llvm::StringMap<Entry> Files;
  std::optional<NameIndex> OwnNames, AllNames;
  std::optional<std::vector<llvm::StringRef>> Manifests;
  llvm::StringMap<std::vector<MacroText>> Definitions, MacrosByWord;
  llvm::StringMap<llvm::SmallVector<const ContainerText *, 4>> ByClass,
      BySuperclass;
};

/// The name after the class's @implementation, which objc_runtime_name does not
/// change.
llvm::StringRef writtenName(const ClassFacts &Class, ProjectText &Text);

} // namespace objclayout

#endif

// Builds the CompileSetup for a source and a target, and shares equal ones.

#ifndef OBJCLAYOUT_PROJECT_SETUPTABLE_H
#define OBJCLAYOUT_PROJECT_SETUPTABLE_H

#include "project/Source.h"
#include "project/XcodeSdks.h"
#include "project/flags/CommandReader.h"
#include "project/folders/FolderContents.h"
#include "project/targets/BuildDescription.h"
#include <map>
#include <set>

namespace objclayout::project {

class SetupTable {
public:
  SetupTable(ReaderContext &Context, const SourceList &List, Project &Result)
      : Request(Context.Request), List(List), Commands(Context.Commands),
        Files(Context.Files), Generated(Context.Generated),
        Sdks(Request, Files), Result(Result) {}

  /// The index in Project::Setups for compiling \p What for \p Target, when its
  /// command was written for \p Own.
  llvm::Expected<unsigned> add(const Source &What, const llvm::Triple &Own,
                               const llvm::Triple &Target);

  /// Fills in what the setups have in common: headers, frameworks and notes.
  void finish();

private:
  /// A setup in the making.
  struct Draft {
    const Source &What;
    const Command &How;
    const llvm::Triple &Own, &Target;
    std::string Sdk;
    CompileSetup Setup;
    bool NeedsDirectory = false;
    bool LostSystemPath = false;
  };

  llvm::Expected<unsigned> build(Draft &New);
  std::string essenceOf(CompileSetup Setup);
  void addDefaults(Draft &New);
  void addFlag(Draft &New, const Flag &One);
  void addSearchPath(Draft &New, llvm::StringRef Option, llvm::StringRef Path);
  void addInclude(Draft &New, llvm::StringRef Option, const std::string &Name);
  llvm::Error addOverlays(Draft &New);
  void addGnuHeaders(Draft &New);
  bool isFile(llvm::StringRef Path);
  std::string headerBehind(const Flag &Include);
  const FolderContents &projectTree();
  void remark(Severity Level, const llvm::Twine &Message);

  const ProjectRequest &Request;
  const SourceList &List;
  CommandReader &Commands;
  Disk &Files;
  GeneratedTable &Generated;
  XcodeSdks Sdks;
  Project &Result;

  using Recipe = std::tuple<const Command *, bool, std::string>;
  std::map<Recipe, unsigned> ByRecipe;
  llvm::StringMap<unsigned> ByContents;
  llvm::StringMap<std::string> OverlayTexts;
  std::set<std::string> MissingHeaderMaps, MissingOverlays, FrameworkFolders;
  std::optional<FolderContents> ProjectTree;
  bool HasUnreadSettings = false;
};

} // namespace objclayout::project

#endif

#include "Commands.h"
#include "files/TrackedFileSystem.h"
#include "project/database/DatabaseWriter.h"
#include "support/Path.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

Expected<Outcome> runDatabase(const Options &Given) {
  ProjectRequest Request = Given.Request.Sources;
  // The one that lies nearby may be this command's own, from before an edit.
  Request.IgnoresDatabases = true;
  TrackedFileSystem Files;
  Expected<Project> Sources = loadProject(Request, Files);
  if (!Sources)
    return Sources.takeError();

  SmallString<256> Folder(GeneratedRoot);
  if (Given.Output != "-") {
    Folder = absolutePath(Given.Output, Request.WorkingDirectory);
    sys::path::replace_extension(Folder, "generated");
    if (Error Failure = project::writeGeneratedFiles(*Sources, Folder))
      return Failure;
  } else if (!Sources->Generated.empty()) {
    Sources->Problems.push_back({Severity::Note,
                                 {},
                                 "the commands name header maps and the like, "
                                 "which only -o FILE writes"});
  }
  if (any_of(Sources->Setups,
             [](const CompileSetup &Setup) { return Setup.IsGuessed; }))
    Sources->Problems.push_back(
        {Severity::Warning,
         {},
         "some flags are guessed or missing, which a database cannot record: "
         "with -p, sizes that rest on them would be called exact"});
  const Outcome Status = printProblems(Given, Sources->Problems);
  if (Error Failure = writeOutput(Given, [&](raw_ostream &Out) {
        project::writeDatabase(*Sources, Folder, Out);
      }))
    return Failure;
  return Status;
}

} // namespace objclayout

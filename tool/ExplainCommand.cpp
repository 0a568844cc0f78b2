// `explain NAME`: finds what the name stands for, in the inputs or the SDK.

#include "Commands.h"
#include "link/Flags.h"
#include "report/explain/Explanation.h"
#include "support/Files.h"
#include "support/Spelling.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace objclayout {
namespace {

/// An explanation, and the analysis that it points into.
struct Answer {
  Analysis Source;
  Explanation Lesson;
};

} // namespace

static Expected<Answer> answerFrom(Expected<Analysis> Source, StringRef Name) {
  if (!Source)
    return Source.takeError();
  Answer Found{std::move(*Source)};
  Found.Lesson = explain(Found.Source.Linked, Name);
  return Found;
}

/// Facts hold no structs unless one is asked for, so this parses again.
static Expected<Answer> askForStruct(AnalysisRequest Request, StringRef Name) {
  Request.Parsing.StructName = Name;
  Request.CacheDir.clear();
  return answerFrom(analyze(Request), Name);
}

static std::string probeSource(StringRef Name) {
  return "#import <Foundation/Foundation.h>\n"
         "#if TARGET_OS_OSX\n"
         "#import <AppKit/AppKit.h>\n"
         "#elif __APPLE__\n"
         "#import <UIKit/UIKit.h>\n"
         "#endif\n"
         "@interface ObjCLayoutProbe : " +
         Name.str() + "\n@end\n@implementation ObjCLayoutProbe\n@end\n";
}

/// Asks the SDK about a name that no input uses, by analysing a subclass of it
/// for the targets of \p Project, or else for those of the command line.
static Expected<Answer> askSdk(AnalysisRequest Request, StringRef Name,
                               const Program *Project) {
  if (!all_of(Name, [](char Byte) { return isAlnum(Byte) || Byte == '_'; }))
    return Answer();
  SmallString<128> Folder;
  if (const std::error_code Code =
          sys::fs::createUniqueDirectory("objc-layout", Folder))
    return createStringError(Code, "cannot make a temporary folder: " +
                                       Code.message());
  const scope_exit Remove(
      [&] { std::ignore = sys::fs::remove_directories(Folder); });
  const std::string Path = (Folder + "/Probe.m").str();
  if (Error Failure =
          writeFile(Path, [&](raw_ostream &OS) { OS << probeSource(Name); }))
    return Failure;

  ProjectRequest &Sources = Request.Sources;
  Sources.Databases.clear();
  Sources.Inputs = {Path};
  if (Project && !Project->Machines.empty()) {
    Sources.Archs.clear();
    Sources.Targets.clear();
    for (const Machine &Target : Project->Machines)
      Sources.Targets.push_back(Target.Triple.str());
  }
  Expected<Answer> Found = askForStruct(std::move(Request), Name);
  if (!Found)
    return Found;
  // A name that the SDK lacks is an error in the probe, and none of the user's.
  Program &Linked = Found->Source.Linked;
  erase_if(Linked.Problems, [](const Problem &Met) {
    return Met.Where.File.ends_with("/Probe.m");
  });
  erase_if(Found->Lesson.Classes, [&](const ClassExplanation &Each) {
    return any_of(Linked.Listed, [&](const ClassLayout *Probe) {
      return Probe->Target == Each.Class->Target && Probe->Facts->Doubt;
    });
  });
  return Found;
}

static Error notFound(StringRef Name, const Program &Linked) {
  std::vector<StringRef> Known{"NSObject"};
  for (const ClassLayout &Class : Linked.Layouts)
    Known.push_back(Class.Facts->Name);
  for (const OutsideClass &Class : Linked.Outside)
    Known.push_back(Class.Name);
  return createStringError("no class or struct named '" + Name +
                           "' in the inputs" + didYouMean(Name, Known));
}

/// Tries the inputs' classes, then their structs, then the SDK.
static Expected<Answer> findAnswer(const Options &Given, StringRef Name) {
  const AnalysisRequest &Request = Given.Request;
  const bool NamesInputs =
      !Request.Sources.Inputs.empty() || !Request.Sources.Databases.empty();
  // The roots need no project, so the folder that one happens to be in is not
  // searched for them.
  if (!NamesInputs && isBareRoot(Name))
    if (Expected<Answer> Root = askSdk(Request, Name, nullptr);
        !Root || !Root->Lesson.empty())
      return Root;

  Expected<Answer> Classes = answerFrom(analyzeInputs(Given), Name);
  if (Classes ? !Classes->Lesson.empty() : NamesInputs)
    return Classes;
  if (Classes)
    if (Expected<Answer> Structs = askForStruct(Request, Name);
        !Structs || !Structs->Lesson.empty())
      return Structs;

  const Program *Project = Classes ? &Classes->Source.Linked : nullptr;
  std::optional<Answer> Sdk =
      expectedToOptional(askSdk(Request, Name, Project));
  if (Sdk && !Sdk->Lesson.empty()) {
    if (Project)
      Sdk->Source.Linked.Problems = Project->Problems;
    consumeError(Classes.takeError());
    return std::move(*Sdk);
  }
  return Classes;
}

Expected<Outcome> runExplain(const Options &Given) {
  StringRef Name = Given.Operands.front();
  Name.consume_front("struct ");
  Expected<Answer> Found = findAnswer(Given, Name);
  if (!Found)
    return Found.takeError();
  const Outcome Status = printProblems(Given, Found->Source.Linked.Problems);
  if (Found->Lesson.empty())
    return notFound(Name, Found->Source.Linked);
  if (Error Failure = writeOutput(Given, [&](raw_ostream &OS) {
        Given.OutputFormat == Format::Json
            ? writeJson(OS, Found->Lesson, Given.Shorten)
            : writeText(OS, Found->Lesson, Given.Shorten);
      }))
    return Failure;
  return Status;
}

} // namespace objclayout

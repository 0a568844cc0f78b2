#include "commands/Explain.h"
#include "advise/Advisor.h"
#include "fix/Fixer.h"
#include "link/Flags.h"
#include "support/Spelling.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace objclayout {

/// It exists only in memory.
constexpr StringLiteral ProbePath = "/objc-layout-probe/Probe.m";

static Expected<ExplainResult> explainIn(Analyzer &Inputs, StringRef Name,
                                         const AnalysisQuery &Query) {
  Expected<Analysis> Source = Inputs.analyze(Query);
  if (!Source)
    return Source.takeError();
  ExplainResult Result{std::move(*Source)};
  const Program &Linked = Result.Source.Linked;
  Savings Saved(Linked, editScope(Inputs.request(), Result.Source.Sources));
  Advisor Advised(Saved, /*Heap=*/nullptr);
  Result.Subject = explain(Linked, Advised, Name);
  return Result;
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
/// for the targets of \p Project, or else for those of the request.
static Expected<ExplainResult> askSdk(AnalysisRequest Request, StringRef Name,
                                      const Program *Project) {
  if (!all_of(Name, [](char Byte) { return isAlnum(Byte) || Byte == '_'; }))
    return ExplainResult();
  Request.Selection = {};
  Request.CacheDir.clear();
  Request.OnParsed = nullptr;
  ProjectRequest &Sources = Request.Sources;
  Sources.Databases.clear();
  Sources.Inputs = {ProbePath.str()};
  if (Project && !Project->Machines.empty()) {
    Sources.Archs.clear();
    Sources.Targets.clear();
    for (const Machine &Target : Project->Machines)
      Sources.Targets.push_back(Target.Triple.str());
  }
  Analyzer Probe(std::move(Request));
  Probe.setText(ProbePath.str(), probeSource(Name));
  Expected<ExplainResult> Result =
      explainIn(Probe, Name, {.StructName = Name.str()});
  if (!Result)
    return Result;
  // A name that the SDK lacks is an error in the probe, and none of the user's.
  Program &Linked = Result->Source.Linked;
  erase_if(Linked.Problems,
           [](const Problem &Met) { return Met.Where.File == ProbePath; });
  erase_if(Result->Subject.Classes, [&](const ClassExplanation &Each) {
    return any_of(Linked.Listed, [&](const ClassLayout *Subclass) {
      return Subclass->Target == Each.Class->Target && Subclass->Facts->Doubt;
    });
  });
  return Result;
}

/// Whether the search ends here, with an explanation or with an error.
static bool isFinal(Expected<ExplainResult> &Result) {
  return !Result || !Result->Subject.empty();
}

Expected<ExplainResult> explainName(Analyzer &Inputs, StringRef Name) {
  const AnalysisRequest &Request = Inputs.request();
  // The roots need no project, so the folder that one happens to be in is not
  // searched for them.
  if (!Request.namesInputs() && isBareRoot(Name))
    if (auto Root = askSdk(Request, Name, nullptr); isFinal(Root))
      return Root;

  Expected<ExplainResult> Classes = explainIn(Inputs, Name, {});
  // With no input named, a folder without sources leaves the SDK to ask.
  if (Classes ? !Classes->Subject.empty() : Request.namesInputs())
    return Classes;
  // Facts hold no structs unless one is asked for, so this parses again.
  if (Classes)
    if (auto Structs = explainIn(Inputs, Name, {.StructName = Name.str()});
        isFinal(Structs))
      return Structs;

  const Program *Project = Classes ? &Classes->Source.Linked : nullptr;
  std::optional<ExplainResult> Sdk =
      expectedToOptional(askSdk(Request, Name, Project));
  if (!Sdk || Sdk->Subject.empty())
    return Classes;
  if (Project)
    Sdk->Source.Linked.Problems = Project->Problems;
  consumeError(Classes.takeError());
  return std::move(*Sdk);
}

Error nameNotFound(StringRef Name, const Program &Linked) {
  std::vector<StringRef> Names{"NSObject"};
  for (const ClassLayout &Class : Linked.Layouts)
    Names.push_back(Class.Facts->Name);
  for (const OutsideClass &Class : Linked.Outside)
    Names.push_back(Class.Name);
  return createStringError("no class or struct named '" + Name +
                           "' in the inputs" + didYouMean(Name, Names));
}

} // namespace objclayout

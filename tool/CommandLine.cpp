#include "CommandLine.h"
#include "support/Path.h"
#include "support/Spelling.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace objclayout {

static Setting makeSetting(const OptionSpec &Spec, ArrayRef<std::string> Values,
                           StringRef Base, Place Where) {
  Setting Result{{}, std::move(Where)};
  for (const std::string &Value : Values) {
    bool IsPath = Spec.Traits & OptionSpec::IsPath ||
                  (Spec.Name == "sdk" && Value != "builtin");
    Result.Values.push_back(IsPath ? absolutePath(Value, Base) : Value);
  }
  return Result;
}

/// Takes the command off the front of the words, if one is there.
static Error takeCommand(CommandLine &Line) {
  if (Line.Words.empty())
    return Error::success();
  std::vector<StringRef> Names;
  for (const CommandSpec &Spec : allCommands()) {
    Names.push_back(Spec.Name);
    if (Spec.Name == Line.Words.front())
      Line.Named = &Spec;
  }
  if (Line.Named) {
    Line.Words.erase(Line.Words.begin());
    return Error::success();
  }
  const std::string &Word = Line.Words.front();
  std::string Hint = didYouMean(Word, Names);
  if (Hint.empty() || Word.find_first_of("./") != std::string::npos ||
      sys::fs::exists(Word))
    return Error::success();
  return createStringError("no command or file named '" + Word + "'" + Hint);
}

Expected<CommandLine> readCommandLine(ArrayRef<const char *> Arguments,
                                      StringRef WorkingDirectory) {
  CommandLine Line{WorkingDirectory.str()};
  const auto *Dashes = find(Arguments, StringRef("--"));
  if (Dashes != Arguments.end())
    Line.CompilerFlags.assign(Dashes + 1, Arguments.end());

  // LLVM's libraries register options of their own, --help and --color among
  // them. The first call makes them all do so now, and the second removes them.
  cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
  cl::list<std::string> Words(cl::Positional);
  std::deque<cl::list<std::string>> Lists;
  std::deque<cl::alias> Letters;
  for (const OptionSpec &Spec : allOptions()) {
    Lists.emplace_back(Spec.Name, Spec.Value.empty() ? cl::ValueDisallowed
                                                     : cl::ValueRequired);
    if (!Spec.Letter.empty())
      Letters.emplace_back(Spec.Letter, cl::aliasopt(Lists.back()),
                           Spec.Letter == "j" ? cl::Prefix
                                              : cl::NormalFormatting);
  }
  std::string Complaint;
  raw_string_ostream Complaints(Complaint);
  if (!cl::ParseCommandLineOptions(Dashes - Arguments.begin(), Arguments.data(),
                                   "", &Complaints))
    return createStringError(
        Complaint.empty() ? "see --help"
                          : StringRef(Complaint).split(": ").second.rtrim());

  Line.Words = Words;
  if (Error Failure = takeCommand(Line))
    return Failure;
  for (auto [Spec, Values] : zip(allOptions(), Lists)) {
    if (Values.empty())
      continue;
    if (!Spec.appliesTo(Line.command()))
      return createStringError("--" + Spec.Name + " is not an option of '" +
                               (Line.Named ? Line.Named->Name : "report") +
                               "'");
    Line.Settings[Spec.Name] = makeSetting(Spec, Values, WorkingDirectory, {});
  }
  return Line;
}

Error CommandLine::addDefaults(const Config &From) {
  for (const OptionDefault &Default : From.Defaults) {
    const OptionSpec &Spec =
        *find_if(allOptions(), [&](const OptionSpec &Other) {
          return Other.Name == Default.Name;
        });
    if (Default.Values.size() != 1 && !(Spec.Traits & OptionSpec::Repeats))
      return errorAt(Default.Where, "'" + Spec.Name + "' takes one value");
    if (Spec.Value.empty() &&
        !is_contained<StringRef>({"true", "false"}, Default.Values.front()))
      return errorAt(Default.Where, "'" + Spec.Name + "' is true or false");
    bool IsOff = Spec.Value.empty() && Default.Values.front() == "false";
    // Inputs on the command line replace the config's database.
    bool IsReplaced = Spec.Name == "database" &&
                      Words.size() > (command() == Command::Explain ? 1 : 0);
    // One file serves all commands, and a format seldom suits more than check.
    bool IsForCheck = Spec.Name == "format" && command() != Command::Check;
    if (Spec.appliesTo(command()) && !IsOff && !IsReplaced && !IsForCheck)
      Settings.try_emplace(Spec.Name,
                           makeSetting(Spec, Default.Values,
                                       sys::path::parent_path(From.File),
                                       Default.Where));
  }
  return Error::success();
}

} // namespace objclayout

#include "CommandLine.h"
#include "support/Path.h"
#include "support/Spelling.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace objclayout {

static OptionName nameOf(const opt::Option &Option) {
  return static_cast<OptionName>(Option.getID());
}

static std::string resolved(const opt::Option &Option, StringRef Value,
                            StringRef Base) {
  const bool IsKeyword = Option.matches(OPT_sdk) && Value == "builtin";
  return Option.hasFlag(IsPath) && !IsKeyword ? absolutePath(Value, Base)
                                              : Value.str();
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

static Error addOption(CommandLine &Line, const opt::Arg &Given) {
  const opt::Option &Option = Given.getOption();
  if (Option.matches(OPT_UNKNOWN)) {
    const StringRef Word = StringRef(Given.getValue()).split('=').first;
    const auto Names =
        map_to_vector(allOptions(), std::mem_fn(&opt::Option::getPrefixedName));
    if (is_contained(Names, Word))
      return createStringError(Word + " takes no value");
    return createStringError("unknown option '" + Word + "'" +
                             didYouMean(Word, Names));
  }
  if (!Line.command().takes(Option))
    return createStringError(Option.getPrefixedName() +
                             " is not an option of '" + Line.command().Name +
                             "'");
  std::vector<std::string> &Values = Line.Settings[nameOf(Option)].Values;
  for (const StringRef Value : Given.getValues()) {
    // An unset variable in a CI script must not pass for the default.
    if (Value.empty())
      return createStringError(Option.getPrefixedName() +
                               " has an empty value");
    Values.push_back(resolved(Option, Value, Line.WorkingDirectory));
  }
  return Error::success();
}

Expected<CommandLine> readCommandLine(ArrayRef<const char *> Arguments,
                                      StringRef WorkingDirectory) {
  CommandLine Line{WorkingDirectory.str()};
  const auto *Dashes = find(Arguments, StringRef("--"));
  if (Dashes != Arguments.end())
    Line.CompilerFlags.assign(Dashes + 1, Arguments.end());

  unsigned LastIndex = 0, MissingValues = 0;
  const opt::InputArgList Parsed = optionTable().ParseArgs(
      ArrayRef(Arguments.begin(), Dashes), LastIndex, MissingValues);
  if (MissingValues)
    return createStringError(Twine(Arguments[LastIndex]) + " needs a value");
  Line.Words = Parsed.getAllArgValues(OPT_INPUT);
  if (Error Failure = takeCommand(Line))
    return Failure;
  for (const opt::Arg *Given : Parsed)
    if (!Given->getOption().matches(OPT_INPUT))
      if (Error Failure = addOption(Line, *Given))
        return Failure;
  // llvm::opt passes over empty words.
  if (is_contained(ArrayRef(Arguments.begin(), Dashes), StringRef()))
    return createStringError("an input has an empty name");
  return Line;
}

Error CommandLine::addDefaults(const Config &From) {
  const std::vector<opt::Option> Options = allOptions();
  auto WasTyped = [&](OptionName Name) {
    return Settings.contains(Name) && Settings.at(Name).Where.File.empty();
  };
  for (const OptionDefault &Default : From.Defaults) {
    const opt::Option &Option =
        *std::ranges::find(Options, Default.Name, &opt::Option::getName);
    const bool IsSwitch = Option.getKind() == opt::Option::FlagClass;
    if (Default.Values.size() != 1 && !Option.hasFlag(Repeats))
      return errorAt(Default.Where, "'" + Default.Name + "' takes one value");
    if (IsSwitch &&
        !is_contained<StringRef>({"true", "false"}, Default.Values.front()))
      return errorAt(Default.Where, "'" + Default.Name + "' is true or false");
    const bool IsOff = IsSwitch && Default.Values.front() == "false";
    // Inputs on the command line replace the config's database.
    const bool IsReplaced =
        Option.matches(OPT_database) &&
        Words.size() > (command().Run == Command::Explain ? 1 : 0);
    // One file serves all commands, and a format seldom suits more than check.
    const bool IsForCheck =
        Option.matches(OPT_format) && command().Run != Command::Check;
    // The command line's choice of targets replaces the config's, and a
    // database or a bare folder has no choice to make.
    const bool IsTargetChoice =
        Option.matches(OPT_scheme) || Option.matches(OPT_xcode_target);
    const bool IsOverridden =
        (IsTargetChoice &&
         (WasTyped(OPT_scheme) || WasTyped(OPT_xcode_target))) ||
        ((IsTargetChoice || Option.matches(OPT_configuration)) &&
         (WasTyped(OPT_database) || WasTyped(OPT_guess_flags)));
    if (!command().takes(Option) || IsOff || IsReplaced || IsForCheck ||
        IsOverridden)
      continue;
    Setting Configured{{}, Default.Where};
    for (const std::string &Value : Default.Values)
      Configured.Values.push_back(
          resolved(Option, Value, sys::path::parent_path(From.File)));
    Settings.try_emplace(nameOf(Option), std::move(Configured));
  }
  return Error::success();
}

} // namespace objclayout

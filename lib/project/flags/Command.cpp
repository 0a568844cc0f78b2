#include "project/flags/Command.h"
#include "project/XcodeSdks.h"
#include "project/flags/FlagTable.h"
#include "support/FileKinds.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace clang::options;

namespace objclayout::project {
namespace {

class FlagParser {
public:
  FlagParser(StringRef Directory, Disk &Files) : Files(Files) {
    Result.Directory = Directory;
  }
  Command parse(ArrayRef<std::string> Words, StringRef Arch);

private:
  std::vector<std::string> selectArch(ArrayRef<std::string> Words,
                                      StringRef Arch);
  void parseList(ArrayRef<std::string> Words, ClangVisibility Reader);
  bool takeTargetFlag(const opt::Arg &Arg, StringRef Value);
  bool takeLanguageFlag(const opt::Arg &Arg, StringRef Value);
  bool takePreprocessorFlag(const opt::Arg &Arg, StringRef Value);
  void takeOtherFlag(opt::Arg &Arg, const opt::ArgList &List);
  void keep(Flag::Role Kind, const opt::Arg &Arg, const opt::ArgList &List);
  void addSearchPath(std::string Option, StringRef Path);
  void addMacro(StringRef Option, StringRef Definition);
  void leaveOut(StringRef Spelling);
  std::string locate(StringRef Path) const;

  Disk &Files;
  Command Result;
  /// What -Wp, and -Xclang hand to the front end, after the driver's own flags.
  std::vector<std::string> ForPreprocessor, ForFrontend;
  std::string DefaultLanguage;
  bool SawSource = false;
};

Command FlagParser::parse(ArrayRef<std::string> Words, StringRef Arch) {
  if (!Words.empty() && Words.front() == "-cc1") {
    Result.Target.IsFrontendLine = true;
    parseList(Words.drop_front(), CC1Option);
  } else {
    parseList(selectArch(Words, Arch), ClangOption);
    parseList(ForPreprocessor, CC1Option);
    parseList(ForFrontend, CC1Option);
  }
  if (Result.Language.empty())
    Result.Language = DefaultLanguage;
  if (SawSource)
    Result.OtherSource.clear();
  return std::move(Result);
}

std::vector<std::string> FlagParser::selectArch(ArrayRef<std::string> Words,
                                                StringRef Arch) {
  std::vector<std::string> Selected;
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    if (I + 1 == Words.size() || !Word.consume_front("-Xarch_")) {
      Selected.push_back(Words[I]);
      continue;
    }
    ++I;
    if (Word == "host" || canonicalArch(Word) == canonicalArch(Arch))
      Selected.push_back(Words[I]);
    if (Word != "host" && Word != "device")
      Result.ArchsWithFlags.push_back(canonicalArch(Word).str());
  }
  return Selected;
}

void FlagParser::parseList(ArrayRef<std::string> Words,
                           ClangVisibility Reader) {
  std::vector<const char *> Pointers;
  for (const std::string &Word : Words)
    Pointers.push_back(Word.c_str());
  opt::InputArgList List(Pointers.data(), Pointers.data() + Pointers.size());
  for (unsigned Index = 0; Index < Words.size();) {
    StringRef Word = Pointers[Index];
    if (unsigned Length = Word.empty() ? 1 : foreignFlagLength(Word)) {
      Index += Length;
      continue;
    }
    std::unique_ptr<opt::Arg> Arg = clang::getDriverOptTable().ParseOneArg(
        List, Index, opt::Visibility(Reader));
    if (!Arg) {
      Result.Failure = ("the flag '" + Word + "' lacks its value").str();
      return;
    }
    StringRef Value = Arg->getNumValues() ? Arg->getValue() : "";
    if (Arg->getOption().matches(OPT_std_EQ))
      keep(Flag::Standard, *Arg, List);
    else if (!takeTargetFlag(*Arg, Value) && !takeLanguageFlag(*Arg, Value) &&
             !takePreprocessorFlag(*Arg, Value))
      takeOtherFlag(*Arg, List);
  }
}

bool FlagParser::takeTargetFlag(const opt::Arg &Arg, StringRef Value) {
  TargetFlags &Target = Result.Target;
  StringRef Name = Arg.getOption().getName();
  switch (Arg.getOption().getID()) {
  case OPT_target:
  case OPT_triple:
    Target.Triple = Value;
    return true;
  case OPT_arch:
    if (!is_contained(Target.Archs, Value))
      Target.Archs.push_back(Value.str());
    return true;
  case OPT_m32:
  case OPT_m64:
    Target.Is32Bit = Name == "m32";
    return true;
  case OPT_mtargetos_EQ:
    Target.Platform = Value;
    return true;
  case OPT__sysroot_EQ:
    if (!Target.Sysroot.empty())
      return true;
    [[fallthrough]];
  case OPT_isysroot:
    Target.Sysroot = Value.empty() ? "" : locate(Value);
    return true;
  default:
    // "-mios-simulator-version-min=15.0" is "ios15.0-simulator".
    if (!Name.consume_back("-version-min=") || !Name.consume_front("m"))
      return false;
    StringRef Variant = Name.consume_back("-simulator") ? "-simulator" : "";
    Target.Platform = (Name + Value + Variant).str();
    return true;
  }
}

bool FlagParser::takeLanguageFlag(const opt::Arg &Arg, StringRef Value) {
  switch (Arg.getOption().getID()) {
  case OPT_x:
    if (!SawSource || Result.Target.IsFrontendLine)
      Result.Language = Value == "none" ? "" : Value;
    return true;
  case OPT_ObjC:
    DefaultLanguage = "objective-c";
    return true;
  case OPT_ObjCXX:
    DefaultLanguage = "objective-c++";
    return true;
  case OPT_INPUT:
    SawSource |= Value == SourceWord;
    if (isObjCSource(Value))
      Result.OtherSource = locate(Value);
    // Only a shell could tell which flags these stand for.
    if (Value.starts_with("`") || Value.starts_with("$"))
      leaveOut(Value);
    return true;
  default:
    return false;
  }
}

bool FlagParser::takePreprocessorFlag(const opt::Arg &Arg, StringRef Value) {
  std::string Option = Arg.getOption().getPrefixedName().str();
  switch (Arg.getOption().getID()) {
  case OPT_D:
  case OPT_U:
    addMacro(Option, Value);
    return true;
  case OPT_include:
  case OPT_imacros: {
    std::string Path = locate(Value);
    bool IsSearchedFor = !Value.starts_with("/") && !Files.isFile(Path);
    Result.Flags.push_back(
        {Flag::Include, {Option, IsSearchedFor ? Value.str() : Path}});
    return true;
  }
  case OPT_include_pch:
    Result.Flags.push_back({Flag::Precompiled, {Option, locate(Value)}});
    return true;
  case OPT_ivfsoverlay:
  case OPT_vfsoverlay:
    Result.Overlays.push_back(locate(Value));
    return true;
  case OPT_fmodules:
  case OPT_fno_modules:
    Result.UsesModules = Arg.getOption().matches(OPT_fmodules);
    return true;
  case OPT_fcxx_modules:
  case OPT_fno_cxx_modules:
    Result.UsesCxxModules = Arg.getOption().matches(OPT_fcxx_modules);
    return true;
  case OPT_fmodule_name_EQ:
    Result.ModuleName = Value;
    return true;
  case OPT_fmodule_map_file:
    Result.ModuleMaps.push_back(locate(Value));
    return true;
  case OPT_working_directory: // CommandReader has applied it.
    return true;
  case OPT_Wp_COMMA:
  case OPT_Xpreprocessor: {
    // The driver itself takes "-Wp,-MD,FILE".
    bool NamesDependencyFile = Value == "-MD" || Value == "-MMD";
    ArrayRef<const char *> Values = Arg.getValues();
    append_range(ForPreprocessor, Values.drop_front(NamesDependencyFile));
    return true;
  }
  case OPT_Xclang:
    ForFrontend.push_back(Value.str());
    return true;
  default:
    return false;
  }
}

void FlagParser::takeOtherFlag(opt::Arg &Arg, const opt::ArgList &List) {
  const opt::Option &Option = Arg.getOption();
  Result.ChoosesArc |=
      Option.matches(OPT_fobjc_arc) || Option.matches(OPT_fno_objc_arc);
  if (Option.matches(OPT_fobjc_runtime_EQ))
    Result.Target.Runtime = Arg.getValue();
  else if (Option.matches(OPT_fno_objc_nonfragile_abi) ||
           (Option.matches(OPT_fobjc_abi_version_EQ) && Arg.containsValue("1")))
    Result.Target.Runtime = "macosx-fragile";
  Result.Target.LooksGnu |= Option.matches(OPT_fgnu_runtime);

  // The driver refuses control-flow checks without -flto, which is dropped, and
  // Scudo on Apple's platforms. Neither changes a layout.
  if (Option.matches(OPT_fsanitize_EQ))
    erase_if(Arg.getValues(), [](StringRef Check) {
      return Check.starts_with("cfi") || Check == "scudo";
    });
  if (Option.matches(OPT_fsanitize_EQ) && !Arg.getNumValues())
    return;

  switch (classifyFlag(Arg)) {
  case FlagUse::Keep:
    return keep(Flag::Plain, Arg, List);
  case FlagUse::Cpu:
    return keep(Flag::Cpu, Arg, List);
  case FlagUse::Runtime:
    return keep(Flag::Runtime, Arg, List);
  case FlagUse::SearchPath:
    return addSearchPath(Option.getPrefixedName().str(), Arg.getValue());
  case FlagUse::Harmless:
    return;
  case FlagUse::Plugin:
    return Result.Remarks.push_back(
        {Severity::Note,
         {},
         "compiler plugins are never loaded; ignoring '" +
             Arg.getAsString(List) + "'"});
  case FlagUse::Unknown:
    return leaveOut(Arg.getAsString(List));
  }
}

void FlagParser::keep(Flag::Role Kind, const opt::Arg &Arg,
                      const opt::ArgList &List) {
  opt::ArgStringList Rendered;
  Arg.render(List, Rendered);
  Flag Kept{Kind};
  for (const char *Word : Rendered) {
    if (!Arg.getOption().hasVisibilityFlag(ClangOption))
      Kept.Words.emplace_back("-Xclang");
    Kept.Words.emplace_back(Word);
  }
  Result.Flags.push_back(std::move(Kept));
}

void FlagParser::addSearchPath(std::string Option, StringRef Path) {
  Result.Target.LooksGnu |= Path.ends_with("include/GNUstep");
  if (Path.starts_with("=") || Path.starts_with("$SYSROOT"))
    return Result.Flags.push_back({Flag::Plain, {Option, Path.str()}});
  std::string Located = locate(Path);
  // The compiler joins a prefix to a name with nothing in between.
  if (Option == "-iprefix" && Path.ends_with("/"))
    Located += '/';
  if (!Path.empty())
    Result.Flags.push_back({Flag::SearchPath, {std::move(Option), Located}});
}

void FlagParser::addMacro(StringRef Option, StringRef Definition) {
  auto [Name, Value] = Definition.split('=');
  if (Option == "-D")
    Result.Target.LooksGnu |= Name == "GNUSTEP" || Name == "GNU_RUNTIME";
  std::string Word = (Option + Definition).str();
  // A macro can name a header to include.
  if (Value.consume_front("\"") && Value.consume_back("\""))
    if (std::optional<std::string> Moved = Files.mapped(Value))
      Word = (Option + Name + "=\"" + *Moved + "\"").str();
  if (!Definition.empty())
    Result.Flags.push_back({Flag::Plain, {std::move(Word)}});
}

void FlagParser::leaveOut(StringRef Spelling) {
  Result.Remarks.push_back(
      {Severity::Warning,
       {},
       ("ignoring the compiler flag '" + Spelling +
        "'; if it changes layout or macros, the sizes do not show that")
           .str()});
}

std::string FlagParser::locate(StringRef Path) const {
  if (Path.consume_front("__BAZEL_EXECUTION_ROOT__"))
    return Files.locate(Path.ltrim('/'), Result.Directory);
  bool IsInXcode = Path.starts_with(SdkPlaceholder.drop_front()) ||
                   Path.starts_with(DeveloperDirPlaceholder.drop_front());
  return Files.locate(Path, IsInXcode ? "/" : StringRef(Result.Directory));
}

} // namespace

StringRef languageName(SourceLanguage Language) {
  return Language == SourceLanguage::ObjC ? "objective-c" : "objective-c++";
}

std::optional<SourceLanguage> Command::languageOf(StringRef File) const {
  for (auto [One, Kind] :
       {std::pair(SourceLanguage::ObjC, FileKind::ObjCSource),
        {SourceLanguage::ObjCxx, FileKind::ObjCxxSource}})
    if (Language.empty() ? fileKind(File) == Kind
                         : Language == languageName(One))
      return One;
  return std::nullopt;
}

Command parseFlags(ArrayRef<std::string> Words, StringRef Directory,
                   StringRef Arch, Disk &Files) {
  return FlagParser(Directory, Files).parse(Words, Arch);
}

} // namespace objclayout::project

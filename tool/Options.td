// The options, for llvm::opt. Each becomes OPT_<name>.

include "llvm/Option/OptParser.td"

// Usage.h gives these their values and meanings.
def IsPath : OptionFlag;
def Repeats : OptionFlag;
def Configurable : OptionFlag;

def ForReport : OptionVisibility;
def ForExplain : OptionVisibility;
def ForAdvise : OptionVisibility;
def ForCheck : OptionVisibility;
def ForFix : OptionVisibility;
def ForDiff : OptionVisibility;
def ForVerify : OptionVisibility;
def ForSnapshot : OptionVisibility;
def ForDatabase : OptionVisibility;

defvar Listing = [ForReport, ForCheck];
defvar Analysing = Listing # [ForExplain, ForAdvise, ForFix, ForVerify, ForSnapshot];
defvar Loading = Analysing # [ForDatabase];
defvar All = Analysing # [ForDiff, ForDatabase];

// The headings of the help, which shows them in the order of these names.
class Heading<string text> : OptionGroup<NAME>, HelpText<text>;
def Group1 : Heading<"Inputs">;
def Group2 : Heading<"The device">;
def Group3 : Heading<"Output">;
def Group4 : Heading<"Options of one command">;
def Group5 : Heading<"Speed">;

class Switch<string name, list<OptionVisibility> commands,
             list<OptionFlag> traits, string help>
    : Flag<["--"], name>, Visibility<commands>, Flags<traits>, HelpText<help>;

// Takes both "--name VALUE" and "--name=VALUE".
multiclass Value<string name, string value, list<OptionVisibility> commands,
                 list<OptionFlag> traits, string help> {
  def NAME : Separate<["--"], name>, MetaVarName<value>, Visibility<commands>,
             Flags<traits>, HelpText<help>;
  def _eq : Joined<["--"], name # "=">, Alias<!cast<Option>(NAME)>;
}

let Group = Group1 in {
defm database : Value<"database", "PATH", Loading, [IsPath, Repeats, Configurable],
  "A compile database, its folder, or a folder of fragments">;
defm configuration : Value<"configuration", "NAME", Loading, [Configurable],
  "A project's configuration (default: Release, or what it archives)">;
defm xcode_target : Value<"xcode-target", "NAME", Loading, [Repeats, Configurable],
  "A target of a project, package or pod; may be repeated">;
defm scheme : Value<"scheme", "NAME", Loading, [Configurable],
  "The targets that a scheme builds">;
def tests : Switch<"tests", Loading, [Configurable],
  "Also report test targets">;
def guess_flags : Switch<"guess-flags", Loading, [Configurable],
  "Read a folder as a bare one, ignoring projects">;
defm path_map : Value<"path-map", "OLD=NEW", Loading, [Repeats, Configurable],
  "Move a database that was made in another checkout">;
defm sdk : Value<"sdk", "PATH", Loading, [IsPath, Configurable],
  "An SDK, or 'builtin' (default: the build's, Xcode's, built-in)">;
defm superclass_sizes : Value<"superclass-sizes", "FILE", Analysing, [IsPath, Repeats, Configurable],
  "Measured sizes of classes outside the sources">;
defm system_sizes : Value<"system-sizes", "SOURCE", Analysing, [Configurable],
  "Sizes of UIKit and AppKit classes: auto, table or none">;
defm link : Value<"link", "BINARY", Analysing, [IsPath, Repeats, Configurable],
  "Take superclasses from a Mach-O file">;
defm heap : Value<"heap", "FILE", Listing # [ForAdvise], [IsPath, Configurable],
  "Weigh by live instances, from the output of heap(1)">;
defm config : Value<"config", "FILE", All, [IsPath],
  "Default: the nearest .objc-layout.yml">;
}

let Group = Group2 in {
defm arch : Value<"arch", "ARCH", Loading, [Repeats, Configurable],
  "arm64, arm64e, x86_64 or arm64_32; may be repeated">;
defm target : Value<"target", "TRIPLE", Loading, [Repeats, Configurable],
  "For example arm64-apple-macos14; may be repeated">;
defm os_version : Value<"os-version", "V", Analysing, [Configurable],
  "The OS the app runs on (default: the newest known)">;
defm runtime : Value<"runtime", "NAME", Analysing, [Configurable],
  "objc4-781 to objc4-951.1">;
defm allocator : Value<"allocator", "NAME", Analysing, [Configurable],
  "xzone, nano-on-xzone, magazine or glibc">;
defm extra_bytes : Value<"extra-bytes", "N", Analysing, [Configurable],
  "The argument of instanceSize(extraBytes)">;
}

let Group = Group3 in {
defm classes : Value<"class", "GLOB", Analysing, [Repeats, Configurable],
  "Only classes with such a name">;
defm exclude : Value<"exclude", "GLOB", Analysing, [Repeats],
  "Leave out classes in such paths">;
defm format : Value<"format", "FORMAT", Listing # [ForExplain, ForAdvise, ForDiff, ForVerify, ForDatabase], [Configurable],
  "text, json, csv, markdown, html; check: sarif, github, xcode">;
defm output : Value<"output", "FILE", All, [],
  "Write the result to a file">;
defm sort : Value<"sort", "KEY", Listing, [Configurable],
  "The order: name, size, waste, file, ...">;
defm color : Value<"color", "WHEN", All, [Configurable],
  "auto, always or never">;
def quiet : Switch<"quiet", All, [Configurable],
  "Print no warnings, and of check only what fails it">;
def verbose : Switch<"verbose", All, [Configurable],
  "Print every warning, and all notes of check in full">;
def help : Switch<"help", All, [], "Show this help">;
def version : Switch<"version", All, [], "Show the version">;
}

let Group = Group4 in {
defm baseline : Value<"baseline", "FILE", [ForCheck], [IsPath, Configurable],
  "check: fail on growth since this baseline">;
def update_baseline : Switch<"update-baseline", [ForCheck], [],
  "check: accept today's sizes and findings">;
defm fail_on : Value<"fail-on", "LEVEL", [ForCheck], [Configurable],
  "check: note, warning (default), error or never">;
def vendored : Switch<"vendored", [ForCheck], [Configurable],
  "check: look at Pods, Carthage, ThirdParty and the like too">;
defm section : Value<"section", "NAME", [ForExplain], [Repeats, Configurable],
  "explain: only advice, map, slide, sizes, packing, path, isa or struct">;
def write : Switch<"write", [ForFix], [],
  "fix: apply the edits instead of printing a diff">;
defm binary : Value<"binary", "FILE", [ForVerify], [IsPath, Repeats, Configurable],
  "verify: the Mach-O file to compare with">;
def run : Switch<"run", [ForSnapshot], [],
  "snapshot: build and run it on this Mac, and remember the sizes">;
}

let Group = Group5 in {
defm jobs : Value<"jobs", "N", Analysing, [Configurable],
  "Files to parse at once (default: all cores)">;
defm timeout : Value<"timeout", "SECONDS", Analysing, [Configurable],
  "Give up on a file after this long (default: 60)">;
defm cache_dir : Value<"cache-dir", "DIR", Loading, [IsPath, Configurable],
  "Default: $OBJC_LAYOUT_CACHE_DIR, or the user's cache folder">;
def no_cache : Switch<"no-cache", Loading, [Configurable],
  "Neither read nor write the cache">;
def no_share : Switch<"no-share", Analysing, [Configurable],
  "Parse each file's imports anew">;
def in_process : Switch<"in-process", Analysing, [],
  "Parse in this process, for a debugger to follow">;
defm time_trace : Value<"time-trace", "FILE", Analysing, [IsPath],
  "Write where the time went, as a Chrome trace">;
def stats : Switch<"stats", Analysing, [Configurable],
  "Say how many files were parsed, and why any did not share">;
defm shard : Value<"shard", "I/N", [ForReport], [],
  "Parse only part I of N; needs --emit-facts">;
defm emit_facts : Value<"emit-facts", "FILE", [ForReport], [IsPath],
  "Save what was parsed, as INPUT for any command">;
}

def p : Separate<["-"], "p">, Alias<database>;
def p_eq : Joined<["-"], "p=">, Alias<database>;
def o : Separate<["-"], "o">, Alias<output>;
def j : JoinedOrSeparate<["-"], "j">, Alias<jobs>;
def q : Flag<["-"], "q">, Alias<quiet>;
def h : Flag<["-"], "h">, Alias<help>;

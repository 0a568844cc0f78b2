#include "project/flags/FlagTable.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Arg.h"

using namespace llvm;
using namespace clang::options;

namespace objclayout::project {
namespace {

// Each table lists names without their dashes, "no-" and "=". A trailing "*"
// stands for any ending.

constexpr StringLiteral Kept =
    // Layout.
    "disable-objc-default-synthesize-properties faligned-* fapple-kext "
    "fapple-pragma-pack fbitfield-type-align fc++-abi fchar8_t "
    "fclang-abi-compat fexperimental-max-bitint-width "
    "fexperimental-relative-c++-abi-vtables ffixed-point ffp-eval-method "
    "fforce-enable-int128 fmax-type-align fms-layout-compatibility "
    "fms-memptr-rep fnative-half-type fnew-alignment fpack-struct "
    "fpadding-on-unsigned-fixed-point frandomize-layout-seed "
    "fsanitize-address-field-padding fshort-enums fshort-wchar "
    "fsigned-bitfields fsigned-char fsigned-wchar fstrict-flex-arrays "
    "funsigned-bitfields funsigned-char fwchar fwchar-type fxl-pragma-pack "
    "malign-double mdouble mlong-double-* mms-bitfields "
    // The language.
    "ansi faccess-control fapplication-extension fasm fasm-blocks fblocks "
    "fborland-extensions fbracket-depth fbuiltin* fcf-runtime-abi "
    "fcompatibility-qualified-id-block-type-checking fconstant-cfstrings "
    "fconstant-string-class fconstexpr-* fcoroutines fcxx-exceptions fdeclspec "
    "fdefer-ts fdelayed-template-parsing fdigraphs fdollars-in-identifiers "
    "fdouble-square-bracket-attributes fenable-matrix fexceptions "
    "fexperimental-late-parse-attributes fexperimental-library ffreestanding "
    "fgnu-inline-asm fgnu-keywords fgnu89-inline fhosted "
    "flax-vector-conversions fmodules-local-submodule-visibility "
    "fms-compatibility* fms-extensions fobjc-arc "
    "fobjc-arc-exceptions fobjc-disable-direct-methods-for-testing "
    "fobjc-encode-cxx-class-template-spec fobjc-exceptions fobjc-gc* "
    "fobjc-weak fopenmp foperator-names fpascal-strings fraw-string-literals "
    "frtti frtti-data fsized-deallocation ftemplate-depth ftrigraphs "
    "fwritable-strings trigraphs "
    // Predefined macros.
    "fapprox-func fassociative-math fcs-profile-generate "
    "fdefine-target-os-macros fdeprecated-macro fdwarf-exceptions "
    "fdwarf2-cfi-asm ffast-math ffinite-math-only ffp-model fgnuc-version "
    "fhonor-infinities fhonor-nans finitial-counter-value finline "
    "finline-functions finline-hint-functions fmath-errno fPIC fpic fPIE fpie "
    "fprofile-generate* fprofile-instr-generate freciprocal-math fsanitize "
    "fsigned-zeros fsjlj-exceptions fstack-protector* fthreadsafe-statics "
    "funsafe-math-optimizations mthread-model pic-is-pie pic-level pthread "
    "stack-protector static static-define undef "
    // Where headers are found.
    "ibuiltininc iframeworkwithsysroot iwithprefix* iwithsysroot nobuiltininc "
    "nostdinc* nostdlibinc stdlib";

constexpr StringLiteral CpuSpecific =
    "fcf-protection fptrauth-* mabi march mbranch-protection mcmodel mcpu "
    "mfloat-abi mfpmath mfpu mgeneral-regs-only msoft-float mthumb target-abi "
    "target-cpu target-feature";

constexpr StringLiteral RuntimeSpecific =
    "fgnu-runtime fnext-runtime fobjc-abi-version fobjc-nonfragile-abi* "
    "fobjc-runtime";

constexpr StringLiteral SearchPaths =
    "cxx-isystem F I idirafter iframework iprefix iquote isystem "
    "isystem-after stdlib++-isystem";

constexpr StringLiteral Plugins =
    "add-plugin fpass-plugin fplugin fplugin-arg* load plugin plugin-arg*";

constexpr StringLiteral Harmless =
    // The driver, and what it writes.
    "### B C CC H P Q* canonical-prefixes default-config dependency-* "
    "driver-mode dumpdir end-no-unused-arguments fcrash-diagnostics* "
    "fdepfile-entry fintegrated-* fproc-stat-report fsave-optimization-record "
    "foptimization-record-* fstack-usage ftemp-file ftime-* fuse-ld "
    "gen-cdb-fragment-path gen-reproducer mllvm o object-file-name param pipe "
    "resource-dir save-* serialize-diagnostic* start-no-unused-arguments v w "
    "Wa, Xassembler Xanalyzer analyze* "
    // Diagnostics.
    "fansi-escape-codes fcaret-* fcolor-diagnostics fcomment-block-commands "
    "fdiagnostics-* felide-type ferror-limit fmacro-backtrace-limit "
    "fmessage-length fparse-all-comments fretain-comments-* fshow-* "
    "fspell-checking* ftabstop ftemplate-backtrace-limit "
    "fsafe-buffer-usage-suggestions fallow-editor-placeholders "
    "system-header-prefix "
    // Modules and precompiled headers, which are never built.
    "fapinotes* fautolink fbuild-session-* fbuiltin-module-map fcxx-modules "
    "fimplicit-module* fmodule* fpch-* fprebuilt-* fskip-odr-check-in-gmf "
    "fsystem-module fvalidate-* iapinotes-modules "
    // Debug information and instrumentation.
    "coverage* fcoverage-* fcs-profile-* fdebug-* fdwarf* feliminate-unused-* "
    "ffile-* finstrument-* fmacro-prefix-map fmemory-profile* fprofile-* "
    "frecord-command-line fsanitize-* fstandalone-debug ftest-coverage "
    "fxray-* p pg "
    // Code generation.
    "faddrsig falign-functions falign-loops fasynchronous-unwind-tables "
    "fc++-static-destructors fcommon fdata-sections "
    "fdelete-null-pointer-checks fdenormal-* fdirect-access-external-data "
    "fdiscard-value-names felide-constructors fembed-bitcode femit-* "
    "femulated-tls fexec-charset ffp-contract ffunction-sections fglobal-isel "
    "fident finline-* finput-charset fjump-tables fkeep-* flto* "
    "fmerge-all-constants fobjc-avoid-heapify-local-blocks "
    "fobjc-convert-messages-to-runtime-calls fobjc-dispatch-method "
    "fobjc-legacy-dispatch fobjc-link-runtime fomit-frame-pointer "
    "foptimize-sibling-calls fplt fregister-global-dtors-with-atexit "
    "frounding-math fsemantic-interposition fslp-vectorize fsplit-* fstack-* "
    "fstrict-* ftrapping-math ftrapv* "
    "ftrivial-auto-var-init* funique-* funroll-loops funwind-tables "
    "fuse-cxa-atexit fuse-init-array fvectorize fverbose-asm fvisibility* "
    "fwhole-program-vtables fwrapv* fzero-* "
    "mdynamic-no-pic mglobal-merge mlinker-version "
    "momit-leaf-frame-pointer moutline* mred-zone mrelax* mstack* mtune "
    // Linking.
    "all_load bundle* compatibility_version current_version "
    "darwin-target-variant* dead_strip dynamic dynamiclib force_load framework "
    "headerpad_max_install_names install_name nodefaultlibs nostdlib++ rtlib "
    "shared-* static-* weak_* "
    // What the driver adds to every -cc1 line.
    "clear-ast-before-backend debug-info-kind debugger-tuning disable-* "
    "discard-value-names dwarf-* emit-* enable-tlsdesc "
    "fencode-extended-block-signature fobjc-arc-cxxlib fobjc-runtime-has-weak "
    "fobjc-subscripting-legacy-runtime internal-* "
    "main-file-name mconstructor-aliases mframe-pointer module-file-deps "
    "mrelocation-model relaxed-aliasing stack-protector-* "
    "sys-header-deps target-linker-version target-sdk-version tune-cpu "
    "vectorize-*";

/// Apple's and GCC's own.
constexpr StringLiteral Foreign =
    "analyzer-tidy-* clang-vendor-feature fcache-* fcas-* fconstant-ns* "
    "fdepscan* "
    "fobjc-constant-literals fobjc-msgsend-* fobjc-direct-dispatch "
    "fodr-hash-protocols fstack-check ftyped-* fcanonical-system-headers "
    "fdiagnostics-add-output fdiagnostics-set-output findex-* index-* "
    "fmax-errors fobjc-std";
constexpr StringLiteral ForeignWithValue =
    "fcas-fs fcas-path fcas-plugin-option fcas-plugin-path "
    "fdepscan-share-identifier iapinotes-path index-store-path "
    "index-unit-output-path ivfsstatcache target-arch-variant target-variant";

/// "fshort-enums" for "-fno-short-enums", "march" for "-march=armv8".
std::string baseName(StringRef Spelling) {
  StringRef Name = Spelling.ltrim('-').split('=').first;
  if (Name.consume_front("no-"))
    return Name.str();
  if (Name.substr(1).starts_with("no-"))
    return (Name.take_front() + Name.drop_front(4)).str();
  return Name.str();
}

bool isListed(StringRef Table, StringRef Name) {
  return any_of(split(Table, ' '), [&](StringRef Entry) {
    return Entry.consume_back("*") ? Name.starts_with(Entry) : Name == Entry;
  });
}

bool isInAny(const opt::Option &Option, std::initializer_list<ID> Groups) {
  return any_of(Groups, [&](ID Group) { return Option.matches(Group); });
}

} // namespace

FlagUse classifyFlag(const opt::Arg &Flag) {
  const opt::Option &Option = Flag.getOption();
  if (isInAny(Option, {OPT_UNKNOWN, OPT_I_, OPT__DASH_DASH, OPT_specs_EQ}))
    return FlagUse::Unknown;
  if (isInAny(Option, {OPT_Action_Group, OPT_DebugInfo_Group, OPT_Diag_Group,
                       OPT_M_Group, OPT_pedantic_Group, OPT_fbuiltin_module_map,
                       OPT_clang_ignored_gcc_optimization_f_Group}) &&
      !Option.matches(OPT_plugin))
    return FlagUse::Harmless;

  std::string Name = baseName(Option.getName());
  if (Option.matches(OPT_O_Group) || isListed(Kept, Name))
    return FlagUse::Keep;
  if (isListed(SearchPaths, Name))
    return FlagUse::SearchPath;
  if (isListed(RuntimeSpecific, Name))
    return FlagUse::Runtime;
  if (isListed(CpuSpecific, Name) ||
      isInAny(Option, {OPT_m_x86_Features_Group, OPT_m_arm_Features_Group,
                       OPT_m_aarch64_Features_Group}))
    return FlagUse::Cpu;
  if (isListed(Plugins, Name))
    return FlagUse::Plugin;
  if (isListed(Harmless, Name) || Option.hasFlag(LinkerInput) ||
      isInAny(Option, {OPT_Link_Group, OPT_clang_ignored_f_Group,
                       OPT_clang_ignored_m_Group}))
    return FlagUse::Harmless;
  return FlagUse::Unknown;
}

unsigned foreignFlagLength(StringRef Word) {
  if (!Word.starts_with("-"))
    return 0;
  std::string Name = baseName(Word);
  if (isListed(ForeignWithValue, Name))
    return Word.contains('=') ? 1 : 2;
  return isListed(Foreign, Name) ? 1 : 0;
}

} // namespace objclayout::project

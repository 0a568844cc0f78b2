#compdef objc-layout

local state line
local -a commands=(
  'report:List the sizes of every class (the default)'
  'explain:Show how one class or struct is laid out and allocated'
  'advise:Rank what to shrink'
  'check:Lint the classes'
  'diff:Compare two JSON reports'
  'fix:Reorder ivars where that lowers the allocation'
  'verify:Compare the sources with a binary'
  'snapshot:Print code that measures outside superclasses'
  'database:Print the derived compile commands'
)

_arguments -S \
  '*-p+[A compile database, its folder, or a folder of fragments]:PATH:_files' \
  '*--database=[A compile database, its folder, or a folder of fragments]:PATH:_files' \
  '*--configuration=[The configuration of a project]:NAME: ' \
  '*--xcode-target=[A target of a project, package or pod]:NAME: ' \
  '*--scheme=[The targets that a scheme builds]:NAME: ' \
  '*--tests[Also report test targets]' \
  '*--guess-flags[Read a folder as a bare one, ignoring projects]' \
  '*--path-map=[Move the paths of a database made elsewhere]:OLD=NEW: ' \
  '*--sdk=[The SDK to parse with]:PATH|builtin:_files -/' \
  '*--superclass-sizes=[Measured sizes of classes outside the sources]:FILE:_files' \
  '*--system-sizes=[Where the sizes of system classes come from]:SOURCE:(auto table none)' \
  '*--link=[Take superclasses from a Mach-O file]:BINARY:_files' \
  '*--arch=[Choose or override the architectures]:ARCH:(arm64 arm64e arm64_32 x86_64)' \
  '*--target=[Choose or override the targets]:TRIPLE: ' \
  '*--os-version=[The OS version, which picks runtime and allocator]:VERSION: ' \
  '*--runtime=[The runtime version]:objc4-N: ' \
  '*--allocator=[The allocator]:NAME:(xzone nano-on-xzone magazine glibc)' \
  '*--extra-bytes=[The argument of instanceSize]:N: ' \
  '*--format=[The output format]:FORMAT:(text json csv markdown html sarif github xcode)' \
  '*-o+[Write the result to a file]:FILE:_files' \
  '*--output=[Write the result to a file]:FILE:_files' \
  '*--class=[Show only these classes]:GLOB: ' \
  '*--exclude=[Leave out these paths]:GLOB:_files' \
  '*--section=[Only this part of an explanation]:NAME:(advice map slide sizes packing path isa struct)' \
  '*--sort=[The order of classes and findings]:KEY:(name file size own waste saving near-miss instances total freeable)' \
  '*--heap=[Weigh by the live instances in a heap listing]:FILE:_files' \
  '*--color=[When to colour the text]:WHEN:(auto always never)' \
  '*-q[Print no warnings, and of check only what fails it]' \
  '*--quiet[Print no warnings, and of check only what fails it]' \
  '*--verbose[Print every warning and note]' \
  '*--vendored[Check vendored code too]' \
  '*--config=[The settings, in place of the nearest .objc-layout.yml]:FILE:_files' \
  '*--baseline=[The accepted sizes and findings]:FILE:_files' \
  '*--update-baseline[Write the baseline anew]' \
  '*--fail-on=[The lowest severity that fails the check]:LEVEL:(note warning error never)' \
  '*--write[Apply the fixes to the sources]' \
  '*--binary=[The Mach-O file to verify against]:FILE:_files' \
  '*--run[Build and run the snapshot program on this Mac]' \
  '*-j+[How many files to parse at once]:N: ' \
  '*--jobs=[How many files to parse at once]:N: ' \
  '*--timeout=[Give up on a file after this long]:SECONDS: ' \
  '*--cache-dir=[Where to keep the cache]:DIR:_files -/' \
  '*--no-cache[Neither read nor write the cache]' \
  '*--no-share[Parse the imports of each file anew]' \
  '*--in-process[Parse in this process, for a debugger to follow]' \
  '*--time-trace=[Write where the time went, as a Chrome trace]:FILE:_files' \
  '*--stats[Say how many files were parsed, and how many cached]' \
  '*--shard=[Parse only part I of N]:I/N: ' \
  '*--emit-facts=[Save what was parsed as a facts file]:FILE:_files' \
  '*-h[Show the usage]' \
  '*--help[Show the usage]' \
  '*--version[Show the version]' \
  '1: :->first' \
  '*:input:_files' && return

if [[ $state == first ]]; then
  _describe command commands
  _files
fi

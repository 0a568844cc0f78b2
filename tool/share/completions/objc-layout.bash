# bash completion for objc-layout. Where it offers nothing, bash offers files.

_objc_layout() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
  case $previous in
  --arch) words="arm64 arm64e arm64_32 x86_64" ;;
  --allocator) words="xzone nano-on-xzone magazine glibc" ;;
  --format) words="text json csv markdown html sarif github xcode" ;;
  --section) words="advice map slide sizes packing path isa struct" ;;
  --sort) words="name file size own waste saving near-miss instances total freeable" ;;
  --system-sizes) words="auto table none" ;;
  --color) words="auto always never" ;;
  --fail-on) words="note warning error never" ;;
  *)
    if [[ $current == -* ]]; then
      words="--database --configuration --xcode-target --scheme --tests --guess-flags
        --path-map --sdk --superclass-sizes --link --arch --target
        --os-version --runtime --allocator --extra-bytes --format --output --class
        --exclude --section --sort --heap --color --config --baseline --update-baseline
        --fail-on --vendored --quiet --verbose --system-sizes --run
        --write --binary --jobs --timeout --cache-dir --no-cache
        --no-share --in-process --time-trace --stats --shard --emit-facts --help --version"
    elif ((COMP_CWORD == 1)); then
      words="report explain advise check diff fix verify snapshot database"
    fi
    ;;
  esac
  # shellcheck disable=SC2207 # macOS's bash has no mapfile.
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}

complete -o default -F _objc_layout objc-layout

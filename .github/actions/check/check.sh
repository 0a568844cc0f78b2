#!/usr/bin/env bash
# Runs the check for annotations, then from its cache for SARIF and the summary.
# The status is an output, so that the action can upload before it fails.
set -eo pipefail
folder=$RUNNER_TEMP/objc-layout
mkdir -p "$folder"
rm -f "$folder"/findings.{sarif,md}

# xargs splits at blanks and honours quotes, but expands and runs nothing.
words=$(xargs printf '%s\n' <<<"${ARGUMENTS-}")
given=()
while IFS= read -r word; do [[ -z $word ]] || given+=("$word"); done <<<"$words"

check() {
  "${PROGRAM:-$folder/bin/objc-layout}" check --cache-dir "$folder/cache" "$@" "${given[@]}"
}

status=0
check --format github || status=$?
echo "status=$status" >>"$GITHUB_OUTPUT"

# These runs would only repeat the first one's messages and status.
check --format sarif -o "$folder/findings.sarif" 2>/dev/null || true
check --format markdown -o "$folder/findings.md" 2>/dev/null || true
[[ ! -f $folder/findings.sarif ]] || echo "sarif=$folder/findings.sarif" >>"$GITHUB_OUTPUT"
[[ ! -f $folder/findings.md ]] || cat "$folder/findings.md" >>"$GITHUB_STEP_SUMMARY"

#!/usr/bin/env bash
# Gets the program for the action.
#
#   program.sh fingerprint    prints a checksum of the sources of the program
#   program.sh key            prints a cache key for the program on this system
#   program.sh fetch PREFIX   unpacks the release of $REPOSITORY into PREFIX
#
# `fetch` fails unless the release was built from these very sources and runs
# here. The action then builds the program.
set -euo pipefail
cd "$(dirname "$0")/../../.."

sha256() { if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi; }

fingerprint() {
  find CMakeLists.txt cmake lib tool -type f -print0 | LC_ALL=C sort -z | xargs -0 cksum | sha256 | cut -c1-32
}

# A program that was built on a newer macOS or glibc may not run on an older.
system_version() {
  if [[ $(uname) == Darwin ]]; then sw_vers -productVersion; else getconf GNU_LIBC_VERSION | tr ' ' -; fi
}

fetch() {
  local version release archive sources
  version=$(sed -n 's/^project(objc-layout VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
  release=$GITHUB_SERVER_URL/$REPOSITORY/releases/download/v$version
  archive=objc-layout-$version-$(uname -s)-$(uname -m).tar.gz
  sources=$(fingerprint)

  mkdir -p "$1/download"
  cd "$1/download"
  download() { curl --fail --silent --show-error --location --retry 3 --output "$1" "$release/$1"; }
  download FINGERPRINT
  [[ $(cat FINGERPRINT) == "$sources" ]] || { echo "release $version was built from other sources" >&2 && exit 1; }
  download SHA256SUMS
  download "$archive"
  grep -Fxq "$(sha256 "$archive")" SHA256SUMS || { echo "$archive has the wrong checksum" >&2 && exit 1; }
  tar -xzf "$archive" --strip-components 1
  bin/objc-layout --version
  rm -rf ../bin
  mv bin ..
}

case ${1:-} in
fingerprint) fingerprint ;;
key) echo "objc-layout-program-$(uname -s)-$(system_version)-$(uname -m)-$(fingerprint)" ;;
fetch) fetch "$2" ;;
*) echo "usage: program.sh fingerprint | key | fetch PREFIX" >&2 && exit 2 ;;
esac

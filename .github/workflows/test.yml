name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without git the checkout is a plain archive, and `dev lint` lists no files.
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates bzip2
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  # Ubuntu takes LLVM from conda-forge if its own packages lack it.
  others:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test

name: Linux

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      # Without git the checkout is a plain archive, and `dev lint` lists no files.
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates dpkg-dev file
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-linux-${{ github.sha }}
          restore-keys: ccache-linux-
      - run: .ci/run
      - run: cpack --config build/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-linux
          path: |
            build/packages/*.tar.gz
            build/packages/*.deb

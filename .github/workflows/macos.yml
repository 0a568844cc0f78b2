name: macOS

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: macos-latest
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-macos-${{ github.sha }}
          restore-keys: ccache-macos-
      - run: ./dev test
      - run: cpack --config build/CPackConfig.cmake -B build/packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages-macos
          path: build/packages/*.tar.gz

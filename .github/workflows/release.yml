# Pushing the tag vVERSION, for the VERSION in CMakeLists.txt, publishes a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # Debian 12 and the oldest macOS runners, so that the programs run on later systems too.
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates dpkg-dev file
      - uses: actions/checkout@v4
      - run: ./dev test
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/packages/objc-layout*

  macos:
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/packages/objc-layout*

  publish:
    needs: [linux, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: assets
          merge-multiple: true
      - name: Attach the packages, with what the action checks them by
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          test -f "assets/objc-layout-${GITHUB_REF_NAME#v}-Linux-x86_64.tar.gz"
          (cd assets && sha256sum objc-layout* >SHA256SUMS)
          bash .github/actions/check/program.sh fingerprint >assets/FINGERPRINT
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." assets/*

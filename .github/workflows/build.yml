name: build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - run: build/bin/levelcook cook fixtures/fort -o build/packages/cooked-on-linux
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages

  # The very zip that was tested under Wine, on Windows itself.
  windows-zip:
    needs: linux
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: 7z x levelcook-*-windows-x64.zip
      - run: cd levelcook-*-windows-x64/sample && ../levelcook.exe cook --playtest
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install levelpack-*-cp311-win_amd64.whl
      - run: cd levelcook-*-windows-x64/sample && levelcook cook --check -o ../../cooked-on-linux

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, preset: windows-msvc }
          - { system: windows-latest, preset: windows-clang-cl }
          - { system: macos-latest, preset: macos }
    runs-on: ${{ matrix.system }}
    env:
      VCPKG_ROOT: ${{ github.workspace }}/build-vcpkg
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}/build-vcpkg-cache,readwrite
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          repository: microsoft/vcpkg
          path: build-vcpkg
          fetch-depth: 0 # vcpkg.json names versions from its history
      - uses: actions/cache@v4
        with:
          path: build-vcpkg-cache
          key: vcpkg-${{ matrix.preset }}-${{ hashFiles('vcpkg.json') }}
      - uses: ilammy/msvc-dev-cmd@v1
        if: runner.os == 'Windows'
      - run: npm ci --prefix scripts/npm --omit=dev # three.js and a font, which vcpkg lacks
      - run: cmake --preset ${{ matrix.preset }}
      - run: cmake --build --preset ${{ matrix.preset }}
      - run: ctest --preset ${{ matrix.preset }}
      - run: build/bin/levelcook cook fixtures/fort --playtest

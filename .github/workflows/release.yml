# Builds the archives of all three systems, for each tag and on request.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: tools/build-web
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: target/web

  program:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs a glibc as new as that of the system that built it.
          - { system: ubuntu-22.04, targets: x86_64-unknown-linux-gnu }
          - { system: windows-latest, targets: x86_64-pc-windows-msvc }
          - { system: macos-latest, targets: aarch64-apple-darwin x86_64-apple-darwin }
    runs-on: ${{ matrix.system }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: web
          path: target/web
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libasound2
      - run: rustup update stable && rustup default stable
      - run: tools/release ${{ matrix.targets }}
        env:
          WINESAP_WEB: target/web
      - name: Boot the bundled game
        run: target/"$(rustc --print host-tuple)"/dist/winesap --headless --seconds 10
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.system }}
          path: target/archives

# Tests and builds on each system. For a version's tag, it attaches what it built to a draft release.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  # So that the programs run without Visual C++'s redistributable.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  build:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12 is what .ci/run sets up, and the programs then need no newer glibc than its 2.36.
          - system: Linux
            runner: ubuntu-24.04
            image: rust:1.95.0-bookworm
          - system: macOS
            runner: macos-15
          - system: Windows
            runner: windows-2025
    runs-on: ${{ matrix.runner }}
    container:
      image: ${{ matrix.image || '' }}
      # The tests' detached daemons need a first process that reaps them.
      options: --init
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --no-self-update
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: |
          version=$(cargo pkgid --package spawnited | sed 's/.*[#@]//')
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has $version"
            exit 1
          fi

      - name: Test on Linux
        if: runner.os == 'Linux'
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run
      - name: Test on macOS
        if: runner.os == 'macOS'
        env:
          CHROMIUM: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
        run: |
          brew install --cask godot
          scripts/test
      # The TypeScript tests stop and hang daemons with Unix's signals.
      - name: Test on Windows
        if: runner.os == 'Windows'
        run: cargo test --locked --workspace --no-fail-fast

      - name: Build
        run: scripts/release
      - name: Try the npm packages
        run: |
          mkdir "$RUNNER_TEMP/game"
          cp target/spawnited-*.tgz "$RUNNER_TEMP/game"
          cd "$RUNNER_TEMP/game"
          npm init --yes
          npm install --offline --save-optional ./spawnited-*.tgz
          npx --no spawnite add map island --from meadow
          npx --no spawnite build
          npx --no spawnite stop
      - name: Keep one copy of the package that every system shares
        if: runner.os != 'Linux'
        run: rm target/spawnited-[0-9]*.tgz
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: |
            target/spawnited-*.tar.gz
            target/spawnited-*.tgz
          if-no-files-found: error

  attach:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Attach the archives to a draft release
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum spawnited-* >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md, in each archive, lists the changes."
          gh release upload "$GITHUB_REF_NAME" --clobber spawnited-* SHA256SUMS

# Tests and builds the grader for Linux, macOS and Windows. A tag such as v1.2.0 also drafts a release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu, file: grader-linux-x86_64 }
          - { runner: macos-latest, target: aarch64-apple-darwin, file: grader-macos-aarch64 }
          - { runner: macos-latest, target: x86_64-apple-darwin, file: grader-macos-x86_64 }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, file: grader-windows-x86_64.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      FILE: ${{ matrix.file }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with: { distribution: temurin, java-version: "17" }
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"

      - name: Test everything
        if: runner.os == 'Linux'
        run: ci/check && ci/install-test
      - name: Test what needs no sandbox
        if: runner.os != 'Linux'
        run: |
          cargo test --locked --workspace --lib
          cargo test --locked --test e2e platforms::

      - name: Build
        env:
          # Static, so that it needs neither a recent glibc nor Microsoft's C runtime.
          RUSTFLAGS: ${{ runner.os != 'macOS' && '-C target-feature=+crt-static' || '' }}
        run: |
          cargo build --locked --release --target "$TARGET"
          cp "target/$TARGET/release/grader${{ runner.os == 'Windows' && '.exe' || '' }}" "$FILE"
      - name: Audit the samples with that binary
        run: ./"$FILE" audit testdata/submissions ${{ runner.os != 'Linux' && '--no-sandbox' || '' }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.file }}
          path: ${{ matrix.file }}

  release:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: { merge-multiple: true }
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum grader-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes grader-* SHA256SUMS

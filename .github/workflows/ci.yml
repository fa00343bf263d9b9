name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo package --locked --workspace
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          arguments: --workspace

  install:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          # Cargo cannot install from a shallow clone.
          fetch-depth: 0
      - run: scripts/prove-install

  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-26]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --release --no-fail-fast

  program:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, platform: linux-arm64 }
          - { runner: windows-2025, platform: windows-x86_64, suffix: .exe }
          - { runner: macos-26, platform: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    env:
      # So that the download needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      PLATFORM: ${{ matrix.platform }}
      PROGRAM: target/release/marchland${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        name: Build on Debian 12, so that the program runs with an older glibc than the runner's
        run: >-
          docker run --rm --user "$(id -u)" --volume "$PWD:/marchland" --workdir /marchland
          rust:1-bookworm cargo build --locked --release
      - if: runner.os != 'Linux'
        run: cargo build --locked --release
      - name: Try the program
        run: |
          "$PROGRAM" build examples/painted-map/recipe.toml --out out/trial
          "$PROGRAM" check out/trial
      - name: Pack the program
        run: |
          name=marchland-${GITHUB_REF_NAME//\//-}-$PLATFORM
          scripts/bundle "$PROGRAM" "$name"
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$name.zip" "$name"; else tar -czf "dist/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.platform }}
          path: dist/*
          if-no-files-found: error

  studio:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: Swatinem/rust-cache@v2
      - run: rustup target add wasm32-unknown-unknown
      - run: scripts/build-studio site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - name: Pack the studio
        run: |
          name=marchland-${GITHUB_REF_NAME//\//-}-studio
          mv site "$name"
          mkdir dist
          zip --quiet --recurse-paths "dist/$name.zip" "$name"
      - uses: actions/upload-artifact@v7
        with:
          name: download-studio
          path: dist/*
          if-no-files-found: error

  pages:
    needs: [lint, test, studio]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: [lint, install, test, program, studio]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: download-*
          merge-multiple: true
      - run: |
          sha256sum marchland-* >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" marchland-* SHA256SUMS --clobber

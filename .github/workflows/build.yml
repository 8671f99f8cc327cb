name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

# So that the tests run the very libraries that are packaged.
env:
  BOSSKIT_PROFILE: release

defaults:
  run:
    shell: bash

jobs:
  package:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux
            runner: ubuntu-24.04
            test: .ci/run
            platforms: linux.x86_64 linux.arm64
            targets: aarch64-unknown-linux-gnu
          - name: windows
            runner: windows-2025
            test: cargo xtask test
            platforms: windows.x86_64 windows.arm64
            targets: aarch64-pc-windows-msvc
          - name: macos
            runner: macos-15
            test: cargo xtask test
            platforms: macos.arm64 macos.x86_64
            targets: x86_64-apple-darwin
          - name: android
            runner: ubuntu-24.04
            platforms: android.arm64 android.x86_64
            targets: aarch64-linux-android,x86_64-linux-android
          - name: ios
            runner: macos-15
            platforms: ios.arm64
            targets: aarch64-apple-ios
    steps:
      - uses: actions/checkout@v4
      # Pinned, because each Rust brings new lints, and the tests deny warnings.
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy,rustfmt
          targets: ${{ matrix.targets }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.name }}
      - name: Keep Godot and Zig
        if: matrix.name == 'linux'
        uses: actions/cache@v4
        with:
          path: ~/.cache/bosskit
          key: tools-${{ hashFiles('.ci/run', 'rust/xtask/src/godot/official.rs', 'rust/xtask/src/addon/zig.rs') }}
      - name: Link with the NDK
        if: matrix.name == 'android'
        run: |
          ndk=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
          {
            echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$ndk/aarch64-linux-android24-clang"
            echo "CARGO_TARGET_X86_64_LINUX_ANDROID_LINKER=$ndk/x86_64-linux-android24-clang"
          } >> "$GITHUB_ENV"
      - name: Test
        if: matrix.test
        run: ${{ matrix.test }}
      - name: Package
        run: cargo xtask package --platform ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.name }}
          path: dist/*.zip
          if-no-files-found: error

  merge:
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/download-artifact@v4
        with:
          pattern: part-*
          path: parts
      - run: cargo xtask package --merge parts/*/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: bosskit
          path: dist/*.zip
          if-no-files-found: error

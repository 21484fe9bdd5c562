# Builds a wheel and a plain binary for each system, plays a game with each, and keeps them as artifacts.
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
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal && rustup default stable

      - name: Build the binary
        run: cargo install --locked --path repl --root dist --no-track
        env:
          # So that it needs no Visual C++ runtime.
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --manifest-path repl/python/Cargo.toml --out wheels
          manylinux: auto

      - name: Play a game with each
        working-directory: ${{ runner.temp }}
        run: |
          "$GITHUB_WORKSPACE/dist/bin/tamm" turnir
          python -m pip install --no-index --find-links "$GITHUB_WORKSPACE/wheels" tamm-prolog
          tamm turnir
      - run: python -m pip install -c repl/python/requirements-dev.txt pytest && pytest repl/python

      # An artifact keeps no permissions, so the binary goes in an archive.
      - run: cp README.md LICENSE-* dist/bin && tar -czf "tamm-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: tamm-${{ runner.os }}-${{ runner.arch }}
          path: |
            wheels/*.whl
            tamm-*.tar.gz

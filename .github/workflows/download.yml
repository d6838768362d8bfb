# For a tag, builds the download for each system, tries it there, and puts all three in a draft release.
name: Download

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
          # A build runs only where glibc is at least as new as where it was made, so this one is made on Debian 12.
          - system: linux
            runner: ubuntu-latest
            container: python:3.12-bookworm
            screen: xvfb-run --auto-servernum
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      # uv would take wheels for the runner's own macOS, which is newer than the oldest that the download promises.
      MACOSX_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: matrix.system == 'linux'
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends xvfb xauth
      - if: matrix.system != 'linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install uv
      - if: matrix.system == 'macos'
        run: uv sync --group bundle --python-platform aarch64-apple-darwin
      - if: matrix.system != 'macos'
        run: uv sync --group bundle
      - run: uv run --no-sync python bundle/build.py
      - run: ${{ matrix.screen }} uv run --no-sync python bundle/smoke.py dist/table-referee-*
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: dist/table-referee-*
          compression-level: 0
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "Table Referee $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

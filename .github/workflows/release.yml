# docs/RELEASING.md explains this.
name: Release

on:
  push:
    tags: ["v*"]
  # A rehearsal, which publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        if: github.event_name == 'push'
        run: grep --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
        shell: bash
      - uses: ./.github/actions/tools
      - run: cargo xtask dist
      - run: cargo xtask try
      - run: cargo xtask wheel
      - run: cargo xtask image
        if: runner.os == 'Linux'
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: dist/wingbeat-*
          if-no-files-found: error

  attach:
    if: github.event_name == 'push'
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: built
      - name: Gather the files, with one runner's site and source package
        run: mkdir files && for runner in built/* built/ubuntu-24.04; do cp "$runner"/* files; done
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: >-
            [Which file to take](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/docs/HOSTING.md) ·
            [What is new](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/CHANGELOG.md)

  pages:
    needs: attach
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.base_url }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: ubuntu-24.04
      - uses: actions/configure-pages@v5
        id: pages
      - run: tar --extract --strip-components 1 --file wingbeat-*-linux-x86_64.tar.gz
      - run: ./wingbeat export site --public-address "$ADDRESS/"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - uses: actions/deploy-pages@v4

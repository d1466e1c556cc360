name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  game:
    runs-on: ubuntu-latest
    container: rust:1.95.0-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: cargo xtask dist
      - run: cargo xtask web
      - uses: actions/upload-artifact@v4
        with:
          name: release-game
          if-no-files-found: error
          path: |
            dist/*.adf
            dist/Questling.html
            dist/questling.lha
            dist/questling.readme
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/web

  program:
    strategy:
      matrix:
        include:
          # An old Linux, so that the program runs on the newer ones too.
          - { runner: ubuntu-22.04, system: linux }
          - { runner: windows-latest, system: windows }
          - { runner: macos-latest, system: macos }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: questling-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo test --locked
      - run: cargo install --locked --path sim --root installed
      - run: mkdir "$NAME" out && cp installed/bin/* README.md LICENSE-* "$NAME"
      - if: matrix.system == 'windows'
        run: 7z a "out/$NAME.zip" "$NAME"
      - if: matrix.system != 'windows'
        run: tar czf "out/$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.system }}
          if-no-files-found: error
          path: out/*

  release:
    needs: [test, game, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: out
      - run: gh release create "$GITHUB_REF_NAME" out/* --verify-tag --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: [test, game]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

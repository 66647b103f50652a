name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PACKAGE: keymove-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: rustup update stable && rustup default stable
      - name: Build the command, with its completions and man pages
        run: |
          cargo install --locked --no-track --path crates/cli --root "$PACKAGE"
          "$PACKAGE/bin/keymove" solve "kbK5/pp6/1P6/8/8/8/8/R7 w"
          "$PACKAGE/bin/keymove" man -o "$PACKAGE/share/man/man1"
          mkdir "$PACKAGE/share/completions" dist
          for shell in bash zsh fish powershell; do
            "$PACKAGE/bin/keymove" completions "$shell" >"$PACKAGE/share/completions/keymove.$shell"
          done
          cp -r README.md LICENSE docs "$PACKAGE"
          tar czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
      - name: Build the wheel
        run: |
          pip install maturin
          maturin build --release --locked --out dist
          pip install --no-index --find-links dist keymove
          python -I -c "import keymove; assert keymove.solve('kbK5/pp6/1P6/8/8/8/8/R7 w').mate == 2"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

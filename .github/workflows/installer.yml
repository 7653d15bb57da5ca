# Makes the Windows installer for a tag such as v1.2, tries it under Wine, and adds it to that release.
name: Windows installer

on:
  push:
    tags: ["v*"]

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    permissions:
      contents: read
    steps:
      - name: Install Git, Python and Pango
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends bzip2 ca-certificates curl git python3-venv \
            libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Make the installer
        env:
          ORIGIN: ${{ github.server_url }}/${{ github.repository }}
        run: |
          git config --global --add safe.directory "$PWD"
          packaging/windows/build
      - name: Try it under Wine
        run: |
          python3 build.py --only html
          .venv/bin/python packaging/windows/try_in_wine.py
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/rollpress-setup.exe

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - name: Add it to the release
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes ""
          gh release upload "$GITHUB_REF_NAME" rollpress-setup.exe --clobber

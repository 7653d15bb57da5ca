# Publishes this zine on GitHub Pages after each push to the main branch.
# Once, on GitHub: Settings > Pages > Source: GitHub Actions.
name: Publish the zine

on:
  push:
    branches: [main, master]
  workflow_dispatch:

env:
  # Where pip gets rollpress: a git address (git+https://...), or a wheel kept in this repository.
  ROLLPRESS: ""

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install Pango
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
      - name: Install rollpress
        run: pip install "${ROLLPRESS:?fill in ROLLPRESS near the top of .github/workflows/pages.yml}"
      - name: Build
        run: rollpress build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5

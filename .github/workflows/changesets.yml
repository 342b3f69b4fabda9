name: Changesets

on:
  push:
    branches: [main]

concurrency: ${{ github.workflow }}-${{ github.ref }}

permissions:
  contents: write
  pull-requests: write

jobs:
  version:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # Versioning needs no build.
      - run: npm ci --ignore-scripts
      # With no `publish` input, this only keeps the version's pull request up to date. The long
      # checks come before publishing: see CONTRIBUTING.md.
      - uses: changesets/action@v1
        with:
          title: Version the package
          commit: Version the package
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}

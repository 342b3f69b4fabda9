name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, because .ci/run installs its Chromium and Firefox.
    container: node:20-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      # The checkout belongs to another user than the container's, which git and npm both mind.
      - run: chown -R "$(id -u):$(id -g)" .
      - run: bash .ci/run

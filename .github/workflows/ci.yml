name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian and Python as on Raspberry Pi OS Bookworm. As root, .ci/run installs the programs that tests drive.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The runner's user owns the checkout, and a test runs git in it.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

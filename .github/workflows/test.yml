name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "25"
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0 # for the sandbox
      - run: .ci/run
        env:
          PREJUDGE_SKIP_WINE: "1" # the job below has the real thing

  macos:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: make judge verify
      - run: make test ARGS=@tests/portable.txt
      - run: make test-slow ARGS=@tests/portable.txt

  windows:
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install ".[dev]"
      - run: python -m judge run
      - run: python -m judge verify
      - run: python -m pytest -n auto "@tests/portable.txt"

# The tests on real data and against peers are left to .ci/run, which needs that data and Debian.
name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  MAVEN_ARGS: --batch-mode --no-transfer-progress

jobs:
  test:
    name: Test (${{ matrix.provider }})
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - provider: local
            profiles: slow,flink,bench
          - provider: containers
            profiles: slow,containers
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: ./mvnw verify -P${{ matrix.profiles }}
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: reports-${{ matrix.provider }}
          path: "**/target/*-reports"

  image:
    name: Build the image
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: ./mvnw package -DskipTests
      - run: docker build --file deploy/Dockerfile --tag tachline .
      - run: docker run --rm tachline --version

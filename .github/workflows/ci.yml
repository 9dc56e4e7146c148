name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        image: ["debian:12", "debian:13"] # gcc 12 and clang 14; gcc 14 and clang 19
    container:
      image: ${{ matrix.image }}
      options: --init
    steps:
      - run: apt-get update && apt-get install -y git pipx
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD" && .ci/run
        env:
          ANALYZER_NODES: 225000 # the analyser's full search
      - name: Fuzz briefly
        run: |
          cmake --preset test -DGRIDPATH_FUZZ_OURSELVES=ON
          cmake --build build/test
          build/test/bin/gridpath fuzz --time 60 --jobs 2 --corpus fuzz/corpus/recipes
      - uses: actions/upload-artifact@v7
        if: failure()
        with:
          name: findings-${{ strategy.job-index }}
          path: gridpath-findings
          if-no-files-found: ignore

  speed:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - name: Gate on speed
        run: scripts/compare-revisions HEAD^1 --markdown "$RUNNER_TEMP/speed.md" # the merge's base
      - name: Post the report
        if: always()
        run: test ! -f "$RUNNER_TEMP/speed.md" || cat "$RUNNER_TEMP/speed.md" >>"$GITHUB_STEP_SUMMARY"

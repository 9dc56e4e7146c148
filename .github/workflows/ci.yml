name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
      - name: Fuzz briefly
        run: build/test/bin/gridpath fuzz --time 60 --jobs 2 --corpus fuzz/corpus/kernels
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: gridpath-findings
          if-no-files-found: ignore

  speed:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Gate on speed
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: scripts/compare-revisions "$BASE" --markdown "$RUNNER_TEMP/speed.md"
      - name: Post the report
        if: always()
        run: test ! -f "$RUNNER_TEMP/speed.md" || cat "$RUNNER_TEMP/speed.md" >>"$GITHUB_STEP_SUMMARY"

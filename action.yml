name: gridpath
description: Check, fuzz and gate a kernel file of this repository.

inputs:
  kernel:
    description: The kernel file, a .c or .cpp file.
    required: true
  base:
    description: The revision to compare with. If it is empty, speed is not gated.
    default: ${{ github.event.pull_request.base.sha }}
  fuzz-seconds:
    description: How long to fuzz.
    default: "30"
  threshold:
    description: The slowdown, in percent, that fails the gate.
    default: "5"
  compare-options:
    description: More options for `gridpath compare`, split at spaces, such as --size 64x64.
    default: ""

runs:
  using: composite
  steps:
    - name: Build gridpath
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/setup"
        cmake -S "$GITHUB_ACTION_PATH" -B "$RUNNER_TEMP/gridpath"
        cmake --build "$RUNNER_TEMP/gridpath" --parallel "$(nproc)"
        echo "$RUNNER_TEMP/gridpath/bin" >>"$GITHUB_PATH"
    - name: Check and fuzz
      shell: bash
      env:
        KERNEL: ${{ inputs.kernel }}
        FUZZ_SECONDS: ${{ inputs.fuzz-seconds }}
      run: |
        gridpath check --load "$KERNEL"
        gridpath fuzz --load "$KERNEL" --time "$FUZZ_SECONDS"
    - name: Gate on speed
      if: inputs.base != ''
      shell: bash
      env:
        KERNEL: ${{ inputs.kernel }}
        BASE: ${{ inputs.base }}
        THRESHOLD: ${{ inputs.threshold }}
        OPTIONS: ${{ inputs.compare-options }}
      run: |
        report=$(mktemp) status=0
        read -ra options <<<"$OPTIONS"
        gridpath compare --base "$BASE" --threshold "$THRESHOLD" --markdown "$report" "${options[@]}" \
          -- "$KERNEL" || status=$?
        cat "$report" >>"$GITHUB_STEP_SUMMARY"
        exit "$status"

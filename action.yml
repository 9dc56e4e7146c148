name: gridpath
description: Check, fuzz and gate a kernel file of this repository.

inputs:
  kernel:
    description: The kernel file, a .c or .cpp file, or the .so that `build` makes.
    required: true
  build:
    description: A shell command that makes the kernel file. It is run for the base revision too.
    default: ""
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
    - name: Build the kernel
      if: inputs.build != ''
      shell: bash
      env:
        BUILD_COMMAND: ${{ inputs.build }}
      run: |
        # As under --build, -lgridpath finds only the static library.
        static=$(mktemp -d)
        ln -s "$RUNNER_TEMP"/gridpath/lib*/libgridpath.a "$static"
        CPATH=${CPATH:+$CPATH:}$RUNNER_TEMP/gridpath/include \
          LIBRARY_PATH=${LIBRARY_PATH:+$LIBRARY_PATH:}$static sh -c "$BUILD_COMMAND"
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
        BUILD_COMMAND: ${{ inputs.build }}
        BASE: ${{ inputs.base }}
        THRESHOLD: ${{ inputs.threshold }}
        OPTIONS: ${{ inputs.compare-options }}
      run: |
        report=$(mktemp) status=0
        read -ra options <<<"$OPTIONS"
        [[ -z ${BUILD_COMMAND-} ]] || options+=(--build "$BUILD_COMMAND")
        gridpath compare --base "$BASE" --threshold "$THRESHOLD" --markdown "$report" "${options[@]}" \
          -- "$KERNEL" || status=$?
        cat "$report" >>"$GITHUB_STEP_SUMMARY"
        exit "$status"

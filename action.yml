name: gridpath
description: Check, fuzz and gate a kernel file of this repository.

inputs:
  kernel:
    description: The kernel file, a .c, .cpp or .py file, or the .so that `build` makes.
    required: true
  build:
    description: A shell command that makes the kernel file, or what it imports. It is run for the base revision too.
    default: ""
  base:
    description: The revision to compare with. If it is empty, speed is not gated.
    default: ${{ github.event_name == 'pull_request' && 'HEAD^1' || github.event.pull_request.base.sha }}
  python:
    description: The interpreter for a .py kernel. If it is empty, python3, or the system's if that has no numpy.
    default: ""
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
    - name: Trust the checkout
      shell: bash
      run: |
        # In a container job another user owns the checkout and its submodules, so git refuses them.
        find "$(pwd -P)" -name .git -prune -printf '%h\0' | while IFS= read -rd '' folder; do
          git -C "$folder" rev-parse 2>/dev/null || git config --global --add safe.directory "$folder"
        done
    - name: Choose Python
      if: endsWith(inputs.kernel, '.py')
      shell: bash
      env:
        CHOSEN: ${{ inputs.python }}
      run: |
        python=${CHOSEN:-${PYTHON:-python3}}
        if [[ $python == python3 ]] && ! python3 -c 'import numpy' 2>/dev/null; then
          "$GITHUB_ACTION_PATH/scripts/setup" --python
          python=/usr/bin/python3
        fi
        echo "PYTHON=$python" >>"$GITHUB_ENV"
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
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        THRESHOLD: ${{ inputs.threshold }}
        OPTIONS: ${{ inputs.compare-options }}
      run: |
        # HEAD^1 is the base only if the pull request's merge commit is what was checked out.
        if [[ $BASE == HEAD^1 && $PULL_BASE && $(git rev-parse HEAD) != "$GITHUB_SHA" ]]; then
          BASE=$PULL_BASE...
        fi
        report=$(mktemp) status=0
        read -ra options <<<"$OPTIONS"
        [[ -z ${BUILD_COMMAND-} ]] || options+=(--build "$BUILD_COMMAND")
        gridpath compare --base "$BASE" --threshold "$THRESHOLD" --markdown "$report" "${options[@]}" \
          -- "$KERNEL" || status=$?
        cat "$report" >>"$GITHUB_STEP_SUMMARY"
        exit "$status"

#!/usr/bin/env bats
# Python kernels in projects as people lay them out. In each, the committed module is wrong and
# today's is right, so the report shows which one each side imported.
load common

project() { # FILE, which is the module `tuning`
    git init -q .
    mkdir -p bench "$(dirname "$1")"
    printf '%s\n' .venv '*.so' '*.c' >.gitignore
    printf 'import gridpath, tuning\n@gridpath.kernel("maze", max_side=5)\ndef mine(g): return gridpath.best(g, "maze") + tuning.EXTRA\n' >bench/mine.py
    echo 'EXTRA = 1' >"$1"
    commit_all first
    echo 'EXTRA = 0' >"$1"
}

sides_differ() { # OPTION...
    run -0 gridpath compare --base HEAD bench/mine.py "$@"
    shows "NEW is right; OLD: wrong answer"
}

# Makes .venv, and sets $packages to its folder of packages.
use_venv() {
    "$PYTHON" -m venv --system-site-packages --without-pip .venv
    export PYTHON=$PWD/.venv/bin/python
    packages=$(echo .venv/lib/python*/site-packages)
}

# Runs the step of action.yml that has this name.
action_step() {
    awk -v name="$1" '/^    - name: / { is_on = $0 == "    - name: " name } is_on && /^        / && in_run { print } /^      [a-z]/ { in_run = /run:/ }' \
        "$ROOT/action.yml" >"$BATS_TEST_TMPDIR/.step"
    [[ -s $BATS_TEST_TMPDIR/.step ]] && bash -eo pipefail "$BATS_TEST_TMPDIR/.step"
}

@test "a module at the root" {
    project tuning.py
    sides_differ
}

@test "a src/ layout, which an installed copy must not stand in for" {
    project src/tuning/__init__.py
    sides_differ
    use_venv
    cp -r src/tuning "$packages"
    run -2 gridpath compare --base HEAD bench/mine.py
    shows "both sides would import the installed" "pip install -e"
}

@test "PYTHONPATH, and a module that only today's tree has" {
    project lib/tuning.py
    export PYTHONPATH=$PWD/lib
    sides_differ
    git rm -q --cached lib/tuning.py
    echo lib >>.gitignore
    commit_all second
    run -2 gridpath compare --base HEAD bench/mine.py
    shows "today's working tree" --build
}

@test "an editable install, by a path or by a finder" {
    project code/__init__.py
    use_venv
    cat >"$packages/finder.py" <<END
import sys, importlib.util
class Finder:
    def find_spec(name, path, target=None):
        return importlib.util.spec_from_file_location(name, "$PWD/code/__init__.py") if name == "tuning" else None
sys.meta_path.append(Finder)
END
    echo 'import finder' >"$packages/editable.pth"
    sides_differ
    project other/tuning.py
    echo "$PWD/other" >"$packages/editable.pth"
    sides_differ
}

# bats test_tags=slow
@test "a Cython build, by the project's own environment" {
    project tuning.pyx
    use_venv
    cp -rL "$("$PYTHON" -c 'import sysconfig; print(sysconfig.get_path("include"))')" .venv/headers
    sides_differ --build ".venv/bin/python -m cython -3 tuning.pyx && cc -shared -fPIC -I.venv/headers tuning.c -o tuning.so"
    [[ ! -e tuning.so ]]
    .venv/bin/python -m cython -3 tuning.pyx && cc -shared -fPIC -I.venv/headers tuning.c -o tuning.so
    run -2 gridpath compare --base HEAD bench/mine.py
    shows tuning
}

@test "an old revision with a syntax error passes only with --allow-missing" {
    project tuning.py
    echo 'EXTRA = (' >tuning.py
    commit_all broken
    echo 'EXTRA = 0' >tuning.py
    run -2 gridpath compare --base HEAD bench/mine.py
    run -0 gridpath compare --base HEAD bench/mine.py --allow-missing
}

@test "the action works on a checkout that another user owns, as in a container job" {
    mkdir workspace && cd workspace && project tuning.py
    export HOME=$BATS_TEST_TMPDIR GITHUB_STEP_SUMMARY=$BATS_TEST_TMPDIR/summary
    export KERNEL=bench/mine.py BASE=HEAD THRESHOLD=1000 OPTIONS="--time 0.1"
    action_step "Trust the checkout"
    [[ ! -e $HOME/.gitconfig ]]
    export GIT_TEST_ASSUME_DIFFERENT_OWNER=1
    run -2 action_step "Gate on speed"
    action_step "Trust the checkout"
    action_step "Gate on speed"
}

@test "an interpreter behind a wrapper that closes descriptors and keeps the output" {
    project tuning.py
    echo 'import subprocess, sys; sys.exit(subprocess.run([sys.executable, *sys.argv[1:]], input=b"", capture_output=True).returncode)' >.wrapper.py
    export PYTHON="$PYTHON $PWD/.wrapper.py"
    sides_differ
    echo 'import absent_module' >tuning.py
    run -2 gridpath check --load bench/mine.py
    shows absent_module
    # Its thread cannot be forked, so each worker goes through the wrapper.
    printf 'import threading, time\nthreading.Thread(target=time.sleep, args=[99], daemon=True).start()\nEXTRA = 0\n' >tuning.py
    run -0 gridpath check --load bench/mine.py
}

# bats test_tags=slow
@test "the action takes a Python kernel, and finds a pull request's base" {
    project tuning.py
    base=$(git rev-parse HEAD)
    commit_all second
    export GITHUB_ENV=$PWD/.env GITHUB_STEP_SUMMARY=$PWD/.summary GITHUB_ACTION_PATH=$ROOT
    CHOSEN='' action_step "Choose Python"
    [[ $(<.env) == "PYTHON=$PYTHON" ]]
    export KERNEL=bench/mine.py FUZZ_SECONDS=1 BASE=HEAD^1 THRESHOLD=1000 OPTIONS="--time 0.1"
    action_step "Check and fuzz"
    GITHUB_SHA=$(git rev-parse HEAD) PULL_BASE=stale action_step "Gate on speed"
    # The request's own head is checked out, so its last commit's parent is not the base.
    echo '# more' >>tuning.py
    commit_all third
    GITHUB_SHA=merge PULL_BASE=$base action_step "Gate on speed"
    [[ $(grep -c "OLD: wrong answer" .summary) == 2 ]]
}

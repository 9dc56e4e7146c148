#!/usr/bin/env bats
load common

export PYTHONDONTWRITEBYTECODE=1

run_pytest() { # PYTHON ARGUMENT...
    "$1" -m pytest -q -p no:cacheprovider "${@:2}"
}

# Makes `repo`, a repository of the working tree, and `venv`, which can build without the network.
prepare_packaging() {
    [[ ${PACKAGING_PYTHON-} ]] ||
        skip "set PACKAGING_PYTHON to a Python with build, scikit-build-core, pip and auditwheel, as .ci/run does"
    unset PYTHONPATH
    mkdir repo
    git -C "$ROOT" ls-files -z --cached --others --exclude-standard |
        tar -C "$ROOT" --null --ignore-failed-read -T - -c | tar -C repo -x
    (cd repo && git init -q && commit_all "A release")
    "$PACKAGING_PYTHON" -m venv --system-site-packages --without-pip venv
}

# For tests of a way to install. Through ccache, one unoptimised compilation serves them all, since
# their relative paths are equal. A C compiler must be enough, so CMake is kept from finding libraries.
build_quickly() {
    export TMPDIR=$BATS_TEST_TMPDIR CCACHE_BASEDIR=$BATS_TEST_TMPDIR CCACHE_DIR=$BATS_FILE_TMPDIR/ccache
    export CMAKE_C_COMPILER_LAUNCHER=${PACKAGING_PYTHON%/*}/ccache SKBUILD_BUILD_DIR=build
    export SKBUILD_CMAKE_DEFINE="CMAKE_C_FLAGS_RELEASE=-O0 -DGRIDPATH_COMPACT;GRIDPATH_SIMD=OFF"
    export CXX=false CMAKE_ARGS="-DCMAKE_FIND_ROOT_PATH=/nowhere -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY"
}

# Uses the command that a repaired wheel has put in `venv`, with no other gridpath in reach.
wheel_runs_the_command() {
    unset PYTHON
    PATH=/usr/bin:/bin
    run -0 ldd venv/lib/python*/site-packages/gridpath/tool/{bin/gridpath,libexec/gridpath/gridpath-timer}
    run -0 grep -E 'jansson|popt|benchmark' <<<"$output"
    run -1 grep -vF gridpath.libs/ <<<"$output"

    # Each way to start it prints a replay line that works.
    printf 'import gridpath\n@gridpath.kernel("maze", max_side=9)\ndef wrong(grid): return -1\n' >wrong.py
    for start in venv/bin/gridpath "venv/bin/python -m gridpath"; do
        # shellcheck disable=SC2086 # it has several words
        run -1 $start check --load wrong.py --out "$(mktemp -dp .)"
        run -1 replay "$output" "--json v.json"
        verdicts_are "wrong failed"
    done
    PATH=$PWD/venv/bin:$PATH
    run -1 gridpath check --load wrong.py
    run -1 replay "$output"

    write_kernel mine.c mine 0
    sed 's/wrong/right/; s/-1/gridpath.best(grid, "maze")/' wrong.py >right.py
    run -0 gridpath check --load mine.c --time 1
    run -0 gridpath fuzz --load mine.c --time 1 --jobs 1
    run -0 when_idle bench --load mine.c --load right.py --kernel mine right --size 9x9 --json times.json
    jq -e '[.benchmarks[].name] | any(test("/mine/")) and any(test("/right/"))' times.json
}

@test "the package passes its tests" {
    PYTHONPATH=$BUILD/libexec/gridpath/python run_pytest "$PYTHON" "$ROOT/tests/package"
}

# bats test_tags=slow
@test "the package and a kernel file work on the oldest Python and numpy that we support" {
    [[ ${OLDEST_PYTHON-} ]] || skip "set OLDEST_PYTHON to a Python 3.9 with numpy and pytest, as .ci/run does"
    PYTHONPATH=$BUILD/libexec/gridpath/python run_pytest "$OLDEST_PYTHON" "$ROOT/tests/package"
    printf 'import gridpath\n@gridpath.kernel("dtw", metric="cosine", gives="both", takes=["band"], max_side=4)\ndef mine(x, y, band): return gridpath.dtw_path(x, y, metric="cosine", band=band)\n' >mine.py
    git init -q . && commit_all first
    PYTHON=$OLDEST_PYTHON when_idle compare --base HEAD mine.py --time 0.1 --threshold 1000
}

# bats test_tags=slow
@test "the package agrees with its peers" {
    [[ ${PEERS_PYTHON-} ]] || skip "set PEERS_PYTHON to a Python with the peers that .ci/run installs"
    PYTHONPATH=$BUILD/libexec/gridpath/python run_pytest "$PEERS_PYTHON" "$ROOT/tests/peers"
}

# bats test_tags=slow
@test "a right JAX kernel passes, and is not accused when it is timed" {
    [[ ${PEERS_PYTHON-} ]] || skip "set PEERS_PYTHON to a Python with the peers that .ci/run installs"
    export PYTHON=$PEERS_PYTHON
    run -0 gridpath check --load "$PLANTED/jax_seam.py" --time 2 --json v.json
    verdicts_are "awaited passed, launched passed"
    run -0 when_idle bench --load "$PLANTED/jax_seam.py" --kernel launched --size 300x300 --json out.json
    jq -e 'any(.benchmarks[]; .name | test("/launched/"))' out.json
    lacks remembers
    lacks "beats the read floor"
}

@test "an installed command has the package, and it works after it is moved" {
    cmake --install "$BUILD" --prefix "$PWD/prefix" >/dev/null
    mv prefix "a prefix"
    export PYTHONPATH="$PWD/a prefix/libexec/gridpath/python"
    diff -r -x __pycache__ "$BUILD/libexec/gridpath/python" "$PYTHONPATH"
    [[ $("$PYTHON" -c 'import gridpath; print(gridpath.best([[1, 2], [3, 4]], "maze"))') == 8 ]]
    [[ $("$PYTHON" -m gridpath solve maze <<<$'1 2\n3 4') == 7 ]]
}

@test "the unbuilt source says how to build it" {
    PYTHONPATH=$ROOT/python run -1 "$PYTHON" -c 'import gridpath'
    shows "libgridpath.so is missing" "pip install ."
}

@test "the peers' benchmark names what it lacks" {
    echo 'raise ModuleNotFoundError(name="librosa")' >librosa.py
    PYTHONPATH=$PWD:$BUILD/libexec/gridpath/python run -2 "$PYTHON" "$ROOT/scripts/peers"
    shows "librosa is missing" "pip install"
}

# bats test_tags=slow
@test "the sdist builds a wheel for any Python 3, with the whole tool in it" {
    prepare_packaging
    nice venv/bin/python -m build --no-isolation --outdir dist repo
    version=$(gridpath --version | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -1)
    [[ -f dist/gridpath-$version.tar.gz ]]
    run -0 venv/bin/python -m zipfile --list "dist/gridpath-$version-py3-none-linux_$(uname -m).whl"
    shows gridpath/libgridpath.so gridpath/py.typed licenses/LICENSE data/share/man/man1/gridpath.1
    run -1 grep -vE '^(File Name|gridpath/|gridpath-[0-9.]+(dist-info|data)/)' <<<"$output"
    PATH=${PACKAGING_PYTHON%/*}:$PATH auditwheel repair --wheel-dir repaired dist/*.whl
    rm -r repo
    venv/bin/python -m pip install --no-index repaired/*manylinux*.whl
    [[ $(venv/bin/python -c 'import gridpath; print(gridpath.__version__)') == "$version" ]]
    run_pytest venv/bin/python "$ROOT/tests/package"

    # Its library has the sweeps, and they are optimised as ours are.
    library=$(echo venv/lib/python*/site-packages/gridpath/libgridpath.so)
    for kernel in $(gridpath list | awk '$1 ~ /^(sse41|avx2|neon)$/ && $8 == "yes" { print $1 }'); do
        run -0 gridpath compare "builtin:$kernel" "$library:$kernel" --problem seam --size 200x200 \
            --instructions --threshold 50 --json "$kernel.json"
        jq -e '.comparisons[0].ratio < 1.5' "$kernel.json"
    done
    [[ -e $kernel.json ]]

    wheel_runs_the_command
}

# bats test_tags=slow
@test "a git URL installs without the command's libraries, and the command names them" {
    prepare_packaging
    build_quickly
    venv/bin/python -m pip install --no-index --no-build-isolation "git+file://$PWD/repo"
    run_pytest venv/bin/python "$ROOT/tests/package/test_docs.py"
    run -2 venv/bin/gridpath --version
    shows libjansson-dev libpopt-dev
    run -1 venv/bin/python -c 'import gridpath; gridpath.check("mine.c")'
    shows RuntimeError libjansson-dev libpopt-dev
}

# bats test_tags=slow
@test "an editable install imports, and follows the source" {
    prepare_packaging
    build_quickly
    venv/bin/python -m pip install --no-index --no-build-isolation -e repo
    echo 'EDITED = 5' >>repo/python/gridpath/__init__.py
    [[ $(venv/bin/python -c 'import gridpath; print(gridpath.best([[1, gridpath.EDITED]], "maze"))') == 6 ]]
    run -2 venv/bin/gridpath --version
    shows libjansson-dev
}

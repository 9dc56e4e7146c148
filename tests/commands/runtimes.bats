#!/usr/bin/env bats
# What a runtime does is no fault of a kernel, and a Python kernel is met in its own terms.
load common

stand_ins=$PLANTED/runtimes.py

python_file() { # FILE LINE...
    printf '%s\n' 'import gridpath' "${@:2}" >"$1"
}

@test "a cache that fills slowly is no leak" {
    run -0 gridpath check --load "$stand_ins" --kernel fills_slowly
}

@test "a pool of threads is never forked, whether a call or the import starts it" {
    run -0 gridpath check --load "$stand_ins" --kernel uses_pool
    lacks "forked"
    STARTS_POOL=1 run -0 gridpath check --load "$stand_ins" --kernel uses_pool
    lacks "forked"
}

@test "a slow first call on a shape is no hang" {
    run -0 gridpath check --load "$stand_ins" --kernel compiles --time-limit 0.3
}

@test "compiling for every shape is charged to --time, and large grids still get a turn" {
    run -0 gridpath check --load "$PLANTED/compiles_each_shape.py" --time 1
    shows "compiles anew for each shape" "--time gives it longer" "Not checked: grids of over"
    (($(wc -l <compiled.txt) < 70))
    grep -qE '[0-9]{3}' compiled.txt
}

@test "a leak names --allow-leaks, and a pass then says that leaks were not checked" {
    run -1 gridpath check --load "$PLANTED/side_effects.c" --kernel leaks_row --json v.json
    faults_are leak
    shows --allow-leaks
    run -0 gridpath fuzz --time 1 --load "$PLANTED/side_effects.c" --kernel leaks_row --allow-leaks
    shows "memory leaks, because of --allow-leaks"
}

@test "Python is never accused of a leak, and its pass says so" {
    run -0 gridpath check --load "$stand_ins" --kernel keeps_all
    shows "memory leaks, which cannot be proved in Python"
}

@test "a cache of thousands of calls is no leak" {
    sed '/rows\[/s/100/20000/' "$PLANTED/side_effects.c" >large.c
    grep -q 'rows\[20000\]' large.c
    CFLAGS=-I$PLANTED run -0 gridpath check --load large.c --kernel bounded_cache
}

@test "a call ends when its result exists, and what prepare launched ends before it starts" {
    mkdir torch
    cat >torch/__init__.py <<'END'
pending = []
class cuda:
    is_initialized = staticmethod(lambda: True)
    synchronize = staticmethod(pending.clear)
END
    python_file mine.py 'import torch' 'def launch(x): torch.pending.append(1); return x' \
        '@gridpath.kernel("seam", max_side=2, prepare=launch, finish=lambda t: t + len(torch.pending))' \
        'def mine(g): return launch(gridpath.best(g, "seam") + len(torch.pending))'
    run -0 gridpath check --load mine.py
}

@test "numba checks its indexes, except when it is timed" {
    python_file mine.py 'import numba' '@numba.njit' 'def past_end(x): return x[len(x)]' \
        '@gridpath.kernel("seam", dtype="int32", values=(0, 9), max_side=3)' \
        'def mine(g): return gridpath.best(g, "seam") + 0 * past_end(g[0])'
    run -1 gridpath check --load mine.py
    shows IndexError
    python_file shown.py 'import numba' 'raise ValueError(f"checks {numba.config.BOUNDSCHECK}")'
    run -2 gridpath bench --load shown.py
    shows "checks None"
}

# bats test_tags=slow
@test "numba keeps its own threading layer, so parallel functions may nest" {
    cat >nested.py <<'END'
import gridpath, numba, numpy as np
@numba.njit(parallel=True)
def row_sum(row):
    total = 0
    for i in numba.prange(len(row)):
        total += row[i]
    return total
@numba.njit(parallel=True)
def grid_sum(g):
    sums = np.zeros(len(g), np.int64)
    for r in numba.prange(len(g)):
        sums[r] = row_sum(g[r])
    return sums.sum()
@gridpath.kernel("seam", dtype="int32", values=(0, 9), max_side=3)
def mine(g):
    assert grid_sum(g) == g.sum() and numba.threading_layer() == "omp"
    return gridpath.best(g, "seam")
END
    NUMBA_THREADING_LAYER_PRIORITY="omp tbb workqueue" run -0 gridpath check --load nested.py
}

@test "growth that does not happen again is no finding" {
    write_kernel once.c once '(leak_once(), 0)'
    cat - once.c >twice.c <<EOF
#include <stdlib.h>
#include <sys/stat.h>
static void *volatile lost;
static void leak_once(void) {
    static int is_first = -1;
    if (is_first < 0)
        is_first = mkdir("$PWD/seen", 0700) == 0;
    lost = is_first ? malloc(64) : NULL;
}
EOF
    sed -i 's/max_side = 1000/max_side = 5/' twice.c
    run -0 gridpath check --load twice.c
}

@test "a leak in a library that the kernel calls is found too" {
    echo '#include <stdlib.h>
static void *volatile lost;
void start_team(void) { lost = malloc(100); }' >runtime.c
    cc -shared -fPIC runtime.c -o libruntime.so
    write_kernel mine.c mine "(start_team(), 0)"
    sed -i '1i void start_team(void);' mine.c
    LDLIBS=$PWD/libruntime.so run -1 gridpath check --load mine.c --json v.json
    faults_are leak
    shows "in a library that you call"
}

# bats test_tags=slow
@test "a stale numba cache is neither used nor changed" {
    printf 'import numba\n@numba.njit\ndef extra(): return 0\n' >callee.py
    python_file mine.py 'import numba' 'from callee import extra' '@numba.njit(cache=True)' \
        'def cached(): return extra()' '@gridpath.kernel("seam", max_side=2)' \
        'def mine(g): return gridpath.best(g, "seam") + cached()'
    export NUMBA_CACHE_DIR=$PWD/cache
    PYTHONPATH=$BUILD/libexec/gridpath/python "$PYTHON" -B -c 'import mine; mine.cached()'
    before=$(find cache -type f -exec cksum {} +)
    sed -i 's/return 0/return 1/' callee.py
    run -1 gridpath check --load mine.py
    [[ -n $before && $(find cache -type f -exec cksum {} +) == "$before" ]]
}

@test "OpenMP's threads sleep unless they are timed, or the user says otherwise" {
    python_file mine.py 'import os' 'raise ValueError("policy " + os.getenv("OMP_WAIT_POLICY", "unset"))'
    unset OMP_WAIT_POLICY
    for command in check fuzz; do
        run -2 gridpath $command --load mine.py
        shows "policy passive"
    done
    OMP_WAIT_POLICY=active run -2 gridpath check --load mine.py
    shows "policy active"
    run -2 gridpath bench --load mine.py
    shows "policy unset"
}

# bats test_tags=slow
@test "takes=strides gives every layout, and its findings replay" {
    entry='@gridpath.kernel("lattice", dtype="int32", values=(0, 9), max_side=4, takes=["strides"])'
    python_file mine.py "$entry" 'def right(g): return gridpath.best(g, "lattice")' \
        "$entry" 'def by_memory(g): return gridpath.best(g.ravel("K").reshape(g.shape), "lattice")' \
        "$entry" 'def forward(g): return right(g) + (g.strides[0] < 0)' \
        "$entry" 'def dense(g): return right(g) + (g.strides[1] == 8 and g.shape[0] == 3)' \
        "$entry" 'def reference(g): return right(g) + (not g.flags.c_contiguous)'
    run -0 gridpath check --load mine.py --kernel right --reference mine.py:reference
    for name in by_memory forward dense; do
        run -1 gridpath check --load mine.py --kernel $name
        run -1 replay "$output"
    done
}

@test "form=judge gives ragged rows and symbols, also to a reference" {
    python_file triangle.py '@gridpath.kernel(form="judge", max_side=6)' 'def mine(rows):' \
        '    best = rows.pop()' '    for row in reversed(rows):' \
        '        best = [c + max(best[i], best[i + 1]) for i, c in enumerate(row)]' \
        '    return best[0]'
    run -0 gridpath check "$ROOT/examples/problems/triangle.json" --load triangle.py
    python_file walls.py '@gridpath.kernel(form="judge", max_side=4, values=(0, 9), takes=["walls"])' \
        'def spelt(g): return sum(row.count("o") + 9 * row.count("#") for row in map("".join, g))' \
        '@gridpath.kernel(max_side=4, takes=["walls"])' \
        'def plain(g): return sum(row.count(1) + 9 * row.count(2) for row in g)'
    run -0 gridpath check "$ROOT/examples/problems/walls.json" --load walls.py --kernel spelt --reference walls.py:plain
    run -0 gridpath check "$ROOT/examples/problems/walls.json" --load walls.py --kernel plain --reference walls.py:spelt
}

@test "a bad entry is refused in the decorator's words" {
    while IFS='|' read -r arguments words; do
        python_file bad.py "@gridpath.kernel('maze', $arguments)" "@gridpath.kernel('maze')" 'def mine(g): pass'
        run -2 gridpath list --load bad.py
        shows "$words"
        lacks GRIDPATH_
    done <<'END'
takes=["strides"]|needs a dtype
form="judge", dtype="uint8"|leave one out
form="judge", takes=["strides"]|leave one out
form="ragged"|unknown form
dtype="uint8", values=(300, 400)|values= outside 0..255
max_side=3|rename the function
END
}

@test "a total that cannot be held says why, and what to do" {
    entry='@gridpath.kernel("maze", max_side=1)'
    python_file mine.py "$entry" 'def huge(g): return 2**70' "$entry" 'def half(g): return 0.5'
    run -1 gridpath check --load mine.py --kernel huge
    shows "past 64 bits"
    run -1 gridpath check --load mine.py --kernel half
    shows 'round it, or set dtype="float64"'
}

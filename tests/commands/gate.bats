#!/usr/bin/env bats
# Verdicts on kernel files, through --instructions, which needs no clock.
load common

count() { gridpath compare --instructions --size 200x200 "$@"; }

@test "same, slower and faster" {
    slowed 0 >old.c
    slowed 10 >new.c
    run -0 count old.c old.c --threshold 0
    shows 1.000x "1 same" "PASS: old.c is as fast as old.c"
    run -3 count old.c new.c
    shows "1 slower"
    run -0 count old.c new.c --threshold 15
    run -0 count new.c old.c
    shows "1 faster"
}

@test "a wrong NEW is a finding, and a wrong OLD only a note" {
    write_kernel right.c mine 0
    write_kernel wrong.c mine "task->cols == 17"
    run -0 count wrong.c right.c
    shows "OLD: wrong answer"
    [[ ! -e gridpath-findings ]]
    run -1 count right.c wrong.c
    shows "FAIL mine"
}

@test "a kernel that has gone, or now declines, fails the gate" {
    write_kernel old.c mine 0
    write_kernel two.c other 0
    sed -i 's/{.name = "other".*}/&, {.name = "third", .problem = GRIDPATH_MAZE, .best = mine, .max_side = 1000}/' two.c
    run -3 count old.c two.c
    shows gone "FAIL: two.c lacks a kernel"
    run -0 count old.c two.c --allow-missing
    run -0 count old.c:mine two.c:other
    shows "mine -> other"
    sed 's/return status/return task->rows > 100 ? GRIDPATH_UNSUPPORTED : status/' old.c >new.c
    run -3 count old.c new.c
}

# bats test_tags=slow
@test "builtin and the shared library are kernel files" {
    run -3 count builtin:rolling "$BUILD/$LIB/libgridpath.so:table" --problem seam
    shows "rolling -> table"
    run -0 count builtin:memo "$ROOT/examples/maze_kernel.c"
    shows "1 faster"
}

@test "--base takes the headers of that revision, and leaves the tree alone" {
    git init -q .
    echo "no kernel yet" >README
    commit_all first
    mkdir src
    echo '#define EXTRA_PERCENT 0' >src/tuning.h
    echo '#include "tuning.h"' | cat - "$PLANTED/slowed.c" >src/mine.c
    run -0 count --base HEAD src/mine.c
    shows "no such file" "NO SPEED WAS COMPARED"
    commit_all second
    run -0 count --base HEAD src/mine.c
    echo '#define EXTRA_PERCENT 20' >src/tuning.h
    run -3 count --base HEAD src/mine.c
    [[ $(git status --short) == " M src/tuning.h" ]]
    run -2 count --base nowhere src/mine.c
    shows "no revision"
}

# bats test_tags=slow
@test "--base follows include paths, relative or absolute, and a renamed kernel" {
    git init -q .
    mkdir inc
    echo '#define EXTRA_PERCENT 0' >inc/tuning.h
    echo '#include <tuning.h>' | cat - "$PLANTED/slowed.c" >mine.c
    commit_all first
    echo '#define EXTRA_PERCENT 20' >inc/tuning.h
    for flags in -Iinc "'-I$PWD/inc'" "-isystem '$PWD/inc'"; do
        CFLAGS=$flags run -3 count --base HEAD mine.c
    done
    sed -i 's/name = "[a-z_]*"/name = "renamed"/' mine.c
    CFLAGS=-Iinc run -3 count --base HEAD mine.c:renamed
    shows "-> renamed" "1 slower"
}

@test "work in a kernel's own threads is counted" {
    write_kernel old.c mine 0
    cat >new.c <<'EOF'
#include <gridpath.h>
#include <pthread.h>
static int64_t result;
static void *solve(void *task) { return gridpath_builtin_at(0)->best(task, &result) ? task : NULL; }
static gridpath_status mine(const gridpath_task *task, int64_t *total) {
    pthread_t thread;
    pthread_create(&thread, NULL, solve, (void *)task);
    pthread_join(thread, NULL);
    *total = result;
    return GRIDPATH_OK;
}
GRIDPATH_KERNELS({.name = "mine", .problem = GRIDPATH_MAZE, .best = mine, .max_side = 1000})
EOF
    run -3 count old.c new.c
}

@test "a kernel that cannot be built for valgrind is named" {
    [[ $(uname -m) == x86_64 ]] || skip
    write_kernel old.c mine 0
    printf '#ifndef __AVX512F__\n#error\n#endif\n' >>old.c
    # Unoptimised, it has no AVX-512 instruction, and runs anywhere.
    CFLAGS="-mavx512f -O0" run -2 count old.c old.c
    shows "valgrind cannot run it"
}

@test "a kernel does not pass by being too slow to sample" {
    write_kernel old.c mine 0
    write_kernel new.c mine 'task->rows == 10 ? usleep(50000) : 0'
    sed -i '1i #include <unistd.h>' new.c
    run -3 gridpath compare old.c new.c --size 10x10 --time 0
}

# bats test_tags=slow
@test "--base REF... is the merge base, and plain REF its tip" {
    git init -q -b main repo
    cd repo
    slowed 50 >mine.c
    commit_all first
    git branch topic
    slowed 0 >mine.c
    commit_all quicker
    git checkout -q topic
    echo more >README
    commit_all other
    run -3 count --base main mine.c
    shows "HEAD does not contain main" "--base main..."
    run -0 count --base main... mine.c
    shows "1 same"
    lacks "does not contain"
    run -0 count --base main...HEAD mine.c
    run -0 count --base main...topic mine.c
    run -3 count --base main..HEAD mine.c
    run -2 count --base topic...main mine.c
    shows "must end at HEAD"
    run -2 count --base nowhere... mine.c
    shows 'no revision "nowhere"'

    git clone -q --depth 1 --no-single-branch "file://$PWD" ../shallow
    git checkout -q --orphan apart
    commit_all apart
    run -2 count --base main... mine.c
    shows "no merge base"
    cd ../shallow
    run -2 count --base origin/main... mine.c
    shows --unshallow
}

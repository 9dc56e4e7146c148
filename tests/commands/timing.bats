#!/usr/bin/env bats
# What is timed, and what is checked while it is. No test here depends on a ratio of times.
load common

with_headers() { sed -i '1i #include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>' "$1"; }

@test "timed calls rotate over 2^18 cells, and never repeat a grid at once" {
    write_kernel mine.c mine '({
        static const void *last, *seen[300];
        static int count;
        int known = 0;
        for (int i = 0; i < count; i++)
            known |= seen[i] == task->cells;
        int timed = task->rows == 35 && task->cols == 30;
        if (timed && !known && count < 300 && (seen[count++] = task->cells) && count == 250)
            fclose(fopen("rotated", "w"));
        int repeated = timed && count > 4 && last == task->cells;
        last = task->cells;
        repeated; })'
    with_headers mine.c
    run -0 gridpath bench --load mine.c --kernel mine --size 35x30 --json out.json
    [[ -e rotated ]]
    jq -e '.context.timing_method == "rotating grids" and all(.benchmarks[]; .iterations % 250 == 0)' out.json
}

@test "a kernel that remembers its answers is flagged" {
    cat >mine.c <<'END'
#include <gridpath.h>
static gridpath_status mine(const gridpath_task *task, int64_t *total) {
    static int64_t known[256];
    const uint8_t *cells = task->cells;
    if (task->rows != 900)
        return gridpath_best(task, total);
    int64_t *slot = &known[(cells[0] * 7 + cells[1] * 3 + cells[2]) % 256];
    if (!*slot)
        gridpath_best(task, slot);
    *total = *slot;
    return GRIDPATH_OK;
}
GRIDPATH_KERNELS({.name = "mine", .problem = GRIDPATH_MAZE, .best = mine, .max_side = 1000})
END
    run -0 gridpath bench --load mine.c --kernel mine --size 900x300
    shows "mine beats the read floor"
    lacks "rolling beats"
}

@test "a first call that sets up is not counted" {
    write_kernel old.c mine 0
    write_kernel new.c mine '({ static volatile int spun; while (spun < 3000000) spun++; 0; })'
    run -0 gridpath compare --instructions --size 200x200 old.c new.c
    shows "1 same"
}

@test "the two sides share no static" {
    sed 's/REPEATS 1/REPEATS 3/' "$PLANTED/dispatch.cpp" >thrice.cpp
    run -3 gridpath compare --instructions --size 100x100 "$PLANTED/dispatch.cpp" thrice.cpp
    # Timed, each side marks the calls that reach its own code.
    for side in old new; do
        sed -e "s/return gridpath_best(task, total);/static int calls; if (++calls == 1000) fclose(fopen(\"$side\", \"w\")); &/" \
            "$PLANTED/dispatch.cpp" >$side.cpp
        with_headers $side.cpp
    done
    run -0 gridpath compare old.cpp new.cpp --size 10x10 --threshold 1000
    [[ -e old && -e new ]]
}

@test "every timed total and path is checked, and a crash shows its cause once" {
    write_kernel rare.c mine '({ static int calls; task->cols == 23 && ++calls % 200 == 0; })'
    run -1 gridpath bench --load rare.c --kernel mine --size 23x23
    shows "wrong answer while it was timed" "the right total is"
    write_kernel right.c mine 0
    run -1 gridpath compare right.c rare.c --size 23x23

    write_kernel dies.c mine '({ static int calls; if (task->cols == 23 && ++calls == 200) fputs("too many\n", stderr), abort(); 0; })'
    with_headers dies.c
    run -1 gridpath bench --load dies.c --kernel mine --size 23x23 24x23
    shows "signal 6" "too many"
    [[ $(grep -c ^FAIL <<<"$output") == 1 ]]

    run -1 gridpath bench --load "$PLANTED/side_effects.c" --kernel tires --path --size 23x23
    shows "wrong path while it was timed"
}

@test "every timed run of a program is checked" {
    run -1 gridpath bench maze --size 3x3 --program "mkdir once 2>/dev/null && gridpath solve maze || echo 0"
    shows "WA" "when it was run again"
}

@test "all the cases of a file are timed, and a single one is remarked on" {
    gridpath gen goldmine --size 5x5 9x9 7x3 >mines.txt
    run -0 gridpath bench goldmine --kernel best --input mines.txt --json out.json
    lacks "only one grid"
    jq -e 'all(.benchmarks[]; .iterations % 3 == 0)' out.json
    run -0 gridpath compare builtin:memo builtin:rolling --problem maze --instructions --input "$FIXTURES/files/clean.txt"
    shows "only one grid" clean.txt "1 faster"
}

@test "a kernel's own threads are in its CPU time" {
    cat >mine.c <<'END'
#include <gridpath.h>
#include <pthread.h>
#include <time.h>
static void *burn(void *unused) {
    struct timespec used = {0};
    while (used.tv_nsec < 300000)
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return unused;
}
static gridpath_status mine(const gridpath_task *task, int64_t *total) {
    pthread_t thread;
    if (task->rows == 400 && pthread_create(&thread, NULL, burn, NULL) == 0)
        pthread_join(thread, NULL);
    return gridpath_best(task, total);
}
GRIDPATH_KERNELS({.name = "mine", .problem = GRIDPATH_MAZE, .best = mine, .max_side = 400})
END
    run -0 gridpath bench --load mine.c --kernel mine --size 400x400 --json out.json
    jq -e '[.benchmarks[] | select(.name | test("/mine/")) | .cpu_time] | min > 250000' out.json
}

@test "a wrong OLD is still timed, and never fails the gate" {
    write_kernel old.c mine "task->cols == 17"
    write_kernel new.c mine "gridpath_builtin_at(0)->best(task, total)"
    run -0 gridpath compare --instructions --size 50x50 old.c new.c --json out.json
    shows "slower, but not gated; OLD: wrong answer"
    jq -e '.comparisons[0] | .ratio > 2 and .old_fault == "wrong answer"' out.json
}

@test "saved results: a gross slowdown fails among any number of pairs, and methods do not mix" {
    # shellcheck disable=SC2016 # jq's variables
    many='.benchmarks |= [range(44) as $n | .[] | select(.repetition_index < $few) | .name += "\($n)"]'
    for few in 15 4; do
        jq --argjson few $few "$many" "$FIXTURES/results-1.json" >old.json
        jq '(.benchmarks[] | select(.name | test("blocked.*m7$")) | .real_time) *= 100' old.json >new.json
        run -3 gridpath compare old.json new.json
        shows " 1 slower"
    done
    jq '.context.timing_method = "rotating grids"' new.json >newer.json
    run -0 gridpath compare old.json newer.json
    shows "different timing methods" " 0 slower"
}

remembering() { printf '#define REMEMBERED %s\n#define REPEATS %s\n' "$1" "$2" | cat - "$PLANTED/remembers.c"; } # GRIDS REPEATS

# Runs gridpath on an idle machine, with the clocks that the flags describe.
with_clock() { # 'FLAG...' ARGUMENT...
    # shellcheck disable=SC2086 # the flags are words
    cc -D_GNU_SOURCE -shared -fPIC $1 -o clock.so "$FIXTURES/fake_clock.c"
    LD_PRELOAD=$PWD/clock.so ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 gridpath "${@:2}"
}

@test "remembering grids earns no credit: the verdict comes from unseen ones" {
    remembering 0 1 >plain.c
    remembering 16 12 >sly.c
    run -3 with_clock "" compare plain.c sly.c --size 200x200 --time 0 --json out.json
    shows "NEW's mine takes" "never seen" "slower on unseen grids"
    jq -e '.comparisons[0].on_unseen_grids' out.json
    remembering 400 2 >all.c
    run -0 with_clock "" compare all.c plain.c --size 30x30 --time 0.5
    shows "OLD's mine takes"
    remembering 0 12 >slow.c
    remembering 16 1 >quick.c
    run -0 with_clock "" compare slow.c quick.c --size 200x200 --time 1
    shows "never seen" " 0 faster"
}

@test "a file's only grid is not remembered, by bench or by --instructions" {
    remembering 0 1 >plain.c
    remembering 16 2 >sly.c
    gridpath gen maze --size 60x60 >one.txt
    run -0 with_clock "" bench maze --load sly.c plain.c --kernel mine --input one.txt
    shows "sly.c:mine takes"
    lacks "plain.c:mine takes"
    run -3 gridpath compare plain.c sly.c --problem maze --input one.txt --instructions
}

@test "clocks that tick every 10 ms get longer batches" {
    slowed 0 >old.c
    slowed 1000 >new.c
    run -3 with_clock "-DCPU_STEP=10000000 -DWALL_STEP=10000000" compare old.c new.c --size 100x100 --time 0
    run -0 with_clock -DCPU_STEP=2000000 bench --load new.c --reference old.c --size 100x100 --json out.json
    jq -e 'def times(name): [.benchmarks[] | select(.name | test(name)) | .real_time] | sort;
        times("slowed")[0] > 2 * times("reference")[15] and times("reference")[0] > 1000' out.json
}

@test "a slow kernel is timed despite an idle machine's chores, or is said to be slow" {
    write_kernel mine.c mine '({
        for (clock_t start = clock(); task->rows == 599 && clock() - start < CLOCKS_PER_SEC / 80;)
            continue;
        0; })'
    sed -i '1i #include <time.h>' mine.c
    run -0 with_clock -DCHORE=600000 bench --load mine.c --kernel mine --size 599x450
    run -2 with_clock -DCHORE=9000000 compare mine.c mine.c --size 599x450 --time 0
    shows "NEW is too slow" --size --instructions
    lacks busy
}

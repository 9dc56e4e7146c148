#!/usr/bin/env bats
# What is timed, and what is checked while it is. Where a test needs a ratio of times, its
# kernels tell fake_clock.c what they spend.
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
    run -0 when_idle bench --load mine.c --kernel mine --size 35x30 --json out.json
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
    run -0 when_idle bench --load mine.c --kernel mine --size 900x300
    shows "mine beats the read floor"
    lacks "rolling beats"
}

@test "a first call that sets up is not counted" {
    write_kernel old.c mine 0
    write_kernel new.c mine '({ static volatile int spun; while (spun < 3000000) spun++; 0; })'
    run -0 gridpath compare --instructions --size 200x200 old.c new.c
    shows "1 same"
}

# bats test_tags=slow
@test "the two sides share no static" {
    sed 's/REPEATS 1/REPEATS 3/' "$PLANTED/dispatch.cpp" >thrice.cpp
    run -3 gridpath compare --instructions --size 100x100 "$PLANTED/dispatch.cpp" thrice.cpp
    # Timed, each side marks the calls that reach its own code.
    for side in old new; do
        sed -e "s/return gridpath_best(task, total);/static int calls; if (++calls == 1000) fclose(fopen(\"$side\", \"w\")); &/" \
            "$PLANTED/dispatch.cpp" >$side.cpp
        with_headers $side.cpp
    done
    run -0 when_idle compare old.cpp new.cpp --size 10x10 --threshold 1000
    [[ -e old && -e new ]]
}

@test "every timed total and path is checked, and a crash shows its cause once" {
    write_kernel rare.c mine '({ static int calls; task->cols == 23 && ++calls % 200 == 0; })'
    run -1 when_idle bench --load rare.c --kernel mine --size 23x23
    shows "wrong answer while it was timed" "the right total is"
    write_kernel right.c mine 0
    run -1 when_idle compare right.c rare.c --size 23x23

    write_kernel dies.c mine '({ static int calls; if (task->cols == 23 && ++calls == 200) fputs("too many\n", stderr), abort(); 0; })'
    with_headers dies.c
    run -1 when_idle bench --load dies.c --kernel mine --size 23x23 24x23
    shows "signal 6" "too many"
    [[ $(grep -c ^FAIL <<<"$output") == 1 ]]

    run -1 when_idle bench --load "$PLANTED/side_effects.c" --kernel tires --path --size 23x23
    shows "wrong path while it was timed"
}

@test "every timed run of a program is checked" {
    run -1 gridpath bench maze --size 3x3 --program "mkdir once 2>/dev/null && gridpath solve maze || echo 0"
    shows "WA" "when it was run again"
}

@test "all the cases of a file are timed, and a single one is remarked on" {
    gridpath gen goldmine --size 5x5 9x9 7x3 >mines.txt
    run -0 when_idle bench goldmine --kernel best --input mines.txt --json out.json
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
    run -0 when_idle bench --load mine.c --kernel mine --size 400x400 --json out.json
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

# bats test_tags=slow
@test "remembering grids earns no credit: the verdict comes from unseen ones" {
    remembering 0 1 >plain.c
    remembering 16 12 >sly.c
    run -3 when_idle compare plain.c sly.c --size 200x200 --time 0 --json out.json
    shows "NEW's mine remembers" "never seen" "slower on unseen grids"
    jq -e '.comparisons[0].on_unseen_grids' out.json
    remembering 400 2 >all.c
    run -0 when_idle compare all.c plain.c --size 30x30 --time 0.5
    shows "OLD's mine remembers"
    remembering 0 12 >slow.c
    remembering 16 1 >quick.c
    run -0 when_idle compare slow.c quick.c --size 200x200 --time 1
    shows "never seen" " 0 faster"
    sed -i '1i #define FORGETS 0' quick.c
    run -0 when_idle compare slow.c quick.c --size 200x200 --time 0
    shows "never seen" " 0 faster"
}

@test "a cache is not called faster where calls are too short to prove it" {
    remembering 0 1 >plain.c
    remembering 1 1 >sly.c
    gridpath gen maze --size 30x30 >one.txt
    run when_idle compare plain.c sly.c --input one.txt --time 0
    shows " 0 faster"
}

distance_with() { echo "#define $1 1" | cat - "$PLANTED/distances.c"; } # MACRO

@test "trimming what two sequences share is not remembering" {
    cp "$PLANTED/distances.c" plain.c
    distance_with TRIMS >trims.c
    seq 1000 | awk '{ print $1 % 97 }' >x.txt
    sed '600s/.*/99/' x.txt >y.txt
    for other in y.txt x.txt; do
        run -0 when_idle compare plain.c trims.c --reference "$PLANTED/distances.c" \
            --pair x.txt $other --json out.json
        jq -e '.comparisons[0] | .verdict == "faster" and (has("on_unseen_grids") | not)' out.json
    done
}

# bats test_tags=slow
@test "a change of speed on only near copies, or on only unequal lengths, fails the gate" {
    slower() { jq -r '.comparisons[] | select(.verdict == "slower") | .name' out.json; }
    count() { gridpath compare --instructions --reference "$PLANTED/distances.c" --json out.json "$@"; }
    cp "$PLANTED/distances.c" plain.c
    distance_with TRIES_BAND >band.c
    distance_with SQUARES >squares.c
    run -3 count band.c plain.c
    [[ $(slower) == custom/distance/1000x1000/random/sqeuclidean-1/near-2 ]]
    run -3 count plain.c squares.c
    [[ $(slower) == custom/distance/10x1000/random/sqeuclidean-1 ]]
}

# bats test_tags=slow
@test "a kernel that is not compared does not pass on the verdicts of others" {
    with_second() { # EXPRESSION
        cat <<END
#include <gridpath.h>
#include <signal.h>
#include <valgrind/valgrind.h>
static gridpath_status second(const gridpath_task *task, int64_t *total) {
    return $1 ? GRIDPATH_UNSUPPORTED : gridpath_best(task, total);
}
GRIDPATH_KERNELS({.name = "first", .problem = GRIDPATH_MAZE, .best = gridpath_best, .max_side = 50},
                 {.name = "second", .problem = GRIDPATH_MAZE, .best = second, .max_side = 50})
END
    }
    with_second 0 >old.c
    with_second 'RUNNING_ON_VALGRIND && raise(SIGILL)' >new.c
    run -2 gridpath compare --instructions old.c new.c
    shows "valgrind cannot run NEW"
    with_second 'task->rows == 50' >declines.c
    run -2 gridpath compare --instructions declines.c declines.c
    shows "second was compared on no grid"
    run -0 gridpath compare --instructions declines.c declines.c --size 50x50 40x40
}

@test "a file's only grid is not remembered, by bench or by --instructions" {
    remembering 0 1 >plain.c
    remembering 16 2 >sly.c
    gridpath gen maze --size 60x60 >one.txt
    run -0 when_idle bench maze --load sly.c plain.c --kernel mine --input one.txt --json out.json
    shows "sly.c:mine remembers"
    lacks "plain.c:mine remembers"
    # A remembered answer would take a fiftieth of the time.
    jq -e 'def least(name): [.benchmarks[] | select(.name | test(name)) | .real_time] | min;
        least("sly") > least("plain") / 2' out.json
    run -3 gridpath compare plain.c sly.c --problem maze --input one.txt --instructions
}

# bats test_tags=slow
@test "clocks that tick every 10 ms get longer batches" {
    slowed 0 >old.c
    slowed 1000 >new.c
    run -3 with_clock "-DCPU_STEP=10000000 -DWALL_STEP=10000000" compare old.c new.c --size 100x100 --time 0
    run -0 with_clock -DCPU_STEP=2000000 bench --load new.c --reference old.c --size 100x100 --json out.json
    jq -e 'def times(name): [.benchmarks[] | select(.name | test(name)) | .real_time] | sort;
        times("slowed")[0] > 2 * times("reference")[15] and times("reference")[0] > 1000' out.json
}

@test "a slow kernel is timed despite an idle machine's chores, or is said to be slow" {
    write_kernel mine.c mine '(fake_clock_spend(12500000), 0)'
    sed -i '1i void fake_clock_spend(unsigned long);' mine.c
    run -0 with_clock -DCHORE=600000 bench --load mine.c --kernel mine --size 599x450
    run -2 with_clock -DCHORE=9000000 compare mine.c mine.c --size 599x450 --time 0
    shows "NEW is too slow" --size --instructions
    lacks busy
    sed s/12500000/50000/ mine.c >quick.c
    run -3 with_clock -DCHORE=9000000 compare quick.c mine.c --size 599x450 --time 0 --json out.json
    jq -e '.comparisons[0].verdict == "slower"' out.json
}

# bats test_tags=slow
@test "a built-in kernel that cannot be timed does not fail a run that timed the user's" {
    write_kernel mine.c mine 0
    sed -i 's/max_side = 1000/max_side = 2000/' mine.c
    run -0 with_clock -DCHORE=9000000 bench --load mine.c --kernel mine memo --size 2000x2000
    shows "memo is left out"
}

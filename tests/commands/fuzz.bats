#!/usr/bin/env bats
load common

@test "the built-in kernels pass, in two jobs that keep a corpus" {
    run -0 gridpath fuzz --time 4 --jobs 2 --corpus "my corpus" --json v.json
    jq -e '.subjects[] | select(.name == "best") | .verdict == "passed" and .inputs > 0' v.json
    (($(find "my corpus" -type f | wc -l) > 20))
}

# bats test_tags=slow
@test "right kernels go on after a faulty one is found" {
    run -1 gridpath fuzz --load "$PLANTED/manners.c" --kernel crashes exits chatty narrow_domain --time 5 --jobs 2 --json v.json
    faults_are "crash exit"
    verdicts_are "chatty passed, crashes failed, exits failed, narrow_domain passed"
}

@test "a fault that needs an earlier input is found" {
    run -1 gridpath fuzz --load "$PLANTED/algorithms.c" --kernel stale_table --time 60 --json v.json
    faults_are stateful
}

# Writes the kernels right, wrong, spare and threads. No side is ever over 100.
write_lines_file() { # FILE
    printf 'static int helper(unsigned long n) {\n    if (n > 100)\n        return 1;\n    return 0;\n}\n' >helper.h
    cat >"$1" <<'EOF'
#include "helper.h"
#include <gridpath.h>
#include <stdlib.h>
#define GUARD(n)   \
    if ((n) > 100) \
    abort()
static inline int inlined(size_t n) {
    if (n > 100) { // never
        n /= 2;

        return (int)n;
    } else {
        return 0;
    }
}
static gridpath_status right(const gridpath_task *task, int64_t *total) {
    GUARD(task->rows);
    if (task->cols > 100) return GRIDPATH_OK;
    for (int i = 0; i < 10000; i++) /* a process is most likely to be killed in here */
        if (task->rows <= 100)
            *total = inlined(task->rows) + helper(task->cols);
        else
            *total = 1;
    return gridpath_best(task, total);
}
static gridpath_status wrong(const gridpath_task *task, int64_t *total) {
    gridpath_status status = gridpath_best(task, total);
    if (task->rows == 3)
        ++*total;
    return status;
}
static gridpath_status spare(const gridpath_task *task, int64_t *total) {
    return gridpath_best(task, total);
}
#ifdef __cplusplus
#include <thread>
template <typename T> static void spin(T rows, volatile T *out) {
    for (int i = 0; i < 100000; i++)
        if (rows <= 100)
            *out = 1;
        else
            *out = 2;
}
static gridpath_status threads(const gridpath_task *task, int64_t *total) {
    size_t first, second;
    std::thread other([&] { spin(task->rows, &first); });
    spin(task->rows, &second);
    other.join();
    return gridpath_best(task, total);
}
#else
#define threads spare
#endif
#define ENTRY(f) {.name = #f, .problem = GRIDPATH_MAZE, .best = f, .max_side = 100}
GRIDPATH_KERNELS(ENTRY(right), ENTRY(wrong), ENTRY(spare), ENTRY(threads))
EOF
}

@test "unreached lines are exact across jobs, and across a round that a finding ends" {
    write_lines_file "my lines.c"
    run -1 gridpath fuzz --load "my lines.c" --kernel right wrong --time 3 --jobs 2 --json v.json
    shows "Never reached in my lines.c: lines 6, 9-11, 23." "Never reached in helper.h: line 3."
    jq -e '.lines[] | select(.file == "my lines.c") | .never_reached == [[6, 6], [9, 11], [23, 23]]
        and .partly_reached == [[18, 18]] and .never_called == [[32, 34]]' v.json
    [[ -z $(find . -name '*.profraw') ]]
}

@test "unreached lines are exact in C++ with threads" {
    write_lines_file lines.cpp
    run -0 gridpath fuzz --load lines.cpp --kernel threads --time 1 --json v.json
    jq -e '.lines[] | select(.file == "lines.cpp") | .never_reached == [[42, 42]]
        and .partly_reached == []' v.json
}

@test "fuzz says when every line was reached, and when lines were not measured" {
    write_kernel plain.c plain 0
    run -0 gridpath fuzz --load plain.c --time 1
    shows "Every line of plain.c was reached."
    mkdir tools
    ln -s /bin/false tools/llvm-cov
    COMPILER_PATH=$PWD/tools run -0 gridpath fuzz --load plain.c --time 1 --json v.json
    shows "Lines were not measured in plain.c: llvm-cov failed"
    jq -e '.lines == [{file: "plain.c", not_measured: .lines[0].not_measured}]' v.json
    write_kernel simd.c simd '({ _Pragma("omp simd") for (int i = 0; i < 4; i++) {} 0; })'
    run -0 gridpath fuzz --load simd.c --time 1
    shows "Lines were not measured in simd.c: clang miscounts code that uses OpenMP."
}

@test "an interrupt keeps what was found and leaves no process" {
    set -m
    mkdir scratch
    TMPDIR=$PWD/scratch gridpath fuzz --load "$PLANTED/manners.c" --kernel forgets_total chatty --time 100 --jobs 2 >log 2>&1 3>&- &
    until grep -q replay log; do
        kill -0 $!
        sleep 0.2
    done
    sleep 1
    kill -INT $!
    status=0
    wait $! || status=$?
    ((status == 1))
    grep -q "no fuzzed kernel called" log
    [[ -s $(echo gridpath-findings/*.in) && -z $(ls scratch) ]]
    sleep 0.5
    [[ -z $(find /proc/[0-9]*/cwd -lname "$PWD/scratch/*" 2>/dev/null) ]]
}

# bats test_tags=slow
@test "the OSS-Fuzz build script gives targets and seed corpora, and the reader's target runs" {
    mkdir out work
    flags="-O1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
    (cd "$ROOT" && CC=clang CXX=clang++ CFLAGS=$flags CXXFLAGS=$flags LIB_FUZZING_ENGINE=-fsanitize=fuzzer \
        OUT=$OLDPWD/out WORK=$OLDPWD/work nice .clusterfuzzlite/build.sh -DGRIDPATH_SIMD=OFF >/dev/null)
    for target in gridpath-fuzzer gridpath-reader-fuzzer; do
        [[ -s out/${target}_seed_corpus.zip ]]
        run -0 "out/$target" -runs=500
    done
    mkdir corpus
    run -0 out/gridpath-reader-fuzzer -runs=20000 -seed=1 corpus "$ROOT/fuzz/corpus/reader"
    shows "Done 20000 runs"
}

# bats test_tags=slow
@test "a crash that cannot be repeated is still a finding" {
    write_kernel late.c late '({ static int calls; if (++calls == 3000) __builtin_trap(); 0; })'
    run -1 gridpath fuzz --load late.c --time 60
    shows unrepeatable
}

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

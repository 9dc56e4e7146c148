#!/usr/bin/env bats
# No false pass, and no false accusation.
load common

effects=$PLANTED/side_effects.c

@test "a path is never left over from the kernel before" {
    run -1 gridpath fuzz --load "$effects" --kernel right_path writes_no_path --time 1 --json v.json
    verdicts_are "right_path passed, writes_no_path failed"
    shows "never set path[0]"
}

@test "a best_path that declines every grid has not passed" {
    run -2 gridpath check --load "$effects" --kernel declines_paths --json v.json
    is_undecided "its best_path declined every grid"
    run -2 gridpath fuzz --load "$effects" --kernel declines_paths --time 1
}

@test "an overrun says which output, and how far" {
    run -1 gridpath check --load "$effects" --kernel wide_store past_capacity
    shows "8 bytes past the end of *total" "8 bytes past the end of the path's room"
}

# bats test_tags=slow
@test "a cache that stops growing, and a copy that takes in the gaps, are no faults" {
    run -0 gridpath check --load "$effects" --kernel bounded_cache copies_gaps
    run -0 gridpath fuzz --load "$effects" --kernel bounded_cache --time 1
}

@test "flush-to-zero is a finding after a call, and is undone after loading" {
    [[ $(uname -m) == x86_64 ]] || skip
    write_kernel mine.c mine '(__builtin_ia32_ldmxcsr(0x9fc0), 0)'
    run -1 gridpath check --load mine.c
    shows "flush-to-zero"
    write_kernel mine.c mine '(__builtin_ia32_stmxcsr() & 0x8040)'
    echo '__attribute__((constructor)) static void flush(void) { __builtin_ia32_ldmxcsr(0x9fc0); }' >>mine.c
    run -0 gridpath check maze --load mine.c --input "$FIXTURES/files/clean.txt"
}

@test "a failure that comes and goes has a rate, and its replay repeats until it shows" {
    run -1 gridpath check --load "$effects" --kernel flaky
    shows intermittent "comes and goes"
    lacks "earlier calls"
    jq -e '.rate.failures < .rate.runs / 4 and .earlier_calls == []' gridpath-findings/*.json
    found=$output
    for _ in 1 2 3; do
        run -1 replay "$found"
    done
}

# bats test_tags=slow
@test "a kernel or a program that stalls once is not accused" {
    write_kernel mine.c mine 'mkdir("stalled", 0700) ? 0 : sleep(30)'
    sed -i -e '1i #include <sys/stat.h>\n#include <unistd.h>' -e 's/max_side = 1000/max_side = 30/' mine.c
    run -0 gridpath check --load mine.c --time-limit 0.5
    shows "once"
    run -0 gridpath stress maze --time 0 --max-side 2 --time-limit 1 -- \
        sh -c 'mkdir once 2>/dev/null && sleep 30; exec gridpath solve maze'
    shows "going on"
}

@test "time spent stopped does not count, and no verdict is given if it never ends" {
    input=(--input "$FIXTURES/files/clean.txt")
    # shellcheck disable=SC2016 # for the program's shell
    run -0 gridpath stress maze --time-limit 1 "${input[@]}" -- \
        sh -c '(sleep 1.5; kill -CONT $$) & kill -STOP $$; exec gridpath solve maze'
    lacks "going on"
    # shellcheck disable=SC2016
    run -2 gridpath stress maze --time-limit 0.1 "${input[@]}" -- sh -c 'kill -STOP $$'
    shows "too busy to tell"
}

@test "a slow kernel shrinks only to a grid that is well past the limit" {
    write_kernel mine.c mine 'task->rows == task->cols && task->rows > 9 ? usleep((unsigned)(task->rows - 9) * 30000) : 0'
    sed -i '1i #include <unistd.h>' mine.c
    run -1 gridpath check --load mine.c --time-limit 0.1
    (($(cells_in gridpath-findings/*.in) >= 19 * 19))
}

@test "closed streams, and reading /dev/stdin, are not the program's fault" {
    run -0 bash -c 'gridpath stress maze --time 0 --max-side 2 -- gridpath solve maze <&-'
    run -1 gridpath stress maze --time 0 -- gridpath solve maze --min /dev/stdin
    shows WA
    lacks "not to have read"
}

@test "a report keeps both ends of an error, names the sample, and carries the program's name" {
    printf 'echo StackOverflowError >&2\nseq -f "\tat frame %%g" 3000 >&2\nexit 1\n' >Main.sh
    run -1 gridpath stress maze -- sh Main.sh
    shows StackOverflowError $'\tat frame 1\n' "[...]" "frame 3000" sample gridpath-findings/Main_sh-maze-RE-1.in
}

@test "a counterexample has no ties" {
    run -1 gridpath check --load "$PLANTED/algorithms.c" --kernel greedy
    [[ -z $(tail -1 gridpath-findings/*.in | tr ' ' '\n' | sort | uniq -d) ]]
}

@test "a judge file is sent as it is, a matrix is converted, and a wrong answer file is reported" {
    keeps=(sh -c 'tee seen | gridpath solve maze')
    printf '2  2\r\n1 2 \r\n\r\n3 4' >1.in
    run -0 gridpath stress maze --input 1.in -- "${keeps[@]}"
    cmp seen 1.in
    run -0 gridpath stress maze --input "$FIXTURES/files/commas.csv" -- "${keeps[@]}"
    cmp seen "$FIXTURES/files/clean.txt"
    echo 8 >1.out
    run -0 gridpath stress maze --input . -- "${keeps[@]}"
    echo 7 >1.ans
    run -2 gridpath stress maze --input . -- "${keeps[@]}"
    shows "1.ans disagrees with the reference" "should give 8"
}

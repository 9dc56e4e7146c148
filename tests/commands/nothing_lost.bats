#!/usr/bin/env bats
# Output, files and processes, when the machine or the person at it does something ordinary.
load common

# $job is a process that the test started in the background.
teardown() {
    [[ -z ${job-} ]] || kill -KILL "$job" 2>/dev/null || true
}

eventually() { # COMMAND...
    local deadline=$((SECONDS + 20))
    until "$@"; do
        ((SECONDS < deadline)) || return 1
        sleep 0.02
    done
}

has_ended() { ! kill -0 "$1" 2>/dev/null; }

# Runs a command with TMPDIR on a file system that only it sees.
with_tmpdir() { # MOUNT_OPTIONS COMMAND...
    # shellcheck disable=SC2016 # for the inner shell
    TMPDIR=$PWD/mounted unshare -Urm sh -c \
        'mkdir -p mounted && mount -t tmpfs -o "$0" none mounted && exec "$@"' "$@"
}

@test "solve prints a whole table in little memory" {
    (ulimit -v 16000 && gridpath --version) || skip "a sanitized build needs more address space"
    gridpath gen maze --size 1000x1000 >grid.txt
    gridpath solve maze grid.txt --table --path >whole.txt
    (ulimit -v 16000 && gridpath solve maze grid.txt --table --path) | cmp - whole.txt
    (($(wc -l <whole.txt) == 1002))
}

@test "a write that fails is an error, whether the output is short or long" {
    for size in 2x2 600x600; do
        gridpath gen maze --size $size >grid.txt
        for option in --path --table; do
            run -2 bash -c "gridpath solve maze grid.txt $option >/dev/full"
            shows "cannot write to standard output: No space left"
        done
    done
}

@test "a report goes after what a log holds, and one that is rewritten keeps its mode" {
    bench=(when_idle bench maze --kernel rolling --size 8x8)
    echo earlier | tee log other.log >report.html
    chmod 640 report.html
    "${bench[@]}" --markdown /dev/stdout --json /dev/fd/7 --html report.html >>log 7>>other.log
    echo later >>log
    [[ $(head -1 log) == earlier && $(tail -1 log) == later && $(head -1 other.log) == earlier ]]
    grep -q '^|.*rolling' log
    grep -q '^[^|]*rolling' log
    grep -q '"benchmarks"' other.log
    grep -q rolling report.html
    [[ $(stat -c %a report.html) == 640 ]]
}

@test "runs that share --out keep every finding" {
    # Each run waits at its first rename or link, so that all have chosen a name before any is taken.
    cat >slow.c <<'END'
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
int rename(const char *from, const char *to) { usleep(200000); return renameat(AT_FDCWD, from, AT_FDCWD, to); }
int link(const char *from, const char *to) { usleep(200000); return linkat(AT_FDCWD, from, AT_FDCWD, to, 0); }
END
    cc -shared -fPIC slow.c -o slow.so
    runs=()
    for n in 1 2 3 4; do
        ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/slow.so \
            gridpath stress maze --max-side 1 --values $n..$n --time 0 --out shared -- false $n >log$n &
        runs+=($!)
    done
    wait "${runs[@]}" || true
    for n in 1 2 3 4; do
        stem=$(sed -n 's/^  saved: \(.*\)\.in,.*/\1/p' log$n)
        grep -q "false $n" "$stem.json"
        [[ $(tail -1 "$stem.in") == "$n" && $(<"$stem.out") == "$n" ]]
    done
    [[ $(find shared -type f | wc -l) == 12 ]]
}

@test "Ctrl-Z and fg, at any moment, leave a run going" {
    set -m
    gridpath stress maze --max-side 2 --time 100 -- gridpath solve maze >log 2>&1 3>&- &
    job=$!
    set +m
    bash -c "for _ in {1..300}; do kill -TSTP -$job; sleep 0.001; kill -CONT -$job; sleep 0.001; done"
    kill -TERM $job
    eventually has_ended $job
    grep -q "interrupted, with no failure" log
}

@test "a hangup ends a run, but not under nohup" {
    gridpath gen maze --size 2x2 >grid.txt
    # shellcheck disable=SC2016 # the program's parent is the launcher, whose parent is gridpath
    hangs_up=(gridpath stress maze --input grid.txt --
        sh -c 'kill -HUP $(cut -d " " -f 4 /proc/$PPID/stat); exec gridpath solve maze')
    run -0 nohup "${hangs_up[@]}"
    run -2 env --default-signal=HUP "${hangs_up[@]}"
    shows interrupted
}

fuzzers() { find /proc/[0-9]*/cwd -maxdepth 0 -lname "$PWD/gridpath-*" 2>/dev/null | wc -l; }
both_jobs_run() { (($(find . -name 'fuzz-?.log' | wc -l) == 2 && $(fuzzers) >= 3)); }
no_fuzzers() { (($(fuzzers) == 0)); }

@test "SIGKILL of a fuzz run leaves no process" {
    TMPDIR=$PWD gridpath fuzz maze --kernel rolling --jobs 2 --time 30 >log 2>&1 3>&- &
    job=$!
    eventually both_jobs_run
    kill -KILL $job
    eventually no_fuzzers
}

@test "a replay line has no control character, and works in any shell" {
    name=$'-a\e[31m\n\xc2\x9b\'%s\\!\xc3\xa9b'
    ln -s "$(type -P false)" "./$name"
    run -1 gridpath stress maze --time 0 --out "./$name.found" -- "./$name"
    lacks $'\e'
    lacks $'\xc2\x9b'
    line=$(sed -n 's/^  replay: //p' <<<"$output")
    for shell in bash sh; do
        run -1 $shell -c "$line"
        shows "exit status 1"
    done
}

@test "no child is told of a server for debugging symbols" {
    gridpath gen maze --size 2x2 >grid.txt
    write_kernel mine.c mine 'getenv("DEBUGINFOD_URLS") || !getenv("KEPT")'
    KEPT=1 DEBUGINFOD_URLS=file://$PWD CFLAGS="-include stdlib.h" run -0 gridpath check maze --load mine.c --input grid.txt
}

@test "a TMPDIR that is noexec or full is named as the cause" {
    with_tmpdir rw true || skip "this user cannot mount a file system"
    write_kernel mine.c mine 0
    run -2 with_tmpdir noexec gridpath list --load mine.c
    shows "mounted noexec" "set TMPDIR"
    run -2 with_tmpdir size=16k gridpath list --load mine.c
    shows "is full" "set TMPDIR"
    gridpath gen maze --size 100x100 >grid.txt
    run -2 with_tmpdir size=16k gridpath stress maze --input grid.txt -- gridpath solve maze
    shows "is full" "set TMPDIR"
}

@test "a compiler without a C++ library is told from a mistake in the file" {
    echo '#include <cstdint>' >mine.cpp
    CXX="clang++ -nostdinc++" run -2 gridpath list --load mine.cpp
    shows "install libstdc++"
    echo '#include <no_such_header>' >mine.cpp
    CXX=clang++ run -2 gridpath list --load mine.cpp
    lacks "install libstdc++"
}

@test "a cell that has no symbol is refused, however it is written" {
    walls=$ROOT/examples/problems/walls.json
    echo '[[0, 1], [2, 0]]' >good.txt
    run -0 gridpath stress "$walls" --input good.txt -- gridpath solve "$walls"
    for cell in 3 -1 0.5 2000000000; do
        echo "[[0, 1], [$cell, 0]]" >$cell.txt
    done
    printf '\x93NUMPY\1\0\x46\0%-69s\n\0\1\xc8\0' "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2), }" >200.npy
    for file in 3.txt -1.txt 0.5.txt 2000000000.txt 200.npy; do
        run -2 gridpath stress "$walls" --input "./$file" -- true
        shows "$file: case 1, row 2, column 1 is ${file%.*}," '".o#" spell only 0..2'
    done
    run -2 gridpath check "$walls" --input 200.npy
    shows "spell only"
    run -2 gridpath solve "$walls" 200.npy
    shows "spell only"
}

@test "a user's settings for valgrind do not stop a count" {
    echo --leak-check=full >.valgrindrc
    HOME=$PWD VALGRIND_OPTS=--track-origins=yes run -0 gridpath compare builtin:rolling builtin:rolling \
        --problem maze --size 8x8 --instructions
    shows same
}

@test "a report that cannot be written does not lose the others" {
    run -2 when_idle bench seam --kernel rolling --size 9x9 --html a.html --markdown b.md --json /dev/full
    shows "cannot write /dev/full" rolling
    grep -q rolling a.html
    grep -q rolling b.md
}

@test "a test set that is cut short is marked, and is finished by saving it again" {
    # The reference interrupts gridpath on its fifth input.
    cat >fifth.sh <<'END'
echo >>count
[ "$(wc -l <count)" != 5 ] || kill -TERM "$(cat pid)"
exec gridpath solve maze --format judge
END
    save=(gridpath stress maze --max-side 3 --reference "sh fifth.sh" --save set)
    run -2 sh -c 'echo $$ >pid; exec "$@"' sh "${save[@]}"
    [[ -e set/001.out && -e set/UNFINISHED ]]
    run -2 gridpath stress maze --input set -- gridpath solve maze
    shows "only a part"
    "${save[@]}"
    run -0 gridpath stress maze --input set -- gridpath solve maze
    lacks note
}

#!/usr/bin/env bats
# How kernel files are built: flags, libraries, old revisions and the user's own command.
load common

count() { gridpath compare --instructions --size 64x64 "$@"; }
tune() { echo "#define EXTRA_PERCENT $2" >"$1/tuning.h"; } # FOLDER PERCENT
git() { command git -c protocol.file.allow=always "$@"; }

# A repository whose kernel's speed is set by inc/tuning.h.
project() {
    git init -q .
    mkdir -p inc
    tune inc 0
    echo '#include <tuning.h>' | cat - "$PLANTED/slowed.c" >mine.c
}

# Writes a kernel that needs the function zero, and zero.c.
needs_zero() { # FILE
    write_kernel body mine 'zero()'
    echo 'int zero(void);' | cat - body >"$1"
    echo 'int zero(void) { return 0; }' >zero.c
}

@test "libraries and more files are linked, and found again when the kernel is loaded" {
    needs_zero mine.c
    mkdir static shared
    cc -fPIC -c zero.c && ar rc static/libzero.a zero.o && cc -shared -o shared/libzero.so zero.o
    run -2 gridpath list --load mine.c
    CFLAGS=zero.c run -0 gridpath list --load mine.c
    CFLAGS="-Lstatic -lzero" run -0 gridpath list --load mine.c
    LDFLAGS="-L shared -Wl,--as-needed" LDLIBS=-lzero run -0 gridpath list --load mine.c
    LDLIBS=shared/libzero.so run -0 gridpath list --load mine.c
}

@test "C++ gets CFLAGS and then CXXFLAGS, and C only CFLAGS" {
    write_kernel mine.cpp mine 'ONE - TWO'
    CFLAGS=-DONE=0 CXXFLAGS=-DTWO=0 run -0 gridpath list --load mine.cpp
    cp mine.cpp mine.c
    CFLAGS=-DONE=0 CXXFLAGS=-DTWO=0 run -2 gridpath list --load mine.c
}

# bats test_tags=slow
@test "--base redirects search paths, and refuses a header that it cannot redirect" {
    mkdir 'a repo' && cd 'a repo'
    project
    commit_all first
    tune inc 50
    CPATH=/nowhere:$PWD/inc run -3 count --base HEAD mine.c
    CC="cc '-I$PWD/inc'" run -3 count --base HEAD mine.c
    printf '#!/bin/sh\nexec cc "-I%s/inc" "$@"\n' "$PWD" >../wrapper && chmod +x ../wrapper
    CC=../wrapper CFLAGS=-MMD run -2 count --base HEAD mine.c --allow-missing
    shows "a repo/inc/tuning.h, which is in today's working tree"
    CC=$BATS_TEST_TMPDIR/wrapper run -2 count --base HEAD mine.so --build "\$CC -shared -fPIC mine.c -o mine.so"
    shows "a repo/inc/tuning.h, which is in today's working tree"
    CC=$BATS_TEST_TMPDIR/wrapper run -2 count --base HEAD mine.so --build "\$CC -MD -shared -fPIC mine.c -o mine.so"
    shows "a repo/inc/tuning.h, which is in today's working tree"
}

@test "--base refuses a library of today's tree" {
    mkdir repo && cd repo && git init -q .
    needs_zero mine.c
    commit_all first
    cc -fPIC -c zero.c && ar rc libzero.a zero.o && cc -shared -o libzero.so zero.o
    LDLIBS="-L. -lzero" run -2 count --base HEAD mine.c
    shows --build
    echo "$PWD/libzero.a" >../libraries
    LDLIBS=@../libraries run -2 count --base HEAD mine.c
    shows "libzero.a, which is in today's working tree"
    LD_LIBRARY_PATH=$PWD run -2 count --base HEAD mine.so \
        --build 'cc -shared -fPIC zero.c -o libzero.so && cc -shared -fPIC mine.c -L. -lzero -lgridpath -o mine.so'
    shows "libzero.so, which is in today's working tree"
}

# bats test_tags=slow
@test "--base takes nested submodules at their recorded commits" {
    git init -q inner && (cd inner && tune . 0 && commit_all first)
    git init -q outer && (cd outer && git submodule -q add ../inner && commit_all first)
    mkdir top && cd top && project
    git submodule -q add ../outer && git submodule -q update --init --recursive
    commit_all first
    (cd outer/inner && tune . 50 && commit_all slower)
    CFLAGS=-Iouter/inner run -3 count --base HEAD mine.c
    run -3 count --base HEAD mine.so --build 'cc -O2 -shared -fPIC -Iouter/inner mine.c -o mine.so'

    git clone -q . ../clone && cd ../clone
    CFLAGS=-Iinc run -0 count --base HEAD mine.c
    shows "1 same"
    git init -q outer
    CFLAGS=-Iinc run -2 count --base HEAD mine.c
    shows "outer lacks the commit"
}

@test "--base works from a hook, in a sparse linked worktree, while git warns" {
    mkdir -p top/src && cd top && project && mv mine.c inc src
    commit_all first
    git branch twice && git tag twice
    git worktree add -q ../linked && cd ../linked && git sparse-checkout set src
    printf '#!/bin/sh\nCFLAGS=-Isrc/inc exec gridpath compare --instructions --size 64x64 --base twice src/mine.c\n' >../top/.git/hooks/pre-commit
    chmod +x ../top/.git/hooks/pre-commit
    tune src/inc 50
    GIT_TRACE=1 run -1 commit_all slower
    shows "1 slower"
    [[ $(git status --short) == "M  src/inc/tuning.h" ]]
}

@test "--base passes without a baseline only for a new file, or with --allow-missing" {
    project
    printf 'inc\nmade.c\n' >.gitignore
    echo 'int broken(' >broken.c
    needs_zero unloadable.c
    commit_all first
    for name in broken unloadable made; do slowed 0 >$name.c; done
    run -2 count --base HEAD broken.c
    shows "does not compile" --allow-missing
    run -0 count --base HEAD broken.c --allow-missing
    run -2 count --base HEAD unloadable.c
    shows "cannot load it" --allow-missing
    CFLAGS=-Iinc run -2 count --base HEAD mine.c
    shows tuning.h --build
    CFLAGS=-Iinc run -0 count --base HEAD mine.c --allow-missing
    run -2 count --base HEAD made.c
    shows "ignored by git" --build
    cc -shared -fPIC -I"$BUILD/include" made.c -o made.so
    run -2 count --base HEAD made.so
    shows "a built file" --build
}

# bats test_tags=slow
@test "--build makes each side by the user's command" {
    project
    commit_all "no Makefile"
    # The rule omits the header, so an output that is left over would look fresh.
    printf 'mine.so: mine.c\n\tcc -O2 -shared -fPIC -Iinc mine.c -lgridpath -o mine.so\n' >Makefile
    commit_all second
    run -0 count --base HEAD mine.so:slowed --build make
    shows "1 same"
    tune inc 50
    run -3 count --base HEAD mine.so --build make
    run -3 count --base HEAD mine.so --build "make -C '$PWD'"
    run -2 count --base HEAD~ mine.so --build make
    shows "the --build command failed" --allow-missing
    run -0 count --base HEAD~ mine.so --build make --allow-missing
    run -2 count --base HEAD mine.so --build true
    shows "did not make it"
    run -2 count mine.so mine.so --build make
    shows "--build goes with --base"
}

@test "--build starts each side clean, and leaves the working tree as it was" {
    mkdir repo && cd repo && project
    # The rules omit the header. Nothing is ignored, so git cannot say which files a build made.
    printf '%s\n' 'mine.so: mine.o ; cc -shared mine.o -o mine.so' \
        'mine.o: mine.s ; cc -c mine.s' 'mine.s: mine.c ; cc -O2 -fPIC -Iinc -S mine.c' >Makefile
    touch deleted
    commit_all first
    CPATH=$BUILD/include make
    rm deleted
    echo '#define EXTRA_PERCENT 50' >'inc/not added.h'
    echo '#include "not added.h"' >inc/tuning.h
    snapshot() { find . -type f -printf '%p %s %T@\n' | sort; }
    before=$(snapshot)
    run -3 count --base HEAD mine.so --build make
    [[ $(snapshot) == "$before" ]]
}

@test "--build gives each side its own CARGO_TARGET_DIR" {
    mkdir repo && cd repo && project
    commit_all first
    tune inc 50
    # shellcheck disable=SC2016 # the command's own shell expands it
    CARGO_TARGET_DIR=$BATS_TEST_TMPDIR/target run -3 count --base HEAD ../target/mine.so \
        --build 'mkdir "$CARGO_TARGET_DIR" && cc -O2 -shared -fPIC -Iinc mine.c -o "$CARGO_TARGET_DIR/mine.so"'
}

# Writes a kernel that is wrong whenever the statement after DIRECTIVE really runs in two threads.
racy_kernel() { # FILE DIRECTIVE
    mkdir -p system
    printf 'static int extra(void) {\nint n = 0;\n%s\nn++;\nreturn n - 1;\n}\n' "$2" >system/extra.h
    write_kernel body mine 'extra()'
    echo '#include <extra.h>' | cat - body >"$1"
}

check_one_grid() { # FILE
    gridpath gen maze --size 2x2 >grid.in
    gridpath check maze --load "$1" --input grid.in
}

@test "OpenMP takes effect in a system header, and as an attribute" {
    threads='parallel num_threads(2) reduction(+ : n)'
    racy_kernel mine.c "#pragma omp $threads"
    CFLAGS='-isystem system' run -1 check_one_grid mine.c
    CC=clang C_INCLUDE_PATH=system run -1 check_one_grid mine.c
    CFLAGS='-isystem system -fno-openmp' run -0 check_one_grid mine.c
    racy_kernel mine.cpp "[[omp::directive($threads)]]"
    CFLAGS=-Isystem run -1 check_one_grid mine.cpp
    # Before version 14, gcc ignores the attribute in C. That is exit 2, and never a pass.
    cp mine.cpp mine.c
    CFLAGS='-Isystem -std=gnu2x' run ! check_one_grid mine.c
    shows omp::directive || shows FAIL
}

@test "a compiler without OpenMP's runtime serves only files that do not need it" {
    printf '#!/bin/sh\ncase " $* " in *" -fopenmp "*) exit 1 ;; esac\nexec "$@"\n' >no-runtime
    chmod +x no-runtime
    write_kernel plain.c mine 0
    racy_kernel racy.c '#pragma omp parallel num_threads(2) reduction(+ : n)'
    for compiler in cc clang; do
        CC="./no-runtime $compiler" run -0 check_one_grid plain.c
        CC="./no-runtime $compiler" CFLAGS='-isystem system' run -2 check_one_grid racy.c
        shows libomp-dev
    done
}

# bats test_tags=slow
@test "a build for valgrind has only the instructions that valgrind runs" {
    grep -qw avx2 /proc/cpuinfo || skip "this CPU has no AVX2"
    write_kernel body mine 'unknown_to_valgrind()'
    cat - body >mine.c <<'END'
static int unknown_to_valgrind(void) {
#if defined __AVXVNNI__ || defined __AVX512F__ || defined __GFNI__ || defined __SHA__
    if (getenv("LD_PRELOAD") && strstr(getenv("LD_PRELOAD"), "vgpreload"))
        __builtin_trap();
#endif
#if defined __AVX2__ != HAS_AVX2
#error the build lost an extension that valgrind runs, or gained one
#endif
    return 0;
}
END
    # Unoptimised, the file has no new instruction, and so runs on this CPU too.
    flags='-O0 -include stdlib.h -include string.h'
    for compiler in cc clang; do
        CC=$compiler CFLAGS="$flags -march=alderlake -DHAS_AVX2=1" run -0 gridpath call --load mine.c --size 2x2 -- env valgrind -q
    done
    CFLAGS="$flags -mavxvnni -DHAS_AVX2=1" run -0 count mine.c mine.c
    CFLAGS="$flags -march=nehalem -DHAS_AVX2=0" run -0 gridpath call --load mine.c --size 2x2 -- valgrind -q
}

@test "code is aligned, unless the user says otherwise or instructions are counted" {
    slowed 0 >mine.c
    # shellcheck disable=SC2016 # the wrapper's own variables
    printf '#!/bin/sh\necho "$@" >>calls\nexec "$@"\n' >logged
    chmod +x logged
    for compiler in cc clang; do
        CC="./logged $compiler" CFLAGS="-Werror -save-temps=cwd" run -0 gridpath list --load mine.c
        [[ $(cat ./*mine.s | grep -Ec 'align\s+(6|64)\b') -ge 2 ]]
        rm ./*mine.s calls
    done
    CC="./logged cc -fno-align-functions" CFLAGS=-falign-loops=8 run -0 count mine.c mine.c
    grep -q -- '-falign-loops=64 .*-falign-loops=8' calls
    run -1 grep -e -falign-functions -e '=64.*-gdwarf-4' calls
}

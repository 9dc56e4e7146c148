#!/usr/bin/env bats
# Machines that are set up otherwise than ours.
# shellcheck disable=SC2016 # the mocks are scripts of their own
load common

# A package manager that has gcc-multilib and nothing else, and records what it is asked.
mock_packages() {
    mkdir mocks
    printf '#!/bin/sh\n[ "$2" = gcc-multilib ]\n' >mocks/dpkg-query
    printf '#!/bin/sh\necho "$@" >>"%s/asked"\n' "$PWD" >mocks/apt-get
    printf '#!/bin/sh\nexec "$@"\n' >mocks/sudo
    touch mocks/gnuplot
    chmod +x mocks/*
}

@test "scripts/setup removes nothing, and asks for nothing that conflicts" {
    mock_packages
    PATH=$PWD/mocks:$PATH "$ROOT/scripts/setup" --all-tests
    run -0 grep ^install asked
    shows --no-remove valgrind
    lacks gnuplot-nox
    lacks gcc-aarch64-linux-gnu
}

@test "the fuzzer has a fixed address, which ASan needs under wide randomisation" {
    run -0 readelf --file-header "$BUILD/libexec/gridpath/gridpath-fuzzer"
    shows "EXEC (Executable file)"
}

# bats test_tags=slow
@test "a wrapper's link is not taken for clang, and a clang without libstdc++ is told so" {
    printf '#!/bin/sh\ncase "$*" in *fuzzer*) echo "ld: cannot find -lstdc++" >&2; exit 1; esac\nexec clang "$@"\n' >wrapper
    chmod +x wrapper
    ln -s wrapper linked
    run -0 cmake -S "$ROOT" -B tree -G Ninja -DGRIDPATH_CLANG="$PWD/linked"
    shows "libstdc++-N-dev"
    run -0 grep -o -m1 'GRIDPATH_FUZZ_COMPILER=[^ ]*' tree/build.ninja
    shows /clang
}

# A copy of scripts/run, in a tree where cmake is noisy and ends with this status.
mock_first_run() { # STATUS
    mkdir -p tree/scripts tree/build/bin mocks
    cp "$ROOT/scripts/run" tree/scripts
    printf '#!/bin/sh\n' | tee tree/scripts/setup >mocks/cc
    printf '#!/bin/sh\necho "result of $1"\n' >tree/build/bin/gridpath
    printf '#!/bin/sh\necho noise\n[ "$1" = --preset ] && echo "Left out: a part" || exit %s\n' "$1" >mocks/cmake
    chmod +x tree/scripts/setup tree/build/bin/gridpath mocks/*
}

@test "scripts/run shows the build's output only if the build fails" {
    mock_first_run 0
    PATH=$PWD/mocks:$PATH run -0 tree/scripts/run
    shows "Left out: a part" "result of check" "result of fuzz" "result of bench"
    lacks noise
    grep -q noise tree/build/run.log
    PATH=$PWD/mocks:$PATH run -0 tree/scripts/run --build
    lacks "result of"
    PATH=$PWD/mocks:$PATH run -2 tree/scripts/run --help
    lacks Building
    mock_first_run 1
    PATH=$PWD/mocks:$PATH run -1 tree/scripts/run
    shows noise build/run.log
    lacks "result of"
}

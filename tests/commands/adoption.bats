#!/usr/bin/env bats
# Builds from source as others do.
load common

# bats file_tags=slow

# For tests of the build itself. It is also how a CPU that has no sweeps is served.
QUICK_BUILD=(-DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-DGRIDPATH_COMPACT -DGRIDPATH_SIMD=OFF)

@test "FetchContent from a git URL gives just the library, to C and C++" {
    mkdir origin
    cp -r "$ROOT"/{CMakeLists.txt,LICENSE,cmake,kernels} origin
    (cd origin && git init -q . && git checkout -qb main && commit_all library)
    # clang, so that its optimised kernels are built and checked too.
    CC=clang CXX=clang++ cmake -S "$ROOT/tests/consumer" -B app -G Ninja -DFROM_GIT="file://$PWD/origin" \
        -DGRIDPATH_STRICT="${GRIDPATH_STRICT:-OFF}"
    nice cmake --build app
    [[ $(app/in_c) == 31 && $(app/in_cxx) == 31 ]]
    run -0 gridpath check --load app/_deps/gridpath-build/kernels/libgridpath.so --kernel best blocked rolling
}

@test "add_subdirectory needs nothing but a C compiler" {
    CXX=/bin/false cmake -S "$ROOT/tests/consumer" -B app -G Ninja -DFROM_FOLDER="$ROOT" "${QUICK_BUILD[@]}"
    nice cmake --build app --target in_c
    [[ $(app/in_c) == 31 ]]
}

@test "add_subdirectory builds the command for gridpath_add_test" {
    cmake -S "$ROOT/tests/consumer" -B app -G Ninja -DFROM_FOLDER="$ROOT" -DWITH_TESTS=ON "${QUICK_BUILD[@]}"
    nice cmake --build app
    PATH=/usr/bin:/bin ctest --test-dir app --output-on-failure --no-tests=error -R right
    run -8 ctest --test-dir app -R wrong
    compgen -G 'app/gridpath-findings/wrong/*.in'
}

@test "without clang, Google Benchmark or gnuplot, solve and stress work and the rest say why not" {
    run -0 cmake -S "$ROOT" -B small -G Ninja -DGRIDPATH_CLANG=/bin/false -DCMAKE_DISABLE_FIND_PACKAGE_benchmark=ON "${QUICK_BUILD[@]}"
    shows "Left out" libclang-rt-dev libbenchmark-dev
    nice cmake --build small
    run -0 small/bin/gridpath stress maze --time 0 --max-side 5 -- small/bin/gridpath solve maze
    run -2 small/bin/gridpath fuzz
    shows "install clang"
    run -2 small/bin/gridpath bench
    shows "install libbenchmark-dev"
    run -2 env PATH=/nowhere "$BUILD/bin/gridpath" bench --html out.html
    shows gnuplot-nox
    run -2 env PATH=/nowhere "$BUILD/bin/gridpath" bench maze --program true
    shows "package hyperfine"
}

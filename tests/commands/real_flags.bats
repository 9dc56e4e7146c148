#!/usr/bin/env bats
# Real cells keep their bits, whatever flags a parent project builds the library with.
load common

# bats file_tags=slow

@test "a parent's -Ofast, -ffast-math and contraction change no real total or path" {
    # The compact form of the kernels has the same arithmetic, and compiles in a third of the time.
    cat >CMakeLists.txt <<EOF
cmake_minimum_required(VERSION 3.21)
project(parent C)
add_compile_options(-Ofast -ffast-math -ffp-contract=fast -ffinite-math-only -DGRIDPATH_COMPACT)
add_link_options(-Ofast -ffast-math)
add_subdirectory("$ROOT" gridpath)
get_property(targets DIRECTORY "$ROOT/kernels" PROPERTY BUILDSYSTEM_TARGETS)
list(FILTER targets INCLUDE REGEX LANE_BITS) # whole lanes, which no real cell meets
foreach(target \${targets})
  target_compile_options(\${target} PRIVATE -O0)
endforeach()
EOF
    cmake -S . -B parent -G Ninja -DCMAKE_BUILD_TYPE=Release >/dev/null
    nice cmake --build parent --target gridpath_shared >/dev/null
    library=$(find "$PWD/parent" -name libgridpath.so)
    # The test has subnormal cells, so it also fails if loading the library flushes them to zero.
    cc -std=c11 -O1 -D_GNU_SOURCE -I"$ROOT/kernels/include" -I"$ROOT/reference" -I"$ROOT" \
        "$ROOT/tests/unit/reals_test.c" "$ROOT"/reference/*.c "$library" -Wl,-rpath,"${library%/*}" \
        -lcmocka -lm -pthread -o reals_test
    run -0 ./reals_test
}

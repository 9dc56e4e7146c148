#!/usr/bin/env bash
# CMake takes $CC, $CFLAGS, $CXX and $CXXFLAGS from the environment, and we $LIB_FUZZING_ENGINE.
# Arguments go to CMake.
set -euo pipefail

build=${WORK:-$(mktemp -d)}/gridpath
cmake -B "$build" -DGRIDPATH_ONLY=fuzz-targets -DGRIDPATH_FUZZ_OURSELVES=ON \
    -DCMAKE_BUILD_TYPE=None "$@"
cmake --build "$build" --parallel "$(nproc)" --target gridpath-fuzzer gridpath-reader-fuzzer

cp "$build/gridpath-fuzzer" "$build/gridpath-reader-fuzzer" "$OUT"
zip -qj "$OUT/gridpath-fuzzer_seed_corpus.zip" fuzz/corpus/recipes/*
zip -qj "$OUT/gridpath-reader-fuzzer_seed_corpus.zip" fuzz/corpus/reader/*

#!/usr/bin/env bats
# Checks the sweeps of every instruction set, and records how each was run.
load common

# bats file_tags=slow

setup_file() {
    export RECORD=$BUILD/tests/instruction-sets.txt
    echo "Instruction sets that were checked:" >"$RECORD"
}

# Leaves out the grids whose rows lie gigabytes apart, for which qemu would keep a record of every page.
limit_address_space() {
    ulimit -v $((3 * 1024 * 1024))
}

needs_x86() {
    [[ $(uname -m) != x86_64 ]] || return 0
    echo "  not run, since this is no x86-64 machine: $BATS_TEST_DESCRIPTION" >>"$RECORD"
    skip
}

@test "this CPU" {
    run -0 gridpath check --json v.json
    jq -r '.subjects[] | select(.name | test("^(sse41|avx2|avx512|neon)$"))
        | "  \(.name) on this CPU: \(if .verdict == "passed" then "ok" else "not run" end)"' v.json >>"$RECORD"
}

@test "AVX-512, emulated" {
    run -0 gridpath check --load "$BUILD/tests/libemulated_avx512.so"
    echo "  avx512 with its intrinsics in plain C: ok" >>"$RECORD"
}

@test "old x86 CPUs" {
    needs_x86
    limit_address_space
    for model in qemu64:sse41 Nehalem:avx2; do
        export GRIDPATH_WORKER="qemu-x86_64 -cpu ${model%:*} '$BUILD/libexec/gridpath/gridpath-worker'"
        run -2 gridpath check --kernel "${model#*:}"
        shows "cannot run"
        run -0 gridpath check --kernel best --time-limit 30
        unset GRIDPATH_WORKER
        gridpath gen maze --size 50x50 >grid.txt
        [[ $(qemu-x86_64 -cpu "${model%:*}" "$BUILD/bin/gridpath" solve maze grid.txt) == $(gridpath solve maze grid.txt) ]]
        echo "  best on qemu's ${model%:*}, which lacks ${model#*:}: ok" >>"$RECORD"
    done
}

@test "NEON" {
    needs_x86
    compiler=$(command -v aarch64-linux-gnu-gcc "aarch64-linux-gnu-gcc-$(gcc -dumpversion)" | head -1)
    cmake -S "$ROOT" -B arm -G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER="$compiler" -DGRIDPATH_ONLY=worker -DGRIDPATH_STRICT="${GRIDPATH_STRICT:-OFF}" >/dev/null
    nice cmake --build arm
    for name in pairs matrix; do
        "$compiler" -O1 -std=c11 -D_GNU_SOURCE -DONLY_SET=neon -I"$ROOT"/{.,tests/foreign,kernels,kernels/include,reference} \
            "$ROOT/tests/unit/${name}_test.c" "$(find arm -name libgridpath.a)" arm/reference/libgridpath_reference.a -lm -pthread -o "$name"
        run -0 qemu-aarch64 -L /usr/aarch64-linux-gnu "./$name"
        shows "tests passed"
    done
    limit_address_space
    export GRIDPATH_WORKER="qemu-aarch64 -L /usr/aarch64-linux-gnu arm/libexec/gridpath/gridpath-worker"
    run -0 gridpath check --kernel neon --time-limit 30
    echo "  neon under qemu-aarch64: ok" >>"$RECORD"
}

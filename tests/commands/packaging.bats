#!/usr/bin/env bats
load common

setup_file() {
    export PREFIX="$BATS_FILE_TMPDIR/a prefix"
    cmake --install "$BUILD" --prefix "$BATS_FILE_TMPDIR/prefix" >/dev/null
    cp -r "$BATS_FILE_TMPDIR/prefix" "$PREFIX"
}

@test "an installed copy works after it is moved" {
    write_kernel mine.c mine 0
    run -1 grep -rlF "$BUILD" "$PREFIX/bin" "$PREFIX/$LIB/cmake" "$PREFIX/$LIB/pkgconfig"
    run -0 "$PREFIX/bin/gridpath" check --load mine.c
    run -0 "$PREFIX/bin/gridpath" fuzz --load mine.c --time 1 --jobs 2
    PATH=$PREFIX/bin:$PATH run -0 when_idle bench --load mine.c --kernel mine --size 20x20
    grep -q 'gridpath stress' "$PREFIX/share/man/man1/gridpath.1"
}

@test "pkg-config serves C and C++" {
    export PKG_CONFIG_PATH=$BATS_FILE_TMPDIR/prefix/$LIB/pkgconfig LD_LIBRARY_PATH=$PREFIX/$LIB
    read -ra flags < <(pkg-config --cflags --libs gridpath)
    cc -std=c11 -Wall -Wextra -Werror "$ROOT/tests/consumer/main.c" "${flags[@]}" -o in_c
    c++ -std=c++11 -Wall -Wextra -Werror -x c++ "$ROOT/tests/consumer/main.c" "${flags[@]}" -o in_cxx
    [[ $(./in_c) == 31 && $(./in_cxx) == 31 ]]

    cc "$ROOT/examples/carve.c" "${flags[@]}" -o carve
    ./carve
    [[ $(head -1 after.pgm) == "P5 300 240 255" ]]
    # The discs are all that is this dark, and they lose no pixel.
    dark() { tail -n +2 "$1" | tr -dc '\050\144' | wc -c; }
    (($(dark before.pgm) > 10000 && $(dark before.pgm) == $(dark after.pgm)))
}

@test "find_package serves C and C++, and checks kernels under CTest" {
    cmake -S "$ROOT/tests/consumer" -B app -DCMAKE_PREFIX_PATH="$PREFIX" -DWITH_TESTS=ON
    cmake --build app
    [[ $(app/in_c) == 31 && $(app/in_cxx) == 31 ]]
    grep -qF "GRIDPATH_COMMAND:FILEPATH=$PREFIX/bin/gridpath" app/CMakeCache.txt
    ctest --test-dir app --output-on-failure --no-tests=error -R right
    run -8 ctest --test-dir app -R wrong
    compgen -G 'app/gridpath-findings/wrong/*.in'
}

@test "the libraries export only gridpath_ names, and need libc alone" {
    nm -D --defined-only "$PREFIX/$LIB/libgridpath.so" | awk '{ print $3 }' >names
    nm -g --defined-only "$PREFIX/$LIB/libgridpath.a" | awk 'NF == 3 { print $3 }' >>names
    grep -qx gridpath_best names
    run -1 grep -v ^gridpath_ names
    [[ $(objdump -p "$PREFIX/$LIB/libgridpath.so" | awk '/NEEDED/ { print $2 }') == libc.so.6 ]]
}

# bats test_tags=slow
@test "the .deb names its dependencies, and works" {
    cpack --config "$BUILD/CPackConfig.cmake" -B . >/dev/null
    run -0 dpkg-deb --field gridpath_*.deb Depends Recommends
    shows libjansson libpopt libbenchmark hyperfine libclang-rt
    run -0 dpkg-deb --contents gridpath_*.deb
    shows usr/bin/gridpath gridpath-fuzzer gridpath-timer man1/gridpath.1

    # Its programs are stripped.
    dpkg-deb --extract gridpath_*.deb root
    write_kernel mine.c mine 0
    run -0 root/usr/bin/gridpath compare --instructions --size 20x20 mine.c mine.c
    run -1 root/usr/bin/gridpath fuzz --load "$PLANTED/hidden.c" --kernel heap_overrun --time 120 --seed 1 --json v.json
    faults_are memory-fault
}

@test "memory follows the data, not the header" {
    ulimit -v $((200 * 1024))
    run -2 gridpath solve maze <<<$'32768 32768\n1 2 3'
    shows "3 found"
    [[ $(gridpath gen maze --size 7000x7000 --pattern constant | gridpath solve maze) == 1399900 ]]
}

# Runs gridpath on an idle machine, with the clocks that the flags describe.
with_clock() { # 'FLAG...' ARGUMENT...
    # shellcheck disable=SC2086 # the flags are words
    cc -D_GNU_SOURCE -shared -fPIC $1 -o clock.so "$FIXTURES/fake_clock.c"
    LD_PRELOAD=$PWD/clock.so ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 gridpath "${@:2}"
}

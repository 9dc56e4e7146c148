# Each test runs in an empty folder, with the build's gridpath first on PATH.
# shellcheck disable=SC2034,SC2154 # the tests use these variables, and bats sets $output
bats_require_minimum_version 1.8.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
PLANTED=$ROOT/tests/planted
FIXTURES=$ROOT/tests/fixtures
PATH=${BUILD:?set BUILD to a build folder}/bin:$PATH
LIB=$(sed -n 's/^CMAKE_INSTALL_LIBDIR:[A-Z]*=//p' "$BUILD/CMakeCache.txt")
unset CC CXX CFLAGS CXXFLAGS LDFLAGS LDLIBS
# The first python3 on PATH may not see the packages that scripts/setup installs.
export PYTHON=${PYTHON:-/usr/bin/python3}
# Or a sanitizer's report would pass for a finding.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# valgrind, Python and a user's own program cannot load code that was built with the sanitizers.
needs_ordinary_build() {
    ! grep -q '^CMAKE_C_FLAGS:.*-fsanitize' "$BUILD/CMakeCache.txt" || skip "it runs in the ordinary build"
}

shows() { # TEXT...
    local text
    for text in "$@"; do
        [[ $output == *"$text"* ]] || { echo "the output lacks: $text" && return 1; }
    done
}

lacks() {
    [[ $output != *"$1"* ]] || { echo "the output has: $1" && return 1; }
}

json_gives() { # EXPECTED FILTER [FILE]...
    local given
    given=$(jq -rs "$2" "${@:3}")
    [[ $given == "$1" ]] || { echo "expected \"$1\", but the JSON gives \"$given\"" && return 1; }
}

# The next three read v.json, which the test has asked for with --json.
verdicts_are() { # "NAME VERDICT, ...", in the order of the names
    json_gives "$1" '[.[0].subjects[] | "\(.name) \(.verdict)"] | sort | join(", ")' v.json
}

faults_are() { # "FAULT...", one for each finding, in alphabetical order
    local findings
    mapfile -t findings < <(jq -r '[.subjects[].findings[]] | unique[] | sub("in$"; "json")' v.json)
    json_gives "$1" 'map(.fault) | sort | join(" ")' "${findings[@]}" </dev/null
}

is_undecided() { # PART_OF_THE_REASON
    json_gives undecided '.[0].subjects[].verdict' v.json
    output=$(jq -r '.subjects[].reason' v.json) shows "$1"
}

# Writes a kernel file whose maze kernel adds EXPRESSION to the right total.
write_kernel() { # FILE NAME EXPRESSION
    cat >"$1" <<EOF
#include <gridpath.h>
static gridpath_status mine(const gridpath_task *task, int64_t *total) {
    gridpath_status status = gridpath_best(task, total);
    *total += $3;
    return status;
}
GRIDPATH_KERNELS({.name = "$2", .problem = GRIDPATH_MAZE, .best = mine, .max_side = 1000})
EOF
}

# Runs gridpath with the clocks of fake_clock.c, which the flags may spoil.
with_clock() { # 'FLAG...' ARGUMENT...
    local clock=$BATS_FILE_TMPDIR/clock${1// /}.so
    # shellcheck disable=SC2086 # the flags are words
    [[ -e $clock ]] || cc -O1 -D_GNU_SOURCE -shared -fPIC $1 -o "$clock" "$BATS_TEST_DIRNAME/fake_clock.c"
    LD_PRELOAD=$clock ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 gridpath "${@:2}"
}

# Runs gridpath as on an idle machine. Without this, a busy one may leave it with no samples.
when_idle() { with_clock "" "$@"; }

slowed() { # PERCENT
    printf '#define EXTRA_PERCENT %s\n' "$1" | cat - "$PLANTED/slowed.c"
}

commit_all() {
    git add -A
    git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm "$1"
}

# The cells of all the cases in a judge file: the first line of a gold mine is their count.
cells_in() {
    awk 'NR == 1 && NF == 1 { many = 1; next } many ? NR % 2 == 0 : NR == 1 { n += $1 * $2 } END { print n }' "$1"
}

# Replays the finding by the command in $output.
replay() { # OUTPUT [MORE_OPTIONS]
    bash -c "$(sed -n 's/^  replay: //p' <<<"$1") ${2-}"
}

#!/usr/bin/env bats
load common

# Runs a page's examples as a reader would, with gridpath installed.
follow() { # PAGE
    cmake --install "$BUILD" --prefix "$PWD/installed" >/dev/null
    mkdir tools
    ln -s "$PYTHON" tools/python3
    export PATH=$PWD/tools:$PATH CMAKE_PREFIX_PATH=$PWD/installed LD_LIBRARY_PATH=$PWD/installed/$LIB
    export PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig PYTHONPATH=$BUILD/libexec/gridpath/python
    export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
    export GIT_CONFIG_GLOBAL=/dev/null PYTHONDONTWRITEBYTECODE=1
    cc -O1 -D_GNU_SOURCE -shared -fPIC -o clock.so "$BATS_TEST_DIRNAME/fake_clock.c"
    export IDLE_CLOCK=$PWD/clock.so
    mkdir work
    cd work || return
    cp -r "$ROOT/examples" .
    "$PYTHON" "$BATS_TEST_DIRNAME/run_page.py" "$ROOT/$1" ${SHOW:+--show}
}

# bats test_tags=slow
@test "the README" { follow README.md; }

# bats test_tags=slow
@test "the tutorial" {
    grep -qw avx2 /proc/cpuinfo || skip "its kernel needs AVX2"
    follow docs/tutorial.md
}

# bats test_tags=slow
@test "the guide to C kernels" { follow docs/guides/c-kernel.md; }
# bats test_tags=slow
@test "the guide to Python kernels" { follow docs/guides/python-kernel.md; }
# bats test_tags=slow
@test "the guide to speech kernels" { follow docs/guides/speech.md; }
# bats test_tags=slow
@test "the guide to judge solutions" { follow docs/guides/judge-solution.md; }
# bats test_tags=slow
@test "the guide to references" { follow docs/guides/own-reference.md; }
@test "the guide to the library" { follow docs/guides/library.md; }

# bats test_tags=slow
@test "the guide to aligners" {
    [[ ${PEERS_PYTHON-} ]] || skip "set PEERS_PYTHON to a Python with the peers that .ci/run installs"
    PYTHON=$PEERS_PYTHON follow docs/guides/aligner.md
}

# bats test_tags=slow
@test "the guide to CI" {
    follow docs/guides/ci.md
    inputs=$(sed -n '/OWNER/,$ s/^ *\([a-z-]*\): .*/\1/p' .github/workflows/kernel.yml)
    [[ $inputs ]]
    for input in $inputs; do
        grep -q "^  $input:" "$ROOT/action.yml"
    done
}

@test "the examples of the page on problems print what they show" {
    awk '/^```console/, /^```$/' "$ROOT/docs/reference/problems.md" >page.md
    grep -q '^\$ ' page.md
    "$PYTHON" "$BATS_TEST_DIRNAME/run_page.py" page.md
    sed -i 's/^41$/42/' page.md
    run -1 "$PYTHON" "$BATS_TEST_DIRNAME/run_page.py" page.md
}

@test "the docs and --help list the same options" {
    for command in new solve gen describe list check fuzz call stress bench compare; do
        gridpath "$command" --help | grep -oE '^  --[a-z-]+' | tr -d ' ' | sort >help
        awk -v RS= -v command="$command" '{ n = split($0, usage, /\ngridpath /); for (i = 2; i <= n; i++) if (usage[i] ~ "^" command " ") print usage[i] }' \
            "$ROOT/docs/reference/commands.md" >usage
        grep -oE '\b(KERNELS|GRIDS|READING|PAIRS|JUDGING|REPORTS)\b' usage | sed 's/.*/^& /' >groups
        grep -f groups "$ROOT/docs/reference/commands.md" | cat - usage | grep -oE -- '--[a-z][a-z-]*' | sort -u >docs
        diff help docs
    done
}

@test "links lead to a file, and to a heading in it" {
    count=0
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md "$ROOT"/docs/*/*.md; do
        while IFS='#' read -r file heading; do
            target=$page
            [[ -z $file ]] || target=$(dirname "$page")/$file
            [[ -e $target ]] || { echo "$page: $file" && false; }
            [[ -z $heading ]] || sed -n 's/^##* //p' "$target" | tr -cd 'A-Za-z0-9 _\n-' | tr 'A-Z ' 'a-z-' |
                grep -qxF -- "$heading" || { echo "$page: $file#$heading" && false; }
            count=$((count + 1))
        done < <(grep -oP '\]\(\K[^):]+(?=\))' <(sed -E '/^\x60{3}/,/^\x60{3}/d' "$page"))
    done
    ((count > 100))
}

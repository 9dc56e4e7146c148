#!/usr/bin/env bats
# bench --history. The kernels tell fake_clock.c what they spend, so their speeds are exact.
load common

commit_kernel() { # SUBJECT, with the kernel on standard input
    cat >mine.c
    commit_all "$1"
}

short() { git rev-parse --short "$1"; }

@test "each commit is timed or shown as broken, and only real changes are named" {
    git init -q repo
    cd repo
    echo soon >README
    commit_all "Start"
    slowed 100 | commit_kernel "Add the kernel"
    slowed 102 | commit_kernel "Cost two in two hundred"
    echo 'no C' | commit_kernel "Break the build"
    slowed 0 | sed 's/= left;/= left + 1;/' | commit_kernel "Break the answer"
    # shellcheck disable=SC2016 # the subject must stay text
    subject='<b>`touch x` %s "'$'\033'"[31m $(printf 'é%.0s' {1..60})"
    slowed 1 | sed 's/name = "slowed"/name = "renamed"/' | commit_kernel "$subject"
    echo 'not committed' >mine.c

    run -0 when_idle bench mine.c --history HEAD~5..HEAD --size 40x40 --json ../out.json --html ../out.html
    grep -E "^$(short HEAD~5) +no such file +Start" <<<"$output"
    grep -E "^$(short HEAD~3) .* same " <<<"$output"
    grep -E "^$(short HEAD~2) +does not build " <<<"$output"
    grep -E "^$(short HEAD~1) +wrong " <<<"$output"
    row=$(grep -E "^$(short HEAD) .* faster, 2.00x .*\.\.\.$" <<<"$output")
    [[ $(LC_ALL=C.UTF-8 wc -m <<<"$row") == 81 ]]
    [[ $(grep -c "^Speed changed" <<<"$output") == 1 ]]
    shows "Speed changed at $(short HEAD) " "2.0 times as fast as before"
    lacks $'\033'
    json_gives "$(printf '%s\n' read-floor "renamed@$(short HEAD)" "slowed@$(short HEAD~3)" "slowed@$(short HEAD~4)" | sort | xargs)" \
        '[.[0].benchmarks[].name | split("/")[1]] | unique | join(" ")' ../out.json
    sed -n '/<svg/,/<\/svg>/p' ../out.html | grep -q "$(short HEAD~2)"
    run -1 grep '<b>' ../out.html
    [[ $(git status --short) == " M mine.c" ]]

    run -1 when_idle bench mine.c --history HEAD~1..HEAD~1 --size 9x9
    shows "FAIL: the last commit"
    run -2 when_idle bench mine.c --history HEAD~3..HEAD~2 --size 9x9
    shows "does not build"
}

@test "--build makes each commit's file, and a merged branch's own commits are left out" {
    git init -q -b main .
    slowed 0 | commit_kernel first
    git checkout -q -b topic
    slowed 100 | commit_kernel "on the branch"
    git checkout -q main
    git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false merge -q --no-ff -m merged topic
    run -0 when_idle bench mine.so --history main~1.. --build 'cc -O1 -shared -fPIC mine.c -o mine.so' --size 40x40
    shows "Speed changed at $(short main) \"merged\": it is 0.50 times as fast"
    lacks "$(short topic)"
    [[ ! -e mine.so ]]
}

@test "a range or a file that cannot be timed is refused, with the reason" {
    slowed 0 >mine.c
    GIT_CEILING_DIRECTORIES=${PWD%/*} run -2 gridpath bench mine.c --history HEAD~1..HEAD
    shows "git repository"
    git init -q .
    commit_all first
    slowed 1 | commit_kernel second
    refused() { run -2 gridpath bench "${@:2}" && shows "$1"; }
    refused "two dots" mine.c --history HEAD
    refused "two dots" mine.c --history HEAD~1...HEAD
    refused "older commit first" mine.c --history HEAD..HEAD~1
    refused 'no revision "nowhere"' mine.c --history nowhere..HEAD
    refused "--build" mine.so --history HEAD~1..HEAD
    refused "one kernel file" --history HEAD~1..HEAD
    refused "goes with --history" mine.c --build make
    refused 'a kernel named "other"' mine.c --history HEAD..HEAD --kernel other
}

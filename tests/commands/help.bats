#!/usr/bin/env bats
load common

commands() {
    gridpath --help | sed -n '/^Examples:/q; s/^  \([a-z][a-z]*\) .*/\1/p'
}

@test "all help fits in 80 columns, and has examples" {
    (($(commands | wc -l) == 12))
    for command in "" $(commands); do
        run -0 gridpath ${command:+"$command"} --help
        shows $'Examples:\n  gridpath '"$command"
        (($(wc -L <<<"$output") <= 80))
    done
}

suggests() { # NAME ARGUMENT...
    run -2 gridpath "${@:2}"
    shows "did you mean \"$1\"?"
}

@test "a mistyped name gets a suggestion, unless nothing is close" {
    suggests solve sovle
    suggests bench benchmark
    suggests check help chekc
    suggests --version --verison
    suggests --seed check --sede=3
    suggests --time-limit check --timelimit 3
    suggests goldmine gen GoldMine
    suggests ridges gen maze --pattern rigdes
    suggests fish completion fihs
    suggests rolling check --kernel roling
    for word in labyrinth "" "$(printf 'x%.0s' {1..5000})"; do
        run -2 gridpath gen "$word"
        lacks "did you mean"
    done
}

# Each of the next three prints what its shell offers at the end of the line.
bash_offers() { # LINE
    # shellcheck disable=SC2016 # the inner shell expands these
    bash -c 'source <(gridpath completion bash)
        read -ra COMP_WORDS <<<"$1"
        [[ $1 == *" " ]] && COMP_WORDS+=("")
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _gridpath gridpath "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}"' - "$1"
}

fish_offers() { # LINE
    # shellcheck disable=SC2016 # fish expands this
    HOME=$BATS_FILE_TMPDIR fish --no-config -c 'gridpath completion fish | source; complete -C $argv[1]' "$1"
}

# zsh completes only on a terminal, so this types the line and a Tab, and prints the line after that.
zsh_offers() { # LINE
    mkdir -p "$BATS_FILE_TMPDIR/functions"
    gridpath completion zsh >"$BATS_FILE_TMPDIR/functions/_gridpath"
    timeout 60 zsh -fs "$1" "$BATS_FILE_TMPDIR" <<'EOF'
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=(${(q)2}/functions \$fpath); autoload compinit; compinit -u -d ${(q)2}/dump"
zpty -w shell 'show() { print -r -- "<<$BUFFER>""> $((6 * 7))" }; zle -N show; bindkey "^T" show'
zpty -w shell 'print ready $((6 * 7))'
zpty -r shell seen '*ready 42*'
zpty -wn shell "$1"$'\t\C-t'
zpty -r shell seen '*>> 42*'
print -r -- ${seen##*<<}
EOF
}

completes() { # SHELL
    command -v "$1" >/dev/null || skip "$1 is not installed"
    touch kernel.c
    local each
    for each in "ch:check" "check hon:honeycomb" "check ker:kernel.c" "check --allow:--allow-leaks" \
        "gen maze --pattern zig:zigzag" "solve --format ju:judge" "bench --kernel rol:rolling" \
        "check --input ker:kernel.c" "completion fi:fish" "help fu:fuzz" "stress maze -- cat ker:kernel.c"; do
        run -0 "$1_offers" "gridpath ${each%:*}"
        shows "${each#*:}"
    done
    run -0 "$1_offers" "gridpath gen --allow"
    lacks --allow-leaks
    run -0 "$1_offers" "gridpath gen --seed ker"
    lacks kernel.c
}

@test "bash completes commands, options, values and files" { completes bash; }
@test "zsh completes commands, options, values and files" { completes zsh; }
@test "fish completes commands, options, values and files" { completes fish; }

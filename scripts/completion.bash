# shellcheck shell=bash
# Completes worldbench's commands, options and names, all of which it asks the program for.

_worldbench_names() {
    "$1" list "$2" 2>/dev/null | awk -v column="${3:-1}" '/^  [a-z]/ { print $column }'
}

_worldbench() {
    local program=${1/#\~/$HOME} word=$2 before=$3 command=${COMP_WORDS[1]} files=0 names=
    if ((COMP_CWORD == 1)); then
        names=$("$program" --help | awk '/^  [a-z]/ { print $1 }')
    elif [[ $word == -* ]]; then
        names=$("$program" "$command" --help 2>/dev/null | grep -oE -- '^ +(-h, )?--[a-z-]+' | grep -oE -- '--.*')
    else
        case $command:$COMP_CWORD:$before in
        *:--spec | solve:2:*) names=$(_worldbench_names "$program" specs) ;;
        *:--world | solve:3:* | world:2:*) names=$(_worldbench_names "$program" worlds) files=1 ;;
        *:--kernel | *:--baseline) names="peers $(_worldbench_names "$program" kernels 2)" ;;
        *:--isa) names="baseline neon avx2 avx512" ;;
        *:--pin) names="cores compact spread none" ;;
        *:--cache) names="warm cold" ;;
        run:*:[^-]* | check:*:[^-]* | gate:4:*) names=$(_worldbench_names "$program" suites) files=1 ;;
        list:2:*) names="specs kernels worlds suites" ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word" | sort -u)
    if ((files)); then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}

# Where no name fits, files are offered.
complete -o default -F _worldbench worldbench

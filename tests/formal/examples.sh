# Part of prove.sh: finds real runs from reset, to show that the checks are reached and can fail.

# example OUTPUTS CYCLE: asks for runs from reset that raise each output in that cycle.
example() {
    to_gates "$(flattened -DEXAMPLE "-chparam WARM_UP $warm_up" whole_ram.v)" "$1"
    solve "bmc3 -a -x -S $2 -F $(($2 + 1))"
    count=$(grep -c '^output' design.map)
    grep -q "All $count outputs are found to be SAT" abc.log
}

covers() {
    [ -z "${DRY_RUN:-}" ] || return 0
    example "$1" "$2" || failed "a cover is out of reach in cycle $2"
    passed "covers reached in cycle $2: $count"
}

# plant CHECK CYCLE DESCRIPTION FILE GOOD BAD: with GOOD changed to BAD, CHECK must fail.
plant() {
    change "${@:4}"
    if [ -z "${DRY_RUN:-}" ]; then
        example "o:wrong_$1" "$2" || failed "the $1 check misses this bug: $3"
        passed "the $1 check catches: $3"
    fi
    restore_sources
}

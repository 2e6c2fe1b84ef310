# Part of prove.sh: the proof for every run, by induction over cycles.

# Writes the declarations that let the facts and the assertions be read from outside the core.
declare_insides() {
    run_yosys "$(flattened '-formal -DCOMET2_FORMAL' ''); write_rtlil design.il"
    awk -f "$here/hierarchy.awk" design.il >hierarchy.vh
    sed -n 's/.* \\\(.*\)\.holds ;$/\1/p' hierarchy.vh | sort >assertions
    count=$(wc -l <assertions)
    ((count >= 1 && count <= 32)) || failed "there are $count assertions, and room for 1 to 32"
    {
        echo "wire [31:0] assertions = {~32'd0"
        tac assertions | sed 's/.*/, &.holds/'
        echo '};'
    } >assertions.vh
}

# If all is well in the cycle after reset, and in any cycle that follows a good one, then all is
# well for ever. The step starts from any state, at any time since power-up.
# If the induction fails, `broken` says what can be false.
induction_holds() {
    declare_insides
    to_gates "$(flattened '-formal -DCOMET2_FORMAL -DINDUCTION' '')" o:induction_fails
    solve 'bmc3 -g -F 3; write_cex -a design.aiw'
    grep -q 'No output asserted in 3 frames' abc.log && return

    local number bit checks=(reset progress halt svc write effect)
    number=$(sed -n 's/^Output \([0-9]*\) of miter.*/\1/p' abc.log)
    [ -n "$number" ] || failed 'ABC gave neither a proof nor a counterexample'
    bit=$(awk -v n="$number" '$1 == "output" && $2 == n { print $3 }' design.map)
    if ((bit < 40)); then
        broken="bit $bit of the facts"
    elif ((bit < 46)); then
        broken="the ${checks[bit - 40]} check"
    else
        broken="the assertion $(sed -n "$((bit - 45))p" assertions)"
    fi
    return 1
}

induction() {
    [ -z "${DRY_RUN:-}" ] || return 0
    if ! induction_holds; then
        run_yosys 'read_rtlil design.il; sim -clock clk -r design.aiw -map design.map -vcd run.vcd'
        mv run.vcd "$output/$core.vcd"
        failed "$broken can fail; see $output/$core.vcd"
    fi
    passed "every check and $count assertions hold for ever, by induction"
}

# break_induction DESCRIPTION FILE GOOD BAD: with GOOD changed to BAD, the induction must fail.
break_induction() {
    change "${@:2}"
    if [ -z "${DRY_RUN:-}" ]; then
        ! induction_holds || failed "the induction misses this bug: $1"
        passed "$broken catches: $1"
    fi
    restore_sources
}

# break_assertion NAME DESCRIPTION FILE GOOD BAD: with GOOD changed to BAD, NAME must fail.
break_assertion() {
    change "${@:3}"
    if [ -z "${DRY_RUN:-}" ]; then
        if induction_holds || [[ $broken != *".$1" ]]; then failed "$1 misses this bug: $2"; fi
        passed "an assertion catches: $2"
    fi
    restore_sources
}

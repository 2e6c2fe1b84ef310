#!/usr/bin/env bash
# Runs the proofs of docs/formal.md with Yosys and ABC.
# Usage: prove.sh OUTPUT_FOLDER [basic|osaka|fast]
# With DRY_RUN=1 it runs neither tool, and only checks that every bug can still be planted.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
output=$(cd "$1" && pwd)
cores=${2:-basic osaka fast}
case ${2:-basic} in
basic | osaka | fast) ;;
*) echo "make formal: CORE is basic, osaka or fast" >&2 && exit 2 ;;
esac

# Everything happens on copies in a folder of its own, so that bugs can be planted in them.
work=$(mktemp -d "$output/run.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

restore_sources() {
    cp "$here"/../../rtl/{common,basic,fast}/*.v "$here"/../../rtl/{common,fast}/*.vh .
    cp "$here"/*.{v,vh} "$here"/../../sim/prove/rtl/comet2_spec.v .
}

passed() {
    printf '%-6s %-66s %4d s\n' "$core" "$1" "$SECONDS"
    SECONDS=0
}

failed() {
    [ ! -f abc.log ] || cat abc.log
    echo "$core: FAILED: $1" >&2
    exit 1
}

# Bash ignores `set -e` in a function whose status is tested, so each tool is checked here.
# Otherwise a design that does not compile would get the verdict of the one before it.
run_yosys() {
    rm -f abc.log
    yosys -q -p "$1" || failed 'Yosys cannot read the design'
}

solve() {
    yosys-abc -c "read design.aig; strash; $1" >abc.log || failed 'ABC stopped'
}

# flattened OPTIONS PARAMETERS: the Yosys commands that read the design.
flattened() {
    echo "verilog_defaults -push; verilog_defaults -add -I. $defines $1
          read_verilog comet2_formal.v
          hierarchy -libdir . -top comet2_formal $parameters $2; rename -top comet2_formal
          verilog_defaults -pop; proc -norom; techmap -map comet2_assertion.v; flatten"
}

# to_gates COMMANDS OUTPUTS: writes design.aig, with only the outputs that the selection names.
to_gates() {
    run_yosys "$1; select -set kept $2; delete -output o:* @kept %d
        memory_collect; memory_map; opt -fast -keepdc -noff; wreduce -keepdc
        setundef -undriven -anyseq; opt_clean; write_rtlil design.il
        pmuxtree; techmap; opt_clean; setundef -anyseq; aigmap
        write_aiger -zinit -map design.map design.aig"
}

# ---- The proof ----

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
    if ((bit < 32)); then
        broken="bit $bit of the facts"
    elif ((bit < 38)); then
        broken="the ${checks[bit - 32]} check"
    else
        broken="the assertion $(sed -n "$((bit - 37))p" assertions)"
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

# ---- Each check can fail ----

# example OUTPUTS CYCLE: asks for runs from reset that raise each output in that cycle.
example() {
    to_gates "$(flattened '' "-chparam WARM_UP $warm_up")" "$1"
    solve "bmc3 -a -x -S $2 -F $(($2 + 1))"
    count=$(grep -c '^output' design.map)
    grep -q "All $count outputs are found to be SAT" abc.log
}

covers() {
    [ -z "${DRY_RUN:-}" ] || return 0
    example "$1" "$2" || failed "a cover is out of reach in cycle $2"
    passed "covers reached in cycle $2: $count"
}

# change FILE GOOD BAD: GOOD must be there exactly once. Its spaces match any spacing or line break.
change() {
    local text pattern
    text=$(<"$1")
    pattern=$(sed -E 's/[][(){}.*+?|^$\\]/\\&/g; s/ +/[[:space:]]+/g' <<<"$2")
    [[ $text =~ $pattern ]] || failed "$1 no longer contains: $2"
    local before=${text%%"${BASH_REMATCH[0]}"*} after=${text#*"${BASH_REMATCH[0]}"}
    [[ ! $after =~ $pattern ]] || failed "$1 contains this twice: $2"
    printf '%s\n' "$before$3$after" >"$1"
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

# break_assertion NAME DESCRIPTION FILE GOOD BAD: with GOOD changed to BAD, NAME must fail.
break_assertion() {
    change "${@:3}"
    if [ -z "${DRY_RUN:-}" ]; then
        if induction_holds || [[ $broken != *".$1" ]]; then failed "$1 misses this bug: $2"; fi
        passed "an assertion catches: $2"
    fi
    restore_sources
}

prove_basic() {
    defines='' parameters='' warm_up=0
    induction
    covers 'o:reach_* o:reach_full_pipeline %d' 14

    local control=comet2_basic_control.v
    plant reset 2 'FR is not cleared' comet2_basic.v "fr <= 3'b000;" ''
    plant effect 9 'CPA subtracts' comet2_alu.v 'compares ? sum[16] : result[15]' 'result[15]'
    plant effect 7 'IR takes noise in a stall' $control \
        '<= fetches || finishes;' '<= state_d == STATE_DECODE;'
    plant write 7 'a stalled write is lost' $control 'WRITE: if (mem_ready)' 'WRITE:'
    plant svc 7 'the core does not wait' $control 'if (svc_ready)' ''
    plant halt 9 'the core runs on' $control 'state_d = state_q;' \
        'state_d = state_q; if (retire_illegal) state_d = STATE_FETCH; else'
    plant progress 10 'a shift never ends' $control 'STATE_SHIFT: state_d' \
        'STATE_SHIFT: if (0) state_d'
    break_assertion shift_codes_are_reserved "XOR takes a shift's ALU code" comet2_decoder.vh \
        "ALU_XOR = 4'd3" "ALU_XOR = 4'd9"
}

prove_osaka() {
    defines='' parameters='-chparam GR8_IS_SP 1' warm_up=0
    induction
    plant effect 8 'POP GR8 leaves the word' comet2_basic.v "result + {15'd0, uses_stack}" result
}

prove_fast() {
    defines=-DFAST parameters='' warm_up=10
    induction
    covers 'o:reach_* o:reach_rewritten_code %d' 18

    plant effect 15 'a result is not bypassed' comet2_fast_memory.v \
        'is_r1_r2 && bypass_x ?' '0 ?'
    plant effect 16 'overwritten code still runs' comet2_fast.v \
        'x_wrong_target || x_overwrites' x_wrong_target
    plant effect 16 'every SVC counts as read-only' comet2_fast_retire.v \
        'svc_valid && !read_only' 0
    plant write 17 'a store on a wrong path' comet2_fast_execute.v \
        "x_stores <= 1'b0;" ''
}

for core in $cores; do
    [ -n "${DRY_RUN:-}" ] || rm -f "$output/$core.vcd"
    restore_sources
    SECONDS=0
    "prove_$core"
done

#!/usr/bin/env bash
# Runs the proofs of docs/formal.md with Yosys and ABC.
# Usage: prove.sh OUTPUT_FOLDER [basic|osaka|kit|fast]
# With DRY_RUN=1 it runs neither tool, and only checks that every bug can still be planted.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
mkdir -p "$1"
output=$(cd "$1" && pwd)
cores=${2:-basic osaka kit fast}
case ${2:-basic} in
basic | osaka | kit | fast) ;;
*) echo "make formal: CORE is basic, osaka, kit or fast" >&2 && exit 2 ;;
esac

source "$here/tools.sh"
source "$here/induction.sh"
source "$here/examples.sh"

# Everything happens on copies in a folder of its own, so that bugs can be planted in them.
work=$(mktemp -d "$output/run.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"

prove_basic() {
    defines='' parameters='' warm_up=0
    induction
    covers 'o:reach_* o:reach_full_pipeline %d o:reach_muldiv %d' 14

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

# The specification spells out `*` and `/`. With short words, a decision diagram can check that.
operators_agree() {
    run_yosys 'read_verilog comet2_kit_operators.v; hierarchy -libdir . -top comet2_kit_operators
        proc; flatten; techmap; opt -fast; aigmap; write_aiger design.aig'
    solve 'collapse; strash; iprove'
    grep -q '^UNSATISFIABLE' abc.log
}

check_operators() {
    if [ -z "${DRY_RUN:-}" ]; then
        operators_agree || failed 'the specification does not multiply and divide as Verilog does'
        passed 'the specification agrees with * and / on all words of 8 bits'
    fi
    change comet2_kit_arithmetic.v '= tried <= left;' '= tried < left;'
    if [ -z "${DRY_RUN:-}" ]; then
        ! operators_agree || failed 'the comparison with * and / misses a wrong quotient'
        passed 'that comparison catches: a quotient is 1 too small'
    fi
    restore_sources
}

prove_kit() {
    defines='' parameters='-chparam MULDIV 1' warm_up=25
    check_operators
    induction
    covers o:reach_muldiv 28

    local unit=comet2_muldiv.v
    plant effect 23 'reset does not clear the count of steps' $unit \
        ": 5'd0;" ": step_q == 5'd17 ? 5'd0 : step_q;"
    plant effect 27 'a stall spoils the answer' $unit 'if (run) begin' 'begin'
    plant effect 23 'division by zero leaves ZF clear' $unit "3'b101" "3'b100"
    plant progress 27 'the unit never ends' $unit "step_q == 5'd16;" "1'b0;"
    break_induction 'a carry of the product is lost' $unit '{sum, low_q' "{1'b0, sum[15:0], low_q"
}

prove_fast() {
    defines=-DFAST parameters='' warm_up=10
    induction
    covers 'o:reach_* o:reach_rewritten_code %d o:reach_muldiv %d' 18

    plant effect 15 'a result is not bypassed' comet2_fast_memory.v \
        'is_r1_r2 && bypass_x ?' '0 ?'
    plant effect 16 'overwritten code still runs' comet2_fast.v \
        'x_wrong_target || x_overwrites' x_wrong_target
    plant effect 16 'every SVC counts as read-only' comet2_fast_retire.v \
        'svc_valid && !read_only' 0
    plant write 17 'a store on a wrong path' comet2_fast_execute.v \
        "x_stores <= 1'b0;" ''

    # These need more than the small cache of the examples, so the induction must notice them.
    break_induction 'row 45 is never emptied' comet2_fast_tags.v \
        'in_use_q <= NO_ROWS;' 'in_use_q <= in_use_q & (FIRST_ROW << 45);'
    break_induction "a slot's tenth bit is lost" comet2_fast_cache.v \
        'looked_up[CACHE_BITS-1:0];' 'looked_up[8:0];'
    break_induction 'a refill can overtake Fetch' comet2_fast_refill.v \
        "(completed_q && ready_q == 2'd3) ||" ''
}

for core in $cores; do
    [ -n "${DRY_RUN:-}" ] || rm -f "$output/$core.vcd"
    restore_sources
    SECONDS=0
    "prove_$core"
done

# Part of prove.sh: copies the sources, plants bugs in the copies, and runs Yosys and ABC on them.

restore_sources() {
    cp "$root"/rtl/{common,basic,fast}/*.v "$root"/rtl/{common,fast}/*.vh .
    mv comet2_fast_ram.v whole_ram.v
    cp "$here"/*.{v,vh} "$root"/sim/prove/rtl/comet2_spec.v .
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

passed() {
    printf '%-6s %-72s %4d s\n' "$core" "$1" "$SECONDS"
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

# flattened OPTIONS PARAMETERS [FILE]: the Yosys commands that read the design.
flattened() {
    echo "verilog_defaults -push; verilog_defaults -add -I. $defines $1
          read_verilog comet2_formal.v ${3:-}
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

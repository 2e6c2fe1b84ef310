# Part of mutants.sh: puts mutants of the fast core through the induction of `make formal`.
# One that passes follows the specification as the core does, though maybe in other cycles.

# Prints the mutants of file $1 whose cell is the same in the small core as in the shipped one:
# in name, source lines, widths, and what the mutated port is connected to.
in_both_sizes() {
    awk 'file == 1 { wanted[$1] }
        file == 2 || file == 3 {
            if ($2 == "\\src") source = $0
            if ($1 == "cell") { cell = $3; sub(/^\\/, "", cell); shape[file, cell] = source $0 }
            if ($1 == "parameter" && !/ADDR_BITS/) shape[file, cell] = shape[file, cell] $0
            if (/^    connect/) wiring[file, cell, substr($2, 2)] = $0
        }
        file == 4 && FNR in wanted {
            for (n = 1; n < NF; n++) option[$n] = $(n + 1)
            cell = option["-cell"]; port = option["-port"]
            if (shape[2, cell] == shape[3, cell] && wiring[2, cell, port] == wiring[3, cell, port])
                print FNR
        }' file=1 "$1" file=2 ../core.il file=3 core.il file=4 mutations
}

# Writes induction.aig. The solver may choose any mutant that file $1 lists, or none.
induction_question() {
    {
        mutated "$1"
        echo "read_verilog comet2_fast_ram.v; hierarchy -top comet2_mutated; proc; flatten
              write_rtlil mutated.il"
    } >mutated.ys
    yosys -q mutated.ys || return
    awk -v instance=core. -f hierarchy.awk mutated.il >hierarchy.vh
    yosys -q -p "read_rtlil mutated.il
        verilog_defaults -add -I. -DFAST -DINDUCTION -DMUTATED; read_verilog comet2_formal.v
        hierarchy -libdir . -top comet2_formal; rename -top comet2_formal; proc -norom; flatten
        delete -output o:* o:induction_fails %d
        memory_collect; memory_map; opt -fast -keepdc -noff; wreduce -keepdc
        setundef -undriven -anyseq; opt_clean; pmuxtree; techmap; opt_clean; setundef -anyseq
        aigmap; write_aiger -zinit -map induction.map induction.aig"
}

# Whether the induction holds for all the mutants of file $1. If not, one is named in `culprit`.
induction_holds() {
    induction_question "$1" || fail 'Yosys cannot prepare the induction.'
    yosys-abc -c 'read induction.aig; strash; bmc3 -g -F 3; write_cex -a induction.aiw' >abc.log
    grep -q 'No output asserted in 3 frames' abc.log && return
    # The second line of the counterexample has the inputs of cycle 0.
    awk 'NR == FNR { if ($1 == "init" && $4 == "mutation") weight[$2] = 2 ^ $3; next }
        FNR == 2 { for (n in weight) sum += weight[n] * substr($0, n + 1, 1); print sum }' \
        induction.map induction.aiw >culprit
    grep -qxFf culprit "$1" || fail 'The induction fails with no mutation.'
    return 1
}

# Goes to a new folder, whose core has two lines of cache, as long as the shipped ones.
enter_small_core() {
    mkdir -p small
    cd small
    copy_sources
    cp "$root"/tests/formal/*.v* "$root"/sim/prove/rtl/comet2_spec.v ../mutations .
    sed -i -E 's/(parameter CACHE_BITS +=) [0-9]+/\1 5/; s/(parameter LINE_BITS +=) [0-9]+/\1 4/
               s/(parameter RETURN_BITS +=) [0-9]+/\1 2/' comet2_fast.v comet2_formal.v
    write_netlist
}

# Prints the mutants that passed the whole suite and are proved. One proof covers them all: it is
# tried again without each mutant that breaks it, as the controls must.
following_specification() (
    enter_small_core
    in_both_sizes <(awk '$2 == "killed" { print $1 }' ../batch??.finished) | sed -n 1,3p >controls
    in_both_sizes <(awk '$2 == "passes" { print $1 }' ../batch??.finished) >hopefuls
    cat controls >>hopefuls
    while [ -s hopefuls ] && ! induction_holds hopefuls; do
        sed -i "/^$(<culprit)\$/d" hopefuls
    done
    ! grep -qxFf controls hopefuls || fail 'A mutant that was killed has been proved right.'
    cat hopefuls
)

# Part of mutants.sh: puts mutants of the fast core through the induction of `make formal`.
# One that passes follows the specification as the core does, though maybe in other cycles.

# induction_question FILE DEFINES: writes induction.aig. The solver may choose any mutant that the
# file lists, or none.
induction_question() {
    {
        mutated "$1"
        echo "read_verilog comet2_fast_ram.v; hierarchy -top comet2_mutated; proc -norom; flatten
              write_rtlil mutated.il"
    } >mutated.ys
    yosys -q mutated.ys || return
    awk -v instance=core. -f hierarchy.awk mutated.il >hierarchy.vh
    yosys -q -p "read_rtlil mutated.il
        verilog_defaults -add -I. -DFAST -DINDUCTION -DMUTATED $2; read_verilog comet2_formal.v
        hierarchy -libdir . -top comet2_formal; rename -top comet2_formal; proc -norom; flatten
        delete -output o:* o:induction_fails %d
        memory_collect; memory_map; opt -fast -keepdc -noff; wreduce -keepdc
        setundef -undriven -anyseq; opt_clean; pmuxtree; techmap; opt_clean; setundef -anyseq
        aigmap; write_aiger -zinit -map induction.map induction.aig"
}

# induction_holds FILE DEFINES: whether it holds for all those mutants. If not, `culprit` names one.
induction_holds() {
    induction_question "$@" || fail 'Yosys cannot prepare the induction.'
    yosys-abc -c 'read induction.aig; strash; bmc3 -g -F 3; write_cex -a induction.aiw' >abc.log
    grep -q 'No output asserted in 3 frames' abc.log && return
    # The second line of the counterexample has the inputs of cycle 0.
    awk 'NR == FNR { if ($1 == "init" && $4 == "mutation") weight[$2] = 2 ^ $3; next }
        FNR == 2 { for (n in weight) sum += weight[n] * substr($0, n + 1, 1); print sum }' \
        induction.map induction.aiw >culprit
    grep -qxFf culprit "$1" || fail 'The induction fails with no mutation.'
    return 1
}

# Prints those of `candidates` that are proved. One proof covers most: it is tried again without
# each mutant that breaks it. Each of those is then tried with two other sets of facts.
proved_candidates() {
    local mutant
    cp candidates hopefuls
    while [ -s hopefuls ] && ! induction_holds hopefuls ''; do
        sed -i "/^$(<culprit)\$/d" hopefuls
    done
    cat hopefuls
    for mutant in $(sort -n candidates hopefuls | uniq -u); do
        echo "$mutant" >alone
        if induction_holds alone "-DSHORT_REFILLS=$mutant" ||
            induction_holds alone -DGAPS_IN_REFILLS; then echo "$mutant"; fi
    done
}

# Prints the mutants that passed the whole suite and are proved.
following_specification() (
    mkdir -p specification
    cd specification
    copy_sources
    cp "$root"/tests/formal/*.v* "$root"/sim/prove/rtl/comet2_spec.v ../{mutations,core.il} .
    awk '$2 == "killed" && n++ < 3 { print $1 }' ../batch??.finished >controls
    awk '$2 == "passes" { print $1 }' ../batch??.finished | cat - controls >candidates
    proved_candidates >proved
    ! grep -qxFf controls proved || fail 'A mutant that was killed has been proved right.'
    cat proved
)

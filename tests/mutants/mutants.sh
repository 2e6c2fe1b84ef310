#!/usr/bin/env bash
# Mutates a core with Yosys, and scores `comet2 check` on the mutants. See docs/mutants.md.
# Usage: mutants.sh BUILD_FOLDER [basic|fast] [JOBS] [COUNT]
set -euo pipefail

count=${4:-1000}
batch_size=125 # Mutants in one simulator: more would slow it down, and fewer need more builds.

fail() {
    echo "make mutants: $1" >&2
    exit 1
}

# Writes the core as core.il, and `mutations`, whose line n is the command that makes mutant n.
choose_mutations() {
    yosys -q -p "read_verilog -lib simulation/comet2_fast_ram.v
        verilog_defaults -add -mem2reg; read_verilog comet2_$core.v
        hierarchy -libdir . -top comet2_$core $parameters; proc -norom; flatten; setattr -unset keep
        opt -nodffe -nosdff -mux_undef; wreduce; setundef -zero; opt_clean
        rename -top comet2_mutated; write_rtlil core.il
        mutate -list $((count + 100)) -seed 1 -o candidates" 2>yosys.log
    awk -v count=$count 'tolower($0) !~ /-port clk/ && n++ < count {
        sub(/^mutate/, "mutate -ctrl mutation 10 " n); print }' candidates >mutations
}

# mutated NUMBERS_FILE: the Yosys commands that read the core with those mutations in it.
mutated() {
    echo 'read_rtlil core.il'
    awk 'NR == FNR { wanted[$1]; next } FNR in wanted' "$1" mutations
    echo 'delete =comet2_fast_ram'
}

# ---- Proofs ----

# Writes view.il: the core with the mutations that file $1 lists, inside comet2_view.
observe() {
    local cut='add -input any_prediction 16'
    [ "$core" = basic ] || cut='expose -input w:fetch_stage.predicted_return
                                rename fetch_stage.predicted_return any_prediction'
    {
        mutated "$1"
        echo "cd comet2_mutated; $cut; cd; read_verilog comet2_fast_ram.v
              hierarchy -top comet2_mutated; proc; flatten; write_rtlil mutated.il"
    } >observe.ys
    yosys -q observe.ys
    awk -v instance=core. -f hierarchy.awk mutated.il >hierarchy.vh
    yosys -q -p "read_rtlil mutated.il; read_verilog -D${core^^} comet2_view.v
        hierarchy -libdir . -top comet2_view; proc -norom; flatten
        opt -fast -keepdc -noff; pmuxtree; opt_clean -purge; techmap t:* t:\$dff %d
        setundef -zero; opt_expr; opt_clean; write_rtlil view.il"
}

# question NAME DEFINES: writes NAME.aig, comet2_equivalence around view.il.
question() {
    yosys -q -p "read_rtlil view.il; techmap -autoproc -max_iter 1 $2 -map comet2_rewind.v
        read_verilog $2 comet2_equivalence.v; hierarchy -top comet2_equivalence; proc; flatten
        opt_expr -keepdc; opt_clean; techmap; setundef -anyseq; aigmap
        write_aiger -zinit -map $1.map $1.aig"
}

# holds NAME CYCLES: of the mutants on standard input, prints those for which NAME.aig cannot fail.
holds() {
    awk -v name="$1" -v cycles="$2" -v latches="$(head -n 1 "$1.aig" | cut -d ' ' -f 4)" '
        NR == FNR { if ($1 == "latch" && $4 == "mutation") weight[$2] = 2 ^ $3; next }
        {
            printf "echo mutant %d; read %s.aig; init -S ", $1, name
            for (n = 0; n < latches; n++) printf "%d", n in weight && int($1 / weight[n]) % 2
            printf "; frames -i -F %d; orpos; &get; &glucose -C 200000\n", cycles
        }' "$1.map" - >"$1.abc"
    yosys-abc -f "$1.abc" | awk '$1 == "mutant" { mutant = $2 } /^UNSATISFIABLE/ { print mutant }'
}

copy_sources() {
    mkdir -p simulation
    cp "$root"/rtl/{common,basic,fast}/*.v* .
    mv comet2_fast_ram.v simulation
    cp "$root"/tests/formal/hierarchy.awk "$root"/tests/mutants/*.v* .
}

# ---- Simulation ----

# build_simulator BATCH: makes the folder BATCH.d an installation whose core is the mutated one.
build_simulator() {
    local prefix=$1.d include
    include=$(verilator --getenv VERILATOR_ROOT)/include
    mkdir -p "$prefix"/{bin,lib/comet2}
    cp "$build/bin/comet2" "$prefix/bin"
    { mutated "$1" && echo "write_verilog -noattr $prefix/comet2_mutated.v"; } >"$1.ys"
    yosys -q "$1.ys"
    verilator --cc --prefix Vcore --Mdir "$prefix" --trace --trace-depth 1 --no-timing -O3 \
        --x-initial unique --x-assign unique -Wno-fatal -Wno-lint -Wno-style -Wno-UNOPTFLAT \
        --top-module comet2_mutant comet2_mutant.v "$prefix/comet2_mutated.v" \
        simulation/comet2_fast_ram.v
    (cd "$prefix" && printf '#include "%s"\n' *.cpp) >"$1.cpp"
    "${CXX:-c++}" -std=c++20 -O1 -w -fPIC -shared -fvisibility=hidden \
        -I"$prefix" -I"$include" -I"$include/vltstd" -Wl,--wrap=fopen,--wrap=fclose,--wrap=fwrite \
        -I"$root" -include "$1.cpp" "$root/sim/hdl/plugin/verilated_core.cpp" \
        "$build/lib/comet2/libcomet2_verilated.a" -pthread -o "$prefix/lib/comet2/$core.so"
}

# verdict BATCH MUTANT [OPTION...]: prints "MUTANT passes", or the test that the mutant fails.
verdict() {
    local status=0 said
    said=$(MUTANT=$2 LC_ALL=C "$1.d/bin/comet2" check --core "$core" --exact --fail-fast \
        --no-shrink --show 0 --hang-after 2000 "${@:3}" 2>&1) || status=$?
    case $status in
    0) echo "$2 passes" ;;
    4) echo "$2 killed $(grep -m 1 -o '(stage .*")' <<<"$said")" ;;
    *) fail "comet2 check ended with status $status on mutant $2: $said" ;;
    esac
}

# One stage kills most mutants, and soon.
screen() {
    build_simulator "$1"
    local mutant
    while read -r mutant; do verdict "$1" "$mutant" --stage stalls; done <"$1" >"$1.screened"
}

finish() {
    local mutant
    while read -r mutant; do
        if grep -qx "$mutant" unproved; then verdict "$1" "$mutant"; fi
    done <"$1" >"$1.finished"
}

# Runs `COMMAND BATCH` for each batch, $jobs at a time.
for_each_batch() {
    local batch worker workers=()
    for ((worker = 0; worker < jobs; worker++)); do
        for batch in $(printf '%s\n' batch?? | awk "NR % $jobs == $worker"); do
            "$1" "$batch"
        done &
        workers+=($!)
    done
    for worker in "${workers[@]}"; do wait "$worker"; done
}

# Sorts the mutants that passed the screening into `proved` and `unproved`.
prove() {
    awk '$2 == "passes" { print $1 }' batch??.screened >survivors
    awk '$2 == "killed" && n++ < 20 { print $1 }' batch??.screened >controls
    observe <(cat survivors controls)
    question lemma '-D STEPS=1 -D TWO_STARTS'
    question step '-D STEPS=1'
    question reset '-D STEPS=2'
    [ "$(echo 0 | holds lemma 4 | holds step 4 | holds reset 6)" = 0 ] ||
        fail "tests/mutants/${core}_view.vh no longer fits the core."
    [ -z "$(holds step 4 <controls | holds reset 6)" ] ||
        fail 'A mutant that was killed has been proved equivalent.'
    holds step 4 <survivors | holds reset 6 >proved
    sort -n survivors proved | uniq -u >unproved
}

# Prints the score, and lists each mutant's fate and mutation in `results`.
report() {
    {
        grep -h killed batch??.screened
        sed 's/$/ equivalent (cycle for cycle)/' proved
        sed 's/$/ equivalent (follows the specification)/' conforming
        grep -h killed batch??.finished || true
        awk '$2 == "passes" { print $1 }' batch??.finished | sort -n - conforming | uniq -u |
            sed 's/$/ missed/'
    } | sort -n | paste - <(cut -d ' ' -f 6- mutations) >results
    awk -v core="$core" '{ n[$2]++ } END {
        printf "%s: %d mutants: %d killed, %d proved equivalent, %d missed\n",
               core, NR, n["killed"], n["equivalent"], n["missed"]
        printf "killed, of those not proved equivalent: %.1f%%\n",
               100 * n["killed"] / (NR - n["equivalent"]) }' results
    echo "Each mutant is listed in $PWD/results"
}

# ---- Main ----

root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd) core=${2:-basic} jobs=${3:-1}
case $core in
basic | fast) ;;
*) echo 'make mutants: CORE is basic or fast' >&2 && exit 2 ;;
esac

parameters=
[ "$core" = basic ] || parameters="-chparam READ_ONLY_SVCS $((0x000D0004))" # As `comet2 sim` has it.

source "$root/tests/mutants/specification.sh"

rm -rf "$build/mutants/$core"
mkdir -p "$build/mutants/$core"
cd "$build/mutants/$core"
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT # Ctrl-C does not reach background jobs by itself.

copy_sources
choose_mutations
seq $count | split -l $batch_size -d - batch

echo 'Running one stage on every mutant'
for_each_batch screen
[ "$(verdict batch00 0)" = '0 passes' ] || fail 'The core fails with no mutation.'
echo 'Proving which survivors are equivalent'
prove
echo 'Running the whole suite on the rest'
for_each_batch finish
: >conforming
if [ "$core" = fast ]; then
    echo 'Proving that what is left follows the specification'
    following_specification >conforming
fi
report

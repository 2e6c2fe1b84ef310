#!/usr/bin/env bash
# Gives `comet2 prove` mutants of the basic core as a black box. None that `check` fails may be proved.
# The proof runs without the suite, or it would only repeat what `check` said.
# Usage: mutants.sh COMET2 COUNT
set -euo pipefail
export LC_ALL=C

comet2=$(realpath "$1")
rtl=$(realpath "$(dirname "$0")/../../../rtl")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export COMET2_CACHE=$work/cache

# All the mutants are in one design, so Verilator builds it once. A plusarg picks one.
cp "$rtl"/{common,basic}/*.v* .
mkdir core
yosys -q -p "verilog_defaults -add -I.; read_verilog comet2_basic.v
    hierarchy -libdir . -top comet2_basic; proc -norom; flatten; memory; opt -nodffe -nosdff
    mutate -list $2 -seed 1 -ctrl mutation 16 1 -o all.ys; write_rtlil core.il"
sed -i '/-port CLK/Id' all.ys
yosys -q -p 'read_rtlil core.il; script all.ys; delete -input w:mutation; write_verilog -noattr all.v'
sed 's/wire \(.*\) mutation;/reg \1 mutation; initial if (!$value$plusargs("mutant=%d", mutation)) mutation = 0;/' \
    all.v >core/mutants.v

for ((mutant = 1; mutant <= $2; mutant++)); do
    options=(--core core --exact --plusarg "mutant=$mutant" --hang-after 2000 --no-shrink)
    status=0
    "$comet2" check "${options[@]}" --fail-fast --show 0 >said 2>&1 || status=$?
    case $status in
    0) echo "$mutant passes check" && continue ;;
    4) ;;
    *) cat said >&2 && exit 1 ;;
    esac
    rm -f report.json
    "$comet2" prove "${options[@]}" --no-suite --seconds 60 --report report.json >said 2>&1 || true
    [ -f report.json ] || { cat said >&2 && exit 1; }
    echo "$mutant $(sed -n 's/^ "result": "\(.*\)",/\1/p' report.json)"
done | tee results

cut -d ' ' -f 2- results | sort | uniq -c
! grep -q proved results

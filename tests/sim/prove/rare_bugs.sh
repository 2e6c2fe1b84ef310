#!/usr/bin/env bash
# For each bug of tests/cores/rare_bugs: `check` must pass it, `prove` must find it within a minute,
# its build included, and the `again:` line must fail too.
# Usage: rare_bugs.sh COMET2 [BUG...]
set -euo pipefail
export LC_ALL=C

comet2=$(realpath "$1")
core=$(realpath "$(dirname "$0")/../../cores/rare_bugs")
shift
bugs=${*:-$(grep -o '`BUG == [0-9]*' "$core/rare_bugs.v" | cut -d ' ' -f 3)}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export COMET2_CACHE=$work/cache PATH=${comet2%/*}:$PATH

# expect STATUS COMMAND...
expect() {
    local status=0
    "${@:2}" >said 2>&1 || status=$?
    ((status == $1)) || { cat said && echo "bug $bug: status $status from: ${*:2}" >&2 && exit 1; }
}

for bug in $bugs; do
    SECONDS=0
    expect 4 comet2 prove --core "$core" --define "BUG=$bug" --seconds 60
    printf 'bug %2d  %2d s  %s\n' "$bug" "$SECONDS" "$(grep ' is wrong' said)"
    expect 4 bash -c "$(sed -n 's/^ *again: *//p' said)"
    expect 0 comet2 check --core "$core" --define "BUG=$bug"
done

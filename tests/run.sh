#!/bin/sh
# Runs cmocka programs, then pytest, and ends with the line "N passed, N failed".
# Usage: run.sh BUILD PYTHON PROGRAM...   (an empty PYTHON leaves pytest out)
set -u
build=$1 python=$2
shift 2
tally=$build/tally log=$build/test.log
: >"$tally"

# A program that fails without a failed test, as on a sanitizer's report, counts as one failure.
record() {
    status=$1 passed=$2 failed=$3
    [ "$status" = 0 ] || [ "$failed" != 0 ] || failed=1
    echo "$passed $failed" >>"$tally"
}

for program in "$@"; do
    CMOCKA_MESSAGE_OUTPUT=TAP "$program" >"$log" 2>&1
    status=$?
    record $status "$(grep -c '^ok' "$log")" "$(grep -c '^not ok' "$log")"
    if [ $status = 0 ]; then
        echo "  ok    ${program##*/} ($(grep -c '^ok' "$log"))"
    else
        echo "  FAIL  ${program##*/}"
        grep -v '^ok' "$log"
    fi
done

if [ -n "$python" ]; then
    TICKBENCH_BUILD=$build "$python" -B -m pytest -q --tb=short -p no:cacheprovider --junit-xml="$log" tests
    status=$?
    count() { sed -n "s/.*<testsuite [^>]* $1=\"\([0-9]*\)\".*/\1/p" "$log" | grep . || echo 0; }
    failed=$(($(count failures) + $(count errors)))
    record $status $(($(count tests) - failed - $(count skipped))) $failed
fi

sh "${0%/*}/tally.sh" "$tally"

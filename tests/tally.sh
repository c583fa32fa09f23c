#!/bin/sh
# Adds up the "passed failed" lines that run.sh leaves, and fails unless all is well.
awk '{ passed += $1; failed += $2 }
     END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 || passed == 0 }' "$@"

#!/bin/sh
# Usage: tests/fuzz.sh [TIME [PATTERN]]
# Runs each fuzz target whose name matches PATTERN for TIME, which is 15s or $FUZZ_TIME by default.
set -eu
cd "$(dirname "$0")/.."

time=${1:-${FUZZ_TIME:-15s}}
pattern=${2:-}
status=0
found=no

for file in $(git grep --untracked -l '^func Fuzz' -- '*_test.go'); do
    for target in $(grep -o '^func Fuzz[A-Za-z0-9_]*' "$file" | cut -d ' ' -f 2 | grep -E -e "$pattern"); do
        found=yes
        package=./$(dirname "$file")
        echo "== $package $target"
        go test "$package" -run '^$' -fuzz "^$target\$" -fuzztime "$time" -fuzzminimizetime 50x \
            -parallel "${FUZZ_WORKERS:-1}" || status=1
    done
done

if [ "$found" = no ]; then
    echo "No fuzz target matches '$pattern'." >&2
    exit 1
fi
exit "$status"

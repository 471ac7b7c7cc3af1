#!/bin/sh
# Runs each test_ function of tests/cli/NAME.sh in an empty folder. Usage: run.sh [NAME...]
# The tools must be on the PATH; `make test TESTS='NAME...'` sees to that.
TESTS_DIR=$(cd "$(dirname "$0")" && pwd)
export TESTS_DIR LC_ALL=C
# A sanitizer's report must not pass for the status 1 that many tests expect.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99
unset XR_GAMEDATA

run_one() {
    export SKIPPED="$TESTS_DIR/skipped/${XR_TESTED_SYSTEM-}.txt" LEFT_OUT="$scratch/$1.$2.left_out"
    reason=$(sed -n "s/^$1 $2  *//p" "$SKIPPED" 2>/dev/null)
    status=77
    [ -z "$reason" ] || { echo "skipped $1 $2: $reason" && return; }
    mkdir "$scratch/$1.$2" && cd "$scratch/$1.$2" || exit
    sh -ec '. "$TESTS_DIR/lib.sh"; . "$TESTS_DIR/cli/$0.sh"; "$1"' "$1" "$2" \
        </dev/null >"../$1.$2.log" 2>&1
    status=$?
    case $status in
    0)
        echo "passed $1 $2"
        [ ! -f "$LEFT_OUT" ] || echo "in part $1 $2: without $(sort -u "$LEFT_OUT" | xargs)"
        ;;
    77) echo "skipped $1 $2: $(tail -n 1 "../$1.$2.log")" ;;
    *) printf 'FAILED %s %s\n%s\n' "$1" "$2" "$(tail -n 20 "../$1.$2.log" | sed 's/^/    /')" ;;
    esac
    cd .. && chmod -R u+rwx "$1.$2" && rm -rf "$1.$2"
}

if [ "${1-}" = --one ]; then
    scratch=$2
    run_one "$3" "$4"
    # A status of 255 stops xargs.
    case ${STOP_AT_FAILURE:+$status} in '' | 0 | 77) exit 0 ;; *) exit 255 ;; esac
fi

scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM
[ $# -gt 0 ] || set -- "$TESTS_DIR"/cli/*.sh
for name; do
    name=$(basename "$name" .sh)
    sed -n "s/^\(test_[a-z0-9_]*\)() .*/$name \1/p" "$TESTS_DIR/cli/$name.sh"
done | xargs -n 2 -P "$(getconf _NPROCESSORS_ONLN)" sh "$TESTS_DIR/run.sh" --one "$scratch" |
    awk '/^passed / { passed++; next } /^skipped / { skipped++ } /^FAILED / { failed++ } { print }
        END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
              exit failed > 0 || passed == 0 }'

#!/bin/sh
# Plants small faults in a copy of the source, one at a time, and counts those that the suite
# catches without the corpus. Usage: run.sh FOLDER COUNT SEED
# A fault that does not compile, or compiles to the same code, is not counted.
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
count=$2 seed=$3
tab=$(printf '\t')
rm -rf "$1"
mkdir -p "$1"
cd "$1"
for part in Makefile README.md common tools tests man completions; do cp -R "$top/$part" .; done
export LC_ALL=C XR_CORPUS=/nonexistent STOP_AT_FAILURE=1
PATH=$PWD/build/bin:$PWD/build/tests:$PATH

build() {
    make -s -j"$(getconf _NPROCESSORS_ONLN)" CFLAGS=-O1 "$@" >/dev/null 2>&1
}

# The kinds take turns, so that the rare ones are tried too. The generator is Park and Miller's,
# since each awk has another rand().
shuffled_faults() {
    awk -f tests/mutation/plant.awk common/formats/*.c common/model/*.c common/exchange/*.c \
        common/game/*.c |
        awk -v x="$seed" '{ x = (x * 16807 + 1) % 2147483647; printf "%d\t%s\n", x, $0 }' | sort -n |
        awk -F '\t' -v OFS='\t' '{ $1 = ++turn[$4] } 1' | sort -s -n | cut -f 2-
}

# plant FILE LINE KIND TEXT
plant() {
    TEXT=$4 awk -v line="$2" -v kind="$3" '
        NR == line { text = ENVIRON["TEXT"]; if (kind == "fields") sub(/\\n/, "\n", text); print text }
        NR != line && !(NR == line + 1 && kind == "fields")' sound.c >"$1"
}

# The file of tests that fails goes first the next time, since most of the time is spent on passing.
# shellcheck disable=SC3045 # every sh in use has ulimit -t and -v
suite_fails() {
    (ulimit -v 4000000 && timeout 30 build/tests/unit) >/dev/null 2>&1 || return 0
    # shellcheck disable=SC2046 # a list of names
    if (ulimit -v 4000000 && ulimit -t 10 && timeout 300 sh tests/run.sh $(cat order)) >log 2>&1; then
        return 1
    fi
    { awk '$1 == "FAILED" { print $2; exit }' log && cat order; } | awk '!seen[$0]++' >reordered
    mv reordered order
}

build test-programs
for file in tests/cli/*.sh; do basename "$file" .sh; done >order
if suite_fails; then
    echo "the suite fails without any fault; see $1/log" >&2
    exit 2
fi
shuffled_faults >faults
tried=0 caught=0
while [ "$tried" -lt "$count" ] && IFS=$tab read -r file line kind text <&3; do
    object=build/obj/${file%.c}.o
    build "$object"
    cp "$object" sound.o
    cp "$file" sound.c
    plant "$file" "$line" "$kind" "$text"
    if build "$object" && ! cmp -s "$object" sound.o && build test-programs; then
        tried=$((tried + 1))
        if suite_fails; then
            caught=$((caught + 1))
        else
            printf 'missed\t%s:%s\t%s\t%s\n' "$file" "$line" "$kind" "$text"
        fi
    fi
    cp sound.c "$file"
done 3<faults
echo "$caught of $tried faults are caught"
[ $((caught * 10)) -ge $((tried * 9)) ]

#!/bin/sh
# Plants small faults in a copy of the source, one at a time, and counts those that the suite
# catches without the corpus. Usage: run.sh FOLDER COUNT SEED
# A fault that does not compile, or compiles to the same code, is not counted. Each fault that is
# missed is printed as a diff, so that a reader can judge whether it changes behaviour at all.
# FOLDER/caught names the test that caught each of the others. If ONLY is set, it is a regular
# expression that chooses among the rows of plant.awk, such as 'bone_order' or '\twords\t'.
#
# Two things keep a fault cheap. The library is a shared one, so no program is linked again. And a
# first run of the suite notes which functions each test enters, so that only those tests are run
# which can notice the fault, the quickest first.
# shellcheck disable=SC3045 # every sh in use has ulimit -t and -v
set -eu
top=$(cd "$(dirname "$0")/../.." && pwd)
count=$2 seed=$3
tab=$(printf '\t')
cores=$(getconf _NPROCESSORS_ONLN)
rm -rf "$1"
mkdir -p "$1/entered"
cd "$1"
for part in Makefile README.md common tools tests man completions; do cp -R "$top/$part" .; done
export LC_ALL=C XR_CORPUS=/nonexistent STOP_AT_FAILURE=1
PATH=$PWD/build/bin:$PWD/build/tests:$PATH
library=$PWD/build/libxr.so
files=$(echo common/formats/*.c common/model/*.c common/exchange/*.c common/game/*.c)
objects=$(printf '%s\n' common/*/*.c common/os/posix/*.c | sed 's|\(.*\)c$|build/obj/\1o|')

build() {
    make -s -j"$cores" CFLAGS='-O1 -w -fPIC -fno-semantic-interposition' LIBRARY="$library" \
        -o "$library" "$@"
}

link_library() {
    # shellcheck disable=SC2086 # lists of words
    ${CC:-cc} -shared -pthread -Wl,-Bsymbolic -o "$library" $objects -lm
}

build_library() {
    # shellcheck disable=SC2086 # a list of names
    build $objects
    link_library
}

# Runs the tests on standard input, a file and a function in each row, until one fails.
run_tests() (
    scratch=$(mktemp -d)
    trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
    ulimit -v 4000000
    ulimit -t 10
    timeout 600 xargs -r -n 2 -P "$cores" "$@" sh "$PWD/tests/run.sh" --one "$scratch" >log 2>&1
)

# Leaves rows of FILE:LINE, milliseconds and a test in `reach`, for each function that the test enters.
note_what_tests_reach() {
    for file in $files; do
        mv "$file" "$file.sound"
        awk -v file="$file" -f tests/mutation/trace.awk "$file.sound" >"$file"
    done
    build_library
    build test-programs
    # shellcheck disable=SC2016 # for the inner shell
    grep '^test_[a-z0-9_]*() ' tests/cli/*.sh | sed 's|.*/\(.*\)\.sh:\(.*\)().*|\1 \2|' | run_tests sh -c '
        export XR_ENTERED="$PWD/entered/$5.$6"
        start=$(date +%s%N)
        if "$@"; then
            echo "took $((($(date +%s%N) - start) / 1000000)) $5 $6" >>"$XR_ENTERED"
        else
            rm -f "$XR_ENTERED"
        fi' sh
    sed -n 's/^FAILED \(.*\)/left out, since it fails without any fault: \1/p' log
    awk '$1 != "took" { entered[$1]; next }
        { for (place in entered) print place, $2, $3, $4; split("", entered) }' entered/* |
        sort -n -k 2 >reach
    for file in $files; do cp "$file.sound" "$file"; done
    build_library
}

# The kinds take turns, so that the rare ones are tried too. The generator is Park and Miller's,
# since each awk has another rand().
shuffled_faults() {
    # shellcheck disable=SC2086 # a list of names
    awk -f tests/mutation/plant.awk $files | awk '$0 ~ ENVIRON["ONLY"]' |
        awk -v x="$seed" '{ x = (x * 16807 + 1) % 2147483647; printf "%d\t%s\n", x, $0 }' | sort -n |
        awk -F '\t' -v OFS='\t' '{ $1 = ++turn[$5] } 1' | sort -s -n | cut -f 2-
}

# plant FILE LINE KIND TEXT
plant() {
    TEXT=$4 awk -v line="$2" -v kind="$3" '
        NR == line { text = ENVIRON["TEXT"]; if (kind == "fields") sub(/\\n/, "\n", text); print text }
        NR != line && !(NR == line + 1 && kind == "fields")' sound.c >"$1"
}

# tests_for FILE START: those that enter the function that starts at that line, or any function of
# the file if START is 0. First come those that caught a fault in this file, then the spelled files.
tests_for() {
    awk -v file="$1" -v start="$2" '
        FILENAME == "caught" { if (index($1, file ":") == 1) has_caught[$3, $4]; next }
        (start ? $1 == file ":" start : index($1, file ":") == 1) && !seen[$3, $4]++ {
            print (($3, $4) in has_caught ? 1 : $3 ~ /^spelled/ ? 2 : 3), $3, $4
        }' caught reach | sort -s -n | cut -d ' ' -f 2-
}

# catcher FILE START: prints the test that fails, if any does. It must fail twice, since a test of
# signals or of time may fail by chance on a busy machine.
catcher() {
    tests_for "$1" "$2" >left
    until run_tests <left; do
        failed=$(awk '$1 == "FAILED" { print $2, $3; exit }' log)
        if [ -z "$failed" ] || ! echo "$failed" | run_tests; then
            echo "${failed:-time limit}"
            return
        fi
        grep -vxF "$failed" left >fewer || true
        mv fewer left
    done
    (ulimit -v 4000000 && timeout 60 build/tests/unit) >log 2>&1 || echo unit tests
}

note_what_tests_reach
build/tests/unit >log
shuffled_faults >faults
: >caught
tried=0
while [ "$tried" -lt "$count" ] && IFS=$tab read -r file line start kind text <&3; do
    object=build/obj/${file%.c}.o
    cp "$file" sound.c
    cp "$object" sound.o
    plant "$file" "$line" "$kind" "$text"
    rm "$object"
    if build "$object" 2>/dev/null && ! cmp -s "$object" sound.o && link_library; then
        tried=$((tried + 1))
        name=$(catcher "$file" "$start")
        if [ -n "$name" ]; then
            echo "$file:$line $kind $name" >>caught
        else
            echo "missed $file:$line ($kind)"
            diff sound.c "$file" | sed -n 's/^< */  - /p; s/^> */  + /p'
        fi
    fi
    cp sound.c "$file"
    cp sound.o "$object"
done 3<faults
caught=$(grep -c . caught || true)
echo "$caught of $tried faults are caught"
[ $((caught * 10)) -ge $((tried * 9)) ]

# shellcheck shell=sh
# What the tests in cli/ are written with. They run under `set -e`, which ignores `! command` and
# all but the end of a pipeline, so a test states its claims with these functions.

FIXTURES=$TESTS_DIR/fixtures
# shellcheck disable=SC2034 # for the tests
TAB=$(printf '\t')

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

# system_has FEATURE: guards the steps of a test that another system cannot take. It fails if the
# system's file in skipped/ has a line `without FEATURE`, and run.sh then reports the test.
system_has() {
    grep -qs "^without $1 " "$SKIPPED" || return 0
    echo "$1" >>"$LEFT_OUT"
    return 1
}

needs_corpus() {
    [ -f "${XR_CORPUS-}/FACTS.tsv" ] || skip "XR_CORPUS names no corpus"
}

# fixture NAME...: packs fixtures/NAME.txt into NAME.
fixture() {
    for fixture_name; do
        xr-pack -o "$fixture_name" "$FIXTURES/$fixture_name.txt"
    done
}

# equal EXPECTED ACTUAL
equal() {
    [ "$1" = "$2" ] || fail "expected: $1
     got: $2"
}

# near EXPECTED ACTUAL [TOLERANCE]: lists of numbers.
near() {
    printf '%s\n' "$1" "|" "$2" | awk -v tolerance="${3:-1e-5}" '
        $0 == "|" { second = 1; next }
        { for (i = 1; i <= NF; i++) if (second) got[m++] = $i; else wanted[n++] = $i }
        END { for (i = 0; i < n; i++)
                  if (got[i] !~ /^-?[0-9]/ || (got[i] - wanted[i]) ^ 2 > tolerance ^ 2) exit 1
              exit n != m }' || fail "expected near: $1
          got: $2"
}

# has FILE TEXT, and its opposite.
has() {
    grep -qF -e "$2" "$1" || fail "$1 lacks: $2
$(head -n 10 "$1")"
}

lacks() {
    [ -f "$1" ] || fail "there is no $1"
    if grep -F -e "$2" "$1" >&2; then fail "$1 has: $2"; fi
}

absent() {
    if [ -e "$1" ] || [ -h "$1" ]; then fail "$1 exists"; fi
}

# exits STATUS MESSAGE COMMAND...: its output is left in `stdout` and `stderr`.
exits() {
    wanted_status=$1 wanted_message=$2 status=0
    shift 2
    "$@" >stdout 2>stderr || status=$?
    [ "$status" = "$wanted_status" ] || fail "status $status, not $wanted_status: $*
$(head -n 10 stderr)"
    [ -z "$wanted_message" ] || has stderr "$wanted_message"
}

# limited STATUS MESSAGE COMMAND...: like `exits`, with 256 MB of memory.
limited() {
    limited_status=$1 limited_message=$2
    shift 2
    exits "$limited_status" "$limited_message" \
        sh -c "${XR_LIMIT_MEMORY-ulimit -v 262144}"'; exec timeout 60 "$@"' sh "$@"
}

needs_limited_memory() {
    [ -n "${XR_TESTED_SYSTEM-}" ] || (limited 0 '' xr-dump --version) 2>/dev/null ||
        skip 'a sanitizer needs more address space'
}

letters() {
    awk -v count="$1" 'BEGIN { while (count--) printf "x" }'
}

# values FILE KEY [PATH]: the values of those records, all on one line.
values() {
    xr-dump -k "$2" ${3:+-p "$3"} "$1" | cut -s -f 3- | tr '\t\n' '  ' | sed 's/ $//'
}

round_trips() {
    xr-dump "$1" >round_trip.txt || [ $? = 1 ]
    xr-pack round_trip.txt | cmp - "$1"
}

# hex BYTES...: writes them.
hex() {
    printf '. format raw 1\n' >hex.txt
    printf '%s' "$*" | tr -d ' \n' | fold -w 64 | awk '{ print ". raw", $0 }' >>hex.txt
    printf '. end\n' >>hex.txt
    xr-pack hex.txt
}

# poke FILE OFFSET BYTES...: overwrites some.
poke() {
    poke_file=$1 poke_offset=$2
    shift 2
    hex "$@" | dd of="$poke_file" bs=1 seek="$poke_offset" conv=notrunc 2>/dev/null
}

# edited FILE COMMAND...: its records through a filter, packed to standard output.
edited() {
    edited_file=$1
    shift
    xr-dump "$edited_file" | "$@" | xr-pack
}

# plain: the text of a manual page without its escapes.
plain() {
    sed "s/\\\\(dq/\"/g; s/\\\\(aq/'/g; s/\\\\&//g; s/\\\\-/-/g; s/\\\\e/\\\\/g"
}

examples_of() {
    sed -n 's/^\.Dl \$ //p' "$1" | plain
}

#!/bin/sh
# Runs each tests/bench/NAME.sh in an empty folder. Usage: run.sh [NAME...]
# A figure is a ratio of medians from interleaved runs; a missed target makes the status 1.
set -eu
TESTS_DIR=$(cd "$(dirname "$0")/.." && pwd)
export TESTS_DIR LC_ALL=C
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

# report LABEL VALUE UNIT '>='|'<=' TARGET [DETAIL]
report() {
    awk -v label="$1" -v value="$2" -v unit="$3" -v sense="$4" -v target="$5" -v detail="${6-}" '
        BEGIN { met = sense == ">=" ? value + 0 >= target + 0 : value + 0 <= target + 0
                printf "%-52s %7.2f%-3s %s %-6g %-6s %s\n", label, value, unit, sense, target,
                    met ? "ok" : "MISSED", detail }' | tee -a "$scratch/results"
}

# faster LABEL TARGET OURS THEIRS [BEFORE]: their time over ours is at least TARGET.
# CLOCK=wall and RUNS=N change how it is measured.
faster() {
    times=$(ratio "${CLOCK:-cpu}" "${RUNS:-9}" "$3" "$4" ${5:+"$5"})
    report "$1" "$(echo "$times" | awk '{ print $2 / $1 }')" x '>=' "$2" "$(echo "$times" | detail)"
}

# within LABEL TARGET OURS THEIRS [BEFORE]: our time over theirs is at most TARGET.
within() {
    times=$(ratio "${CLOCK:-cpu}" "${RUNS:-9}" "$3" "$4" ${5:+"$5"})
    report "$1" "$(echo "$times" | awk '{ print $1 / $2 }')" x '<=' "$2" "$(echo "$times" | detail)"
}

detail() {
    awk '{ printf "%.3f s against %.3f s", $1, $2 }'
}

# against_xxd LABEL DUMP_TARGET PACK_TARGET FILES: xxd is given the files as one, so it starts only once.
# FILES may be a pattern. This leaves their records in both.txt.
against_xxd() {
    eval "cat $4 >both.bytes && xr-dump -H $4 >both.txt"
    xxd both.bytes >both.hex
    faster "xr-dump of $1, against xxd" "$2" "xr-dump -j 1 $4" "xxd both.bytes"
    faster "xr-pack of $1, against xxd -r" "$3" "xr-pack -j 1 -n -C out both.txt" "xxd -r both.hex"
}

# peak LABEL MEGABYTES COMMAND
peak() {
    times=$(ratio cpu 1 "$3" :)
    report "$1" "$(echo "$times" | awk '{ print $3 / 1024 }')" ' MB' '<=' "$2"
}

needs_corpus() {
    [ -f "${XR_CORPUS-}/FACTS.tsv" ] && return
    echo "skipped: XR_CORPUS names no corpus"
    exit
}

# blank SIDE MIPS FILE: a black DXT1 texture.
blank() {
    xr-pack "$TESTS_DIR/fixtures/chest_wood.dds.txt" | xr-dump |
        awk -v side="$1" -v mips="$2" -v OFS='\t' '$2 ~ /^(width|height)$/ { $3 = side }
            $2 == "mip_count" { $3 = mips } $1 == "faces/0/mips/0" && !done++ { print ".", "layout", "unsized" }
            $1 !~ /^faces/' | xr-pack --force -o "$3"
    head -c $(($1 * $1 * 2 / 3 + 14)) /dev/zero >>"$3"
}

# copies FOLDER COUNT FILE: that many, with its extension, made without a process for each.
copies() {
    mkdir -p "$1"
    cp "$3" all
    size=$(wc -c <"$3")
    while [ "$(wc -c <all)" -lt $(($2 * size)) ]; do cat all all >twice && mv twice all; done
    head -c $(($2 * size)) all | split -a 4 -b "$size" --additional-suffix=".${3##*.}" - "$1/"
    rm all
}

# gather FOLDER COPIES PATTERN [COMMAND]: copies of the corpus files that COMMAND takes.
gather() {
    mkdir -p "$1"
    find "$XR_CORPUS/xray" -type f -iname "$3" | sort | while IFS= read -r file; do
        "${4:-xr-info}" "$file" >/dev/null 2>&1 </dev/null || continue
        number=$((${number:-0} + 1))
        for copy in $(seq "$2"); do
            cp "$file" "$1/$copy-$number.${file##*[./]}"
        done
    done
}

[ $# -gt 0 ] || set -- "$TESTS_DIR"/bench/*.sh
: >"$scratch/results"
for name; do
    name=$(basename "$name" .sh)
    [ "$name" != run ] || continue
    echo "== $name"
    mkdir "$scratch/$name"
    # shellcheck disable=SC1090
    (cd "$scratch/$name" && . "$TESTS_DIR/bench/$name.sh")
    rm -rf "${scratch:?}/$name"
done
! grep -q MISSED "$scratch/results"

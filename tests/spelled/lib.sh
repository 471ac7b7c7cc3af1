# shellcheck shell=sh
# For cli/spelled*.sh, after lib.sh: evidence that does not come from xr.
# shellcheck source=tests/export_lib.sh
. "$TESTS_DIR/export_lib.sh"

SPELLED=$TESTS_DIR/spelled

# spell FILE [MOST]: leaves the variants of a spelled file as N.file and N.records.
spell() {
    rm -f ./*.bytes ./*.records ./*.file
    awk -v common="$SPELLED/common" -v most="${2-}" -f "$SPELLED/spell.awk" "$1"
    for variant in *.bytes; do
        read -r escapes <"$variant"
        # shellcheck disable=SC2059 # the format is the data
        printf "$escapes" >"${variant%.*}.file"
    done
}

# spelled NAME FILE: writes the first variant of NAME.txt as FILE.
spelled() {
    spell "$SPELLED/$1.txt" 1
    mv 0.file "$2"
}

# calculate STATEMENTS: runs them with the functions of rotations.awk.
calculate() {
    awk "$(cat "$SPELLED/rotations.awk") BEGIN { $1 }"
}

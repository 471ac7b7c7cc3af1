# shellcheck shell=sh disable=SC2016
# What the tests of libraries and sounds share.
# shellcheck source=tests/spelled/lib.sh
. "$TESTS_DIR/spelled/lib.sh"
# shellcheck source=tests/lint_lib.sh
. "$TESTS_DIR/lint_lib.sh"

# changed FILE NEW AWK: the records of FILE through awk, packed as NEW whatever is wrong with them.
changed() {
    xr-dump "$1" | awk -F '\t' -v OFS='\t' "$3" | xr-pack --force -o "$2" 2>/dev/null
}

# A filter that adds a comment too long for one page.
lengthen() {
    awk '$1 == "code_books" && !done++ {
        printf "comments/9\ttext\tA="; for (i = 0; i < 70000; i++) printf "x"; print "" } 1'
}

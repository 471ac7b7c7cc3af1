# shellcheck shell=sh
# The source names record keys, labels, columns, formats and shape specs by bare strings, and a
# misspelt one would read as absent. These tests find all such strings and compare them with the
# records of the spelled files and the fixtures. ../keys/check.awk says how.
TOP=$TESTS_DIR/..

# preprocess FILE...: all the files in one run of the compiler, so that each header is read once.
preprocess() {
    awk 'FNR == 1 { print "#include \"" FILENAME "\"" }
        $1 == "#define" { sub(/\(.*/, "", $2); print "#undef " $2 }' "$@" |
        ${CC:-cc} -E -w -std=c11 -D_GNU_SOURCE -I. -Icommon -Icommon/os/posix -
}

# misspellings FILE: checks preprocessed C.
misspellings() {
    for spelled in "$TESTS_DIR"/spelled/*/*.txt; do
        case $spelled in */spelled/common/* | */spelled/archive/*) continue ;; esac
        awk -v common="$TESTS_DIR/spelled/common" -f "$TESTS_DIR/spelled/spell.awk" "$spelled"
        cat ./*.records
    done >shown
    cat "$FIXTURES"/*.txt >>shown
    awk -f "$TESTS_DIR/keys/flows.awk" "$1" >flows || exit 2
    awk -f "$TESTS_DIR/keys/check.awk" "$TESTS_DIR/keys/words.txt" shown flows
}

test_no_key_or_spec_is_misspelt() {
    set --
    for file in "$TOP"/common/*/*.c "$TOP"/tools/*.c "$TOP"/tools/*/*.c; do
        case ${file#"$TOP/"} in common/os/* | common/base/*) ;; *) set -- "$@" "${file#"$TOP/"}" ;; esac
    done
    (cd "$TOP" && preprocess "$@") >source.i
    misspellings source.i ||
        fail "mend the spelling, or show the new word in a file of tests/spelled (or tests/keys/words.txt)"
}

# Every word that starts with "bad" must be found, and so must the few that are real words in the
# wrong place. Nothing else may be.
test_planted_misspellings_are_found() {
    ln -s "$TOP/common" common
    mkdir tools
    cat >tools/planted.c <<'END'
#include "formats/file.h"
#include "record/layout.h"

#define LABEL "bad_" "macro"
typedef struct {
    const char *message, *key;
} row;

static float helper(const xr_node *node, const char *what, const char *fallback)
{
    return xr_get_float(node, what) + (fallback[0] ? 1 : 0);
}

static const char *chosen(bool first)
{
    return first ? "bad_result" : "mass";
}

static bool is_called(const char *name, const char *wanted)
{
    return strcmp(name, wanted) == 0;
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {{1, "bad_chunk", layout, 0}, XR_VALUE(2, "mass", "bad32", 0), {0}};
    xr_chunks(io, chunks);
    xr_field(io, "bad_field", "f32 x y z");
    xr_field(io, "mass", "f23 x");
    xr_field(io, "mass", "u32 x bad_column:3 kind=box,bad_value");
}

void planted(xr_tree *tree, const xr_file *file, const xr_node *node)
{
    static const char *const keys[] = {"speed", "bad_array"};
    static const char *const pairs[][2] = {{"bad_pair", "no key"}};
    const row rows[] = {{"no key", "bad_member"}, {.key = "bad_designated"}};
    const xr_text own = xr_text_of(node->key);
    const char *variable = "power";
    variable = node->next ? "bad_variable" : node->count ? "bad_nested" : variable;
    xr_record(xr_branch(node, "header/bad_step"), "bad_key");
    xr_record(xr_branch(node, "vertex"), "portals");
    xr_branch(node, LABEL);
    XR_RECORDS (record, node, "bad_loop")
        if (xr_is(own, "bad_text") || strcmp(record->parent->key, "bad_parent") == 0)
            puts("no key");
    helper(node, "bad_helper", "no key");
    xr_count_rows(node, keys[1]);
    xr_record(node, pairs[0][0]);
    xr_record(node, rows[0].key);
    xr_record(node, variable);
    xr_record(node, chosen(true));
    is_called(node->key, "bad_compared");
    xr_word_index("mark,bad_list", own);
    strncmp(node->key, "bad_prefix", 10);
    strncmp(node->key, "stored_", 7);
    printf("%s %s", node->key, "no key");
    xr_column_named(node->shape, "bad_named");
    xr_has_format(file, "ogf,bad_format");
    xr_add_integer(tree, tree->root, "bad_added", 1);
    xr_add_table(tree, tree->root, "vertex", "f32 x bad_spec", NULL, 0);
}
END
    preprocess common/record/*.c common/formats/file*.c common/formats/format*.c tools/planted.c >source.i
    exits 1 '' misspellings source.i
    equal "$({ sed 's/" "//' tools/planted.c | tr -cs 'a-z0-9_' '\n' | grep '^bad'
        printf '%s\n' f23 x vertex portals; } | sort | xargs)" \
        "$(grep planted.c: stdout | cut -d '"' -f 2 | sort -u | xargs)"
}

/* The proof that a tree gives its file's bytes must still fail when it should, though it skips
 * tables. */
#include "record/gaps.h"
#include "unit.h"

enum { ROWS = 1000, SIZE = 4 + 4 * ROWS + 4 };

static void layout(xr_io *io)
{
    xr_field(io, "before", "u32");
    /* As in level.geom, the spec is built anew for each direction. */
    xr_table(io, "row", xr_sprintf(xr_arena_of(io), "u%d", 32), xr_given(ROWS));
    xr_field(io, "after", "u32");
}

/* Points the record at other bytes, and returns whether the tree then gives the original. */
static bool is_proved_with(const char *key, size_t offset, size_t *gaps)
{
    static uint8_t original[SIZE];
    for (size_t i = 0; i < SIZE; i++)
        original[i] = (uint8_t)(i % 251);
    xr_arena arena = {0};
    xr_tree tree;
    xr_error error = {0};
    xr_start_tree(&tree, &arena);
    xr_decode(layout, (xr_bytes){original, SIZE}, (xr_decoding){0}, &tree, &error);
    xr_record(tree.root, key)->data = original + offset;
    xr_source source;
    xr_source_from_tree(&source, tree.root, &error);
    xr_encoder encoder = {.original = {original, SIZE}};
    ck_assert(xr_encode(layout, &source, &tree, &encoder));
    const bool is_proved = xr_gave_original(&encoder);
    *gaps = encoder.gaps.size;
    xr_encoder_free(&encoder);
    xr_arena_free(&arena);
    return is_proved;
}

START_TEST(only_a_table_in_its_own_place_is_taken_on_trust)
{
    size_t gaps = 0;
    ck_assert(is_proved_with("row", 4, &gaps) && gaps > 0);
    ck_assert(!is_proved_with("row", 0, &gaps) && gaps == 0);
    ck_assert(!is_proved_with("before", 1, &gaps) && gaps > 0);
    ck_assert(!is_proved_with("after", 1, &gaps) && gaps > 0);
}
END_TEST

SUITE("gaps", only_a_table_in_its_own_place_is_taken_on_trust)

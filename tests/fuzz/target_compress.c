/* Each takes its input as a stream to unpack, then as data that must survive being packed. */
#include "compress/lzhuf.h"
#include "compress/lzhuf_match.h"
#include "compress/lzo.h"
#include "targets.h"

#include <stdlib.h>

/* With `expected`, the stream must be sound and give that. */
static void unpack(xr_bytes stream, size_t size, bool is_lzo, const xr_bytes *expected)
{
    uint8_t *const plain = malloc(size ? size : 1);
    const bool sound =
        plain && (is_lzo ? xr_lzo_unpack((xr_lzo_input){.piece = stream}, plain, size)
                         : xr_lzhuf_unpack(stream, plain));
    must(!expected || (sound && xr_same_bytes((xr_bytes){plain, size}, *expected)),
         "packed data comes back", "");
    free(plain);
}

static void note_token(void *tokens, uint32_t length, uint32_t distance)
{
    xr_put_u32(tokens, length << 16 | distance);
}

static void compare_matchers(xr_bytes plain)
{
    xr_buffer by_trees = {0}, by_ranks = {0};
    xr_lz_match_by_trees(plain, note_token, &by_trees);
    xr_lz_match_by_ranks(plain, note_token, &by_ranks);
    must(xr_same_bytes(xr_contents(&by_trees), xr_contents(&by_ranks)),
         "both ways find the same matches", "");
    xr_buffer_free(&by_trees);
    xr_buffer_free(&by_ranks);
}

void fuzz_lzhuf(xr_bytes input, xr_arena *arena)
{
    size_t size = 0;
    xr_buffer packed = {0};
    uint8_t *const plain = xr_lzhuf_size(input, &size) ? xr_alloc(arena, size, 1) : NULL;
    bool is_as_packed = false;
    if (plain && xr_lzhuf_unpack_and_compare(input, plain, &is_as_packed)) {
        xr_lzhuf_pack((xr_bytes){plain, size}, &packed);
        must(is_as_packed == xr_same_bytes(xr_contents(&packed), input),
             "the engine's streams are known", "");
        packed.size = 0;
    }
    if (input.size > 0)
        compare_matchers(input);
    xr_lzhuf_pack(input, &packed);
    unpack(xr_contents(&packed), input.size, false, &input);
    xr_buffer_free(&packed);
}

void fuzz_lzo(xr_bytes input, xr_arena *arena)
{
    (void)arena;
    xr_buffer packed = {0};
    if (input.size >= 2)
        unpack((xr_bytes){input.data + 2, input.size - 2}, xr_u16(input.data), true, NULL);
    xr_lzo_pack(input, &packed);
    unpack(xr_contents(&packed), input.size, true, &input);
    xr_buffer_free(&packed);
}

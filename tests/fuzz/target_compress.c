/* Each takes its input as a stream to unpack, then as data that must survive being packed. */
#include "compress/lzhuf.h"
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

void fuzz_lzhuf(xr_bytes input, xr_arena *arena)
{
    (void)arena;
    size_t size = 0;
    xr_buffer packed = {0};
    if (xr_lzhuf_size(input, &size))
        unpack(input, size, false, NULL);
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

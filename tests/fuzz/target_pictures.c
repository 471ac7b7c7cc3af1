/* The three picture readers. A picture that is read must survive being written as PNG. */
#include "compress/adler32.h"
#include "compress/crc32.h"
#include "targets.h"
#include "texture/tga_read.h"

enum { MOST_PIXELS_REWRITTEN = 1 << 14 };

static xr_bytes pixels_of(const xr_image *image)
{
    return (xr_bytes){image->rgba, 4 * (size_t)image->width * image->height};
}

static void read_picture(xr_bytes file, xr_arena *arena)
{
    xr_picture picture, again;
    xr_error error = {0};
    const bool is_read = xr_read_picture(file, arena, &picture, &error);
    must(is_read != xr_failed(&error), "there is a picture or a message", error.text);
    if (!is_read || pixels_of(&picture.image).size / 4 > MOST_PIXELS_REWRITTEN)
        return;
    xr_buffer png = {0};
    xr_write_png(&png, &picture.image);
    must(xr_read_picture(xr_contents(&png), arena, &again, &error) &&
             xr_same_bytes(pixels_of(&picture.image), pixels_of(&again.image)),
         "the pixels come back from PNG", error.text);
    xr_buffer_free(&png);
}

/* Few changed files would get past the checksums, so each is also read with those put right. That
 * of a zlib stream is known only if the stream is one block that is not compressed. */
void fuzz_png(xr_bytes input, xr_arena *arena)
{
    enum { SIGNATURE = 8, FRAME = 12, STORED_START = 7, SUM = 4 };
    read_picture(input, arena);
    uint8_t *const mended = (uint8_t *)xr_copy(arena, input.data, input.size);
    for (size_t at = SIGNATURE, size = 0; at + FRAME <= input.size; at += FRAME + size) {
        uint8_t *const name = mended + at + 4, *const data = name + 4;
        size = xr_big_u32(mended + at);
        if (size > input.size - at - FRAME)
            break;
        if (memcmp(name, "IDAT", 4) == 0 && size >= STORED_START + SUM && data[2] == 1) {
            const xr_bytes plain = {data + STORED_START, size - STORED_START - SUM};
            xr_set_u32(data + size - SUM, __builtin_bswap32(xr_adler32(plain)));
        }
        xr_set_u32(data + size, __builtin_bswap32(xr_crc32(0, (xr_bytes){name, 4 + size})));
    }
    read_picture((xr_bytes){mended, input.size}, arena);
}

void fuzz_tga(xr_bytes input, xr_arena *arena)
{
    if (xr_looks_like_tga(input))
        read_picture(input, arena);
}

void fuzz_jpeg(xr_bytes input, xr_arena *arena)
{
    if (input.size == 0 || input.data[0] == 0xff)
        read_picture(input, arena);
}

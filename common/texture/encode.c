#include "texture/encode.h"

#include "os/thread.h"
#include "texture/encoders.h"

/* A thread takes this many blocks at a time. A block of an uncompressed format is one pixel. */
enum { BLOCKS_IN_A_TURN = 256, PIXELS_IN_A_TURN = 65536 };

typedef struct {
    const xr_pixel_format *format;
    const xr_image *image;
    uint8_t *out;
    size_t blocks, blocks_in_a_turn;
    _Atomic size_t next_block;
} shared_work;

bool xr_can_encode(const xr_pixel_format *format)
{
    if (format->is_premultiplied || format->has_red_in_alpha || format->is_yuv ||
        format->has_padded_rows)
        return false;
    if (format->coding == XR_INTEGERS)
        return xr_has_sound_masks(format);
    return (format->coding >= XR_BC1 && format->coding <= XR_BC5) || format->coding == XR_BC7;
}

static void encode_run(const shared_work *work, size_t first, size_t count)
{
    const xr_pixel_format *const format = work->format;
    if (format->coding == XR_INTEGERS)
        xr_encode_uncompressed(format, work->image->rgba + 4 * first, count,
                               work->out + first * format->block_bytes);
#ifdef XR_AVX2
    else if (xr_has_avx2())
        xr_encode_blocks_with_avx2(format, work->image, first, count, work->out);
#endif
    else
        xr_encode_blocks_plainly(format, work->image, first, count, work->out);
}

static void take_turns(void *context)
{
    shared_work *const work = context;
    const size_t turn = work->blocks_in_a_turn;
    for (size_t first; (first = (work->next_block += turn) - turn) < work->blocks;)
        encode_run(work, first, xr_min(turn, work->blocks - first));
}

void xr_encode_pixels(const xr_pixel_format *format, const xr_image *image, size_t threads,
                      uint8_t *out)
{
    const size_t side = format->block_side;
    const size_t blocks = (image->width + side - 1) / side * ((image->height + side - 1) / side);
    const size_t turn = side == 1 ? PIXELS_IN_A_TURN : BLOCKS_IN_A_TURN;
    shared_work work = {format, image, NULL, blocks, turn, 0};
    work.out = out;
    xr_run_on_threads(xr_min(threads, (blocks + turn - 1) / turn), take_turns, &work);
}

#include "texture/picture_reader.h"

#include <stdarg.h>
#include <stdio.h>

#define GET_IT_AGAIN "; copy or export it again"

bool xr_set_picture_size(const xr_picture_reader *reader, uint32_t width, uint32_t height)
{
    if (width == 0 || height == 0)
        return xr_picture_is_damaged(reader, "it claims %ux%u pixels", width, height);
    if (width > XR_LONGEST_PICTURE_SIDE || height > XR_LONGEST_PICTURE_SIDE)
        return xr_fail(reader->error,
                       "the %s picture has %ux%u pixels, and a side may have at most %d; scale it "
                       "down in an image editor",
                       reader->format, width, height, XR_LONGEST_PICTURE_SIDE);
    reader->picture->image = (xr_image){.width = width, .height = height};
    return true;
}

bool xr_picture_is_cut_short(const xr_picture_reader *reader)
{
    return xr_fail(reader->error, "the %s file is cut short after %zu bytes" GET_IT_AGAIN,
                   reader->format, reader->file.size);
}

bool xr_picture_claims_too_many_pixels(const xr_picture_reader *reader)
{
    const xr_image *const image = &reader->picture->image;
    return xr_fail(reader->error,
                   "the %s file is cut short or damaged: its %zu bytes cannot hold %ux%u "
                   "pixels" GET_IT_AGAIN,
                   reader->format, reader->file.size, image->width, image->height);
}

bool xr_picture_is_damaged(const xr_picture_reader *reader, const char *format, ...)
{
    xr_error fault;
    XR_FORMAT_INTO(fault, format);
    return xr_fail(reader->error, "the %s file is damaged: %s" GET_IT_AGAIN, reader->format,
                   fault.text);
}

void xr_doubt_picture(const xr_picture_reader *reader, const char *doubt)
{
    const char *const earlier = reader->picture->doubt;
    if (!earlier)
        reader->picture->doubt = doubt;
    else if (!strstr(earlier, doubt))
        reader->picture->doubt = xr_sprintf(reader->arena, "%s; also, %s", earlier, doubt);
}

/* EXIF data is a small TIFF file, whose first byte tells the order of the bytes in its numbers.
 * Returns 0 for a number that is not within it. */
static size_t exif_number(xr_bytes exif, size_t at, size_t size)
{
    size_t value = 0;
    for (size_t i = 0; i < size && at < exif.size && size <= exif.size - at; i++)
        value = value << 8 | exif.data[at + (exif.data[0] == 'M' ? i : size - 1 - i)];
    return value;
}

void xr_doubt_exif_orientation(const xr_picture_reader *reader, xr_bytes exif)
{
    enum { ENTRY_SIZE = 12, ORIENTATION = 0x112, UPRIGHT = 1, LAST_ORIENTATION = 8 };
    const size_t list = exif_number(exif, 4, 4), count = exif_number(exif, list, 2);
    for (size_t i = 0, at = list + 2; i < count && at < exif.size; i++, at += ENTRY_SIZE) {
        const size_t value = exif_number(exif, at + 8, 2);
        if (exif_number(exif, at, 2) != ORIENTATION || value <= UPRIGHT || value > LAST_ORIENTATION)
            continue;
        xr_doubt_picture(
            reader, xr_sprintf(reader->arena,
                               "EXIF orientation %zu is ignored, so the picture is not turned or "
                               "mirrored as photo viewers show it; if you want that, save it again "
                               "from an image editor",
                               value));
        return;
    }
}

#include "formats/format.h"

#include "base/path.h"
#include "record/chunk.h"

enum { MOST_TOP_CHUNKS = 256 };

/* Each is defined beside its layout. Stricter tests come first. */
#define FORMATS(X)                                                                                 \
    X(dds)                                                                                         \
    X(details)                                                                                     \
    X(cform)                                                                                       \
    X(level)                                                                                       \
    X(geom)                                                                                        \
    X(ogf)                                                                                         \
    X(selection)                                                                                   \
    X(skls)                                                                                        \
    X(object)                                                                                      \
    X(anm)                                                                                         \
    X(skl)                                                                                         \
    X(thm)                                                                                         \
    X(part)                                                                                        \
    X(group)                                                                                       \
    X(bones)                                                                                       \
    X(err)                                                                                         \
    X(hom)                                                                                         \
    X(som)                                                                                         \
    X(omf)                                                                                         \
    X(dm)                                                                                          \
    X(scene)

#define DECLARE(name) extern const xr_format xr_##name##_format;
#define LIST(name) &xr_##name##_format,
FORMATS(DECLARE)

static bool has_chunks(xr_bytes bytes)
{
    return bytes.size > 0 && xr_is_chunk_list(bytes) && xr_u64(bytes.data) != 0;
}

static void unknown_chunks(xr_io *io)
{
    static const xr_chunk none[] = {{0}};
    xr_chunks(io, none);
}

static void unknown_bytes(xr_io *io)
{
    xr_raw(io, "raw", xr_to_end());
}

static const xr_format chunks_format = {"chunks", "", NULL, unknown_chunks, NULL, NULL};
static const xr_format raw_format = {"raw", "", NULL, unknown_bytes, NULL, NULL};
static const xr_format *const formats[] = {FORMATS(LIST) & chunks_format, &raw_format};

const xr_format *xr_format_at(size_t index)
{
    return index < XR_COUNT(formats) ? formats[index] : NULL;
}

const xr_format *xr_format_named(xr_text name)
{
    for (size_t i = 0; i < XR_COUNT(formats); i++)
        if (xr_is_any_case(name, formats[i]->name))
            return formats[i];
    return NULL;
}

bool xr_has_extension_of(const xr_format *format, const char *path)
{
    const char *const extension = xr_extension(path);
    return xr_word_index(format->extensions,
                         xr_text_of(*extension ? extension : xr_base_name(path))) >= 0;
}

const xr_format *xr_recognise(xr_bytes bytes, const char *path)
{
    const xr_format *named = NULL;
    for (size_t i = 0; path && formats[i]->recognise; i++) {
        if (!xr_has_extension_of(formats[i], path))
            continue;
        if (formats[i]->recognise(bytes))
            return formats[i];
        named = named ? named : formats[i];
    }
    for (size_t i = 0; formats[i]->recognise; i++)
        if (formats[i]->recognise(bytes))
            return formats[i];
    return named ? named : has_chunks(bytes) ? &chunks_format : &raw_format;
}

xr_bytes xr_top_chunk(xr_bytes bytes, uint32_t id)
{
    for (size_t seen = 0; seen < MOST_TOP_CHUNKS && bytes.size >= XR_HEADER_SIZE; seen++) {
        const xr_piece piece = xr_piece_at(bytes);
        if (xr_plain_id(piece.id) == id)
            return piece.payload;
        bytes = (xr_bytes){piece.payload.data + piece.payload.size,
                           bytes.size - XR_HEADER_SIZE - piece.payload.size};
    }
    return (xr_bytes){0};
}

uint32_t xr_first_id(xr_bytes bytes)
{
    return bytes.size >= XR_HEADER_SIZE ? xr_plain_id(xr_u32(bytes.data)) : UINT32_MAX;
}

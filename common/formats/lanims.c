/* lanims.xr defines the light animations: the colours that a flickering lamp goes through. */
#include "formats/library.h"

enum { VERSION, ANIMATIONS };
enum { COMMON = 1, KEYS };
enum { LONGEST_NAME = 256 };

static void version(xr_io *io)
{
    int64_t *const number = xr_context(io);
    *number = xr_field(io, "version", "u16");
}

static void common(xr_io *io)
{
    xr_item_name(io);
    xr_field(io, "fps", "f32");
    xr_field(io, "frames", "u32");
}

static void keys(xr_io *io)
{
    const int64_t *const number = xr_context(io);
    xr_table(io, "color_key",
             *number == 0 ? "u32 frame u8 red green blue alpha"
                          : "u32 frame @6 u8 red @5 green @4 blue @7 alpha",
             xr_counted(io, XR_U32));
}

static void animation(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {COMMON, "name", common, XR_NO_BRANCH | XR_MANDATORY},
        {KEYS, "keys", keys, XR_MANDATORY},
        {0},
    };
    xr_chunks(io, chunks);
}

static void animations(xr_io *io)
{
    xr_numbered_chunks(io, animation);
}

static void layout(xr_io *io)
{
    static const xr_chunk chunks[] = {
        {VERSION, "version", version, XR_NO_BRANCH | XR_READ_FIRST},
        {ANIMATIONS, "light_animations", animations, 0},
        {0},
    };
    xr_chunks_with_context(io, chunks, &(int64_t){0});
}

static bool recognise(xr_bytes bytes)
{
    const uint32_t id = xr_first_chunk_id(bytes);
    if (id != ANIMATIONS && (id != VERSION || xr_top_chunk(bytes, VERSION).size != 2))
        return false;
    const xr_bytes list = xr_top_chunk(bytes, ANIMATIONS);
    if (list.size == 0)
        return id == VERSION && list.data == bytes.data + bytes.size;
    if (xr_first_chunk_id(list) != 0)
        return false;
    const xr_bytes first = xr_top_chunk(list, 0);
    const xr_bytes head = xr_top_chunk(first, COMMON), colors = xr_top_chunk(first, KEYS);
    return head.size == xr_plausible_name(head, 0, LONGEST_NAME) + 9 && colors.size >= 4 &&
           colors.size == 4 + (size_t)8 * xr_u32(colors.data);
}

XR_FORMAT(lanims, ".xr,lanims.xr", recognise, .layout = layout, .kind = XR_KIND_LIBRARY,
          .summarise = xr_summarise_version);

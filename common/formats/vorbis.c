#include "formats/vorbis.h"

#include "formats/size_layouts.h"
#include "record/io.h"

enum { IDENTIFICATION = 1, COMMENTS = 3, SETUP = 5, MARK_SIZE = 7 };

static void packet_start(xr_io *io, uint8_t type, const char *what)
{
    uint8_t mark[] = XR_VORBIS_MARK;
    mark[0] = type;
    const xr_bytes ahead = xr_bytes_ahead(io);
    if (io->decoding && (ahead.size < MARK_SIZE || memcmp(ahead.data, mark, MARK_SIZE) != 0))
        xr_reject(io, "the Ogg file has no Vorbis %s; encode the sound as Ogg Vorbis", what);
    for (size_t i = 0; i < MARK_SIZE; i++)
        xr_constant(io, XR_U8, mark[i]);
}

/* The decoder insists on the lowest bit of the last byte, and ignores whatever follows. */
static void packet_end(xr_io *io)
{
    xr_constant(io, XR_U8, 1);
    xr_raw(io, "padding", xr_to_end());
}

void xr_vorbis_identification(xr_io *io)
{
    packet_start(io, IDENTIFICATION, "audio");
    xr_constant(io, XR_U32, 0);
    xr_field(io, "channels", "u8");
    xr_field(io, "sample_rate", "u32");
    xr_field(io, "bit_rates", "s32 high nominal low");
    xr_field(io, "block_exponents", "u8 low:4 high:4");
    packet_end(io);
}

/* Returns the bytes ahead in Windows-1251, or NULL if a record could not give them back. */
static const char *text_ahead(xr_io *io)
{
    const xr_bytes bytes = xr_bytes_ahead(io);
    if (bytes.size > XR_LONGEST_STRING || memchr(bytes.data, '\0', bytes.size))
        return NULL;
    return xr_to_cp1251(xr_arena_of(io), xr_copy(xr_arena_of(io), bytes.data, bytes.size));
}

/* A size and UTF-8 text. Whatever is not such text stays `raw`. */
static void sized_text(xr_io *io)
{
    const xr_sized sized = xr_begin_sized(io, "text");
    const char *const text = io->decoding && !xr_stopped(io) ? text_ahead(io) : NULL;
    if (text) {
        xr_emit_string(io, "text", XR_TEXT, text);
        io->in.at = io->in.end;
    } else if (!io->decoding && xr_at_record(io->source, "text")) {
        const size_t start = io->out->size;
        const char *const typed = xr_keep_text(io, xr_put_string(io, "text", XR_TEXT, ""));
        io->out->size = start;
        xr_put_as_utf8(io->out, xr_text_of(typed));
    } else {
        xr_undescribed(io);
    }
    xr_end_sized(io, sized);
}

static bool is_at_xray_comment(const xr_io *io)
{
    if (!io->decoding)
        return xr_at_record(io->source, "version");
    const uint32_t size = xr_peek(io, 0), version = xr_peek(io, 4);
    return version >= 1 && version <= XR_COMMENT_WITH_AI_DISTANCE && size >= 12 + 4 * version;
}

static void xray_comment(xr_io *io)
{
    const xr_sized sized = xr_begin_sized(io, "version");
    const int64_t version = xr_field(io, "version", "u32");
    if (version < 1 || version > XR_COMMENT_WITH_AI_DISTANCE)
        xr_reject(io, "version %lld is not one of 1 to 3", (long long)version);
    xr_field(io, "min_distance", "f32");
    xr_field(io, "max_distance", "f32");
    if (version >= XR_COMMENT_WITH_VOLUME)
        xr_field(io, "volume", "f32");
    xr_field(io, "game_type",
             "u32 |,,,,,,,ambient,exploding,colliding,breaking,idle,eating,attacking,talking,step,"
             "injuring,dying,recharging,bullet_hit,empty_clicking,shooting,using,taking,hiding,"
             "dropping,picking_up,world,anomaly,monster,item,weapon");
    if (version >= XR_COMMENT_WITH_AI_DISTANCE)
        xr_field(io, "max_ai_distance", "f32");
    xr_end_sized(io, sized);
}

void xr_vorbis_comments(xr_io *io)
{
    packet_start(io, COMMENTS, "comments");
    xr_enter(io, "vendor");
    sized_text(io);
    xr_leave(io);

    const xr_slot count = xr_reserve(io, XR_U32);
    const uint32_t own = (count.value > 0 || !io->decoding) && is_at_xray_comment(io) ? 1 : 0;
    if (own)
        xray_comment(io);
    xr_list others = {.count = xr_given(count.value - own)};
    if (io->decoding ? count.value > own : xr_at_branch(io->source, "comments")) {
        xr_enter(io, "comments");
        while (xr_next_item(io, &others))
            sized_text(io);
        xr_leave(io);
    }
    xr_settle(io, count, "stored_count", own + others.index);
    packet_end(io);
}

void xr_vorbis_setup(xr_io *io)
{
    packet_start(io, SETUP, "code books");
    xr_enter(io, "code_books");
    xr_undescribed(io);
    xr_leave(io);
}

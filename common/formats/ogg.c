/* A sound, in Ogg Vorbis. The pages that hold its three header packets are taken apart, and built
 * anew when the records are packed. The pages of audio after them are kept as they are, except that
 * they are renumbered if the headers come to need more pages or fewer. */
#include "formats/format.h"
#include "formats/ogg_pages.h"
#include "formats/vorbis.h"
#include "record/io.h"

enum { PACKETS = 3, MOST_PREFIX = 65536 };

/* How one header page is filled. A file has records of these only if it differs from usual_fill. */
#define PAGE_FILL "u64 segments s64 samples"
typedef struct {
    uint64_t segments;
    int64_t samples;
} page_fill;

typedef struct {
    page_fill *items;
    size_t count;
} page_fills;

typedef struct {
    uint32_t serial;
    xr_bytes data;        /* the packets, one after the other */
    size_t ends[PACKETS]; /* of each packet in `data` */
    xr_bytes segments;    /* the sizes of all their segments */
    uint32_t pages;       /* how many hold them */
    xr_ogg_crc_table crcs;
} headers;

/* As libogg does it: the first packet has a page to itself, and the other pages are filled up. */
static page_fill usual_fill(const headers *head, size_t done)
{
    const size_t first_packet = head->ends[0] / XR_FULL_SEGMENT + 1;
    const size_t left = (done < first_packet ? first_packet : head->segments.size) - done;
    page_fill fill = {xr_min(left, XR_MOST_SEGMENTS), -1};
    for (size_t i = 0; i < fill.segments; i++)
        if (head->segments.data[done + i] < XR_FULL_SEGMENT)
            fill.samples = 0;
    return fill;
}

static void cut_into_segments(xr_arena *arena, headers *head)
{
    uint8_t *const sizes = xr_alloc(arena, head->data.size / XR_FULL_SEGMENT + PACKETS, 1);
    size_t count = 0;
    for (size_t i = 0; i < PACKETS; i++) {
        const size_t size = head->ends[i] - (i > 0 ? head->ends[i - 1] : 0);
        memset(sizes + count, XR_FULL_SEGMENT, size / XR_FULL_SEGMENT);
        count += size / XR_FULL_SEGMENT;
        sizes[count++] = (uint8_t)(size % XR_FULL_SEGMENT);
    }
    head->segments = (xr_bytes){sizes, count};
}

static void reject_page(xr_io *io, uint32_t number)
{
    const xr_bytes ahead = xr_bytes_ahead(io);
    if (number > 0)
        xr_reject(io, "page %u of the Vorbis headers is missing or cut short", number);
    else if (ahead.size >= 4 && memcmp(ahead.data, "RIFF", 4) == 0)
        xr_reject(io, "it is a WAV file; encode the sound as Ogg Vorbis");
    else
        xr_reject(io, "it %s; encode the sound as Ogg Vorbis",
                  ahead.size == 0 ? "is empty" : "is not an Ogg file");
}

/* Gathers the three packets. Returns the pages that they were in. */
static xr_bytes take_header_pages(xr_io *io, headers *head)
{
    const xr_bytes all = xr_bytes_ahead(io);
    xr_bytes rest = all;
    xr_buffer data = {0};
    for (size_t packets = 0; packets < PACKETS && !xr_stopped(io); head->pages++) {
        xr_ogg_page page;
        if (!xr_next_ogg_page(&rest, &page) || page.number != head->pages ||
            (page.number > 0 && page.serial != head->serial)) {
            reject_page(io, head->pages);
            break;
        }
        head->serial = page.serial;
        for (size_t i = 0, size = data.size; i < page.segments.size; i++) {
            size += page.segments.data[i];
            if (packets == PACKETS)
                xr_reject(io,
                          "audio shares a page with the Vorbis headers; encode the sound again");
            else if (page.segments.data[i] < XR_FULL_SEGMENT)
                head->ends[packets++] = size;
        }
        if (page.number == 0 && !memmem(page.data.data, page.data.size, "vorbis", 6))
            xr_reject(io, "the Ogg file has no Vorbis audio; encode the sound as Ogg Vorbis");
        xr_put(&data, page.data.data, page.data.size);
        io->in.at = rest.data;
    }
    head->data.size = data.size;
    head->data.data = (const uint8_t *)xr_keep_string(xr_arena_of(io), &data);
    return (xr_bytes){all.data, all.size - rest.size};
}

/* Records whatever about the header pages cannot be worked out from the packets. */
static void describe_pages(xr_io *io, const headers *head, xr_bytes pages)
{
    page_fills fills = {0};
    bool is_usual = true;
    xr_ogg_page page;
    for (size_t done = 0; xr_next_ogg_page(&pages, &page); done += page.segments.size) {
        const page_fill fill = {page.segments.size, page.samples}, usual = usual_fill(head, done);
        is_usual &= XR_SAME_BITS(fill, usual);
        XR_APPEND(xr_arena_of(io), fills, fill);
        const uint32_t crc = xr_ogg_crc(&head->crcs, page.whole);
        if (crc != page.crc)
            xr_emit_stored(io, "stored_crc", page.crc, crc);
    }
    if (!is_usual)
        xr_add_table(io->tree, io->scope, "stored_page", PAGE_FILL, fills.items, fills.count);
}

static void packets(xr_io *io, headers *head)
{
    static xr_layout *const layouts[PACKETS] = {xr_vorbis_identification, xr_vorbis_comments,
                                                xr_vorbis_setup};
    const xr_cursor after = io->in;
    const size_t start = io->decoding ? 0 : io->out->size;
    for (size_t i = 0; i < PACKETS && !xr_stopped(io); i++) {
        if (io->decoding)
            io->in = (xr_cursor){head->data.data + (i > 0 ? head->ends[i - 1] : 0),
                                 head->data.data + head->ends[i]};
        layouts[i](io);
        if (!io->decoding)
            head->ends[i] = io->out->size - start;
    }
    io->in = after;
    if (!io->decoding && !xr_stopped(io)) {
        head->data.size = io->out->size - start;
        head->data.data =
            (const uint8_t *)xr_copy(xr_arena_of(io), io->out->data + start, head->data.size);
        io->out->size = start;
    }
}

/* Returns the `stored_page` records, or none if an edit has changed the number of segments. */
static page_fills take_fills(xr_io *io, const headers *head)
{
    const size_t start = io->out->size;
    const size_t count = xr_table(io, "stored_page", PAGE_FILL, xr_given(0));
    const page_fills fills = {XR_NEW(xr_arena_of(io), page_fill, count + 1), count};
    if (count == 0 || xr_stopped(io))
        return (page_fills){0};
    memcpy(fills.items, io->out->data + start, count * sizeof(page_fill));
    io->out->size = start;
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += fills.items[i].segments <= XR_MOST_SEGMENTS ? fills.items[i].segments
                                                             : head->segments.size + 1;
    return total == head->segments.size && !io->encoder->clean ? fills : (page_fills){0};
}

static void put_header_pages(xr_io *io, headers *head)
{
    struct {
        xr_stored *items;
        size_t count;
    } wrong = {0};
    for (xr_stored crc; xr_at_record(io->source, "stored_crc");)
        if (xr_read_stored(io, "stored_crc", &crc))
            XR_APPEND(xr_arena_of(io), wrong, crc);
    const page_fills fills = take_fills(io, head);
    const uint8_t *data = head->data.data;
    for (size_t done = 0, next_wrong = 0; done < head->segments.size; head->pages++) {
        const page_fill fill = fills.count > 0 ? fills.items[head->pages] : usual_fill(head, done);
        const bool continues = done > 0 && head->segments.data[done - 1] == XR_FULL_SEGMENT;
        xr_ogg_page page = {.flags = head->pages == 0 ? XR_OGG_FIRST
                                     : continues      ? XR_OGG_CONTINUES
                                                      : 0,
                            .samples = fill.samples,
                            .serial = head->serial,
                            .number = head->pages,
                            .segments = {head->segments.data + done, (size_t)fill.segments},
                            .data = {data, 0}};
        for (size_t i = 0; i < fill.segments; i++)
            page.data.size += head->segments.data[done++];
        data += page.data.size;
        const size_t start = io->out->size;
        xr_put_ogg_page(io->out, &page);
        uint32_t crc =
            xr_ogg_crc(&head->crcs, (xr_bytes){io->out->data + start, io->out->size - start});
        if (next_wrong < wrong.count && wrong.items[next_wrong].check == crc)
            crc = wrong.items[next_wrong++].value;
        xr_set_u32(io->out->data + start + XR_OGG_CRC_AT, crc);
    }
}

static void audio(xr_io *io, const headers *head)
{
    xr_bytes rest = xr_bytes_ahead(io);
    xr_ogg_page first;
    xr_enter(io, "audio");
    const bool is_unrelated =
        xr_unusual_layout(io, "out_of_sequence",
                          xr_next_ogg_page(&rest, &first) &&
                              (first.serial != head->serial || first.number != head->pages));
    const size_t size = xr_raw(io, "raw", xr_to_end());
    if (!io->decoding && !is_unrelated && !xr_stopped(io))
        xr_renumber_ogg_pages(&head->crcs, io->out->data + io->out->size - size, size, head->serial,
                              head->pages);
    xr_leave(io);
}

/* The decoder looks for the first page, so a tag that a music player has put before it is harmless.
 */
static uint32_t prefix_size(xr_bytes bytes)
{
    const uint8_t *const page =
        memmem(bytes.data, xr_min(bytes.size, MOST_PREFIX), "OggS", sizeof "OggS");
    return page ? (uint32_t)(page - bytes.data) : 0;
}

static void layout(xr_io *io)
{
    headers head = {0};
    xr_make_ogg_crc_table(&head.crcs);
    xr_raw(io, "prefix", xr_given(prefix_size(xr_bytes_ahead(io))));
    xr_bytes pages = {0};
    if (io->decoding) {
        pages = take_header_pages(io, &head);
        if (!xr_stopped(io))
            xr_add_table(io->tree, io->scope, "stream_serial", "u32", pages.data + XR_OGG_SERIAL_AT,
                         1)
                ->kind = XR_FIELD;
    } else {
        head.serial = (uint32_t)xr_field(io, "stream_serial", "u32");
        io->out->size -= xr_stopped(io) ? 0 : sizeof head.serial;
    }
    packets(io, &head);
    if (xr_stopped(io))
        return;
    cut_into_segments(xr_arena_of(io), &head);
    if (io->decoding)
        describe_pages(io, &head, pages);
    else
        put_header_pages(io, &head);
    audio(io, &head);
}

/* A video starts with the first pages of several streams, one of which may be Vorbis. */
static bool recognise(xr_bytes bytes)
{
    xr_ogg_page page;
    return xr_next_ogg_page(&bytes, &page) && page.data.size >= strlen(XR_VORBIS_MARK) &&
           memcmp(page.data.data, XR_VORBIS_MARK, strlen(XR_VORBIS_MARK)) == 0 &&
           !(xr_next_ogg_page(&bytes, &page) && page.flags & XR_OGG_FIRST);
}

XR_FORMAT(ogg, ".ogg", recognise, .layout = layout, .kind = XR_KIND_SOUND,
          .summarise = xr_summarise_version);

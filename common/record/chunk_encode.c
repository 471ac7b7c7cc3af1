/* Encodes a list of chunks: their ids, sizes, compression and order. */
#include "record/chunk.h"

#include "base/parse_number.h"
#include "compress/crc32.h"
#include "compress/lzhuf.h"
#include "record/gaps.h"

enum { NUMBERED = 1 << 16 }; /* one more chunk flag: it is a numbered item, and in no table */

static size_t begin_chunk(xr_io *io)
{
    const size_t start = io->out->size;
    xr_put_u32(io->out, 0);
    xr_put_u32(io->out, 0);
    return start;
}

static xr_bytes payload_from(const xr_io *io, size_t start)
{
    xr_fill_gaps(io, start);
    return (xr_bytes){io->out->data + start + XR_HEADER_SIZE,
                      io->out->size - start - XR_HEADER_SIZE};
}

static bool unpacks_to(xr_io *io, xr_bytes packed, xr_bytes content)
{
    size_t size = 0;
    if (!xr_lzhuf_size(packed, &size) || size != content.size)
        return false;
    uint8_t *const plain = xr_alloc(xr_arena_of(io), size, 1);
    return xr_lzhuf_unpack(packed, plain) && xr_same_bytes((xr_bytes){plain, size}, content);
}

static void compress(xr_io *io, size_t start, const xr_compressed *known)
{
    xr_buffer *const packed = &io->encoder->scratch;
    packed->size = 0;
    while (xr_at_record(io->source, "stored_bytes"))
        xr_source_bytes(io->source, packed);
    if (known && xr_same_bytes(known->plain, payload_from(io, start))) {
        packed->size = 0;
        xr_put(packed, known->packed.data, known->packed.size);
    } else if (io->encoder->clean ||
               !unpacks_to(io, xr_contents(packed), payload_from(io, start))) {
        packed->size = 0;
        xr_lzhuf_pack(payload_from(io, start), packed);
    }
    io->out->size = start + XR_HEADER_SIZE;
    xr_put(io->out, packed->data, packed->size);
}

static void write_header(xr_io *io, size_t start, uint32_t id, uint32_t flags)
{
    if (xr_stopped(io))
        return;
    xr_stored wrong = {0};
    uint32_t size = (uint32_t)(io->out->size - start - XR_HEADER_SIZE);
    const bool has_wrong = xr_read_stored(io, "stored_size", &wrong);
    if (has_wrong && !(flags & NUMBERED)) {
        xr_wrong_size *const noted = XR_NEW(xr_arena_of(io), xr_wrong_size, 1);
        *noted = (xr_wrong_size){io->list->wrong_sizes, id, wrong.value, wrong.check};
        io->list->wrong_sizes = noted;
    } else if (has_wrong && wrong.check == xr_crc32(0, payload_from(io, start))) {
        size = wrong.value;
    }
    xr_set_u32(io->out->data + start, id);
    xr_set_u32(io->out->data + start + 4, size);
}

/* This goes from the last chunk to the first, since each check covers the later sizes. */
static void restore_wrong_sizes(xr_io *io, size_t start)
{
    const xr_chunk_list *const list = io->list;
    if (!list->wrong_sizes || xr_stopped(io))
        return;
    size_t *const starts = XR_NEW(xr_arena_of(io), size_t, list->count);
    for (size_t i = 0; i < list->count; i++) {
        starts[i] = start;
        start += XR_HEADER_SIZE + xr_u32(io->out->data + start + 4);
    }
    for (size_t i = xr_min(list->count, XR_MOST_CHUNKS); i-- > 0;) {
        uint8_t *const header = io->out->data + starts[i];
        const xr_wrong_size *wrong = list->wrong_sizes;
        while (wrong && wrong->id != xr_u32(header))
            wrong = wrong->next;
        for (const uint32_t check = wrong ? xr_crc32(0, payload_from(io, starts[i])) : 0; wrong;
             wrong = wrong->next)
            if (wrong->id == xr_u32(header) && wrong->check == check)
                xr_set_u32(header + 4, wrong->stored);
    }
}

static void end_chunk(xr_io *io, size_t start, uint32_t id, uint32_t flags)
{
    xr_leftover_bytes(io);
    if (xr_at_record(io->source, "compression") && !xr_stopped(io)) {
        const xr_node *const record = io->source->node;
        const bool flag_only = xr_choice(io, "compression", XR_COMPRESSIONS, 0);
        if (flag_only == ((flags & XR_COMPRESSIBLE) != 0))
            xr_refuse_to_pack(io,
                              "the compression is wrong: the engine %s this chunk; delete the "
                              "`compression` record",
                              flag_only ? "would unpack" : "does not unpack");
        if (!flag_only)
            compress(io, start, record && record->kind == XR_WORDS ? record->compressed : NULL);
        id |= flag_only && io->encoder->clean ? 0 : XR_COMPRESSED;
    }
    write_header(io, start, id, flags);
}

static bool at_quirks_of(const xr_source *source, const xr_chunk *row)
{
    if (source->at != XR_AT_BRANCH)
        return false;
    const xr_text name = xr_source_name(source);
    const size_t size = strlen(row->name);
    return name.size == size + strlen(XR_CHUNK_SUFFIX) && memcmp(name.data, row->name, size) == 0 &&
           memcmp(name.data + size, XR_CHUNK_SUFFIX, strlen(XR_CHUNK_SUFFIX)) == 0;
}

static void end_chunk_without_branch(xr_io *io, size_t start, const xr_chunk *row)
{
    xr_source_enter(io->source, at_quirks_of(io->source, row));
    end_chunk(io, start, row->id, row->flags);
    xr_leave(io);
}

static void note_piece(xr_io *io, uint32_t id, size_t start, size_t end)
{
    xr_add_found_chunk(
        xr_arena_of(io), io->list,
        (xr_found_chunk){.id = xr_plain_id(id), .start = start, .payload.size = end - start});
}

/* The chunk with the lower id goes first. */
static void add_with_paired(xr_io *io, uint32_t id, size_t start)
{
    const uint32_t other_id = io->second->id;
    xr_swap_paired_chunks(io);
    end_chunk_without_branch(io, 0, xr_row_for(io->list, other_id));
    xr_swap_paired_chunks(io);
    io->second = NULL;

    const xr_bytes other = xr_contents(io->other_out);
    const size_t own_size = io->out->size - start;
    if (xr_stopped(io))
        return;
    xr_fill_gaps(io, start);
    xr_room(io->out, other.size);
    uint8_t *const at = io->out->data + start;
    const bool other_leads = other_id < id;
    if (other_leads)
        memmove(at + other.size, at, own_size);
    memcpy(other_leads ? at : at + own_size, other.data, other.size);
    io->out->size += other.size;
    const size_t middle = start + (other_leads ? other.size : own_size);
    note_piece(io, other_leads ? other_id : id, start, middle);
    note_piece(io, other_leads ? id : other_id, middle, io->out->size);
}

static void encode_known(xr_io *io, const xr_chunk *row)
{
    xr_source *const source = io->source;
    const uint64_t bit = (uint64_t)1 << (row - io->list->table);
    const bool flat = !xr_at_branch(source, row->name);
    const bool is_marked =
        !flat && (xr_source_repeats(source) || row->flags & (XR_NO_BRANCH | XR_WRAPPER));
    if (io->list->used & bit && !is_marked)
        xr_reject(io,
                  "`%s` is repeated; a new item goes next to the others of its list, and a copied "
                  "chunk needs ~2 on its label",
                  row->name);
    io->list->used |= bit;
    io->row = row;

    const size_t start = begin_chunk(io);
    if (flat) {
        row->layout(io);
        end_chunk_without_branch(io, start, row);
    } else {
        xr_source_enter(source, true);
        row->layout(io);
        end_chunk(io, start, row->id, row->flags);
        xr_leave(io);
    }
    if (io->second)
        add_with_paired(io, row->id, start);
    else
        note_piece(io, row->id, start, io->out->size);
}

static bool at_raw_chunk(const xr_source *source, uint32_t *id)
{
    int64_t value = 0;
    const xr_text name = source->at == XR_AT_BRANCH ? xr_source_name(source) : xr_text_of("");
    if (name.size < 3 || memcmp(name.data, "0x", 2) != 0 ||
        xr_parse_integer(name, 0, UINT32_MAX, &value) != XR_PARSED)
        return false;
    *id = (uint32_t)value;
    /* A converter labels an item by its name, which may look like an id. */
    const xr_node *const first = source->reader ? NULL : source->node->first;
    return !first || first->kind == XR_RAW || strcmp(first->key, "stored_size") == 0;
}

static size_t encode_raw(xr_io *io, uint32_t id, uint32_t flags)
{
    const size_t start = begin_chunk(io);
    xr_source_enter(io->source, true);
    xr_undescribed(io);
    write_header(io, start, id, flags);
    xr_leave(io);
    return start;
}

static void encode_raw_in_list(xr_io *io, uint32_t id)
{
    const xr_chunk *const row = xr_row_for(io->list, id);
    const size_t start = encode_raw(io, id, 0);
    if (io->encoder->clean && row && row->flags & XR_GAME_IGNORES)
        io->out->size = start;
    else
        note_piece(io, id, start, io->out->size);
}

static bool ends_list(const xr_source *source)
{
    const xr_text name = xr_source_name(source);
    if (source->at == XR_AT_BRANCH)
        return name.size > strlen(XR_CHUNK_SUFFIX) &&
               xr_is((xr_text){name.data + name.size - strlen(XR_CHUNK_SUFFIX),
                               strlen(XR_CHUNK_SUFFIX)},
                     XR_CHUNK_SUFFIX);
    return source->at == XR_AT_END ||
           xr_word_index("raw,chunk_order,compression,end,format", name) >= 0 ||
           (name.size > 7 && memcmp(name.data, "stored_", 7) == 0);
}

static const xr_chunk *row_at(const xr_io *io)
{
    const xr_source *const source = io->source;
    const xr_chunk *wrapper = NULL;
    for (const xr_chunk *row = io->list->table; row->name && source->at != XR_AT_END; row++) {
        if (row->layout && xr_is_next(source, source->at, row->name) &&
            (source->at == XR_AT_BRANCH || row->flags & XR_NO_BRANCH))
            return row;
        if (row->flags & XR_WRAPPER && !(io->list->used >> (row - io->list->table) & 1))
            wrapper = row;
    }
    return ends_list(source) ? NULL : wrapper;
}

static void reject_unknown(xr_io *io)
{
    xr_buffer names = {0};
    for (const xr_chunk *row = io->list->table; row->name; row++)
        if (row->layout)
            xr_putf(&names, "%s, ", row->name);
    xr_reject(io, "`%.*s` is unknown, repeated or out of order; expected %sor an id such as 0x1f",
              XR_SHOW(xr_source_name(io->source)), xr_buffer_string(&names));
    xr_buffer_free(&names);
}

static void move_piece(xr_io *io, xr_found_chunk *piece)
{
    piece->done = true;
    xr_put(&io->encoder->scratch, io->out->data + piece->start, piece->payload.size);
}

/* An id without a chunk is skipped, and a chunk without an id goes last. So users can add or delete
 * a chunk and leave the `chunk_order` record alone. */
static void reorder(xr_io *io, size_t start)
{
    xr_buffer *const ordered = &io->encoder->scratch;
    xr_text ids = xr_source_words(io->source);
    xr_fill_gaps(io, start);
    ordered->size = 0;
    for (size_t named = 0; xr_trim(ids).size > 0 && !xr_stopped(io); named++) {
        const xr_text word = xr_next_word(&ids);
        int64_t id = 0;
        if (xr_parse_integer(word, 0, INT32_MAX, &id) != XR_PARSED || named >= XR_MOST_CHUNKS)
            xr_reject(io, "expected up to %d chunk ids, found `%.*s`", XR_MOST_CHUNKS,
                      XR_SHOW(word));
        xr_found_chunk *piece = io->list->first;
        while (piece && (piece->done || piece->id != id))
            piece = piece->next;
        if (piece)
            move_piece(io, piece);
    }
    for (xr_found_chunk *piece = io->list->first; piece && !xr_stopped(io); piece = piece->next)
        if (!piece->done)
            move_piece(io, piece);
    io->out->size = start;
    xr_put(io->out, ordered->data, ordered->size);
    xr_source_skip(io->source);
}

void xr_encode_chunks(xr_io *io)
{
    const size_t start = io->out->size;
    while (!xr_stopped(io)) {
        uint32_t id = 0;
        const xr_chunk *row = NULL;
        if (at_raw_chunk(io->source, &id))
            encode_raw_in_list(io, id);
        else if ((row = row_at(io)))
            encode_known(io, row);
        else
            break;
    }
    if (!ends_list(io->source))
        reject_unknown(io);
    if (xr_at_record(io->source, "chunk_order"))
        reorder(io, start);
    xr_leftover_bytes(io);
    restore_wrong_sizes(io, start);
}

uint32_t xr_encode_numbered(xr_io *io, xr_layout *layout)
{
    xr_list items = {0};
    for (; !xr_stopped(io) && io->source->at == XR_AT_BRANCH; items.index++) {
        uint32_t id = items.index;
        if (at_raw_chunk(io->source, &id)) {
            encode_raw(io, id, NUMBERED);
            continue;
        }
        const size_t start = begin_chunk(io);
        xr_begin_item(io, &items);
        layout(io);
        end_chunk(io, start, id, XR_COMPRESSIBLE | NUMBERED);
        xr_take_stored(io, "stored_id", id, &id);
        if (!xr_stopped(io))
            xr_set_u32(io->out->data + start, (xr_u32(io->out->data + start) & XR_COMPRESSED) | id);
        xr_end_item(io, &items);
    }
    return items.index;
}

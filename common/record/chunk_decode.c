/* Decodes a list of chunks, and adds records for all that is needed to write the same bytes again.
 */
#include "record/chunk.h"

#include "compress/crc32.h"
#include "compress/lzhuf.h"

/* A size that a hex edit has left wrong is off by less than this. More means a truncated file. */
enum { MOST_OVERRUN = 256 };

static xr_cursor cursor_of(xr_bytes bytes)
{
    return (xr_cursor){bytes.data, bytes.data + bytes.size};
}

static void unpack(xr_io *io, xr_found_chunk *piece)
{
    size_t size = 0;
    uint8_t *plain = NULL;
    if (xr_lzhuf_size(piece->payload, &size) && size <= io->unpack_budget) {
        io->unpack_budget -= size;
        plain = xr_alloc(xr_arena_of(io), size, 1);
    }
    piece->unpacked =
        plain && (io->options.exact
                      ? xr_lzhuf_unpack_and_compare(piece->payload, plain, &piece->is_as_packed)
                      : xr_lzhuf_unpack(piece->payload, plain));
    if (piece->unpacked)
        piece->content = (xr_bytes){plain, size};
    else
        xr_reject(io, "chunk 0x%x is marked as compressed but does not unpack",
                  xr_plain_id(piece->id));
}

static bool is_skipped(const xr_io *io, uint32_t flags)
{
    return flags & XR_GAME_IGNORES && io->options.skips_thumbnails &&
           !xr_is_in_view(io, "raw,rows,empty,compression,stored_bytes,stored_size");
}

static void open_piece(xr_io *io, xr_found_chunk *piece, uint32_t flags)
{
    if (!piece->unpacked) {
        piece->content = piece->payload;
        io->in = cursor_of(piece->payload);
        if (piece->id & XR_COMPRESSED && flags & XR_COMPRESSIBLE && !is_skipped(io, flags))
            unpack(io, piece);
    }
    io->in = cursor_of(piece->content);
}

static void emit_compression(xr_io *io, const xr_found_chunk *piece)
{
    xr_choice(io, "compression", XR_COMPRESSIONS, !piece->unpacked);
    if (piece->is_as_packed) {
        xr_compressed *const known = XR_NEW(xr_arena_of(io), xr_compressed, 1);
        /* A copy, since renumbering changes the rows of a tree where they lie. */
        const char *const plain =
            xr_copy(xr_arena_of(io), piece->content.data, piece->content.size);
        *known = (xr_compressed){{(const uint8_t *)plain, piece->content.size}, piece->payload};
        io->scope->last->compressed = known;
    } else if (piece->unpacked &&
               io->options.exact) { /* another compressor than the engine's made it */
        xr_add_raw(io->tree, io->scope, "stored_bytes", piece->payload);
    }
}

static void emit_stored_size(xr_io *io, const xr_found_chunk *piece)
{
    if (piece->stored_size != piece->payload.size)
        xr_emit_stored(
            io, "stored_size", piece->stored_size,
            xr_crc32(0, (xr_bytes){piece->payload.data, piece->payload.size + piece->later}));
}

static void emit_quirks(xr_io *io, const xr_found_chunk *piece)
{
    xr_leftover_bytes(io);
    if (piece->id & XR_COMPRESSED)
        emit_compression(io, piece);
    emit_stored_size(io, piece);
}

static void emit_quirks_apart(xr_io *io, const xr_found_chunk *piece, const xr_chunk *row)
{
    if (xr_bytes_left(io) > 0 || piece->id & XR_COMPRESSED ||
        piece->stored_size != piece->payload.size ||
        (row->flags & XR_WRAPPER &&
         (piece->next || piece->slack || io->list->placed + 1 < io->list->count))) {
        xr_enter(io, xr_sprintf(xr_arena_of(io), "%s" XR_CHUNK_SUFFIX, row->name));
        emit_quirks(io, piece);
        xr_leave(io);
    }
}

static void note_site(xr_io *io, const xr_found_chunk *piece, const xr_node *scope,
                      const char *name)
{
    xr_note_location(
        io, (xr_chunk_location){.scope = scope,
                                .name = name,
                                .payload = piece->payload.data,
                                .unpacked = piece->unpacked ? piece->content : (xr_bytes){0}});
}

static void emit_raw(xr_io *io, const xr_found_chunk *piece)
{
    xr_node *const scope = io->scope;
    xr_node *const branch =
        xr_add_branch(io->tree, scope, xr_sprintf(xr_arena_of(io), "0x%x", piece->id));
    io->scope = branch;
    xr_add_raw(io->tree, branch, "raw", piece->payload);
    emit_stored_size(io, piece);
    xr_note_location(
        io, (xr_chunk_location){.payload = piece->payload.data, .undecoded = piece->payload});
    io->scope = scope;
}

static void run_layout(xr_io *io, xr_found_chunk *piece, xr_layout *layout, uint32_t flags)
{
    const bool outer_ran_to_end = io->ran_to_end;
    io->ran_to_end = false;
    open_piece(io, piece, flags);
    layout(io);
    const size_t missing = piece->stored_size - xr_min(piece->stored_size, piece->payload.size);
    if (missing > 0 && !piece->next && !(flags & XR_GAME_IGNORES) &&
        (io->ran_to_end || (flags & XR_COMPRESSIBLE && missing > MOST_OVERRUN)))
        xr_report_damage(io, "the chunk is cut short by %zu bytes", missing);
    io->ran_to_end = outer_ran_to_end;
}

/* Undoes a chunk that failed, and keeps its cause as the file's problem. */
static void give_up(xr_io *io, const xr_checkpoint *mark, bool matters)
{
    const xr_error cause = *io->error;
    xr_roll_back(io, mark);
    if (matters)
        xr_pass_on(io->problem, &cause);
}

/* If a chunk has no branch, only its first record can tell the encoder that the chunk starts. */
static bool is_recognisable(const xr_node *first, const xr_chunk *row)
{
    if (first && row->flags & XR_WRAPPER)
        return strncmp(first->key, "0x", 2) != 0 && strcmp(first->key, "raw") != 0;
    return first && strcmp(first->key, row->name) == 0;
}

static void move_into_branch(xr_io *io, const char *label, xr_node *before, xr_node *first)
{
    xr_node *const last = io->scope->last;
    xr_cut_after(io->scope, before);
    xr_enter(io, label);
    if (!first || xr_stopped(io))
        return;
    io->scope->first = first;
    io->scope->last = last;
    for (xr_node *node = first; node; node = node->next)
        node->parent = io->scope;
}

static void try_decoding(xr_io *io, xr_found_chunk *piece, const xr_chunk *row, bool flat,
                         bool may_overrun)
{
    xr_node *const scope = io->scope, *const before = scope->last;
    if (!flat)
        xr_enter(io, row->name);
    io->row = row;
    run_layout(io, piece, row->layout, row->flags);
    if (xr_stopped(io))
        return;
    if (may_overrun) {
        piece->slack = piece->later = xr_bytes_left(io);
        piece->payload.size -= piece->slack;
        io->in.end = io->in.at;
    }
    note_site(io, piece, scope, row->name);
    xr_node *const first = before ? before->next : scope->first;
    if (flat && is_recognisable(first, row)) {
        emit_quirks_apart(io, piece, row);
        return;
    }
    if (flat)
        move_into_branch(io, row->name, before, first);
    emit_quirks(io, piece);
    xr_leave(io);
}

static void place(xr_chunk_list *list, xr_found_chunk *piece)
{
    piece->done = true;
    piece->place = list->placed++;
}

static void place_with_paired(xr_io *io, xr_found_chunk *piece)
{
    xr_found_chunk *const second = io->second;
    const bool second_leads = second && xr_plain_id(second->id) < xr_plain_id(piece->id);
    if (second) {
        const xr_chunk *const row = xr_row_for(io->list, second->id);
        xr_swap_paired_chunks(io);
        note_site(io, second, io->scope, row->name);
        emit_quirks_apart(io, second, row);
        io->second = NULL;
    }
    place(io->list, second_leads ? second : piece);
    if (second)
        place(io->list, second_leads ? piece : second);
}

static void decode_piece(xr_io *io, xr_found_chunk *piece, const xr_chunk *row)
{
    xr_chunk_list *const list = io->list;
    const uint64_t bit = (uint64_t)1 << (row - list->table);
    const bool is_first = !(list->used & bit);
    const bool flat = is_first && row->flags & (XR_NO_BRANCH | XR_WRAPPER);
    const xr_checkpoint mark = xr_save_checkpoint(io);
    try_decoding(io, piece, row, flat, false);
    if (xr_failed(io->error)) {
        const xr_found_chunk whole = *piece;
        const xr_error cause = *io->error;
        /* The engine reads on past a size that is too small. */
        if (piece->slack > 0 && !(piece->id & XR_COMPRESSED)) {
            xr_roll_back(io, &mark);
            piece->payload.size += piece->slack;
            piece->later = 0;
            try_decoding(io, piece, row, flat, true);
        }
        if (xr_failed(io->error)) {
            *piece = whole;
            *io->error = cause;
            give_up(io, &mark,
                    is_first && piece->stored_size > 0 && !(row->flags & XR_GAME_IGNORES));
            emit_raw(io, piece);
        }
    }
    list->used |= bit;
    place_with_paired(io, piece);
}

static void decode_unclaimed(xr_io *io, xr_found_chunk *piece, const xr_chunk *row)
{
    io->in = cursor_of(piece->payload);
    bool has_twin = false;
    for (const xr_found_chunk *other = io->list->first; row && other; other = other->next)
        has_twin |= other->done && xr_plain_id(other->id) == row->id;
    if (row && !has_twin && piece->payload.size > 0 && !xr_failed(io->problem)) {
        xr_report_damage(
            io,
            "chunk 0x%x (%s) does not go with the chunk that describes it, which is missing "
            "or damaged",
            row->id, row->name);
        io->problem->kind = XR_UNPAIRED_CHUNK;
        io->problem->chunk = row->name;
    }
    emit_raw(io, piece);
    place(io->list, piece);
}

static void pass_over(xr_chunk_list *list, xr_found_chunk *piece, const xr_chunk *row)
{
    list->used |= (uint64_t)1 << (row - list->table);
    place(list, piece);
}

typedef enum { LEADING, OTHERS, UNCLAIMED } pass;

static void decode_pass(xr_io *io, pass current)
{
    for (xr_found_chunk *piece = io->list->first; piece && !xr_stopped(io); piece = piece->next) {
        const xr_chunk *const row = piece->done ? NULL : xr_row_for(io->list, piece->id);
        if (row && row->flags & XR_SKELETAL && io->options.skips_skeletal && io->list->is_sound)
            pass_over(io->list, piece, row);
        else if (row && row->layout && (current != LEADING || row->flags & XR_READ_FIRST))
            decode_piece(io, piece, row);
        else if (!piece->done && current >= (row ? UNCLAIMED : OTHERS))
            decode_unclaimed(io, piece, row);
    }
}

static void emit_order(xr_io *io)
{
    bool in_order = true;
    size_t index = 0;
    for (const xr_found_chunk *piece = io->list->first; piece; piece = piece->next)
        in_order &= piece->place == index++;
    if (in_order)
        return;
    xr_buffer ids = {0};
    for (const xr_found_chunk *piece = io->list->first; piece; piece = piece->next)
        xr_putf(&ids, "%s0x%x", ids.size ? "\t" : "", xr_plain_id(piece->id));
    xr_emit_string(io, "chunk_order", XR_WORDS, xr_keep_string(xr_arena_of(io), &ids));
}

void xr_decode_chunks(xr_io *io)
{
    xr_chunk_list *const list = io->list;
    const xr_cursor all = io->in;
    xr_walk_chunks(xr_arena_of(io), list, xr_bytes_ahead(io));
    decode_pass(io, LEADING);
    decode_pass(io, OTHERS);
    decode_pass(io, UNCLAIMED);
    if (list->count > (size_t)__builtin_popcountll(list->used))
        xr_number_repeats(io->tree, io->scope);
    emit_order(io);

    io->in = all;
    if (all.at == io->file.data && list->table[0].name && !list->used && all.end > all.at)
        xr_report_damage(io, xr_is_utf16(xr_bytes_ahead(io))
                                 ? "it is UTF-16 text" XR_POWERSHELL_ADVICE
                                 : "nothing in it is of this format");
    for (const xr_chunk *row = list->table; row->name; row++)
        if (row->flags & XR_MANDATORY && !xr_has_chunk(io, row->id))
            xr_report_missing_chunk(
                io, xr_sprintf(xr_arena_of(io), "chunk 0x%x (%s) is missing", row->id, row->name));
    if (list->last)
        io->in.at = list->last->payload.data + list->last->payload.size;
    xr_leftover_bytes(io);
}

void xr_open_paired_chunk(xr_io *io, uint32_t id)
{
    xr_found_chunk *piece = io->list->first;
    while (piece && (piece->done || xr_plain_id(piece->id) != id))
        piece = piece->next;
    if (!piece) {
        xr_reject(io, "chunk 0x%x is missing", id);
        return;
    }
    io->second = piece;
    xr_swap_paired_chunks(io);
    open_piece(io, piece, xr_row_for(io->list, id)->flags);
    xr_swap_paired_chunks(io);
}

/* Chunks whose ids skip or are out of order still count as items, unless the id is far too high. */
static bool is_next_item(const xr_io *io, uint32_t index)
{
    if (xr_stopped(io) || xr_bytes_left(io) < XR_HEADER_SIZE)
        return false;
    const uint32_t id = xr_plain_id(xr_peek(io, 0)), size = xr_peek(io, 4);
    return id == index ||
           (id < index + 256 && size > 0 && size <= xr_bytes_left(io) - XR_HEADER_SIZE);
}

uint32_t xr_decode_numbered(xr_io *io, xr_layout *layout)
{
    xr_list items = {0};
    for (; is_next_item(io, items.index); items.index++) {
        xr_found_chunk piece = xr_chunk_at(xr_bytes_ahead(io));
        const xr_checkpoint mark = xr_save_checkpoint(io);
        xr_begin_item(io, &items);
        run_layout(io, &piece, layout, XR_COMPRESSIBLE);
        note_site(io, &piece, io->scope, NULL);
        emit_quirks(io, &piece);
        if (xr_plain_id(piece.id) != items.index)
            xr_emit_stored(io, "stored_id", xr_plain_id(piece.id), items.index);
        xr_end_item(io, &items);
        if (xr_failed(io->error)) {
            give_up(io, &mark, piece.stored_size > 0);
            emit_raw(io, &piece);
        }
        io->in = (xr_cursor){piece.payload.data + piece.payload.size, mark.in.end};
    }
    if (items.index > 1)
        xr_number_repeats(io->tree, io->scope);
    return items.index;
}

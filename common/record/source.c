#include "record/source.h"

#include "base/parse_number.h"

static const char *const copy_hint = "; if this starts a copied item, add ~2 to its label";

static xr_text scope_path(const xr_source *source)
{
    return xr_between(source->path + source->ends[0],
                      source->path + source->ends[source->depth - source->absent]);
}

/* Notes how far the reader's line agrees with the path of the scope. Both have room after them. */
static inline void compare_line(xr_source *source)
{
    const xr_line *const line = &source->reader->line;
    const size_t prefix = source->ends[0];
    source->shared = 0;
    if (!source->reader->has_line || line->file.size + (line->file.size > 0) != prefix)
        return;
    const size_t most =
        xr_min(source->ends[source->depth - source->absent], prefix + line->path.size);
    uint64_t difference = 0;
    size_t same = 0;
    while (same < most &&
           !(difference = xr_u64(line->path.data - prefix + same) ^ xr_u64(source->path + same)))
        same += sizeof difference;
    source->shared =
        xr_min(most, same + (difference ? (size_t)__builtin_ctzll(difference) / 8 : 0));
}

static inline bool in_this_file(const xr_source *source)
{
    const xr_reader *const reader = source->reader;
    return reader->has_line && source->shared >= source->ends[0] &&
           (source->ends[0] > 0 || reader->line.file.size == 0);
}

static inline void look_in_text(xr_source *source)
{
    const xr_line *const line = &source->reader->line;
    const size_t end = source->ends[source->depth], scope = end - source->ends[0];
    if (xr_failed(&source->reader->error))
        xr_pass_on(source->error, &source->reader->error);
    if (source->shared < end || !in_this_file(source))
        return;
    if (scope ? line->path.size == scope : xr_is(line->path, ".")) {
        source->at = XR_AT_RECORD;
        source->word = line->key;
        source->name_size = line->key.size;
    } else if (scope == 0 || line->path.data[scope] == '/') {
        const char *const start = line->path.data + scope + (scope > 0);
        const size_t left = (size_t)(line->path.data + line->path.size - start);
        const char *const slash = memchr(start, '/', left);
        source->word = (xr_text){start, slash ? (size_t)(slash - start) : left};
        const char *const tilde = memchr(start, '~', source->word.size);
        source->name_size = tilde ? (size_t)(tilde - start) : source->word.size;
        source->at = XR_AT_BRANCH;
    }
}

static inline void look_at_next(xr_source *source)
{
    source->at = XR_AT_END;
    if (source->absent || xr_failed(source->error))
        return;
    if (source->reader)
        look_in_text(source);
    else if (source->node)
        source->at = source->node->kind == XR_BRANCH ? XR_AT_BRANCH : XR_AT_RECORD;
}

static inline void advance(xr_source *source)
{
    if (source->reader) {
        xr_reader_advance(source->reader);
        compare_line(source);
    } else {
        source->node = source->node->next;
    }
}

xr_text xr_source_words(const xr_source *source)
{
    if (source->at != XR_AT_RECORD)
        return xr_text_of("");
    if (source->reader)
        return source->reader->line.values;
    return xr_text_of(source->node->kind >= XR_STRING ? source->node->text : "");
}

static void note_index(xr_source *source)
{
    const size_t depth = source->depth;
    if (!source->index_notes || depth < 2)
        return;
    xr_text words = xr_source_words(source);
    int64_t values[3] = {0};
    for (size_t i = 0; i < XR_COUNT(values); i++)
        if (xr_parse_integer(xr_next_word(&words), 0, UINT32_MAX, &values[i]) != XR_PARSED)
            xr_source_fail(source, "expected the three numbers that xr-dump printed; an item that "
                                   "is new needs no such record");
    const xr_text list = source->reader ? xr_source_label(source, depth - 1)
                                        : xr_text_of(source->scope->parent->key);
    xr_index_note note = {.outer = source->indices[depth - 2],
                          .index = source->indices[depth],
                          .dumped = (uint32_t)values[0],
                          .uses = (uint32_t)values[1],
                          .name = (uint32_t)values[2]};
    memcpy(note.list, list.data, xr_min(list.size, sizeof note.list - 1));
    xr_put(source->index_notes, &note, sizeof note);
}

static inline bool is_for_no_layout(const xr_source *source)
{
    return xr_at_record(source, XR_DUMPED_INDEX) ||
           (source->reader && xr_at_record(source, "empty"));
}

static void pass_over(xr_source *source)
{
    for (; is_for_no_layout(source); look_at_next(source)) {
        if (xr_at_record(source, XR_DUMPED_INDEX))
            note_index(source);
        advance(source);
    }
}

/* Finds what comes next, passing over the records that no layout asks for. */
static inline void look(xr_source *source)
{
    look_at_next(source);
    if (is_for_no_layout(source))
        pass_over(source);
}

static void start(xr_source *source, xr_reader *reader, const xr_node *root, xr_error *error)
{
    source->error = error;
    source->depth = source->absent = source->ends[0] = source->shared = 0;
    source->reader = reader;
    source->scope = root;
    source->node = xr_first(root);
    source->index_notes = NULL;
    memset(source->indices, 0, sizeof source->indices);
}

static void extend_path(xr_source *source, size_t from, xr_text more)
{
    if (more.size > XR_LONGEST_PATH - from) {
        xr_source_fail(source, "the path is longer than the limit of 16 KiB; shorten its labels");
        more.size = 0;
    }
    memcpy(source->path + from, more.data, more.size);
    source->shared = source->ends[source->depth] = from + more.size;
}

void xr_source_from_text(xr_source *source, xr_reader *reader, xr_error *error)
{
    start(source, reader, NULL, error);
    if (reader->has_line && reader->line.file.size > 0)
        extend_path(source, 0, xr_between(reader->line.file.data, reader->line.path.data));
    look(source);
}

void xr_source_from_tree(xr_source *source, const xr_node *root, xr_error *error)
{
    start(source, NULL, root, error);
    look(source);
}

void xr_source_enter(xr_source *source, bool present)
{
    if (present && source->depth >= XR_DEEPEST)
        xr_source_fail(source, "the records are nested deeper than the limit of %d levels",
                       XR_DEEPEST);
    if (!present || source->at != XR_AT_BRANCH) {
        source->absent++;
        source->depth++;
    } else if (source->reader) {
        const char *const from = source->reader->line.path.data + scope_path(source).size;
        extend_path(source, source->ends[source->depth++],
                    xr_between(from, source->word.data + source->word.size));
    } else {
        source->depth++;
        source->scope = source->node;
        source->node = source->node->first;
    }
    look(source);
}

void xr_source_leave(xr_source *source)
{
    if (source->at == XR_AT_RECORD)
        xr_source_fail(source, "the key is unknown, repeated or out of order%s", copy_hint);
    else if (source->at == XR_AT_BRANCH)
        xr_source_fail(source,
                       "`%.*s` is unknown, repeated or out of order in this path; an item goes "
                       "next to the others of its list",
                       XR_SHOW(xr_source_name(source)));
    if (source->absent) {
        source->absent--;
    } else if (!source->reader) {
        source->node = source->scope->next;
        source->scope = source->scope->parent;
    }
    source->depth--;
    look(source);
}

xr_text xr_source_label(const xr_source *source, size_t depth)
{
    if (!source->reader || depth == 0 || depth > source->depth - source->absent)
        return (xr_text){"", 0};
    const size_t first = xr_min(source->ends[depth - 1] + (depth > 1), source->ends[depth]);
    xr_text label = xr_between(source->path + first, source->path + source->ends[depth]);
    return xr_next_piece(&label, '~');
}

void xr_source_skip(xr_source *source)
{
    if (source->at != XR_AT_RECORD)
        return;
    advance(source);
    look(source);
}

void xr_source_fail(xr_source *source, const char *format, ...)
{
    xr_error cause;
    XR_FORMAT_INTO(cause, format);

    const xr_reader *const reader = source->reader;
    if (!reader) {
        xr_buffer path = {0};
        xr_put_path(&path, source->scope);
        xr_fail(source->error, "%s %s: %s", xr_buffer_string(&path),
                source->node ? source->node->key : "at its end", cause.text);
        xr_buffer_free(&path);
    } else if (reader->has_line && xr_is(reader->line.key, "rows")) {
        xr_fail(source->error,
                "line %zu: %.*s rows: this stands for a whole table, so a dump made with -s cannot "
                "be packed",
                reader->number, XR_SHOW(reader->line.path));
    } else if (reader->has_line) {
        xr_fail(source->error, "line %zu: %.*s %.*s: %s", reader->number,
                XR_SHOW(reader->line.path), XR_SHOW(reader->line.key), cause.text);
    } else {
        xr_fail(source->error, "line %zu: the records stop short, with no `end`: %s",
                reader->number, cause.text);
    }
    source->at = XR_AT_END;
}

void xr_source_fail_scope(xr_source *source, const char *format, ...)
{
    xr_error cause;
    XR_FORMAT_INTO(cause, format);

    xr_buffer place = {0};
    if (source->reader)
        xr_putf(&place, "before line %zu: %.*s", source->reader->number,
                XR_SHOW(scope_path(source).size ? scope_path(source) : xr_text_of(".")));
    else
        xr_put_path(&place, source->scope);
    xr_fail(source->error, "%s: %s", xr_buffer_string(&place), cause.text);
    xr_buffer_free(&place);
    source->at = XR_AT_END;
}

bool xr_source_expect(xr_source *source, const char *key)
{
    if (xr_at_record(source, key))
        return true;
    if (!source->reader) {
        xr_source_fail(source, "expected the key `%s`", key);
        return false;
    }
    const xr_text scope = scope_path(source).size ? scope_path(source) : xr_text_of(".");
    const bool starts_item = xr_at_record(source, "name");
    xr_source_fail(
        source, "expected the key `%s` %s %.*s%s%s", key, source->absent ? "under" : "at",
        XR_SHOW(scope),
        source->reader->has_line && !in_this_file(source) ? ", but the file name has changed" : "",
        starts_item ? copy_hint : "");
    return false;
}

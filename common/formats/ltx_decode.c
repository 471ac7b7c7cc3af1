/* Turns the text of a config into records. */
#include "base/print_number.h"
#include "formats/ltx.h"
#include "formats/ltx_assets.h"
#include "record/io.h"

enum { LONGEST_LABEL = 256 };

typedef struct {
    xr_io *io;
    xr_buffer scratch;
    xr_text usual_newline, newline; /* those of the file, and of the line before */
    xr_ltx_spacing spacing;
} decoder;

static bool is_same(xr_text a, xr_text b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static void emit_scratch(decoder *state, const char *key)
{
    xr_emit_string(state->io, key, XR_WORDS,
                   xr_keep_text(state->io, xr_text_of(xr_buffer_string(&state->scratch))));
    state->scratch.size = 0;
}

static void emit_value(decoder *state, const char *key, xr_kind kind, const xr_ltx_line *line,
                       xr_text value)
{
    xr_emit_string(state->io, key, kind, value.size ? xr_keep_text(state->io, value) : "");
    state->io->scope->last->count = line->number;
}

static void emit_newline(decoder *state, xr_text line_end)
{
    const int32_t index = line_end.size ? xr_word_index(XR_LTX_LINE_ENDS, line_end) : 4;
    state->newline = line_end;
    xr_emit_string(state->io, "newline", XR_WORDS,
                   xr_keep_text(state->io, xr_word_at(XR_LTX_NEWLINES, (uint64_t)index)));
}

static void note_newline(decoder *state, const xr_ltx_line *line)
{
    if (line->line_end.size == 0 || is_same(line->line_end, state->newline))
        return;
    /* The first record of a section is about its header. */
    if (line->kind != XR_LTX_HEADER && !state->io->scope->first)
        emit_newline(state, state->newline);
    emit_newline(state, line->line_end);
}

static void emit_remark(decoder *state, const xr_ltx_line *line, const char *start)
{
    if (start == xr_end_of(line->whole))
        return;
    xr_escape(&state->scratch, xr_between(start, xr_end_of(line->whole)), XR_AS_TEXT);
    xr_put_byte(&state->scratch, '\t');
    xr_put_integer(&state->scratch, xr_remark_number(line));
    emit_scratch(state, "remark");
}

/* Writes what stands before and after a name, with `NAME` in its place. */
static void put_form(decoder *state, xr_text before, xr_text after)
{
    while (before.data) { /* the first NAME must be that word */
        xr_escape(&state->scratch, xr_next_piece(&before, 'N'), XR_AS_STRING);
        xr_puts(&state->scratch, before.data ? "%4E" : "");
    }
    xr_puts(&state->scratch, "NAME");
    xr_escape(&state->scratch, after, XR_AS_STRING);
}

static void emit_include(decoder *state, const xr_ltx_line *line)
{
    const xr_text before = xr_between(line->whole.data, line->name.data);
    const xr_text after = xr_between(xr_end_of(line->name), xr_end_of(line->statement));
    note_newline(state, line);
    emit_value(state, "include", XR_ASSET, line, line->name);
    if (!xr_is(before, "#include \"") || !xr_is(after, "\"")) {
        put_form(state, before, after);
        emit_scratch(state, "stored_form");
    }
    emit_remark(state, line, xr_end_of(line->statement));
}

static void emit_header(decoder *state, const xr_ltx_line *line)
{
    xr_io *const io = state->io;
    const bool is_label =
        line->name.size > 0 && line->name.size <= LONGEST_LABEL && !xr_is(line->name, ".");
    const xr_text indent = xr_between(line->whole.data, line->statement.data);
    const xr_text after = xr_between(
        xr_end_of(line->name), line->value.size ? line->value.data : xr_end_of(line->statement));
    io->scope = xr_add_branch(io->tree, io->tree->root,
                              is_label ? xr_keep_text(io, line->name) : "unnamed");
    state->spacing = xr_usual_spacing;
    state->newline = state->usual_newline;
    note_newline(state, line);
    if (!is_label)
        emit_value(state, "stored_name", XR_STRING, line, line->name);
    if (line->action != XR_LTX_DEFINE)
        emit_value(state, "override", XR_WORDS, line, xr_word_at(XR_LTX_ACTIONS, line->action));
    if (line->value.size > 0)
        emit_value(state, "parents", XR_STRING, line, line->value);
    if (indent.size > 0 || !xr_is(after, line->value.size ? "]:" : "]")) {
        put_form(state, indent, after);
        emit_scratch(state, "stored_form");
    }
    emit_remark(state, line, xr_end_of(line->statement));
}

static void emit_key(decoder *state, const xr_ltx_line *line)
{
    const char *const end = xr_end_of_key(line);
    xr_put_spaced_key(&state->scratch, &state->spacing, line->name);
    const bool fits = is_same((xr_text){(const char *)state->scratch.data, state->scratch.size},
                              xr_between(line->whole.data, end - line->value.size));
    state->scratch.size = 0;
    note_newline(state, line);
    if (!fits) {
        state->spacing = xr_spacing_of(xr_arena_of(state->io), line);
        put_form(state, state->spacing.indent, state->spacing.separator);
        if (state->spacing.column > 0) {
            xr_put_byte(&state->scratch, '\t');
            xr_put_integer(&state->scratch, (int64_t)state->spacing.column);
        }
        emit_scratch(state, "stored_spacing");
    }
    if (xr_is_irregular(line->value, line->whole.size))
        xr_emit_string(state->io, "stored_irregular", XR_WORDS, "");
    emit_value(state, xr_record_key_for(xr_arena_of(state->io), line->name, XR_LTX_OWN_KEYS),
               xr_is_key_of_asset(line->name) ? XR_ASSET : XR_STRING, line, line->value);
    emit_remark(state, line, end);
}

static void emit_comment(decoder *state, const xr_ltx_line *line)
{
    note_newline(state, line);
    if (memchr(line->whole.data, '\0', line->whole.size)) {
        xr_escape(&state->scratch, line->whole, XR_AS_TEXT);
        emit_scratch(state, "comment");
    } else {
        emit_value(state, "comment", XR_TEXT, line, line->whole);
    }
}

/* Text in UTF-8 is converted, so that it reads well and an edit does not mix two encodings. */
static xr_text emit_encoding(decoder *state, xr_text whole)
{
    xr_text text = xr_skip_bom(whole);
    const bool has_mark = text.size < whole.size;
    xr_buffer converted = {0};
    const bool is_utf8 = xr_is_utf8(text) && xr_put_as_cp1251(&converted, text) == text.size &&
                         converted.size < text.size;
    if (is_utf8) {
        text = (xr_text){xr_copy(xr_arena_of(state->io), converted.data, converted.size),
                         converted.size};
        xr_emit_string(state->io, "encoding", XR_WORDS, "utf8");
    }
    if (has_mark)
        xr_emit_string(state->io, "stored_bom", XR_WORDS, "");
    xr_buffer_free(&converted);
    return text;
}

void xr_decode_ltx(xr_io *io)
{
    decoder state = {.io = io, .spacing = xr_usual_spacing};
    xr_node *const root = io->scope;
    if (xr_is_utf16(xr_bytes_ahead(io))) {
        xr_reject(io, "the text is UTF-16, which the game cannot read; save it as Windows-1251");
        return;
    }
    xr_ltx_text text = {
        XR_DIALECT_OF_RECORDS,
        emit_encoding(&state, (xr_text){(const char *)io->in.at, xr_bytes_left(io)}), 0};
    xr_ltx_line line = {0};
    xr_ltx_text start = text;
    xr_next_ltx_line(&start, &line);
    state.usual_newline = line.line_end.size ? line.line_end : xr_text_of("\r\n");
    emit_newline(&state, state.usual_newline);
    while (!xr_stopped(io) && xr_next_ltx_line(&text, &line)) {
        if (line.whole.size > XR_LONGEST_STRING)
            xr_reject(io, "line %u is longer than the limit of 256 KiB; shorten it", line.number);
        else if (line.kind == XR_LTX_INCLUDE)
            emit_include(&state, &line);
        else if (line.kind == XR_LTX_HEADER)
            emit_header(&state, &line);
        else if (line.name.size > 0)
            emit_key(&state, &line);
        else
            emit_comment(&state, &line);
    }
    io->scope = root;
    if (line.number > 0 && line.line_end.size == 0)
        emit_newline(&state, line.line_end);
    xr_number_repeats(io->tree, root);
    io->in.at = io->in.end;
    xr_buffer_free(&state.scratch);
}

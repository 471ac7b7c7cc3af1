/* Turns records into the text of a config. The text is then parsed again, so that a value cannot
 * become a comment or swallow the next line unnoticed. */
#include "base/parse_number.h"
#include "formats/ltx.h"
#include "formats/ltx_assets.h"
#include "record/io.h"

enum { NO_NEWLINE = 4, WIDEST_COLUMN = 4 * XR_LONGEST_STRING };

/* What a line that has been written must read back as. */
typedef struct {
    xr_ltx_kind kind;
    xr_text name;
    size_t value_size;
    size_t offset;        /* in the text */
    size_t record_number; /* the line of the records, or 0 */
} promise;

typedef struct {
    xr_io *io;
    xr_buffer *text;
    xr_text newline;
    size_t last_newline;   /* the size of the one that was written last */
    bool is_unended;       /* the last line gets none */
    bool allows_irregular; /* the next key was so in the file that was dumped */
    xr_ltx_spacing spacing;
    xr_names sections;
    struct {
        promise *items;
        size_t count;
    } promises;
} encoder;

static void put(encoder *state, xr_text text)
{
    xr_put(state->text, text.data, text.size);
}

static bool is_next(const encoder *state, const char *key)
{
    return xr_at_record(state->io->source, key);
}

/* Takes the number that may end the values of a record off them. Returns -1 if there is none. */
static int64_t take_last_number(xr_text *words, uint32_t most)
{
    size_t start = words->size;
    while (start > 0 && !xr_is_blank(words->data[start - 1]))
        start--;
    int64_t number = -1;
    if (start == 0 || xr_parse_integer(xr_between(words->data + start, xr_end_of(*words)), 0, most,
                                       &number) != XR_PARSED)
        return -1;
    words->size = start - 1;
    return number;
}

/* Takes a record of the form `before`NAME`after`, and perhaps a column. --clean drops it. */
static void take_form(encoder *state, xr_ltx_spacing *form)
{
    xr_text words = xr_trim(xr_source_words(state->io->source));
    const int64_t column = take_last_number(&words, WIDEST_COLUMN);
    const char *const name = memmem(words.data, words.size, "NAME", strlen("NAME"));
    if (!name)
        xr_reject(state->io, "expected the word NAME and what surrounds it, as xr-dump wrote them; "
                             "delete the record to get the usual spacing");
    else if (!state->io->encoder->clean)
        *form = (xr_ltx_spacing){
            xr_unescaped_text(state->io, xr_between(words.data, name), XR_AS_STRING),
            xr_unescaped_text(state->io, xr_between(name + strlen("NAME"), xr_end_of(words)),
                              XR_AS_STRING),
            column < 0 ? 0 : (size_t)column};
    xr_source_skip(state->io->source);
}

static void take_newline(encoder *state)
{
    const size_t index = xr_choice(state->io, "newline", XR_LTX_NEWLINES, 0);
    if (index == NO_NEWLINE)
        state->is_unended = true;
    else
        state->newline = xr_word_at(XR_LTX_LINE_ENDS, index);
}

static promise *start_line(encoder *state, xr_ltx_kind kind)
{
    const xr_reader *const reader = state->io->source->reader;
    XR_APPEND(xr_arena_of(state->io), state->promises,
              (promise){kind, xr_text_of(""), 0, state->text->size, reader ? reader->number : 0});
    return &state->promises.items[state->promises.count - 1];
}

static void end_line(encoder *state)
{
    put(state, state->newline);
    state->last_newline = state->newline.size;
}

/* Returns the text of the `remark` that comes next, and sets its number, or -1. */
static xr_text remark_ahead(encoder *state, int64_t *number)
{
    const xr_source *const source = state->io->source;
    xr_text words = xr_source_words(source);
    const bool is_tabbed = !source->reader || source->reader->line.tabbed;
    *number = is_tabbed && !memchr(words.data, '\t', words.size)
                  ? -1
                  : take_last_number(&words, UINT32_MAX);
    return xr_unescaped_text(state->io, words, XR_AS_TEXT);
}

static void put_remark(encoder *state, const promise *line)
{
    int64_t number = -1;
    const xr_text remark =
        is_next(state, "remark") ? remark_ahead(state, &number) : (xr_text){NULL, 0};
    if (remark.data && (number < 0 || number == xr_remark_number(&(xr_ltx_line){
                                                    .kind = line->kind, .name = line->name}))) {
        put(state, remark);
        xr_source_skip(state->io->source);
    }
}

/* The comment of a key that was deleted gets a line of its own. */
static void put_stray_remark(encoder *state)
{
    int64_t number = 0;
    const xr_text remark = xr_trim(remark_ahead(state, &number));
    if (remark.size > 0) {
        start_line(state, XR_LTX_BLANK);
        put(state, remark);
        end_line(state);
    }
    xr_source_skip(state->io->source);
}

static void put_include(encoder *state)
{
    promise *const line = start_line(state, XR_LTX_INCLUDE);
    xr_ltx_spacing form = {xr_text_of("#include \""), xr_text_of("\""), 0};
    line->name = xr_take_text(state->io, XR_AS_ASSET);
    if (is_next(state, "stored_form"))
        take_form(state, &form);
    xr_put_spaced_key(state->text, &form, line->name);
    put_remark(state, line);
    end_line(state);
}

static const char *shown_name(const encoder *state, const promise *line)
{
    xr_arena *const arena = xr_arena_of(state->io);
    return xr_escaped(arena, xr_copy(arena, line->name.data, xr_min(line->name.size, 100)),
                      XR_AS_TEXT);
}

static void put_key(encoder *state)
{
    promise *const line = start_line(state, XR_LTX_KEY);
    xr_ltx_spacing spacing = state->spacing;
    line->name = xr_unescaped_text(state->io, xr_source_name(state->io->source), XR_AS_LABEL);
    /* The two spellings differ only in what a slash means. */
    const xr_text words = xr_source_words(state->io->source);
    const bool is_asset = memchr(words.data, '/', words.size) && xr_is_key_of_asset(line->name);
    const xr_text value = xr_take_text(state->io, is_asset ? XR_AS_ASSET : XR_AS_STRING);
    if (value.size > 0 && !memchr(spacing.separator.data, '=', spacing.separator.size))
        spacing.separator = xr_usual_spacing.separator;
    line->value_size = value.size;
    xr_put_spaced_key(state->text, &spacing, line->name);
    put(state, value);
    put_remark(state, line);
    if (!state->allows_irregular && xr_is_irregular(value, state->text->size - line->offset))
        xr_refuse_to_pack(state->io,
                          "the value of `%s` has a line end or a quote without its pair, or makes "
                          "the line longer than %d bytes, so the game would misread it",
                          shown_name(state, line), XR_LINE_BUFFER - 1);
    state->allows_irregular = false;
    end_line(state);
}

/* Writes the lines of a section, or those outside any. Stops at a record that is not for them. */
static void put_lines(encoder *state)
{
    xr_source *const source = state->io->source;
    while (source->at == XR_AT_RECORD && !xr_stopped(state->io)) {
        if (xr_is_ltx_key(xr_source_name(source))) {
            put_key(state);
        } else if (is_next(state, "comment")) {
            start_line(state, XR_LTX_BLANK);
            put(state, xr_take_text(state->io, XR_AS_TEXT));
            end_line(state);
        } else if (is_next(state, "stored_spacing")) {
            take_form(state, &state->spacing);
        } else if (is_next(state, "stored_irregular")) {
            state->allows_irregular = true;
            xr_source_skip(source);
        } else if (is_next(state, "include")) {
            put_include(state);
        } else if (is_next(state, "remark")) {
            put_stray_remark(state);
        } else if (is_next(state, "stored_form")) { /* of an include that was deleted */
            xr_source_skip(source);
        } else if (is_next(state, "newline")) {
            take_newline(state);
        } else {
            return;
        }
    }
}

static void put_header(encoder *state, promise *line)
{
    xr_io *const io = state->io;
    if (is_next(state, "stored_name"))
        line->name = xr_take_text(state->io, XR_AS_STRING);
    const size_t action =
        is_next(state, "override") ? xr_choice(io, "override", XR_LTX_ACTIONS, 0) : XR_LTX_DEFINE;
    const xr_text parents =
        is_next(state, "parents") ? xr_take_text(state->io, XR_AS_STRING) : xr_text_of("");
    xr_ltx_spacing form = {xr_text_of(""), xr_text_of("]"), 0};
    if (is_next(state, "stored_form"))
        take_form(state, &form);
    if (parents.size > 0 && !memmem(form.separator.data, form.separator.size, "]:", 2))
        form.separator = xr_text_of("]:");
    line->value_size = parents.size;
    put(state, form.indent);
    put(state, xr_word_at(XR_LTX_MARKS, action));
    xr_put_byte(state->text, '[');
    put(state, line->name);
    put(state, form.separator);
    put(state, parents);
    put_remark(state, line);
}

static void put_section(encoder *state)
{
    xr_source *const source = state->io->source;
    promise *const line = start_line(state, XR_LTX_HEADER);
    line->name = source->reader ? xr_unescaped_text(state->io, xr_source_name(source), XR_AS_LABEL)
                                : xr_source_name(source);
    if (xr_names_add(&state->sections, line->name.data)->value++ > 0 && !xr_source_repeats(source))
        xr_reject(state->io, "this would start the section a second time; put the record with the "
                             "others of its section, or add ~2 to the path if that is meant");
    xr_source_enter(source, true);
    if (is_next(state, "newline"))
        take_newline(state);
    put_header(state, line);
    end_line(state);
    state->spacing = xr_usual_spacing;
    put_lines(state);
    xr_source_leave(source);
}

static void break_promise(encoder *state, const promise *broken)
{
    static const char *const advice[] = {
        [XR_LTX_BLANK] = "start a comment with `;`, and give each line of it a record",
        [XR_LTX_INCLUDE] = "its name cannot hold a quote or a line end",
        [XR_LTX_HEADER] = "its name and parents cannot hold `]`, `;`, `//` or a line end",
        [XR_LTX_KEY] = ("`;` and `//` start a comment, a line end ends the value, blanks around it "
                        "are dropped, and quotes must pair"),
    };
    static const char *const nouns[] = {"a comment", "the include ", "the section ", "the key "};
    xr_arena *const arena = xr_arena_of(state->io);
    xr_fail(state->io->error, "%s%s%s would not read back as it is given: %s",
            broken->record_number ? xr_sprintf(arena, "line %zu: ", broken->record_number) : "",
            nouns[broken->kind],
            broken->kind == XR_LTX_BLANK ? ""
                                         : xr_sprintf(arena, "`%s`", shown_name(state, broken)),
            advice[broken->kind]);
}

static void check_promises(encoder *state)
{
    const xr_text whole = {xr_buffer_string(state->text), state->text->size};
    xr_ltx_text text = {XR_DIALECT_OF_RECORDS, whole, 0};
    for (size_t i = 0; i < state->promises.count && !xr_stopped(state->io); i++) {
        const promise *const made = &state->promises.items[i];
        const size_t end = i + 1 < state->promises.count ? made[1].offset : whole.size;
        xr_ltx_line line = {0};
        xr_next_ltx_line(&text, &line);
        const bool is_ignored =
            line.kind == XR_LTX_BLANK || (line.kind == XR_LTX_KEY && !line.name.size);
        const bool is_kept = made->kind == XR_LTX_BLANK
                                 ? is_ignored
                                 : line.kind == made->kind && line.name.size == made->name.size &&
                                       line.value.size == made->value_size;
        if (!is_kept || text.rest.data != whole.data + end)
            break_promise(state, made);
    }
}

void xr_encode_ltx(xr_io *io)
{
    xr_buffer text = {0};
    encoder state = {io, &text, .newline = xr_text_of("\r\n"), .spacing = xr_usual_spacing,
                     .sections = {xr_arena_of(io), .is_exact = true}};
    const bool is_utf8 = is_next(&state, "encoding") && xr_choice(io, "encoding", "cp1251,utf8", 0);
    if (is_next(&state, "stored_bom")) {
        xr_puts(io->out, io->encoder->clean ? "" : "\xef\xbb\xbf");
        xr_source_skip(io->source);
    }
    if (is_next(&state, "newline"))
        take_newline(&state);
    const xr_text usual = state.newline;
    for (put_lines(&state); io->source->at == XR_AT_BRANCH && !xr_stopped(io); put_lines(&state)) {
        state.newline = usual;
        put_section(&state);
    }
    text.size -= state.is_unended ? state.last_newline : 0;
    check_promises(&state);
    if (!is_utf8)
        xr_put(io->out, text.data, text.size);
    else if (xr_put_as_utf8(io->out, (xr_text){xr_buffer_string(&text), text.size}) < text.size)
        xr_fail(io->error,
                "the byte 0x98 is no letter, so it cannot be written as UTF-8; remove it");
    xr_buffer_free(&text);
}

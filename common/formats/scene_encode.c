/* This turns records back into the text of an AbTim scene. Commands are written in the order of
 * their records. A record's path only tells which kind of entity a `name` or `select` means. */
#include "formats/scene.h"

#include "base/parse_number.h"

typedef struct {
    xr_io *io;
    xr_source *source;
    const char *newline;
    xr_scene_spacing spacing;
    bool has_space, has_unread;
    xr_buffer value, space, spelling;
    xr_buffer entity; /* the path of the last entity that was named */
} encoder;

static xr_text text_in(xr_buffer *buffer)
{
    return (xr_text){xr_buffer_string(buffer), buffer->size};
}

static bool holds(xr_text text, char c)
{
    return memchr(text.data, c, text.size) != NULL;
}

static void put(const encoder *to, xr_text text)
{
    while (text.data) {
        const xr_text line = xr_next_piece(&text, '\n');
        xr_put(to->io->out, line.data, line.size);
        if (text.data)
            xr_puts(to->io->out, to->newline);
    }
    if (to->io->out->size > XR_LARGEST_FILE)
        xr_reject(to->io, "the file grows past the limit of 2 GiB; split the scene");
}

/* Returns the next record's value without consuming it, so that an error can name its line. */
static xr_text peek(const encoder *to, xr_buffer *into, bool is_prose)
{
    const xr_text words = xr_source_words(to->source);
    xr_error cause;
    xr_clear_error(&cause);
    into->size = 0;
    if (holds(is_prose ? words : xr_trim(words), '\t'))
        xr_reject(to->io, "surplus values: expected one");
    else if (!is_prose && to->source->reader && !to->source->reader->line.tabbed &&
             holds(xr_trim(words), ' '))
        xr_reject(to->io, "surplus values: expected one; write a space in it as %%20");
    else if (!xr_unescape(into, is_prose ? words : xr_trim(words), XR_AS_UTF8, &cause))
        xr_reject(to->io, "%s", cause.text);
    return text_in(into);
}

static void put_space(encoder *to, char letter, bool selects)
{
    const bool after_comment = to->spacing.last == XR_SCENE_COMMENT;
    size_t breaks = xr_scene_usual_breaks(&to->spacing, letter, selects);
    const xr_text space = text_in(&to->space);
    const bool ends_comment = *space.data == '\n' || *space.data == '\r' || letter == XR_SCENE_END;
    if (to->has_space && (!after_comment || ends_comment))
        put(to, space);
    else
        while (breaks-- > 0)
            xr_puts(to->io->out, to->newline);
    to->has_space = false;
}

static bool is_spelling(xr_text text)
{
    const char *expected = "(*)";
    for (size_t i = 1; i < text.size; i++)
        if (!xr_scene_is_blank(text.data[i]) && (!*expected || text.data[i] != *expected++))
            return false;
    return !*expected;
}

static bool may_spell(char spelled, char letter)
{
    return spelled == letter || (letter == 'j' && spelled == 'k') ||
           ((letter == 'e' || letter == 'f') && spelled == letter - 1);
}

static void put_command(encoder *to, char letter, bool selects)
{
    const xr_text value = peek(to, &to->value, false);
    xr_text spelling = text_in(&to->spelling);
    const char usual[] = {letter, '(', '*', ')'};
    if (spelling.size == 0 || !may_spell(*spelling.data, letter))
        spelling = (xr_text){usual, sizeof usual};
    if (holds(value, ')'))
        xr_reject(to->io, "a value cannot hold `)`, which would end it; leave it out");
    put_space(to, letter, selects);
    put(to, xr_next_piece(&spelling, '*'));
    put(to, value);
    put(to, spelling);
    to->spelling.size = 0;
}

static void put_quoted(encoder *to)
{
    xr_put_byte(to->io->out, '"');
    for (bool first = true; xr_at_record(to->source, "text"); xr_source_skip(to->source)) {
        xr_puts(to->io->out, first ? "" : to->newline);
        first = false;
        for (xr_text rest = peek(to, &to->value, true); rest.data;) {
            put(to, xr_next_piece(&rest, '"'));
            xr_puts(to->io->out, rest.data ? "\"\"" : "");
        }
    }
    xr_put_byte(to->io->out, '"');
}

/* The path is empty when the records come from a tree and not from text. */
static xr_text current_path(const encoder *to)
{
    const xr_source *const source = to->source;
    return source->reader ? (xr_text){source->path, source->ends[source->depth]} : xr_text_of("");
}

static void check_label(encoder *to)
{
    const xr_text label = xr_source_label(to->source, to->source->depth);
    xr_buffer *const plain = &to->io->encoder->scratch;
    xr_error ignored = {0};
    int64_t number = 0;
    plain->size = 0;
    if (label.size > 0 && xr_unescape(plain, label, XR_AS_UTF8, &ignored) &&
        !xr_scene_same_name(text_in(plain), text_in(&to->value)) &&
        xr_parse_integer(label, 0, INT64_MAX, &number) != XR_PARSED)
        xr_warn_on_pack(to->io,
                        "the label `%.*s` differs from the name `%.*s`, which is what counts",
                        XR_SHOW(label), XR_SHOW(text_in(&to->value)));
}

static void put_entity(encoder *to, xr_scene_kind kind, bool selects)
{
    put_command(to, XR_SCENE_LETTERS[kind], selects);
    xr_source_skip(to->source);
    if (!selects)
        check_label(to);
    if (kind > XR_SCENE_OBJECT) {
        put_quoted(to);
        return;
    }
    to->entity.size = 0;
    xr_put(&to->entity, current_path(to).data, current_path(to).size);
}

/* If a user deleted an entity's `name`, its other records would change the entity before it. */
static void put_setter(encoder *to, char letter)
{
    const xr_text path = current_path(to);
    if (letter < 'a' && to->entity.size > 0 &&
        !xr_same_bytes(xr_contents(&to->entity), (xr_bytes){(const uint8_t *)path.data, path.size}))
        xr_reject(to->io, "expected a `name` or `select` at this path first");
    put_command(to, letter, false);
}

static void take_stored(encoder *to, bool is_space)
{
    const xr_text text = peek(to, is_space ? &to->space : &to->spelling, false);
    if (is_space ? xr_scene_trim(text).size > 0 : !is_spelling(text))
        xr_reject(to->io, "expected %s; correct or delete the record",
                  is_space ? "only blanks" : "a letter, (*) and blanks");
    if (is_space)
        to->has_space = !to->io->encoder->clean;
    else if (to->io->encoder->clean)
        to->spelling.size = 0;
}

static void put_comment(encoder *to)
{
    const xr_text text = peek(to, &to->value, true);
    if (holds(text, '\n') || holds(text, '\r'))
        xr_reject(to->io, "a comment cannot hold a line end; write a record for each line");
    put_space(to, XR_SCENE_COMMENT, false);
    xr_puts(to->io->out, "//");
    put(to, text);
}

/* Returns 0 if no command has this key. */
static char letter_of(xr_text key)
{
    for (size_t letter = 'A'; letter <= 'z' && key.size > 0; letter++)
        if (xr_scene_keys[letter] && *xr_scene_keys[letter] == *key.data &&
            xr_is(key, xr_scene_keys[letter]))
            return (char)letter;
    return 0;
}

/* Returns false if the next record has a key that does not belong in a scene. */
static bool put_record(encoder *to)
{
    const xr_text key = xr_source_name(to->source);
    const char letter = letter_of(key);
    if (letter) {
        put_setter(to, letter);
    } else if (xr_is(key, "stored_space") || xr_is(key, "stored_spelling")) {
        take_stored(to, xr_is(key, "stored_space"));
    } else if (xr_is(key, "comment")) {
        put_comment(to);
    } else if (xr_is(key, "junk")) {
        put_space(to, XR_SCENE_JUNK, false);
        put(to, peek(to, &to->value, false));
    } else if (xr_is(key, "unread")) {
        to->has_unread = true;
        put(to, peek(to, &to->value, false));
    } else {
        return false;
    }
    xr_source_skip(to->source);
    return true;
}

static void put_remark(encoder *to)
{
    xr_source_enter(to->source, true);
    while (xr_at_record(to->source, "stored_space"))
        put_record(to);
    put_space(to, XR_SCENE_REMARK, false);
    put_quoted(to);
    xr_source_leave(to->source);
}

static void put_scope(encoder *to, xr_scene_kind kind);

/* Writes a list such as `vertices`. Returns false if the next branch is not one that `owner`
 * has. */
static bool put_group(encoder *to, xr_scene_kind owner)
{
    for (xr_scene_kind kind = XR_SCENE_VERTEX; kind < XR_SCENE_KINDS; kind++) {
        if (owner != (kind < XR_SCENE_OBJECT ? XR_SCENE_OBJECT : XR_SCENE_ROOT) ||
            !xr_at_branch(to->source, xr_scene_groups[kind]))
            continue;
        xr_source_enter(to->source, true);
        while (to->source->at == XR_AT_BRANCH) {
            xr_source_enter(to->source, true);
            put_scope(to, kind);
            xr_source_leave(to->source);
        }
        xr_source_leave(to->source);
        return true;
    }
    return false;
}

static void put_scope(encoder *to, xr_scene_kind kind)
{
    xr_source *const source = to->source;
    while (source->at != XR_AT_END) {
        const bool selects = xr_at_record(source, "select");
        if (kind == XR_SCENE_ROOT && xr_at_branch(source, "remark"))
            put_remark(to);
        else if (kind != XR_SCENE_ROOT && (selects || xr_at_record(source, "name")))
            put_entity(to, kind, selects);
        else if (source->at == XR_AT_BRANCH ? !put_group(to, kind) : !put_record(to))
            return;
    }
}

void xr_scene_encode(xr_io *io)
{
    encoder to = {.io = io, .source = io->source, .newline = "\n"};
    if (xr_at_record(io->source, "stored_bom")) {
        xr_puts(io->out, io->encoder->clean ? "" : "\xef\xbb\xbf");
        xr_source_skip(io->source);
    }
    if (xr_at_record(io->source, "newline") && xr_choice(io, "newline", XR_SCENE_NEWLINES, 0))
        to.newline = "\r\n";
    put_scope(&to, XR_SCENE_ROOT);
    if (!to.has_unread)
        put_space(&to, XR_SCENE_END, false);
    xr_buffer_free(&to.value);
    xr_buffer_free(&to.space);
    xr_buffer_free(&to.spelling);
    xr_buffer_free(&to.entity);
}

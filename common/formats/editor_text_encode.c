/* Turns records into the LTX text of an editor scene. All sections are gathered before any is
 * written, since the counts of objects and the order depend on all of them. */
#include "base/parse_number.h"
#include "base/sort.h"
#include "formats/editor.h"
#include "formats/editor_lines.h"
#include "formats/editor_text.h"
#include "record/io.h"

typedef struct line line;
struct line {
    line *next;
    xr_editor_line text;
    const uint32_t *count; /* the value, once all objects are known */
    xr_stored stored_count;
    const char *stored_text; /* NULL if there is none */
    int64_t text_check;
};

typedef struct {
    const char *name;
    line *header;
    uint32_t place;
} section;

typedef struct {
    xr_io *io;
    const char *newline;
    xr_buffer sections, scratch;
    xr_names places;
    uint32_t *scene_counts;
} encoder;

static xr_text keep_scratch(encoder *state)
{
    const char *const copy =
        xr_copy(xr_arena_of(state->io), state->scratch.data, state->scratch.size);
    state->scratch.size = 0;
    return xr_text_of(copy);
}

/* A second `stored_text` record in a row belonged to a key that was deleted, and is dropped. */
static void take_stored_text(encoder *state, line *entry)
{
    for (xr_source *source = state->io->source; xr_at_record(source, "stored_text");
         xr_source_skip(source)) {
        xr_text words = xr_source_words(source);
        if (entry->stored_text)
            continue;
        entry->stored_text = xr_unescaped_text(state->io, xr_next_word(&words), XR_AS_STRING).data;
        if (xr_parse_integer(xr_trim(words), 0, UINT32_MAX, &entry->text_check) != XR_PARSED)
            xr_reject(state->io, "expected a text and a checksum, as xr-dump wrote them; delete "
                                 "the record to use the value alone");
    }
}

static bool take_numbers(encoder *state, xr_text *value)
{
    const xr_source *const source = state->io->source;
    xr_text words = xr_source_words(source);
    if ((!source->reader && source->node->kind != XR_WORDS) ||
        (source->reader && source->reader->line.tabbed && memchr(words.data, ' ', words.size)))
        return false;
    for (xr_text word = xr_next_word(&words); word.size > 0; word = xr_next_word(&words)) {
        double ignored = 0;
        if (xr_parse_double(word, &ignored) != XR_PARSED) {
            state->scratch.size = 0;
            return false;
        }
        xr_puts(&state->scratch, state->scratch.size ? ", " : "");
        for (size_t i = 0; i < word.size; i++)
            xr_put_byte(&state->scratch, (uint8_t)(word.data[i] == ',' ? '.' : word.data[i]));
    }
    *value = keep_scratch(state);
    xr_source_skip(state->io->source);
    return true;
}

static xr_text take_class(encoder *state)
{
    const xr_text word = xr_take_text(state->io, XR_AS_ASSET);
    const int32_t class_id = xr_word_index(XR_CLASSES, word);
    if (class_id < 0)
        return word;
    xr_putf(&state->scratch, "%d", class_id);
    return keep_scratch(state);
}

/* `counts` is NULL unless the section is an object. */
static void take_key(encoder *state, line *entry, const char *section_name, const uint32_t *counts)
{
    xr_source *const source = state->io->source;
    xr_editor_line *const text = &entry->text;
    const int32_t renamed =
        counts ? xr_word_index(XR_EDITOR_RECORD_KEYS, xr_source_name(source)) : -1;
    text->name =
        renamed >= 0
            ? xr_word_at(XR_EDITOR_KEYS, (uint64_t)renamed)
            : xr_text_of(xr_unescaped_text(state->io, xr_source_name(source), XR_AS_LABEL).data);
    for (size_t i = 0; i < XR_EDITOR_LISTS; i++)
        if ((i == 0 ? strcmp(section_name, "main") == 0 : counts != NULL) &&
            xr_is(text->name, xr_editor_lists[i].count_key) &&
            xr_trim(xr_source_words(source)).size == 0)
            entry->count = i == 0 ? state->scene_counts : &counts[i];
    xr_expect(state->io, xr_copy(xr_arena_of(state->io), xr_source_name(source).data,
                                 xr_source_name(source).size));
    const bool is_name = counts && xr_is(text->name, "name");
    if (entry->count) {
        xr_source_skip(source);
        xr_read_stored(state->io, "stored_count", &entry->stored_count);
    } else if (renamed >= 0) {
        text->value = renamed == 0 ? take_class(state) : xr_take_text(state->io, XR_AS_ASSET);
    } else if (is_name || !take_numbers(state, &text->value)) {
        text->value = xr_take_text(state->io, XR_AS_STRING);
    }
    if (is_name)
        xr_label(state->io, text->value.data);
}

static void take_section(encoder *state, const char *name, const uint32_t *counts)
{
    xr_io *const io = state->io;
    section added = {.name = name};
    line **link = &added.header;
    while (!xr_stopped(io) && (!added.header || io->source->at == XR_AT_RECORD)) {
        line *const entry = XR_NEW(xr_arena_of(io), line, 1);
        entry->text = (xr_editor_line){
            .is_header = !added.header, .name = xr_text_of(name), .value = xr_text_of("")};
        if (added.header)
            take_key(state, entry, name, counts);
        take_stored_text(state, entry);
        *link = entry;
        link = &entry->next;
    }
    const xr_named *const listed = xr_stopped(io) ? NULL : xr_names_find(&state->places, name);
    added.place = listed ? listed->value : UINT32_MAX;
    xr_put(&state->sections, &added, sizeof added);
}

static void take_owned(encoder *state, const char *owner, uint32_t *counts);

static void take_list(encoder *state, const char *owner, const xr_editor_list *kind,
                      uint32_t *count)
{
    xr_io *const io = state->io;
    uint32_t id = 0;
    for (xr_list items = {.count = xr_to_end()}; xr_next_item(io, &items); id++, ++*count) {
        xr_take_stored(io, "stored_id", id, &id);
        const char *const name = xr_sprintf(xr_arena_of(io), "%s%s%u", owner, kind->infix, id);
        uint32_t *const counts = XR_NEW(xr_arena_of(io), uint32_t, XR_EDITOR_LISTS);
        take_section(state, name, counts);
        take_owned(state, name, counts);
    }
}

/* The scene itself is the owner with the empty name. */
static void take_owned(encoder *state, const char *owner, uint32_t *counts)
{
    xr_source *const source = state->io->source;
    while (source->at == XR_AT_BRANCH && !xr_stopped(state->io)) {
        size_t list = XR_EDITOR_LISTS;
        for (size_t i = 0; i < XR_EDITOR_LISTS; i++)
            if ((i > 0) == (owner[0] != '\0') &&
                xr_is(xr_source_name(source), xr_editor_lists[i].branch))
                list = i;
        const char *const label =
            source->reader ? xr_unescaped_text(state->io, xr_source_name(source), XR_AS_LABEL).data
                           : source->node->key;
        xr_source_enter(source, true);
        if (list < XR_EDITOR_LISTS && source->at == XR_AT_BRANCH) {
            take_list(state, owner, &xr_editor_lists[list], &counts[list]);
        } else {
            const char *const name =
                xr_sprintf(xr_arena_of(state->io), "%s%s%s", owner, owner[0] ? "_" : "", label);
            take_section(state, name, NULL);
        }
        xr_source_leave(source);
    }
}

/* An edited line loses its spacing, but not its comments. */
static void write_text(encoder *state, const line *entry, xr_buffer *usual)
{
    xr_buffer *const out = state->io->out;
    xr_text stored = xr_text_of(entry->stored_text ? entry->stored_text : "");
    if (entry->stored_text && entry->text_check == xr_text_checksum(usual) &&
        !state->io->encoder->clean) {
        xr_puts(out, stored.data);
        return;
    }
    if (usual->size > 0 && !xr_is_plain_editor_line(&entry->text))
        xr_fail(state->io->error,
                "`%s` would not read back as LTX: `;`, `//` and line ends need double quotes "
                "around them, and quotes must pair",
                xr_to_utf8(xr_arena_of(state->io), entry->text.name.data));
    xr_put(out, usual->data, usual->size);
    if (usual->size > 0 && stored.size > 0) {
        const xr_editor_line old = xr_next_editor_line(&stored);
        const xr_text last = old.value.size ? old.value : old.name;
        stored = xr_text_of(last.data + last.size);
    }
    for (const char *at = stored.data; (at = strchr(at, ';')); at += strcspn(at, "\r\n"))
        xr_putf(out, "%.*s%s", (int)strcspn(at, "\r\n"), at, state->newline);
}

static void write_section(encoder *state, const section *written)
{
    xr_buffer *const out = state->io->out;
    for (line *entry = written->header; entry; entry = entry->next) {
        if (entry->count) {
            xr_putf(&state->scratch, "%u",
                    entry->stored_count.check == *entry->count ? entry->stored_count.value
                                                               : *entry->count);
            entry->text.value = keep_scratch(state);
        }
        if (out->size > 3 && out->data[out->size - 1] != '\n') /* a file may end without one */
            xr_puts(out, state->newline);
        xr_put_editor_line(&state->scratch, &entry->text, state->newline, !entry->next);
        write_text(state, entry, &state->scratch);
        state->scratch.size = 0;
    }
}

static int by_place(const void *left, const void *right)
{
    const section *const a = left, *const b = right;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place)
                                : strcmp(a->name, b->name);
}

void xr_encode_editor_text(xr_io *io, const char *newline)
{
    uint32_t counts[XR_EDITOR_LISTS] = {0};
    encoder state = {
        .io = io, .newline = newline, .places.arena = xr_arena_of(io), .scene_counts = counts};
    line preamble = {0};
    take_stored_text(&state, &preamble);
    write_text(&state, &preamble, &state.scratch);
    for (uint32_t place = 0; xr_at_record(io->source, "section_order"); place++)
        xr_names_add(&state.places, xr_take_text(io, XR_AS_STRING).data)->value = place;
    take_owned(&state, "", counts);

    section *const all = (void *)state.sections.data;
    const size_t count = xr_stopped(io) ? 0 : state.sections.size / sizeof(section);
    xr_sort(all, count, sizeof(section), by_place);
    for (size_t i = 0; i < count; i++)
        write_section(&state, &all[i]);
    xr_buffer_free(&state.sections);
    xr_buffer_free(&state.scratch);
}

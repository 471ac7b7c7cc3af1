/* Turns the LTX text of an editor scene into records. */
#include "base/parse_number.h"
#include "base/sort.h"
#include "formats/editor.h"
#include "formats/editor_lines.h"
#include "formats/editor_text.h"
#include "formats/ltx.h"
#include "record/io.h"

enum { LONGEST_LABEL = 256 };

/* Sections form a tree by their names: object_3_ingroup_0 and object_3_spawndata are object_3's. */
typedef struct section section;
struct section {
    const char *name, *label; /* in lower case; the label is the name without the owner's */
    xr_text text;
    const xr_editor_list *list; /* NULL unless it is an object */
    uint32_t id;
    section *owner, *first, *next;
    uint32_t counts[XR_EDITOR_LISTS]; /* of the objects that it owns */
};

typedef struct {
    xr_io *io;
    const char *newline;
    xr_buffer usual, spelled;
} decoder;

static void emit_spelled(decoder *state, const char *key)
{
    xr_emit_string(state->io, key, XR_WORDS,
                   xr_keep_text(state->io, xr_text_of(xr_buffer_string(&state->spelled))));
}

/* Adds a `stored_text` record if the line is not spaced as the editor would write it. */
static void emit_text(decoder *state, xr_text whole, bool even_so)
{
    if (!even_so && xr_is(whole, xr_buffer_string(&state->usual)))
        return;
    if (whole.size > XR_LONGEST_STRING)
        xr_reject(
            state->io,
            "a line and its comments are longer than the limit of 256 KiB; shorten the comments");
    state->spelled.size = 0;
    xr_escape(&state->spelled, whole, XR_AS_STRING);
    xr_putf(&state->spelled, "\t%u", xr_text_checksum(&state->usual));
    emit_spelled(state, "stored_text");
}

static void emit_spacing(decoder *state, const xr_editor_line *line, bool is_last)
{
    state->usual.size = 0;
    xr_put_editor_line(&state->usual, line, state->newline, is_last);
    emit_text(state, line->whole,
              line->whole.size > XR_LONGEST_STRING || !xr_is_plain_editor_line(line));
}

static bool is_plain_number(xr_text text, int64_t *value)
{
    return text.size > 0 && text.size < 10 && strspn(text.data, "0123456789") >= text.size &&
           (text.data[0] != '0' || text.size == 1) &&
           xr_parse_integer(text, 0, UINT32_MAX, value) == XR_PARSED;
}

/* Numbers become columns; the value is changed to its usual spacing. */
static bool emit_numbers(decoder *state, const char *key, xr_text *value)
{
    state->spelled.size = state->usual.size = 0;
    for (xr_text rest = *value; rest.data;) {
        const xr_text number = xr_trim(xr_next_piece(&rest, ','));
        double ignored = 0;
        if (xr_parse_double(number, &ignored) != XR_PARSED)
            return false;
        xr_putf(&state->spelled, "%s%.*s", state->spelled.size ? "\t" : "", (int)number.size,
                number.data);
        xr_putf(&state->usual, "%s%.*s", state->usual.size ? ", " : "", (int)number.size,
                number.data);
    }
    emit_spelled(state, key);
    *value = xr_text_of(xr_keep_text(state->io, xr_text_of(xr_buffer_string(&state->usual))));
    return true;
}

/* A string such as `1,` must not come back as a number with a decimal comma. */
static void emit_other(decoder *state, const char *key, xr_text value)
{
    double ignored = 0;
    if (xr_parse_double(value, &ignored) == XR_PARSED)
        xr_emit_string(
            state->io, key, XR_WORDS,
            xr_sprintf(xr_arena_of(state->io), "%%%02X%s", value.data[0], value.data + 1));
    else
        xr_emit_string(state->io, key, XR_STRING, value.data);
}

static void emit_renamed(decoder *state, int32_t index, xr_editor_line *line)
{
    const char *const key =
        xr_keep_text(state->io, xr_word_at(XR_EDITOR_RECORD_KEYS, (uint64_t)index));
    int64_t class_id = 0;
    line->name = xr_word_at(XR_EDITOR_KEYS, (uint64_t)index);
    if (index == 0 && is_plain_number(line->value, &class_id) &&
        xr_word_at(XR_CLASSES, (uint64_t)class_id).size)
        xr_emit_string(state->io, key, XR_WORDS,
                       xr_keep_text(state->io, xr_word_at(XR_CLASSES, (uint64_t)class_id)));
    else
        xr_emit_string(state->io, key, XR_ASSET, xr_keep_text(state->io, line->value));
}

/* A count has no value in records, since it follows from the objects. */
static bool emit_count(decoder *state, const section *owner, const section *root,
                       xr_editor_line *line)
{
    for (size_t i = 0; i < XR_EDITOR_LISTS; i++) {
        const bool applies = i == 0 ? strcmp(owner->name, "main") == 0 : owner->list != NULL;
        const uint32_t count = (i == 0 ? root : owner)->counts[i];
        int64_t stored = 0;
        if (!applies || !xr_is(line->name, xr_editor_lists[i].count_key) ||
            !is_plain_number(line->value, &stored))
            continue;
        xr_emit_string(state->io, xr_editor_lists[i].count_key, XR_WORDS, "");
        if (stored != count)
            xr_emit_stored(state->io, "stored_count", (uint32_t)stored, count);
        return true;
    }
    return false;
}

static void emit_key(decoder *state, const section *owner, const section *root,
                     xr_editor_line *line)
{
    line->value = xr_text_of(xr_keep_text(state->io, line->value));
    const int32_t renamed = owner->list ? xr_word_index(XR_EDITOR_KEYS, line->name) : -1;
    if (renamed >= 0) {
        emit_renamed(state, renamed, line);
    } else if (owner->list && xr_is(line->name, "name")) {
        xr_emit_string(state->io, "name", XR_STRING, line->value.data);
        xr_label(state->io, line->value.data);
    } else if (!emit_count(state, owner, root, line)) {
        const char *const key =
            xr_record_key_for(xr_arena_of(state->io), line->name, XR_EDITOR_RECORD_KEYS);
        if (!emit_numbers(state, key, &line->value))
            emit_other(state, key, line->value);
    }
}

static void emit_lines(decoder *state, const section *owner, const section *root)
{
    for (xr_text rest = owner->text; rest.size > 0 && !xr_stopped(state->io);) {
        state->io->in.at = (const uint8_t *)rest.data;
        xr_editor_line line = xr_next_editor_line(&rest);
        if (line.is_header)
            line.name = xr_text_of(owner->name);
        else
            emit_key(state, owner, root, &line);
        emit_spacing(state, &line, rest.size == 0);
    }
}

static void emit_owned(decoder *state, const section *owner, const section *root);

static const section *emit_list(decoder *state, const section *first, const section *root)
{
    xr_io *const io = state->io;
    const section *object = first;
    uint32_t next_id = 0;
    xr_enter(io, first->list->branch);
    for (xr_list items = {0}; object && object->list == first->list;
         object = object->next, items.index++) {
        xr_begin_item(io, &items);
        if (object->id != next_id)
            xr_emit_stored(io, "stored_id", object->id, next_id);
        next_id = object->id + 1;
        emit_lines(state, object, root);
        emit_owned(state, object, root);
        xr_end_item(io, &items);
    }
    xr_number_repeats(io->tree, io->scope);
    xr_leave(io);
    return object;
}

static void emit_owned(decoder *state, const section *owner, const section *root)
{
    for (const section *child = owner->first; child && !xr_stopped(state->io);) {
        if (child->list) {
            child = emit_list(state, child, root);
            continue;
        }
        if (!child->label[0] || strlen(child->label) > LONGEST_LABEL ||
            xr_word_index(".,objects,attached", xr_text_of(child->label)) >= 0)
            xr_reject(state->io,
                      "the name of the section [%.60s] is empty, too long, or one that records "
                      "reserve; rename the section",
                      xr_to_utf8(xr_arena_of(state->io), child->label));
        xr_enter(state->io, child->label);
        emit_lines(state, child, root);
        xr_leave(state->io);
        child = child->next;
    }
}

static bool number_as_object(section *entry, section *owner, size_t list, const char *rest)
{
    const size_t size = strlen(xr_editor_lists[list].infix);
    int64_t id = 0;
    if (strncmp(rest, xr_editor_lists[list].infix, size) != 0 ||
        !is_plain_number(xr_text_of(rest + size), &id))
        return false;
    entry->list = &xr_editor_lists[list];
    entry->id = (uint32_t)id;
    owner->counts[list]++;
    return true;
}

/* A section belongs to the object whose name is the longest start of its own. Since sections are
 * sorted, that object has been seen already. */
static void find_owner(section *entry, char *name, section *root, section *all,
                       const xr_names *objects)
{
    entry->owner = root;
    entry->label = name;
    for (char *gap = strchr(name, '_'); gap && gap - name < LONGEST_LABEL;
         gap = strchr(gap + 1, '_')) {
        *gap = '\0';
        const xr_named *const owner = gap[1] ? xr_names_find(objects, name) : NULL;
        *gap = '_';
        entry->owner = owner ? &all[owner->value] : entry->owner;
        entry->label = owner ? gap + 1 : entry->label;
    }
    if (entry->owner == root)
        number_as_object(entry, root, 0, name);
    for (size_t list = 1; entry->owner != root && list < XR_EDITOR_LISTS; list++)
        number_as_object(entry, entry->owner, list, entry->label - 1);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const section *)left)->name, ((const section *)right)->name);
}

/* Plain sections by name, then each list by number. */
static int by_place(const void *left, const void *right)
{
    const section *const a = *(section *const *)left, *const b = *(section *const *)right;
    if (a->list != b->list)
        return !b->list || (a->list && a->list > b->list) ? 1 : -1;
    return a->list ? (a->id > b->id) - (a->id < b->id) : strcmp(a->name, b->name);
}

static void build_tree(xr_arena *arena, section *root, section *all, size_t count)
{
    section **const order = XR_NEW(arena, section *, count);
    xr_names objects = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        char *const name = xr_copy(arena, all[i].name, strlen(all[i].name));
        find_owner(&all[i], name, root, all, &objects);
        if (all[i].list)
            xr_names_add(&objects, name)->value = (uint32_t)i;
        order[i] = &all[i];
    }
    xr_sort(order, count, sizeof(section *), by_place);
    for (size_t i = count; i-- > 0;) {
        order[i]->next = order[i]->owner->first;
        order[i]->owner->first = order[i];
    }
}

static void list_sections(decoder *state, xr_text rest, xr_buffer *sections)
{
    section current = {0};
    while (rest.size > 0) {
        const xr_editor_line line = xr_next_editor_line(&rest);
        if (line.is_header && current.name)
            xr_put(sections, &current, sizeof current);
        char *const name =
            line.is_header ? xr_copy(xr_arena_of(state->io), line.name.data, line.name.size) : NULL;
        for (char *at = name; at && *at; at++)
            *at = (char)(*at >= 'A' && *at <= 'Z' ? *at + ('a' - 'A') : *at);
        if (name)
            current = (section){.name = name, .text = {line.whole.data, 0}};
        current.text.size += line.whole.size;
    }
    xr_put(sections, &current, sizeof current);
}

/* The editor sorts its sections; any other order is listed. */
static void sort_sections(xr_io *io, section *all, size_t count)
{
    bool sorted = true;
    for (size_t i = 1; i < count; i++)
        sorted &= by_name(&all[i - 1], &all[i]) < 0;
    for (size_t i = 0; !sorted && i < count; i++)
        xr_emit_string(io, "section_order", XR_STRING, all[i].name);
    xr_sort(all, count, sizeof(section), by_name);
    for (size_t i = 1; i < count; i++)
        if (by_name(&all[i - 1], &all[i]) == 0)
            xr_reject(io, "the section [%s] is repeated; rename or delete one",
                      xr_to_utf8(xr_arena_of(io), all[i].name));
}

void xr_decode_editor_text(xr_io *io, const char *newline)
{
    decoder state = {.io = io, .newline = newline};
    xr_text text = {(const char *)io->in.at, xr_bytes_left(io)};
    xr_buffer sections = {0};
    emit_text(&state, xr_editor_gap(&text), false);
    list_sections(&state, text, &sections);
    if (!xr_stopped(io)) {
        section root = {0}, *const all = (void *)sections.data;
        sort_sections(io, all, sections.size / sizeof(section));
        build_tree(xr_arena_of(io), &root, all, sections.size / sizeof(section));
        emit_owned(&state, &root, &root);
    }
    io->in.at = io->in.end;
    xr_buffer_free(&sections);
    xr_buffer_free(&state.usual);
    xr_buffer_free(&state.spelled);
}

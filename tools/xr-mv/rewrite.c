/* Rewrites the references of one file. In text only the bytes of a name are replaced. Any other
 * file is decoded, has the strings of its records changed, and is packed again, so that sizes
 * follow. */
#include "mv.h"

#include "base/sort.h"
#include "cli/listed_path.h"
#include "config/config.h"
#include "record/escape.h"

/* A name in the file, and what takes its place. */
typedef struct {
    xr_node *node; /* whose text it is part of */
    xr_text old;
    const char *new;
} edit;

typedef enum { RECORDS, LTX, LUA, XML } file_syntax;
enum { NOT_MET, STAYED, DEALT_WITH };

typedef struct {
    plan *work;
    const xr_asset_file *file;
    xr_surroundings around;
    xr_arena *arena;
    outcome *result;
    xr_error *error;
    file_syntax syntax;
    bool is_utf8;
    xr_node *node; /* for words, which come without one */
    xr_names met;  /* by the address where a name starts: NOT_MET, STAYED or DEALT_WITH */
    struct {
        edit *items;
        size_t count;
    } edits;
} rewriter;

static void put_place(xr_buffer *out, const rewriter *state, const xr_reference *reference)
{
    xr_put_listed_path(out, state->file->path);
    xr_put_byte(out, ':');
    if (state->syntax == RECORDS)
        xr_put_path(out, reference->node);
    else
        xr_putf(out, "%u", reference->line);
}

static void leave(rewriter *state, const xr_reference *reference, const char *reason)
{
    put_place(&state->result->messages, state, reference);
    xr_putf(&state->result->messages, ": `%s` is not rewritten: %s\n",
            xr_escaped(state->arena, reference->name, XR_AS_ASSET), reason);
}

/* Returns the bytes that spell the name, or for a name like `bump#` those that it is made from. */
static xr_text spelling_of(const xr_reference *reference)
{
    if (reference->spelled.data)
        return reference->spelled;
    const xr_text whole = xr_trim(xr_text_of(reference->node->text));
    const size_t size = strlen(reference->name);
    for (const char *at = whole.data; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        at += strspn(at, " \t");
        if (xr_name_starts_with(at, reference->name) && strchr(", \t", at[size]))
            return (xr_text){at, size};
    }
    return whole;
}

/* An #include of LTX is relative to its file, so it changes when either of the two moves. */
static renaming rename_include(rewriter *state, const xr_reference *reference)
{
    xr_arena *const arena = state->arena;
    const char *const file = state->file->name, *const moved = new_name_of(state->work, file);
    const char *const target = xr_included_name(arena, file, reference->spelled);
    const size_t root = root_length(target);
    xr_reference whole = *reference;
    whole.name =
        xr_name_starts_with(target, "config") ? target + root : xr_sprintf(arena, "..\\%s", target);
    renaming result = rename_reference(state->work, &state->around, &whole, arena, state->error);
    if (result.verdict == STAYS && moved) {
        const char *const last = strrchr(target, '\\');
        result = (renaming){RENAMED, .kept = last ? strlen(last + strcspn(last, "*.")) : 0,
                            .kind = XR_REF_INCLUDE};
        result.text = xr_copy(arena, target + root, strlen(target) - root - result.kept);
    }
    if (result.verdict != RENAMED)
        return result;
    const char *const from = moved ? moved : file;
    const char *const start = xr_sprintf(arena, "%.*s%s", (int)root, target, result.text);
    if (xr_same_name(xr_included_name(arena, from, reference->spelled),
                     xr_sprintf(arena, "%s%s", start, target + strlen(target) - result.kept)))
        return (renaming){.verdict = STAYS};
    result.text = relative_name(arena, from, start);
    return result;
}

/* For an #include of LTX that stays as it is. */
static void warn_of_newcomer(rewriter *state, const xr_reference *include)
{
    const char *const pattern = xr_included_name(state->arena, state->file->name, include->spelled);
    const char *const newcomer = strchr(pattern, '*') ? newcomer_to(state->work, pattern) : NULL;
    if (!newcomer || new_name_of(state->work, state->file->name))
        return;
    put_place(&state->result->messages, state, include);
    xr_putf(&state->result->messages,
            ": this #include now takes in %s too; the game aborts if a file is included twice\n",
            xr_escaped(state->arena, newcomer, XR_AS_ASSET));
}

static bool is_ascii(const char *text)
{
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return *text == '\0';
}

/* Returns why the new name cannot stand where `old` stands, or NULL if it can. */
static const char *obstacle_to(const rewriter *state, const xr_reference *reference, xr_text old,
                               renaming change)
{
    const bool is_in_ltx =
        state->syntax == LTX || (state->syntax == RECORDS && reference->spelled.data);
    const char *const text = reference->node->text;
    if (is_in_ltx && strchr(change.text, ' ') && !(old.data > text && old.data[-1] == '"') &&
        reference->kind != XR_REF_INCLUDE)
        return "the game drops the spaces in a config's values";
    if (state->is_utf8 && !is_ascii(change.text))
        return "that file is UTF-8, where the game would misread letters that are not Latin";
    if (change.kind <= XR_REF_THM && strlen(change.text) + change.kept >= XR_TEXTURE_BUFFER)
        return "the game crashes on so long a name of a texture";
    return NULL;
}

static void add_edit(rewriter *state, const xr_reference *reference, xr_text old, renaming change)
{
    const bool is_quoted = state->syntax == LUA && old.data[-1] != '[';
    const char *const new =
        respell(state->arena, old, change.kept, change.text, is_quoted ? "\\\\" : "\\");
    xr_buffer *const rows = &state->result->rows;
    const char *const obstacle = obstacle_to(state, reference, old, change);
    if (xr_is(old, new))
        return;
    if (obstacle) {
        xr_fail(state->error, "%s cannot have the new name: %s; choose another", state->file->path,
                obstacle);
        return;
    }
    /* The tree is this file's own, so its records may be changed. */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    XR_APPEND(state->arena, state->edits, (edit){(xr_node *)(uintptr_t)reference->node, old, new});
    put_place(rows, state, reference);
    xr_putf(rows, "\t%.*s\t", XR_SHOW(xr_word_at(XR_REFERENCE_KINDS, change.kind)));
    xr_put_cell(rows, old, XR_AS_TEXT);
    xr_putf(rows, "\t%s\n", xr_as_cell(state->arena, new, XR_AS_TEXT));
    if (strncmp(new, "..", 2) == 0 && strncmp(old.data, "..", 2) != 0) {
        put_place(&state->result->messages, state, reference);
        xr_puts(&state->result->messages,
                ": the #include leads up with `..`, which not every engine follows\n");
    }
}

/* The bytes before a name may happen to be letters, so each start of the word is tried. */
static void visit_raw_word(rewriter *state, const xr_reference *word)
{
    xr_reference tail = *word;
    for (; *tail.name && *tail.name != '\\'; tail.name++) {
        if (xr_looks_like_file(xr_text_of(tail.name)) &&
            watched_as(state->work, state->arena, tail.name) & WHOLE_NAME) {
            leave(state, &tail, "it is among bytes whose meaning is not known");
            return;
        }
    }
}

/* One name may be reported several times: as a word too, or with a suffix such as `#`. The first
 * counts, and a file with a suffix only has to move along. */
static void visit_reference(void *context, const xr_reference *found)
{
    rewriter *const state = context;
    xr_reference reference = *found;
    reference.node = reference.node ? reference.node : state->node;
    if (!reference.node || reference.node->kind == XR_BRANCH)
        return;
    if (reference.node->kind == XR_RAW) {
        visit_raw_word(state, &reference);
        return;
    }
    const bool is_ltx_include = state->syntax == LTX && reference.kind == XR_REF_INCLUDE;
    const renaming change =
        is_ltx_include
            ? rename_include(state, &reference)
            : rename_reference(state->work, &state->around, &reference, state->arena, state->error);
    if (is_ltx_include && change.verdict == STAYS)
        warn_of_newcomer(state, &reference);
    if (change.names_nothing)
        return;
    const xr_text old = spelling_of(&reference);
    xr_named *const met =
        xr_names_add(&state->met, xr_sprintf(state->arena, "%p", (const void *)old.data));
    const bool is_first = met->value == NOT_MET;
    if (is_first)
        met->value = change.verdict == STAYS ? STAYED : DEALT_WITH;
    if (change.verdict == STAYS ||
        (!is_first && (met->value == DEALT_WITH || !xr_names_a_file(&reference))))
        return;
    if (!is_first)
        leave(state, &reference,
              "the game makes this name from that of a file which does not move");
    else if (change.verdict == DOUBTFUL)
        leave(state, &reference, change.text);
    else if (!is_own(state->work, state->file))
        leave(state, &reference,
              state->file->archive ? "it is in an archive" : "it is outside this mod");
    else if (change.kept <= old.size)
        add_edit(state, &reference, old, change);
}

static int by_place(const void *first, const void *second)
{
    const edit *const a = first, *const b = second;
    const uintptr_t x = (uintptr_t)a->old.data, y = (uintptr_t)b->old.data;
    return (x > y) - (x < y);
}

/* Returns the text with the edits that lie in it, which `*next` is moved past. */
static xr_text with_edits(rewriter *state, xr_text text, const edit **next)
{
    const edit *const end = state->edits.items + state->edits.count;
    const char *copied = text.data;
    xr_buffer out = {0};
    for (const xr_node *const node = (*next)->node; *next < end && (*next)->node == node; ++*next) {
        if ((*next)->old.data < copied)
            continue; /* a word inside a name that has spaces */
        xr_put(&out, copied, (size_t)((*next)->old.data - copied));
        xr_puts(&out, (*next)->new);
        copied = (*next)->old.data + (*next)->old.size;
    }
    xr_put(&out, copied, (size_t)(text.data + text.size - copied));
    const size_t size = out.size;
    return (xr_text){xr_keep_string(state->arena, &out), size};
}

static const edit *sorted_edits(rewriter *state)
{
    xr_sort(state->edits.items, state->edits.count, sizeof(edit), by_place);
    return state->edits.items;
}

/* Real configs have a stray NUL here and there, so a copy without those is searched. */
static xr_bytes rewrite_text(rewriter *state, const xr_reference_visitor *visitor, xr_bytes bytes)
{
    const xr_text text = {(const char *)bytes.data, bytes.size};
    char *const copy = xr_copy(state->arena, text.data, text.size);
    size_t nuls = 0;
    for (char *at = copy; (at = memchr(at, '\0', (size_t)(copy + text.size - at))); nuls++)
        *at = ' ';
    if (nuls > 0 && (state->syntax == LUA || xr_is_utf16(bytes))) {
        xr_put_listed_path(&state->result->messages, state->file->path);
        xr_puts(&state->result->messages,
                " is compiled, encrypted or UTF-16, so it may still have the old name\n");
        return (xr_bytes){0};
    }
    state->is_utf8 = !is_ascii(copy) && xr_is_utf8(xr_text_of(copy));
    state->node = XR_NEW(state->arena, xr_node, 1);
    *state->node = (xr_node){.kind = XR_STRING, .text = copy};
    if (!xr_refer_in_lua_or_xml(visitor, state->file->path,
                                (xr_bytes){(const uint8_t *)copy, text.size})) {
        xr_refer_in_ltx_text(visitor, state->node);
        xr_refer_to_ltx_words(visitor, (xr_text){copy, text.size});
    }
    if (state->edits.count == 0)
        return (xr_bytes){0};
    for (edit *at = state->edits.items; at < state->edits.items + state->edits.count; at++)
        at->old.data = text.data + (at->old.data - copy);
    const edit *next = sorted_edits(state);
    const xr_text changed = with_edits(state, text, &next);
    return (xr_bytes){(const uint8_t *)changed.data, changed.size};
}

static void visit_records(rewriter *state, const xr_reference_visitor *visitor, const xr_file *file)
{
    const xr_reference_visitor of_raw_bytes = {visitor->arena, visitor->visit, .context = state};
    xr_each_reference(file, visitor);
    XR_DESCENDANTS(node, file->tree.root)
    {
        state->node = node;
        if (node->kind == XR_TEXT)
            xr_refer_to_ltx_words(visitor, xr_text_of(node->text));
        else if (node->kind == XR_RAW && strcmp(node->parent->key, "pixels") != 0)
            xr_refer_to_words(&of_raw_bytes, (xr_text){(const char *)node->data, node->count}, 0);
    }
    state->node = NULL;
}

static xr_bytes rewrite_records(rewriter *state, const xr_reference_visitor *visitor, xr_file *file)
{
    xr_decode_file(file, state->arena);
    visit_records(state, visitor, file);
    if (state->edits.count == 0)
        return (xr_bytes){0};
    /* Only the few files that change are decoded in the slower way that keeps every byte. */
    xr_encoder encoder = {0};
    xr_error cause = {0};
    xr_file packed = {0};
    const size_t found = state->edits.count;
    state->edits.count = state->result->rows.size = state->result->messages.size = 0;
    state->met = (xr_names){.arena = state->arena};
    xr_decode_exactly(file, state->arena, &encoder);
    visit_records(state, visitor, file);
    if (state->edits.count < found)
        xr_fail(state->error,
                "%s has the old name, but is too damaged to be edited; see what xr-lint says of it",
                state->file->path);
    for (const edit *next = sorted_edits(state);
         next && next < state->edits.items + state->edits.count;) {
        xr_node *const node = next->node;
        node->text = with_edits(state, xr_text_of(node->text), &next).data;
    }
    if (xr_pack_tree(file->tree.root, state->arena, &encoder, &packed, &cause))
        packed.bytes.data =
            (const uint8_t *)xr_copy(state->arena, packed.bytes.data, packed.bytes.size);
    else
        xr_fail(state->error, "%s cannot have the new name: %s", state->file->path, cause.text);
    xr_encoder_free(&encoder);
    return packed.bytes;
}

/* Returns the format that the file's name promises, if files of that format can have references. */
static const xr_format *format_by_name(const xr_formats *all, const char *path)
{
    const xr_format *const format = xr_find_format(all, xr_identify((xr_bytes){0}, path));
    return xr_has_extension(path, format->signature->extensions) && format->list_references ? format
                                                                                            : NULL;
}

static file_syntax syntax_of(const xr_asset_file *file)
{
    if (xr_has_extension(file->path, XR_LUA_EXTENSIONS))
        return LUA;
    if (xr_has_extension(file->path, XR_XML_EXTENSIONS))
        return XML;
    return xr_has_extension(file->path, ".ltx,.ini,.inc,.cfg") ? LTX : RECORDS;
}

bool rewrite_file(plan *work, const xr_asset_file *file, size_t number, xr_arena *arena,
                  outcome *result, xr_error *error)
{
    const xr_formats all = xr_all_formats();
    const size_t root = root_length(file->name);
    rewriter state = {work, file, {.game = work->places}, arena, result, error, .met.arena = arena};
    const xr_reference_visitor visitor = {arena, visit_reference, .context = &state,
                                          .wants_bare_words = true};
    xr_file decoded = {.name = file->path};
    if (root > 0 && xr_name_starts_with(file->name, "levels\\"))
        state.around.level_name = xr_copy(arena, file->name, root - 1);
    state.syntax = syntax_of(file);
    if (state.syntax == RECORDS && !format_by_name(&all, file->path))
        return true;
    if (!xr_read_asset(file, arena, &decoded.bytes, error))
        return false;
    if (state.syntax == RECORDS)
        decoded.format = xr_recognise(decoded.bytes, file->path, &all, error);
    const xr_bytes bytes = state.syntax == RECORDS ? rewrite_records(&state, &visitor, &decoded)
                                                   : rewrite_text(&state, &visitor, decoded.bytes);
    result->is_staged = state.edits.count > 0 && !xr_failed(error);
    return result->is_staged ? stage_file(work, number, file->path, bytes, arena, error)
                             : !xr_failed(error);
}

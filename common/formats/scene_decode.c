/* This turns the text of an AbTim scene into records, one for each command. It watches the scene
 * reader at work (xr_scene_observe) to learn which entity each command belongs to. Unusual spacing
 * and spelling get records too, so that xr-pack can give back the same bytes. */
#include "formats/scene.h"

#include "scene/scene.h"

enum { LONGEST_LABEL = 255, LONGEST_UNREAD = 4096 };

/* An entity's step in a record's path. `repeat` tells apart entities with the same label. */
typedef struct {
    const char *text;
    uint32_t repeat;
} label;

typedef struct {
    xr_io *io;
    xr_arena *arena;
    const char *done; /* the text is in records up to here */
    xr_scene_spacing spacing;
    struct {
        label *items; /* one for each entity, by its serial number */
        size_t count;
    } labels;
    xr_names top_labels[XR_SCENE_KINDS];
    uint32_t remarks;
    const xr_scene_entity *entity; /* the entity that the last record belongs to */
    xr_buffer scratch;
} decoder;

static void emit_scratch(decoder *to, const char *key)
{
    if (to->scratch.size > XR_LONGEST_LINE - XR_LONGEST_PATH)
        xr_reject(to->io,
                  "a `%s` is too long for a record, whose limit is 1 MiB; break it into lines",
                  key);
    xr_emit_string(to->io, key, XR_WORDS, xr_copy(to->arena, to->scratch.data, to->scratch.size));
    to->scratch.size = 0;
}

static void emit(decoder *to, const char *key, xr_text value)
{
    xr_escape(&to->scratch, value, XR_AS_UTF8);
    emit_scratch(to, key);
}

/* Emits text whose spaces are not escaped. If it is `quoted`, two quotes become one. */
static void emit_prose(decoder *to, const char *key, xr_text line, bool quoted)
{
    const char *const end = line.data + line.size, *start = line.data;
    for (const char *at = start; at < end; at++) {
        if (*at != ' ' && (*at != '"' || !quoted))
            continue;
        xr_escape(&to->scratch, xr_between(start, at), XR_AS_UTF8);
        xr_put_byte(&to->scratch, (uint8_t)*at);
        at += *at == '"';
        start = at + 1;
    }
    xr_escape(&to->scratch, xr_between(start, end), XR_AS_UTF8);
    emit_scratch(to, key);
}

/* A label is the entity's name in Windows-1251 or, if that is impossible, its index. */
static void add_label(decoder *to, const xr_scene_entity *entity, xr_text name)
{
    label made = {0};
    if (name.size <= LONGEST_LABEL && xr_put_as_cp1251(&to->scratch, name) == name.size)
        made.text = xr_copy(to->arena, to->scratch.data, to->scratch.size);
    else
        made.text =
            xr_sprintf(to->arena, "%zu", xr_scene_children(entity->owner, entity->kind).count - 1);
    to->scratch.size = 0;
    if (entity->kind >= XR_SCENE_OBJECT)
        made.repeat = xr_names_add(&to->top_labels[entity->kind], made.text)->value++;
    XR_APPEND(to->arena, to->labels, made);
}

/* Continues the parent's last branch if it is for the same label, and else adds a new one. */
static xr_node *step_into(decoder *to, xr_node *parent, label step)
{
    if (parent->last && parent->last->kind == XR_BRANCH && parent->last->key == step.text)
        return parent->last;
    xr_node *const branch = xr_add_branch(to->io->tree, parent, step.text);
    branch->count = step.repeat;
    return branch;
}

static xr_node *branch_of(decoder *to, const xr_scene_entity *entity)
{
    if (!entity || entity->kind == XR_SCENE_ROOT)
        return to->io->tree->root;
    const label group = {xr_scene_groups[entity->kind], 0};
    return step_into(to, step_into(to, branch_of(to, entity->home), group),
                     to->labels.items[entity->serial]);
}

static void move_to(decoder *to, const xr_scene_token *token, const xr_scene_entity *entity)
{
    const char letter = token->letter;
    if (letter == XR_SCENE_COMMENT || letter == XR_SCENE_END || letter == XR_SCENE_REMARK)
        entity = NULL;
    if (letter == XR_SCENE_REMARK) {
        to->io->scope = xr_add_branch(to->io->tree, to->io->tree->root, "remark");
        to->io->scope->count = to->remarks++;
    } else if (!entity || entity != to->entity) {
        to->io->scope = branch_of(to, entity);
    }
    to->entity = entity;
}

static void note_space(decoder *to, const xr_scene_token *token, bool selects)
{
    const xr_text space = xr_between(to->done, token->all.data);
    bool usual = space.size == xr_scene_usual_breaks(&to->spacing, token->letter, selects);
    for (size_t i = 0; usual && i < space.size; i++)
        usual = space.data[i] == '\n';
    if (!usual)
        emit(to, "stored_space", space);
    to->done = token->all.data + token->all.size;
}

/* Records a command that has blanks in it or an unusual letter, with `*` in place of its value. */
static void note_spelling(decoder *to, const xr_scene_token *token)
{
    const char *const value_end = token->argument.data + token->argument.size;
    const xr_text before = xr_between(token->all.data, token->argument.data);
    const xr_text after =
        xr_between(value_end, token->quoted.data ? token->quoted.data - 1 : to->done);
    if (before.size == 2 && after.size == 1 && *before.data == token->letter)
        return;
    xr_escape(&to->scratch, before, XR_AS_UTF8);
    xr_put_byte(&to->scratch, '*');
    xr_escape(&to->scratch, after, XR_AS_UTF8);
    emit_scratch(to, "stored_spelling");
}

static void observe(void *context, const xr_scene_token *token, const xr_scene_entity *entity,
                    bool is_new)
{
    decoder *const to = context;
    const bool names_entity = xr_scene_kind_of(token->letter) != XR_SCENE_ROOT;
    if (is_new)
        add_label(to, entity, token->argument);
    if (xr_stopped(to->io))
        return;
    move_to(to, token, entity);
    note_space(to, token, names_entity && !is_new);
    if (token->letter == XR_SCENE_COMMENT) {
        emit_prose(to, "comment", xr_between(token->all.data + 2, to->done), false);
    } else if (token->letter == XR_SCENE_JUNK) {
        emit(to, "junk", token->all);
    } else if (token->argument.data) {
        note_spelling(to, token);
        emit(to,
             !names_entity ? xr_scene_keys[(uint8_t)token->letter]
             : is_new      ? "name"
                           : "select",
             token->argument);
    }
    for (xr_text rest = token->quoted; rest.data;)
        emit_prose(to, "text", xr_next_piece(&rest, '\n'), true);
}

/* The text after a syntax error cannot be split into commands, so it is kept line by line. */
static void keep_unread(decoder *to, const char *end)
{
    to->io->scope = to->io->tree->root;
    while (to->done < end) {
        xr_text piece = {to->done, xr_min((size_t)(end - to->done), LONGEST_UNREAD)};
        const char *const line_end = memchr(piece.data, '\n', piece.size);
        piece = line_end ? xr_between(piece.data, line_end + 1) : piece;
        emit(to, "unread", piece);
        to->done += piece.size;
    }
}

static bool has_only_crlf(xr_text text)
{
    const char *const end = text.data + text.size, *at = memchr(text.data, '\n', text.size);
    const bool any = at != NULL;
    while (at && at > text.data && at[-1] == '\r')
        at = memchr(at + 1, '\n', (size_t)(end - at - 1));
    return any && !at;
}

static xr_text without_crlf(xr_arena *arena, xr_text text)
{
    char *const copy = xr_alloc(arena, text.size, 1), *out = copy;
    for (size_t i = 0; i < text.size; i++) {
        out -= text.data[i] == '\n';
        *out++ = text.data[i];
    }
    return xr_between(copy, out);
}

void xr_scene_decode(xr_io *io)
{
    const xr_text all = {(const char *)io->in.at, xr_bytes_left(io)};
    xr_text text = xr_skip_bom(all);
    decoder to = {.io = io, .arena = xr_arena_of(io)};
    for (size_t i = 0; i < XR_COUNT(to.top_labels); i++)
        to.top_labels[i].arena = to.arena;
    if (text.size < all.size)
        xr_emit_string(io, "stored_bom", XR_WORDS, "");
    if (xr_scene_is_utf16(text)) {
        xr_reject(io, "the text is UTF-16; save it as UTF-8");
        return;
    }
    if (has_only_crlf(text)) {
        xr_choice(io, "newline", XR_SCENE_NEWLINES, 1);
        text = without_crlf(to.arena, text);
    }
    to.done = text.data;
    xr_scene_observe(text, observe, &to, io->problem);
    keep_unread(&to, text.data + text.size);
    io->in.at = io->in.end;
    xr_buffer_free(&to.scratch);
}

/* Parses the string `extras.xr` of a glTF element back into X-Ray records. The glTF writer puts
 * there, as the lines that xr-dump prints, what glTF has no place for. */
#include "exchange/gltf_read_document.h"

#include "formats/edit.h"
#include "formats/shared_layouts.h"
#include "record/parse_row.h"

#define STRINGS "name,parent,bone,mark,creator,modifier"
#define ASSETS "texture,shader,compiler_shader,game_material,motion_ref,lod_ref"
#define INTEGERS                                                                                   \
    "bone_or_part,frames,frame_start,fx,stop_at_end,track,bone_id,creation_time,modification_time"

typedef struct {
    xr_gltf *gltf;
    xr_error cause;
    xr_node *root, *branch;
    xr_text path; /* of that branch */
} parser;

static const char *unescaped(parser *in, xr_text text, xr_spelling spelling)
{
    xr_buffer plain = {0};
    xr_unescape(&plain, text, spelling, &in->cause);
    return xr_keep_string(in->gltf->tree.arena, &plain);
}

/* Makes `path` the current branch. It shares the previous line's branches as far as their paths
 * agree, as in the output of xr-dump. */
static void enter(parser *in, xr_text path)
{
    xr_text before = in->path, rest = xr_is(path, ".") ? (xr_text){0} : path;
    in->path = rest;
    in->branch = in->root;
    for (size_t depth = 0; rest.data; depth++) {
        xr_text step = xr_next_piece(&rest, '/');
        const xr_text old = before.data ? xr_next_piece(&before, '/') : before;
        if (depth == XR_DEEPEST) {
            xr_fail(&in->cause, "the path is too deep");
            return;
        }
        if (old.data && old.size == step.size && memcmp(old.data, step.data, step.size) == 0) {
            in->branch = in->branch->last;
            continue;
        }
        before.data = NULL;
        in->branch = xr_add_branch(&in->gltf->tree, in->branch,
                                   unescaped(in, xr_next_piece(&step, '~'), XR_AS_LABEL));
    }
}

static void add_number(parser *in, const char *key, const char *spec, xr_text values)
{
    xr_tree *const tree = &in->gltf->tree;
    const xr_shape *const shape = xr_shape_of(&tree->shapes, tree->arena, spec);
    uint8_t row[sizeof(int64_t)] = {0};
    if (xr_parse_row(shape, values, row, &in->cause))
        xr_add_integer(tree, in->branch, key, xr_load_cell(shape->columns, row));
}

/* The flags after these tell how the source was smoothed and compiled, which no longer holds. */
static int64_t object_flags_in(xr_text words)
{
    int64_t flags = 0;
    for (xr_text word; (word = xr_next_word(&words)).size > 0;) {
        const int32_t bit = xr_word_index(
            "dynamic,progressive,using_lod,hom,multiple_usage,sound_occluder,hq_export", word);
        flags |= bit < 0 ? 0 : 1 << bit;
    }
    return flags;
}

static void add_record(parser *in, xr_text line, bool typed)
{
    xr_tree *const tree = &in->gltf->tree;
    const xr_text path = xr_next_piece(&line, '\t');
    if (!line.data) {
        xr_fail(&in->cause, "expected a path, a TAB and a key");
        return;
    }
    const xr_text name = xr_next_piece(&line, '\t'), values = line.data ? line : xr_text_of("");
    const char *const key = xr_copy(tree->arena, name.data, name.size);
    const xr_kind kind = !typed                              ? XR_WORDS
                         : xr_word_index(STRINGS, name) >= 0 ? XR_STRING
                         : xr_word_index(ASSETS, name) >= 0  ? XR_ASSET
                         : xr_is(name, "text")               ? XR_TEXT
                                                             : XR_WORDS;
    enter(in, path);
    if (xr_is(name, "columns") || xr_is(name, "empty"))
        return;
    if (typed && xr_is(name, "object_flags"))
        xr_add_integer(tree, in->branch, key, object_flags_in(values));
    else if (typed && xr_word_index(INTEGERS, name) >= 0)
        add_number(in, key, "s64", values);
    else if (typed && xr_is(name, "flags"))
        add_number(in, key, "u32 " XR_MOTION_FLAGS, values);
    else if (typed && xr_is(name, "kind"))
        add_number(in, key, "u8 =fx,cycle", values);
    else
        xr_add_string(tree, in->branch, key, kind,
                      kind == XR_WORDS ? xr_copy(tree->arena, values.data, values.size)
                                       : unescaped(in, values, xr_spelling_of(kind)));
}

xr_node *xr_gltf_records(xr_gltf *gltf, const xr_json *owner, bool typed)
{
    const xr_json *const lines = xr_json_get(xr_json_get(owner, "extras"), "xr");
    if (!lines || lines->kind != XR_JSON_STRING || !lines->text[0])
        return NULL;
    parser in = {.gltf = gltf, .root = XR_NEW(gltf->import->arena, xr_node, 1)};
    in.root->key = ".";
    for (xr_text rest = xr_text_of(lines->text); rest.data;) {
        add_record(&in, xr_next_piece(&rest, '\n'), typed);
        if (xr_failed(&in.cause))
            XR_GLTF_REFUSE(gltf, lines, "%s; correct or delete the custom property `xr`",
                           in.cause.text);
        if (!xr_gltf_ok(gltf))
            return NULL;
    }
    return in.root;
}

xr_node *xr_first_with_records(xr_node *root)
{
    while (xr_first(root) && root->first->kind == XR_BRANCH)
        root = root->first;
    return root;
}

const char *xr_gltf_property(const xr_gltf *gltf, const xr_json *owner, const char *key,
                             const char *otherwise)
{
    const xr_text text = xr_gltf_text(xr_json_get(owner, "extras"), key);
    const char *const name = xr_game_name(gltf->import, text);
    return name[0] ? xr_with_backslashes(gltf->import->arena, xr_text_of(name)) : otherwise;
}

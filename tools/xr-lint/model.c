/* Compiled models and their meshes. */
#include "lint.h"

#include "formats/ogf.h"

#include <math.h>

enum { NAME_BUFFER = 256, PATH_BUFFER = 520, MOST_REFS = 47, MOST_REFS_IN_SOC = 3 };

static int64_t type_of(const xr_node *visual)
{
    return xr_get_integer(xr_branch(visual, "header"), "type");
}

static bool is_skeleton(int64_t type)
{
    return type == XR_OGF_SKELETON_ANIM || type == XR_OGF_SKELETON_RIGID;
}

static bool is_skinned(int64_t type)
{
    return type == XR_OGF_SKINNED_PLAIN || type == XR_OGF_SKINNED_PROGRESSIVE;
}

const xr_node *motion_refs_in_effect(const lint *file)
{
    const xr_node *const old = xr_branch(file->root, "motion_refs_soc");
    if (type_of(file->root) != XR_OGF_SKELETON_ANIM)
        return NULL;
    return old || file->run->is_soc ? old : xr_branch(file->root, "motion_refs");
}

bool plays_own_motions(const lint *file)
{
    return type_of(file->root) == XR_OGF_SKELETON_ANIM && !motion_refs_in_effect(file);
}

static void check_vertex_count(lint *file, const xr_node *vertices, size_t most)
{
    if (vertices && vertices->count > most)
        REPORT(file, "vertex_count", vertices, "there are %u vertices; at most %zu can be drawn",
               vertices->count, most);
}

void check_detail_model(lint *file, const xr_node *model)
{
    check_length(file, xr_record(model, "shader"), NAME_BUFFER);
    check_length(file, xr_record(model, "texture"), NAME_BUFFER);
    check_vertex_count(file, xr_record(model, "vertex"), UINT16_MAX + 1);
    if (xr_record(model, "index"))
        REPORT(file, "index_count", model, "the number of indices is no multiple of 3");
}

/* The `width` floats from the column `first` on are packed into small integers for drawing. */
static void check_range(lint *file, const xr_node *vertices, const char *first, size_t width,
                        float most)
{
    const xr_column *const column = xr_column_named(vertices->shape, first);
    for (size_t row = 0; column && row < vertices->count; row++) {
        const uint8_t *const at = xr_row(vertices, row) + column->offset;
        for (size_t i = 0; i < width; i++) {
            const float value = xr_f32(at + i * sizeof(float));
            if (fabsf(value) <= most)
                continue;
            xr_report(&file->checker, "vertex_range", vertices, row,
                      "%s is %g, and is drawn as no more than %g either way", column[i].name,
                      (double)value, (double)most);
            return;
        }
    }
}

static void check_skinned_vertices(lint *file, const xr_node *branch)
{
    const char *const layout = xr_get_string(branch, "layout");
    if (xr_word_index("link1,link2,link3,link4", xr_text_of(layout)) < 0)
        REPORT(file, "vertex_format", branch, "no released game skins the layout %s", layout);
    else if (file->run->is_soc && layout[4] > '2')
        REPORT(file, "vertex_weights", branch, "a vertex has %c weights; soc takes 2", layout[4]);
    else if (file->run->is_soc && strcmp(xr_get_string(branch, "tag"), "short") == 0)
        REPORT(file, "vertex_format", branch, "the tag is short; soc knows only the long one");
    const xr_node *const vertices = xr_record(branch, "vertex");
    if (vertices) {
        check_range(file, vertices, "x", 3, 12);
        check_range(file, vertices, "u", 2, 16);
    }
}

static void check_mesh(lint *file, const xr_node *mesh, int64_t type)
{
    const xr_node *const vertices = xr_branch(mesh, "vertices");
    const bool is_progressive = type == XR_OGF_PROGRESSIVE || type == XR_OGF_SKINNED_PROGRESSIVE;
    check_vertex_count(file, xr_record(vertices, "vertex"), (size_t)UINT16_MAX + !is_progressive);
    if (is_progressive && !xr_record(xr_branch(mesh, "windows"), "window"))
        REPORT(file, "window_range", mesh, "a progressive mesh needs at least one window");
    if (!is_skinned(type)) {
        if (strcmp(xr_get_string(vertices, "layout"), "fvf") != 0)
            REPORT(file, "vertex_format", vertices, "a static mesh has skinned vertices");
        return;
    }
    check_skinned_vertices(file, vertices);
    if (xr_full_detail(mesh).triangles > UINT16_MAX)
        REPORT(file, "triangle_count", xr_branch(mesh, "indices"),
               "there are %zu triangles; hits and decals reach only the first 65,536",
               xr_full_detail(mesh).triangles);
}

static void check_visual(lint *file, const xr_node *visual, bool is_in_skeleton)
{
    const xr_node *const header = xr_branch(visual, "header");
    const int64_t type = type_of(visual);
    if (!header || !check_version(file, header, 4, 4))
        return;
    if (type > XR_OGF_TREE_PROGRESSIVE ||
        (type > XR_OGF_TREE_PLAIN && type < XR_OGF_SKELETON_RIGID))
        REPORT(file, "model_type", header, "type %d cannot be loaded from a file", (int)type);
    else if (is_in_skeleton && !is_skinned(type))
        REPORT(file, "model_type", header, "the child of a skeleton must be a skinned mesh");
    if (xr_record(header, "raw"))
        REPORT(file, XR_UNREADABLE, header, "the chunk is longer than 44 bytes");
    if (xr_branch(visual, "vertex_container") || xr_branch(visual, "index_container"))
        REPORT(file, "version", visual, "the vertex and index containers are obsolete");
    check_length(file, xr_record(xr_branch(visual, "material"), "texture"), NAME_BUFFER);
    check_length(file, xr_record(xr_branch(visual, "material"), "shader"), NAME_BUFFER);
    if (xr_branch(visual, "vertices"))
        check_mesh(file, visual, type);
    XR_BRANCHES (child, xr_branch(visual, "children"))
        check_visual(file, child, is_skeleton(type));
}

static void check_motion_refs(lint *file, const xr_node *list)
{
    const bool is_one_string = strcmp(list->key, "motion_refs_soc") == 0;
    const size_t most = file->run->is_soc ? MOST_REFS_IN_SOC : MOST_REFS;
    size_t count = 0, size = 0;
    XR_RECORDS (name, list, "motion_ref") {
        count += name->text[0] != '\0';
        size += strlen(name->text) + 1;
        if (!is_one_string && !name->text[0])
            REPORT(file, "motion_refs", name, "a reference is empty");
        if (!is_one_string)
            check_length(file, name, PATH_BUFFER);
    }
    if (count == 0)
        REPORT(file, "no_motions", list, "the list of references names no file");
    if (is_one_string && count > most)
        REPORT(file, "motion_refs", list, "there are %zu references; this form takes %zu", count,
               most);
    if (is_one_string && size > PATH_BUFFER)
        REPORT(file, "name_length", list, "the references have %zu bytes; at most %d fit", size - 1,
               PATH_BUFFER - 1);
}

static void check_motion_source(lint *file)
{
    const xr_node *const refs = motion_refs_in_effect(file);
    const xr_node *const own = xr_branch(file->root, "params");
    const xr_node *const newer = xr_branch(file->root, "motion_refs");
    if (refs)
        check_motion_refs(file, refs);
    else if (own && plays_own_motions(file))
        check_compiled_motions(file);
    else if (plays_own_motions(file))
        REPORT(file, "no_motions", newer, "%s",
               newer ? "soc does not read this form of references"
                     : "the type is skeleton_anim, but there are no motions and no references");
    if (own && !plays_own_motions(file))
        REPORT(file, "unused_motions", own, "the model's own motions are not loaded, as %s",
               refs ? "it has references" : "its type is not skeleton_anim");
    const xr_node *const lists[] = {xr_branch(file->root, "motion_refs_soc"), newer};
    for (size_t i = 0; i < XR_COUNT(lists); i++)
        if (lists[i] != refs && xr_get_string(lists[i], "motion_ref")[0] &&
            (own || !plays_own_motions(file)))
            REPORT(file, "unused_motions", lists[i], "the game does not follow these references");
}

void check_model(lint *file)
{
    const xr_node *const bones = xr_branch(file->root, "bones");
    const xr_node *const lod = xr_branch(file->root, "lod");
    check_visual(file, file->root, false);
    if (xr_get_integer(xr_branch(file->root, "header"), "version") != 4 ||
        !is_skeleton(type_of(file->root)))
        return;
    check_skeleton(file, bones);
    XR_BRANCHES (bone, bones)
        check_length(file, xr_record(bone, "name"), NAME_BUFFER);
    if (strcmp(xr_get_string(bones, "layout"), "plain") == 0)
        REPORT(file, "bind_pose", bones, "chunk 0x10 (ik) is missing, so the pose is arbitrary");
    if (file->run->is_soc && xr_count_branches(bones) == 64)
        REPORT(file, "debug_build", bones, "there are 64 bones; a debug build of soc takes 63");
    check_length(file, xr_record(lod, "lod_ref"), PATH_BUFFER);
    if (xr_branch_from(xr_first(lod)) && !file->run->is_soc)
        REPORT(file, "lod_form", lod, "the LOD model is embedded; cop needs the name of a file");
    check_userdata(file);
    check_motion_source(file);
    check_bone_materials(file, bones);
}

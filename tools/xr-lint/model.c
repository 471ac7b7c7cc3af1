/* Checks a compiled model (.ogf). It is a tree of visuals: a visual is a mesh, or else a skeleton
 * or a plain group (hierarchy) that has further visuals as its children. */
#include "lint.h"

#include "formats/ogf.h"
#include "model/read.h"

static bool loads(const xr_node *visual, const char *label)
{
    return xr_branch(visual, label) && !is_skipped(visual, xr_text_of(label));
}

static bool check_type(lint *file, const xr_node *visual, bool is_in_skeleton)
{
    const xr_node *const header = xr_branch(visual, "header");
    const int64_t type = type_of(visual);
    if (type > XR_OGF_SKINNED_PLAIN && !is_skeleton(type))
        return REPORT(file, "model_type", header,
                      "the type is %s, which the game cannot load as a model, since it is for "
                      "levels or for internal use; export a model instead",
                      type_name(file, visual));
    if (is_in_skeleton && !is_skinned(type))
        return REPORT(file, "model_type", header,
                      "the child of a skeleton is of type %s, and the game crashes unless it is a "
                      "skinned mesh; export the model again from its source",
                      type_name(file, visual));
    if (!is_in_skeleton && is_skinned(type))
        return REPORT(
            file, "model_type", header,
            "the skinned mesh is not the child of a skeleton, so the game crashes when it draws "
            "it; give the model bones and the type skeleton_rigid or skeleton_anim");
    if (loads(visual, "geometry") || loads(visual, "child_links"))
        return REPORT(file, "model_type", visual,
                      "the model points into the geometry of a level instead of holding its own, "
                      "so the game cannot load it alone; export the model from its source");
    return true;
}

void check_containers(lint *file, const xr_node *visual)
{
    if (loads(visual, "index_container") || loads(visual, "vertex_container"))
        REPORT(
            file, "version", visual,
            "the game aborts on the obsolete vertex and index containers; export the model again");
}

static void check_header(lint *file, const xr_node *visual)
{
    const xr_node *const header = xr_branch(visual, "header");
    check_exact_size(file, header);
    if (xr_get_integer(header, "shader_id") != 0)
        REPORT(file, "shader_range", header,
               "shader_id is %d, so the game takes that shader of whatever level is loaded, and "
               "crashes if there is none; set it to 0",
               (int)xr_get_integer(header, "shader_id"));
    check_containers(file, visual);
}

static void check_root_is_first(lint *file, const xr_node *bones)
{
    const xr_node *const first = xr_branch_from(xr_first(bones));
    if (xr_get_string(first, "parent")[0])
        REPORT(file, "root_order", first,
               "bone 0 is `%s`, not the root, and a spawned model poses only bone 0 and its "
               "descendants; " REBUILDING " puts the root first",
               escaped(file, xr_get_string(first, "name")));
}

static void check_compiled_skeleton(lint *file, const xr_node *bones, xr_extent extent)
{
    xr_model skeleton = {0};
    const bool is_sound = check_skeleton(file, bones);
    xr_read_skeleton(&skeleton, file->arena, is_sound ? bones : NULL);

    if (strcmp(xr_get_string(bones, "layout"), "plain") == 0)
        REPORT(file, "bind_pose", bones,
               "chunk 0x10 (ik) is missing, so the bind pose is random; export the model again");
    else if (is_sound)
        check_bone_bounds(file, &skeleton, extent);
    if (is_sound)
        check_root_is_first(file, bones);
    const size_t count = xr_count_branches(bones), most = file->game->most_bones_in_debug_build;
    if (count > most && count <= XR_MOST_BONES)
        REPORT(file, "debug_build", bones,
               "there are %zu bones, and a debug build of %s stops at more than %zu; remove one to "
               "use that build",
               count, file->game->name, most);
}

/* Returns the extent of the visual's vertices. It is empty if the bounds were reported, so that the
 * same fault is not reported again for the parent. */
static xr_extent check_visual(lint *file, const xr_node *visual, bool is_in_skeleton)
{
    const xr_node *const header = xr_branch(visual, "header");
    const int64_t type = type_of(visual);
    xr_extent extent = XR_NO_EXTENT;
    if (!header || !check_version(file, header, 4, 4) || !check_type(file, visual, is_in_skeleton))
        return extent;
    check_header(file, visual);
    if (is_group(type)) {
        /* The game loads the material of a group, though it never draws it. */
        if (xr_record(xr_branch(visual, "material"), "shader"))
            check_material(file, xr_branch(visual, "material"), true);
        if (xr_count_branches(xr_branch(visual, "children")) == 0)
            REPORT(file, "empty_mesh", visual,
                   "the list of meshes is empty, or wrongly marked as compressed, so there is "
                   "nothing to draw; export the model again");
        else if (xr_record(xr_branch(visual, "children"), "raw"))
            WARN(file, "item_gap", xr_branch(visual, "children"),
                 "the list goes on with bytes that are not the next mesh, and loading stops there; "
                 "export the model again");
        XR_BRANCHES (child, xr_branch(visual, "children")) {
            const xr_extent part = check_visual(file, child, is_skeleton(type));
            if (!is_empty(part)) {
                xr_extend(&extent, part.low);
                xr_extend(&extent, part.high);
            }
        }
    } else {
        extent = check_mesh(file, visual);
    }
    if (is_in_skeleton)
        check_skinned_bounds(file, header, extent);
    else if (!check_bounds(file, header, extent))
        extent = XR_NO_EXTENT;
    if (is_skeleton(type))
        check_compiled_skeleton(file, xr_branch(visual, "bones"), extent);
    return extent;
}

/* A model with bones may name a simpler one, its LOD model, which the game draws from a distance.
 * That may have a LOD model in turn. A chain this long counts as a circle. */
enum { LONGEST_CHAIN = 32 };

typedef struct {
    const char *problem; /* why the file cannot be loaded as a model, or NULL */
    const char *lod;     /* the name of its own LOD model, or empty */
} lod_model;

static const void *summarise_lod(xr_arena *keep, const xr_file *asset, const char *problem)
{
    const xr_node *const root = asset->tree.root;
    const char *const name = xr_get_string(xr_branch(root, "lod"), "lod_ref");
    lod_model *const model = XR_NEW(keep, lod_model, 1);
    *model = (lod_model){xr_branch(root, "header") ? NULL : problem,
                         is_skeleton(type_of(root)) ? copy_string(keep, name) : ""};
    return model;
}

static bool check_chain(lint *file, const xr_node *record)
{
    const char *name = record->text;
    for (size_t length = 0; name[0]; length++) {
        const xr_asset_file *const asset = find_asset(file, XR_REF_LOD, name);
        if (!asset)
            break;
        const lod_model *const model =
            summary_of(file, asset, XR_FORMATS(&xr_ogf_format), summarise_lod);
        if (model->problem)
            return REPORT(
                file, "lod_ref", record,
                "the LOD model `%s` cannot be loaded (%s), so the game aborts; replace it",
                escaped(file, name), escaped_path(file, model->problem));
        if (length == LONGEST_CHAIN)
            return REPORT(
                file, "lod_ref", record,
                "the LOD references that start with `%s` go round in a circle, so the game loads "
                "them until it crashes; remove the reference from the LOD model",
                escaped(file, record->text));
        name = model->lod;
    }
    return true;
}

static void check_lod(lint *file)
{
    const xr_node *const lod = xr_branch(file->root, "lod");
    const xr_node *const record = xr_record(lod, "lod_ref");
    /* A chunk without even a line end has no bytes, and counts as absent. */
    if (record && !record->text[0] && strcmp(xr_get_string(lod, "newline"), "none") == 0 &&
        !xr_record(lod, "raw"))
        return;
    check_length(file, record, XR_NAME_BUFFER);
    if (xr_branch_from(xr_first(lod)) && file->game->has_lod_refs)
        REPORT(file, "lod_form", lod,
               "the LOD model is embedded, but %s reads this chunk as the name of a file; name one "
               "with xr-set -i lod_ref=NAME FILE",
               file->game->name);
    else if (record && xr_trim(xr_text_of(record->text)).size == 0)
        REPORT(file, "lod_ref", record,
               "the name of the LOD model is empty, so the game aborts when it looks for the file; "
               "name one, or delete the records of lod");
    else if (record)
        check_chain(file, record);
    if (record && !file->game->has_lod_refs)
        WARN(file, "lod_form", lod,
             "the LOD model is given by name, but unpatched %s reads this chunk as an embedded "
             "model; " PORTING_MODEL ", which leaves the LOD model out",
             file->game->name, file->game->name);
}

void check_model(lint *file)
{
    check_visual(file, file->root, false);
    if (xr_get_integer(xr_branch(file->root, "header"), "version") != 4 ||
        !is_skeleton(type_of(file->root)))
        return;
    check_lod(file);
    check_userdata(file);
    check_motion_source(file);
}

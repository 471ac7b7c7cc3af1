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
                      "the type is %d, which the game cannot load as a model, since it is for "
                      "levels or for internal use; export a model instead",
                      (int)type);
    if (is_in_skeleton && !is_skinned(type))
        return REPORT(file, "model_type", header,
                      "the child of a skeleton is of type %d, and the game crashes unless it is a "
                      "skinned mesh; compile the model again",
                      (int)type);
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
               "descendants; compile the model again, which puts the root first",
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

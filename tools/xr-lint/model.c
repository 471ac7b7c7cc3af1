/* Compiled models: which visuals they are made of, and what a skeleton adds. */
#include "lint.h"

#include "formats/ogf.h"
#include "model/read.h"

int64_t type_of(const xr_node *visual)
{
    return xr_get_integer(xr_branch(visual, "header"), "type");
}

bool is_skeleton(int64_t type)
{
    return type == XR_OGF_SKELETON_ANIM || type == XR_OGF_SKELETON_RIGID;
}

static bool is_group(int64_t type)
{
    return is_skeleton(type) || type == XR_OGF_HIERARCHY;
}

bool is_skinned(int64_t type)
{
    return type == XR_OGF_SKINNED_PLAIN || type == XR_OGF_SKINNED_PROGRESSIVE;
}

bool is_progressive(int64_t type)
{
    return type == XR_OGF_PROGRESSIVE || type == XR_OGF_SKINNED_PROGRESSIVE;
}

bool is_passed_over(const xr_node *visual, xr_text label)
{
    const int64_t type = type_of(visual);
    if (!xr_branch(visual, "header") || (xr_is(label, "windows") && is_progressive(type)))
        return false;
    if (xr_is(label, "motion_refs") && xr_branch(visual, "motion_refs_soc"))
        return true;
    return xr_word_index("windows,impostor,tree,window_container,fast_path", label) >= 0 ||
           (!is_skeleton(type) && xr_word_index("bones,userdata,lod", label) >= 0) ||
           (type != XR_OGF_SKELETON_ANIM &&
            xr_word_index("motion_refs,motion_refs_soc", label) >= 0) ||
           (is_skinned(type) && xr_is(label, "vertex_container")) ||
           xr_word_index(is_group(type)
                             ? "vertices,indices,geometry,vertex_container,index_container"
                             : "children,child_links",
                         label) >= 0;
}

static bool loads(const xr_node *visual, const char *label)
{
    return xr_branch(visual, label) && !is_passed_over(visual, xr_text_of(label));
}

static bool check_type(lint *file, const xr_node *visual, bool is_in_skeleton)
{
    const xr_node *const header = xr_branch(visual, "header");
    const int64_t type = type_of(visual);
    if (type > XR_OGF_SKINNED_PLAIN && !is_skeleton(type))
        REPORT(file, "model_type", header,
               "type %d belongs to a level or to the running game; export a model instead",
               (int)type);
    else if (is_in_skeleton && !is_skinned(type))
        REPORT(file, "model_type", header,
               "the child of a skeleton is of type %d, and the game crashes unless it is a skinned "
               "mesh; compile the model again",
               (int)type);
    else if (!is_in_skeleton && is_skinned(type))
        REPORT(file, "model_type", header,
               "the skinned mesh is not the child of a skeleton, so the game crashes when it draws "
               "it; give the model bones and the type skeleton_rigid or skeleton_anim");
    else if (loads(visual, "geometry") || loads(visual, "child_links"))
        REPORT(file, "model_type", visual,
               "it points into the geometry of a level instead of holding its own; export the "
               "model from its source");
    else
        return true;
    return false;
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
               "shader_id is %d, which the game looks up unchecked among the shaders of whatever "
               "level is loaded; set it to 0",
               (int)xr_get_integer(header, "shader_id"));
    check_containers(file, visual);
}

static void check_bone_order(lint *file, const xr_node *bones)
{
    const xr_node *const first = xr_branch_from(xr_first(bones));
    if (xr_get_string(first, "parent")[0])
        REPORT(file, "root_order", first,
               "bone 0 is `%s`, not the root, and a spawned model poses only bone 0 and its "
               "descendants; compile the model again, which puts the root first",
               shown(file, xr_get_string(first, "name")));
}

static void check_compiled_skeleton(lint *file, const xr_node *bones, xr_extent extent)
{
    xr_model skeleton = {0};
    const bool is_sound = check_skeleton(file, bones);
    xr_read_skeleton(&skeleton, file->job->arena, is_sound ? bones : NULL);
    if (strcmp(xr_get_string(bones, "layout"), "plain") == 0)
        REPORT(file, "bind_pose", bones,
               "chunk 0x10 (ik) is missing, so the pose is arbitrary; export the model again");
    else if (is_sound)
        check_bone_bounds(file, &skeleton, extent);
    if (is_sound)
        check_bone_order(file, bones);
    if (file->run->is_soc && xr_count_branches(bones) == XR_MOST_BONES)
        REPORT(file, "debug_build", bones,
               "there are %d bones, which stops a debug build of soc; remove one to use that build",
               XR_MOST_BONES);
}

/* Returns the extent of its vertices, or none once its bounds have been reported. */
static xr_extent check_visual(lint *file, const xr_node *visual, bool is_in_skeleton)
{
    const xr_node *const header = xr_branch(visual, "header");
    const int64_t type = type_of(visual);
    xr_extent extent = XR_NO_EXTENT;
    if (!header || !check_version(file, header, 4, 4) || !check_type(file, visual, is_in_skeleton))
        return extent;
    check_header(file, visual);
    if (is_group(type)) {
        if (xr_record(xr_branch(visual, "material"),
                      "shader")) /* it is loaded, though never drawn */
            check_material(file, xr_branch(visual, "material"), true);
        if (xr_count_branches(xr_branch(visual, "children")) == 0)
            REPORT(file, "empty_mesh", visual,
                   "the list of meshes is empty, or wrongly marked as compressed; export the model "
                   "again");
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
        check_part_bounds(file, header, extent);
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

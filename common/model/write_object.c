/* Writes the neutral model and its motions as the records of an .object, the SDK's source model. */
#include "model/write.h"

#include "formats/edit.h"
#include "model/write_object_mesh.h"

enum { OBJECT_VERSION = 16, BONE_VERSION = 2, DYNAMIC = 1, PROGRESSIVE = 2, FVF = 0x112 };
/* These flags are copied. The higher ones describe the source's smoothing, which is made anew. */
enum { PORTABLE_FLAGS = 0x7f };

typedef struct {
    const xr_mesh *mesh; /* the first mesh with this material */
    const char *name;    /* NULL until a face has it */
    uint32_t *faces;     /* of the mesh being written */
    size_t face_count;
} surface;

typedef struct {
    xr_tree tree;
    const xr_object_source *source;
    xr_warnings *warnings;
    surface *surfaces; /* two for each material: one-sided, then two-sided */
    size_t material_count;
    xr_names materials, surface_names;
} writer;

static uint32_t material_of(writer *out, const xr_mesh *mesh)
{
    const uint32_t number = xr_number_key(
        &out->materials, xr_sprintf(out->tree.arena, "%s\n%s\n%s\n%s\n%s", mesh->texture,
                                    mesh->shader, xr_get_string(mesh->surface, "name"),
                                    xr_get_string(mesh->surface, "compiler_shader"),
                                    xr_get_string(mesh->surface, "game_material")));
    if (number == out->material_count) {
        surface *const sides = &out->surfaces[2 * out->material_count++];
        sides[0].mesh = sides[1].mesh = mesh;
    }
    return number;
}

/* Returns a name that no other surface has, cut well short of the SDK's XR_SURFACE_BUFFER. */
static const char *new_surface_name(writer *out, const xr_mesh *mesh)
{
    const char *const slash = strrchr(mesh->texture, '\\');
    const char *const texture = slash ? slash + 1 : mesh->texture;
    const char *const wanted =
        xr_sprintf(out->tree.arena, "%.100s",
                   xr_string_or(mesh->surface, "name", *texture ? texture : "surface"));
    const char *name = wanted;
    while (xr_names_find(&out->surface_names, name))
        name = xr_sprintf(out->tree.arena, "%s_%u", wanted,
                          ++xr_names_add(&out->surface_names, wanted)->value + 1);
    xr_names_add(&out->surface_names, name);
    return name;
}

static void add_face_lists(writer *out, xr_node *lists, const xr_source_mesh *mesh)
{
    for (size_t face = 0; face < mesh->face_count; face++)
        out->surfaces[mesh->faces[face].surface].face_count++;
    for (uint32_t face = 0; face < mesh->face_count; face++) {
        surface *const own = &out->surfaces[mesh->faces[face].surface];
        if (!own->faces) {
            own->name = own->name ? own->name : new_surface_name(out, own->mesh);
            own->faces = XR_NEW(out->tree.arena, uint32_t, own->face_count);
            xr_node *const list = xr_add_branch(&out->tree, lists, own->name);
            xr_add_string(&out->tree, list, "surface", XR_STRING, own->name);
            xr_add_table(&out->tree, list, "face_index", "u32", own->faces, own->face_count);
        }
        *own->faces++ = face;
        if (--own->face_count == 0)
            own->faces = NULL;
    }
}

static void add_meshes(writer *out)
{
    typedef struct {
        xr_weld_input *items;
        size_t count;
    } group; /* the meshes that are welded into one */
    const xr_model *const model = out->source->model;
    xr_arena *const arena = out->tree.arena;
    size_t count = 0;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next)
        count++;
    out->surfaces = XR_NEW(arena, surface, 2 * count);
    group *const groups = XR_NEW(arena, group, count);
    xr_names keys = {.arena = arena};
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        const char *const key =
            xr_sprintf(arena, "%d%s", mesh->has_normals, model->bone_count > 0 ? "" : mesh->name);
        group *const own = &groups[xr_number_key(&keys, key)];
        XR_APPEND(arena, *own, (xr_weld_input){mesh, material_of(out, mesh)});
    }
    xr_node *const meshes = xr_add_branch(&out->tree, out->tree.root, "meshes");
    for (const group *own = groups; own < groups + keys.count; own++) {
        const char *const name = own->items->mesh->name[0] ? own->items->mesh->name : "mesh";
        xr_source_mesh mesh;
        xr_weld_points(&mesh, arena, own->items, own->count, model->bone_count > 0, out->warnings);
        xr_weld_edges(&mesh, arena, out->source->game->smooths_by_edge_flags);
        if (mesh.face_count > 0)
            add_face_lists(out, xr_add_source_mesh(&out->tree, meshes, name, &mesh, model), &mesh);
    }
}

static void add_surfaces(writer *out)
{
    xr_tree *const tree = &out->tree;
    const char *const usual_shader = out->source->model->bone_count ? "models\\model" : "default";
    xr_node *const surfaces = xr_add_branch(tree, tree->root, "surfaces");
    for (size_t i = 0; i < 2 * out->material_count; i++) {
        const xr_mesh *const mesh = out->surfaces[i].mesh;
        if (!out->surfaces[i].name)
            continue;
        xr_node *const item = xr_add_branch(tree, surfaces, out->surfaces[i].name);
        xr_add_string(tree, item, "name", XR_STRING, out->surfaces[i].name);
        xr_add_string(tree, item, "shader", XR_ASSET, *mesh->shader ? mesh->shader : usual_shader);
        xr_add_string(tree, item, "compiler_shader", XR_ASSET,
                      xr_string_or(mesh->surface, "compiler_shader", "default"));
        xr_add_string(tree, item, "game_material", XR_ASSET,
                      xr_string_or(mesh->surface, "game_material", "default"));
        xr_add_string(tree, item, "texture", XR_ASSET, mesh->texture);
        xr_add_string(tree, item, "uv_map", XR_STRING, XR_UV_MAP);
        xr_add_integer(tree, item, "surface_flags", (int64_t)(i % 2));
        xr_add_integer(tree, item, "fvf", FVF);
        xr_add_integer(tree, item, "uv_count", 1);
    }
}

static void add_bones(xr_tree *tree, const xr_model *model)
{
    xr_node *const bones = xr_add_branch(tree, tree->root, "bones");
    for (const xr_bone *bone = model->bones; bone < model->bones + model->bone_count; bone++) {
        const float length =
            xr_record(bone->records, "length") ? xr_get_float(bone->records, "length") : 0.5F;
        xr_node *const item = xr_add_branch(tree, bones, bone->name);
        xr_add_integer(tree, item, "version", BONE_VERSION);
        xr_add_string(tree, item, "name", XR_STRING, bone->name);
        xr_add_string(tree, item, "parent", XR_STRING,
                      bone->parent == XR_NO_PARENT ? "" : model->bones[bone->parent].name);
        xr_add_string(tree, item, "weight_map", XR_STRING, bone->name);
        xr_add_vec3(tree, item, "bind_offset", bone->local.position);
        xr_add_vec3(tree, item, "bind_rotation", xr_bind_angles(bone));
        xr_add_floats(tree, item, "length", &length, 1);
        xr_add_branch(tree, item, "name_copy");
        xr_add_bone_physics(tree, item, bone->records, true);
        xr_add_bone_mass(tree, item, bone->records);
    }
}

/* Once a motion is out of its .object, only the order of its tracks tells which bone a number
 * means. Returns it unchanged unless it has a track for each bone, in the model's order. */
static xr_motion with_tracks_in_sdk_order(xr_arena *arena, xr_motion motion, const xr_model *model,
                                          const uint32_t *numbers)
{
    if (motion.track_count != model->bone_count)
        return motion;
    xr_track *const tracks = XR_NEW(arena, xr_track, motion.track_count);
    for (size_t i = 0; i < motion.track_count; i++) {
        if (!xr_same_name(motion.tracks[i].bone, model->bones[i].name))
            return motion;
        tracks[numbers[i]] = motion.tracks[i];
    }
    motion.tracks = tracks;
    return motion;
}

/* An fx motion starts at a bone. A compiled one gives the bone's index in the model, but an .object
 * gives the SDK's number for it. */
static void add_motions(xr_tree *tree, const xr_object_source *source)
{
    const uint32_t *const numbers = xr_sdk_numbers(tree->arena, source->model);
    xr_node *const motions = xr_add_branch(tree, tree->root, "motions");
    for (size_t i = 0; i < source->motion_count; i++) {
        xr_motion motion = source->motions[i];
        const bool is_effect = xr_motion_flags(motion.records) & XR_MOTION_FX;
        if (is_effect)
            motion = with_tracks_in_sdk_order(tree->arena, motion, source->model, numbers);
        xr_add_source_motion(tree, motions, &motion, true);
        xr_node *const item = motions->last;
        const size_t bone = (size_t)xr_get_integer(item, "bone_or_part");
        if (is_effect && xr_record(motion.records, "frames") && bone < source->model->bone_count)
            xr_copy_values(xr_record(item, "bone_or_part"),
                           xr_add_integer(tree, &(xr_node){0}, "", numbers[bone]));
    }
}

static int64_t flags_for(const xr_object_source *source)
{
    int64_t flags =
        xr_get_integer(xr_holder_of_object_flags(source->like), "object_flags") & PORTABLE_FLAGS;
    flags |= source->model->bone_count > 0 ? DYNAMIC : 0;
    flags |= xr_branch(source->like, "windows") ? PROGRESSIVE : 0;
    XR_BRANCHES (child, xr_branch(source->like, "children"))
        flags |= xr_branch(child, "windows") ? PROGRESSIVE : 0;
    return flags;
}

xr_node *xr_write_object(xr_arena *arena, const xr_object_source *source, xr_warnings *warnings)
{
    writer out = {.source = source,
                  .warnings = warnings,
                  .materials.arena = arena,
                  .surface_names.arena = arena};
    xr_tree *const tree = &out.tree;
    const xr_model *const model = source->model;
    const xr_node *const like = source->like;
    const xr_node *const partitions = source->partitions ? source->partitions : like;
    xr_node *const root = xr_start_records(tree, arena, &xr_object_format);
    xr_add_integer(tree, root, "version", OBJECT_VERSION);
    xr_add_userdata(tree, root, like);
    xr_add_string(tree, xr_add_branch(tree, root, "lod"), "lod_ref", XR_ASSET,
                  xr_get_string(xr_branch(like, "lod"), "lod_ref"));
    xr_add_integer(tree, root, "object_flags", flags_for(source));
    add_meshes(&out);
    add_surfaces(&out);
    if (model->bone_count > 0)
        add_bones(tree, model);
    if (source->motion_count > 0)
        add_motions(tree, source);
    xr_add_motion_refs(tree, root, xr_motion_refs_to_keep(arena, like), source->game);
    if (model->bone_count > 0 && xr_has_partitions(partitions))
        xr_add_partitions(tree, root, model, partitions, false, warnings);
    xr_node *const description = xr_add_branch(tree, root, "description");
    xr_add_string(tree, description, "layout", XR_WORDS, "time32");
    xr_add_authors(tree, description, like);
    return root;
}

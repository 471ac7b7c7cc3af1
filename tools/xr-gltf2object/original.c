/* Reads the original file that --like names, and finds the surface that a material stands for. */
#include "restore.h"

#include "model/maths_grouping.h"
#include "model/read.h"
#include "model/write.h"

static const char *name_of(const xr_node *surface)
{
    return xr_string_or(surface, "name", xr_get_string(surface, "texture"));
}

static const char *description_of(xr_arena *arena, const xr_node *surface)
{
    return xr_sprintf(arena, "%s\n%s", name_of(surface), xr_get_string(surface, "shader"));
}

static void index_texture(original *like, size_t number)
{
    const xr_node *const surface = like->surfaces[number];
    const char *const name = xr_without_folders(xr_get_string(surface, "texture"));
    xr_named *const entry = xr_names_add(&like->textures, name);
    if (entry->value == 0)
        entry->value = (uint32_t)number + 1;
    else if (!xr_same_name(xr_get_string(surface, "shader"),
                           xr_get_string(like->surfaces[entry->value - 1], "shader")))
        xr_names_add(&like->doubtful, name);
}

/* The names and their order are those that xr-ogf2gltf gives. */
static void index_materials(original *like, xr_arena *arena)
{
    size_t count = 0;
    for (const xr_mesh *mesh = like->model.meshes; mesh; mesh = mesh->next)
        count++;
    like->surfaces = XR_NEW(arena, const xr_node *, count);
    count = 0;
    for (const xr_mesh *mesh = like->model.meshes; mesh; mesh = mesh->next) {
        const xr_node *const surface = xr_has_format(&like->file, "object")
                                           ? mesh->surface
                                           : xr_branch(mesh->records->parent, "material");
        if (xr_number_key(&like->descriptions, description_of(arena, surface)) < count)
            continue;
        like->surfaces[count] = surface;
        index_name(&like->materials, name_of(surface), count);
        index_texture(like, count++);
    }
}

bool load_original(xr_job *job, const char *path, xr_warnings *warnings, original *like)
{
    xr_error cause = {0};
    *like = (original){.bones = start_name_index(job->arena),
                       .materials = start_name_index(job->arena),
                       .descriptions.arena = job->arena,
                       .textures.arena = job->arena,
                       .doubtful.arena = job->arena,
                       .seen = start_name_index(job->arena),
                       .warnings = warnings};
    if (!xr_load_path(job->arena, path, XR_FORMATS(&xr_ogf_format, &xr_object_format), &like->file,
                      &cause))
        return xr_fail(&job->error, "--like %s", cause.text);
    if (!xr_read_model(&like->file, &like->model, &cause))
        return xr_fail(&job->error, "--like %s: %s", path, cause.text);
    for (size_t i = 0; i < like->model.bone_count; i++)
        index_name(&like->bones, like->model.bones[i].name, i);
    index_materials(like, job->arena);
    return true;
}

const xr_node *find_surface(void *context, const char *material, const char *picture,
                            const xr_node *recorded)
{
    original *const like = context;
    /* xr's own glTF repeats a name where the original does, so those get their numbers here. */
    const char *const name = index_name(&like->seen, material, 0);
    const xr_named *const described =
        recorded
            ? xr_names_find(&like->descriptions, description_of(like->textures.arena, recorded))
            : NULL;
    const int32_t exact =
        described ? (int32_t)described->value - 1 : find_exact_name(&like->materials, name);
    if (exact != NOT_FOUND)
        return like->surfaces[exact];
    const int32_t numbered = find_numbered_name(&like->materials, name);
    const xr_named *const textured =
        xr_names_find(&like->textures, xr_without_folders(picture[0] ? picture : material));
    const xr_node *const surface = numbered != NOT_FOUND ? like->surfaces[numbered]
                                   : textured            ? like->surfaces[textured->value - 1]
                                                         : NULL;
    xr_add_warning(
        like->warnings, !surface,
        "materials match none of the original's by name or picture, so they get no shader "
        "from it");
    xr_add_warning(
        like->warnings,
        surface &&
            xr_names_find(&like->doubtful, xr_without_folders(xr_get_string(surface, "texture"))),
        "materials are renamed or copied, and the original has several shaders for their "
        "texture; check which they got with xr-dump -k shader");
    return surface;
}

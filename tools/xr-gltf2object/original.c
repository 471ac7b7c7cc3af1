/* Reading the file that --like names, and finding its materials. */
#include "restore.h"

#include "model/weld.h"
#include "model/write_parts.h"

static const char *last_name(const char *asset)
{
    const char *name = asset + strlen(asset);
    while (name > asset && xr_fold((uint8_t)name[-1]) != '\\')
        name--;
    return name;
}

/* The names and their order are those that xr-ogf2gltf gives. */
static void index_materials(original *like, xr_arena *arena)
{
    size_t count = 0;
    for (const xr_mesh *mesh = like->model.meshes; mesh; mesh = mesh->next)
        count++;
    xr_names different = {.arena = arena};
    like->surfaces = XR_NEW(arena, const xr_node *, count);
    count = 0;
    for (const xr_mesh *mesh = like->model.meshes; mesh && like->surfaces; mesh = mesh->next) {
        const char *const name = xr_string_or(mesh->surface, "name", mesh->texture);
        if (xr_number_key(&different, xr_sprintf(arena, "%s\n%s", name, mesh->shader)) != count)
            continue;
        like->surfaces[count] = xr_has_format(&like->file, "object")
                                    ? mesh->surface
                                    : xr_branch(mesh->records->parent, "material");
        index_name(&like->materials, name, count++);
        xr_named *const texture = xr_names_add(&like->textures, last_name(mesh->texture));
        if (texture && texture->value == 0)
            texture->value = (uint32_t)count;
    }
}

bool load_original(xr_job *job, const char *path, xr_losses *losses, original *like)
{
    xr_error cause = {0};
    *like = (original){.bones = start_name_index(job->arena),
                       .materials = start_name_index(job->arena),
                       .textures.arena = job->arena,
                       .losses = losses};
    if (!xr_load_path(job->arena, path, &like->file, &cause))
        return xr_fail(&job->error, "--like %s", cause.text);
    if (!xr_has_format(&like->file, "ogf,object"))
        return xr_fail(&job->error,
                       "--like %s: its format is %s; name the .ogf or .object that was exported",
                       path, like->file.format->name);
    if (!xr_read_model(&like->file, &like->model, &cause))
        return xr_fail(&job->error, "--like %s: %s", path, cause.text);
    for (size_t i = 0; i < like->model.bone_count; i++)
        index_name(&like->bones, like->model.bones[i].name, i);
    index_materials(like, job->arena);
    return !job->arena->failed || xr_fail(&job->error, "out of memory");
}

const xr_node *find_surface(void *context, const char *material, const char *picture)
{
    const original *const like = context;
    const int32_t named = find_numbered_name(&like->materials, material);
    const xr_named *const textured =
        xr_names_find(&like->textures, last_name(picture[0] ? picture : material));
    const int32_t found = named != NOT_FOUND ? named
                          : textured         ? (int32_t)textured->value - 1
                                             : NOT_FOUND;
    xr_add_loss(like->losses, found == NOT_FOUND,
                "materials match none of the original's by name or picture, so they get no shader "
                "from it");
    return found == NOT_FOUND ? NULL : like->surfaces[found];
}

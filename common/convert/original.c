#include "convert/original.h"

#include "model/maths_grouping.h"
#include "model/read.h"
#include "model/write.h"

#include <stdlib.h>

enum { LONGEST_NAME = 63, SUFFIX_SIZE = 4 };

xr_name_index xr_start_name_index(xr_arena *arena)
{
    return (xr_name_index){.items.arena = arena, .counts.arena = arena};
}

/* Returns the name that Blender gives to copy `number` of `name`, where the first is number 0. */
static const char *numbered(xr_arena *arena, const char *name, uint32_t number)
{
    size_t length = 0;
    for (size_t size = number > 0 ? SUFFIX_SIZE : 0; name[length]; length++)
        if ((size += (uint8_t)name[length] < 0x80 ? 1 : 2) > LONGEST_NAME)
            break;
    return number > 0 ? xr_sprintf(arena, "%.*s.%03u", (int)length, name, number)
                      : xr_copy(arena, name, length);
}

static void add_once(xr_names *names, const char *name, size_t item)
{
    xr_named *const entry = xr_names_add(names, name);
    if (entry->value == 0)
        entry->value = (uint32_t)item + 1;
}

const char *xr_index_name(xr_name_index *index, const char *name, size_t item)
{
    xr_arena *const arena = index->items.arena;
    xr_named *const count = xr_names_add(&index->counts, numbered(arena, name, 0));
    const char *const given = numbered(arena, name, count->value++);
    add_once(&index->items, name, item);
    add_once(&index->items, given, item);
    return given;
}

int32_t xr_find_exact_name(const xr_name_index *index, const char *name)
{
    const xr_named *const entry = xr_names_find(&index->items, name);
    return entry ? (int32_t)entry->value - 1 : XR_NOT_FOUND;
}

int32_t xr_find_numbered_name(const xr_name_index *index, const char *name)
{
    xr_arena *const arena = index->items.arena;
    const size_t length = strlen(name);
    const int32_t exact = xr_find_exact_name(index, name);
    if (exact != XR_NOT_FOUND || !xr_match_pattern("?*.[0-9][0-9][0-9]", name, XR_MATCH_SETS))
        return exact;
    const char *const stem = xr_copy(arena, name, length - SUFFIX_SIZE);
    const xr_named *const count = xr_names_find(&index->counts, stem);
    if (!count)
        return XR_NOT_FOUND;
    /* A second import into one scene goes on counting where the first has stopped. */
    const uint32_t number = (uint32_t)strtoul(name + length - 3, NULL, 10) % count->value;
    return xr_find_exact_name(index, numbered(arena, stem, number));
}

static const char *name_of(const xr_node *surface)
{
    return xr_string_or(surface, "name", xr_get_string(surface, "texture"));
}

static const char *description_of(xr_arena *arena, const xr_node *surface)
{
    return xr_sprintf(arena, "%s\n%s", name_of(surface), xr_get_string(surface, "shader"));
}

/* The names and their order are those that xr-ogf2gltf gives. */
static void index_materials(xr_original *like, xr_arena *arena)
{
    for (const xr_mesh *mesh = like->model.meshes; mesh; mesh = mesh->next) {
        const xr_node *const surface = xr_has_format(&like->file, "object")
                                           ? mesh->surface
                                           : xr_branch(mesh->records->parent, "material");
        const size_t number = like->surfaces.count;
        if (xr_number_key(&like->descriptions, description_of(arena, surface)) < number)
            continue;
        XR_APPEND(arena, like->surfaces, surface);
        xr_index_name(&like->materials, name_of(surface), number);
        const char *const texture = xr_without_folders(xr_get_string(surface, "texture"));
        add_once(&like->textures, texture, number);
        const xr_node *const first = like->surfaces.items[xr_find_number(&like->textures, texture)];
        if (!xr_same_name(xr_get_string(surface, "shader"), xr_get_string(first, "shader")))
            xr_names_add(&like->doubtful, texture);
    }
}

bool xr_load_original(xr_job *job, const char *path, xr_warnings *warnings, xr_original *like)
{
    xr_error cause = {0};
    *like = (xr_original){.bones = xr_start_name_index(job->arena),
                          .materials = xr_start_name_index(job->arena),
                          .descriptions.arena = job->arena,
                          .textures.arena = job->arena,
                          .doubtful.arena = job->arena,
                          .seen = xr_start_name_index(job->arena),
                          .warnings = warnings};
    if (!xr_load_path(job->arena, path, XR_FORMATS(&xr_ogf_format, &xr_object_format), &like->file,
                      &cause))
        return xr_fail(&job->error, "--like %s", cause.text);
    if (!xr_read_model(&like->file, &like->model, &cause))
        return xr_fail(&job->error, "--like %s: %s", path, cause.text);
    for (size_t i = 0; i < like->model.bone_count; i++)
        xr_index_name(&like->bones, like->model.bones[i].name, i);
    index_materials(like, job->arena);
    return true;
}

const xr_node *xr_find_original_surface(void *context, const char *material, const char *picture,
                                        const xr_node *recorded)
{
    xr_original *const like = context;
    /* xr's own glTF repeats a name where the original does, so those get their numbers here. */
    const char *const name = xr_index_name(&like->seen, material, 0);
    const xr_named *const described =
        recorded
            ? xr_names_find(&like->descriptions, description_of(like->textures.arena, recorded))
            : NULL;
    const int32_t exact =
        described ? (int32_t)described->value - 1 : xr_find_exact_name(&like->materials, name);
    if (exact != XR_NOT_FOUND)
        return like->surfaces.items[exact];
    const int32_t copied = xr_find_numbered_name(&like->materials, name);
    const xr_named *const textured =
        xr_names_find(&like->textures, xr_without_folders(picture[0] ? picture : material));
    const xr_node *const surface = copied != XR_NOT_FOUND ? like->surfaces.items[copied]
                                   : textured ? like->surfaces.items[textured->value - 1]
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

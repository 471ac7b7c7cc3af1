/* This chooses each mesh's material and loads its texture. A model holds only the names of its
 * shaders, so how a surface blends is guessed from those. */
#include "base/cleanup.h"
#include "compress/crc32.h"
#include "subject.h"

/* All the textures of one picture together have at most this many texels. */
enum { MOST_TEXELS = 64 << 20 };

typedef struct {
    const texture *as[ALPHA_MODES];
    bool is_missing;
} known_texture;

/* Each of the `globs` ends in a NUL, and an empty one ends the list. */
static bool has_shader(const xr_mesh *mesh, const char *globs)
{
    for (; *globs; globs += strlen(globs) + 1)
        if (xr_glob(globs, mesh->shader))
            return true;
    return false;
}

static bool is_named(const xr_mesh *mesh, const char *name)
{
    return mesh->material && strcmp(mesh->material, name) == 0;
}

static alpha_mode alpha_mode_of(const xr_mesh *mesh)
{
    if (has_shader(mesh, "*lightplanes*\0*laser*\0*glow*\0*flare*\0*lightning*\0"))
        return GLOWING;
    const xr_transparency kind = xr_transparency_of(mesh);
    return kind == XR_BLENDED ? BLENDED : kind == XR_ALPHA_TESTED ? CUT_OUT : SOLID;
}

/* Without a texture, parts are told apart by shades of clay, and collision materials by hues. */
static xr_vec3 plain_rgb(const xr_mesh *mesh)
{
    static const uint32_t clays[] = {0xb4aca0, 0xa3a9b0, 0xb8a691, 0x9fa69b, 0xaaa3a3, 0x979ea8};
    static const uint32_t hues[] = {0xb9a583, 0x7f9fbd, 0xbd8a78, 0x8fae85, 0xa892b8, 0xc2b46e,
                                    0x79b0aa, 0xbd8fa3, 0x9a9a9a, 0x8a8fc0, 0xc49a62};
    if (is_named(mesh, "grass_slots") || has_shader(mesh, "*leaf*\0details?*\0"))
        return linear_rgb(0x7c9c5c);
    if (is_named(mesh, "faces"))
        return linear_rgb(0xd04838);
    const char *const name = mesh->material ? mesh->material : mesh->texture;
    const uint32_t hash = xr_crc32(0, (xr_bytes){(const uint8_t *)name, strlen(name)});
    return linear_rgb(mesh->material ? hues[hash % XR_COUNT(hues)] : clays[hash % XR_COUNT(clays)]);
}

static material plain_material(const xr_mesh *mesh)
{
    const alpha_mode use = alpha_mode_of(mesh);
    const colour plain = use == GLOWING   ? (colour){linear_rgb(0xffe090), 0.08F}
                         : use == BLENDED ? (colour){linear_rgb(0x86b4d4), 0.4F}
                                          : (colour){plain_rgb(mesh), 1};
    return (material){.plain = plain, .alpha_mode = use, .is_unlit = use == GLOWING};
}

/* The full-size image is freed at once, since a level has hundreds of textures. */
static const texture *load(xr_job *job, staging *how, const piece *part, size_t most_texels)
{
    xr_arena scratch = {0};
    xr_push_cleanup(xr_release_arena, &scratch);
    xr_image image;
    const texture *const made =
        xr_load_texture(job, &how->sources, part->mesh->texture, most_texels, &scratch, &image)
            ? make_texture(job->arena, image, part->material.alpha_mode, most_texels)
            : NULL;
    xr_pop_cleanup();
    return made;
}

static void add_textures(xr_job *job, staging *how, piece *pieces, size_t count)
{
    xr_names names = {.arena = job->arena}; /* to places in `known`, plus 1 */
    for (size_t i = 0; i < count; i++) {
        const char *const name = pieces[i].mesh->texture;
        xr_named *const entry = name[0] ? xr_names_add(&names, name) : NULL;
        if (entry && !entry->value)
            entry->value = (uint32_t)names.count;
    }
    known_texture *const known = XR_NEW(job->arena, known_texture, names.count);
    const size_t most_texels =
        xr_min(16 * xr_max(how->pixels, 1 << 14), MOST_TEXELS / xr_max(names.count, 1));
    for (size_t i = 0; i < count; i++) {
        const xr_named *const entry = xr_names_find(&names, pieces[i].mesh->texture);
        known_texture *const one = entry ? &known[entry->value - 1] : NULL;
        material *const surface = &pieces[i].material;
        if (!one || one->is_missing)
            continue;
        if (!one->as[surface->alpha_mode])
            one->as[surface->alpha_mode] = load(job, how, &pieces[i], most_texels);
        surface->texture = one->as[surface->alpha_mode];
        one->is_missing = !surface->texture;
        surface->is_unlit |= surface->texture && has_shader(pieces[i].mesh, "*selflight*\0");
    }
}

void choose_materials(xr_job *job, staging *how, const xr_file *file, stage *set)
{
    piece *const pieces = set->pieces.items;
    for (size_t i = 0; i < set->pieces.count; i++) {
        const xr_mesh *const mesh = pieces[i].mesh;
        pieces[i].material = plain_material(mesh);
        /* Helper geometry, which the game does not draw, is translucent so as not to hide the
         * level. */
        if (mesh->material && (is_named(mesh, "portals") || xr_has_format(file, "level")))
            pieces[i].material =
                (material){.plain = {plain_rgb(mesh), 0.5F}, .alpha_mode = BLENDED};
    }
    if (!how->no_textures)
        add_textures(job, how, pieces, set->pieces.count);
}

/* Chooses the entry that draws a mesh: a shader, its texture and any light maps. A shader reads one
 * layout of vertices, so the two must be chosen together. */
#include "level.h"

#include "model/compile.h"
#include "record/escape.h"

/* Each of the `globs` ends in a NUL, and an empty one ends the list. */
static bool is_among(const char *shader, const char *globs)
{
    for (; *globs; globs += strlen(globs) + 1)
        if (xr_glob(globs, shader))
            return true;
    return false;
}

static bool is_for_trees(const char *shader)
{
    return is_among(shader, "flora?*\0*objects_lod*\0");
}

/* A shader's name is all that is known of it. */
static bool needs_light_map(const char *shader)
{
    const xr_level_shader *const known = xr_find_level_shader(shader);
    return known && known->needs_light_map;
}

/* The last two kinds are for models and for grass. */
static bool is_for_level_meshes(const char *shader)
{
    return shader[0] && !is_for_trees(shader) && !is_among(shader, "models?*\0details?*\0");
}

static bool suits_vertex_light(const char *shader)
{
    return is_for_level_meshes(shader) && !needs_light_map(shader);
}

/* Terrain has one light map and other meshes have two, so their shaders cannot be swapped. */
static bool suits_light_maps(const char *shader, const char *exported)
{
    return is_for_level_meshes(shader) &&
           (needs_light_map(shader) || !xr_find_level_shader(shader)) &&
           xr_glob("levels?*", shader) == xr_glob("levels?*", exported);
}

static const xr_node *light_maps_of(const xr_mesh *mesh)
{
    const xr_node *const base = xr_record(mesh->shader_entry, "texture");
    return base ? xr_record_from(base->next, "texture") : NULL;
}

/* Only the vertices of a tree have a sway, and it is 0 only at the foot. */
static bool was_tree(const xr_mesh *mesh)
{
    const uint32_t *const at = mesh->indices;
    return mesh->baked[at[0]].sway + mesh->baked[at[1]].sway + mesh->baked[at[2]].sway > 0;
}

/* The games' own levels pair shaders and light maps in ways that their names do not suggest, such
 * as def_aref without any. So a shader is judged by its name only if the user has changed it. */
bool has_own_light(const xr_mesh *mesh, bool is_tree)
{
    const char *const shader = mesh->shader;
    if (!mesh->baked || !mesh->shader_entry || !shader[0] || mesh->triangle_count == 0 ||
        mesh->baked[mesh->indices[0]].sky == XR_NOT_BAKED)
        return false;
    const char *const exported = xr_get_string(mesh->shader_entry, "shader");
    const bool is_unchanged = strcmp(shader, exported) == 0;
    if (light_maps_of(mesh))
        return !is_tree && (is_unchanged || suits_light_maps(shader, exported));
    if (is_tree)
        return was_tree(mesh) ? is_unchanged || is_for_trees(shader)
                              : is_unchanged && is_for_trees(shader);
    return !was_tree(mesh) &&
           (is_unchanged ? !xr_glob("flora?*", shader) : suits_vertex_light(shader));
}

static void check_names(level *work, const char *shader, const char *texture, size_t size)
{
    if (size >= XR_SHADER_ENTRY_BUFFER || strlen(texture) >= XR_TEXTURE_BUFFER ||
        strchr(texture, ','))
        xr_fail(&work->job->error,
                "the game cannot load the texture `%.200s` with the shader `%.200s`: a texture's "
                "name has no comma and at most %d letters, and both together %d; rename it",
                xr_escaped(work->arena, texture, XR_AS_ASSET),
                xr_escaped(work->arena, shader, XR_AS_ASSET), XR_TEXTURE_BUFFER - 1,
                XR_SHADER_ENTRY_BUFFER - 1);
    if (work->entry_numbers.count > MOST_SHADER_ENTRIES)
        xr_fail(&work->job->error, "a level holds at most %d materials; use fewer",
                MOST_SHADER_ENTRIES);
}

uint32_t entry_number(level *work, const char *shader, const char *texture, const xr_node *more)
{
    const char *key = xr_sprintf(work->arena, "%s/%s", shader, texture);
    for (const xr_node *map = more; map; map = xr_record_from(map->next, "texture"))
        key = xr_sprintf(work->arena, "%s,%s", key, map->text);
    const size_t known = work->entry_numbers.count;
    const uint32_t number = xr_number_key(&work->entry_numbers, key);
    if (number == known) {
        check_names(work, shader, texture, strlen(key));
        xr_node *const entry =
            xr_add_branch(&work->records, work->shaders, xr_sprintf(work->arena, "%u", number + 1));
        xr_add_string(&work->records, entry, "shader", XR_ASSET, shader);
        xr_add_string(&work->records, entry, "texture", XR_ASSET, texture);
        if (xr_glob("level_lods*", texture) || xr_glob("terrain?terrain*", texture))
            XR_APPEND(work->arena, work->own_textures, texture);
        for (const xr_node *map = more; map; map = xr_record_from(map->next, "texture"))
            XR_APPEND(work->arena, work->own_textures,
                      xr_add_copy(&work->records, entry, map)->text);
    }
    return number + 1; /* entry 0 stands for no shader */
}

static const char *shader_by_alpha(const xr_mesh *mesh, bool is_tree)
{
    static const char *const vertex_lit[] = {
        [XR_OPAQUE] = "def_shaders\\def_vertex",
        [XR_ALPHA_TESTED] = "def_shaders\\def_aref_v",
        [XR_BLENDED] = "def_shaders\\def_trans_v",
    };
    const xr_transparency alpha = xr_transparency_of(mesh);
    if (is_tree)
        return alpha == XR_OPAQUE ? "flora\\trunk_wave" : "flora\\leaf_wave";
    return vertex_lit[alpha];
}

void choose_shader(level *work, const xr_mesh *mesh, bool is_tree, batch *kind)
{
    const bool is_lit = has_own_light(mesh, is_tree);
    const xr_node *const light_maps = is_lit ? light_maps_of(mesh) : NULL;
    const bool loses_light_maps = light_maps && work->relights;
    const bool suits = is_lit    ? !loses_light_maps
                       : is_tree ? is_for_trees(mesh->shader)
                                 : suits_vertex_light(mesh->shader);
    xr_add_warning(work->warnings, loses_light_maps,
                   "meshes lose their light maps, and get the coarser light of vertices");
    /* The reader has given these shaders to new materials with alpha. */
    const bool is_chosen = mesh->shader_entry ||
                           !is_among(mesh->shader, "def_shaders?def_aref\0def_shaders?def_trans\0");
    xr_add_warning(work->warnings, !is_lit && !suits && mesh->shader[0] && is_chosen,
                   "meshes get the shader of a new mesh, since theirs needs a light map that they "
                   "lack, or is for another kind of model");
    kind->needs_light = !is_lit || (work->relights && !is_tree);
    kind->layout = is_tree ? TREE : light_maps && !work->relights ? LIGHT_MAPPED : VERTEX_LIT;
    kind->entry = entry_number(work, suits ? mesh->shader : shader_by_alpha(mesh, is_tree),
                               mesh->texture, kind->layout == LIGHT_MAPPED ? light_maps : NULL);
}

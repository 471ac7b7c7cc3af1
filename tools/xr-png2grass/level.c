/* Reads what grass needs of a level: the ground from its collision, and the sun and the shadows
 * from what the player sees. */
#include "grass.h"

#include "base/cleanup.h"
#include "formats/level.h"
#include "game/game_materials.h"
#include "model/daylight.h"
#include "model/read.h"

/* The y of the normal on a slope of 80 degrees. What is steeper is a wall. */
#define LEAST_UPWARD 0.17F
enum { SUN_CONTROLLER = 1 };

typedef struct {
    xr_job *job;
    xr_places *folder;
    xr_game_materials materials;
    grass_level *level;
    struct {
        xr_blocker *items;
        size_t count;
    } blockers;
} loading;

/* Leaves the file without a tree if the folder does not have it. */
static bool load_file(const loading *work, const char *name, const xr_format *format, xr_file *file)
{
    xr_job *const job = work->job;
    const xr_asset_file *const asset = xr_find_asset(work->folder, name, &job->error);
    xr_error cause = {0};
    *file = (xr_file){0};
    if (!asset)
        return !xr_failed(&job->error);
    return xr_load_asset(asset, XR_FORMATS(format), job->arena, file, &job->error) &&
           (xr_has_sound_geometry(file, &cause) ||
            xr_fail(&job->error, "%s: %s", asset->path, cause.text));
}

static void add_triangle(loading *work, ground_triangle triangle, bool is_passable)
{
    const xr_vec3 *const at = triangle.corners;
    if (!xr_is_triangle(at[0], at[1], at[2]))
        return;
    for (size_t corner = 0; corner < 3; corner++)
        xr_extend(&work->level->box, at[corner]);
    if (!is_passable && xr_face_normal(at[0], at[1], at[2]).y >= LEAST_UPWARD)
        XR_APPEND(work->job->arena, work->level->ground, triangle);
    if (!work->level->casters)
        XR_APPEND(work->job->arena, work->blockers,
                  (xr_blocker){{at[0], at[1], at[2]}, is_passable ? 0.5F : 0});
}

static void read_collision(loading *work, const xr_node *collision)
{
    const xr_node *const vertices = xr_record(collision, "vertex");
    const xr_node *const triangles = xr_record(collision, "triangle");
    if (!vertices || !triangles)
        return;
    const xr_column *const material = xr_column_named(triangles->shape, "material_id");
    for (size_t i = 0; i < triangles->count; i++) {
        ground_triangle triangle;
        for (size_t corner = 0; corner < 3; corner++)
            memcpy(&triangle.corners[corner],
                   xr_row(vertices, (size_t)xr_cell(triangles, i, corner)), sizeof(xr_vec3));
        const uint32_t id = material ? (uint32_t)xr_load_cell(material, xr_row(triangles, i)) : 0;
        add_triangle(work, triangle, xr_game_material_with_id(&work->materials, id).is_passable);
    }
}

/* Of several suns, the game takes the last. */
static xr_vec3 sun_of(const xr_node *root)
{
    xr_vec3 sun = XR_USUAL_SUN;
    XR_BRANCHES (light, xr_branch(root, "lights"))
        if (xr_get_integer(light, "controller") == SUN_CONTROLLER)
            sun = xr_unit(xr_get_vec3(light, "direction"), XR_USUAL_SUN);
    return sun;
}

/* Leaves the level without casters if one of the two files is missing. */
static bool load_visuals(const loading *work, xr_file *visuals)
{
    xr_job *const job = work->job;
    xr_file geom;
    if (!load_file(work, "level", &xr_level_format, visuals) ||
        !load_file(work, "level.geom", &xr_geom_format, &geom))
        return false;
    const xr_node *const root = visuals->tree.root;
    const xr_node *const buffers =
        root && xr_level_version(root) <= XR_LAST_LEVEL_WITH_BUFFERS ? root : geom.tree.root;
    work->level->sun_direction = sun_of(root);
    if (!root || !buffers)
        return true;
    xr_model model = {0};
    if (!xr_read_level(&model, job->arena, root, buffers, false, &(size_t){0}, &job->error))
        return false;
    work->level->casters = xr_shadow_casters(job->arena, &model);
    return true;
}

static bool load_geometry(loading *work)
{
    xr_job *const job = work->job;
    grass_level *const level = work->level;
    xr_file visuals, cform;
    if (!load_file(work, "level.cform", &xr_cform_format, &cform) || !load_visuals(work, &visuals))
        return false;
    /* The oldest levels hold their collision themselves. */
    const xr_node *const collision =
        cform.tree.root ? cform.tree.root : xr_branch(visuals.tree.root, "collision");
    if (!collision)
        return xr_fail(&job->error, "there is no level.cform in it to take the ground from; give "
                                    "--level the folder of a compiled level");
    read_collision(work, collision);
    if (level->ground.count == 0)
        return xr_fail(&job->error,
                       "its collision has no solid triangle that faces up, so there is no ground");
    if (!xr_is_within(level->box.low, XR_WORLD_REACH) ||
        !xr_is_within(level->box.high, XR_WORLD_REACH))
        return xr_fail(
            &job->error,
            "its collision reaches more than %d m from the origin; xr-lint finds the vertex",
            XR_WORLD_REACH);
    if (!work->materials.file)
        xr_say(job, "gamemtl.xr is not found, so water and bushes count as ground; say where to "
                    "look with -G");
    if (!level->casters) {
        xr_say(job, "%s is not found, so the shadows are those of the collision",
               visuals.tree.root ? "level.geom" : "the file `level`");
        level->casters = xr_build_ray_tree(job->arena, work->blockers.items, work->blockers.count);
    }
    return true;
}

static void release_places(void *places)
{
    xr_places_close(places);
}

bool load_level(xr_job *job, xr_gamedata *gamedata, const char *path, grass_level *level)
{
    const char *const name = job->name;
    const char *folder = xr_status_of(path).is_file ? xr_folder_of(job->arena, path) : path;
    folder = folder[0] ? folder : ".";
    *level = (grass_level){folder, XR_NO_EXTENT, .casters = NULL};
    job->name = folder;
    if (!xr_is_folder(folder))
        return xr_fail(&job->error,
                       "there is no such folder; give --level the folder that has level.cform");
    xr_places *const game = xr_job_places(job, gamedata);
    loading work = {job, .level = level};
    if (!game || !xr_load_game_materials(game, job->arena, &work.materials, &job->error))
        return false;
    work.folder = xr_places_open((xr_strings){&folder, 1}, &job->error);
    if (!work.folder)
        return false;
    xr_push_cleanup(release_places, work.folder);
    const bool done = load_geometry(&work);
    xr_pop_cleanup();
    job->name = done ? name : folder;
    return done;
}

xr_slot_grid grid_over(const grass_level *level)
{
    const xr_vec3 low = xr_scale(level->box.low, 1.0F / XR_SLOT_METRES);
    const xr_vec3 high = xr_scale(level->box.high, 1.0F / XR_SLOT_METRES);
    return (xr_slot_grid){.version = 3,
                          .offset_x = -(int64_t)floorf(low.x),
                          .offset_z = -(int64_t)floorf(low.z),
                          .columns = (size_t)(floorf(high.x) - floorf(low.x)) + 1,
                          .rows = (size_t)(floorf(high.z) - floorf(low.z)) + 1};
}

/* xr-gltf2level builds a compiled level from a glTF scene. This file reads the options, runs the
 * steps that level.h lists, and writes the files. */
#include "level.h"

#include "cli/gamedata.h"
#include "formats/level.h"
#include "record/escape.h"

typedef struct {
    xr_gamedata gamedata;
    xr_gltf_choices choices;
    bool relights;
    float longest_edge;
} settings;

typedef LIST(xr_new_file) file_list;

/* Returns the path of a file in the level's folder, as the disk spells it, or NULL. */
static const char *find_in_folder(xr_job *job, const char *name)
{
    const char *folder = job->tool->directory;
    xr_error ignored = {0};
    xr_places *const places =
        xr_is_folder(folder) ? xr_places_open((xr_strings){&folder, 1}, &ignored) : NULL;
    if (!places)
        return NULL;
    const xr_asset_file *const found = xr_find_asset(places, name, &ignored);
    const char *const path =
        found && !found->archive ? xr_sprintf(job->arena, "%s", found->path) : NULL;
    xr_places_close(places);
    return path;
}

/* A file from Windows may be spelled LEVEL.GEOM, and must be replaced, not doubled. */
static void add_file(xr_job *job, file_list *files, const char *name, xr_bytes bytes)
{
    const char *const old = find_in_folder(job, name);
    XR_APPEND(
        job->arena, *files,
        (xr_new_file){old ? old : xr_join_path(job->arena, job->tool->directory, name), bytes});
}

static bool add_packed(xr_job *job, file_list *files, const char *name, const xr_node *root)
{
    xr_file packed;
    if (!root || !xr_pack_tree(root, job->arena, job->encoder, &packed, &job->error))
        return false;
    const char *const copy = xr_copy(job->arena, packed.bytes.data, packed.bytes.size);
    add_file(job, files, name, (xr_bytes){(const uint8_t *)copy, packed.bytes.size});
    return true;
}

static void start_level(level *work)
{
    xr_tree *const records = &work->records;
    xr_node *const root = xr_start_records(records, work->arena, &xr_level_format);
    xr_node *const header = xr_add_branch(records, root, "header");
    const xr_node *const exported = xr_gltf_records(work->gltf, work->gltf->scene, false);
    const char *const quality = xr_get_string(xr_branch(exported, "header"), "quality");
    xr_add_integer(records, header, "version", XR_LEVEL_VERSION);
    xr_add_string(records, header, "quality", XR_WORDS,
                  quality[0] && !work->relights ? quality : "draft");
    work->shaders = xr_add_branch(records, root, "shaders");
    xr_add_string(records, xr_add_branch(records, work->shaders, "0"), "shader", XR_ASSET, "");
}

static bool build_files(level *work, file_list *files)
{
    xr_job *const job = work->job;
    start_level(work);
    const xr_node *const collision = read_scene(work) ? make_collision(work) : NULL;
    if (!collision)
        return false;
    const xr_buckets portals_of_sectors = add_portals(work);
    const xr_vec3 sun_direction = add_lights(work);
    add_glows(work);
    if (!is_sound(work))
        return false;
    for (size_t i = 0; i < work->all_batches.count; i++)
        finish_batch(work, work->all_batches.items[i]);
    if (!job->tool->dry_run)
        bake_light(work, sun_direction);
    geometry *const geom = start_geometry(work->arena);
    add_sectors(work, add_visuals(work, geom), portals_of_sectors);
    const xr_node *const occluders = make_occluders(work);
    /* With an empty level.geomx, the game casts shadows from the meshes of level.geom. */
    return is_sound(work) && add_packed(job, files, "level", work->records.root) &&
           add_packed(job, files, "level.geom", finish_geometry(geom)) &&
           add_packed(job, files, "level.geomx", finish_geometry(start_geometry(work->arena))) &&
           add_packed(job, files, "level.cform", collision) &&
           (!occluders || add_packed(job, files, "level.hom", occluders));
}

/* A glTF does not carry the textures that the SDK made for this one level. */
static void say_missing_textures(const level *work, xr_places *game)
{
    enum { MOST_NAMED = 4 };
    xr_names seen = {.arena = work->arena};
    const char *names = "";
    size_t count = 0;
    for (size_t i = 0; i < work->own_textures.count; i++) {
        const char *const name = xr_sprintf(work->arena, "%s.dds", work->own_textures.items[i]);
        if (xr_names_add(&seen, name)->value++ || find_in_folder(work->job, name) ||
            xr_find_asset(game, xr_sprintf(work->arena, "textures\\%s", name), &(xr_error){0}))
            continue;
        if (count++ < MOST_NAMED)
            names =
                xr_sprintf(work->arena, "%s %s", names, xr_escaped(work->arena, name, XR_AS_ASSET));
    }
    if (count > 0)
        xr_say(work->job,
               "%s lacks %zu of the level's own textures; copy them from the original level:%s%s",
               work->job->tool->directory, count, names, count > MOST_NAMED ? " and more" : "");
}

static bool convert(xr_job *job)
{
    static const char ltx[] = "; A section [level_map] here would give the level its minimap.\r\n";
    settings *const chosen = job->context;
    xr_warnings warnings = {0};
    xr_import import;
    xr_gltf gltf;
    level work = {job,
                  job->arena,
                  &gltf,
                  &warnings,
                  chosen->relights,
                  chosen->longest_edge,
                  .batch_numbers.arena = job->arena,
                  .entry_numbers = {.arena = job->arena},
                  .sector_count = 1};
    xr_places *const game = xr_job_places(job, &chosen->gamedata);
    file_list files = {0};
    if (!game || !xr_load_game_materials(game, job->arena, &work.materials, &job->error) ||
        !xr_start_import(job, &warnings, &import) || !xr_open_gltf(&gltf, &import))
        return false;
    gltf.choices = &chosen->choices;
    if (!build_files(&work, &files))
        return false;
    if (!find_in_folder(job, "level.ltx"))
        add_file(job, &files, "level.ltx", (xr_bytes){(const uint8_t *)ltx, strlen(ltx)});
    if (!xr_write_together(job, files.items, files.count))
        return false;
    xr_say_warnings(job, &warnings);
    say_missing_textures(&work, game);
    if (work.occluders.count == 0 && find_in_folder(job, "level.hom"))
        xr_say(job,
               "the scene has no occluders, but %s is still there and may hide what should be "
               "seen; delete it",
               find_in_folder(job, "level.hom"));
    return true;
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-gltf2level",
        .usage =
            "-C DIR [--relight] [--max-edge METRES] [--double-sided] [-G PLACE] [-n] [-j N] [FILE]",
        .summary = "Build a compiled level, with its light and collision, from a glTF scene.",
        .example = "xr-gltf2level -C gamedata/levels/yard yard.glb",
    };
    settings chosen = {.choices.is_level = true};
    const char *longest_edge = NULL;
    const xr_option table[] = {
        {'C', "directory", "DIR", "the level's folder", .text = &tool.directory},
        {0, "relight", NULL, "bake the light of all meshes, also of those that have one",
         .flag = &chosen.relights},
        {0, "max-edge", "METRES",
         "subdivide longer edges before baking (default: 2 to 12.8, by the size)",
         .text = &longest_edge},
        {0, "double-sided", NULL, "keep two sides on Blender's opaque materials too",
         .flag = &chosen.choices.double_sided},
        XR_OPTION_GAMEDATA(chosen.gamedata),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    chosen.longest_edge = (float)xr_positive_number(&tool, "max-edge", longest_edge, 0);
    if (longest_edge && chosen.longest_edge < 0.05F)
        xr_usage_error(&tool, "--max-edge must be 0.05 or more, not %s", longest_edge);
    if (!tool.directory)
        xr_usage_error(&tool, "a level is several files; name its folder with -C DIR");
    if (xr_may_be_several_files(tool.operands))
        xr_usage_error(&tool, "a level is built from one glTF file; name only that");
    xr_gamedata_open(&chosen.gamedata, &tool);
    const int status = xr_run_on_paths(&tool, &(xr_work){.on_path = convert, .context = &chosen});
    xr_gamedata_close(&chosen.gamedata);
    return status;
}

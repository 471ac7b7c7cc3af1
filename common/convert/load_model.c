/* Loads any file that has something to show into a model, with the files that complete it. */
#include "base/sort.h"
#include "convert/load.h"

#include "formats/level.h"
#include "model/read.h"

bool xr_is_level_or_editor_scene(const xr_tool *tool, const char *path)
{
    if (tool->format)
        return xr_has_extension(path, tool->format->extensions);
    const xr_format *const format =
        xr_find_format(&tool->formats, xr_identify((xr_bytes){0}, path));
    return format && format->kind & (XR_KIND_LEVEL | XR_KIND_EDITOR_SCENE);
}

/* Returns the path of `name`, in any case, in the folder of the job's input; or NULL. */
static const char *path_beside(xr_job *job, const char *name)
{
    if (strcmp(name, "..") == 0)
        return NULL;
    const char *const folder = xr_folder_of(job->arena, job->name);
    const char *const exact = xr_join_path(job->arena, folder, name);
    if (xr_path_exists(exact))
        return exact;
    const xr_child *child = NULL;
    xr_list_folder(job->arena, folder, &child, &(xr_error){0});
    while (child && !xr_is_any_case(xr_text_of(child->name), name))
        child = child->next;
    return child ? xr_join_path(job->arena, folder, child->name) : NULL;
}

bool xr_load_side_file(xr_job *job, const xr_format *format, xr_file *file, xr_error *error)
{
    if (!job->name)
        return xr_fail(error, "standard input has no level.%s beside it", format->name);
    const char *const name = xr_sprintf(job->arena, "%s.%s", xr_base_name(job->name), format->name);
    const xr_asset_file *const archived =
        xr_archived_file(job, xr_sprintf(job->arena, "%s.%s", job->name, format->name));
    const xr_asset_file asset =
        archived ? *archived : (xr_asset_file){.path = path_beside(job, name)};
    if (!asset.path)
        return xr_fail(error, "%s.%s is not found", job->name, format->name);
    xr_error cause = {0};
    return xr_load_asset(&asset, XR_FORMATS(format), job->arena, file, error) &&
           (xr_has_sound_geometry(file, &cause) ||
            xr_fail(error, "%s: %s", asset.path, cause.text));
}

static void add_side_file(xr_job *job, const xr_format *format, xr_model *model,
                          void (*read)(xr_model *model, xr_arena *arena, const xr_node *root))
{
    xr_file file = {0};
    xr_error cause = {0};
    if (xr_load_side_file(job, format, &file, &cause))
        read(model, job->arena, file.tree.root);
    else
        xr_say(job, "%s", cause.text);
}

static bool load_geom(xr_job *job, const char *given, xr_file *geom)
{
    xr_error cause = {0};
    if (!given)
        return xr_load_side_file(job, &xr_geom_format, geom, &cause) ||
               xr_fail(&job->error, "%s; name the geometry with --geom", cause.text);
    return xr_load_path(job->arena, given, XR_FORMATS(&xr_geom_format), geom, &job->error);
}

static bool is_detail_patch(const xr_node *visual)
{
    const xr_node *const header = xr_branch(visual, "header");
    return xr_get_integer(header, "version") == 3 && xr_get_integer(header, "type") == 6;
}

static bool load_level(xr_job *job, const xr_load_options *options, const xr_file *file,
                       xr_model *model)
{
    const xr_node *const root = file->tree.root, *const collision = xr_branch(root, "collision");
    if (!xr_branch(root, "visuals"))
        return xr_fail(&job->error, "there are no visuals in it; xr-dump -s shows what it has");
    const bool has_buffers = xr_level_version(root) <= XR_LAST_LEVEL_WITH_BUFFERS;
    if (has_buffers && options->geom)
        xr_say(job, "--geom is not used, since a level of this age holds its geometry itself");
    xr_file geom = {0};
    size_t unreached = 0, patches = 0;
    if ((!has_buffers && !load_geom(job, options->geom, &geom)) ||
        !xr_read_level(model, job->arena, root, has_buffers ? root : geom.tree.root,
                       options->baked_light, &unreached, &job->error))
        return false;
    XR_BRANCHES (visual, xr_branch(root, "visuals"))
        patches += is_detail_patch(visual);
    xr_say_count(job, unreached, "visuals belong to no sector, so the game would not draw them");
    xr_say_count(job, patches,
                 "detail patches are left out, since they are sprites and not triangles");
    if (options->collision && collision)
        xr_read_collision(model, job->arena, collision);
    else if (options->collision)
        add_side_file(job, &xr_cform_format, model, xr_read_collision);
    if (options->grass)
        add_side_file(job, &xr_details_format, model, xr_read_grass_slots);
    if (options->portals)
        xr_read_portals(model, job->arena, file->tree.root);
    return true;
}

static void read_objects(xr_job *job, const xr_load_options *options, const xr_file *file,
                         xr_model *model)
{
    xr_read_editor_scene(model, job->arena, file->tree.root);
    if (options->portals)
        xr_read_portals(model, job->arena, file->tree.root);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Lists the .part files of a folder. A class with many objects goes on in .part1, .part2... */
static xr_strings parts_in(xr_job *job, const char *folder)
{
    const xr_child *first = NULL;
    xr_error cause = {0};
    if (!xr_list_folder(job->arena, folder, &first, &cause))
        xr_say(job, "%s", cause.text);
    xr_strings paths = {0};
    for (const xr_child *child = first; child; child = child->next)
        if (!child->is_folder &&
            (xr_glob("*.part", child->name) || xr_glob("*.part[0-9]", child->name) ||
             xr_glob("*.part[0-9][0-9]", child->name)))
            XR_APPEND(job->arena, paths, xr_join_path(job->arena, folder, child->name));
    xr_sort(paths.items, paths.count, sizeof *paths.items, by_name);
    return paths;
}

/* A scene's main file has no objects: they are in the folder of the same name. */
static void add_parts(xr_job *job, const xr_load_options *options, xr_model *model)
{
    const char *const stem = job->name ? xr_with_extension(job->arena, job->name, "") : NULL;
    const char *const folder = stem ? path_beside(job, xr_base_name(stem)) : NULL;
    if (!folder || !xr_is_folder(folder)) {
        xr_say(job,
               "the folder of its parts%s%s is not found; put it beside the scene's file, or name "
               "the .part files",
               stem ? " " : "", stem ? stem : "");
        return;
    }
    const xr_strings paths = parts_in(job, folder);
    for (size_t i = 0; i < paths.count; i++) {
        xr_file part;
        xr_error cause = {0};
        if (xr_load_asset(&(xr_asset_file){.path = paths.items[i]}, XR_FORMATS(&xr_part_format),
                          job->arena, &part, &cause))
            read_objects(job, options, &part, model);
        else
            xr_complain(job, "%s", cause.text);
    }
}

static const xr_model *library_object(xr_job *job, xr_places *library, const char *name)
{
    xr_model *const model = XR_NEW(job->arena, xr_model, 1);
    xr_file file;
    xr_error cause = {0}, problem = {0};
    const xr_asset_file *const asset = xr_find_asset(library, name, &cause);
    if (asset && xr_load_asset(asset, XR_FORMATS(&xr_object_format), job->arena, &file, &cause)) {
        if (xr_read_model(&file, model, &problem))
            return model;
        xr_fail(&cause, "%s: %s", asset->path, problem.text);
    }
    xr_say_missing(job, library, "-L", name, &cause);
    return NULL;
}

/* Gives each placed object its model from the library, loading each model once. */
static bool load_library_objects(xr_job *job, xr_load_options *options, xr_model *model)
{
    size_t count = 0;
    for (const xr_placement *at = model->placements; at; at = at->next)
        count++;
    const xr_model **const objects = XR_NEW(job->arena, const xr_model *, count);
    xr_names known = {.arena = job->arena}; /* each name, with its position in `objects` plus 1 */
    xr_places *const library = xr_job_library(job, &options->gamedata);
    for (xr_placement *at = library ? model->placements : NULL; at; at = at->next) {
        const char *name = xr_get_string(at->records, "reference");
        if (name[0] && !xr_glob("*.object", name))
            name = xr_sprintf(job->arena, "%s.object", name);
        xr_named *const entry = name[0] ? xr_names_add(&known, name) : NULL;
        if (entry && !entry->value) {
            entry->value = (uint32_t)known.count;
            objects[entry->value - 1] = library_object(job, library, name);
        }
        at->model = entry ? objects[entry->value - 1] : NULL;
    }
    return library != NULL;
}

static bool load_scene(xr_job *job, xr_load_options *options, const xr_file *file, xr_model *model)
{
    read_objects(job, options, file, model);
    if (!model->placements && xr_has_format(file, "selection") &&
        xr_branch(file->tree.root, "guid"))
        add_parts(job, options, model);
    return load_library_objects(job, options, model);
}

/* Places a camera where the motion of an .anm starts. */
static bool load_camera(xr_job *job, const xr_file *file, xr_model *model)
{
    const xr_node *const records = xr_branch_from(xr_first(xr_branch(file->tree.root, "motions")));
    xr_motion motion;
    if (!records)
        return xr_fail(&job->error, "there is no motion in it; xr-dump -s shows what it has");
    if (!xr_read_motion(&motion, job->arena, records, &job->error))
        return false;
    xr_placement *const camera = xr_add_placement(model, job->arena, "camera");
    camera->is_camera = true;
    xr_set_placement(camera, xr_pose_at(&motion, motion.tracks, 0), (xr_vec3){1, 1, 1});
    return true;
}

static bool load_meshes(xr_job *job, const xr_file *file, xr_model *model)
{
    if (!xr_read_model(file, model, &job->error))
        return false;
    if (xr_bind_pose_warning(file->tree.root))
        xr_say(job, "%s", xr_bind_pose_warning(file->tree.root));
    xr_say_count(job, model->cut_parents,
                 "bones that are their own ancestors or have an unknown parent become roots");
    xr_say_count(job, xr_count_records(xr_branch(file->tree.root, "child_files"), "child_file"),
                 "meshes that are files of their own are left out");
    return true;
}

static bool load_by_kind(xr_job *job, xr_load_options *options, const xr_file *file,
                         xr_model *model)
{
    const xr_node *const root = file->tree.root;
    if (xr_is_of_kind(file, XR_KIND_LEVEL))
        return load_level(job, options, file, model);
    if (xr_is_of_kind(file, XR_KIND_EDITOR_SCENE))
        return load_scene(job, options, file, model);
    if (xr_is_of_kind(file, XR_KIND_CAMERA_PATH))
        return load_camera(job, file, model);
    if (xr_is_of_kind(file, XR_KIND_COLLISION))
        xr_read_collision(model, job->arena, root);
    else if (xr_is_of_kind(file, XR_KIND_OCCLUDERS))
        xr_read_occluders(model, job->arena, root);
    else if (xr_is_of_kind(file, XR_KIND_FAULTY_GEOMETRY))
        xr_read_faulty_geometry(model, job->arena, root);
    else if (xr_is_of_kind(file, XR_KIND_GRASS))
        xr_read_grass_slots(model, job->arena, root);
    return true;
}

static void say_misplaced(void *job, const xr_fault *fault)
{
    if (xr_word_index("missing_key,vector_values", xr_text_of(fault->rule)) >= 0)
        xr_say(job, "%s: %s, so the object may be misplaced",
               xr_path_of(((xr_job *)job)->arena, fault->node), fault->message);
}

bool xr_load_model(xr_job *job, xr_load_options *options, xr_file *file, xr_model *model)
{
    *model = (xr_model){0};
    xr_load(job, file);
    if (xr_is_of_kind(file, XR_MODEL_KINDS) &&
        !(options->grass_as_slots && xr_is_of_kind(file, XR_KIND_GRASS)))
        return load_meshes(job, file, model);
    if (xr_is_of_kind(file, XR_KIND_EDITOR_SCENE))
        file->format->check(&(xr_checker){job->arena, say_misplaced, job}, file->tree.root);
    return xr_has_sound_geometry(file, &job->error) && load_by_kind(job, options, file, model);
}

#include "convert/export.h"

#include "base/cleanup.h"
#include "cli/guard.h"
#include "exchange/gltf_write.h"
#include "exchange/obj_write.h"
#include "game/asset_name.h"
#include "record/escape.h"

typedef struct {
    xr_job *job;
    const char *path; /* of the result */
    xr_names pngs;    /* the PNG files tried so far, each WRITTEN or FAILED */
} conversion;

enum { WRITTEN = 1, FAILED };

/* Returns false if the extension of the path is that of a format that the tool does not read. */
static bool may_read(const xr_tool *tool, const char *path)
{
    const xr_signature *const named = xr_identify((xr_bytes){0}, path);
    return !xr_has_extension(path, named->extensions) || xr_find_format(&tool->formats, named);
}

static bool keeps_extension(xr_job *job, const xr_file *file)
{
    /* Of files with one stem, only the first in this list drops its extension. */
    static const char ranked[] = ".ogf,.object,.dm,.anm,.level,.part,.group,.txt,.scene";
    if (xr_is_of_kind(file, XR_WORLD_KINDS & ~(XR_KIND_LEVEL | XR_KIND_EDITOR_SCENE)))
        return true;
    const char *const stem = xr_with_extension(job->arena, job->name, "");
    for (xr_text rest = xr_text_of(ranked); rest.data;) {
        const xr_text earlier = xr_next_piece(&rest, ',');
        if (xr_is_any_case(earlier, xr_extension(job->name)))
            break;
        const char *const rival = xr_sprintf(job->arena, "%s%.*s", stem, XR_SHOW(earlier));
        if (may_read(job->tool, rival) && xr_exists_near_input(job, rival))
            return true;
    }
    return false;
}

const char *xr_export_path(xr_job *job, const xr_file *file, const char *extension)
{
    const bool keeps = job->name && job->tool->directory && keeps_extension(job, file);
    const char *const kept = keeps ? xr_extension(job->name) : "";
    return xr_result_path(job, xr_sprintf(job->arena, "%s%s", kept, extension));
}

/* Each visual of a level that is drawn has a light map, vertex colours or a tree's own light. */
static void say_lighting_loss(xr_job *job, const xr_file *file)
{
    size_t count = 0;
    XR_BRANCHES (visual, xr_branch(file->tree.root, "visuals"))
        count += !xr_branch(visual, "child_links");
    xr_say_count(job, count, "visuals lose their baked lighting");
}

static bool put_png(void *context, const char *texture, xr_glb_map map, xr_buffer *out)
{
    const conversion *const state = context;
    xr_export *const export = state->job->context;
    xr_arena pixels = {0};
    xr_push_cleanup(xr_release_arena, &pixels);
    xr_image image;
    const bool found =
        map == XR_COLOUR_MAP
            ? xr_load_texture(state->job, &export->load, texture, SIZE_MAX, &pixels, &image)
        : map == XR_NORMAL_MAP
            ? xr_load_bump_normals(state->job, &export->load, texture, &pixels, &image)
            : xr_load_bump_roughness(state->job, &export->load, texture, &pixels, &image);
    if (found)
        xr_write_png(out, &image);
    xr_pop_cleanup();
    return found;
}

static const char *find_bump(void *context, const char *texture)
{
    const conversion *const state = context;
    xr_export *const export = state->job->context;
    return xr_find_bump(state->job, &export->load, texture);
}

static bool write_png(conversion *state, const char *texture, const char *name)
{
    xr_job *const job = state->job;
    const char *const folder = xr_folder_of(job->arena, state->path);
    const char *const path = xr_join_path(job->arena, folder, name);
    xr_buffer png = {0};
    xr_push_cleanup(xr_release_buffer, &png);
    const bool written = put_png(state, texture, XR_COLOUR_MAP, &png) &&
                         xr_write_with_backup(job, folder, path, xr_contents(&png));
    xr_pop_cleanup();
    return written;
}

/* Writes a texture as PNG beside the OBJ, once, and returns its relative path or NULL. */
static const char *png_for_texture(void *context, const char *texture)
{
    conversion *const state = context;
    xr_arena *const arena = state->job->arena;
    const char *const wanted = xr_sprintf(arena, "%s.png", xr_texture_stem(arena, texture));
    xr_asset_name tidy;
    if (!xr_tidy_name(wanted, &tidy)) {
        xr_say(state->job,
               "the texture %s is left out: its name leads outside the folder, or is too long",
               xr_escaped(arena, texture, XR_AS_ASSET));
        return NULL;
    }
    xr_named *const known = xr_names_add(&state->pngs, xr_name_for_disk(arena, tidy.text));
    if (!known->value)
        known->value = write_png(state, texture, known->name) ? WRITTEN : FAILED;
    return known->value == WRITTEN ? known->name : NULL;
}

/* Returns NULL if the OBJ goes to standard output, a device or a pipe, and so gets no .mtl. */
static const char *mtl_path_beside(xr_job *job, const char *path)
{
    if (strcmp(path, "-") == 0 || xr_is_special(path))
        return NULL;
    const bool is_obj = xr_is_any_case(xr_text_of(xr_extension(path)), ".obj");
    return is_obj ? xr_with_extension(job->arena, path, ".mtl")
                  : xr_sprintf(job->arena, "%s.mtl", path);
}

static bool write_mtl(conversion *state, const xr_model *model, const char *path, bool had_obj)
{
    xr_job *const job = state->job;
    const xr_export *const export = job->context;
    xr_buffer text = {0};
    xr_write_mtl(&text, job->arena, model, export->writes_pngs ? png_for_texture : NULL, state);
    const bool written = (had_obj || xr_keep_backup(job, path, xr_contents(&text),
                                                    "it did not belong to this OBJ")) &&
                         xr_write_result(job, path, xr_contents(&text));
    xr_buffer_free(&text);
    return written;
}

static bool has_geometry(const xr_model *model)
{
    const xr_placement *at = model->placements;
    while (at && !(at->model && at->model->meshes))
        at = at->next;
    return at || model->meshes || model->point_count > 0 || model->edge_count > 0;
}

bool xr_report_nothing_to_show(xr_job *job, const char *message)
{
    if (!job->found)
        return xr_fail(&job->error, "%s", message);
    xr_say(job, "%s", message);
    return true;
}

static void say_obj_losses(xr_job *job, const xr_file *file, const xr_model *model, size_t replaced)
{
    xr_say_count(job, replaced, "values that are NaN or infinite are written as 0");
    xr_say_count(job, model->bone_count, "bones, which OBJ cannot hold, are left out");
    xr_say_count(job, xr_count_branches(xr_branch(file->tree.root, "motions")),
                 "motions, which OBJ cannot hold, are left out");
    size_t count = 0;
    for (const xr_placement *at = model->placements; at; at = at->next)
        count += !at->model && !xr_record(at->records, "reference");
    xr_say_count(job, count, "lights and other objects without a mesh are left out");
}

bool xr_export_obj(xr_job *job, xr_file *file)
{
    xr_export *const export = job->context;
    xr_model model;
    conversion state = {job, xr_export_path(job, file, ".obj"), {.arena = job->arena}};
    if (!state.path || !xr_load_model(job, &export->load, file, &model))
        return false;
    if (!has_geometry(&model))
        return xr_report_nothing_to_show(job, "there is no mesh in it");
    const char *const mtl = mtl_path_beside(job, state.path);
    const bool had_obj = mtl && xr_path_exists(state.path);
    xr_buffer *const out = xr_open_result(job, state.path, false);
    if (!out)
        return false;
    const size_t replaced = xr_write_obj(out, job->arena, &model, mtl ? xr_base_name(mtl) : NULL);
    if (!xr_close_result(job))
        return false;
    say_obj_losses(job, file, &model, replaced);
    say_lighting_loss(job, file);
    return !mtl || write_mtl(&state, &model, mtl, had_obj);
}

static const char *scene_name(xr_job *job, const xr_file *file)
{
    const char *const name = xr_name_after_file(job->arena, job->name);
    return name && name[0] ? name : file->format->name;
}

bool xr_write_model_as_glb(xr_job *job, const char *path, const xr_file *file,
                           const xr_model *model)
{
    xr_export *const export = job->context;
    conversion state = {job, path, {0}};
    if (!has_geometry(model) && model->bone_count == 0 && !model->placements)
        return xr_report_nothing_to_show(job, "there is no mesh or object in it");
    xr_glb_source source = {.name = scene_name(job, file),
                            .model = model,
                            .records = file->tree.root,
                            .put_png = export->no_textures ? NULL : put_png,
                            .find_bump =
                                export->has_bumps && !export->no_textures ? find_bump : NULL,
                            .context = &state};
    xr_buffer *const out = xr_open_result(job, state.path, true);
    xr_warnings warnings = {0};
    if (!out ||
        (!export->no_motions && !xr_gather_motions(job, &export->load, file, &source.motions)) ||
        !xr_write_glb(out, job->arena, &source, &warnings, &job->error))
        return false;
    xr_say_warnings(job, &warnings);
    if (!export->load.baked_light)
        say_lighting_loss(job, file);
    return xr_close_result(job);
}

bool xr_export_glb(xr_job *job, xr_file *file)
{
    xr_export *const export = job->context;
    xr_model model;
    const char *const path = xr_export_path(job, file, ".glb");
    return path && xr_load_model(job, &export->load, file, &model) &&
           xr_write_model_as_glb(job, path, file, &model);
}

int xr_run_export(xr_tool *tool, xr_export *export, xr_work work)
{
    if (export->writes_pngs && !tool->directory &&
        (!tool->output || !strcmp(tool->output, "-") || xr_is_special(tool->output)))
        xr_usage_error(tool,
                       "--textures writes files beside the OBJ, so it needs -o FILE or -C DIR");
    xr_gamedata_open(&export->load.gamedata, tool);
    work.context = export;
    const int status = xr_run_tool(tool, &work);
    xr_gamedata_close(&export->load.gamedata);
    return status;
}

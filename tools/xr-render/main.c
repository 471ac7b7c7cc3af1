/* xr-render draws models, levels and scenes without a graphics card. Each input is put on a stage
 * (subject.h), drawn (picture.h), and written as a PNG file or as text for a terminal. */
#include "base/path.h"
#include "convert/export.h"
#include "formats/scene.h"
#include "record/escape.h"
#include "settings.h"

static const char *result_path(xr_job *job, const xr_file *file, const settings *asked)
{
    if (asked->as_text && !job->tool->directory && !job->tool->output)
        return "-"; /* standard output can take any number of text pictures */
    return xr_export_path(job, file, asked->as_text ? ".ans" : ".png");
}

static bool write_picture(xr_job *job, const char *path, const stage *set, xr_extent box)
{
    const settings *const asked = job->context;
    shot wanted = asked->shot;
    if (!asked->has_view)
        wanted.from = natural_view(set, box);
    if (job->tool->dry_run)
        return xr_write_result(job, path, (xr_bytes){0});
    xr_image image;
    if (!take_picture(set, box, &wanted, job->arena, &image, &job->error))
        return false;
    xr_buffer *const out = xr_open_result(job, path, !asked->as_text);
    if (!out)
        return false;
    if (out == job->out && asked->as_text && job->several && job->name)
        xr_putf(out, "%s\n", xr_as_cell(job->arena, job->name, XR_AS_UTF8));
    if (asked->as_text)
        print_picture(out, &image, asked->has_true_colour);
    else
        xr_write_png(out, &image);
    return xr_close_result(job);
}

static bool show(xr_job *job, const char *path, const stage *set)
{
    const stage_bounds bounds = measure_stage(set, NULL);
    xr_say_count(job, bounds.undrawable,
                 "shapes with a corner that is NaN, infinite or too far out are left out");
    if (bounds.box.low.x <= bounds.box.high.x)
        return write_picture(job, path, set, bounds.box);
    return xr_has_nothing(job, "there is nothing to draw in it; xr-info tells what it holds");
}

static bool render(xr_job *job, xr_file *file)
{
    settings *const asked = job->context;
    const bool is_scene = xr_has_format(file, "scene");
    if (!is_scene && asked->how.poses.count > 0 && !job->several)
        return xr_fail(&job->error, "--pose is for AbTim scenes; use -m and --frame");
    const char *const path = result_path(job, file, asked);
    stage set = {0};
    const bool done = path &&
                      (is_scene ? stage_abtim(job, &asked->how, file, &set)
                                : stage_xray(job, &asked->how, file, &set)) &&
                      show(job, path, &set);
    free_stage(&set);
    return done;
}

static bool is_wanted(const xr_tool *tool, const char *path)
{
    const xr_signature *const format =
        tool->format ? tool->format : xr_identify((xr_bytes){0}, path);
    if (xr_has_extension(path, format->extensions))
        return xr_find_format(&tool->formats, format);
    return (!tool->format || format == &xr_scene_signature) && xr_is_scene_file(path);
}

/* Without -C or -f, a level's folder means the level itself, not every file in the folder. */
static void name_levels(xr_tool *tool)
{
    for (size_t i = 0; !tool->directory && !tool->format && i < tool->operands.count; i++) {
        const char *const level = xr_join_path(&tool->arena, tool->operands.items[i], "level");
        if (xr_status_of(level).is_file)
            tool->operands.items[i] = level;
    }
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-render",
        .usage = "[--size WxH] [--view AZ,EL] [-m GLOB] [--frame N] [OPTION...] [-o FILE | -C DIR] "
                 "[FILE|DIR...]",
        .summary = "Draw models, levels and scenes as PNG, or in colour on the terminal.",
        .example = "xr-render -m stand_walk_fwd_0 --frame 8 -o dog.png gamedata/meshes/dog.ogf",
        .formats = xr_formats_of_kinds(XR_MODEL_KINDS | XR_WORLD_KINDS | XR_KIND_CAMERA_PATH |
                                       XR_KIND_ABTIM_SCENE),
    };
    settings asked = {0};
    read_settings(&asked, &tool, argc, argv);
    name_levels(&tool);
    xr_gamedata_open(&asked.how.sources.gamedata, &tool);
    const int status =
        xr_run_tool(&tool, &(xr_work){.on_file = render, .wants = is_wanted, .context = &asked});
    xr_gamedata_close(&asked.how.sources.gamedata);
    return status;
}

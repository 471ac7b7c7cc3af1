/* xr-render draws models, levels and scenes without a graphics card. Each input is put on a stage
 * (subject.h), drawn (picture.h), and written as a PNG file or as text for a terminal. */
#include "base/parse_number.h"
#include "base/path.h"
#include "convert/export.h"
#include "convert/posed_scene.h"
#include "formats/scene.h"
#include "os/process.h"
#include "picture.h"
#include "record/escape.h"
#include "subject.h"

#include <stdlib.h>

typedef struct {
    staging how;
    shot shot;
    bool has_view; /* if not, a view is chosen for each input */
    bool as_text, has_true_colour;
} settings;

enum { TERMINAL_BACKGROUND = 0x4a5058, WIDEST_TEXT = 200 };

static bool parse_side(xr_text text, uint32_t *side)
{
    int64_t value = 0;
    const bool parsed = xr_parse_integer(text, 1, LONGEST_SIDE, &value) == XR_PARSED;
    *side = (uint32_t)value;
    return parsed;
}

static void read_size(const xr_tool *tool, const char *value, shot *wanted)
{
    xr_text rest = xr_text_of(value);
    const xr_text first = xr_next_piece(&rest, strchr(value, 'X') ? 'X' : 'x');
    if (!parse_side(first, &wanted->width) ||
        !parse_side(rest.data ? rest : first, &wanted->height))
        xr_usage_error(tool, "--size takes WxH or one side, from 1 to %d, not `%s`", LONGEST_SIDE,
                       value);
}

/* Leaves one line for the file's name and one for the prompt. */
static void fit_terminal(shot *wanted)
{
    const xr_terminal_size size = xr_size_of_terminal(XR_STDOUT);
    wanted->width = (uint32_t)xr_min(size.columns, WIDEST_TEXT);
    wanted->height = (uint32_t)xr_min(2 * (xr_max(size.rows, 3) - 2), wanted->width);
}

static view read_view(const xr_tool *tool, const char *value)
{
    xr_text rest = xr_text_of(value);
    double azimuth = 0, elevation = 0;
    if (xr_parse_double(xr_trim(xr_next_piece(&rest, ',')), &azimuth) != XR_PARSED || !rest.data ||
        memchr(rest.data, ',', rest.size) ||
        xr_parse_double(xr_trim(rest), &elevation) != XR_PARSED || !isfinite(azimuth) ||
        !(fabs(elevation) <= 90))
        xr_usage_error(tool, "--view takes AZ,EL in degrees, with EL from -90 to 90, not `%s`",
                       value);
    return (view){(float)fmod(azimuth, 360), (float)elevation};
}

static colour read_background(const xr_tool *tool, const char *value)
{
    if (xr_is_any_case(xr_text_of(value), "none"))
        return (colour){0};
    const char *const digits = value + (value[0] == '#');
    if (strspn(digits, "0123456789abcdefABCDEF") != 6 || digits[6])
        xr_usage_error(tool, "--background takes RRGGBB or none, not `%s`", value);
    return (colour){linear_rgb((uint32_t)strtoul(digits, NULL, 16)), 1};
}

static void read_settings(settings *asked, xr_tool *tool, int argc, char **argv)
{
    const char *size = NULL, *from = NULL, *background = NULL, *frame = NULL;
    staging *const how = &asked->how;
    const xr_option table[] = {
        {0, "size", "WxH", "in pixels (default: 512x512, or the terminal's)", .text = &size},
        {0, "view", "AZ,EL", "look from AZ degrees right of the front and EL above", .text = &from},
        {0, "background", "RRGGBB", "the colour behind it, or none", .text = &background},
        {0, "text", NULL, "draw as for a terminal, wherever the output goes",
         .flag = &asked->as_text},
        {'m', "motion", "GLOB", "pose it by the first such motion", .globs = &how->sources.motions},
        {0, "frame", "N", "the frame of the motion (default: its first)", .text = &frame},
        XR_OPTION_MOTION_FILES(how->sources),
        XR_OPTION_POSE(how->poses),
        {0, "show-bones", NULL, "draw the bones over it", .flag = &how->with_skeleton},
        {0, "no-textures", NULL, "draw plain surfaces", .flag = &how->no_textures},
        {0, "light", NULL, "show a level's baked light", .flag = &how->sources.baked_light},
        XR_OPTIONS_OF_LEVELS(how->sources),
        XR_OPTION_GAMEDATA(how->sources.gamedata),
        XR_OPTION_OUTPUT(*tool),
        XR_OPTION_DIRECTORY(*tool),
        XR_OPTION_DRY_RUN(*tool),
        XR_OPTION_FORMAT(*tool),
        XR_OPTION_JOBS(*tool),
        {0},
    };
    xr_parse_options(tool, table, argc, argv);
    how->has_frame = frame != NULL;
    if (frame &&
        (xr_parse_double(xr_text_of(frame), &how->frame) != XR_PARSED || !isfinite(how->frame)))
        xr_usage_error(tool, "--frame takes a number, not `%s`", frame);
    xr_check_poses(tool, how->poses);
    how->sources.grass_as_slots = how->sources.grass;
    const bool is_standard = !tool->directory && (!tool->output || strcmp(tool->output, "-") == 0);
    asked->as_text |= is_standard && xr_is_terminal(XR_STDOUT);
    asked->has_true_colour = xr_terminal_has_true_colour();
    asked->has_view = from != NULL;
    asked->shot = (shot){USUAL_SIDE, USUAL_SIDE, .from = from ? read_view(tool, from) : (view){0}};
    if (size)
        read_size(tool, size, &asked->shot);
    else if (asked->as_text)
        fit_terminal(&asked->shot);
    if (background)
        asked->shot.background = read_background(tool, background);
    else if (asked->as_text)
        asked->shot.background = (colour){linear_rgb(TERMINAL_BACKGROUND), 1};
    how->pixels = (size_t)asked->shot.width * asked->shot.height;
}

static bool write_picture(xr_job *job, const char *path, const stage *set)
{
    const settings *const asked = job->context;
    const stage_bounds bounds = measure_stage(set, NULL);
    xr_say_count(job, bounds.undrawable,
                 "shapes with a corner that is NaN, infinite or too far out are left out");
    if (bounds.box.low.x > bounds.box.high.x)
        return xr_report_nothing_to_show(
            job, "there is nothing to draw in it; xr-info tells what it holds");
    shot wanted = asked->shot;
    if (!asked->has_view)
        wanted.from = natural_view(set, bounds.box);
    if (job->tool->dry_run)
        return xr_write_result(job, path, (xr_bytes){0});
    xr_image image;
    if (!take_picture(set, bounds.box, &wanted, &image, &job->error))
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

static bool render(xr_job *job, xr_file *file)
{
    settings *const asked = job->context;
    const bool is_scene = xr_has_format(file, "scene");
    if (!is_scene && asked->how.poses.count > 0 && !job->several)
        return xr_fail(&job->error, "--pose is for AbTim scenes; use -m and --frame");
    const char *path = "-"; /* standard output can take any number of text pictures */
    if (!asked->as_text || job->tool->directory || job->tool->output)
        path = xr_export_path(job, file, asked->as_text ? ".ans" : ".png");
    stage set = {.arena = job->arena};
    return path &&
           (is_scene ? stage_abtim(job, &asked->how, file, &set)
                     : stage_xray(job, &asked->how, file, &set)) &&
           write_picture(job, path, &set);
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

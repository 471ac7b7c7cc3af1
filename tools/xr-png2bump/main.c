/* xr-png2bump makes the two files of an X-Ray bump map from a normal map, a height map or both. */
#include "base_thm.h"
#include "maps.h"
#include "names.h"

#include "base/parse_number.h"
#include "base/path.h"

#include <math.h>

typedef struct {
    map_options maps;
    bool edits_thm;
} converting;

static const char *bump_path_of(xr_job *job, const char *endings)
{
    if (!job->tool->directory || !job->name)
        return xr_result_path(job, ".dds");
    const char *const mirrored = xr_after_textures_folder(job->name);
    return xr_result_path_named(
        job, bump_name_for(job->arena, mirrored ? mirrored : job->name, endings), ".dds");
}

static bool convert(xr_job *job)
{
    const converting *const options = job->context;
    const char *const path =
        bump_path_of(job, options->maps.input_is_height ? HEIGHT_ENDINGS : NORMAL_ENDINGS);
    xr_bump_source source;
    xr_new_file thm = {0};
    if (!path || !load_maps(job, options->maps, &source) ||
        (options->edits_thm && !name_in_base_thm(job, path, &thm)))
        return false;
    const xr_bump_pair pair = job->tool->dry_run
                                  ? (xr_bump_pair){0}
                                  : xr_build_bump_pair(job->arena, &source, xr_threads_of_job(job));
    const char *const error_path = xr_sprintf(
        job->arena, "%s#%s", xr_with_extension(job->arena, path, ""), xr_extension(path));
    const xr_new_file files[] = {{path, pair.bump}, {error_path, pair.error}, thm};
    if (!xr_write_together(job, files, thm.path ? 3 : 2))
        return false;
    if (!options->edits_thm)
        hint_at_base_thm(job, path);
    return true;
}

static bool is_named_as_normal_map(const xr_tool *tool, const char *path)
{
    return xr_has_picture_extension(tool, path) && stem_length(path, NORMAL_ENDINGS) >= 0;
}

/* If the option's value is a number and no path, returns true and clears the value. */
static bool take_number(const xr_tool *tool, const char *name, const char **value, float *number)
{
    double parsed;
    if (!*value || xr_parse_double(xr_text_of(*value), &parsed) != XR_PARSED)
        return false;
    if (!(parsed >= 0 && parsed <= 1))
        xr_usage_error(tool, "%s takes a picture or a number from 0 to 1, not %s", name, *value);
    *number = (float)parsed;
    *value = NULL;
    return true;
}

static void check_output(const xr_tool *tool)
{
    const char *const output = tool->output;
    if (output ? strcmp(output, "-") == 0 : !tool->directory)
        xr_usage_error(tool, "a bump map is two files, so it cannot go to standard output; use -o "
                             "NAME_bump.dds or -C DIR");
    if (output &&
        (!bump_mark_in(output) || !xr_has_extension(output, ".dds") || xr_glob("*#.dds", output)))
        xr_usage_error(tool,
                       "-o takes the name of the first file of the pair, such as wall_bump.dds for "
                       "the texture wall.dds, not %s",
                       output);
}

static void settle_maps(xr_tool *tool, map_options *maps)
{
    float number;
    if (maps->gloss && maps->roughness)
        xr_usage_error(tool, "--gloss and --roughness exclude one another");
    if (take_number(tool, "--gloss", &maps->gloss, &number))
        maps->even_gloss = (uint8_t)lroundf(UINT8_MAX * number);
    if (take_number(tool, "--roughness", &maps->roughness, &number))
        maps->even_gloss = xr_gloss_of_roughness(number);
    maps->input_is_height = maps->height && tool->operands.count == 0;
    if (maps->input_is_height)
        tool->operands = (xr_strings){&maps->height, 1};
    if (maps->input_is_height && maps->is_directx)
        xr_usage_error(tool, "--directx describes a normal map; name one, or `-` for a pipe");
    if ((maps->height || maps->gloss || maps->roughness) && xr_may_be_several_files(tool->operands))
        xr_usage_error(tool, "a picture of height, gloss or roughness belongs to one bump map; in "
                             "a folder, those of wall_n.png are wall_h, wall_g and wall_r");
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-png2bump",
        .usage = "[--height FILE] [--gloss FILE | --roughness FILE] [--directx] "
                 "[--virtual-height METRES] [--resize | --pad | --any-size] [--thm] "
                 "(-o FILE | -C DIR) [-n] [-j N] [FILE|DIR...]",
        .summary = "Make an X-Ray bump map from a normal map, a height map or both.",
        .example = "xr-png2bump --height wall_h.png --gloss wall_g.png -o wall_bump.dds wall_n.png",
    };
    converting options = {.maps.even_gloss = XR_PLAIN_GLOSS};
    map_options *const maps = &options.maps;
    const char *depth = NULL;
    const xr_option table[] = {
        {0, "height", "FILE", "a grey height map; alone, it gives the normals too",
         .text = &maps->height},
        {0, "gloss", "FILE", "a grey picture of the gloss, or a number from 0 to 1",
         .text = &maps->gloss},
        {0, "roughness", "FILE", "the roughness as in glTF: a picture, or such a number",
         .text = &maps->roughness},
        {0, "directx", NULL, "the normal map's green points down", .flag = &maps->is_directx},
        {0, "virtual-height", "METRES", "how deep the height map is (default: 0.05)",
         .text = &depth},
        XR_OPTIONS_OF_SIZE(maps->size),
        {0, "thm", NULL, "name the bump map in the base texture's .thm",
         .flag = &options.edits_thm},
        XR_OPTION_OUTPUT(tool),
        XR_OPTION_DIRECTORY(tool),
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_JOBS(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    xr_check_size_options(&tool, maps->size);
    check_output(&tool);
    settle_maps(&tool, maps);
    const double metres =
        xr_positive_number(&tool, "virtual-height", depth, (double)XR_VIRTUAL_HEIGHT);
    if (metres > 1)
        xr_usage_error(&tool, "--virtual-height is in metres, and at most 1; the default is 0.05");
    maps->virtual_height = (float)metres;
    const xr_work work = {.on_path = convert, .wants = is_named_as_normal_map, .context = &options};
    return xr_run_on_paths(&tool, &work);
}

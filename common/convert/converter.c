#include "convert/converter.h"

#include "model/write.h"

void xr_say_warnings(xr_job *job, const xr_warnings *warnings)
{
    for (size_t i = 0; i < warnings->count; i++)
        xr_say_count(job, warnings->kinds[i].count, warnings->kinds[i].what);
}

bool xr_write_converted(xr_job *job, const char *path, const xr_node *root,
                        const xr_warnings *warnings)
{
    if (!root || !xr_write_records(job, path, root))
        return false;
    xr_say_warnings(job, warnings);
    return true;
}

bool xr_load_partitions(xr_job *job, const char *path, const xr_node **root)
{
    xr_file file;
    if (!path)
        return true;
    if (!xr_load_path(
            job->arena, path,
            XR_FORMATS(&xr_omf_format, &xr_ogf_format, &xr_object_format, &xr_bones_format), &file,
            &job->error))
        return false;
    *root = file.tree.root;
    return xr_has_partitions(*root) ||
           xr_fail(&job->error,
                   "%s: there are no partitions in it; give --partitions an .omf, or a model with "
                   "motions of its own",
                   path);
}

void xr_check_hq(const xr_tool *tool, const char *game, bool high_quality)
{
    if (high_quality && !xr_game_named(game)->has_16_bit_keys)
        xr_usage_error(tool, "--hq cannot go with --game %s, which has only 8-bit keys", game);
}

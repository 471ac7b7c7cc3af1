/* xr-omf2skls decompiles the game's motions to the SDK's source motions. */
#include "base/cleanup.h"
#include "base/path.h"
#include "convert/converter.h"
#include "model/read.h"
#include "model/write.h"

static bool add_motions(xr_job *job, xr_tree *tree, xr_node *motions, const xr_node *given)
{
    const xr_globs *const globs = job->context;
    xr_arena poses = {0};
    xr_push_cleanup(xr_release_arena, &poses);
    XR_BRANCHES (records, given) {
        xr_motion motion;
        xr_arena_reset(&poses);
        if (!xr_is_selected(*globs, xr_get_string(records, "name")))
            continue;
        if (!xr_read_motion(&motion, &poses, records, &job->error))
            break;
        xr_add_source_motion(tree, motions, &motion, true);
    }
    xr_pop_cleanup();
    return !xr_failed(&job->error);
}

static bool convert(xr_job *job, xr_file *file)
{
    const xr_globs *const globs = job->context;
    const char *const path = xr_result_path(job, ".skls");
    if (!path)
        return false;
    xr_load(job, file);
    const xr_node *const given = xr_branch(file->tree.root, "motions");
    if (!given)
        return xr_fail(
            &job->error,
            "there are no motions in it; xr-deps lists the .omf files that a model refers to");

    xr_tree tree;
    xr_warnings warnings = {0};
    xr_node *const root = xr_start_records(&tree, job->arena, &xr_skls_format);
    xr_node *const motions = xr_add_branch(&tree, root, "motions");
    if (!add_motions(job, &tree, motions, given))
        return false;
    if (globs->count > 0 && !xr_first(motions))
        return xr_fail(&job->error, "-m matches none of the motions; xr-dump -k name lists them");
    const size_t partitions = xr_count_branches(xr_branch(file->tree.root, "partitions"));
    xr_add_warning(&warnings, partitions > 1 ? partitions : 0,
                   "partitions, which .skls cannot hold, are left out");
    return xr_write_converted(job, path, root, &warnings);
}

/* In a folder only the .omf files are taken, since most models have no motions of their own. */
static bool is_omf(const xr_tool *tool, const char *path)
{
    (void)tool;
    return xr_is_any_case(xr_text_of(xr_extension(path)), ".omf");
}

int main(int argc, char **argv)
{
    xr_globs globs = {0};
    xr_tool tool = {
        .name = "xr-omf2skls",
        .usage = "[-o FILE | -C DIR] [-n] [-f FORMAT] [-j N] [-m GLOB] [FILE|DIR...]",
        .summary = "Decompile the motions of an .omf or .ogf to the SDK's .skls.",
        .example = "xr-omf2skls -o dog.skls dog_animation.omf",
        .formats = {{&xr_omf_format, &xr_ogf_format}},
    };
    const xr_option table[] = {
        XR_OPTIONS_OF_CONVERTER(tool),
        XR_OPTION_MOTIONS(globs),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    return xr_run_tool(&tool, &(xr_work){.on_file = convert, .wants = is_omf, .context = &globs});
}

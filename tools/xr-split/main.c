/* xr-split writes the motions, bones, grass models, library items or chunks of a file as separate
 * files. */
#include "library.h"
#include "meshes.h"

#include "cli/result.h"
#include "convert/split_names.h"
#include "formats/dm.h"
#include "formats/edit.h"

typedef struct {
    xr_globs motions, names;
    bool chunks, meshes;
} options;

/* Writes each chosen motion to a file of its own if `apart`, and otherwise all to one file. */
static bool write_motions(splitter *split, const xr_format *format, const char *extension,
                          bool apart)
{
    const options *const wanted = split->job->context;
    xr_tree tree = {0};
    xr_node *list = NULL;
    XR_BRANCHES (motion, xr_branch(split->root, "motions")) {
        const char *const name = xr_get_string(motion, "name");
        if (!xr_is_selected(wanted->motions, name))
            continue;
        if (apart || !list)
            list = xr_add_branch(&tree, start_part(split, &tree, format), "motions");
        xr_remove_all(xr_add_copy(&tree, list, motion), "stored_index,stored_id");
        if (apart &&
            !write_part(split, xr_file_name_for(split->job->arena, name), extension, tree.root))
            return false;
    }
    return apart || !list || write_part(split, split->stem, extension, tree.root);
}

static bool write_bones(splitter *split)
{
    const options *const wanted = split->job->context;
    if (wanted->motions.count > 0 || !xr_first(xr_branch(split->root, "bones")))
        return true;
    xr_tree tree;
    xr_node *const root = start_part(split, &tree, &xr_bones_format);
    xr_node *const bones = xr_add_copy(&tree, root, xr_branch(split->root, "bones"));
    XR_BRANCHES (bone, bones)
        xr_remove_all(
            bone,
            "version,parent,weight_map,name_copy,bind_offset,bind_rotation,length,chunk_order");
    if (!xr_add_copy(&tree, root, xr_branch(split->root, "partitions")))
        xr_add_branch(&tree, root, "partitions");
    return write_part(split, split->stem, ".bones", root);
}

static bool write_grass(splitter *split)
{
    XR_BRANCHES (model, xr_branch(split->root, "models")) {
        xr_tree tree;
        xr_node *const root = start_part(split, &tree, &xr_dm_format);
        xr_copy_detail_model(&tree, root, model);
        if (!write_part(split, xr_sprintf(tree.arena, "%s_%s", split->stem, model->key), ".dm",
                        root))
            return false;
    }
    return true;
}

static bool write_chunks(splitter *split)
{
    const int digits = xr_count_branches(split->root) < 1000 ? 3 : 5;
    for (const xr_node *node = split->root->first->next; node; node = node->next) {
        const xr_node *const raw = node->kind == XR_BRANCH ? xr_record(node, "raw") : node;
        const char *const name = xr_sprintf(split->job->arena, "%s.%0*zu.%s", split->stem, digits,
                                            split->written, node == raw ? XR_TAIL_NAME : node->key);
        if (!write_bytes(split, name, XR_CHUNK_EXTENSION,
                         raw ? (xr_bytes){raw->data, raw->count} : (xr_bytes){0}))
            return false;
    }
    return true;
}

static bool write_parts(splitter *split, const xr_format *format)
{
    const options *const wanted = split->job->context;
    if (format->kind & XR_KIND_LIBRARY)
        return wanted->motions.count == 0
                   ? write_library(split, format, wanted->names)
                   : xr_fail(&split->job->error,
                             "a library has no motions; choose its items with --name");
    if (wanted->names.count > 0)
        return xr_fail(&split->job->error,
                       "--name is for the items of a library; -m chooses motions");
    if (format == &xr_chunks_format)
        return !xr_branch_from(split->root->first) || write_chunks(split);
    if (format == &xr_details_format)
        return write_grass(split);
    if (format == &xr_skls_format || format == &xr_object_format)
        return write_motions(split, &xr_skl_format, ".skl", true) && write_bones(split);
    if (format != &xr_omf_format && format != &xr_ogf_format)
        return xr_fail(&split->job->error, "the format %s has no natural parts; try --chunks",
                       format->name);
    if (xr_get_integer(xr_branch(split->root, "header"), "version") == 3)
        return xr_fail(&split->job->error, "the motions of a version 3 model have no .omf form");
    return write_motions(split, &xr_omf_format, ".omf", format == &xr_omf_format);
}

static bool split_file(xr_job *job, xr_file *file)
{
    const options *const wanted = job->context;
    if (job->several)
        return xr_fail(&job->error, "expected one file, but the records hold several");
    if (wanted->chunks)
        file->format = &xr_chunks_format;
    xr_load_exactly(job, file);
    const char *const name = file->name ? xr_base_name(file->name) : "stdin";
    splitter split = {job,
                      file->tree.root,
                      wanted->chunks ? name : xr_with_extension(job->arena, name, ""),
                      {.arena = job->arena},
                      0};
    if (wanted->meshes)
        return write_meshes(&split, file);
    return write_parts(&split, file->format) &&
           (split.written > 0 ||
            xr_fail(&job->error,
                    wanted->motions.count ? "-m matches none of the motions"
                    : wanted->names.count
                        ? "--name matches none of the items"
                        : "it has no motions, bones or grass models to split off; try --chunks"));
}

int main(int argc, char **argv)
{
    xr_tool tool = {
        .name = "xr-split",
        .usage = "[-C DIR] [-n] [--overwrite] [-m GLOB] [--name GLOB] [--meshes | --chunks] [-f "
                 "FORMAT] [FILE]",
        .summary =
            "Write each motion, mesh, grass model, library item or chunk to a file of its own.",
        .example = "xr-split -C motions -m 'walk*' dog.omf",
        .formats = xr_all_formats(),
    };
    options wanted = {0};
    const xr_option table[] = {
        {'C', "directory", "DIR", "write the parts in DIR (default: here)",
         .text = &tool.directory},
        XR_OPTION_DRY_RUN(tool),
        XR_OPTION_OVERWRITE(tool),
        XR_OPTION_MOTIONS(wanted.motions),
        {0, "name", "GLOB", "only the items of a library that match", .globs = &wanted.names},
        {0, "meshes", NULL, "one model for each mesh", .flag = &wanted.meshes},
        {0, "chunks", NULL, "one file for each top-level chunk", .flag = &wanted.chunks},
        XR_OPTION_FORMAT(tool),
        {0},
    };
    xr_parse_options(&tool, table, argc, argv);
    if (xr_may_be_several_files(tool.operands))
        xr_usage_error(&tool, "expected one file");
    if (wanted.meshes && (wanted.chunks || wanted.motions.count > 0 || wanted.names.count > 0))
        xr_usage_error(&tool, "--meshes excludes --chunks, -m and --name");
    return xr_run_tool(
        &tool, &(xr_work){.on_file = split_file, .context = &wanted, .takes_archive_whole = true});
}

#include "parts.h"

#include "cli/result.h"

bool write_bytes(splitter *split, const char *name, const char *extension, xr_bytes bytes)
{
    xr_job *const job = split->job;
    const char *const folder = job->tool->directory ? job->tool->directory : ".";
    const char *file = xr_sprintf(job->arena, "%s%s", name, extension);
    const uint32_t uses = ++xr_names_add(&split->taken, file)->value;
    if (uses > 1)
        file = xr_sprintf(job->arena, "%s~%u%s", name, uses, extension);
    const char *const path = xr_join_path(job->arena, folder, file);
    split->written++;
    if (xr_is_same_file(path, job->path))
        return xr_fail(&job->error,
                       "one of its parts has the same name, and would replace it; use -C DIR");
    return xr_write_with_backup(job, folder, path, bytes);
}

bool write_part(splitter *split, const char *name, const char *extension, const xr_node *root)
{
    xr_job *const job = split->job;
    xr_file packed;
    return xr_pack_tree(root, job->arena, job->encoder, &packed, &job->error) &&
           write_bytes(split, name, extension, packed.bytes);
}

xr_node *start_part(splitter *split, xr_tree *tree, const xr_format *format)
{
    xr_node *const root = xr_start_records(tree, split->job->arena, format);
    XR_RECORDS (fault, split->root, "damaged")
        xr_add_copy(tree, root, fault);
    if (format == &xr_omf_format) {
        xr_add_copy(tree, root, xr_branch(split->root, "params"));
        xr_add_copy(tree, root, xr_branch(split->root, "partitions"));
    }
    return root;
}

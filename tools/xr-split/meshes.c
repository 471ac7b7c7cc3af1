#include "meshes.h"

#include "model/skin.h"

bool write_meshes(splitter *split, const xr_file *file)
{
    xr_job *const job = split->job;
    if (!xr_is_of_kind(file, XR_KIND_COMPILED_MODEL | XR_KIND_SOURCE_MODEL))
        return xr_fail(&job->error, "--meshes takes an .ogf or an .object, not the format %s",
                       file->format->name);
    if (xr_failed(&file->problem) || !xr_can_edit_meshes(file, &job->error))
        return xr_fail(&job->error, "the meshes of a damaged model are not split off");
    const xr_nodes meshes = xr_list_meshes(file);
    /* All numbers get the same width, so that the shell lists the parts in order. */
    const int digits = (int)strlen(xr_sprintf(job->arena, "%zu", meshes.count - 1));
    xr_forget_dumped_indices(file->tree.root);
    for (size_t i = 0; i < meshes.count; i++) {
        if (meshes.items[i]->parent)
            xr_set_items(meshes.items[i]->parent, (xr_nodes){&meshes.items[i], 1});
        if (!write_part(split, xr_sprintf(job->arena, "%s_%0*zu", split->stem, digits, i),
                        xr_sprintf(job->arena, ".%s", file->format->name), file->tree.root))
            return false;
    }
    return meshes.count > 0 || xr_fail(&job->error, "the model has no meshes");
}

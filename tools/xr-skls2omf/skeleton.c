#include "skeleton.h"

#include "formats/object.h"
#include "formats/omf.h"
#include "model/partitions.h"
#include "model/write_parts.h"

static bool name_bones(xr_model *model, xr_arena *arena, xr_strings names)
{
    model->bones = XR_NEW(arena, xr_bone, names.count);
    for (size_t i = 0; model->bones && i < names.count; i++)
        model->bones[model->bone_count++] = (xr_bone){.name = names.items[i],
                                                      .parent = XR_NO_PARENT,
                                                      .local = XR_IDENTITY,
                                                      .world = XR_IDENTITY};
    return model->bones != NULL;
}

static xr_strings bones_of(xr_arena *arena, const xr_motion *motion)
{
    xr_strings names = {XR_NEW(arena, const char *, motion->track_count), 0};
    for (; names.items && names.count < motion->track_count; names.count++)
        names.items[names.count] = motion->tracks[names.count].bone;
    return names;
}

bool find_skeleton(xr_motion_target *target, xr_model *model, xr_arena *arena, const char *path,
                   const xr_motion *first, xr_error *error)
{
    xr_file file = {0};
    if (!path && !first)
        return xr_fail(error, "there are no motions to tell the bones; use --skeleton");
    if (path && !xr_load_path(arena, path, &file, error))
        return false;
    const bool is_model = path && xr_has_format(&file, "ogf,object");
    *model = (xr_model){0};
    target->skeleton = model;
    target->like = file.tree.root;
    target->lacks_bind_pose = !is_model;
    if (is_model)
        xr_read_skeleton(model, arena, xr_newest(target->like, "bones"));
    else if (!path || xr_branch(target->like, "params"))
        name_bones(model, arena,
                   path ? xr_track_names(arena, target->like) : bones_of(arena, first));
    if (arena->failed)
        return xr_fail(error, "out of memory");
    return !path || model->bone_count > 0 ||
           xr_fail(error, "%s: expected an .ogf, .object or .omf with bones", path);
}

const char *find_partitions(xr_motion_target *target, xr_job *job, xr_gamedata *gamedata,
                            const char *path)
{
    const xr_strings references = xr_motion_refs_to_keep(job->arena, target->like);
    if (target->partitions || xr_has_partitions(target->like) || references.count == 0)
        return NULL;
    const xr_reference reference = {.kind = XR_REF_MOTIONS, .name = references.items[0]};
    xr_job beside_model = {.name = path, .arena = job->arena};
    xr_error *const unwanted = &beside_model.error;
    xr_surroundings around = {.is_lenient = true};
    xr_assets found;
    xr_file file;
    if (!xr_job_surroundings(&beside_model, gamedata, &around) ||
        !xr_resolve(&around, &reference, job->arena, &found, unwanted) || found.count == 0 ||
        !xr_load_asset(found.items[0], "omf,ogf", job->arena, &file, unwanted) ||
        !xr_has_partitions(file.tree.root))
        return xr_sprintf(job->arena, "meshes\\%s.omf", reference.name);
    target->partitions = file.tree.root;
    return NULL;
}

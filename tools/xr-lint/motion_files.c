/* Whether an .omf fits a model. Hundreds of models share a few large ones, so each is read once. */
#include "lint.h"

#include "formats/omf.h"
#include "formats/parts.h"

typedef struct {
    const char *problem; /* NULL if it could be read */
    xr_strings bones;
    int64_t last_fx_bone;
} skeleton;

static const char *kept(settings *run, const char *text)
{
    const char *const copy = xr_copy(&run->arena, text, strlen(text));
    return copy ? copy : "";
}

static skeleton skeleton_in(settings *run, const xr_file *motions, xr_arena *scratch)
{
    const xr_strings names = xr_track_names(scratch, motions->tree.root);
    skeleton found = {.bones.items = XR_NEW(&run->arena, const char *, names.count),
                      .last_fx_bone = -1};
    while (found.bones.items && found.bones.count < names.count) {
        found.bones.items[found.bones.count] = kept(run, names.items[found.bones.count]);
        found.bones.count++;
    }
    XR_BRANCHES (motion, xr_branch(motions->tree.root, "motions")) {
        const int64_t bone = xr_get_integer(motion, "bone_or_part");
        if (xr_get_integer(motion, "flags") & XR_MOTION_FX && bone != XR_ALL_PARTS &&
            bone > found.last_fx_bone)
            found.last_fx_bone = bone;
    }
    return found;
}

static skeleton read_skeleton(settings *run, const xr_asset_file *asset)
{
    xr_arena scratch = {0};
    xr_error error = {0};
    xr_file motions;
    const skeleton found = xr_load_asset(asset, "omf,ogf", &scratch, &motions, &error)
                               ? skeleton_in(run, &motions, &scratch)
                               : (skeleton){.problem = kept(run, error.text)};
    run->arena.failed |= scratch.failed;
    xr_arena_free(&scratch);
    return found;
}

static skeleton skeleton_of(lint *file, const xr_asset_file *asset)
{
    settings *const run = file->run;
    const char *const key = xr_sprintf(file->job->arena, "%p", (const void *)asset);
    skeleton found = {0};
    pthread_mutex_lock(&run->lock);
    const xr_named *const known = key ? xr_names_find(&run->motion_files, key) : NULL;
    if (known) {
        memcpy(&found, run->skeletons.data + known->value * sizeof found, sizeof found);
    } else if (key) {
        found = read_skeleton(run, asset);
        xr_put(&run->skeletons, &found, sizeof found);
        xr_named *const added =
            run->skeletons.failed ? NULL : xr_names_add(&run->motion_files, kept(run, key));
        if (added)
            added->value = (uint32_t)(run->skeletons.size / sizeof found - 1);
    }
    file->job->arena->failed |= run->arena.failed;
    pthread_mutex_unlock(&run->lock);
    return found;
}

static const char *first_unknown(const xr_names *known, xr_strings names)
{
    for (size_t i = 0; i < names.count; i++)
        if (!xr_names_find(known, names.items[i]))
            return names.items[i];
    return NULL;
}

static const char *first_without_track(xr_arena *arena, const xr_node *bones, xr_strings tracks)
{
    xr_names known = {.arena = arena};
    for (size_t i = 0; i < tracks.count; i++)
        xr_names_add(&known, tracks.items[i]);
    XR_BRANCHES (bone, bones)
        if (!xr_names_find(&known, xr_get_string(bone, "name")))
            return xr_get_string(bone, "name");
    return NULL;
}

void check_motion_file(lint *file, const xr_node *reference, const xr_asset_file *asset)
{
    const skeleton motions = skeleton_of(file, asset);
    const xr_node *const bones = xr_branch(file->root, "bones");
    const xr_names own = xr_names_of(file->job->arena, bones);
    const size_t count = xr_count_branches(bones);
    const char *const surplus = first_unknown(&own, motions.bones);
    const char *const lacking = first_without_track(file->job->arena, bones, motions.bones);
    if (motions.problem)
        REPORT(file, "motion_bones", reference, "%s", motions.problem);
    else if (surplus || lacking)
        REPORT(file, "motion_bones", reference,
               "`%s` is only in the %s; the model has %zu bones, %s %zu",
               shown(file, surplus ? surplus : lacking), surplus ? "motions" : "model", count,
               asset->path, motions.bones.count);
    else if (motions.bones.count != count)
        REPORT(file, "motion_bones", reference, "the model has %zu bones, %s %zu", count,
               asset->path, motions.bones.count);
    else if (motions.last_fx_bone >= (int64_t)count)
        REPORT(file, "motion_bones", reference, "an fx of %s starts at bone %d; there are %zu",
               asset->path, (int)motions.last_fx_bone, count);
}

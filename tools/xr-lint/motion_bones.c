/* Checks that an .omf has the same bones as a model that refers to it, and in the same order. */
#include "fitting.h"

#include "formats/object.h"
#include "model/read.h"

static bool report_bone(const pair *both, const char *bone, const char *fault)
{
    return REPORT(both->file, "motion_bones", both->reference,
                  "the bone `%s` %s, so the game crashes (the model has %zu bones, %s has %zu); "
                  "give both the same bones",
                  escaped(both->file, bone), fault, both->fit->skeleton.bone_count, both->path,
                  both->motions->count);
}

static bool check_names(const pair *both)
{
    const motion_file *const motions = both->motions;
    const size_t count = both->fit->skeleton.bone_count;
    bool *const has_track = XR_NEW(both->file->arena, bool, count);
    for (size_t i = 0; i < motions->count; i++) {
        if (bone_of(both, i) == SIZE_MAX)
            return report_bone(both, motions->tracks[i].bone, "is only in the motions");
        if (has_capitals(motions->tracks[i].bone))
            return report_bone(both, motions->tracks[i].bone,
                               "is not in lower case in the motions");
        has_track[bone_of(both, i)] = true;
    }
    for (size_t i = 0; i < count; i++)
        if (!has_track[i])
            return report_bone(both, both->fit->skeleton.bones[i].name, "is only in the model");
    return motions->count == count || REPORT(both->file, "motion_bones", both->reference,
                                             "the model has %zu bones and %s has %zu tracks, so "
                                             "the game crashes; compile the motions again",
                                             count, both->path, motions->count);
}

/* The game turns the partitions of an .omf into bone numbers once, for the first model that loads
 * it, and an fx names its bone by number. Other differences of order do no harm. */
static bool check_order(const pair *both)
{
    const track *const tracks = both->motions->tracks;
    for (size_t i = 0; i < both->motions->count; i++) {
        const size_t number = bone_of(both, i);
        if (number == i ||
            (tracks[number].partition == tracks[i].partition && !tracks[i].starts_fx))
            continue;
        return REPORT(both->file, "bone_order", both->reference,
                      "`%s` is bone %zu here and bone %zu in %s, so %s; xr-gltf2object --like "
                      "restores the order of the original",
                      escaped(both->file, tracks[i].bone), number, i, both->path,
                      tracks[i].starts_fx ? "an fx motion starts at the wrong bone"
                                          : "partitions move the wrong bones once a model of the "
                                            "other order has loaded that file");
    }
    return true;
}

static void check_pair(const pair *both)
{
    fitting *const fit = both->fit;
    const motion_file *const motions = both->motions;
    const xr_node *const first = xr_record(both->reference->parent, "motion_ref");
    const bool has_others = xr_record_from(first->next, "motion_ref") != NULL;
    if (motions->problem)
        report(both->file, "motion_bones", !motions->lacks_keys || !has_others, both->reference,
               "%s; the game cannot load these motions, so restore that file or compile it again",
               escaped_path(both->file, motions->problem));
    else if (motions->fault.message)
        REPORT(both->file, motions->fault.rule, both->reference, "in %s, %s", both->path,
               motions->fault.message);
    if (motions->problem || fit->is_reported)
        return;
    if (!check_names(both)) {
        fit->is_reported = true;
        return;
    }
    fit->is_reported = !check_axes(both);
    if (is_format(both->file, "ogf")) /* the bones of an .object are numbered on export */
        fit->is_reported |= !check_order(both);
}

void check_motion_file(lint *file, fitting *fit, const xr_node *reference,
                       const xr_asset_file *asset)
{

    const xr_node *const bones = xr_newest_branch(file->root, "bones");
    const pair both = {
        file, fit, reference,
        summary_of(file, asset, XR_FORMATS(&xr_omf_format, &xr_ogf_format), summarise_motions),
        escaped_path(file, asset->path)};
    if (!fit->skeleton.bones) {
        xr_read_skeleton(&fit->skeleton, file->arena, bones);
        fit->bones = xr_names_of(file->arena, bones);
    }
    if (fit->skeleton.bone_count > 0)
        check_pair(&both);
}

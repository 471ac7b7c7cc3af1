/* Checks whether the .omf files that a model refers to were made for its skeleton. Each is read
 * once, and then compared with every such model: the names and order of the bones, and their axes.
 */
#include "lint.h"

#include "formats/omf.h"
#include "formats/shared_layouts.h"
#include "game/motion_limits.h"
#include "model/maths_grouping.h"
#include "model/read.h"

/* The poses of an .omf are sampled at the first frames of this many of its motions. */
enum { MOST_SAMPLES = 32 };

/* What is kept of one bone of an .omf. */
typedef struct {
    const char *bone;
    size_t partition;
    bool starts_fx; /* some effect motion starts at this bone */
    xr_pose samples[MOST_SAMPLES];
} track;

/* What is kept of an .omf. */
typedef struct {
    const char *problem; /* why the game cannot load it, or NULL */
    track *tracks;       /* in the order of the bones that it was compiled for */
    size_t count, sample_count;
    xr_fault fault;  /* one that crashes the game with any model */
    bool lacks_keys; /* it has no chunk of keys, so the game skips the file */
} motion_file;

/* A model together with one .omf that it refers to. */
typedef struct {
    lint *file;
    const xr_node *reference;
    const motion_file *motions;
    const char *path; /* of the .omf, escaped for messages */
} pair;

/* What is remembered about a model from one of its .omf files to the next. */
struct fitting {
    xr_model skeleton;
    bool is_reported;  /* one misfit is enough, as the other files are for the same skeleton */
    bool has_match;    /* some .omf has the model's proportions */
    pair first_misfit; /* the first .omf that has other proportions */
};

enum { KEYS = 14, PARAMS = 15 }; /* chunks */

static void note_partitions(motion_file *motions, const xr_node *root, xr_arena *scratch)
{
    xr_names numbers = {.arena = scratch};
    uint32_t number = 0;
    XR_BRANCHES (partition, xr_branch(root, "partitions")) {
        XR_RECORDS (bone, partition, "bone")
            xr_names_add(&numbers, bone->text)->value = number;
        number++;
    }
    for (size_t i = 0; i < motions->count; i++)
        motions->tracks[i].partition = xr_names_add(&numbers, motions->tracks[i].bone)->value;
}

static void note_motions(motion_file *motions, const xr_node *root, xr_arena *scratch)
{
    const xr_nodes all = xr_list_branches(scratch, xr_branch(root, "motions"));
    for (size_t i = 0; i < all.count; i++) {
        const int64_t bone = xr_get_integer(all.items[i], "bone_or_part");
        if (xr_get_integer(all.items[i], "flags") & XR_MOTION_FX && bone != XR_ALL_PARTS &&
            (size_t)bone < motions->count)
            motions->tracks[bone].starts_fx = true;
    }
    const size_t wanted = xr_min(all.count, MOST_SAMPLES);
    for (size_t i = 0; i < wanted; i++) {
        xr_motion motion;
        if (!xr_read_motion(&motion, scratch, all.items[i * all.count / wanted], &(xr_error){0}) ||
            motion.frame_count == 0 || motion.track_count < motions->count)
            continue;
        for (size_t j = 0; j < motions->count; j++)
            motions->tracks[j].samples[motions->sample_count] =
                xr_pose_at(&motion, &motion.tracks[j], 0);
        motions->sample_count++;
    }
}

static void note_fault(void *context, const xr_fault *fault)
{
    *(bool *)context |= strcmp(fault->rule, "track_index") == 0;
}

/* Returns a motion_file. */
static const void *summarise_motions(xr_arena *keep, const xr_file *asset, const char *problem)
{
    motion_file *const motions = XR_NEW(keep, motion_file, 1);
    motions->lacks_keys =
        xr_top_chunk(asset->bytes, PARAMS).size > 0 && xr_top_chunk(asset->bytes, KEYS).size == 0;
    if ((motions->problem = problem))
        return motions;
    xr_arena *const scratch = asset->tree.arena;
    const xr_strings names = xr_track_names(scratch, asset->tree.root);
    bool is_misnumbered = false;
    const xr_fault fault = xr_motions_fault(scratch, asset->tree.root);
    if (fault.message)
        motions->fault =
            (xr_fault){.rule = fault.rule, .message = copy_string(keep, fault.message)};
    motions->tracks = XR_NEW(keep, track, names.count);
    for (; motions->count < names.count; motions->count++)
        motions->tracks[motions->count].bone = copy_string(keep, names.items[motions->count]);
    xr_check_motions(&(xr_checker){scratch, note_fault, &is_misnumbered}, asset->tree.root, NULL);
    if (is_misnumbered)
        motions->problem = xr_sprintf(
            keep, "%s: the numbers of its tracks are repeated or out of range", asset->name);
    note_partitions(motions, asset->tree.root, scratch);
    note_motions(motions, asset->tree.root, scratch);
    return motions;
}

/* Returns the model's number for the bone of a track, or SIZE_MAX if it has no such bone. */
static size_t bone_of(const pair *both, size_t number)
{
    return xr_find_number(&both->file->bones, both->motions->tracks[number].bone);
}

/* An .omf holds no bind pose, but a key replaces a bone's whole place in its parent, and most bones
 * only ever rotate. So in motions that fit, the position of a bone is its bind_offset. If a 3D
 * program has turned the axes of the parent, the two are equally long and point different ways.
 *
 * These are fractions of a bone's length: how far the bone may be from its bind position, how far a
 * turn of 23 degrees moves it, and by how much two lengths may differ and still count as equal. */
static const float PLACE_SLACK = 0.15F, LEAST_TURN = 0.4F, LENGTH_SLACK = 0.01F;
static const float SHORTEST_BONE = 0.005F;   /* metres */
static const float LEAST_ALIGNMENT = 0.966F; /* of two quaternions that are 30 degrees apart */
/* In real models that fit their motions, up to two bones, such as the eyes, look turned. */
enum { LEAST_EVIDENCE = 3 };

/* Counts of bones. Each is judged by the sample that fits it best. */
typedef struct {
    size_t measurable; /* have a parent, and lie at some distance from it */
    size_t displaced;  /* are measurable, and never at their bind position */
    size_t turned;     /* are displaced, but at the right distance from their parent */
    size_t rotated;    /* never have their bind rotation */
    const char *first_turned;
} evidence;

static void compare_bone(evidence *found, const xr_bone *bone, const xr_pose *samples, size_t count)
{
    const xr_quat a = bone->local.rotation;
    const float length = xr_length(bone->local.position);
    const bool is_measurable = bone->parent != XR_NO_PARENT && length > SHORTEST_BONE;
    float distance = is_measurable ? INFINITY : 0;
    bool is_as_long = false, is_aligned = false;
    for (size_t i = 0; i < count && !(distance <= PLACE_SLACK * length && is_aligned); i++) {
        const xr_vec3 position = samples[i].position;
        const xr_quat b = samples[i].rotation;
        distance = fminf(distance, xr_length(xr_subtract(position, bone->local.position)));
        is_as_long |= fabsf(xr_length(position) - length) <= LENGTH_SLACK * length;
        is_aligned |= fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w) >= LEAST_ALIGNMENT;
    }
    found->rotated += !is_aligned;
    found->measurable += is_measurable;
    found->displaced += distance > PLACE_SLACK * length;
    if (distance > LEAST_TURN * length && is_as_long && found->turned++ == 0)
        found->first_turned = bone->name;
}

static evidence compare_bones(const pair *both)
{
    const motion_file *const motions = both->motions;
    evidence found = {0};
    for (size_t i = 0; i < motions->count; i++)
        compare_bone(&found, &both->file->fit->skeleton.bones[bone_of(both, i)],
                     motions->tracks[i].samples, motions->sample_count);
    return found;
}

static bool is_nearly_all(size_t part, size_t whole)
{
    return part >= LEAST_EVIDENCE && 4 * part > 3 * whole;
}

/* Reports bones whose axes are turned against those of the .omf, and then returns false. */
static bool check_axes(const pair *both)
{
    fitting *const fit = both->file->fit;
    if (both->motions->sample_count == 0)
        return true;
    const evidence found = compare_bones(both);
    if (found.turned >= LEAST_EVIDENCE || 3 * found.turned > found.measurable)
        return REPORT(both->file, "bone_axes", both->reference,
                      "the bones have other axes than those that %s was made for (%zu of %zu lie "
                      "in another direction, such as `%s`), so its motions mangle the model; "
                      "import it with xr-gltf2object --like ORIGINAL",
                      both->path, found.turned, found.measurable,
                      escaped(both->file, found.first_turned));
    if (!is_nearly_all(found.displaced, found.measurable) &&
        !is_nearly_all(found.rotated, both->motions->count))
        fit->has_match = true;
    else if (!fit->first_misfit.motions)
        fit->first_misfit = *both;
    return true;
}

/* In real mods, the model of the player's hands refers to files for other skeletons, which it never
 * plays. So other proportions are reported only if the model has no file that fits. */
void check_proportions(const lint *file)
{
    if (!file->fit || !file->fit->first_misfit.motions || file->fit->has_match ||
        file->fit->is_reported)
        return;
    const pair *const both = &file->fit->first_misfit;
    const evidence found = compare_bones(both);
    REPORT(both->file, "bone_axes", both->reference,
           "the skeleton has another size or pose than the one that %s was made for (of %zu bones, "
           "%zu are never in their place and %zu never at their angle), so its motions distort the "
           "model; keep the bones of the original, or compile motions for these",
           both->path, both->motions->count, found.displaced, found.rotated);
}

static bool report_bone(const pair *both, const char *bone, const char *fault)
{
    return REPORT(both->file, "motion_bones", both->reference,
                  "the bone `%s` %s, so the game crashes (the model has %zu bones, %s has %zu); "
                  "give both the same bones",
                  escaped(both->file, bone), fault, both->file->fit->skeleton.bone_count,
                  both->path, both->motions->count);
}

static bool check_names(const pair *both)
{
    const motion_file *const motions = both->motions;
    const size_t count = both->file->fit->skeleton.bone_count;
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
            return report_bone(both, both->file->fit->skeleton.bones[i].name,
                               "is only in the model");
    return motions->count == count ||
           REPORT(both->file, "motion_bones", both->reference,
                  "the model has %zu bones and %s has %zu tracks, so "
                  "the game crashes; compile the motions for this model with xr-omf2skls OMF | "
                  "xr-skls2omf --skeleton FILE -o NEW",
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
    fitting *const fit = both->file->fit;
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

void check_motion_file(lint *file, const xr_node *reference, const xr_asset_file *asset)
{
    if (!file->fit) {
        file->fit = XR_NEW(file->arena, fitting, 1);
        xr_read_skeleton(&file->fit->skeleton, file->arena, xr_newest_branch(file->root, "bones"));
    }
    const motion_file *const motions =
        summary_of(file, asset, XR_FORMATS(&xr_omf_format, &xr_ogf_format), summarise_motions);
    if (file->fit->skeleton.bone_count > 0)
        check_pair(&(pair){file, reference, motions, escaped_path(file, asset->path)});
}

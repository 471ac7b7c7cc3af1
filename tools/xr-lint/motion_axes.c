/* Checks whether the motions of an .omf were made for the bind pose of a model. An .omf holds no
 * bind pose, but a key replaces a bone's whole place in its parent, and most bones only ever
 * rotate. So in motions that fit, the position of a bone is its bind_offset. If a 3D program has
 * turned the axes of the parent, the two are equally long and point different ways. */
#include "fitting.h"

/* These are fractions of a bone's length: how far the bone may be from its bind position, how far a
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
        compare_bone(&found, &both->fit->skeleton.bones[bone_of(both, i)],
                     motions->tracks[i].samples, motions->sample_count);
    return found;
}

static bool is_nearly_all(size_t part, size_t whole)
{
    return part >= LEAST_EVIDENCE && 4 * part > 3 * whole;
}

bool check_axes(const pair *both)
{
    fitting *const fit = both->fit;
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
void check_proportions(const fitting *fit)
{
    const pair *const both = &fit->first_misfit;
    if (!both->motions || fit->has_match || fit->is_reported)
        return;
    const evidence found = compare_bones(both);
    REPORT(both->file, "bone_axes", both->reference,
           "the skeleton has another size or pose than the one that %s was made for (of %zu bones, "
           "%zu are never in their place and %zu never at their angle), so its motions distort the "
           "model; keep the bones of the original, or compile motions for these",
           both->path, both->motions->count, found.displaced, found.rotated);
}

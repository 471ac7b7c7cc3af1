/* Checks whether the .omf files that a model refers to were made for its skeleton.
 * motion_summary.c reads an .omf, motion_bones.c compares the names and order of the bones, and
 * motion_axes.c compares their positions and rotations. */
#ifndef XR_LINT_FITTING_H
#define XR_LINT_FITTING_H

#include "lint.h"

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

/* Returns a motion_file. */
summariser summarise_motions;

typedef struct fitting fitting;

/* A model together with one .omf that it refers to. */
typedef struct {
    lint *file;
    fitting *fit;
    const xr_node *reference;
    const motion_file *motions;
    const char *path; /* of the .omf, escaped for messages */
} pair;

/* What is remembered about a model from one of its .omf files to the next. It starts zeroed. */
struct fitting {
    xr_model skeleton;
    xr_names bones;    /* the number of each bone, plus 1 */
    bool is_reported;  /* one misfit is enough, as the other files are for the same skeleton */
    bool has_match;    /* some .omf has the model's proportions */
    pair first_misfit; /* the first .omf that has other proportions */
};

/* Returns the model's number for the bone of a track, or SIZE_MAX if it has no such bone. */
static inline size_t bone_of(const pair *both, size_t number)
{
    const xr_named *const bone =
        xr_names_find(&both->fit->bones, both->motions->tracks[number].bone);
    return bone ? bone->value - 1 : SIZE_MAX;
}

/* Makes all comparisons with one .omf, except for what check_proportions reports. */
void check_motion_file(lint *file, fitting *fit, const xr_node *reference,
                       const xr_asset_file *asset);
/* Reports bones whose axes are turned against those of the .omf, and then returns false. */
bool check_axes(const pair *both);
/* After the last .omf, reports a model that has the size and pose of none of them. */
void check_proportions(const fitting *fit);

#endif

/* Whether the .omf files that a model refers to were made for its skeleton. */
#ifndef XR_LINT_FITTING_H
#define XR_LINT_FITTING_H

#include "lint.h"

/* The first frames of so many motions, spread over the file, stand for all of its poses. */
enum { MOST_SAMPLES = 32 };

typedef struct {
    const char *bone;
    size_t partition;
    bool starts_fx;
    xr_pose samples[MOST_SAMPLES];
} track;

typedef struct {
    const char *problem; /* NULL if the game can load it */
    track *tracks;       /* in the order of the bones that it was compiled for */
    size_t count, sample_count;
    xr_fault fault;  /* that no model could play it with */
    bool lacks_keys; /* so the game goes on without the file */
} motion_file;

/* Makes a motion_file. */
summariser summarise_motions;

typedef struct fitting fitting;

/* One .omf of one model. */
typedef struct {
    lint *file;
    fitting *fit;
    const xr_node *reference;
    const motion_file *motions;
    const char *path; /* fit for a message */
} pair;

/* What lasts from one .omf of a model to the next. It starts zeroed. */
struct fitting {
    xr_model skeleton;
    xr_names bones;   /* to their numbers plus 1 */
    bool is_reported; /* once is enough: its other files were made for the same skeleton */
    bool has_match;   /* some file has the model's proportions */
    pair stranger;    /* the first that has not */
};

void check_motion_file(lint *file, fitting *fit, const xr_node *reference,
                       const xr_asset_file *asset);
/* The number in the model of a track's bone; SIZE_MAX if it has none such. */
size_t bone_of(const pair *both, size_t track_number);
bool check_axes(const pair *both);
/* To be called after the model's last .omf. */
void check_proportions(const fitting *fit);

#endif

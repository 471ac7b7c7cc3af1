/* xr-bone renames, deletes, adds and reorders bones. It first works out what becomes of each bone
 * of a file (plan.c). Then everything that names or numbers a bone follows that plan: the skeleton
 * and its partitions (skeleton.c), motions (tracks.c), meshes (compiled_meshes.c, source_meshes.c)
 * and userdata (userdata.c). Last, it tells of .omf files that need the same (references.c). */
#ifndef XR_BONE_H
#define XR_BONE_H

#include "cli/editing.h"
#include "cli/gamedata.h"
#include "convert/input_survey.h"
#include "formats/edit.h"
#include "model/skin.h"

/* One use of --rename, --delete or --add. */
typedef struct {
    const char *typed;
    const char *bone; /* the old name, the glob or the parent */
    const char *name; /* the new name */
    atomic_bool is_used;
} request;

typedef struct {
    request *items;
    size_t count;
} requests;

/* What the command line asks for. Names are Windows-1251. */
typedef struct {
    xr_editor editor;
    requests renames, deletions, additions;
    bool keeps_mesh;
    const char *like_path;
    xr_model like;       /* the skeleton of --like */
    bool like_has_poses; /* it is that of a model, and not only the names in an .omf */
    xr_input_survey inputs;
    xr_gamedata gamedata;
} options;

typedef struct bone bone;
struct bone {
    const char *old_name; /* NULL if the bone is added */
    const char *name;
    bone *parent; /* NULL for a root, or if the file does not tell */
    bone *heir;   /* the bone itself or, if it is deleted, the one that takes its weights */
    uint32_t id;  /* the number by which the result refers to it */
    size_t rank;  /* its place in the order of --like */
    xr_bone rest; /* its bind pose and its records */
};

typedef struct {
    xr_job *job;
    options *wanted;
    xr_file *file;
    xr_tree *tree;
    xr_arena *arena;
    bool is_model;     /* the file has a hierarchy and a bind pose */
    xr_model skeleton; /* as it was */
    bone *bones;       /* those of the file in its order, and then the added ones */
    size_t count;
    bone **by_old_id;
    bone *root;
    xr_names old_names;
    size_t renamed, deleted, added;
    bool reorders;
} edit;

/* What an edit has cost the meshes. */
typedef struct {
    size_t triangles;   /* deleted, at full detail */
    size_t reweighted;  /* vertices that remain, but had a weight for a deleted bone */
    size_t meshes_left; /* so far */
    xr_stale_bounds stale;
} losses;

static inline bool is_deleted(const bone *own)
{
    return own->heir != own;
}

static inline bool is_renamed(const bone *own)
{
    return own->old_name && !is_deleted(own) && strcmp(own->old_name, own->name) != 0;
}

/* Whether any bone comes, goes or moves, so that more than names has to change. */
static inline bool changes_numbers(const edit *state)
{
    return state->deleted > 0 || state->added > 0 || state->reorders;
}

/* The weight that an .ogf does not store comes out a little off 0. Up to this, it counts as 0. */
#define LEAST_WEIGHT 1e-5F

/* A triangle belongs to the deleted bones if they have more than half of the weight of its corners.
 * `shares` is the sum of those three weights. */
static inline bool is_owned_by_deleted(float shares)
{
    return shares > 1.5F;
}

/* One item of a list that has an item for each bone, such as the tracks of a motion. */
typedef struct {
    const bone *bone; /* NULL if the item names no bone of the file */
    size_t place;     /* in the old list; SIZE_MAX for an added bone */
} slot;

typedef struct {
    slot *items;
    size_t count;
} slots;

/* Returns the bones of a model, a .bones file or motions, and sets `is_model` for the first. */
xr_model read_bones(xr_arena *arena, const xr_file *file, bool *is_model);
/* Fills in `state` from `bones` on. It changes no record. */
bool make_plan(edit *state);
/* Returns the bone that had this name in the file, or NULL. */
bone *find_old(const edit *state, const char *name);
/* Returns what becomes of a list whose items are for the bones of these old names. */
slots plan_list(const edit *state, xr_strings names);
/* Does that for the file's own list of bones. */
slots plan_skeleton(const edit *state);
/* Returns a bone's name as a message shows it. */
const char *shown(const edit *state, const char *name);

/* Keeps some of the rows of a table, or of its groups of `rows_each`, and returns them for writing.
 * `before` has for each, and for the end, the number of earlier ones that stay. */
uint8_t *keep_rows(xr_arena *arena, xr_node *table, const uint32_t *before, size_t rows_each);

/* Changes the list of bones, and sets the `id` of each. */
void edit_skeleton(edit *state);
/* `track_numbers` leads from the new name of a bone to its compiled track, for xr_find_number. It
 * is empty if the file has no such numbers, or they stay. */
void edit_partitions(edit *state, const xr_names *track_numbers);
/* Changes the motions and the partitions. */
bool edit_motions(edit *state);
bool edit_compiled_meshes(edit *state, losses *lost);
void edit_source_meshes(edit *state, losses *lost);
/* Gives the vertex maps of an .object the new names of their bones. Fails if an added bone would
 * share the map of another. */
bool rename_weight_maps(edit *state);
void edit_userdata(edit *state, xr_buffer *changes);
void check_referenced_motions(edit *state);

#endif

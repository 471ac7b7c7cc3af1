#ifndef XR_DEPS_H
#define XR_DEPS_H

#include "base/path.h"
#include "cli/gamedata.h"
#include "game/pattern_index.h"

/* What the files of a tree name, for --unused. All names are Windows-1251. */
typedef struct {
    xr_names words;            /* of text, and of files whose format is not known */
    xr_names starts;           /* words that a script may add to */
    xr_names referred;         /* whole names without extension, such as `textures\act\dog` */
    xr_pattern_index patterns; /* wildcards among the references */
} mentions;

typedef struct {
    xr_gamedata gamedata;
    bool only_missing;
    char line_end;

    /* The rest is for the modes that run on one thread. */
    xr_arena arena;
    xr_names met;    /* files and places that were dealt with */
    size_t archived; /* needed files that are inside archives */
    mentions named;
    xr_names names_on_disk; /* from the identity of a file to its names in gamedata */
    xr_buffer tree_names, candidates;
    size_t surveyed;
    bool saw_sounds, saw_rain, is_incomplete;
} deps;

/* Follows references to the files that they lead to. */
typedef struct trail trail;
struct trail {
    xr_job *job;
    bool is_deep; /* it goes on into models, objects and includes */
    /* `asset` is NULL for one that is missing. Returns whether to look into it. */
    bool (*arrive)(const trail *walk, const xr_reference *reference, const xr_asset_file *asset);

    xr_surroundings around;
    xr_names seen;
    xr_buffer queue;
};
bool follow_references(trail *walk, xr_file *file);

bool print_rows(xr_job *job, xr_file *file);

bool print_closure(xr_job *job, xr_file *file);
bool finish_closure(xr_job *job);

bool survey_file(xr_job *job);
bool print_unused(xr_job *job);

void note_words(mentions *named, xr_bytes bytes);
void note_reference(mentions *named, const xr_reference *reference);
/* `name` is such as `textures\act\dog.dds`. */
bool is_used(const mentions *named, const char *name);

/* True the first time that it is given this key, which is copied. */
bool is_new(xr_names *set, const char *key);
/* The same for every path to one file; NULL if there is none. */
const char *identity_of(xr_arena *arena, const char *path);
/* As tar -T and xargs take it. */
void print_path(xr_job *job, const char *path);

#endif

/* xr-deps lists the textures, motions and other files that game files refer to (lists.c), the files
 * that nothing refers to (unused.c), or what refers to one file (why.c). A file calls only those
 * that are named above it here. */
#ifndef XR_DEPS_H
#define XR_DEPS_H

#include "base/path.h"
#include "cli/gamedata.h"
#include "formats/text_references.h"
#include "game/derived_names.h"
#include "game/libraries.h"
#include "game/pattern_index.h"

#include <stdatomic.h>

/* All that could be the name of a file, gathered for --unused. The names are in Windows-1251. */
typedef struct {
    xr_names words;            /* from text, and from files whose format is not known */
    xr_names starts;           /* words that a script may add to, as in "skin_" .. n */
    xr_names referred;         /* real references, without extension: `textures\act\dog` */
    xr_pattern_index patterns; /* references that have a wildcard */
} mentions;

/* What has been read to find sections and the items of libraries. Threads share it. */
typedef struct {
    xr_libraries libraries;
    xr_mutex lock;
    xr_arena arena;
    struct known_config *configs;
} definitions;

/* The options and the state of one run. */
typedef struct {
    xr_gamedata gamedata;
    bool only_missing;
    char line_end;
    definitions defined;
    atomic_size_t unjudged; /* names whose library or system.ltx is not at hand */

    /* The rest is for --closure, --unused and --why, which run on one thread. */
    xr_arena arena;
    xr_names met;    /* the files and gamedata folders that have been dealt with */
    size_t archived; /* how many needed files are inside archives */
    mentions named;
    xr_names on_disk; /* from the identity of a file in a tree to its position in `files` */
    struct {
        xr_strings *items; /* a file may have several names, through symlinks or nested trees */
        size_t count;
    } files;
    xr_strings candidates,
        identities;            /* of the inputs that are listed unless something names them */
    size_t surveyed;           /* how many inputs have been read without an error */
    bool saw_sounds, saw_rain; /* two files that show that a whole game was read */
    xr_strings unclear;        /* files of which only some names could be read */

    const char *why; /* the name in gamedata of the file that --why asks about, or NULL */
    xr_places *why_places;
    const char *why_replaces; /* the path of a file of the game that has the same name, or NULL */
    size_t use_count;
} deps;

/* files.c. Adds a copy of the key to the set, and returns whether it was not there before. */
bool is_new(xr_names *set, const char *key);
/* Returns a text that is the same for every path to one file, or NULL if there is no such file.
 */
const char *identity_of(xr_arena *arena, const char *path);
bool is_lua_or_xml(const char *path); /* which may be NULL */
/* Prints a path in the form that tar -T and xargs read. */
void print_path(xr_job *job, const char *path);

/* definitions.c. For a reference that names no file. */
xr_definition find_definition(xr_job *job, xr_places *places, const xr_reference *reference);

/* follow.c. The caller sets the first three members, and leaves the others zeroed. */
typedef struct reference_walk reference_walk;
struct reference_walk {
    xr_job *job;
    bool is_deep; /* whether to follow the references of models, objects and includes too */
    /* Gets each file that a reference leads to, or NULL if a required one is missing. Returns
     * whether to follow the references of that file. */
    bool (*arrive)(const reference_walk *walk, const xr_reference *reference,
                   const xr_asset_file *asset);

    xr_surroundings around;
    xr_names seen;
    xr_reference *items; /* the queue of references to follow */
    size_t count;
};
bool follow_references(reference_walk *walk, xr_file *file);

/* lists.c */
bool print_rows(xr_job *job, xr_file *file);
bool finish_rows(xr_job *job);
bool print_closure(xr_job *job, xr_file *file);
bool finish_closure(xr_job *job);

/* mentions.c. usage_of takes a name in gamedata, such as `textures\act\dog.dds`. */
mentions new_mentions(xr_arena *arena);
void note_words(mentions *named, xr_bytes bytes);
void note_reference(void *context, const xr_reference *reference); /* the context is `named` */
typedef enum { UNUSED, PERHAPS_USED, USED } usage;
usage usage_of(const mentions *named, const char *name);

/* why.c. name_for_why returns NULL if the operand is not in a folder of assets. */
const char *name_for_why(xr_arena *arena, const char *operand);
void print_use(xr_job *job, const char *user, xr_text kind, const char *name, const char *place);
/* Prints how one file uses the file of --why. `named` has the mentions of that file alone. */
void print_uses(xr_job *job, const xr_file *file, const mentions *named, xr_arena *arena);

/* survey.c. survey_file reads one input and its gamedata. */
bool survey_file(xr_job *job);
void say_what_was_not_seen(xr_job *job);
bool finish_why(xr_job *job);

/* unused.c */
bool print_unused(xr_job *job);

#endif

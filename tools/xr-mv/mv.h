/* xr-mv moves assets inside a gamedata folder, and rewrites the references to them. This header has
 * what its files share, in the order of the work:
 *
 *   paths.c     turns the two operands into names in gamedata
 *   watch.c     collects all that a text could call a moved file
 *   parted.c    finds the companions that a move leaves behind
 *   moves.c     finds the files that move, and checks their targets
 *   spelling.c  writes a new name in the manner of the old one
 *   renames.c   decides what one reference must become
 *   rewrite.c   finds the references of one file, and makes its new bytes
 *   journal.c   puts all files in place, or none
 *
 * A name is like `textures\act\dog.dds`, in Windows-1251. A path is on the disk. */
#ifndef XR_MV_MV_H
#define XR_MV_MV_H

#include "base/path.h"
#include "cli/gamedata.h"
#include "formats/text_references.h"
#include "game/asset_name.h"
#include "game/derived_names.h"
#include "game/libraries.h"

/* New files wait in this folder of gamedata, with the list of steps that puts them in place. */
#define JOURNAL ".xr-mv"

/* One renaming on the disk. Both paths are relative to gamedata. */
typedef struct {
    const char *from, *to;
} step;

typedef struct {
    step *items;
    size_t count;
} step_list;

typedef struct {
    const xr_asset_file *file;
    const char *new_name;
} move;

typedef struct {
    const char *first; /* the path of one of them */
    size_t count;
} tally;

typedef struct {
    const xr_tool *tool;
    xr_arena *arena;
    xr_error *error;
    const char *root; /* the path of gamedata; empty or ending in `/` */
    const char *old_name, *new_name;
    xr_places *places; /* gamedata, and under it the places of -G */
    xr_libraries libraries;

    struct {
        move *items;
        size_t count;
    } moves;
    xr_names move_numbers; /* by the old name of the file */
    xr_names watched;      /* by what a text could call a moved file: a sum of the flags below */
    step_list steps;       /* those of the moves */
    tally unasked;         /* moved files that the engine may load without a reference */
    tally newly_unasked;   /* those that it may load so by their new names */
    tally replacing;       /* moved files that replace one of the game's */
    tally parted;          /* companions that lose the file by whose name they are found */
} plan;

/* The examples are for `sounds\dog\old\bark_1.ogg`. */
enum {
    WHOLE_NAME = 1,    /* as the game takes it, or the stem of a numbered sound: dog\old\bark_ */
    END_OF_NAME = 2,   /* without its first folders: old\bark_1 */
    START_OF_NAME = 4, /* any start that has a folder: dog\ol */
    STEM = 8,          /* a start to which it is usual to add: dog\old\ */
    WITH_TOP = 16,     /* with the folder that the game adds: sounds\dog\old\bark_1 */
    BARE_NAME = 32,    /* the last part, for the files that are usually named so */
};

static inline void count_in(tally *files, const char *path)
{
    if (files->count++ == 0)
        files->first = path;
}

static inline const char *path_in(const plan *work, xr_arena *arena, const char *relative)
{
    return xr_sprintf(arena, "%s%s", work->root, relative);
}

/* Returns NULL if the file does not move. */
static inline const char *new_name_of(const plan *work, const char *name)
{
    const xr_named *const known = xr_names_find(&work->move_numbers, name);
    return known ? work->moves.items[known->value].new_name : NULL;
}

/* paths.c. Sets `root` and the two names. `places` are the paths of -G. */
bool read_operands(plan *work, xr_strings places, const char *old, const char *new);
/* Returns the relative path for a name. Each part that exists is spelled as the disk spells it. */
const char *path_for_name(const plan *work, const char *name);
/* Whether the file is loose in gamedata, and not in an archive or another place. */
bool is_own(const plan *work, const xr_asset_file *file);
/* Returns the length of the start of a name that references leave out, such as `textures\`. */
size_t root_length(const char *name);
/* Returns the end of a name from its dot on, which may be empty. */
const char *extension_of(const char *name);
char *stem_of(xr_arena *arena, const char *name);

/* watch.c */
void watch_for(plan *work, const char *moved_name);
/* Returns the flags for a name in a text, or 0 if it has nothing to do with the moved files. */
uint32_t watched_as(const plan *work, xr_arena *arena, const char *name);

/* parted.c. Sets `parted`. */
void find_parted_companions(plan *work);

/* moves.c */
bool plan_moves(plan *work);

/* spelling.c. Returns `spelled` with `name` in place of all but its last `kept` bytes. `separator`
 * is used if it has no slash to go by. */
const char *respell(xr_arena *arena, xr_text spelled, size_t kept, const char *name,
                    const char *separator);
/* Returns what an #include in the file `from` must say to reach the file `to`. */
const char *relative_name(xr_arena *arena, const char *from, const char *to);

/* renames.c */
typedef struct {
    enum { STAYS, RENAMED, DOUBTFUL } verdict;
    bool names_nothing; /* a word that STAYS, since no file has that name */
    /* If RENAMED, the new name without its last `kept` bytes, which stay as they are. If DOUBTFUL,
     * why the reference is not rewritten. */
    const char *text;
    size_t kept;
    xr_reference_kind kind; /* of a word, what it turned out to name */
} renaming;

renaming rename_reference(plan *work, const xr_surroundings *around, const xr_reference *reference,
                          xr_arena *arena, xr_error *error);
/* Returns the new name of a moved file that a wildcard matches only after the move, or NULL. */
const char *newcomer_to(const plan *work, const char *pattern);

/* rewrite.c */
typedef struct {
    xr_buffer rows, messages; /* what was rewritten, and what could not be */
    bool is_staged;           /* its new bytes wait in the journal */
} outcome;

/* `number` names the file in the journal. Returns false after an error. */
bool rewrite_file(plan *work, const xr_asset_file *file, size_t number, xr_arena *arena,
                  outcome *result, xr_error *error);

/* journal.c. Finishes or undoes what a killed run has left. `is_done` is set if that was this move.
 */
bool recover_journal(const plan *work, bool *is_done);
bool start_journal(const plan *work);
/* Writes the new bytes of the file at `path`. */
bool stage_file(const plan *work, size_t number, const char *path, xr_bytes bytes, xr_arena *arena,
                xr_error *error);
/* Adds the steps that put a staged file in the place of the old one. */
void add_replacement(const plan *work, step_list *steps, size_t number, const char *path);
void add_renaming(const plan *work, step_list *steps, step next);
bool commit_journal(const plan *work, step_list steps);
void remove_journal(const plan *work);

#endif

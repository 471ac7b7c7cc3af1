#ifndef XR_DB_H
#define XR_DB_H

#include "base/file_set.h"
#include "cli/run.h"
#include "game/asset_name.h"
#include "game/pattern_index.h"

/* A glob that names a folder takes all that is in it. */
typedef struct {
    const char *given;
    const char *spellings[2]; /* folded: as given, and with the %XX of a listing undone or NULL */
    bool has_matched;
} name_glob;

typedef struct {
    name_glob *items;
    size_t count;
    xr_pattern_index index;
} name_globs;

/* What extracting remembers from one archive to the next. */
typedef struct {
    xr_strings operands;
    bool has_read_ahead;
    xr_buffer archives;   /* of xr_mounted, in the order in which they replace one another */
    xr_names last_holder; /* from a file to the position of the last archive that has it */
    xr_names on_disk;     /* from a name under the target to its position in `spellings` */
    xr_buffer spellings;
    size_t differing; /* existing files that were replaced, or kept */
} extracted;

typedef struct {
    bool list, extract, create, info;
    const char *directory;
    name_globs excluded;
    xr_arena *arena; /* lives as long as the run */

    bool to_standard_output, ignore_crc, keep_existing;
    name_globs wanted;
    bool has_read_table;
    extracted so_far;

    const char *target, *game;
    xr_strings sources, settings;
    const xr_archive_variant *variant;
    bool compress, lower_case;
    int64_t volume_mib;

    int64_t last_progress;
    bool progress_shown;
} db_options;

/* A file or folder on its way into an archive. */
typedef struct {
    const char *path;
    xr_archive_entry entry;
    xr_status status;
} member;

typedef struct {
    member *items;
    size_t count;
} members;

/* What the operands of -c stand for. */
typedef struct {
    xr_buffer members;
    xr_names names;     /* to positions among the members, counted from 1 */
    xr_file_set target; /* the archive or its volumes, which must not be packed into themselves */
    bool holds_target;  /* one of those was met, and left out */
    bool names_target, names_archive; /* one of those, or any archive, is itself an operand */
} gathered;

typedef struct {
    const char *path;
    size_t number;
} old_volume;

typedef struct {
    const old_volume *items;
    size_t count;
} old_volumes;

/* names.c */
void prepare_globs(name_globs *globs, xr_strings given, xr_arena *arena);
bool is_wanted(const db_options *options, const xr_archive_entry *entry);
/* `name` is spelled as on the disk, and need not be one that an archive can store. */
bool is_excluded(const db_options *options, xr_arena *arena, const char *name);
void report_unmatched(xr_job *job);
/* Why a name must not be written to a disk or an archive, or NULL. */
const char *name_fault(const char *name);

/* list.c */
void list_entries(xr_job *job, const xr_archive *archive);
void describe_archive(xr_job *job, const xr_archive *archive);

/* extract.c */
bool extract_entries(xr_job *job, const xr_archive *archive);
void finish_extracting(xr_job *job);

/* patches.c */
/* For each entry, whether the game takes another in its place. NULL without memory. */
const bool *find_superseded(xr_job *job, const xr_archive *archive);

/* spelling.c */
typedef struct spelling spelling;
struct spelling {
    const char *path;
    spelling *next; /* one that differs only in case, and that look-ups pass over */
    bool is_listed;
    bool is_new; /* surely nothing was there, not even a dead link; of a folder, nothing in it */
};
/* Where the entry called `name`, which is tidy, belongs under `root`: each folder and the file
 * keep the case that they have on the disk already. A folder's path ends in `/`. NULL without
 * memory. */
const spelling *spelling_on_disk(db_options *options, const char *root, const char *name,
                                 bool is_folder);

/* create.c */
bool create_archive(xr_job *job);

/* target.c */
/* With --split, the files that are named like volumes of the target, by number. */
old_volumes find_old_volumes(xr_job *job);
/* Whether the file at `path`, if there is one, may give way to the new archive. */
bool may_replace(xr_job *job, const char *path, const gathered *sources);
/* A free name beside an outdated volume, which the game does not mount. NULL without memory. */
const char *retired_name(xr_arena *arena, const char *path);
/* Whether `path` is such a name, or that of a temporary file which a killed run has left. */
bool is_left_by_earlier_run(const db_options *options, const char *path);

/* gather.c */
/* Where an operand of -c is, given -C. NULL without memory. */
const char *source_path(const db_options *options, xr_arena *arena, const char *operand);
/* The operand that is the root of the archive, so that its own name is not stored; or NULL. */
const char *root_operand(const db_options *options);
/* Fills in all but the target; false, after complaints, if any source cannot be a member. */
bool gather_members(xr_job *job, gathered *sources);

/* header.c */
/* Why the argument of --set cannot be a line of the header, or NULL. */
const char *setting_fault(const char *text);
bool make_header(xr_job *job, members all, xr_buffer *header);

/* mounting.c */
/* Whether a name starts with a folder of gamedata, such as `meshes\`. */
bool starts_with_asset_folder(const char *name);
/* Warns where the game would not mount the archive or find its files; fails where it would crash.
 */
bool check_mounting(xr_job *job, xr_text header, members all);

/* volume.c */
bool write_volume(xr_job *job, xr_output *output, xr_bytes header, members part);

/* progress.c: on a terminal, after the first second. */
void show_progress(xr_job *job, size_t done, size_t count);

#endif

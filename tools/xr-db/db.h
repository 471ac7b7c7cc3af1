/* xr-db lists, extracts and creates game archives. This header has what its files share. main.c
 * reads the options and calls list.c, extract.c or create.c, which use the rest. */
#ifndef XR_DB_H
#define XR_DB_H

#include "base/file_set.h"
#include "cli/progress.h"
#include "cli/run.h"
#include "game/asset_name.h"
#include "game/pattern_index.h"

/* An outdated volume gets these around its name, so that the game does not mount it. */
#define RETIRED_START "old-"
#define RETIRED_END ".bak"

/* A pattern from the command line. One that names a folder matches all that is in it. */
typedef struct {
    const char *given;
    const char *spellings[2]; /* in lower case: as given, and with its %XX undone, or NULL */
    bool has_matched;
} name_glob;

typedef struct {
    name_glob *items;
    size_t count;
    xr_pattern_index index;
} name_globs;

typedef struct {
    bool list, extract, create, info;
    const char *directory;
    name_globs excluded;
    xr_arena *arena; /* lives as long as the run */

    /* For -t and -x. */
    bool to_standard_output, ignore_crc, keep_existing;
    name_globs wanted;
    bool has_read_table;

    /* What extracting remembers from one archive to the next. */
    bool has_read_ahead;
    xr_strings archives;  /* in the order in which they replace one another */
    xr_names last_holder; /* from a file to the position of the last archive that has it */
    xr_names on_disk;     /* from a name under the target to its position in `spellings` */
    struct {
        struct spelling **items; /* see extract.c */
        size_t count;
    } spellings;
    size_t differing; /* existing files that were replaced, or kept */

    /* For -c. */
    const char *target, *game;
    xr_strings sources, settings;
    const xr_archive_variant *variant;
    bool compress, lower_case;
    int64_t volume_mib;

    xr_progress progress;
} db_options;

/* A file or folder that is to be packed into an archive. */
typedef struct {
    const char *path;
    xr_archive_entry entry;
    xr_status status;
} member;

typedef struct {
    member *items;
    size_t count;
} members;

/* The files and folders that the operands of -c stand for. */
typedef struct {
    members all;
    xr_names names;     /* to positions among the members, counted from 1 */
    xr_file_set target; /* the archive or its volumes, which must not be packed into themselves */
    bool holds_target;  /* a target file was among the sources, and was left out */
    bool names_target, names_archive; /* a target file, or any archive, is itself an operand */
} gathered;

/* names.c */
void prepare_globs(name_globs *globs, xr_strings given, xr_arena *arena);
bool is_wanted(const db_options *options, const xr_archive_entry *entry);
/* `name` is spelled as on the disk, and need not be one that an archive can store. */
bool is_excluded(const db_options *options, xr_arena *arena, const char *name);
void report_unmatched(xr_job *job);
/* Returns why a name could lead out of the folder in which it is extracted, or NULL. */
const char *name_fault(const char *name);

/* list.c */
void list_entries(xr_job *job, const xr_archive *archive);
void describe_archive(xr_job *job, const xr_archive *archive);

/* extract.c */
bool extract_entries(xr_job *job, const xr_archive *archive);
void finish_extracting(xr_job *job);

/* patches.c */
/* Returns, for each entry, whether the game takes a later entry of the same name in its place. */
const bool *find_superseded(xr_job *job, const xr_archive *archive);

/* create.c */
bool create_archive(xr_job *job);

/* gather.c */
/* If `name` starts with the target's name and a number, returns what follows them; or else NULL. */
const char *after_number(const db_options *options, const char *name, size_t *number);
/* Returns the path of an operand of -c, which is relative to the folder of -C. */
const char *source_path(const db_options *options, xr_arena *arena, const char *operand);
/* Returns the operand if it is a lone folder, whose own name is then not stored; or NULL. */
const char *root_operand(const db_options *options);
/* Fills in `sources`, whose `target` must be set. Reports each file that cannot be packed. */
bool gather_members(xr_job *job, gathered *sources);

/* header.c */
/* Returns why the argument of --set cannot be a line of the header, or NULL. */
const char *setting_fault(const char *text);
bool make_header(xr_job *job, members all, xr_buffer *header);
/* Warns if the game would not mount the archive or find its files; fails if it would crash. */
bool check_mounting(xr_job *job, xr_text header, members all);

/* volume.c */
bool write_volume(xr_job *job, xr_output *output, xr_bytes header, members part);

/* A progress line would get mixed into what is printed on the same terminal. */
static inline void show_progress(xr_job *job, size_t done, size_t count)
{
    db_options *const options = job->context;
    if (!options->to_standard_output && !job->tool->dry_run)
        xr_show_progress(&options->progress, done, count);
}

#endif

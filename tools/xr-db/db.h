#ifndef XR_DB_H
#define XR_DB_H

#include "base/path.h"
#include "cli/run.h"
#include "game/asset_name.h"

#include <time.h>

/* One that names a folder takes all that is in it. */
typedef struct {
    const char *given;
    const char *folded; /* NULL if no name could match */
    bool has_matched;
} name_glob;

typedef struct {
    bool list, extract, create, info;
    const char *directory;

    bool to_standard_output, ignore_crc;
    name_glob *globs;
    size_t glob_count;
    bool has_read_table;

    const char *target;
    bool target_is_operand;
    xr_strings sources, settings;
    const xr_archive_variant *variant;
    bool compress, lower_case;
    int64_t volume_mib;

    time_t last_progress;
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

void prepare_globs(db_options *options, xr_strings globs, xr_arena *arena);
bool is_wanted(db_options *options, const xr_archive_entry *entry);
bool report_unmatched(xr_job *job);
/* Why a name must not be written to a disk or an archive, or NULL. */
const char *name_fault(const char *name);

void list_entries(xr_job *job, const xr_archive *archive);
void describe_archive(xr_job *job, const xr_archive *archive);
bool extract_entries(xr_job *job, const xr_archive *archive);

bool create_archive(xr_job *job);
/* Where an operand of -c is, given -C. NULL without memory. */
const char *source_path(const db_options *options, xr_arena *arena, const char *operand);
/* Appends a `member` for each source; false, after complaints, if any cannot be one. */
bool gather_members(xr_job *job, xr_buffer *list);
bool write_volume(xr_job *job, xr_output *output, xr_bytes header, members part);

/* On a terminal, after the first second. */
void show_progress(xr_job *job, size_t done, size_t count);

#endif

/* Extracts an archive's entries to files or to standard output. */
#include "db.h"

#include "base/cleanup.h"
#include "base/confined.h"
#include "cli/guard.h"
#include "cli/listed_path.h"

#include <stdio.h>

enum { MOST_NAMED = 20 };

typedef struct {
    xr_job *job;
    const xr_archive *archive;
    const char *root; /* ends in `/`; never empty, so that a file `-` is not standard output */
    xr_arena arena;   /* emptied for each entry */
    char folder[XR_PATH_SIZE]; /* the last entry's folder, which has been checked and made */
    xr_error error;
    bool cannot_go_on;
} extraction;

typedef struct {
    xr_seekable file;
    uint64_t offset;
    bool is_same;
} comparison;

/* A path on the disk. The game ignores case and the disk may not, so an entry must replace the file
 * of its name however either is spelled. Each folder is listed once. */
typedef struct spelling spelling;
struct spelling {
    const char *path;
    spelling *next; /* another path that differs only in case, and that look-ups do not find */
    bool is_listed;
    bool is_new; /* it was not on the disk before, so no symlink can be there or inside it */
};

/* Returns the head of the list of a name's spellings; a folder's name ends in `\`. The pointer is
 * valid until the next call. */
static spelling **spellings_of(db_options *options, const char *name)
{
    const xr_named *const known = xr_names_find(&options->on_disk, name);
    if (known)
        return &options->spellings.items[known->value];
    xr_names_add(&options->on_disk, xr_copy(options->arena, name, strlen(name)))->value =
        (uint32_t)options->spellings.count;
    XR_APPEND(options->arena, options->spellings, NULL);
    return &options->spellings.items[options->spellings.count - 1];
}

/* Lower case comes first, since that is the one that the other tools look up. */
static spelling *add_spelling(xr_arena *arena, spelling **list, const char *path)
{
    spelling *const added = XR_NEW(arena, spelling, 1);
    while (*list && strcmp((*list)->path, path) > 0)
        list = &(*list)->next;
    *added = (spelling){.path = path, .next = *list};
    return *list = added;
}

static void list_folder(db_options *options, spelling *folder, const char *name)
{
    xr_arena scratch = {0};
    const xr_child *child = NULL;
    /* A failure shows when a file is written there. */
    if (!folder->is_new)
        xr_list_folder(&scratch, folder->path, &child, &(xr_error){0});
    for (; child; child = child->next) {
        const char *const end = child->is_folder ? "/" : "";
        const char *const part = xr_name_from_disk(&scratch, child->name);
        if (part)
            add_spelling(options->arena,
                         spellings_of(options, xr_sprintf(&scratch, "%s%s%s", name, part, end)),
                         xr_sprintf(options->arena, "%s%s%s", folder->path, child->name, end));
    }
    folder->is_listed = true;
    xr_arena_free(&scratch);
}

static void list_in_all_spellings(db_options *options, spelling *folder, const char *name)
{
    for (; folder && !folder->is_listed; folder = folder->next)
        list_folder(options, folder, name);
}

static bool is_folder_path(const char *path)
{
    return xr_base_name(path)[0] == '\0';
}

/* Returns what the disk has under `name`, or else a new path for `part` inside `folder`. */
static spelling *find_or_add(db_options *options, const char *name, const spelling *folder,
                             const char *part)
{
    xr_arena *const arena = options->arena;
    spelling **const list = spellings_of(options, name);
    if (*list) {
        (*list)->is_new &= is_folder_path((*list)->path); /* this run has written the file */
        return *list;
    }
    spelling *const added =
        add_spelling(arena, list, xr_join_path(arena, folder->path, xr_name_for_disk(arena, part)));
    added->is_new = folder->is_new || (is_folder_path(added->path) && !xr_path_exists(added->path));
    return added;
}

/* Returns the path under `root` for a name from xr_tidy_name. Each folder and the file keep the
 * case that they have on the disk already. A folder's path ends in `/`. */
static const spelling *spelling_on_disk(db_options *options, const char *root, const char *name,
                                        bool is_folder)
{
    char walked[sizeof(xr_asset_name) + 1] = "";
    spelling *place = find_or_add(options, walked, &(spelling){.path = root}, "");
    xr_text rest = xr_text_of(name);
    for (char *end = walked; rest.size > 0; end += strlen(end)) {
        list_in_all_spellings(options, place, walked);
        const xr_text part = xr_next_piece(&rest, '\\');
        stpcpy(xr_copy_on(end, part.data, part.size), rest.data || is_folder ? "\\" : "");
        place = find_or_add(options, walked, place, end);
    }
    return place;
}

static void discard(void *context, xr_bytes piece)
{
    (void)context;
    (void)piece;
}

static void write_piece(void *output, xr_bytes piece)
{
    xr_output_write(output, piece);
}

/* The entry is read whole and checked first, since what has gone down a pipe cannot be taken back.
 */
static bool print_entry(extraction *x, const xr_archive_entry *entry)
{
    xr_bytes bytes;
    if (!xr_archive_read(x->archive, entry, &x->arena, &bytes, &x->error))
        return false;
    if (!x->job->tool->output && xr_is_terminal(XR_STDOUT) && memchr(bytes.data, 0, bytes.size))
        return xr_fail(&x->error,
                       "binary output is not written to a terminal; use -o FILE or a pipe");
    xr_put(x->job->out, bytes.data, bytes.size);
    x->cannot_go_on = x->job->cannot_print;
    return true;
}

static bool prepare_folder(extraction *x, const char *path)
{
    const xr_text folder = xr_between(path, xr_base_name(path));
    if (xr_is(folder, x->folder))
        return true;
    x->folder[0] = '\0';
    if (!xr_stays_under(x->root, path, &x->error) ||
        (!x->job->tool->dry_run && !xr_make_parents(path, &x->error)))
        return false;
    snprintf(x->folder, sizeof x->folder, "%.*s", (int)folder.size, folder.data);
    return true;
}

static bool write_entry(extraction *x, const xr_archive_entry *entry, const char *path)
{
    xr_output output;
    if (!xr_output_open(&output, path, &x->error))
        return false;
    xr_push_cleanup(xr_release_output, &output);
    const bool done =
        xr_archive_stream(x->archive, entry, &x->arena, write_piece, &output, &x->error) &&
        xr_output_commit(&output, &x->error);
    xr_pop_cleanup();
    return done;
}

static bool check_entry(extraction *x, const xr_archive_entry *entry)
{
    return xr_archive_stream(x->archive, entry, &x->arena, discard, NULL, &x->error);
}

static void compare_piece(void *context, xr_bytes piece)
{
    comparison *const with = context;
    with->is_same = with->is_same && xr_has_bytes_at(&with->file, with->offset, piece);
    with->offset += piece.size;
}

/* Returns whether the file has the contents of the entry. A damaged entry leaves an error. */
static bool is_there_already(extraction *x, const xr_archive_entry *entry, const char *path)
{
    comparison with = {.is_same = true};
    if (!xr_seekable_open(&with.file, path, 0, &(xr_error){0}))
        return false;
    const bool is_same =
        with.file.size == entry->size &&
        xr_archive_stream(x->archive, entry, &x->arena, compare_piece, &with, &x->error) &&
        with.is_same;
    xr_seekable_close(&with.file);
    return is_same;
}

static const char *fate_of_differing(const xr_job *job)
{
    if (((const db_options *)job->context)->keep_existing)
        return "kept";
    return job->tool->dry_run ? "to be replaced" : "replaced";
}

static void report_differing(extraction *x, const char *path)
{
    db_options *const options = x->job->context;
    const size_t earlier = options->differing++;
    if (earlier < MOST_NAMED || x->job->tool->dry_run)
        xr_say(x->job, "%s had other contents and is %s%s", path, fate_of_differing(x->job),
               earlier || options->keep_existing ? "" : "; --keep-existing keeps such files");
}

static bool place_file(extraction *x, const xr_archive_entry *entry, const spelling *place)
{
    const db_options *const options = x->job->context;
    const char *const path = place->path;
    if (!place->is_new && !xr_stays_under(x->root, path, &x->error))
        return false;
    const xr_status old = place->is_new ? (xr_status){0} : xr_status_of(path);
    if (old.exists && !old.is_file)
        return xr_fail(
            &x->error,
            "%s is in the way and is not a file; move it, or extract under another -C DIR", path);
    if (old.exists && !xr_check_not_an_input(x->job->run, NULL, path, &(xr_error){0}))
        return xr_fail(&x->error,
                       "%s is an archive that this command reads, so it is not replaced; extract "
                       "under another -C DIR",
                       path);
    const bool is_there = old.exists && is_there_already(x, entry, path);
    const bool differs = old.exists && !is_there, is_kept = differs && options->keep_existing;
    if (xr_failed(&x->error))
        return false;
    if (!is_there && !is_kept &&
        !(x->job->tool->dry_run ? check_entry(x, entry) : write_entry(x, entry, path)))
        return false;
    if (x->job->tool->dry_run && !is_kept)
        xr_list_path(x->job->out, path);
    if (differs)
        report_differing(x, path);
    return true;
}

static bool extract_entry(extraction *x, const xr_archive_entry *entry)
{
    db_options *const options = x->job->context;
    if (options->to_standard_output && !x->job->tool->dry_run)
        return entry->is_folder || print_entry(x, entry);
    if (entry->damage)
        return xr_fail(&x->error, "%s", entry->damage);
    xr_asset_name name;
    const char *const fault = name_fault(entry->name);
    if (fault || !xr_tidy_name(entry->name, &name))
        return xr_fail(&x->error, "%s, so it is not written; -xO prints such a file",
                       fault ? fault : "its name is too long");
    if (!entry->is_folder &&
        (!name.text[0] || xr_fold((uint8_t)entry->name[strlen(entry->name) - 1]) == '\\'))
        return xr_fail(&x->error, "it has contents but no file name; -xO prints such a file");
    const spelling *const place = spelling_on_disk(options, x->root, name.text, entry->is_folder);
    if (!prepare_folder(x, place->path))
        return false;
    if (entry->is_folder)
        return true;
    if (place->next)
        xr_say(x->job, "%s goes to %s, but the game takes %s for the same name; remove that one",
               xr_name_for_disk(&x->arena, entry->name), place->path, place->next->path);
    return place_file(x, entry, place);
}

static bool make_root(xr_job *job, const char *root)
{
    const db_options *const options = job->context;
    if (options->to_standard_output || job->tool->dry_run)
        return true;
    return xr_make_parents(root, &job->error) &&
           (xr_is_folder(root) ||
            xr_fail(&job->error, "%s is not a folder; name one after -C", options->directory));
}

/* Packing the files again with the default header would move them, so the user must know. */
static void report_entry_point(xr_job *job, const xr_archive *archive)
{
    const db_options *const options = job->context;
    const char *const start = xr_entry_point(archive->header, job->arena);
    if (!options->to_standard_output && !xr_same_name(start, "gamedata\\"))
        xr_say(job,
               "the game puts these files under GAME/%s and not GAME/gamedata/; they are "
               "written under their stored names, so choose -C DIR to match",
               xr_name_for_disk(job->arena, start));
}

bool extract_entries(xr_job *job, const xr_archive *archive)
{
    db_options *const options = job->context;
    const char *const root =
        xr_join_path(options->arena, options->directory ? options->directory : ".", "");
    const bool *const is_superseded = find_superseded(job, archive);
    if (!make_root(job, root))
        return false;
    report_entry_point(job, archive);
    extraction x = {job, archive, .root = root};
    for (size_t i = 0; i < archive->count && !x.cannot_go_on; i++) {
        const xr_archive_entry *const entry = &archive->entries[i];
        /* A dry run is also the way to check every CRC. */
        if (!is_wanted(options, entry) || (is_superseded[i] && !job->tool->dry_run))
            continue;
        show_progress(job, i, archive->count);
        if (!(is_superseded[i] ? check_entry : extract_entry)(&x, entry))
            xr_complain(job, "%.200s: %s", xr_name_for_disk(&x.arena, entry->name), x.error.text);
        xr_clear_error(&x.error);
        xr_arena_reset(&x.arena);
    }
    show_progress(job, archive->count, archive->count);
    xr_arena_free(&x.arena);
    return true;
}

void finish_extracting(xr_job *job)
{
    const db_options *const options = job->context;
    if (options->differing > MOST_NAMED && !job->tool->dry_run)
        xr_say(job,
               "in all, %zu files had other contents and are %s; a dry run with -n names every one "
               "beforehand",
               options->differing, fate_of_differing(job));
}

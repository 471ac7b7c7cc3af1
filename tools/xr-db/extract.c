#include "db.h"

#include "base/path.h"

#include <stdio.h>
#include <unistd.h>

typedef struct {
    xr_job *job;
    const xr_archive *archive;
    const char *root;
    xr_arena arena;        /* emptied for each entry */
    char folder[PATH_MAX]; /* that of the last entry, known to be sound */
    xr_error error;
    bool cannot_go_on;
} extraction;

static void discard(void *context, xr_bytes piece)
{
    (void)context;
    (void)piece;
}

static void write_piece(void *output, xr_bytes piece)
{
    xr_output_write(output, piece);
}

/* Whole and checked first, since what has gone down a pipe cannot be taken back. */
static bool print_entry(extraction *x, const xr_archive_entry *entry)
{
    xr_bytes bytes;
    if (!xr_archive_read(x->archive, entry, &x->arena, &bytes, &x->error))
        return false;
    if (!x->job->tool->output && xr_is_terminal(STDOUT_FILENO) && memchr(bytes.data, 0, bytes.size))
        return xr_fail(&x->error,
                       "binary output is not written to a terminal; use -o FILE or a pipe");
    xr_put(x->job->out, bytes.data, bytes.size);
    x->cannot_go_on = x->job->out->failed;
    return true;
}

static bool stays_inside(extraction *x, const char *path)
{
    return !xr_links_out_of(x->root, path) ||
           xr_fail(&x->error, "%s is a link that leads outside the target", path);
}

static bool prepare_folder(extraction *x, const char *path, const char *name)
{
    const size_t size = (size_t)(xr_base_name(path) - path);
    if (size >= sizeof x->folder)
        return xr_fail(&x->error, "its path is too long");
    if (xr_is((xr_text){path, size}, x->folder))
        return true;
    x->folder[0] = '\0';
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        char part[PATH_MAX];
        snprintf(part, sizeof part, "%.*s", (int)(slash - path), path);
        if (!stays_inside(x, part))
            return false;
    }
    if (!x->job->tool->dry_run && !xr_make_parents(path, &x->error))
        return false;
    snprintf(x->folder, sizeof x->folder, "%.*s", (int)size, path);
    return true;
}

static bool write_entry(extraction *x, const xr_archive_entry *entry, const char *path)
{
    xr_output output;
    if (!xr_output_open(&output, path, &x->error))
        return false;
    if (xr_archive_stream(x->archive, entry, &x->arena, write_piece, &output, &x->error))
        return xr_output_commit(&output, &x->error);
    xr_output_abandon(&output);
    return false;
}

static bool announce_entry(extraction *x, const xr_archive_entry *entry, const char *path)
{
    if (!xr_archive_stream(x->archive, entry, &x->arena, discard, NULL, &x->error))
        return false;
    xr_putf(x->job->out, "%s\n", path);
    return true;
}

static bool extract_entry(extraction *x, const xr_archive_entry *entry, const char *name)
{
    const db_options *const options = x->job->context;
    if (options->to_standard_output && !x->job->tool->dry_run)
        return entry->is_folder || print_entry(x, entry);
    const char *const fault = entry->damage ? entry->damage : name_fault(entry->name);
    if (fault)
        return xr_fail(&x->error, "%s", fault);
    if (entry->is_folder)
        name = xr_join_path(&x->arena, name, "");
    /* The root is never empty, so that a file called `-` is not standard output. */
    const char *const path = name ? xr_join_path(&x->arena, x->root, name) : NULL;
    if (!path || x->arena.failed)
        return xr_fail(&x->error, "out of memory");
    if (!entry->is_folder && !xr_base_name(name)[0])
        return xr_fail(&x->error, "it has contents but no file name");
    if (!prepare_folder(x, path, path + strlen(path) - strlen(name)))
        return false;
    if (entry->is_folder)
        return true;
    return stays_inside(x, path) &&
           (x->job->tool->dry_run ? announce_entry : write_entry)(x, entry, path);
}

static bool make_root(const extraction *x)
{
    const db_options *const options = x->job->context;
    if (options->to_standard_output || x->job->tool->dry_run)
        return true;
    const char *const marked = xr_join_path(x->job->arena, x->root, "");
    if (!marked)
        return xr_fail(&x->job->error, "out of memory");
    return xr_make_parents(marked, &x->job->error) &&
           (xr_is_folder(x->root) || xr_fail(&x->job->error, "%s is not a folder", x->root));
}

bool extract_entries(xr_job *job, const xr_archive *archive)
{
    db_options *const options = job->context;
    extraction x = {job, archive, .root = options->directory ? options->directory : "."};
    if (!make_root(&x))
        return false;
    for (size_t i = 0; i < archive->count && !x.cannot_go_on; i++) {
        const xr_archive_entry *const entry = &archive->entries[i];
        if (!is_wanted(options, entry))
            continue;
        show_progress(job, i, archive->count);
        const char *const name = xr_name_for_disk(&x.arena, entry->name);
        if (!extract_entry(&x, entry, name))
            xr_complain(job, "%.200s: %s", name, x.error.text);
        xr_forget(&x.error);
        xr_arena_reset(&x.arena);
    }
    show_progress(job, archive->count, archive->count);
    xr_arena_free(&x.arena);
    return true;
}

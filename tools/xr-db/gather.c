/* Finds the files that the operands of -c stand for, and gives each its name in the archive. */
#include "db.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

typedef struct {
    xr_job *job;
    gathered *sources;
    const char *root; /* the path of the operand */
    const char *root_name;
    const char *inner_archive; /* the first archive that is itself packed */
} gathering;

const char *source_path(const db_options *options, xr_arena *arena, const char *operand)
{
    return options->directory && !xr_is_absolute(operand)
               ? xr_join_path(arena, options->directory, operand)
               : operand;
}

const char *root_operand(const db_options *options)
{
    const bool stands_alone = options->sources.count == 1 && !options->directory;
    return stands_alone && xr_is_folder(options->sources.items[0]) ? options->sources.items[0]
                                                                   : NULL;
}

const char *after_number(const db_options *options, const char *name, size_t *number)
{
    const char *const stem = xr_base_name(options->target);
    if (strncmp(name, stem, strlen(stem)) != 0)
        return NULL;
    const char *const digits = name + strlen(stem);
    if (!isdigit((uint8_t)digits[0]) || (digits[0] == '0' && isdigit((uint8_t)digits[1])))
        return NULL;
    char *end = NULL;
    *number = strtoul(digits, &end, 10);
    return end;
}

/* Whether `path` is an outdated volume, or a temporary file that a killed run has left. */
static bool is_left_by_earlier_run(const db_options *options, const char *path)
{
    const char *const name = xr_base_name(path);
    if (xr_matches_wildcard(".xr-*.old", name) || xr_matches_wildcard(".xr-*.tmp", name))
        return true;
    size_t number = 0;
    const char *const rest = xr_matches_wildcard(RETIRED_START "*", name)
                                 ? after_number(options, name + strlen(RETIRED_START), &number)
                                 : NULL;
    return rest && xr_matches_wildcard(RETIRED_END "*", rest);
}

static const char *disk_name_fault(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '\\')
            return "its name has a backslash or a control byte";
    return name_fault(name);
}

/* Returns a file's name in the archive, still in UTF-8 and with `/`. */
static const char *name_of(const gathering *g, const char *path)
{
    const char *const below = path + strlen(g->root) + strspn(path + strlen(g->root), "/");
    return below[0] ? xr_join_path(g->job->arena, g->root_name, below) : g->root_name;
}

/* Sets the member's stored name. Returns why it cannot have one, or NULL. */
static const char *name_member(const gathering *g, const char *name, member *added)
{
    xr_arena *const arena = g->job->arena;
    const char *const fault = disk_name_fault(name);
    if (fault)
        return fault;
    if (!(name = xr_name_from_disk(arena, name)))
        return "its name has a letter that Windows-1251 lacks";
    xr_asset_name tidy;
    if (!xr_tidy_name(name, &tidy) || strlen(tidy.text) == XR_LONGEST_ASSET_NAME)
        return "its name is longer than the limit of 1022 bytes";
    if (((const db_options *)g->job->context)->lower_case)
        for (char *at = tidy.text; *at; at++)
            *at = (char)xr_fold((uint8_t)*at);
    added->entry.name =
        xr_sprintf(arena, "%s%s", tidy.text, added->entry.is_folder && tidy.text[0] ? "\\" : "");
    return NULL;
}

static void add_member(gathering *g, const member *added)
{
    members *const list = &g->sources->all;
    xr_named *const slot = xr_names_add(&g->sources->names, added->entry.name);
    if (slot->value > 0) {
        const member *const earlier = &list->items[slot->value - 1];
        const bool is_same = strcmp(earlier->entry.name, added->entry.name) == 0;
        if (is_same && (added->entry.is_folder || xr_same_identity(earlier->status, added->status)))
            return;
        if (is_same)
            xr_complain(g->job, "%s: its name would be that of %s; rename or --exclude one of them",
                        added->path, earlier->path);
        else if (!added->entry.is_folder)
            xr_say(g->job,
                   "%s: the game ignores case, so this hides %s; rename or --exclude one of them",
                   added->path, earlier->path);
    }
    XR_APPEND(g->job->arena, *list, *added);
    slot->value = (uint32_t)list->count;
}

static const char *status_fault(xr_status status)
{
    if (!status.is_folder && !status.is_file)
        return "it is neither a file nor a folder";
    return status.is_file && status.size > XR_LARGEST_FILE ? "it is larger than the limit of 2 GiB"
                                                           : NULL;
}

static void visit(void *context, const char *path, const char *failure)
{
    gathering *const g = context;
    const db_options *const options = g->job->context;
    const char *const name = name_of(g, path);
    if ((name[0] && is_excluded(options, g->job->arena, name)) ||
        is_left_by_earlier_run(options, path))
        return;
    member added = {.path = path, .status = xr_status_of(path)};
    if (failure || !added.status.exists) {
        xr_complain(g->job, "%s: %s; check the path, or leave it out with --exclude", path,
                    failure ? failure : xr_os_error_text(errno));
        return;
    }
    const bool is_operand = path == g->root;
    if (added.status.is_file && xr_is_in_file_set(&g->sources->target, added.status)) {
        g->sources->holds_target = true;
        g->sources->names_target |= is_operand;
        return;
    }
    if (added.status.is_file && xr_has_archive_extension(path)) {
        g->sources->names_archive |= is_operand;
        g->inner_archive = g->inner_archive ? g->inner_archive : path;
    }
    added.entry.is_folder = added.status.is_folder;
    if ((failure = status_fault(added.status)))
        xr_complain(g->job, "%s: %s; leave it out with --exclude", path, failure);
    else if ((failure = name_member(g, name, &added)))
        xr_complain(g->job, "%s: %s; rename it, or leave it out with --exclude", path, failure);
    else if (added.entry.name[0])
        add_member(g, &added);
}

bool gather_members(xr_job *job, gathered *sources)
{
    const db_options *const options = job->context;
    gathering g = {.job = job, .sources = sources};
    for (size_t i = 0; i < xr_max(options->sources.count, 1); i++) {
        const char *const operand = options->sources.count ? options->sources.items[i] : ".";
        g.root = source_path(options, job->arena, operand);
        g.root_name = strcmp(operand, ".") == 0 || root_operand(options) ? "" : operand;
        if (name_fault(g.root_name))
            xr_complain(job, "%s: %s; name it from -C DIR", operand, name_fault(g.root_name));
        else if (xr_is_folder(g.root))
            xr_walk_with_folders(job->arena, g.root, visit, &g);
        else
            visit(&g, g.root, NULL);
    }
    if (g.inner_archive && !job->failed)
        xr_say(job,
               "%s is packed as a plain file, and the game opens no archive inside another; "
               "leave it out with --exclude",
               g.inner_archive);
    return !job->failed || xr_fail(&job->error, "no archive was written");
}

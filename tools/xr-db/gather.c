/* From the operands of -c to the files of an archive and their names. */
#include "db.h"

#include "base/names.h"
#include "base/path.h"

#include <errno.h>

typedef struct {
    xr_job *job;
    xr_buffer *list;
    xr_names names;   /* to positions in the list, counted from 1 */
    xr_status target; /* which must not be packed into itself */
    const char *root; /* the path of the operand */
    const char *root_name;
} gathering;

const char *source_path(const db_options *options, xr_arena *arena, const char *operand)
{
    return options->directory && operand[0] != '/'
               ? xr_join_path(arena, options->directory, operand)
               : operand;
}

static const char *disk_name_fault(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((uint8_t)*at < ' ' || *at == '\\')
            return "its name has a backslash or a control byte";
    return name_fault(name);
}

/* Returns why there can be no name, or NULL. */
static const char *name_member(const gathering *g, member *added)
{
    xr_arena *const arena = g->job->arena;
    const char *below = added->path + strlen(g->root);
    below += strspn(below, "/");
    const char *name = xr_join_path(arena, g->root_name, below);
    if (!name)
        return "out of memory";
    name += strspn(name, "/");
    const char *const fault = disk_name_fault(name);
    if (fault)
        return fault;
    if (!(name = xr_name_from_disk(arena, name)))
        return "its name has a letter that Windows-1251 lacks";
    xr_asset_name tidy;
    if (!xr_tidy_name(name, &tidy) || strlen(tidy.text) == XR_LONGEST_ASSET_NAME)
        return "its name is too long";
    if (((const db_options *)g->job->context)->lower_case)
        for (char *at = tidy.text; *at; at++)
            *at = (char)xr_fold((uint8_t)*at);
    added->entry.name =
        xr_sprintf(arena, "%s%s", tidy.text, added->entry.is_folder && tidy.text[0] ? "\\" : "");
    return added->entry.name ? NULL : "out of memory";
}

static void add_member(gathering *g, const member *added)
{
    xr_named *const slot = xr_names_add(&g->names, added->entry.name);
    if (!slot || g->list->failed)
        return;
    if (slot->value > 0) {
        const member *const earlier = (const member *)(void *)g->list->data + slot->value - 1;
        const bool is_same = strcmp(earlier->entry.name, added->entry.name) == 0;
        if (is_same && (added->entry.is_folder || xr_same_identity(earlier->status, added->status)))
            return;
        if (is_same)
            xr_complain(g->job, "%s: its name would be that of %s", added->path, earlier->path);
        else if (!added->entry.is_folder)
            xr_say(g->job, "%s: the engine ignores case, so this hides %s", added->path,
                   earlier->path);
    }
    xr_put(g->list, added, sizeof *added);
    slot->value = (uint32_t)(g->list->size / sizeof *added);
}

static const char *status_fault(xr_status status)
{
    if (!status.is_folder && !status.is_file)
        return "neither a file nor a folder";
    return status.is_file && status.size > XR_LARGEST_FILE ? "larger than the limit of 2 GiB"
                                                           : NULL;
}

static void visit(void *context, const char *path, const char *failure)
{
    gathering *const g = context;
    member added = {.path = path, .status = xr_status_of(path)};
    if (failure || !added.status.exists) {
        xr_complain(g->job, "%s: %s", path, failure ? failure : strerror(errno));
        return;
    }
    if (g->target.is_file && xr_same_identity(g->target, added.status))
        return;
    added.entry.is_folder = added.status.is_folder;
    if ((failure = status_fault(added.status)) || (failure = name_member(g, &added)))
        xr_complain(g->job, "%s: %s", path, failure);
    else if (added.entry.name[0])
        add_member(g, &added);
}

static bool has_wrong_root(xr_arena *arena, const char *operand, bool stands_alone)
{
    const char *const above = strcasestr(operand, "gamedata/");
    const char *const path = above ? xr_join_path(arena, operand, "") : NULL;
    return path && (stands_alone ? !xr_glob("*gamedata/", path) : above == operand);
}

bool gather_members(xr_job *job, xr_buffer *list)
{
    const db_options *const options = job->context;
    gathering g = {.job = job, .list = list, .names = {.arena = job->arena}};
    g.target = xr_status_of(strcmp(options->target, "-") == 0 ? "/dev/stdout" : options->target);
    for (size_t i = 0; i < xr_max(options->sources.count, 1); i++) {
        const char *const operand = options->sources.count ? options->sources.items[i] : ".";
        if (!(g.root = source_path(options, job->arena, operand)))
            break;
        const bool is_folder = xr_is_folder(g.root);
        const bool stands_alone = is_folder && options->sources.count == 1 && !options->directory;
        g.root_name = stands_alone ? "" : operand;
        if (has_wrong_root(job->arena, operand, stands_alone))
            xr_say(job,
                   "the game looks for names such as meshes\\a.ogf, and %s gives others; try -C "
                   "gamedata",
                   operand);
        if (name_fault(g.root_name))
            xr_complain(job, "%s: %s; name it from -C DIR", operand, name_fault(g.root_name));
        else if (is_folder)
            xr_walk_with_folders(job->arena, g.root, visit, &g);
        else
            visit(&g, g.root, NULL);
    }
    if (list->failed || job->arena->failed)
        return xr_fail(&job->error, "out of memory");
    return !job->failed || xr_fail(&job->error, "no archive was written");
}

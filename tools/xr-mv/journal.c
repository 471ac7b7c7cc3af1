/* Changes many files as one. The new files are first written to a folder of their own. Then a list
 * of renamings is saved there, and carried out. A run that finds the folder without the list
 * removes it, and one that finds the list carries out the rest. */
#include "mv.h"

#include "base/confined.h"
#include "base/input.h"
#include "base/output.h"
#include "cli/message.h"

#include <errno.h>

#define STEPS JOURNAL "/steps"

static const char *staged_name(xr_arena *arena, size_t number, const char *age)
{
    return xr_sprintf(arena, JOURNAL "/%zu.%s", number, age);
}

/* Replacing a file that is reached through a symlink would cut the link, or fail on another disk.
 */
static bool check_replaceable(const plan *work, const char *path, xr_arena *arena, xr_error *error)
{
    for (const char *end = path + strlen(work->root); *end; end += *end == '/') {
        end += strcspn(end, "/");
        const char *const part = xr_copy(arena, path, (size_t)(end - path));
        if (xr_os_status_unfollowed(part).is_symlink)
            return xr_fail(error,
                           "%s has the old name, but %s is a symlink; replace that with a copy",
                           path, part);
    }
    return xr_os_may_write(path) ||
           xr_fail(error, "%s has the old name, but is read-only; make it writable", path);
}

bool stage_file(const plan *work, size_t number, const char *path, xr_bytes bytes, xr_arena *arena,
                xr_error *error)
{
    if (!check_replaceable(work, path, arena, error) || work->tool->dry_run)
        return !xr_failed(error);
    const char *const staged = path_in(work, arena, staged_name(arena, number, "new"));
    const xr_descriptor file = xr_os_open(staged, XR_TO_CREATE);
    if (file == XR_NOT_OPEN)
        return xr_fail_errno(error, staged);
    xr_os_copy_permissions(file, xr_status_of(path));
    if (!xr_os_write(file, bytes.data, bytes.size) || !xr_os_sync(file))
        xr_fail_errno(error, staged);
    return (xr_os_close(file) || xr_fail_errno(error, staged)) && !xr_failed(error);
}

void add_replacement(const plan *work, step_list *steps, size_t number, const char *path)
{
    const char *const relative = path + strlen(work->root);
    XR_APPEND(work->arena, *steps, (step){relative, staged_name(work->arena, number, "old")});
    XR_APPEND(work->arena, *steps, (step){staged_name(work->arena, number, "new"), relative});
}

/* Where a disk ignores letter case, it may ignore a renaming that changes nothing else, as FAT does
 * under Linux. Such a one goes by way of the journal. */
void add_renaming(const plan *work, step_list *steps, step next)
{
    if (xr_is_same_file(path_in(work, work->arena, next.from),
                        path_in(work, work->arena, next.to))) {
        const char *const aside = staged_name(work->arena, steps->count, "aside");
        XR_APPEND(work->arena, *steps, (step){next.from, aside});
        next.from = aside;
    }
    XR_APPEND(work->arena, *steps, next);
}

bool start_journal(const plan *work)
{
    const char *const folder = path_in(work, work->arena, JOURNAL);
    return xr_os_make_folder(folder) || xr_fail_errno(work->error, folder);
}

/* The list goes first: without it, what is left is only rubbish. */
void remove_journal(const plan *work)
{
    const char *const folder = path_in(work, work->arena, JOURNAL);
    const xr_child *child = NULL;
    xr_os_remove(path_in(work, work->arena, STEPS));
    xr_list_folder(work->arena, folder, &child, &(xr_error){0});
    for (; child; child = child->next)
        xr_os_remove(xr_join_path(work->arena, folder, child->name));
    xr_os_remove_folder(folder);
}

/* Removes the folders above a path that are empty, except for the topmost, such as `textures`. */
static void remove_empty_parents(const plan *work, const char *relative)
{
    char *const folder = xr_sprintf(work->arena, "%s", relative);
    for (char *slash; (slash = strrchr(folder, '/')) && slash != strchr(folder, '/');) {
        *slash = '\0';
        if (!xr_os_remove_folder(path_in(work, work->arena, folder)) && errno != ENOENT)
            return;
    }
}

/* A step whose source is gone, or whose target is there, was done before the run was killed. */
static bool take_step(const plan *work, step next, xr_error *error)
{
    const char *const from = path_in(work, work->arena, next.from);
    const char *const to = path_in(work, work->arena, next.to);
    if (xr_path_exists(from) && !xr_path_exists(to) &&
        !(xr_make_parents(to, error) && xr_os_rename(from, to)))
        return xr_fail_errno(error, xr_sprintf(work->arena, "%s cannot become %s", from, to));
    return true;
}

/* After a failure the steps are taken back. If that fails too, the journal stays for another run.
 */
static bool take_steps(const plan *work, step_list steps)
{
    size_t taken = 0;
    while (taken < steps.count && take_step(work, steps.items[taken], work->error))
        taken++;
    const bool is_done = taken == steps.count;
    for (; !is_done && taken > 0; taken--)
        if (!take_step(work, (step){steps.items[taken - 1].to, steps.items[taken - 1].from},
                       work->error))
            return false;
    for (size_t i = 0; i < steps.count; i++)
        remove_empty_parents(work, is_done ? steps.items[i].from : steps.items[i].to);
    remove_journal(work);
    return is_done;
}

/* The list is strings that each end in a NUL, in pairs: the two operands, and then the steps. */
bool commit_journal(const plan *work, step_list steps)
{
    const char *const path = path_in(work, work->arena, STEPS);
    xr_output *const list = XR_NEW(work->arena, xr_output, 1);
    if (!xr_output_open(list, path, work->error))
        return false;
    list->durable = true;
    xr_putf(&list->buffer, "%s%c%s%c", work->old_name, '\0', work->new_name, '\0');
    for (size_t i = 0; i < steps.count; i++)
        xr_putf(&list->buffer, "%s%c%s%c", steps.items[i].from, '\0', steps.items[i].to, '\0');
    const xr_held_signals held = xr_hold_signals();
    const bool is_saved = xr_output_commit(list, work->error);
    if (!is_saved)
        remove_journal(work);
    const bool is_done = is_saved && take_steps(work, steps);
    xr_release_signals(&held);
    return is_done;
}

/* A mod may come with a journal from anyone, so none of its paths may lead out of gamedata. */
static bool stays_inside(const plan *work, const char *relative)
{
    const char *const root = work->root[0] ? work->root : "./";
    const char *const path = relative[0] && !xr_is_absolute(relative)
                                 ? xr_path_under(work->arena, root, relative, &(xr_error){0})
                                 : NULL;
    return path && xr_stays_under(root, path, &(xr_error){0});
}

static bool read_steps(const plan *work, const char *path, step *operands, step_list *steps)
{
    xr_bytes bytes;
    if (!xr_read_file(work->arena, path, &bytes, work->error))
        return false;
    const char *at = (const char *)bytes.data, *const end = at + bytes.size;
    while (at < end && at + strlen(at) + 1 < end) {
        const step next = {at, at + strlen(at) + 1};
        if (at == (const char *)bytes.data)
            *operands = next;
        else if (stays_inside(work, next.from) && stays_inside(work, next.to))
            XR_APPEND(work->arena, *steps, next);
        else
            break;
        at = next.to + strlen(next.to) + 1;
    }
    return (at == end && steps->count > 0) ||
           xr_fail(work->error,
                   "%s is damaged, or leads out of gamedata; check the mod, and delete that folder",
                   path);
}

bool recover_journal(const plan *work, bool *is_done)
{
    const char *const folder = path_in(work, work->arena, JOURNAL);
    const char *const path = path_in(work, work->arena, STEPS);
    const xr_status found = xr_os_status_unfollowed(folder);
    step_list steps = {0};
    if (!found.exists)
        return true;
    if (!found.is_folder)
        return xr_fail(work->error, "%s is in the way, and is no folder; delete it", folder);
    if (work->tool->dry_run)
        return xr_fail(work->error, "an earlier move was cut short; run without -n to finish it");
    if (!xr_path_exists(path)) {
        remove_journal(work);
        return true;
    }
    step operands = {"", ""};
    if (!read_steps(work, path, &operands, &steps) || !take_steps(work, steps))
        return false;
    xr_print_message(work->tool, "the move of %s to %s was cut short, and has been finished",
                     xr_name_for_disk(work->arena, operands.from),
                     xr_name_for_disk(work->arena, operands.to));
    *is_done =
        xr_same_name(operands.from, work->old_name) && xr_same_name(operands.to, work->new_name);
    return true;
}

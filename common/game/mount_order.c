#include "game/mount_order.h"

#include "base/path.h"
#include "game/archive.h"

#include <stdlib.h>

/* These win at any depth, since Anomaly keeps them inside `db`. */
#define LATE_FOLDERS "patches,addons,mods"

void xr_add_mounted(xr_buffer *list, const char *root, const char *path)
{
    if (!xr_has_archive_extension(path) || xr_same_name(xr_base_name(path), "thumbs.db"))
        return;
    const char *const below = path + strlen(root);
    xr_text rest = xr_text_of(below + strspn(below, "/"));
    xr_text part = xr_next_piece(&rest, '/');
    xr_mounted added = {path, -1, xr_word_index(XR_ARCHIVE_FOLDERS, part)};
    for (; rest.data; part = xr_next_piece(&rest, '/')) {
        const int32_t lateness = xr_word_index(LATE_FOLDERS, part);
        added.lateness = lateness > added.lateness ? lateness : added.lateness;
    }
    xr_put(list, &added, sizeof added);
}

static int winner_last(const void *left, const void *right)
{
    const xr_mounted *const a = left, *const b = right;
    if (a->lateness != b->lateness)
        return a->lateness - b->lateness;
    return a->folder != b->folder ? a->folder - b->folder : strcmp(a->path, b->path);
}

size_t xr_sort_mounted(xr_buffer *list)
{
    const size_t count = list->size / sizeof(xr_mounted);
    if (count > 1)
        qsort(list->data, count, sizeof(xr_mounted), winner_last);
    return count;
}

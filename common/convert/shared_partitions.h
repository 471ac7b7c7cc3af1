/* Partitions (bone parts) are the groups of bones that can play different motions at once. A model
 * without partitions of its own has those of the first .omf that it refers to; this finds them. */
#ifndef XR_CONVERT_SHARED_PARTITIONS_H
#define XR_CONVERT_SHARED_PARTITIONS_H

#include "cli/gamedata.h"

/* Many models share one large .omf, so each is read once. Zero this, let the options fill in
 * `gamedata`, and open and close it around the run. */
typedef struct {
    xr_gamedata gamedata;

    xr_mutex lock;
    xr_arena arena;
    xr_names paths;        /* each .omf file read so far, with its position in `items` */
    const xr_node **items; /* for each, a tree with only its partitions, or NULL if unreadable */
    size_t count;
} xr_shared_partitions;

void xr_open_shared_partitions(xr_shared_partitions *shared, const xr_tool *tool);
void xr_close_shared_partitions(xr_shared_partitions *shared);

/* Looks for that .omf in the game's files, by default those around the model's `path`, and returns
 * a tree with its partitions. Returns NULL if the model needs none, and also if they cannot be
 * read, in which case `missing` is set to the name of the .omf. */
const xr_node *xr_find_shared_partitions(xr_shared_partitions *shared, xr_arena *arena,
                                         const char *path, const xr_node *model,
                                         const char **missing);

#endif

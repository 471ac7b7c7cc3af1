/* Finds how the disk spells the name of a file. A model names its files as a Windows program does:
 * case does not matter, either slash will do, and the text is often Windows-1251. */
#ifndef XR_CONVERT_SPELLING_H
#define XR_CONVERT_SPELLING_H

#include "base/names.h"
#include "base/text.h"
#include "os/thread.h"

/* Each folder is listed once, however many threads ask for however many names in it. Set `lock` to
 * XR_NEW_MUTEX and zero the rest. Free `arena` at the end. */
typedef struct {
    xr_mutex lock;
    xr_arena arena;
    xr_names folders;
    xr_names children; /* from a folder and a caseless name, to a place in `spellings` plus 1 */
    xr_strings spellings;
} xr_folder_cache;

/* Returns `name` with as many of its leading parts as exist under `folder` spelled as they are
 * there. `folder` is empty or ends in `/`. */
const char *xr_spelling_on_disk(xr_folder_cache *cache, xr_arena *arena, const char *folder,
                                const char *name);

#endif

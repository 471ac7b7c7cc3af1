/* Finds the file that a Windows program means by a name. On Windows, case does not matter and names
 * in text are often in Windows-1251, so the name on this disk may be spelled otherwise. */
#ifndef XR_OBJ2OBJECT_SPELLING_H
#define XR_OBJ2OBJECT_SPELLING_H

#include "base/names.h"
#include "base/text.h"
#include "os/thread.h"

/* Each folder is listed once, however many threads ask for however many names in it. */
typedef struct {
    xr_mutex lock;
    xr_arena arena;
    xr_names folders;
    xr_names children; /* from a folder's number and a caseless name, to a place in `spellings` */
    xr_buffer spellings;
} folder_cache;

void open_folder_cache(folder_cache *cache);
void close_folder_cache(folder_cache *cache);
/* Returns `name` as the disk spells it, or unchanged if there is no such file. It is relative to
 * `folder`, which is empty or ends in `/`. */
const char *spelling_on_disk(folder_cache *cache, xr_arena *arena, const char *folder,
                             const char *name);

#endif

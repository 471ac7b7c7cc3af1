/* File names and folders. */
#ifndef XR_BASE_PATH_H
#define XR_BASE_PATH_H

#include "base/arena.h"

const char *xr_base_name(const char *path);
/* The last dot of the base name and what follows it; empty if there is none. */
const char *xr_extension(const char *path);
/* These return NULL without memory. */
const char *xr_with_extension(xr_arena *arena, const char *path, const char *extension);
const char *xr_join_path(xr_arena *arena, const char *folder, const char *name);
/* A name from untrusted input, placed in `folder`: a leading `/` is dropped and `..` refused. */
const char *xr_path_under(xr_arena *arena, const char *folder, const char *name, xr_error *error);

bool xr_is_folder(const char *path);
/* A device or pipe, or a name for an open descriptor. */
bool xr_is_special(const char *path);

/* Called for each file, or with the reason why a folder could not be read. */
typedef void xr_visit(void *context, const char *path, const char *failure);
/* Visits the files under `folder` in byte order. Links to folders are followed, but never in a
 * circle. The paths live in the arena. */
void xr_walk(xr_arena *arena, const char *folder, xr_visit *visit, void *context);
/* The same, and each folder is visited before what it holds, its path ending in `/`. */
void xr_walk_with_folders(xr_arena *arena, const char *folder, xr_visit *visit, void *context);

#endif

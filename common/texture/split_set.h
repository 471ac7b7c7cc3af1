/* CryEngine splits a texture x.dds into several files, called pieces. The head, x.dds.0 or x.dds,
 * has the header and the smallest mips. Each part, x.dds.1 and so on, has one larger mip. An
 * attached alpha texture is split in the same way, with an `a` at the end of each name. A set is
 * all the pieces of one texture; this header finds them by their names alone. */
#ifndef XR_TEXTURE_SPLIT_SET_H
#define XR_TEXTURE_SPLIT_SET_H

#include "base/text.h"

enum { XR_UNNUMBERED = -1 };

/* A member is one piece of a set. Its number is XR_UNNUMBERED for x.dds and x.dds.a. */
typedef struct {
    const char *path;
    uint32_t stem_size; /* the length of the path up to the end of `.dds` */
    int32_t number;
    bool is_alpha;
} xr_split_member;

/* A whole x.dds is a set of one piece. A file with any other kind of name is a set of none. */
typedef struct {
    const char *path;             /* the head's path or, without a head, any piece's */
    const char *failure;          /* why a folder could not be listed, or NULL */
    const xr_split_member *named; /* the piece that the user named; NULL if found in a folder */
    const xr_split_member *members;
    size_t count;
} xr_split_set;

/* These return NULL if the set has no such piece. */
const xr_split_member *xr_member_of(const xr_split_set *set, int32_t number, bool is_alpha);
const xr_split_member *xr_head_of(const xr_split_set *set, bool is_alpha);
/* Returns 0 if there are no parts. */
uint32_t xr_highest_part(const xr_split_set *set, bool is_alpha);
/* The stem of a path is all of it up to the end of `.dds`. */
const char *xr_member_path(xr_arena *arena, const char *stem, int32_t number, bool is_alpha);
const char *xr_stem_of(xr_arena *arena, const xr_split_member *member);

/* Finds the sets under the folders in `paths`, and the sets of the files in it. Each comes once. */
const xr_split_set *xr_find_sets(xr_arena *arena, xr_strings paths, size_t *count);

#endif

/* The files of a split texture, told by their names: x.dds, then .N, .Na or .a. */
#ifndef XR_TEXTURE_SPLIT_SET_H
#define XR_TEXTURE_SPLIT_SET_H

#include "base/text.h"

enum { XR_UNNUMBERED = -1 };

typedef struct {
    const char *path;
    uint32_t stem_size; /* of the path up to and with `.dds` */
    int32_t number;
    bool is_alpha;
} xr_member;

/* A whole x.dds is a set of one. A named file that is not called like a member is a set of none. */
typedef struct {
    const char *path;       /* of the head, or failing that of any file */
    const char *failure;    /* why a folder could not be listed; `path` is `-` if this names it */
    const xr_member *named; /* the first that was asked for by name; NULL if found in a folder */
    const xr_member *members;
    size_t count;
} xr_split_set;

/* False if the name is not that of a member. */
bool xr_parse_member(const char *path, xr_member *member);
/* These return NULL if there is none. */
const xr_member *xr_member_of(const xr_split_set *set, int32_t number, bool is_alpha);
const xr_member *xr_head_of(const xr_split_set *set, bool is_alpha);
/* 0 if there are no parts. */
uint32_t xr_highest_part(const xr_split_set *set, bool is_alpha);
/* `stem` is x.dds. */
const char *xr_member_path(xr_arena *arena, const char *stem, int32_t number, bool is_alpha);
const char *xr_stem_of(xr_arena *arena, const xr_member *member);

/* The sets under the folders among `paths`, and those that the files among them belong to: each
 * once, folder by folder. NULL without memory. */
const xr_split_set *xr_find_sets(xr_arena *arena, xr_strings paths, size_t *count);

#endif

/* Chooses records by their keys and paths. */
#ifndef XR_RECORD_FILTER_H
#define XR_RECORD_FILTER_H

#include "base/text.h"

/* Which records to print, as xr-dump's -k, -p and -s choose them. A zeroed one prints all. */
typedef struct {
    xr_strings keys;  /* each a comma-separated list */
    xr_strings paths; /* wildcard patterns; one that matches a branch takes all below it */
    bool fold;        /* prints one `rows` record in place of each table */
} xr_record_filter;

static inline bool xr_shows_all(const xr_record_filter *filter)
{
    return filter->keys.count == 0 && filter->paths.count == 0 && !filter->fold;
}

bool xr_shows_key(const xr_record_filter *filter, const char *key);
bool xr_shows_path(const xr_record_filter *filter, const char *path);
/* Whether no key is shown but some of these comma-separated ones. */
bool xr_shows_only(const xr_record_filter *filter, const char *keys);
/* Returns false only if no record is shown that has one of these comma-separated keys, and a path
 * whose first step is `top`. */
bool xr_may_show(const xr_record_filter *filter, const char *top, const char *keys);

#endif

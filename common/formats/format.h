/* The table of formats, and telling them apart. */
#ifndef XR_FORMATS_FORMAT_H
#define XR_FORMATS_FORMAT_H

#include "formats/check.h"
#include "record/layout.h"

enum { XR_NOT_APPLICABLE = -1 };

/* A row of xr-info. Each starts as XR_NOT_APPLICABLE. */
typedef struct {
    int64_t version, meshes, vertices, triangles, bones, motions;
} xr_summary;

typedef struct {
    const char *name;
    const char *extensions; /* comma-separated; one without a dot is a whole file name */
    bool (*recognise)(xr_bytes bytes);
    xr_layout *layout;
    /* These two may be NULL. */
    void (*check)(xr_checker *checker, const xr_node *root);
    void (*summarise)(const xr_node *root, xr_summary *summary);
} xr_format;

/* In the order in which they are tried; NULL past the last. */
const xr_format *xr_format_at(size_t index);
/* NULL if there is none. */
const xr_format *xr_format_named(xr_text name);
bool xr_has_extension_of(const xr_format *format, const char *path);
/* By content. The path, which may be NULL, breaks ties and names the format of a damaged file. */
const xr_format *xr_recognise(xr_bytes bytes, const char *path);

/* For recognisers: a top-level chunk's payload, cut to what is there. Its data is NULL if absent.
 */
xr_bytes xr_top_chunk(xr_bytes bytes, uint32_t id);
/* UINT32_MAX if there is not even a header. */
uint32_t xr_first_id(xr_bytes bytes);

#endif

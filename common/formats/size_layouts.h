/* Layouts for sizes and counts that are stored in unusual ways, which .omf and .dds files have. */
#ifndef XR_FORMATS_SIZE_LAYOUTS_H
#define XR_FORMATS_SIZE_LAYOUTS_H

#include "record/layout.h"

/* A u32 count that has a record of its own, because it cannot always be worked out from the rows.
 */
xr_slot xr_editable_count(xr_io *io, const char *key);
/* Where it can, this writes the right count in place of the record's, with a warning. */
void xr_correct_count(xr_io *io, xr_slot slot, const char *key, uint32_t derived);

typedef struct {
    xr_slot size;
    const uint8_t *outer_end;
} xr_sized;

/* A u32 size and then that many bytes, whose layout goes between these two calls. Bytes that the
 * layout leaves over are kept as `raw` records. Only xr-chunks shows the name. */
xr_sized xr_begin_sized(xr_io *io, const char *name);
void xr_end_sized(xr_io *io, xr_sized sized);

#endif

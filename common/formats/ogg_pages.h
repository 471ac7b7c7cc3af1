/* An Ogg file is a series of pages, each with a number and a checksum. The packets of the codec are
 * cut into segments of 255 bytes and a shorter last one, and a page holds up to 255 segments. */
#ifndef XR_FORMATS_OGG_PAGES_H
#define XR_FORMATS_OGG_PAGES_H

#include "base/buffer.h"

enum { XR_OGG_CONTINUES = 1, XR_OGG_FIRST = 2, XR_OGG_LAST = 4 };
enum { XR_FULL_SEGMENT = 255, XR_MOST_SEGMENTS = 255 };
enum { XR_OGG_SERIAL_AT = 14, XR_OGG_NUMBER_AT = 18, XR_OGG_CRC_AT = 22, XR_OGG_HEAD_SIZE = 27 };

typedef struct {
    uint8_t flags;
    int64_t samples; /* up to the last packet that ends on this page; -1 if none does */
    uint32_t serial, number, crc;
    xr_bytes segments; /* their sizes */
    xr_bytes data;
    xr_bytes whole; /* the page as it lies in the file */
} xr_ogg_page;

/* Takes the page that starts `rest` off it. Returns false if no whole page starts there. */
bool xr_next_ogg_page(xr_bytes *rest, xr_ogg_page *page);

/* The table for Ogg's CRC-32, which is not that of compress/crc32.h. */
typedef struct {
    uint32_t of_byte[4][256];
} xr_ogg_crc_table;

void xr_make_ogg_crc_table(xr_ogg_crc_table *table);
/* Returns the checksum that a whole page should have. */
uint32_t xr_ogg_crc(const xr_ogg_crc_table *table, xr_bytes page);

/* Appends a page with the checksum 0. `whole` and `crc` are ignored. */
void xr_put_ogg_page(xr_buffer *out, const xr_ogg_page *page);
/* Gives the first of these pages a new number and stream serial, and makes the later pages of its
 * stream follow. A wrong checksum stays wrong, so that damage is not hidden. */
void xr_renumber_ogg_pages(const xr_ogg_crc_table *table, uint8_t *pages, size_t size,
                           uint32_t serial, uint32_t number);

#endif

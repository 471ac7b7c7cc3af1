#include "formats/ogg_pages.h"

enum { POLYNOMIAL = 0x04C11DB7 };

bool xr_next_ogg_page(xr_bytes *rest, xr_ogg_page *page)
{
    const uint8_t *const at = rest->data;
    if (rest->size < XR_OGG_HEAD_SIZE || memcmp(at, "OggS", sizeof "OggS") != 0)
        return false;
    const xr_bytes segments = {at + XR_OGG_HEAD_SIZE, at[XR_OGG_HEAD_SIZE - 1]};
    const size_t head = XR_OGG_HEAD_SIZE + segments.size;
    size_t size = head;
    for (size_t i = 0; head <= rest->size && i < segments.size; i++)
        size += segments.data[i];
    if (size > rest->size)
        return false;
    *page = (xr_ogg_page){.flags = at[5],
                          .samples = (int64_t)xr_u64(at + 6),
                          .serial = xr_u32(at + XR_OGG_SERIAL_AT),
                          .number = xr_u32(at + XR_OGG_NUMBER_AT),
                          .crc = xr_u32(at + XR_OGG_CRC_AT),
                          .segments = segments,
                          .data = {at + head, size - head},
                          .whole = {at, size}};
    *rest = (xr_bytes){at + size, rest->size - size};
    return true;
}

/* Row n is for a byte that has n more bytes after it, so that four are taken at a time. */
void xr_make_ogg_crc_table(xr_ogg_crc_table *table)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte << 24;
        for (size_t bit = 0; bit < 8; bit++)
            crc = crc << 1 ^ (crc >> 31 ? POLYNOMIAL : 0);
        table->of_byte[0][byte] = crc;
    }
    for (size_t row = 1; row < XR_COUNT(table->of_byte); row++) {
        for (size_t byte = 0; byte < 256; byte++) {
            const uint32_t crc = table->of_byte[row - 1][byte];
            table->of_byte[row][byte] = crc << 8 ^ table->of_byte[0][crc >> 24];
        }
    }
}

static uint32_t add_to_crc(const xr_ogg_crc_table *table, uint32_t crc, const uint8_t *at,
                           size_t size)
{
    for (; size >= 4; at += 4, size -= 4) {
        crc ^= __builtin_bswap32(xr_u32(at));
        crc = table->of_byte[3][crc >> 24] ^ table->of_byte[2][crc >> 16 & 255] ^
              table->of_byte[1][crc >> 8 & 255] ^ table->of_byte[0][crc & 255];
    }
    for (; size > 0; at++, size--)
        crc = crc << 8 ^ table->of_byte[0][crc >> 24 ^ *at];
    return crc;
}

uint32_t xr_ogg_crc(const xr_ogg_crc_table *table, xr_bytes page)
{
    static const uint8_t no_crc[4];
    const size_t after = XR_OGG_CRC_AT + sizeof no_crc;
    uint32_t crc = add_to_crc(table, 0, page.data, XR_OGG_CRC_AT);
    crc = add_to_crc(table, crc, no_crc, sizeof no_crc);
    return add_to_crc(table, crc, page.data + after, page.size - after);
}

void xr_put_ogg_page(xr_buffer *out, const xr_ogg_page *page)
{
    xr_put(out, "OggS", sizeof "OggS");
    xr_put_byte(out, page->flags);
    xr_put(out, &page->samples, sizeof page->samples);
    xr_put_u32(out, page->serial);
    xr_put_u32(out, page->number);
    xr_put_u32(out, 0);
    xr_put_byte(out, (uint8_t)page->segments.size);
    xr_put(out, page->segments.data, page->segments.size);
    xr_put(out, page->data.data, page->data.size);
}

void xr_renumber_ogg_pages(const xr_ogg_crc_table *table, uint8_t *pages, size_t size,
                           uint32_t serial, uint32_t number)
{
    xr_ogg_page first, page;
    if (!xr_next_ogg_page(&(xr_bytes){pages, size}, &first) ||
        (first.serial == serial && first.number == number))
        return;
    for (xr_bytes rest = {pages, size}; rest.size > 0;) {
        if (!xr_next_ogg_page(&rest, &page)) {
            rest = (xr_bytes){rest.data + 1, rest.size - 1}; /* a decoder, too, skips stray bytes */
        } else if (page.serial == first.serial) {
            uint8_t *const at = pages + (page.whole.data - pages);
            const uint32_t fault = page.crc ^ xr_ogg_crc(table, page.whole);
            xr_set_u32(at + XR_OGG_SERIAL_AT, serial);
            xr_set_u32(at + XR_OGG_NUMBER_AT, number + (page.number - first.number));
            xr_set_u32(at + XR_OGG_CRC_AT, fault ^ xr_ogg_crc(table, page.whole));
        }
    }
}

/* Views of bytes in memory, and reading little-endian numbers from them at any alignment. */
#ifndef XR_BASE_BYTES_H
#define XR_BASE_BYTES_H

#include "system.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "xr needs a little-endian host");

#define XR_COUNT(array) (sizeof(array) / sizeof(__typeof__(*(array))))

typedef struct {
    const uint8_t *data;
    size_t size;
} xr_bytes;

static inline uint16_t xr_u16(const void *at)
{
    uint16_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint32_t xr_u32(const void *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline uint64_t xr_u64(const void *at)
{
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline float xr_f32(const void *at)
{
    float value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void xr_set_u32(void *at, uint32_t value)
{
    memcpy(at, &value, sizeof value);
}

/* Copies like memcpy, but returns the end of the copy, where the next bytes go. */
static inline void *xr_copy_on(void *to, const void *from, size_t size)
{
    return (uint8_t *)memcpy(to, from, size) + size;
}

/* Searches like memchr, but from the end. */
static inline const void *xr_find_last(const void *data, uint8_t byte, size_t size)
{
    while (size > 0)
        if (((const uint8_t *)data)[--size] == byte)
            return (const uint8_t *)data + size;
    return NULL;
}

/* One of the two may be a size from a file, which can exceed a size_t of 32 bits. */
static inline size_t xr_min(uint64_t a, uint64_t b)
{
    return (size_t)(a < b ? a : b);
}

static inline size_t xr_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline bool xr_same_bytes(xr_bytes a, xr_bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* Returns how many bytes at the start of `a` and `b` are the same, up to `most`. */
static inline size_t xr_common_length(const uint8_t *a, const uint8_t *b, size_t most)
{
    size_t length = 0;
    for (; length + 8 <= most; length += 8) {
        const uint64_t difference = xr_u64(a + length) ^ xr_u64(b + length);
        if (difference)
            return length + (size_t)__builtin_ctzll(difference) / 8;
    }
    while (length < most && a[length] == b[length])
        length++;
    return length;
}

/* Compares two structures that have no padding. Unlike ==, it finds a NaN equal to itself. */
#define XR_SAME_BITS(a, b)                                                                         \
    xr_same_bytes((xr_bytes){(const uint8_t *)&(a), sizeof(a)},                                    \
                  (xr_bytes){(const uint8_t *)&(b), sizeof(b)})

#endif

/* A shape describes the bytes of one row of numbers. Layouts give it as a `spec`, a string of
 * words:
 *
 *   f32 x y z         a type (u8 s8 u16 s16 u32 s32 u64 s64 f32), then the names of its columns;
 *                     a type alone is one column without a name
 *   @12               the next column starts at this byte, so text order can differ from byte order
 *   u32 low:5 high:27 bit fields, from the least significant bit; an `@` starts a new integer
 *   @2.7              the next bit field starts at bit 7 of byte 2, where the one before it ends
 *   kind=box,sphere   an enum: the words for 0, 1, ...
 *   flags|fx,,idle    flags, in the last column: the words for bits 0, 1, ...
 *   ?4                the row ends here if the column before, a u8, holds 4
 *   *                 the row is a u8 count, then the columns that many times
 *   grid:83           two columns that are not stored: the row's place in a grid of that width
 */
#ifndef XR_RECORD_SHAPE_H
#define XR_RECORD_SHAPE_H

#include "base/text.h"

#define XR_VEC2 "f32 u v"
#define XR_VEC3 "f32 x y z"
#define XR_VEC4 "f32 x y z w"

/* The integers come in pairs of one size, the signed one second, and code counts on that order. */
typedef enum { XR_U8, XR_S8, XR_U16, XR_S16, XR_U32, XR_S32, XR_U64, XR_S64, XR_F32 } xr_type;

typedef struct {
    const char *name, *words;
    xr_type type;
    bool flags;
    uint8_t shift, bits; /* bits is 0 unless this is a bit field */
    uint32_t offset;
    int64_t least;
    uint64_t most;
    const xr_text *word_list; /* `words`, split up; eight bytes of each may be read */
    size_t word_count;
} xr_column;

typedef struct {
    const char *spec;
    const xr_column *columns;
    uint32_t width,
        size;     /* how many columns and bytes; if `counted`, in one round of the columns */
    bool counted; /* the spec has a `*` */
    uint32_t short_width, short_size, short_offset,
        short_value; /* for a `?`; all 0 if there is none */
    uint32_t grid;
    uint32_t spec_size;
} xr_shape;

/* A cache of parsed shapes, which are looked up by the address of their spec. */
typedef struct {
    const xr_shape *slots[256];
} xr_shapes;

static inline uint64_t xr_hash_of_spec(const char *spec)
{
    return (uintptr_t)spec * 0x9e3779b97f4a7c15U;
}

static inline size_t xr_first_slot_of(const char *spec)
{
    return (size_t)(xr_hash_of_spec(spec) >> 56);
}

const xr_shape *xr_find_or_parse_shape(xr_shapes *cache, xr_arena *arena, const char *spec);

/* Parses a spec, or finds it in the cache. The spec must last as long as the arena's contents. */
static inline const xr_shape *xr_shape_of(xr_shapes *cache, xr_arena *arena, const char *spec)
{
    const xr_shape *const likely = cache->slots[xr_first_slot_of(spec)];
    return likely && likely->spec == spec ? likely : xr_find_or_parse_shape(cache, arena, spec);
}

/* A spec that is built at run time has another address each time. */
static inline bool xr_same_shape(const xr_shape *a, const xr_shape *b)
{
    return a->spec == b->spec || (a->spec_size == b->spec_size && strcmp(a->spec, b->spec) == 0);
}

/* Returns NULL if the shape has no column of that name. */
const xr_column *xr_column_named(const xr_shape *shape, const char *name);

static inline size_t xr_type_size(xr_type type)
{
    return type == XR_F32 ? 4 : (size_t)1 << type / 2;
}

/* Returns the value of one column of a row. A float is returned as its 32 bits. */
static inline int64_t xr_load_cell(const xr_column *column, const uint8_t *row)
{
    const uint8_t *const at = row + column->offset;
    const xr_type type = column->type;
    /* A switch would be a table of jumps, which takes several times as long. */
    const uint64_t value = type == XR_F32 || type / 2 == 2 ? xr_u32(at)
                           : type / 2 == 0                 ? *at
                           : type / 2 == 1                 ? xr_u16(at)
                                                           : xr_u64(at);
    if (type % 2 == 1 && type != XR_S64) {
        const int64_t sign = (int64_t)1 << (8 * xr_type_size(type) - 1);
        return ((int64_t)value ^ sign) - sign;
    }
    return (int64_t)(column->bits ? value >> column->shift & column->most : value);
}

/* A quicker way to read one column of many rows. It is for an unsigned integer that spans at most
 * four bytes, in rows of at least four. */
typedef struct {
    uint32_t offset, shift, mask;
} xr_bit_field;

static inline xr_bit_field xr_as_bit_field(const xr_shape *shape, const xr_column *column)
{
    const uint32_t offset = (uint32_t)xr_min(column->offset + column->shift / 8U, shape->size - 4);
    return (xr_bit_field){offset, 8 * column->offset + column->shift - 8 * offset,
                          (uint32_t)column->most};
}

static inline uint32_t xr_load_bit_field(xr_bit_field field, const uint8_t *row)
{
    return xr_u32(row + field.offset) >> field.shift & field.mask;
}

static inline double xr_load_real(const xr_column *column, const uint8_t *row)
{
    return column->type == XR_F32 ? (double)xr_f32(row + column->offset)
                                  : (double)xr_load_cell(column, row);
}

/* The bit fields of one integer must be stored in order, lowest first. */
static inline void xr_store_cell(const xr_column *column, uint8_t *row, int64_t value)
{
    uint8_t *const at = row + column->offset;
    const size_t size = xr_type_size(column->type);
    uint64_t bits = (uint64_t)value;
    if (column->shift) {
        const uint64_t earlier = size == 8   ? xr_u64(at)
                                 : size == 4 ? xr_u32(at)
                                 : size == 2 ? xr_u16(at)
                                             : *at;
        bits = (earlier & (((uint64_t)1 << column->shift) - 1)) | bits << column->shift;
    }
    if (size == 4)
        memcpy(at, &bits, 4);
    else if (size == 2)
        memcpy(at, &bits, 2);
    else if (size == 1)
        *at = (uint8_t)bits;
    else
        memcpy(at, &bits, 8);
}

/* Whether rows of this shape can differ in size. */
static inline bool xr_is_ragged(const xr_shape *shape)
{
    return shape->counted || shape->short_width;
}

/* Whether this row ends early, at the `?` of its spec. */
static inline bool xr_is_short(const xr_shape *shape, const uint8_t *row)
{
    return shape->short_width && row[shape->short_offset] == shape->short_value;
}

static inline size_t xr_row_size(const xr_shape *shape, const uint8_t *row)
{
    if (shape->counted)
        return 1 + (size_t)row[0] * shape->size;
    /* With a branch, a walk along the rows need not wait for each to be read. */
    if (__builtin_expect(xr_is_short(shape, row), 0))
        return shape->short_size;
    return shape->size;
}

/* Returns a shape without `?` for a run of rows that all end early, or of which none does. */
static inline xr_shape xr_run_shape(const xr_shape *shape, bool is_short)
{
    xr_shape run = *shape;
    run.width = is_short ? shape->short_width : shape->width;
    run.size = is_short ? shape->short_size : shape->size;
    run.short_width = 0;
    return run;
}

/* Returns how many of the next rows, up to `most`, form such a run. */
static inline size_t xr_run_length(const xr_shape *shape, bool is_short, const uint8_t *rows,
                                   size_t most)
{
    const size_t size = is_short ? shape->short_size : shape->size;
    if (!shape->short_width)
        return most;
    size_t count = 0;
    for (size_t at = shape->short_offset; count < most; count++, at += size)
        if (is_short ? rows[at] != shape->short_value : rows[at] == shape->short_value)
            break;
    return count;
}

/* Returns the size of `count` rows. */
static inline size_t xr_size_of_rows(const xr_shape *shape, const uint8_t *rows, size_t count)
{
    size_t size = 0;
    for (size_t run = 1; count > 0; count -= run) {
        if (!shape->counted)
            run = xr_run_length(shape, xr_is_short(shape, rows + size), rows + size, count);
        size += run * xr_row_size(shape, rows + size);
    }
    return size;
}

/* These return the size of the shortest and of the longest possible row. */
static inline size_t xr_least_row_size(const xr_shape *shape)
{
    return shape->counted ? 1 : shape->short_width ? shape->short_size : shape->size;
}

static inline size_t xr_most_row_size(const xr_shape *shape)
{
    return shape->counted ? 1 + (size_t)UINT8_MAX * shape->size : shape->size;
}

#endif

/* Takes rows out of a table, for both kinds of mesh. */
#include "bone.h"

uint8_t *keep_rows(xr_arena *arena, xr_node *table, const uint32_t *before, size_t rows_each)
{
    const size_t size = rows_each * table->shape->size, count = table->count / rows_each;
    uint8_t *const rows = xr_alloc(arena, before[count], size);
    for (size_t i = 0; i < count; i++)
        if (before[i + 1] > before[i])
            memcpy(rows + before[i] * size, table->data + i * size, size);
    table->data = rows;
    table->count = (uint32_t)(before[count] * rows_each);
    return rows;
}

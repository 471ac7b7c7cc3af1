#include "base/sort.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t size;
    int (*compare)(const void *, const void *);
    uint8_t *spare; /* room for half of the items */
} sorter;

/* Most items are pointers or 64-bit keys, which the compiler copies without a call. */
static inline void copy_item(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size == sizeof(uint64_t))
        memcpy(to, from, sizeof(uint64_t));
    else
        memcpy(to, from, size);
}

static void merge_sort(const sorter *how, uint8_t *items, size_t count)
{
    const size_t size = how->size, half = count / 2;
    if (count < 2)
        return;
    uint8_t *second = items + half * size, *const end = items + count * size;
    merge_sort(how, items, half);
    merge_sort(how, second, count - half);
    if (how->compare(second - size, second) <= 0)
        return;
    const uint8_t *first = memcpy(how->spare, items, half * size), *const first_end =
                                                                       first + half * size;
    for (; first < first_end && second < end; items += size) {
        const bool takes_second = how->compare(first, second) > 0;
        copy_item(items, takes_second ? second : first, size);
        second += takes_second ? size : 0;
        first += takes_second ? 0 : size;
    }
    memcpy(items, first, (size_t)(first_end - first));
}

void xr_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    const sorter how = {size, compare, xr_allocated(malloc(count / 2 * size))};
    xr_push_cleanup(free, how.spare);
    merge_sort(&how, items, count);
    xr_pop_cleanup();
}

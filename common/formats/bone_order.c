#include "formats/bone_order.h"

#include "base/sort.h"

#include <strings.h>

typedef struct {
    const char *name;
    uint32_t bone;
} named_bone;

static int by_name_backwards(const void *left, const void *right)
{
    const named_bone *const a = left, *const b = right;
    const int order = strcasecmp(b->name, a->name);
    return order ? order : (a->bone < b->bone) - (a->bone > b->bone);
}

uint32_t *xr_number_as_sdk(xr_arena *arena, const xr_bone_link *bones, size_t count)
{
    /* The list of roots is at 0, so these two count bones from 1. */
    uint32_t *const first_child = XR_NEW(arena, uint32_t, count + 1);
    uint32_t *const sibling = XR_NEW(arena, uint32_t, count + 1);
    uint32_t *const numbers = XR_NEW(arena, uint32_t, count);
    named_bone *const sorted = XR_NEW(arena, named_bone, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (named_bone){bones[i].name, i};
    xr_sort(sorted, count, sizeof *sorted, by_name_backwards);
    for (size_t i = 0; i < count; i++) {
        uint32_t *const list = &first_child[bones[sorted[i].bone].parent];
        sibling[sorted[i].bone + 1] = *list;
        *list = sorted[i].bone + 1;
    }
    for (uint32_t at = first_child[0], number = 0; at; number++) {
        numbers[at - 1] = number;
        const uint32_t child = first_child[at];
        while (!child && at && !sibling[at])
            at = bones[at - 1].parent;
        at = child ? child : sibling[at];
    }
    return numbers;
}

uint32_t *xr_number_records_as_sdk(xr_arena *arena, const xr_node *bones)
{
    const xr_names names = xr_names_of(arena, bones);
    xr_bone_link *const links = XR_NEW(arena, xr_bone_link, xr_count_branches(bones));
    size_t count = 0;
    XR_BRANCHES (bone, bones) {
        const char *const name = xr_get_string(bone, "parent");
        const xr_named *const parent = name[0] ? xr_names_find(&names, name) : NULL;
        links[count++] = (xr_bone_link){xr_get_string(bone, "name"), parent ? parent->value : 0};
    }
    return xr_number_as_sdk(arena, links, count);
}

#include "model/skinning.h"

#include <stdlib.h>
#include <strings.h>

/* Less than this is what rounding leaves of the weight that an .ogf does not store. */
#define LEAST_WEIGHT 1e-6F

static size_t sort_links(xr_links *sorted, xr_links given)
{
    size_t count = 0;
    for (size_t i = 0; i < XR_MOST_LINKS; i++) {
        float weight = given.weights[i];
        for (size_t later = i + 1; weight != 0 && later < XR_MOST_LINKS; later++) {
            if (given.bones[later] == given.bones[i]) {
                weight += given.weights[later];
                given.weights[later] = 0;
            }
        }
        if (!(weight > LEAST_WEIGHT) || isinf(weight))
            continue;
        size_t at = count++;
        for (; at > 0 && weight > sorted->weights[at - 1]; at--) {
            sorted->bones[at] = sorted->bones[at - 1];
            sorted->weights[at] = sorted->weights[at - 1];
        }
        sorted->bones[at] = given.bones[i];
        sorted->weights[at] = weight;
    }
    return count;
}

size_t xr_tidy_links(xr_links *links, size_t most)
{
    xr_links sorted = {{links->bones[0]}, {1}};
    const size_t count = sort_links(&sorted, *links), kept = xr_min(xr_max(count, 1), most);
    float sum = 0;
    for (size_t i = 0; i < kept; i++)
        sum += sorted.weights[i];
    for (size_t i = 0; i < XR_MOST_LINKS; i++) {
        links->bones[i] = sorted.bones[i < kept ? i : 0];
        links->weights[i] = i < kept ? sorted.weights[i] / sum : 0;
    }
    return count;
}

bool xr_is_visible_face(const xr_mesh *mesh, const uint32_t *corners)
{
    for (size_t i = 0; i < 3; i++) {
        const uint32_t one = corners[i], other = corners[(i + 1) % 3];
        if (!xr_is_finite(mesh->vertices[one].position))
            return false;
        if (!xr_same_place(mesh->vertices[one].position, mesh->vertices[other].position))
            continue;
        if (!mesh->links)
            return false;
        xr_links a = mesh->links[one], b = mesh->links[other];
        xr_tidy_links(&a, XR_MOST_LINKS);
        xr_tidy_links(&b, XR_MOST_LINKS);
        if (XR_SAME_BITS(a.bones, b.bones))
            return false;
    }
    return true;
}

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

uint32_t *xr_sdk_numbers(xr_arena *arena, const xr_model *model)
{
    /* The list of roots is at 0, so these two count bones from 1. */
    uint32_t *const first_child = XR_NEW(arena, uint32_t, model->bone_count + 1);
    uint32_t *const sibling = XR_NEW(arena, uint32_t, model->bone_count + 1);
    uint32_t *const numbers = XR_NEW(arena, uint32_t, model->bone_count);
    named_bone *const sorted = XR_NEW(arena, named_bone, model->bone_count);
    if (!first_child || !sibling || !numbers || !sorted)
        return NULL;
    for (uint32_t i = 0; i < model->bone_count; i++)
        sorted[i] = (named_bone){model->bones[i].name, i};
    qsort(sorted, model->bone_count, sizeof *sorted, by_name_backwards);
    for (size_t i = 0; i < model->bone_count; i++) {
        uint32_t *const list = &first_child[model->bones[sorted[i].bone].parent + 1];
        sibling[sorted[i].bone + 1] = *list;
        *list = sorted[i].bone + 1;
    }
    for (uint32_t at = first_child[0], number = 0; at; number++) {
        numbers[at - 1] = number;
        const uint32_t child = first_child[at];
        while (!child && at && !sibling[at])
            at = (uint32_t)(model->bones[at - 1].parent + 1);
        at = child ? child : sibling[at];
    }
    return numbers;
}

uint32_t *xr_bones_in_sdk_order(xr_arena *arena, const xr_model *model)
{
    const uint32_t *const numbers = xr_sdk_numbers(arena, model);
    uint32_t *const bones = numbers ? XR_NEW(arena, uint32_t, model->bone_count) : NULL;
    for (uint32_t i = 0; bones && i < model->bone_count; i++)
        bones[numbers[i]] = i;
    return bones;
}

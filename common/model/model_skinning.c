/* Tidies the skin weights of a model with a skeleton, and numbers its bones as the SDK does. */
#include "model/model.h"

#include "formats/bone_order.h"

/* An .ogf stores all weights but one, which is 1 minus their sum. Less than this is rounding. */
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
    const float *const given = links->weights;
    if (given[0] == 1 && given[1] == 0 && given[2] == 0 && given[3] == 0) { /* most vertices */
        const uint16_t bone = links->bones[0];
        *links = (xr_links){{bone, bone, bone, bone}, {1}};
        return 1;
    }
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

bool xr_corners_can_separate(const xr_mesh *mesh, const uint32_t *corners)
{
    for (size_t i = 0; i < 3; i++) {
        const uint32_t one = corners[i], other = corners[(i + 1) % 3];
        if (!xr_is_finite(mesh->vertices[one].position))
            return false;
        if (!xr_same_place(mesh->vertices[one].position, mesh->vertices[other].position))
            continue;
        xr_links a = mesh->links[one], b = mesh->links[other];
        xr_tidy_links(&a, XR_MOST_LINKS);
        xr_tidy_links(&b, XR_MOST_LINKS);
        if (XR_SAME_BITS(a.bones, b.bones))
            return false;
    }
    return true;
}

uint32_t *xr_sdk_numbers(xr_arena *arena, const xr_model *model)
{
    xr_bone_link *const bones = XR_NEW(arena, xr_bone_link, model->bone_count);
    for (size_t i = 0; i < model->bone_count; i++)
        bones[i] = (xr_bone_link){model->bones[i].name, (uint32_t)(model->bones[i].parent + 1)};
    return xr_number_as_sdk(arena, bones, model->bone_count);
}

uint32_t *xr_bones_in_sdk_order(xr_arena *arena, const xr_model *model)
{
    const uint32_t *const numbers = xr_sdk_numbers(arena, model);
    uint32_t *const bones = XR_NEW(arena, uint32_t, model->bone_count);
    for (uint32_t i = 0; i < model->bone_count; i++)
        bones[numbers[i]] = i;
    return bones;
}

/* Implements --rigid. The game gives physics only to a model with a bone, a shape and a mass. */
#include "compile.h"

/* In metres. The physics engine takes no box that is flat. */
#define LEAST_HALF_SIZE 0.005F

void make_rigid(xr_model *model, xr_arena *arena, float mass)
{
    xr_extent box = XR_NO_EXTENT;
    for (xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        mesh->links = XR_NEW(arena, xr_links, mesh->vertex_count);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            mesh->links[i].weights[0] = 1;
            if (xr_is_finite(mesh->vertices[i].position))
                xr_extend(&box, mesh->vertices[i].position);
        }
    }
    const xr_vec3 half = xr_scale(xr_subtract(box.high, box.low), 0.5F);
    const xr_vec3 center = xr_add(box.low, half);

    xr_tree tree;
    xr_node *const records = xr_start_tree(&tree, arena);
    xr_add_string(&tree, records, "shape_type", XR_WORDS, "box");
    xr_add_vec3(&tree, records, "box_center", center);
    xr_add_vec3(&tree, records, "box_half_size",
                (xr_vec3){fmaxf(half.x, LEAST_HALF_SIZE), fmaxf(half.y, LEAST_HALF_SIZE),
                          fmaxf(half.z, LEAST_HALF_SIZE)});
    xr_add_floats(&tree, records, "mass", &mass, 1);
    xr_add_vec3(&tree, records, "center_of_mass", center);

    model->bones = XR_NEW(arena, xr_bone, 1);
    model->bones[model->bone_count++] =
        (xr_bone){"root", XR_NO_PARENT, XR_IDENTITY, XR_IDENTITY, records};
}

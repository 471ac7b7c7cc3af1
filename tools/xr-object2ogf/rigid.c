/* Implements --rigid. The game gives physics only to a model with a bone, a shape and a mass. */
#include "compile.h"

#include "model/fit.h"

void make_rigid(xr_model *model, xr_arena *arena, float mass)
{
    for (xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        mesh->links = XR_NEW(arena, xr_links, mesh->vertex_count);
        for (size_t i = 0; i < mesh->vertex_count; i++)
            mesh->links[i].weights[0] = 1;
    }
    xr_tree tree;
    xr_node *const records = xr_start_tree(&tree, arena);
    model->bones = XR_NEW(arena, xr_bone, 1);
    model->bones[model->bone_count++] =
        (xr_bone){"root", XR_NO_PARENT, XR_IDENTITY, XR_IDENTITY, records};
    xr_set_bone_shape(&tree, records, xr_points_of_bones(arena, model)[0]);
    xr_add_floats(&tree, records, "mass", &mass, 1);
}

/* grid-model SIDE [BONES]: writes an .object of rolling ground with SIDE * SIDE vertices, shared
 * out in strips among a chain of bones. */
#include "formats/file.h"
#include "model/write.h"

#include <stdio.h>
#include <stdlib.h>

static void add_grid(xr_model *model, xr_arena *arena, uint32_t side)
{
    const size_t count = (size_t)side * side;
    xr_mesh *const mesh = xr_add_mesh(model, arena, count, (size_t)2 * (side - 1) * (side - 1));
    uint32_t *next = mesh->indices;
    mesh->texture = "ground";
    mesh->has_normals = true;
    mesh->links = model->bone_count ? XR_NEW(arena, xr_links, count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / side, column = i % side;
        const float u = (float)column / (float)side, v = (float)row / (float)side;
        mesh->vertices[i] = (xr_vertex){{8 * u, sinf(8 * u), 8 * v},
                                        xr_unit((xr_vec3){-cosf(8 * u), 1, 0}, (xr_vec3){0}),
                                        u,
                                        v};
        if (mesh->links)
            mesh->links[i] = (xr_links){{(uint16_t)(i * model->bone_count / count)}, {1}};
        if (row + 1 < side && column + 1 < side) {
            const uint32_t corners[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
            memcpy(next, corners, sizeof corners);
            next += XR_COUNT(corners);
        }
    }
}

int main(int argc, char **argv)
{
    xr_arena arena = {0};
    xr_encoder encoder = {0};
    xr_error error = {0};
    xr_file file;
    const uint32_t side = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
    if (side < 2)
        return 2;
    xr_model model = {.bone_count = argc > 2 ? strtoul(argv[2], NULL, 10) : 0};
    model.bones = XR_NEW(&arena, xr_bone, model.bone_count);
    for (size_t i = 0; i < model.bone_count; i++)
        model.bones[i] = (xr_bone){.name = xr_sprintf(&arena, "bone%zu", i),
                                   .parent = (int32_t)i - 1,
                                   .local = XR_IDENTITY};
    add_grid(&model, &arena, side);
    const xr_node *const root =
        xr_write_object(&arena, &(xr_object_source){.model = &model, .game = xr_game_named(NULL)},
                        &(xr_warnings){0});
    const bool done = xr_pack_tree(root, &arena, &encoder, &file, &error) &&
                      fwrite(file.bytes.data, file.bytes.size, 1, stdout) == 1;
    fputs(error.text, stderr);
    xr_encoder_free(&encoder);
    xr_arena_free(&arena);
    return !done;
}

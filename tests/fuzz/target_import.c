/* Whatever a reader of OBJ or glTF accepts must be a sound model, from which an .object is made. */
#include "exchange/gltf_read.h"
#include "exchange/obj_read.h"
#include "formats/file.h"
#include "model/write.h"
#include "targets.h"

/* Every file that the input names is the input again. */
static bool read_itself(void *context, const char *name, xr_bytes *bytes, xr_error *error)
{
    (void)name;
    (void)error;
    *bytes = *(const xr_bytes *)context;
    return true;
}

static xr_import import_of(xr_bytes *input, xr_arena *arena)
{
    return (xr_import){*input,
                       arena,
                       XR_NEW(arena, xr_warnings, 1),
                       XR_NEW(arena, xr_error, 1),
                       .read = read_itself,
                       .context = input};
}

static void check_model(const xr_import *import, bool is_read, const xr_object_source *source)
{
    const xr_model *const model = source->model;
    must(is_read != xr_failed(import->error), "a refusal has a message", import->error->text);
    if (!is_read)
        return;
    for (const xr_mesh *mesh = model->meshes; mesh; mesh = mesh->next) {
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++)
            must(mesh->indices[i] < mesh->vertex_count, "indices are in range", mesh->name);
        for (size_t i = 0; mesh->links && i < XR_MOST_LINKS * mesh->vertex_count; i++)
            must(mesh->links[i / XR_MOST_LINKS].bones[i % XR_MOST_LINKS] < model->bone_count,
                 "bones are in range", mesh->name);
    }
    xr_encoder encoder = {0};
    xr_file file;
    const xr_node *const root = xr_write_object(import->arena, source, import->warnings);
    /* Only the records in a glTF's extras can hold what an .object cannot. */
    must(xr_pack_tree(root, import->arena, &encoder, &file, import->error) ||
             model->bone_count > 0 || source->like,
         "the model can be written", import->error->text);
    xr_encoder_free(&encoder);
}

void fuzz_obj(xr_bytes input, xr_arena *arena)
{
    const xr_import import = import_of(&input, arena);
    xr_model model;
    check_model(&import, xr_read_obj(&import, &model, &(xr_materials){0}),
                &(xr_object_source){.model = &model, .game = xr_game_named(NULL)});
}

void fuzz_gltf(xr_bytes input, xr_arena *arena)
{
    const xr_import import = import_of(&input, arena);
    const xr_gltf_choices choices = {.fps = 1};
    xr_gltf gltf;
    xr_gltf_asset asset = {0};
    xr_motion path;
    const bool is_read =
        xr_open_gltf(&gltf, &import) && xr_read_gltf_model(&gltf, &choices, &asset);
    check_model(&import, is_read,
                &(xr_object_source){&asset.model, asset.motions.items, asset.motions.count,
                                    .like = asset.like, .game = xr_game_named(NULL)});
    xr_clear_error(import.error);
    if (xr_open_gltf(&gltf, &import) && xr_read_gltf_node_motion(&gltf, &choices, &path))
        must(path.track_count == 1 && path.frame_count > 0, "a path has a pose", path.name);
}

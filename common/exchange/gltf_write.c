/* The top of the glTF writer: it has the model added to a document, joins the document's arrays
 * into one JSON text, and wraps that and the binary data in the .glb container. */
#include "exchange/gltf_write_model.h"

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
enum { MOST_POSES = 1 << 26, MOST_MOVING_BONES = 1024 };

/* Writes nothing for an empty array, which glTF forbids. Frees `elements`. */
static void put_array(xr_buffer *json, const char *key, xr_buffer *elements)
{
    if (elements->size > 0) {
        xr_put_json(json, key, "[");
        xr_put(json, elements->data, elements->size);
        xr_put_byte(json, ']');
    }
    xr_buffer_free(elements);
}

static void put_document(xr_glb *glb, xr_buffer *json)
{
    xr_puts(json,
            "{\"asset\":{\"version\":\"2.0\",\"generator\":\"xr\"},\"scene\":0,\"scenes\":[{");
    xr_put_json_string(json, "name", xr_text_of(xr_to_utf8(glb->arena, glb->source->name)));
    put_array(json, "nodes", &glb->roots);
    xr_glb_collect_file_records(glb);
    xr_glb_close_with_extras(glb, json);
    xr_put_byte(json, ']');
    if (glb->lights.count > 0) {
        xr_put_json(json, "extensionsUsed", "[\"KHR_lights_punctual\"]");
        xr_put_json(json, "extensions", "{\"KHR_lights_punctual\":{");
        put_array(json, "lights", &glb->lights.json);
        xr_puts(json, "}}");
    }
    put_array(json, "nodes", &glb->nodes.json);
    put_array(json, "cameras", &glb->cameras.json);
    put_array(json, "skins", &glb->skins.json);
    put_array(json, "meshes", &glb->meshes.json);
    put_array(json, "materials", &glb->materials.json);
    put_array(json, "textures", &glb->textures.json);
    put_array(json, "images", &glb->images.json);
    put_array(json, "animations", &glb->animations.json);
    put_array(json, "accessors", &glb->accessors.json);
    put_array(json, "bufferViews", &glb->views.json);
    if (glb->binary.size > 0)
        xr_putf(json, ",\"buffers\":[{\"byteLength\":%zu}]", glb->binary.size);
    xr_put_byte(json, '}');
    xr_put(json, "   ", -json->size % 4);
}

static void put_chunk(xr_buffer *out, const char *type, const xr_buffer *data)
{
    xr_put_u32(out, (uint32_t)data->size);
    xr_put(out, type, 4);
    xr_put(out, data->data, data->size);
}

static bool put_container(xr_buffer *out, const xr_buffer *json, const xr_buffer *binary,
                          xr_error *error)
{
    const uint64_t size = (uint64_t)HEADER_SIZE + CHUNK_HEADER_SIZE + json->size +
                          (binary->size ? CHUNK_HEADER_SIZE + binary->size : 0);
    if (size > UINT32_MAX)
        return xr_fail(error, "the result is past the 4 GB that a GLB can hold; try --no-textures");
    xr_puts(out, "glTF");
    xr_put_u32(out, 2);
    xr_put_u32(out, (uint32_t)size);
    put_chunk(out, "JSON", json);
    if (binary->size > 0)
        put_chunk(out, "BIN", binary);
    return true;
}

static bool check_motion_limits(const xr_glb_source *source, xr_error *error)
{
    uint64_t poses = 0;
    for (size_t i = 0; i < source->motions.count; i++)
        poses +=
            (uint64_t)source->motions.items[i].frame_count * source->motions.items[i].track_count;
    if (poses > MOST_POSES)
        return xr_fail(error,
                       "its motions are past the limit of %d poses in all; choose some with -m",
                       MOST_POSES);
    return source->motions.count == 0 || source->model->bone_count <= MOST_MOVING_BONES ||
           xr_fail(error, "a model with motions may have at most %d bones; use --no-motions",
                   MOST_MOVING_BONES);
}

bool xr_write_glb(xr_buffer *out, xr_arena *arena, const xr_glb_source *source,
                  xr_warnings *warnings, xr_error *error)
{
    xr_glb glb = {.source = source,
                  .arena = arena,
                  .warnings = warnings,
                  .known_materials.arena = arena,
                  .known_textures.arena = arena,
                  .known_models.arena = arena};
    if (!check_motion_limits(source, error))
        return false;
    xr_glb_add_nodes(&glb);
    for (size_t i = 0; i < source->motions.count; i++)
        xr_glb_add_motion(&glb, &source->motions.items[i]);
    xr_buffer json = {0};
    put_document(&glb, &json);
    const bool done = put_container(out, &json, &glb.binary, error);
    xr_buffer_free(&json);
    xr_buffer_free(&glb.binary);
    xr_buffer_free(&glb.head);
    xr_buffer_free(&glb.lines);
    return done;
}
